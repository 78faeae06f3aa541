// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @zero_and_one(
//  CHECK-NEXT:   arith.constant 0
//  CHECK-NEXT:   return %c0_i32, %arg0
func.func @zero_and_one(%a: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %0 = arith.muli %a, %c0 : i32
  %1 = arith.muli %c1, %a : i32
  return %0, %1 : i32, i32
}

// CHECK-LABEL: @factors_merge(
//  CHECK-NEXT:   arith.constant 9
//  CHECK-NEXT:   arith.muli %arg0, %c9_i32 overflow<nsw> :
func.func @factors_merge(%a: i32) -> i32 {
  %c3 = arith.constant 3 : i32
  %0 = arith.muli %a, %c3 overflow<nsw> : i32
  %1 = arith.muli %0, %c3 overflow<nsw, nuw> : i32
  return %1 : i32
}

// -1 * 64 * 2 does not overflow, but -1 * -128 does.
// CHECK-LABEL: @merged_factor_changes_sign(
//  CHECK-NEXT:   arith.constant -128
//  CHECK-NEXT:   arith.muli %arg0, %c-128_i8 : i8
func.func @merged_factor_changes_sign(%byte: i8) -> i8 {
  %c2 = arith.constant 2 : i8
  %c64 = arith.constant 64 : i8
  %0 = arith.muli %byte, %c64 overflow<nsw> : i8
  %1 = arith.muli %0, %c2 overflow<nsw> : i8
  return %1 : i8
}

// CHECK-LABEL: @divisor_one(
//  CHECK-NEXT:   arith.constant 0
//  CHECK-NEXT:   return %arg0, %c0_i32
func.func @divisor_one(%a: i32) -> (i32, i32) {
  %c1 = arith.constant 1 : i32
  %0 = arith.divsi %a, %c1 : i32
  %1 = arith.ceildivui %0, %c1 : i32
  %2 = arith.floordivsi %1, %c1 : i32
  %3 = arith.remsi %a, %c1 : i32
  return %2, %3 : i32, i32
}

// CHECK-LABEL: @dividend_one(
//  CHECK-NEXT:   arith.constant 1
//  CHECK-NEXT:   arith.divui
//  CHECK-NEXT:   arith.remui
func.func @dividend_one(%a: i32) -> (i32, i32) {
  %c1 = arith.constant 1 : i32
  %0 = arith.divui %c1, %a : i32
  %1 = arith.remui %c1, %a : i32
  return %0, %1 : i32, i32
}

// CHECK-LABEL: @factor_cancels_only_without_wrapping(
//  CHECK-NEXT:   arith.muli
//  CHECK-NEXT:   %1 = arith.divui
//  CHECK-NEXT:   return %arg1, %1
func.func @factor_cancels_only_without_wrapping(%a: i32, %b: i32) -> (i32, i32) {
  %0 = arith.muli %a, %b overflow<nsw> : i32
  %1 = arith.divsi %0, %a : i32
  %2 = arith.divui %0, %a : i32
  return %1, %2 : i32, i32
}
