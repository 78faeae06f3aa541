// RUN: minimlir-opt %s --canonicalize=disable-patterns=extras | FileCheck %s

// CHECK-LABEL: @decided(
//  CHECK-NEXT:   return %arg0, %arg1, %arg1
func.func @decided(%a: i32, %b: i32, %p: i1) -> (i32, i32, i32) {
  %false = arith.constant false
  %poison = ub.poison : i32
  %0 = arith.select %p, %a, %a : i32
  %1 = arith.select %false, %a, %b : i32
  %2 = arith.select %p, %poison, %b : i32
  return %0, %1, %2 : i32, i32, i32
}

// CHECK-LABEL: @mixed_conditions(
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   arith.select
func.func @mixed_conditions(%v: vector<2xi8>, %w: vector<2xi8>) -> vector<2xi8> {
  %mask = arith.constant dense<[true, false]> : vector<2xi1>
  %0 = arith.select %mask, %v, %w : vector<2xi1>, vector<2xi8>
  return %0 : vector<2xi8>
}

// CHECK-LABEL: @between_bits(
//  CHECK-NEXT:   arith.constant true
//  CHECK-NEXT:   %0 = arith.xori %arg0, %true
//  CHECK-NEXT:   return %arg0, %0
func.func @between_bits(%p: i1) -> (i1, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %0 = arith.select %p, %true, %false : i1
  %1 = arith.select %p, %false, %true : i1
  return %0, %1 : i1, i1
}

// CHECK-LABEL: @on_comparison_of_choices(
//  CHECK-NEXT:   arith.cmpi slt
//  CHECK-NEXT:   %1 = arith.select
//  CHECK-NEXT:   return %arg0, %1
func.func @on_comparison_of_choices(%a: i32, %b: i32) -> (i32, i32) {
  %same = arith.cmpi eq, %a, %b : i32
  %less = arith.cmpi slt, %a, %b : i32
  %0 = arith.select %same, %b, %a : i32
  %1 = arith.select %less, %b, %a : i32
  return %0, %1 : i32, i32
}

// 0.0 and -0.0 compare equal.
// CHECK-LABEL: @on_equal_floats(
//  CHECK-NEXT:   arith.cmpf
//  CHECK-NEXT:   arith.select
func.func @on_equal_floats(%x: f32, %y: f32) -> f32 {
  %same = arith.cmpf oeq, %x, %y : f32
  %0 = arith.select %same, %x, %y : f32
  return %0 : f32
}

// CHECK-LABEL: @on_negation(
//  CHECK-NEXT:   arith.select %arg2, %arg1, %arg0
func.func @on_negation(%a: i32, %b: i32, %p: i1) -> i32 {
  %true = arith.constant true
  %not = arith.xori %p, %true : i1
  %0 = arith.select %not, %a, %b : i32
  return %0 : i32
}

// CHECK-LABEL: @nested(
//  CHECK-NEXT:   %0 = arith.select %arg3, %arg0, %arg1
//  CHECK-NEXT:   arith.select %arg3, %arg0, %arg2
//  CHECK-NEXT:   arith.select %arg3, %arg2, %arg1
//  CHECK-NEXT:   arith.select %arg4, %arg2, %0
func.func @nested(%a: i32, %b: i32, %c: i32, %p: i1, %q: i1) -> (i32, i32, i32) {
  %0 = arith.select %p, %a, %b : i32
  %1 = arith.select %p, %0, %c : i32
  %2 = arith.select %p, %c, %0 : i32
  %3 = arith.select %q, %c, %0 : i32
  return %1, %2, %3 : i32, i32, i32
}

// CHECK-LABEL: @one_or_zero(
//  CHECK-NEXT:   arith.constant true
//  CHECK-NEXT:   arith.extui %arg0 : i1 to i32
//  CHECK-NEXT:   %1 = arith.xori %arg0, %true
//  CHECK-NEXT:   arith.extui %1
func.func @one_or_zero(%p: i1) -> (i32, i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %0 = arith.select %p, %c1, %c0 : i32
  %1 = arith.select %p, %c0, %c1 : i32
  return %0, %1 : i32, i32
}

// CHECK-LABEL: @index_has_no_extension(
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   arith.select
func.func @index_has_no_extension(%p: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = arith.select %p, %c1, %c0 : index
  return %0 : index
}
