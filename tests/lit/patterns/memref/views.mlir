// RUN: minimlir-opt %s --canonicalize | FileCheck %s

!open = memref<2x2xf32, strided<[?, ?]>>

// CHECK-LABEL: @there_and_back
//  CHECK-NEXT:   %[[T:.+]] = memref.transpose %arg0 (d0, d1) -> (d1, d0)
//  CHECK-NEXT:   return %[[T]], %arg0
func.func @there_and_back(%m: !open) -> (!open, !open) {
  %0 = memref.transpose %m (i, j) -> (j, i) : !open to !open
  %1 = memref.transpose %0 (i, j) -> (j, i) : !open to !open
  return %0, %1 : !open, !open
}

// CHECK-LABEL: @order_of_composition
//  CHECK-NEXT:   memref.transpose %arg0 (d0, d1, d2) -> (d1, d2, d0)
//  CHECK-NEXT:   return
func.func @order_of_composition(%m: memref<2x3x4xf32>) -> memref<3x4x2xf32, strided<[4, 1, 12]>> {
  %0 = memref.transpose %m (i, j, k) -> (j, i, k) : memref<2x3x4xf32> to memref<3x2x4xf32, strided<[4, 12, 1]>>
  %1 = memref.transpose %0 (i, j, k) -> (i, k, j) : memref<3x2x4xf32, strided<[4, 12, 1]>> to memref<3x4x2xf32, strided<[4, 1, 12]>>
  return %1 : memref<3x4x2xf32, strided<[4, 1, 12]>>
}

// CHECK-LABEL: @all_bytes
//  CHECK-NEXT:   %[[SHIFTED:.+]] = memref.view %arg0[%arg1][]
//  CHECK-NEXT:   return %arg0, %[[SHIFTED]]
func.func @all_bytes(%m: memref<8xi8>, %shift: index) -> (memref<8xi8>, memref<8xi8>) {
  %c0 = arith.constant 0 : index
  %0 = memref.view %m[%c0][] : memref<8xi8> to memref<8xi8>
  %1 = memref.view %m[%shift][] : memref<8xi8> to memref<8xi8>
  return %0, %1 : memref<8xi8>, memref<8xi8>
}

// A negative size stays an operand.
// CHECK-LABEL: @constant_sizes
//       CHECK:   %[[V:.+]] = memref.view %arg0[%arg1][%c-1] : memref<?xi8> to memref<3x?xf32>
//  CHECK-NEXT:   memref.cast %[[V]]
func.func @constant_sizes(%m: memref<?xi8>, %shift: index) -> memref<?x?xf32> {
  %c3 = arith.constant 3 : index
  %negative = arith.constant -1 : index
  %0 = memref.view %m[%shift][%c3, %negative] : memref<?xi8> to memref<?x?xf32>
  return %0 : memref<?x?xf32>
}

// A view cannot take a source with a layout.
// CHECK-LABEL: @casts
//  CHECK-NEXT:   memref.view %arg0[%arg2][] : memref<8xi8> to
//  CHECK-NEXT:   %[[C:.+]] = memref.cast %arg1
//  CHECK-NEXT:   memref.view %[[C]]
func.func @casts(%plain: memref<8xi8>, %strided: memref<?xi8, strided<[?]>>, %shift: index) -> (memref<f32>, memref<f32>) {
  %0 = memref.cast %plain : memref<8xi8> to memref<?xi8>
  %1 = memref.view %0[%shift][] : memref<?xi8> to memref<f32>
  %2 = memref.cast %strided : memref<?xi8, strided<[?]>> to memref<?xi8>
  %3 = memref.view %2[%shift][] : memref<?xi8> to memref<f32>
  return %1, %3 : memref<f32>, memref<f32>
}
