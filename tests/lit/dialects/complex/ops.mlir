// RUN: minimlir-opt %s --allow-unregistered-dialect --verify-roundtrip | FileCheck %s

// CHECK-LABEL: func.func @ops(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: complex<f32>, %[[ARG1:[^ ,:]+]]: f32, %[[ARG2:[^ ,:]+]]: i8) attributes {number = #complex.number<:f32 1.500000e+00, -2.000000e+00> : complex<f32>} {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = complex.add %[[ARG0]], %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = complex.sub %[[ARG0]], %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = complex.mul %[[ARG0]], %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = complex.div %[[ARG0]], %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V4:[^ ,:]+]] = complex.pow %[[ARG0]], %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V5:[^ ,:]+]] = complex.atan2 %[[ARG0]], %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V6:[^ ,:]+]] = complex.eq %[[ARG0]], %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V7:[^ ,:]+]] = complex.neq %[[ARG0]], %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V8:[^ ,:]+]] = complex.re %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V9:[^ ,:]+]] = complex.im %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V10:[^ ,:]+]] = complex.abs %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V11:[^ ,:]+]] = complex.angle %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V12:[^ ,:]+]] = complex.neg %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V13:[^ ,:]+]] = complex.conj %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V14:[^ ,:]+]] = complex.sign %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V15:[^ ,:]+]] = complex.sqrt %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V16:[^ ,:]+]] = complex.rsqrt %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V17:[^ ,:]+]] = complex.exp %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V18:[^ ,:]+]] = complex.expm1 %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V19:[^ ,:]+]] = complex.log %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V20:[^ ,:]+]] = complex.log1p %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V21:[^ ,:]+]] = complex.sin %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V22:[^ ,:]+]] = complex.cos %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V23:[^ ,:]+]] = complex.tan %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V24:[^ ,:]+]] = complex.tanh %[[ARG0]] : complex<f32>
// CHECK-NEXT:    %[[V25:[^ ,:]+]] = complex.mul %[[ARG0]], %[[ARG0]] fastmath<nnan,contract> : complex<f32>
// CHECK-NEXT:    %[[V26:[^ ,:]+]] = complex.powi %[[ARG0]], %[[ARG2]] : complex<f32>, i8
// CHECK-NEXT:    %[[V27:[^ ,:]+]] = complex.powi %[[ARG0]], %[[ARG2]] fastmath<none> : complex<f32>, i8
// CHECK-NEXT:    %[[V28:[^ ,:]+]] = complex.create %[[ARG1]], %[[ARG1]] : complex<f32>
// CHECK-NEXT:    %[[V29:[^ ,:]+]] = complex.bitcast %[[ARG0]] : complex<f32> to i64
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = complex.constant [1 : i8, -2 : i8] : complex<i8>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @ops(%a: complex<f32>, %x: f32, %n: i8) attributes {number = #complex.number<:f32 1.5, -2.0>} {
  %add = complex.add %a, %a : complex<f32>
  %sub = complex.sub %a, %a : complex<f32>
  %mul = complex.mul %a, %a : complex<f32>
  %div = complex.div %a, %a : complex<f32>
  %pow = complex.pow %a, %a : complex<f32>
  %atan2 = complex.atan2 %a, %a : complex<f32>
  %eq = complex.eq %a, %a : complex<f32>
  %neq = complex.neq %a, %a : complex<f32>
  %re = complex.re %a : complex<f32>
  %im = complex.im %a : complex<f32>
  %abs = complex.abs %a : complex<f32>
  %angle = complex.angle %a : complex<f32>
  %neg = complex.neg %a : complex<f32>
  %conj = complex.conj %a : complex<f32>
  %sign = complex.sign %a : complex<f32>
  %sqrt = complex.sqrt %a : complex<f32>
  %rsqrt = complex.rsqrt %a : complex<f32>
  %exp = complex.exp %a : complex<f32>
  %expm1 = complex.expm1 %a : complex<f32>
  %log = complex.log %a : complex<f32>
  %log1p = complex.log1p %a : complex<f32>
  %sin = complex.sin %a : complex<f32>
  %cos = complex.cos %a : complex<f32>
  %tan = complex.tan %a : complex<f32>
  %tanh = complex.tanh %a : complex<f32>
  %0 = complex.mul %a, %a fastmath<nnan,contract> : complex<f32>
  %1 = complex.powi %a, %n : complex<f32>, i8
  %2 = complex.powi %a, %n fastmath<none> : complex<f32>, i8
  %3 = complex.create %x, %x : complex<f32>
  %4 = complex.bitcast %a : complex<f32> to i64
  %5 = complex.constant [1 : i8, -2 : i8] : complex<i8>
  return
}
