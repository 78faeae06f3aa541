// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @constant_sizes
//  CHECK-NEXT:   %[[A:.+]] = memref.alloc(%arg0) {alignment = 32 : i64} : memref<3x?xf32>
//  CHECK-NEXT:   memref.cast %[[A]] : memref<3x?xf32> to memref<?x?xf32>
func.func @constant_sizes(%n: index) -> memref<?x?xf32> {
  %c3 = arith.constant 3 : index
  %0 = memref.alloc(%c3, %n) {alignment = 32} : memref<?x?xf32>
  return %0 : memref<?x?xf32>
}

// CHECK-LABEL: @negative_size
//       CHECK:   memref.alloc(%c-2) : memref<?xf32>
func.func @negative_size() -> memref<?xf32> {
  %n = arith.constant -2 : index
  %0 = memref.alloc(%n) : memref<?xf32>
  return %0 : memref<?xf32>
}

// CHECK-LABEL: @never_read
//  CHECK-NEXT:   return
func.func @never_read(%x: f32, %i: index) {
  %0 = memref.alloc() : memref<4xf32>
  memref.store %x, %0[%i] : memref<4xf32>
  memref.dealloc %0 : memref<4xf32>
  return
}

// CHECK-LABEL: @escapes_by_a_store
//  CHECK-NEXT:   %[[A:.+]] = memref.alloc()
//  CHECK-NEXT:   memref.store %[[A]], %arg0[]
func.func @escapes_by_a_store(%cell: memref<memref<4xf32>>) {
  %0 = memref.alloc() : memref<4xf32>
  memref.store %0, %cell[] : memref<memref<4xf32>>
  return
}
