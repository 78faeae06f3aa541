// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @constants() -> vector<4xf32> {
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = arith.constant dense<[3.375000e+00, -1.250000e-01, 0xFF800000, 0x7F800000]> : vector<4xf32>
// CHECK-NEXT:    return %[[CST]] : vector<4xf32>
// CHECK-NEXT:  }
func.func @constants() -> vector<4xf32> {
  %base = arith.constant dense<[1.5, -2.0, -0.0, 10.0]> : vector<4xf32>
  %exponent = arith.constant dense<[3, -3, -1, 50]> : vector<4xi32>
  %0 = math.fpowi %base, %exponent : vector<4xf32>, vector<4xi32>
  return %0 : vector<4xf32>
}

// The exact value would take too many bits.
// CHECK-LABEL: func.func @huge_exponent() -> f32 {
// CHECK-NEXT:    %[[C1000000_I32:[^ ,:]+]] = arith.constant 1000000 : i32
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = arith.constant 1.00000012 : f32
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = math.fpowi %[[CST]], %[[C1000000_I32]] : f32, i32
// CHECK-NEXT:    return %[[V0]] : f32
// CHECK-NEXT:  }
func.func @huge_exponent() -> f32 {
  %c1000000_i32 = arith.constant 1000000 : i32
  %base = arith.constant 1.0000001 : f32
  %0 = math.fpowi %base, %c1000000_i32 : f32, i32
  return %0 : f32
}

// CHECK-LABEL: func.func @identities(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: f32, %[[ARG1:[^ ,:]+]]: i32) -> (f32, f32, i32, i32) {
// CHECK-NEXT:    %[[C0_I32:[^ ,:]+]] = arith.constant 0 : i32
// CHECK-NEXT:    %[[C1_I32:[^ ,:]+]] = arith.constant 1 : i32
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = arith.constant 1.000000e+00 : f32
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = math.ipowi %[[C0_I32]], %[[ARG1]] : i32
// CHECK-NEXT:    return %[[CST]], %[[ARG0]], %[[C1_I32]], %[[V0]] : f32, f32, i32, i32
// CHECK-NEXT:  }
func.func @identities(%x: f32, %n: i32) -> (f32, f32, i32, i32) {
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %0 = math.fpowi %x, %c0_i32 : f32, i32
  %1 = math.fpowi %x, %c1_i32 : f32, i32
  %2 = math.ipowi %c1_i32, %n : i32
  %3 = math.ipowi %c0_i32, %n : i32
  return %0, %1, %2, %3 : f32, f32, i32, i32
}

// CHECK-LABEL: func.func @roots_and_angles() -> (f32, f32, f32, f32) {
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = arith.constant 1.250000e-01 : f32
// CHECK-NEXT:    %[[CST_0:[^ ,:]+]] = arith.constant 4.000000e+00 : f32
// CHECK-NEXT:    %[[CST_1:[^ ,:]+]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT:    %[[CST_2:[^ ,:]+]] = arith.constant 1.000000e+00 : f32
// CHECK-NEXT:    return %[[CST]], %[[CST_0]], %[[CST_1]], %[[CST_2]] : f32, f32, f32, f32
// CHECK-NEXT:  }
func.func @roots_and_angles() -> (f32, f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %x = arith.constant 64.0 : f32
  %0 = math.rsqrt %x : f32
  %1 = math.cbrt %x : f32
  %2, %3 = math.sincos %zero : f32
  return %0, %1, %2, %3 : f32, f32, f32, f32
}
