// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @constant_goes_right(
//  CHECK-NEXT:   arith.constant 5
//  CHECK-NEXT:   arith.muli %arg0, %c5_i32
func.func @constant_goes_right(%a: i32) -> i32 {
  %c5 = arith.constant 5 : i32
  %0 = arith.muli %c5, %a : i32
  return %0 : i32
}

// CHECK-LABEL: @order_matters(
//  CHECK-NEXT:   arith.constant 5
//  CHECK-NEXT:   arith.shli %c5_i32, %arg0
func.func @order_matters(%a: i32) -> i32 {
  %c5 = arith.constant 5 : i32
  %0 = arith.shli %c5, %a : i32
  return %0 : i32
}

// CHECK-LABEL: @no_constant(
//  CHECK-NEXT:   arith.muli %arg1, %arg0
func.func @no_constant(%a: i32, %b: i32) -> i32 {
  %0 = arith.muli %b, %a : i32
  return %0 : i32
}
