// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @of_cast
//  CHECK-NEXT:   bufferization.clone %arg0 : memref<3xf32> to memref<?xf32>
func.func @of_cast(%m: memref<3xf32>) -> memref<?xf32> {
  %0 = memref.cast %m : memref<3xf32> to memref<?xf32>
  %1 = bufferization.clone %0 : memref<?xf32> to memref<?xf32>
  return %1 : memref<?xf32>
}

// CHECK-LABEL: @clone_is_freed
//  CHECK-NEXT:   memref.load %arg0[]
//  CHECK-NEXT:   return
func.func @clone_is_freed(%m: memref<f32>) -> f32 {
  %0 = bufferization.clone %m : memref<f32> to memref<f32>
  %1 = memref.load %0[] : memref<f32>
  memref.dealloc %0 : memref<f32>
  return %1 : f32
}

// CHECK-LABEL: @source_is_freed
//  CHECK-NEXT:   %collapse_shape = memref.collapse_shape
//  CHECK-NEXT:   %cast = memref.cast %collapse_shape
//  CHECK-NEXT:   return %cast
func.func @source_is_freed(%m: memref<2x2xf32>) -> memref<?xf32> {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x2xf32> into memref<4xf32>
  %1 = bufferization.clone %0 : memref<4xf32> to memref<?xf32>
  memref.dealloc %m : memref<2x2xf32>
  return %1 : memref<?xf32>
}

// CHECK-LABEL: @both_are_freed
//  CHECK-NEXT:   bufferization.clone
func.func @both_are_freed(%m: memref<f32>) -> f32 {
  %0 = bufferization.clone %m : memref<f32> to memref<f32>
  memref.dealloc %m : memref<f32>
  %1 = memref.load %0[] : memref<f32>
  memref.dealloc %0 : memref<f32>
  return %1 : f32
}

// CHECK-LABEL: @source_is_freed_in_between
//  CHECK-NEXT:   bufferization.clone
func.func @source_is_freed_in_between(%m: memref<f32>, %c: i1) -> f32 {
  %0 = bufferization.clone %m : memref<f32> to memref<f32>
  scf.if %c {
    memref.dealloc %m : memref<f32>
  }
  %1 = memref.load %0[] : memref<f32>
  memref.dealloc %0 : memref<f32>
  return %1 : f32
}

// CHECK-LABEL: @source_is_released_in_between
//  CHECK-NEXT:   bufferization.clone
func.func @source_is_released_in_between(%m: memref<f32>, %c: i1) -> f32 {
  %0 = bufferization.clone %m : memref<f32> to memref<f32>
  bufferization.dealloc (%m : memref<f32>) if (%c)
  %1 = memref.load %0[] : memref<f32>
  memref.dealloc %0 : memref<f32>
  return %1 : f32
}

// CHECK-LABEL: @layout_is_not_sure
//  CHECK-NEXT:   bufferization.clone
func.func @layout_is_not_sure(%m: memref<2xf32, strided<[?]>>, %i: index) -> f32 {
  %0 = bufferization.clone %m : memref<2xf32, strided<[?]>> to memref<2xf32>
  %1 = memref.load %0[%i] : memref<2xf32>
  memref.dealloc %0 : memref<2xf32>
  return %1 : f32
}
