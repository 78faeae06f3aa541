// RUN: minimlir-opt %s --canonicalize | FileCheck %s

!c = complex<f32>

// CHECK-LABEL: func.func @parts(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: f32, %[[ARG1:[^ ,:]+]]: f32) -> (f32, f32, f32) {
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = arith.constant 2.000000e+00 : f32
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.negf %[[ARG1]] : f32
// CHECK-NEXT:    return %[[ARG0]], %[[V0]], %[[CST]] : f32, f32, f32
// CHECK-NEXT:  }
func.func @parts(%x: f32, %y: f32) -> (f32, f32, f32) {
  %0 = complex.create %x, %y : !c
  %1 = complex.neg %0 : !c
  %2 = complex.constant [1.0 : f32, 2.0 : f32] : !c
  %3 = complex.re %0 : !c
  %4 = complex.im %1 : !c
  %5 = complex.im %2 : !c
  return %3, %4, %5 : f32, f32, f32
}

// CHECK-LABEL: func.func @own_parts_but_not_swapped(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: complex<f32>) -> (complex<f32>, complex<f32>) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = complex.re %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = complex.im %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = complex.create %[[V1]], %[[V0]] : complex<f32>
// CHECK-NEXT:    return %[[ARG0]], %[[V2]] : complex<f32>, complex<f32>
// CHECK-NEXT:  }
func.func @own_parts_but_not_swapped(%a: !c) -> (!c, !c) {
  %re = complex.re %a : !c
  %im = complex.im %a : !c
  %0 = complex.create %re, %im : !c
  %1 = complex.create %im, %re : !c
  return %0, %1 : !c, !c
}

// CHECK-LABEL: func.func @same_flip_twice(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: complex<f32>) -> (complex<f32>, complex<f32>) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = complex.conj %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = complex.neg %[[V0]] : complex<f32>
// CHECK-NEXT:    return %[[ARG0]], %[[V1]] : complex<f32>, complex<f32>
// CHECK-NEXT:  }
func.func @same_flip_twice(%a: !c) -> (!c, !c) {
  %0 = complex.conj %a : !c
  %1 = complex.conj %0 : !c
  %2 = complex.neg %0 : !c
  return %1, %2 : !c, !c
}

// CHECK-LABEL: func.func @bitcasts(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: complex<f32>, %[[ARG1:[^ ,:]+]]: i64) -> (complex<f32>, f64, f64, complex<i32>) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = complex.bitcast %[[ARG0]] : complex<f32> to i64
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = complex.bitcast %[[ARG0]] : complex<f32> to f64
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.bitcast %[[ARG1]] : i64 to f64
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = complex.bitcast %[[V0]] : i64 to complex<i32>
// CHECK-NEXT:    return %[[ARG0]], %[[V1]], %[[V2]], %[[V3]] : complex<f32>, f64, f64, complex<i32>
// CHECK-NEXT:  }
func.func @bitcasts(%a: !c, %i: i64) -> (!c, f64, f64, complex<i32>) {
  %0 = complex.bitcast %a : !c to i64
  %1 = complex.bitcast %0 : i64 to !c
  %2 = arith.bitcast %0 : i64 to f64
  %3 = complex.bitcast %i : i64 to !c
  %4 = complex.bitcast %3 : !c to f64
  %5 = complex.bitcast %0 : i64 to complex<i32>
  return %1, %2, %4, %5 : !c, f64, f64, complex<i32>
}

// CHECK-LABEL: func.func @elements() -> (complex<f32>, tensor<2xcomplex<f32>>) {
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = complex.constant [1.000000e+00 : f32, 2.000000e+00 : f32] : complex<f32>
// CHECK-NEXT:    %[[CST_0:[^ ,:]+]] = arith.constant dense<(1.000000e+00,2.000000e+00)> : tensor<2xcomplex<f32>>
// CHECK-NEXT:    return %[[CST]], %[[CST_0]] : complex<f32>, tensor<2xcomplex<f32>>
// CHECK-NEXT:  }
func.func @elements() -> (!c, tensor<2x!c>) {
  %c0 = arith.constant 0 : index
  %t = arith.constant dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2x!c>
  %0 = tensor.extract %t[%c0] : tensor<2x!c>
  %1 = tensor.from_elements %0, %0 : tensor<2x!c>
  return %0, %1 : !c, tensor<2x!c>
}
