// RUN: minimlir-opt %s --resolve-shaped-type-result-dims --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @expansion
//  CHECK-NEXT:   return %arg1
func.func @expansion(%m: memref<?xf32>, %n: index) -> index {
  %c1 = arith.constant 1 : index
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, %n] : memref<?xf32> into memref<2x?xf32>
  %1 = memref.dim %0, %c1 : memref<2x?xf32>
  return %1 : index
}

// CHECK-LABEL: @promise
//       CHECK:   %[[A:.+]] = memref.assume_alignment
//  CHECK-NEXT:   memref.dim %arg0, %c0
//  CHECK-NEXT:   memref.dim %[[A]], %arg1
func.func @promise(%m: memref<?xf32>, %axis: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %0 = memref.assume_alignment %m, 16 : memref<?xf32>
  %1 = memref.dim %0, %c0 : memref<?xf32>
  %2 = memref.dim %0, %axis : memref<?xf32>
  return %1, %2 : index, index
}
