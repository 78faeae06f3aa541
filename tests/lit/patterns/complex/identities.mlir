// RUN: minimlir-opt %s --canonicalize | FileCheck %s

!c = complex<f32>

// CHECK-LABEL: func.func @cancel_with_flags(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: complex<f32>, %[[ARG1:[^ ,:]+]]: complex<f32>) -> (complex<f32>, complex<f32>) {
// CHECK-NEXT:    return %[[ARG0]], %[[ARG0]] : complex<f32>, complex<f32>
// CHECK-NEXT:  }
func.func @cancel_with_flags(%a: !c, %b: !c) -> (!c, !c) {
  %0 = complex.sub %a, %b fastmath<reassoc,nsz> : !c
  %1 = complex.add %b, %0 fastmath<reassoc,nsz> : !c
  %2 = complex.add %a, %b fastmath<reassoc,nsz> : !c
  %3 = complex.sub %2, %b fastmath<reassoc,nsz> : !c
  return %1, %3 : !c, !c
}

// CHECK-LABEL: func.func @no_cancelling_without(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: complex<f32>, %[[ARG1:[^ ,:]+]]: complex<f32>) -> (complex<f32>, complex<f32>) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = complex.sub %[[ARG0]], %[[ARG1]] : complex<f32>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = complex.add %[[ARG1]], %[[V0]] fastmath<reassoc,nsz> : complex<f32>
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = complex.add %[[ARG0]], %[[ARG1]] : complex<f32>
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = complex.sub %[[V2]], %[[ARG1]] : complex<f32>
// CHECK-NEXT:    return %[[V1]], %[[V3]] : complex<f32>, complex<f32>
// CHECK-NEXT:  }
func.func @no_cancelling_without(%a: !c, %b: !c) -> (!c, !c) {
  %0 = complex.sub %a, %b : !c
  %1 = complex.add %b, %0 fastmath<reassoc,nsz> : !c
  %2 = complex.add %a, %b : !c
  %3 = complex.sub %2, %b : !c
  return %1, %3 : !c, !c
}

// CHECK-LABEL: func.func @cancel_constants_unless_absorbed() -> (complex<f32>, complex<f32>) {
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = complex.constant [1.500000e+00 : f32, 0.000000e+00 : f32] : complex<f32>
// CHECK-NEXT:    %[[CST_0:[^ ,:]+]] = complex.constant [1.000000e+30 : f32, 3.000000e+00 : f32] : complex<f32>
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = complex.sub %[[CST]], %[[CST_0]] : complex<f32>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = complex.add %[[V0]], %[[CST_0]] : complex<f32>
// CHECK-NEXT:    return %[[CST]], %[[V1]] : complex<f32>, complex<f32>
// CHECK-NEXT:  }
func.func @cancel_constants_unless_absorbed() -> (!c, !c) {
  %a = complex.constant [1.5 : f32, 0.0 : f32] : !c
  %small = complex.constant [4.0 : f32, 3.0 : f32] : !c
  %large = complex.constant [1.0e30 : f32, 3.0 : f32] : !c
  %0 = complex.sub %a, %small : !c
  %1 = complex.add %0, %small : !c
  %2 = complex.sub %a, %large : !c
  %3 = complex.add %2, %large : !c
  return %1, %3 : !c, !c
}

// CHECK-LABEL: func.func @only_the_neutral_zero(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>, complex<f32>) {
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = complex.constant [0.000000e+00 : f32, 0.000000e+00 : f32] : complex<f32>
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = complex.add %[[ARG0]], %[[CST]] : complex<f32>
// CHECK-NEXT:    return %[[ARG0]], %[[ARG0]], %[[ARG0]], %[[V0]] : complex<f32>, complex<f32>, complex<f32>, complex<f32>
// CHECK-NEXT:  }
func.func @only_the_neutral_zero(%a: !c) -> (!c, !c, !c, !c) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : !c
  %negative = complex.constant [-0.0 : f32, -0.0 : f32] : !c
  %0 = complex.add %a, %negative : !c
  %1 = complex.sub %a, %zero : !c
  %2 = complex.add %a, %zero fastmath<nsz> : !c
  %3 = complex.add %a, %zero : !c
  return %0, %1, %2, %3 : !c, !c, !c, !c
}

// CHECK-LABEL: func.func @one_needs_flags(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = complex.constant [1.000000e+00 : f32, 0.000000e+00 : f32] : complex<f32>
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = complex.mul %[[ARG0]], %[[CST]] : complex<f32>
// CHECK-NEXT:    return %[[ARG0]], %[[CST]], %[[V0]] : complex<f32>, complex<f32>, complex<f32>
// CHECK-NEXT:  }
func.func @one_needs_flags(%a: !c) -> (!c, !c, !c) {
  %one = complex.constant [1.0 : f32, 0.0 : f32] : !c
  %0 = complex.mul %a, %one fastmath<nnan,nsz> : !c
  %1 = complex.div %one, %one : !c
  %2 = complex.mul %a, %one : !c
  return %0, %1, %2 : !c, !c, !c
}

// CHECK-LABEL: func.func @logarithm_unless_it_wraps() -> (complex<f32>, complex<f32>) {
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = complex.constant [2.000000e+00 : f32, 0.000000e+00 : f32] : complex<f32>
// CHECK-NEXT:    %[[CST_0:[^ ,:]+]] = complex.constant [2.000000e+00 : f32, 7.000000e+00 : f32] : complex<f32>
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = complex.exp %[[CST_0]] : complex<f32>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = complex.log %[[V0]] : complex<f32>
// CHECK-NEXT:    return %[[CST]], %[[V1]] : complex<f32>, complex<f32>
// CHECK-NEXT:  }
func.func @logarithm_unless_it_wraps() -> (!c, !c) {
  %real = complex.constant [2.0 : f32, 0.0 : f32] : !c
  %far = complex.constant [2.0 : f32, 7.0 : f32] : !c
  %0 = complex.exp %real : !c
  %1 = complex.log %0 : !c
  %2 = complex.exp %far : !c
  %3 = complex.log %2 : !c
  return %1, %3 : !c, !c
}
