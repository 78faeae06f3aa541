// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @bits(
//       CHECK:   return %c11_i16, %c2_i16, %c3_i16
func.func @bits() -> (i16, i16, i16) {
  %0 = arith.constant 28 : i16
  %1 = math.ctlz %0 : i16
  %2 = math.cttz %0 : i16
  %3 = math.ctpop %0 : i16
  return %1, %2, %3 : i16, i16, i16
}

// CHECK-LABEL: @zeros_of_zero(
//       CHECK:   return %c16_i16
func.func @zeros_of_zero() -> i16 {
  %0 = arith.constant 0 : i16
  %1 = math.cttz %0 : i16
  return %1 : i16
}

// CHECK-LABEL: @magnitude_of_least_wraps(
//  CHECK-NEXT:   arith.constant dense<[-128, 5]>
//  CHECK-NEXT:   return
func.func @magnitude_of_least_wraps() -> vector<2xi8> {
  %0 = arith.constant dense<[-128, -5]> : vector<2xi8>
  %1 = math.absi %0 : vector<2xi8>
  return %1 : vector<2xi8>
}

// CHECK-LABEL: @powers(
//  CHECK-NEXT:   arith.constant dense<[-13, 0, -1]>
//  CHECK-NEXT:   return
func.func @powers() -> vector<3xi8> {
  %base = arith.constant dense<[3, 2, -1]> : vector<3xi8>
  %exponent = arith.constant dense<[5, -1, -3]> : vector<3xi8>
  %0 = math.ipowi %base, %exponent : vector<3xi8>
  return %0 : vector<3xi8>
}

// CHECK-LABEL: @one_over_zero(
//       CHECK:   math.ipowi
func.func @one_over_zero() -> i8 {
  %0 = arith.constant 0 : i8
  %1 = arith.constant -1 : i8
  %2 = math.ipowi %0, %1 : i8
  return %2 : i8
}
