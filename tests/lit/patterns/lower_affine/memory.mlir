// RUN: minimlir-opt %s --lower-affine | FileCheck %s

// CHECK-LABEL: func.func @elements(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<8x8xf32>, %[[ARG1:[^ ,:]+]]: index) {
// CHECK-NEXT:    %[[C2:[^ ,:]+]] = arith.constant 2 : index
// CHECK-NEXT:    memref.prefetch %[[ARG0]][%[[ARG1]], %[[C2]]], read, locality<3>, data : memref<8x8xf32>
// CHECK-NEXT:    %[[C1:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.addi %[[ARG1]], %[[C1]] : index
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = memref.load %[[ARG0]][%[[V0]], %[[C0]]] : memref<8x8xf32>
// CHECK-NEXT:    %[[C0_0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C2_1:[^ ,:]+]] = arith.constant 2 : index
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.muli %[[ARG1]], %[[C2_1]] overflow<nsw> : index
// CHECK-NEXT:    memref.store %[[V1]], %[[ARG0]][%[[C0_0]], %[[V2]]] : memref<8x8xf32>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @elements(%m: memref<8x8xf32>, %i: index) {
  affine.prefetch %m[%i, 2], read, locality<3>, data : memref<8x8xf32>
  %v = affine.load %m[%i + 1, 0] : memref<8x8xf32>
  affine.store %v, %m[0, %i * 2] : memref<8x8xf32>
  return
}

// CHECK-LABEL: func.func @vectors(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<16xf32>, %[[ARG1:[^ ,:]+]]: index) {
// CHECK-NEXT:    %[[C4:[^ ,:]+]] = arith.constant 4 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.addi %[[ARG1]], %[[C4]] : index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = vector.load %[[ARG0]][%[[V0]]] : memref<16xf32>, vector<4xf32>
// CHECK-NEXT:    vector.store %[[V1]], %[[ARG0]][%[[ARG1]]] : memref<16xf32>, vector<4xf32>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @vectors(%m: memref<16xf32>, %i: index) {
  %v = affine.vector_load %m[%i + 4] : memref<16xf32>, vector<4xf32>
  affine.vector_store %v, %m[%i] : memref<16xf32>, vector<4xf32>
  return
}

// CHECK-LABEL: func.func @dma(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<16xf32>, %[[ARG1:[^ ,:]+]]: memref<16xf32, 2>, %[[ARG2:[^ ,:]+]]: memref<1xi32>, %[[ARG3:[^ ,:]+]]: index, %[[ARG4:[^ ,:]+]]: index) {
// CHECK-NEXT:    %[[C1:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.addi %[[ARG3]], %[[C1]] : index
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    memref.dma_start %[[ARG0]][%[[V0]]], %[[ARG1]][%[[ARG3]]], %[[ARG4]], %[[ARG2]][%[[C0]]], %[[ARG3]], %[[ARG4]] : memref<16xf32>, memref<16xf32, 2>, memref<1xi32>
// CHECK-NEXT:    %[[C0_0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    memref.dma_wait %[[ARG2]][%[[C0_0]]], %[[ARG4]] : memref<1xi32>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @dma(%a: memref<16xf32>, %b: memref<16xf32, 2>, %tag: memref<1xi32>, %i: index, %n: index) {
  affine.dma_start %a[%i + 1], %b[%i], %tag[0], %n, %i, %n : memref<16xf32>, memref<16xf32, 2>, memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  return
}
