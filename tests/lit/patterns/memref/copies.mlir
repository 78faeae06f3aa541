// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// Only the cast that forgets goes.
// CHECK-LABEL: @casts
//  CHECK-NEXT:   %[[B:.+]] = memref.cast %arg1
//  CHECK-NEXT:   memref.copy %arg0, %[[B]] : memref<4xf32> to memref<4xf32>
func.func @casts(%a: memref<4xf32>, %b: memref<?xf32>) {
  %0 = memref.cast %a : memref<4xf32> to memref<?xf32>
  %1 = memref.cast %b : memref<?xf32> to memref<4xf32>
  memref.copy %0, %1 : memref<?xf32> to memref<4xf32>
  return
}

// CHECK-LABEL: @nothing_changes
//  CHECK-NEXT:   return
func.func @nothing_changes(%m: memref<?x?xf32>, %empty: memref<3x0xf32>) {
  memref.copy %m, %m : memref<?x?xf32> to memref<?x?xf32>
  memref.copy %empty, %m : memref<3x0xf32> to memref<?x?xf32>
  return
}
