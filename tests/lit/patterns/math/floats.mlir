// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @signs(
//  CHECK-NEXT:   arith.constant 1.500000e+00
//  CHECK-NEXT:   arith.constant -4.000000e+00
//  CHECK-NEXT:   return
func.func @signs() -> (f16, f16) {
  %0 = arith.constant -1.5 : f16
  %1 = arith.constant 4.0 : f16
  %2 = math.absf %0 : f16
  %3 = math.copysign %1, %0 : f16
  return %2, %3 : f16, f16
}

// CHECK-LABEL: @ties(
//  CHECK-NEXT:   dense<[3.000000e+00, -1.000000e+00]>
//  CHECK-NEXT:   dense<[2.000000e+00, -0.000000e+00]>
//  CHECK-NEXT:   return
func.func @ties() -> (vector<2xf32>, vector<2xf32>) {
  %0 = arith.constant dense<[2.5, -0.5]> : vector<2xf32>
  %1 = math.round %0 : vector<2xf32>
  %2 = math.roundeven %0 : vector<2xf32>
  return %1, %2 : vector<2xf32>, vector<2xf32>
}

// CHECK-LABEL: @directed_rounding(
//  CHECK-NEXT:   %cst = arith.constant -2.000000e+00
//  CHECK-NEXT:   %cst_0 = arith.constant -1.000000e+00
//  CHECK-NEXT:   return %cst, %cst_0, %cst_0
func.func @directed_rounding() -> (f64, f64, f64) {
  %0 = arith.constant -1.5 : f64
  %1 = math.floor %0 : f64
  %2 = math.ceil %0 : f64
  %3 = math.trunc %0 : f64
  return %1, %2, %3 : f64, f64, f64
}

// CHECK-LABEL: @square_root(
//  CHECK-NEXT:   arith.constant 1.41421354
//  CHECK-NEXT:   return
func.func @square_root() -> f32 {
  %0 = arith.constant 2.0 : f32
  %1 = math.sqrt %0 : f32
  return %1 : f32
}

// CHECK-LABEL: @root_of_negative(
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   math.sqrt
func.func @root_of_negative() -> f32 {
  %0 = arith.constant -1.0 : f32
  %1 = math.sqrt %0 : f32
  return %1 : f32
}

// CHECK-LABEL: @subnormal(
//       CHECK:   return %true, %false, %false, %false
func.func @subnormal() -> (i1, i1, i1, i1) {
  %0 = arith.constant 0x00000001 : f32
  %1 = math.isfinite %0 : f32
  %2 = math.isnormal %0 : f32
  %3 = math.isnan %0 : f32
  %4 = math.isinf %0 : f32
  return %1, %2, %3, %4 : i1, i1, i1, i1
}

// CHECK-LABEL: @unknown_operand(
//  CHECK-NEXT:   math.absf
//  CHECK-NEXT:   math.copysign
//  CHECK-NEXT:   math.floor
//  CHECK-NEXT:   math.isnan
func.func @unknown_operand(%x: f32, %y: f32) -> i1 {
  %0 = math.absf %x : f32
  %1 = math.copysign %0, %y : f32
  %2 = math.floor %1 : f32
  %3 = math.isnan %2 : f32
  return %3 : i1
}
