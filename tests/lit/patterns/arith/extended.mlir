// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @zero_never_carries(
//  CHECK-NEXT:   arith.constant false
//  CHECK-NEXT:   return %arg0, %false
func.func @zero_never_carries(%a: i32) -> (i32, i1) {
  %c0 = arith.constant 0 : i32
  %sum, %carry = arith.addui_extended %c0, %a : i32, i1
  return %sum, %carry : i32, i1
}

// CHECK-LABEL: @second_result_unused(
//  CHECK-NEXT:   arith.addi %arg0, %arg1
//  CHECK-NEXT:   arith.muli %arg0, %arg1
func.func @second_result_unused(%a: i32, %b: i32) -> (i32, i32) {
  %sum, %carry = arith.addui_extended %a, %b : i32, i1
  %low, %high = arith.mulsi_extended %a, %b : i32
  return %sum, %low : i32, i32
}

// CHECK-LABEL: @second_result_used(
//  CHECK-NEXT:   arith.addui_extended
//  CHECK-NEXT:   arith.mului_extended
func.func @second_result_used(%a: i32, %b: i32) -> (i1, i32) {
  %sum, %carry = arith.addui_extended %a, %b : i32, i1
  %low, %high = arith.mului_extended %a, %b : i32
  return %carry, %high : i1, i32
}

// CHECK-LABEL: @times_zero(
//  CHECK-NEXT:   arith.constant 0
//  CHECK-NEXT:   return %c0_i32, %c0_i32
func.func @times_zero(%a: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : i32
  %low, %high = arith.mulsi_extended %a, %c0 : i32
  return %low, %high : i32, i32
}

// CHECK-LABEL: @unsigned_times_one(
//  CHECK-NEXT:   arith.constant 0
//  CHECK-NEXT:   return %arg0, %c0_i32
func.func @unsigned_times_one(%a: i32) -> (i32, i32) {
  %c1 = arith.constant 1 : i32
  %low, %high = arith.mului_extended %a, %c1 : i32
  return %low, %high : i32, i32
}

// CHECK-LABEL: @signed_times_one(
//  CHECK-NEXT:   arith.constant 0
//  CHECK-NEXT:   %0 = arith.cmpi slt, %arg0, %c0_i32
//  CHECK-NEXT:   %1 = arith.extsi %0
//  CHECK-NEXT:   return %arg0, %1
func.func @signed_times_one(%a: i32) -> (i32, i32) {
  %c1 = arith.constant 1 : i32
  %low, %high = arith.mulsi_extended %a, %c1 : i32
  return %low, %high : i32, i32
}

// CHECK-LABEL: @true_is_minus_one(
//  CHECK-NEXT:   arith.constant true
//  CHECK-NEXT:   arith.mulsi_extended
func.func @true_is_minus_one(%p: i1) -> i1 {
  %true = arith.constant true
  %low, %high = arith.mulsi_extended %p, %true : i1
  return %high : i1
}
