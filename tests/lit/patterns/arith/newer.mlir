// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// Only the default rounding mode lets constants be added, and -0.0 is not neutral when rounding downward.
// CHECK-LABEL: func.func @rounding_modes(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: f32) -> (f32, f32, f32, f32, f32) {
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = arith.constant 1.000000e+00 : f32
// CHECK-NEXT:    %[[CST_0:[^ ,:]+]] = arith.constant 1.000000e-10 : f32
// CHECK-NEXT:    %[[CST_1:[^ ,:]+]] = arith.constant -0.000000e+00 : f32
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.addf %[[CST]], %[[CST_0]] upward : f32
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.addf %[[ARG0]], %[[CST_1]] downward : f32
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.mulf %[[ARG0]], %[[ARG0]] toward_zero : f32
// CHECK-NEXT:    return %[[CST]], %[[V0]], %[[ARG0]], %[[V1]], %[[V2]] : f32, f32, f32, f32, f32
// CHECK-NEXT:  }
func.func @rounding_modes(%x: f32) -> (f32, f32, f32, f32, f32) {
  %one = arith.constant 1.0 : f32
  %tiny = arith.constant 1.0e-10 : f32
  %zero = arith.constant -0.0 : f32
  %0 = arith.addf %one, %tiny to_nearest_even : f32
  %1 = arith.addf %one, %tiny upward : f32
  %2 = arith.addf %x, %zero upward : f32
  %3 = arith.addf %x, %zero downward : f32
  %negated = arith.negf %x : f32
  %4 = arith.mulf %negated, %negated toward_zero : f32
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}

// The second extension sees a clear sign bit, which says nothing of %flag.
// CHECK-LABEL: func.func @nneg_of_the_wider_source(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i1, %[[ARG1:[^ ,:]+]]: i8) -> (i32, i32) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.extui %[[ARG0]] : i1 to i32
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.extui %[[ARG1]] nneg : i8 to i32
// CHECK-NEXT:    return %[[V0]], %[[V1]] : i32, i32
// CHECK-NEXT:  }
func.func @nneg_of_the_wider_source(%flag: i1, %n: i8) -> (i32, i32) {
  %0 = arith.extui %flag : i1 to i8
  %1 = arith.extui %0 nneg : i8 to i32
  %2 = arith.extui %n nneg : i8 to i16
  %3 = arith.extui %2 : i16 to i32
  return %1, %3 : i32, i32
}

// CHECK-LABEL: func.func @flushing(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: f32) -> (f32, f32, f32) {
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = arith.constant -0.000000e+00 : f32
// CHECK-NEXT:    %[[CST_0:[^ ,:]+]] = arith.constant 2.000000e-38 : f32
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.flush_denormals %[[ARG0]] : f32
// CHECK-NEXT:    return %[[CST]], %[[CST_0]], %[[V0]] : f32, f32, f32
// CHECK-NEXT:  }
func.func @flushing(%x: f32) -> (f32, f32, f32) {
  %denormal = arith.constant -1.0e-39 : f32
  %normal = arith.constant 2.0e-38 : f32
  %0 = arith.flush_denormals %denormal : f32
  %1 = arith.flush_denormals %normal : f32
  %2 = arith.flush_denormals %x : f32
  %3 = arith.flush_denormals %2 : f32
  return %0, %1, %3 : f32, f32, f32
}

// A constant is converted only if the other format holds it exactly.
// CHECK-LABEL: func.func @converting() -> (bf16, bf16) {
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = arith.constant 1.000980e+00 : f16
// CHECK-NEXT:    %[[CST_0:[^ ,:]+]] = arith.constant 1.500000e+00 : bf16
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.convertf %[[CST]] upward : f16 to bf16
// CHECK-NEXT:    return %[[CST_0]], %[[V0]] : bf16, bf16
// CHECK-NEXT:  }
func.func @converting() -> (bf16, bf16) {
  %exact = arith.constant 1.5 : f16
  %inexact = arith.constant 1.001 : f16
  %0 = arith.convertf %exact : f16 to bf16
  %1 = arith.convertf %inexact upward : f16 to bf16
  return %0, %1 : bf16, bf16
}

// CHECK-LABEL: func.func @borrowing(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i8, %[[ARG1:[^ ,:]+]]: i8) -> (i8, i1, i1, i1, i8, i1) {
// CHECK-NEXT:    %[[CM2_I8:[^ ,:]+]] = arith.constant -2 : i8
// CHECK-NEXT:    %[[TRUE:[^ ,:]+]] = arith.constant true
// CHECK-NEXT:    %[[FALSE:[^ ,:]+]] = arith.constant false
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.subi %[[ARG0]], %[[ARG1]] : i8
// CHECK-NEXT:    %[[DIFF:[^ ,:]+]], %[[BORROW:[^ ,:]+]] = arith.subui_extended %[[ARG1]], %[[ARG0]] : i8, i1
// CHECK-NEXT:    return %[[CM2_I8]], %[[TRUE]], %[[FALSE]], %[[FALSE]], %[[V0]], %[[BORROW]] : i8, i1, i1, i1, i8, i1
// CHECK-NEXT:  }
func.func @borrowing(%a: i8, %b: i8) -> (i8, i1, i1, i1, i8, i1) {
  %zero = arith.constant 0 : i8
  %two = arith.constant 2 : i8
  %0:2 = arith.subui_extended %zero, %two : i8, i1
  %1:2 = arith.subui_extended %a, %zero : i8, i1
  %2:2 = arith.subui_extended %a, %a : i8, i1
  %3:2 = arith.subui_extended %a, %b : i8, i1
  %4:2 = arith.subui_extended %b, %a : i8, i1
  return %0#0, %0#1, %1#1, %2#1, %3#0, %4#1 : i8, i1, i1, i1, i8, i1
}
