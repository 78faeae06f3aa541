// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @compared_operands(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i16, %[[ARG1:[^ ,:]+]]: i16) -> (i16, i16, i16, i16) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.minui %[[ARG0]], %[[ARG1]] : i16
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.maxui %[[ARG0]], %[[ARG1]] : i16
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.maxsi %[[ARG0]], %[[ARG1]] : i16
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.minsi %[[ARG0]], %[[ARG1]] : i16
// CHECK-NEXT:    return %[[V0]], %[[V1]], %[[V2]], %[[V3]] : i16, i16, i16, i16
// CHECK-NEXT:  }
func.func @compared_operands(%a: i16, %b: i16) -> (i16, i16, i16, i16) {
  %less = arith.cmpi ult, %a, %b : i16
  %more = arith.cmpi sge, %a, %b : i16
  %0 = arith.select %less, %a, %b : i16
  %1 = arith.select %less, %b, %a : i16
  %2 = arith.select %more, %a, %b : i16
  %3 = arith.select %more, %b, %a : i16
  return %0, %1, %2, %3 : i16, i16, i16, i16
}

// `a < 5` is `a <= 4`, but not `a <= 6`. Nothing lies above 127.
// CHECK-LABEL: func.func @thresholds(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i8) -> (i8, i8, i8) {
// CHECK-NEXT:    %[[C5_I8:[^ ,:]+]] = arith.constant 5 : i8
// CHECK-NEXT:    %[[C4_I8:[^ ,:]+]] = arith.constant 4 : i8
// CHECK-NEXT:    %[[C6_I8:[^ ,:]+]] = arith.constant 6 : i8
// CHECK-NEXT:    %[[CM128_I8:[^ ,:]+]] = arith.constant -128 : i8
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.cmpi slt, %[[ARG0]], %[[C5_I8]] : i8
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.minsi %[[ARG0]], %[[C4_I8]] : i8
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.select %[[V0]], %[[ARG0]], %[[C6_I8]] : i8
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.maxui %[[ARG0]], %[[CM128_I8]] : i8
// CHECK-NEXT:    return %[[V1]], %[[V2]], %[[V3]] : i8, i8, i8
// CHECK-NEXT:  }
func.func @thresholds(%a: i8) -> (i8, i8, i8) {
  %c5_i8 = arith.constant 5 : i8
  %c4_i8 = arith.constant 4 : i8
  %c6_i8 = arith.constant 6 : i8
  %c127_i8 = arith.constant 127 : i8
  %cm128_i8 = arith.constant -128 : i8
  %less = arith.cmpi slt, %a, %c5_i8 : i8
  %0 = arith.select %less, %a, %c4_i8 : i8
  %1 = arith.select %less, %a, %c6_i8 : i8
  %more = arith.cmpi ugt, %a, %c127_i8 : i8
  %2 = arith.select %more, %a, %cm128_i8 : i8
  return %0, %1, %2 : i8, i8, i8
}
