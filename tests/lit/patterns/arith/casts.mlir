// RUN: minimlir-opt %s --canonicalize=disable-patterns=extras | FileCheck %s

// CHECK-LABEL: @two_extensions(
//  CHECK-NEXT:   arith.extsi %arg0 : i1 to i32
//  CHECK-NEXT:   arith.extui %arg0 : i1 to i32
func.func @two_extensions(%p: i1) -> (i32, i32) {
  %0 = arith.extsi %p : i1 to i8
  %1 = arith.extsi %0 : i8 to i32
  %2 = arith.extui %p : i1 to i8
  %3 = arith.extsi %2 : i8 to i32
  return %1, %3 : i32, i32
}

// CHECK-LABEL: @zeros_after_sign(
//  CHECK-NEXT:   arith.extsi %arg0 : i1 to i8
//  CHECK-NEXT:   arith.extui %0
func.func @zeros_after_sign(%p: i1) -> i32 {
  %0 = arith.extsi %p : i1 to i8
  %1 = arith.extui %0 : i8 to i32
  return %1 : i32
}

// CHECK-LABEL: @truncated_extension(
//  CHECK-NEXT:   %0 = arith.trunci %arg0 : i32 to i8
//  CHECK-NEXT:   %1 = arith.extsi %arg0 : i32 to i64
//  CHECK-NEXT:   return %0, %arg0, %1
func.func @truncated_extension(%a: i32) -> (i8, i32, i64) {
  %wide = arith.extsi %a : i32 to i128
  %0 = arith.trunci %wide : i128 to i8
  %1 = arith.trunci %wide : i128 to i32
  %2 = arith.trunci %wide : i128 to i64
  return %0, %1, %2 : i8, i32, i64
}

// CHECK-LABEL: @extended_truncation(
//  CHECK-NEXT:   arith.trunci
//  CHECK-NEXT:   arith.extui
func.func @extended_truncation(%a: i32) -> i32 {
  %0 = arith.trunci %a : i32 to i8
  %1 = arith.extui %0 : i8 to i32
  return %1 : i32
}

// CHECK-LABEL: @two_truncations(
//  CHECK-NEXT:   arith.trunci %arg0 overflow<nuw> : i32 to i8
func.func @two_truncations(%a: i32) -> i8 {
  %0 = arith.trunci %a overflow<nuw> : i32 to i16
  %1 = arith.trunci %0 overflow<nuw> : i16 to i8
  return %1 : i8
}

// 65536 passes both truncations, but would not pass one with the flag.
// CHECK-LABEL: @flag_of_second_truncation(
//  CHECK-NEXT:   arith.trunci %arg0 : i32 to i8
func.func @flag_of_second_truncation(%a: i32) -> i8 {
  %0 = arith.trunci %a : i32 to i16
  %1 = arith.trunci %0 overflow<nuw> : i16 to i8
  return %1 : i8
}

// CHECK-LABEL: @top_byte(
//  CHECK-NEXT:   arith.constant 24
//  CHECK-NEXT:   %0 = arith.shrui %arg0, %c24_i32
//  CHECK-NEXT:   arith.trunci %0 : i32 to i8
func.func @top_byte(%a: i32) -> i8 {
  %c24 = arith.constant 24 : i32
  %0 = arith.shrsi %a, %c24 : i32
  %1 = arith.trunci %0 overflow<nsw> : i32 to i8
  return %1 : i8
}

// CHECK-LABEL: @sign_reaches_result(
//  CHECK-NEXT:   arith.constant 25
//  CHECK-NEXT:   arith.shrsi
func.func @sign_reaches_result(%a: i32) -> i8 {
  %c25 = arith.constant 25 : i32
  %0 = arith.shrsi %a, %c25 : i32
  %1 = arith.trunci %0 : i32 to i8
  return %1 : i8
}

// CHECK-LABEL: @through_an_index(
//  CHECK-NEXT:   return %arg0
func.func @through_an_index(%a: i32) -> i32 {
  %0 = arith.index_cast %a : i32 to index
  %1 = arith.index_cast %0 : index to i32
  return %1 : i32
}

// CHECK-LABEL: @through_a_byte(
//  CHECK-NEXT:   arith.index_cast %arg0
//  CHECK-NEXT:   arith.index_cast %0
func.func @through_a_byte(%n: index) -> index {
  %0 = arith.index_cast %n : index to i8
  %1 = arith.index_cast %0 : i8 to index
  return %1 : index
}

// CHECK-LABEL: @index_of_extension(
//  CHECK-NEXT:   %0 = arith.extui
//  CHECK-NEXT:   arith.index_castui %arg0
//  CHECK-NEXT:   arith.index_cast %0
func.func @index_of_extension(%a: i32) -> (index, index) {
  %wide = arith.extui %a : i32 to i48
  %0 = arith.index_castui %wide : i48 to index
  %1 = arith.index_cast %wide : i48 to index
  return %0, %1 : index, index
}

// CHECK-LABEL: @bits_there_and_back(
//  CHECK-NEXT:   return %arg0
func.func @bits_there_and_back(%x: f32) -> f32 {
  %0 = arith.bitcast %x : f32 to i32
  %1 = arith.bitcast %0 : i32 to f32
  return %1 : f32
}

// CHECK-LABEL: @ends_contradict(
//  CHECK-NEXT:   arith.bitcast
//  CHECK-NEXT:   arith.bitcast
func.func @ends_contradict(%buffer: memref<2xf32>) -> memref<3xf32> {
  %0 = arith.bitcast %buffer : memref<2xf32> to memref<?xi32>
  %1 = arith.bitcast %0 : memref<?xi32> to memref<3xf32>
  return %1 : memref<3xf32>
}

// CHECK-LABEL: @rounding_left_out(
//  CHECK-NEXT:   arith.truncf
//  CHECK-NEXT:   %1 = arith.extf %0 : f16
//  CHECK-NEXT:   return %arg0, %1
func.func @rounding_left_out(%x: f32) -> (f32, f32) {
  %narrow = arith.truncf %x fastmath<contract> : f32 to f16
  %0 = arith.extf %narrow fastmath<contract> : f16 to f32
  %1 = arith.extf %narrow : f16 to f32
  return %0, %1 : f32, f32
}

// CHECK-LABEL: @rounding_that_keeps_finite(
//       CHECK:   return %1, %3
func.func @rounding_that_keeps_finite(%x: f32) -> (f32, f32) {
  %0 = arith.truncf %x toward_zero fastmath<contract> : f32 to f16
  %1 = arith.extf %0 fastmath<contract> : f16 to f32
  %2 = arith.truncf %x fastmath<contract> : f32 to f8E4M3FN
  %3 = arith.extf %2 fastmath<contract> : f8E4M3FN to f32
  return %1, %3 : f32, f32
}

// CHECK-LABEL: @truncated_float_extension(
//  CHECK-NEXT:   %0 = arith.truncf %arg0 : f32 to f16
//  CHECK-NEXT:   return %0, %arg0
func.func @truncated_float_extension(%x: f32) -> (f16, f32) {
  %wide = arith.extf %x : f32 to f128
  %0 = arith.truncf %wide : f128 to f16
  %1 = arith.truncf %wide : f128 to f32
  return %0, %1 : f16, f32
}

// The format with more bits has the smaller range.
// CHECK-LABEL: @extension_that_overflows(
//  CHECK-NEXT:   arith.extf
//  CHECK-NEXT:   arith.truncf
func.func @extension_that_overflows(%power: f8E8M0FNU) -> f8E8M0FNU {
  %0 = arith.extf %power : f8E8M0FNU to f16
  %1 = arith.truncf %0 : f16 to f8E8M0FNU
  return %1 : f8E8M0FNU
}

// CHECK-LABEL: @integer_rounded_once(
//  CHECK-NEXT:   arith.sitofp %arg0 : i32 to f32
func.func @integer_rounded_once(%a: i32) -> f32 {
  %0 = arith.sitofp %a : i32 to f64
  %1 = arith.truncf %0 : f64 to f32
  return %1 : f32
}

// CHECK-LABEL: @integer_rounded_twice(
//  CHECK-NEXT:   arith.sitofp %arg0 : i64 to f64
//  CHECK-NEXT:   arith.truncf
func.func @integer_rounded_twice(%long: i64) -> f32 {
  %0 = arith.sitofp %long : i64 to f64
  %1 = arith.truncf %0 : f64 to f32
  return %1 : f32
}

// CHECK-LABEL: @index_that_fits_in_between
// CHECK: scf.for %[[I:.*]] = %c0
// CHECK-NEXT: %[[BYTE:.*]] = arith.index_cast %[[I]] : index to i8
// CHECK-NEXT: %[[SIGNED:.*]] = arith.index_cast %[[BYTE]] : i8 to index
// CHECK-NEXT: memref.store %[[SIGNED]], %arg0[%[[I]]]
func.func @index_that_fits_in_between(%m: memref<256xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c256 = arith.constant 256 : index
  scf.for %i = %c0 to %c256 step %c1 {
    %0 = arith.index_cast %i : index to i8
    %1 = arith.index_cast %0 : i8 to index
    %2 = arith.index_castui %i : index to i8
    %3 = arith.index_castui %2 : i8 to index
    memref.store %1, %m[%3] : memref<256xindex>
  }
  return
}

// CHECK-LABEL: @wide_integer_that_is_small
// CHECK: arith.sitofp %{{.*}} : i64 to f32
func.func @wide_integer_that_is_small(%x: i32) -> f32 {
  %0 = arith.extsi %x : i32 to i64
  %1 = arith.sitofp %0 : i64 to f64
  %2 = arith.truncf %1 : f64 to f32
  return %2 : f32
}
