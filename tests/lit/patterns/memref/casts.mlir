// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @two_casts
//  CHECK-NEXT:   memref.cast %arg0 : memref<4x?xf32> to memref<?x5xf32>
//  CHECK-NEXT:   return
func.func @two_casts(%m: memref<4x?xf32>) -> memref<?x5xf32> {
  %0 = memref.cast %m : memref<4x?xf32> to memref<?x?xf32>
  %1 = memref.cast %0 : memref<?x?xf32> to memref<?x5xf32>
  return %1 : memref<?x5xf32>
}

// One cast from 4 to 5 would be invalid, and this code may never run.
// CHECK-LABEL: @ends_contradict
//  CHECK-NEXT:   memref<4xf32> to memref<?xf32>
//  CHECK-NEXT:   memref<?xf32> to memref<5xf32>
func.func @ends_contradict(%m: memref<4xf32>) -> memref<5xf32> {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  %1 = memref.cast %0 : memref<?xf32> to memref<5xf32>
  return %1 : memref<5xf32>
}

// CHECK-LABEL: @memory_spaces
//  CHECK-NEXT:   %[[C:.+]] = memref.memory_space_cast %arg0 : memref<f32> to memref<f32, 2>
//  CHECK-NEXT:   return %[[C]], %arg0
func.func @memory_spaces(%m: memref<f32>) -> (memref<f32, 2>, memref<f32>) {
  %0 = memref.memory_space_cast %m : memref<f32> to memref<f32, 1>
  %1 = memref.memory_space_cast %0 : memref<f32, 1> to memref<f32, 2>
  %2 = memref.memory_space_cast %0 : memref<f32, 1> to memref<f32>
  return %1, %2 : memref<f32, 2>, memref<f32>
}

// CHECK-LABEL: @promises
//  CHECK-NEXT:   %[[A:.+]] = memref.assume_alignment %arg0, 8
//  CHECK-NEXT:   memref.assume_alignment %[[A]], 64
//  CHECK-NEXT:   return
func.func @promises(%m: memref<4xf32>) -> memref<4xf32> {
  %0 = memref.assume_alignment %m, 8 : memref<4xf32>
  %1 = memref.assume_alignment %0, 8 : memref<4xf32>
  %2 = memref.assume_alignment %1, 64 : memref<4xf32>
  return %2 : memref<4xf32>
}

// CHECK-LABEL: @accesses
//  CHECK-NEXT:   %[[X:.+]] = memref.load %arg0[%arg1] : memref<4xf32>
//  CHECK-NEXT:   memref.store %[[X]], %arg0[%arg2] : memref<4xf32>
//  CHECK-NEXT:   memref.dealloc %arg0 : memref<4xf32>
func.func @accesses(%m: memref<4xf32>, %i: index, %j: index) {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  %1 = memref.load %0[%i] : memref<?xf32>
  memref.store %1, %0[%j] : memref<?xf32>
  memref.dealloc %0 : memref<?xf32>
  return
}

// CHECK-LABEL: @cast_is_needed
//  CHECK-NEXT:   %[[RANKED:.+]] = memref.cast %arg0
//  CHECK-NEXT:   memref.load %[[RANKED]][]
//  CHECK-NEXT:   %[[STORED:.+]] = memref.cast %arg1
//  CHECK-NEXT:   memref.store %[[STORED]], %arg2[]
func.func @cast_is_needed(%any: memref<*xf32>, %m: memref<4xf32>, %cell: memref<memref<?xf32>>) -> f32 {
  %0 = memref.cast %any : memref<*xf32> to memref<f32>
  %1 = memref.load %0[] : memref<f32>
  %2 = memref.cast %m : memref<4xf32> to memref<?xf32>
  memref.store %2, %cell[] : memref<memref<?xf32>>
  return %1 : f32
}
