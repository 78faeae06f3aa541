// RUN: minimlir-opt %s --canonicalize=disable-patterns=extras | FileCheck %s

// CHECK-LABEL: @with_self(
//  CHECK-NEXT:   arith.constant true
//  CHECK-NEXT:   arith.constant false
//  CHECK-NEXT:   %0 = arith.cmpf
//  CHECK-NEXT:   return %true, %false, %0
func.func @with_self(%a: i32, %x: f32) -> (i1, i1, i1) {
  %0 = arith.cmpi ule, %a, %a : i32
  %1 = arith.cmpi sgt, %a, %a : i32
  %2 = arith.cmpf oeq, %x, %x : f32
  return %0, %1, %2 : i1, i1, i1
}

// CHECK-LABEL: @extended_bit(
//  CHECK-NEXT:   arith.constant 0
//  CHECK-NEXT:   arith.extsi
//  CHECK-NEXT:   %1 = arith.cmpi eq
//  CHECK-NEXT:   return %arg0, %1
func.func @extended_bit(%p: i1) -> (i1, i1) {
  %c0 = arith.constant 0 : i32
  %0 = arith.extsi %p : i1 to i32
  %1 = arith.cmpi ne, %0, %c0 : i32
  %2 = arith.cmpi eq, %0, %c0 : i32
  return %1, %2 : i1, i1
}

// CHECK-LABEL: @bit_and_constant(
//  CHECK-NEXT:   arith.constant false
//  CHECK-NEXT:   %0 = arith.cmpi eq, %arg0, %false
//  CHECK-NEXT:   return %arg0, %arg0, %0
func.func @bit_and_constant(%p: i1) -> (i1, i1, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %0 = arith.cmpi eq, %true, %p : i1
  %1 = arith.cmpi ne, %p, %false : i1
  %2 = arith.cmpi eq, %p, %false : i1
  return %0, %1, %2 : i1, i1, i1
}

// CHECK-LABEL: @constant_first(
//  CHECK-NEXT:   arith.constant 5
//  CHECK-NEXT:   arith.cmpi ugt, %arg0, %c5_i32
func.func @constant_first(%a: i32) -> i1 {
  %c5 = arith.constant 5 : i32
  %0 = arith.cmpi ult, %c5, %a : i32
  return %0 : i1
}

// CHECK-LABEL: @extensions(
//  CHECK-NEXT:   arith.extui
//  CHECK-NEXT:   arith.extui
//  CHECK-NEXT:   arith.cmpi ne, %arg0, %arg1 : i32
//  CHECK-NEXT:   arith.cmpi slt, %0, %1 : i64
func.func @extensions(%a: i32, %b: i32) -> (i1, i1) {
  %0 = arith.extui %a : i32 to i64
  %1 = arith.extui %b : i32 to i64
  %2 = arith.cmpi ne, %0, %1 : i64
  %3 = arith.cmpi slt, %0, %1 : i64
  return %2, %3 : i1, i1
}

// CHECK-LABEL: @negated(
//  CHECK-NEXT:   arith.cmpi sgt, %arg0, %arg1
func.func @negated(%a: i32, %b: i32) -> i1 {
  %true = arith.constant true
  %0 = arith.cmpi sle, %a, %b : i32
  %1 = arith.xori %0, %true : i1
  return %1 : i1
}

// CHECK-LABEL: @converted_integer(
//  CHECK-NEXT:   arith.constant true
//  CHECK-NEXT:   arith.constant false
//  CHECK-NEXT:   arith.constant -2
//  CHECK-NEXT:   %0 = arith.cmpi slt, %arg0, %c-2_i8
//  CHECK-NEXT:   return %0, %false, %true
func.func @converted_integer(%byte: i8) -> (i1, i1, i1) {
  %fraction = arith.constant -2.5 : f32
  %far = arith.constant 200.0 : f32
  %0 = arith.sitofp %byte : i8 to f32
  %1 = arith.cmpf olt, %0, %fraction : f32
  %2 = arith.cmpf oeq, %0, %fraction : f32
  %3 = arith.cmpf ole, %0, %far : f32
  return %1, %2, %3 : i1, i1, i1
}

// 2^24 + 1 becomes this constant too.
// CHECK-LABEL: @rounded_onto_constant(
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   arith.sitofp
//  CHECK-NEXT:   arith.cmpf
func.func @rounded_onto_constant(%a: i32) -> i1 {
  %limit = arith.constant 16777216.0 : f32
  %0 = arith.sitofp %a : i32 to f32
  %1 = arith.cmpf oeq, %0, %limit : f32
  return %1 : i1
}
