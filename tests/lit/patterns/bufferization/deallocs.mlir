// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @repeats
//  CHECK-NEXT:   %0 = arith.ori %arg2, %arg3
//  CHECK-NEXT:   %1 = bufferization.dealloc (%arg0 : memref<f32>) if (%0) retain (%arg1 : memref<f32>)
//  CHECK-NEXT:   return %1, %1
func.func @repeats(%m: memref<f32>, %n: memref<f32>, %p: i1, %q: i1) -> (i1, i1) {
  %0:2 = bufferization.dealloc (%m, %m : memref<f32>, memref<f32>) if (%p, %q) retain (%n, %n : memref<f32>, memref<f32>)
  return %0#0, %0#1 : i1, i1
}

// CHECK-LABEL: @never
//  CHECK-NEXT:   %false = arith.constant false
//  CHECK-NEXT:   return %false
func.func @never(%m: memref<f32>, %n: memref<f32>) -> i1 {
  %false = arith.constant false
  %0 = bufferization.dealloc (%m : memref<f32>) if (%false) retain (%n : memref<f32>)
  return %0 : i1
}

// CHECK-LABEL: @unused_allocation
//  CHECK-NEXT:   %base_buffer, {{.*}} = memref.extract_strided_metadata %arg0
//  CHECK-NEXT:   bufferization.dealloc (%base_buffer : memref<f32>) if (%arg1)
func.func @unused_allocation(%m: memref<f32>, %p: i1) {
  %new = memref.alloc() : memref<f32>
  %0:2 = memref.extract_strided_metadata %new : memref<f32> -> memref<f32>, index
  %1:2 = memref.extract_strided_metadata %m : memref<f32> -> memref<f32>, index
  bufferization.dealloc (%0#0, %1#0 : memref<f32>, memref<f32>) if (%p, %p)
  return
}

// CHECK-LABEL: @used_allocation
//       CHECK:   bufferization.dealloc (%alloc : memref<f32>) if (%arg0) retain (%alloc
func.func @used_allocation(%p: i1) -> i1 {
  %new = memref.alloc() : memref<f32>
  %0 = bufferization.dealloc (%new : memref<f32>) if (%p) retain (%new : memref<f32>)
  return %0 : i1
}
