// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @of_self(
//  CHECK-NEXT:   return %arg0, %arg1
func.func @of_self(%a: i32, %x: f32) -> (i32, f32) {
  %0 = arith.maxui %a, %a : i32
  %1 = arith.minnumf %x, %x : f32
  return %0, %1 : i32, f32
}

// CHECK-LABEL: @signed_limit(
//  CHECK-NEXT:   arith.constant -128
//  CHECK-NEXT:   %0 = arith.minui
//  CHECK-NEXT:   return %arg0, %c-128_i8, %0
func.func @signed_limit(%byte: i8) -> (i8, i8, i8) {
  %least = arith.constant -128 : i8
  %0 = arith.maxsi %byte, %least : i8
  %1 = arith.minsi %byte, %least : i8
  %2 = arith.minui %byte, %least : i8
  return %0, %1, %2 : i8, i8, i8
}

// CHECK-LABEL: @unsigned_limit(
//  CHECK-NEXT:   arith.constant -1
//  CHECK-NEXT:   return %arg0, %c-1_i32
func.func @unsigned_limit(%a: i32) -> (i32, i32) {
  %all = arith.constant -1 : i32
  %0 = arith.minui %a, %all : i32
  %1 = arith.maxui %a, %all : i32
  return %0, %1 : i32, i32
}

// If %x is a NaN, the second result is that NaN, and the third is the infinity.
// CHECK-LABEL: @infinity(
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   %0 = arith.maximumf
//  CHECK-NEXT:   %1 = arith.minnumf
//  CHECK-NEXT:   return %arg0, %0, %1
func.func @infinity(%x: f32) -> (f32, f32, f32) {
  %inf = arith.constant 0x7F800000 : f32
  %0 = arith.minimumf %x, %inf : f32
  %1 = arith.maximumf %x, %inf : f32
  %2 = arith.minnumf %x, %inf : f32
  return %0, %1, %2 : f32, f32, f32
}

// CHECK-LABEL: @nan(
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   %0 = arith.maximumf
//  CHECK-NEXT:   return %arg0, %0
func.func @nan(%x: f32) -> (f32, f32) {
  %nan = arith.constant 0x7FC00000 : f32
  %0 = arith.maxnumf %nan, %x : f32
  %1 = arith.maximumf %x, %nan : f32
  return %0, %1 : f32, f32
}
