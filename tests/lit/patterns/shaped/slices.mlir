// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @last_unit_axis_stays_dropped
//  CHECK-NEXT:   %[[S:.+]] = tensor.extract_slice %arg0[1, 2, 0] [1, 3, 1] [1, 2, 1] : tensor<2x8x2xi8> to tensor<1x3xi8>
//  CHECK-NEXT:   tensor.cast %[[S]] : tensor<1x3xi8> to tensor<1x?xi8>
func.func @last_unit_axis_stays_dropped(%t: tensor<2x8x2xi8>) -> tensor<1x?xi8> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %0 = tensor.extract_slice %t[1, %c2, 0] [1, %c3, 1] [1, %c2, 1] : tensor<2x8x2xi8> to tensor<1x?xi8>
  return %0 : tensor<1x?xi8>
}

// CHECK-LABEL: @new_unit_axis_is_kept
//  CHECK-NEXT:   %[[S:.+]] = memref.subview %arg0[2, 0] [1, 1] [1, 1] : memref<4x8xi8> to memref<1xi8, strided<[8], offset: 16>>
//  CHECK-NEXT:   memref.cast %[[S]]
func.func @new_unit_axis_is_kept(%m: memref<4x8xi8>) -> memref<?xi8, strided<[8], offset: ?>> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = memref.subview %m[%c2, 0] [%c1, 1] [1, 1] : memref<4x8xi8> to memref<?xi8, strided<[8], offset: ?>>
  return %0 : memref<?xi8, strided<[8], offset: ?>>
}

// CHECK-LABEL: @invalid_as_integers
//       CHECK:   tensor.extract_slice %arg0[0] [%c-1] [1]
//       CHECK:   tensor.extract_slice %arg0[0] [%c9] [1]
func.func @invalid_as_integers(%t: tensor<8xi8>) -> (tensor<?xi8>, tensor<?xi8>) {
  %negative = arith.constant -1 : index
  %c9 = arith.constant 9 : index
  %0 = tensor.extract_slice %t[0] [%negative] [1] : tensor<8xi8> to tensor<?xi8>
  %1 = tensor.extract_slice %t[0] [%c9] [1] : tensor<8xi8> to tensor<?xi8>
  return %0, %1 : tensor<?xi8>, tensor<?xi8>
}
