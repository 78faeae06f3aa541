// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @negated_twice(
//  CHECK-NEXT:   return %arg0
func.func @negated_twice(%x: f32) -> f32 {
  %0 = arith.negf %x : f32
  %1 = arith.negf %0 : f32
  return %1 : f32
}

// CHECK-LABEL: @neutral_zeros(
//  CHECK-NEXT:   return %arg0
func.func @neutral_zeros(%x: f32) -> f32 {
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %0 = arith.addf %x, %minus : f32
  %1 = arith.subf %0, %plus : f32
  return %1 : f32
}

// CHECK-LABEL: @zeros_that_change_the_sign(
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   arith.addf
//  CHECK-NEXT:   arith.subf
func.func @zeros_that_change_the_sign(%x: f32) -> f32 {
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %0 = arith.addf %x, %plus : f32
  %1 = arith.subf %0, %minus : f32
  return %1 : f32
}

// CHECK-LABEL: @one(
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   arith.divf %cst, %arg0
func.func @one(%x: f32) -> f32 {
  %one = arith.constant 1.0 : f32
  %0 = arith.mulf %one, %x : f32
  %1 = arith.divf %0, %one : f32
  %2 = arith.divf %one, %1 : f32
  return %2 : f32
}

// CHECK-LABEL: @times_zero(
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   %0 = arith.mulf %arg0, %cst fastmath<nnan>
//  CHECK-NEXT:   return %cst, %0
func.func @times_zero(%x: f32) -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %0 = arith.mulf %x, %zero fastmath<nnan,nsz> : f32
  %1 = arith.mulf %x, %zero fastmath<nnan> : f32
  return %0, %1 : f32, f32
}

// CHECK-LABEL: @negations(
//  CHECK-NEXT:   %0 = arith.negf %arg0
//  CHECK-NEXT:   arith.divf %arg0, %arg1 fastmath<arcp>
//  CHECK-NEXT:   arith.mulf %0, %arg1
func.func @negations(%x: f32, %y: f32) -> (f32, f32) {
  %0 = arith.negf %x : f32
  %1 = arith.negf %y : f32
  %2 = arith.divf %0, %1 fastmath<arcp> : f32
  %3 = arith.mulf %0, %y : f32
  return %2, %3 : f32, f32
}
