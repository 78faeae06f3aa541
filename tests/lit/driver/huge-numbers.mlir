// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @joined_size_does_not_fit
// CHECK-NEXT:  tensor.concat {{.*}} -> tensor<?xi8>
func.func @joined_size_does_not_fit(%t: tensor<4611686018427387904xi8>) -> tensor<?xi8> {
  %0 = tensor.concat dim(0) %t, %t : (tensor<4611686018427387904xi8>, tensor<4611686018427387904xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}

// CHECK-LABEL: @merged_bound_does_not_fit
// CHECK-NEXT:  affine.delinearize_index %arg0 into (2, 2, 4611686018427387904)
func.func @merged_bound_does_not_fit(%x: index, %y: index) -> index {
  %0:3 = affine.delinearize_index %x into (2, 2, 4611686018427387904) : index, index, index
  %1 = affine.linearize_index [%y, %0#1, %0#2] by (7, 2, 4611686018427387904) : index
  return %1 : index
}

// The stride of the kept axis wraps around to 4, and still tells that axis from the dropped one.
// CHECK-LABEL: @stride_wraps
// CHECK-NEXT:  memref.subview {{.*}} to memref<1xi8, strided<[4]>>
func.func @stride_wraps(%m: memref<2x4xi8>) -> memref<?xi8, strided<[4]>> {
  %one = arith.constant 1 : index
  %0 = memref.subview %m[0, 0] [%one, 1] [4611686018427387905, 1] : memref<2x4xi8> to memref<?xi8, strided<[4]>>
  return %0 : memref<?xi8, strided<[4]>>
}

// CHECK-LABEL: @power_would_take_too_long
// CHECK:       math.ipowi
func.func @power_would_take_too_long() -> i100000 {
  %three = arith.constant 3 : i100000
  %ones = arith.constant -1 : i100000
  %large = arith.shrui %ones, %three : i100000
  %0 = math.ipowi %three, %large : i100000
  return %0 : i100000
}

// CHECK-LABEL: @collapsed_size_does_not_fit
// CHECK:       tensor.collapse_shape {{.*}} into tensor<?xi8>
func.func @collapsed_size_does_not_fit(%t: tensor<4x4611686018427387904xi8>) -> tensor<?xi8> {
  %0 = tensor.cast %t : tensor<4x4611686018427387904xi8> to tensor<?x?xi8>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<?x?xi8> into tensor<?xi8>
  return %1 : tensor<?xi8>
}

// In the list, the sum would stand for a dynamic entry.
// CHECK-LABEL: @padding_wraps
// CHECK:       tensor.pad %arg0 low[%c-9223372036854775808]
func.func @padding_wraps(%t: tensor<?xi8>, %x: i8) -> tensor<?xi8> {
  %0 = tensor.pad %t low[4611686018427387904] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  %1 = tensor.pad %0 low[4611686018427387904] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  return %1 : tensor<?xi8>
}
