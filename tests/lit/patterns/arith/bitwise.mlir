// RUN: minimlir-opt %s --canonicalize=disable-patterns=extras | FileCheck %s

// CHECK-LABEL: @uniform_masks(
//  CHECK-NEXT:   arith.constant 0
//  CHECK-NEXT:   arith.constant -1
//  CHECK-NEXT:   return %c0_i32, %arg0, %arg0, %c-1_i32, %arg0
func.func @uniform_masks(%a: i32) -> (i32, i32, i32, i32, i32) {
  %none = arith.constant 0 : i32
  %all = arith.constant -1 : i32
  %0 = arith.andi %a, %none : i32
  %1 = arith.andi %a, %all : i32
  %2 = arith.ori %a, %none : i32
  %3 = arith.ori %a, %all : i32
  %4 = arith.xori %a, %none : i32
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}

// CHECK-LABEL: @mixed_mask(
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   arith.andi
//  CHECK-NEXT:   arith.ori
func.func @mixed_mask(%v: vector<2xi8>) -> vector<2xi8> {
  %mask = arith.constant dense<[0, -1]> : vector<2xi8>
  %0 = arith.andi %v, %mask : vector<2xi8>
  %1 = arith.ori %0, %mask : vector<2xi8>
  return %1 : vector<2xi8>
}

// CHECK-LABEL: @with_complement(
//  CHECK-NEXT:   arith.constant -1
//  CHECK-NEXT:   arith.constant 0
//  CHECK-NEXT:   return %c0_i32, %c-1_i32
func.func @with_complement(%a: i32) -> (i32, i32) {
  %all = arith.constant -1 : i32
  %not = arith.xori %a, %all : i32
  %0 = arith.andi %not, %a : i32
  %1 = arith.ori %a, %not : i32
  return %0, %1 : i32, i32
}

// CHECK-LABEL: @with_some_bits_flipped(
//  CHECK-NEXT:   arith.constant 1
//  CHECK-NEXT:   arith.xori
//  CHECK-NEXT:   arith.andi
//  CHECK-NEXT:   arith.ori
func.func @with_some_bits_flipped(%a: i32) -> (i32, i32) {
  %c1 = arith.constant 1 : i32
  %0 = arith.xori %a, %c1 : i32
  %1 = arith.andi %0, %a : i32
  %2 = arith.ori %0, %a : i32
  return %1, %2 : i32, i32
}

// CHECK-LABEL: @with_self(
//  CHECK-NEXT:   arith.constant 0
//  CHECK-NEXT:   return %arg0, %arg0, %c0_i32
func.func @with_self(%a: i32) -> (i32, i32, i32) {
  %0 = arith.andi %a, %a : i32
  %1 = arith.ori %a, %a : i32
  %2 = arith.xori %a, %a : i32
  return %0, %1, %2 : i32, i32, i32
}

// CHECK-LABEL: @same_mask_twice(
//  CHECK-NEXT:   %0 = arith.andi %arg0, %arg1
//  CHECK-NEXT:   return %0, %arg1
func.func @same_mask_twice(%a: i32, %b: i32) -> (i32, i32) {
  %0 = arith.andi %a, %b : i32
  %1 = arith.andi %b, %0 : i32
  %2 = arith.xori %a, %b : i32
  %3 = arith.xori %2, %a : i32
  return %1, %3 : i32, i32
}

// CHECK-LABEL: @other_mask(
//  CHECK-NEXT:   arith.andi
//  CHECK-NEXT:   arith.andi
//  CHECK-NEXT:   arith.xori
//  CHECK-NEXT:   arith.xori
func.func @other_mask(%a: i32, %b: i32, %c: i32) -> (i32, i32) {
  %0 = arith.andi %a, %b : i32
  %1 = arith.andi %0, %c : i32
  %2 = arith.xori %a, %b : i32
  %3 = arith.xori %2, %c : i32
  return %1, %3 : i32, i32
}

// CHECK-LABEL: @extensions_of_one_kind(
//  CHECK-NEXT:   %0 = arith.ori %arg0, %arg1 : i32
//  CHECK-NEXT:   arith.extsi %0
func.func @extensions_of_one_kind(%a: i32, %b: i32) -> i64 {
  %0 = arith.extsi %a : i32 to i64
  %1 = arith.extsi %b : i32 to i64
  %2 = arith.ori %0, %1 : i64
  return %2 : i64
}

// CHECK-LABEL: @extensions_of_two_kinds(
//  CHECK-NEXT:   arith.extsi
//  CHECK-NEXT:   arith.extui
//  CHECK-NEXT:   arith.ori %0, %1 : i64
func.func @extensions_of_two_kinds(%a: i32, %b: i32) -> i64 {
  %0 = arith.extsi %a : i32 to i64
  %1 = arith.extui %b : i32 to i64
  %2 = arith.ori %0, %1 : i64
  return %2 : i64
}

// CHECK-LABEL: @extensions_of_two_widths(
//  CHECK-NEXT:   arith.extui
//  CHECK-NEXT:   arith.extui
//  CHECK-NEXT:   arith.xori %0, %1 : i64
func.func @extensions_of_two_widths(%a: i32, %p: i1) -> i64 {
  %0 = arith.extui %a : i32 to i64
  %1 = arith.extui %p : i1 to i64
  %2 = arith.xori %0, %1 : i64
  return %2 : i64
}

// CHECK-LABEL: @shifts_by_nothing(
//  CHECK-NEXT:   arith.shrui %arg0, %arg1
func.func @shifts_by_nothing(%a: i32, %b: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %0 = arith.shli %a, %c0 : i32
  %1 = arith.shrsi %0, %c0 : i32
  %2 = arith.shrui %1, %b : i32
  return %2 : i32
}

// CHECK-LABEL: @folded_constants_come_last
// CHECK-NEXT: arith.constant 9
// CHECK-NEXT: arith.constant -1
// CHECK-NEXT: arith.constant 5
func.func @folded_constants_come_last(%x: i8) -> (i8, i8, i8) {
  %ones = arith.constant -1 : i8
  %five = arith.constant 5 : i8
  %nine = arith.constant 9 : i8
  %0 = arith.ori %x, %ones : i8
  %1 = arith.andi %five, %five : i8
  return %0, %1, %nine : i8, i8, i8
}
