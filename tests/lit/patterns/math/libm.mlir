// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @exact_results(
//  CHECK-NEXT:   arith.constant 5.120000e+02
//  CHECK-NEXT:   return
func.func @exact_results() -> f32 {
  %0 = arith.constant 8.0 : f32
  %1 = math.log2 %0 : f32
  %2 = math.powf %0, %1 : f32
  return %2 : f32
}

// CHECK-LABEL: @elements(
//  CHECK-NEXT:   arith.constant dense<[1.000000e+00, 2.71828182845904
//  CHECK-NEXT:   return
func.func @elements() -> vector<2xf64> {
  %0 = arith.constant dense<[0.0, 1.0]> : vector<2xf64>
  %1 = math.exp %0 : vector<2xf64>
  return %1 : vector<2xf64>
}

// CHECK-LABEL: @logarithm_of_negative(
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   math.log
func.func @logarithm_of_negative() -> f32 {
  %0 = arith.constant -2.0 : f32
  %1 = math.log %0 : f32
  return %1 : f32
}

// CHECK-LABEL: @format_that_c_lacks(
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   math.sin
func.func @format_that_c_lacks() -> bf16 {
  %0 = arith.constant 1.0 : bf16
  %1 = math.sin %0 : bf16
  return %1 : bf16
}

// CHECK-LABEL: @angle_of_the_origin(
//  CHECK-NEXT:   arith.constant 0.000000e+00
//  CHECK-NEXT:   return
func.func @angle_of_the_origin() -> f32 {
  %0 = arith.constant 0.0 : f32
  %1 = math.atan2 %0, %0 : f32
  return %1 : f32
}
