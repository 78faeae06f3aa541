// RUN: minimlir-opt %s | FileCheck %s
// RUN: minimlir-opt %s --mlir-print-op-generic | minimlir-opt | FileCheck %s

// CHECK-LABEL: @integers
//  CHECK-NEXT:   %0 = math.absi %arg0 : i32
//  CHECK-NEXT:   %1 = math.ctlz %arg0 : i32
//  CHECK-NEXT:   %2 = math.cttz %arg0 : i32
//  CHECK-NEXT:   %3 = math.ctpop %arg0 : i32
//  CHECK-NEXT:   %4 = math.ipowi %arg1, %arg1 : index
func.func @integers(%a: i32, %n: index) {
  %0 = math.absi %a : i32
  %1 = math.ctlz %a : i32
  %2 = math.cttz %a : i32
  %3 = math.ctpop %a : i32
  %4 = math.ipowi %n, %n : index
  return
}

// CHECK-LABEL: @classes
//  CHECK-NEXT:   %0 = math.isfinite %arg1 : vector<2xf16>
//  CHECK-NEXT:   %1 = math.isinf %arg1 : vector<2xf16>
//  CHECK-NEXT:   %2 = math.isnan %arg1 : vector<2xf16>
//  CHECK-NEXT:   %3 = math.isnormal %arg0 {fastmath = #arith.fastmath<nsz>} : f32
func.func @classes(%x: f32, %v: vector<2xf16>) {
  %0 = math.isfinite %v : vector<2xf16>
  %1 = math.isinf %v : vector<2xf16>
  %2 = math.isnan %v : vector<2xf16>
  %3 = math.isnormal %x {fastmath = #arith.fastmath<nsz>} : f32
  return
}

// CHECK-LABEL: @rounding
//  CHECK-NEXT:   %0 = math.absf %arg0 : tensor<?xf64>
//  CHECK-NEXT:   %1 = math.ceil %arg0 : tensor<?xf64>
//  CHECK-NEXT:   %2 = math.floor %arg0 : tensor<?xf64>
//  CHECK-NEXT:   %3 = math.round %arg0 : tensor<?xf64>
//  CHECK-NEXT:   %4 = math.roundeven %arg0 : tensor<?xf64>
//  CHECK-NEXT:   %5 = math.trunc %arg0 : tensor<?xf64>
func.func @rounding(%t: tensor<?xf64>) {
  %0 = math.absf %t : tensor<?xf64>
  %1 = math.ceil %t : tensor<?xf64>
  %2 = math.floor %t : tensor<?xf64>
  %3 = math.round %t : tensor<?xf64>
  %4 = math.roundeven %t : tensor<?xf64>
  %5 = math.trunc %t : tensor<?xf64>
  return
}

// CHECK-LABEL: @powers
//  CHECK-NEXT:   %0 = math.sqrt %arg0 : f32
//  CHECK-NEXT:   %1 = math.rsqrt %arg0 : f32
//  CHECK-NEXT:   %2 = math.cbrt %arg0 : f32
//  CHECK-NEXT:   %3 = math.exp %arg0 : f32
//  CHECK-NEXT:   %4 = math.exp2 %arg0 : f32
//  CHECK-NEXT:   %5 = math.expm1 %arg0 : f32
//  CHECK-NEXT:   %6 = math.log %arg0 : f32
//  CHECK-NEXT:   %7 = math.log2 %arg0 : f32
//  CHECK-NEXT:   %8 = math.log10 %arg0 : f32
//  CHECK-NEXT:   %9 = math.log1p %arg0 : f32
//  CHECK-NEXT:   %10 = math.erf %arg0 : f32
//  CHECK-NEXT:   %11 = math.erfc %arg0 : f32
func.func @powers(%x: f32) {
  %0 = math.sqrt %x : f32
  %1 = math.rsqrt %x : f32
  %2 = math.cbrt %x : f32
  %3 = math.exp %x : f32
  %4 = math.exp2 %x : f32
  %5 = math.expm1 %x : f32
  %6 = math.log %x : f32
  %7 = math.log2 %x : f32
  %8 = math.log10 %x : f32
  %9 = math.log1p %x : f32
  %10 = math.erf %x : f32
  %11 = math.erfc %x : f32
  return
}

// CHECK-LABEL: @angles
//  CHECK-NEXT:   %0 = math.sin %arg0 : f32
//  CHECK-NEXT:   %1 = math.cos %arg0 : f32
//  CHECK-NEXT:   %2 = math.tan %arg0 : f32
//  CHECK-NEXT:   %3 = math.asin %arg0 : f32
//  CHECK-NEXT:   %4 = math.acos %arg0 : f32
//  CHECK-NEXT:   %5 = math.atan %arg0 : f32
//  CHECK-NEXT:   %6 = math.sinh %arg0 : f32
//  CHECK-NEXT:   %7 = math.cosh %arg0 : f32
//  CHECK-NEXT:   %8 = math.tanh %arg0 : f32
//  CHECK-NEXT:   %9 = math.asinh %arg0 : f32
//  CHECK-NEXT:   %10 = math.acosh %arg0 : f32
//  CHECK-NEXT:   %11 = math.atanh %arg0 : f32
//  CHECK-NEXT:   %sin, %cos = math.sincos %arg0 fastmath<afn> : f32
func.func @angles(%x: f32) {
  %0 = math.sin %x : f32
  %1 = math.cos %x : f32
  %2 = math.tan %x : f32
  %3 = math.asin %x : f32
  %4 = math.acos %x : f32
  %5 = math.atan %x : f32
  %6 = math.sinh %x : f32
  %7 = math.cosh %x : f32
  %8 = math.tanh %x : f32
  %9 = math.asinh %x : f32
  %10 = math.acosh %x : f32
  %11 = math.atanh %x : f32
  %12:2 = math.sincos %x fastmath<afn> : f32
  return
}

// CHECK-LABEL: @several_operands
//  CHECK-NEXT:   %0 = math.atan2 %arg1, %arg2 : f32
//  CHECK-NEXT:   %1 = math.copysign %arg1, %arg2 : f32
//  CHECK-NEXT:   %2 = math.powf %arg1, %arg2 : f32
//  CHECK-NEXT:   %3 = math.fpowi %arg1, %arg0 fastmath<fast> : f32, i32
//  CHECK-NEXT:   %4 = math.fma %arg1, %arg2, %arg1 {tag} : f32
//  CHECK-NEXT:   %5 = math.clampf %arg1 to [%arg2, %arg2] fastmath<nnan> : f32
func.func @several_operands(%a: i32, %x: f32, %y: f32) {
  %0 = math.atan2 %x, %y : f32
  %1 = math.copysign %x, %y : f32
  %2 = math.powf %x, %y : f32
  %3 = math.fpowi %x, %a fastmath<fast> : f32, i32
  %4 = math.fma %x, %y, %x {tag} : f32
  %5 = math.clampf %x to [%y, %y] fastmath<nnan> : f32
  return
}
