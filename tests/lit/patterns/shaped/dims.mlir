// RUN: minimlir-opt %s --canonicalize | FileCheck %s
// RUN: minimlir-opt %s --canonicalize="disable-patterns=extras" | FileCheck %s --check-prefix=PLAIN

// CHECK-LABEL: @told_by_the_type
//   CHECK-DAG:   %[[RANK:.+]] = tensor.rank %arg2
//       CHECK:   return %c2, %c7, %[[RANK]]
func.func @told_by_the_type(%t: tensor<?x7xf32>, %m: memref<?x?xf32>, %u: tensor<*xf32>) -> (index, index, index) {
  %c1 = arith.constant 1 : index
  %0 = memref.rank %m : memref<?x?xf32>
  %1 = tensor.dim %t, %c1 : tensor<?x7xf32>
  %2 = tensor.rank %u : tensor<*xf32>
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: @axis_out_of_range
//       CHECK:   tensor.dim %arg0, %c-1
//       CHECK:   tensor.dim %arg0, %c1
func.func @axis_out_of_range(%t: tensor<7xf32>) -> (index, index) {
  %last = arith.constant -1 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.dim %t, %last : tensor<7xf32>
  %1 = tensor.dim %t, %c1 : tensor<7xf32>
  return %0, %1 : index, index
}

// CHECK-LABEL: @through_casts
//       CHECK:   %[[N:.+]] = memref.dim %arg0, %c1 : memref<3x?xf32>
//       CHECK:   return %c3, %[[N]]
func.func @through_casts(%m: memref<3x?xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %same = memref.cast %m : memref<3x?xf32> to memref<3x?xf32>
  %vague = memref.cast %same : memref<3x?xf32> to memref<?x?xf32>
  %0 = memref.dim %vague, %c0 : memref<?x?xf32>
  %1 = memref.dim %vague, %c1 : memref<?x?xf32>
  return %0, %1 : index, index
}

// CHECK-LABEL: @cast_to_own_type
//  CHECK-NEXT:   return %arg0
func.func @cast_to_own_type(%t: tensor<?xf32>) -> tensor<?xf32> {
  %0 = tensor.cast %t : tensor<?xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @subview_keeps_first_unit_axis
//  CHECK-NEXT:   return %arg1, %arg2
// PLAIN-LABEL: @subview_keeps_first_unit_axis
//       PLAIN:   %dim = memref.dim %subview, %c1
//  PLAIN-NEXT:   return %dim, %arg2
func.func @subview_keeps_first_unit_axis(%m: memref<?x?x?x?xf32>, %a: index, %b: index) -> (index, index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %s = memref.subview %m[0, 0, 0, 0] [1, %a, 1, %b] [1, 1, 1, 1] : memref<?x?x?x?xf32> to memref<1x?x?xf32, strided<[?, ?, 1]>>
  %0 = memref.dim %s, %c1 : memref<1x?x?xf32, strided<[?, ?, 1]>>
  %1 = memref.dim %s, %c2 : memref<1x?x?xf32, strided<[?, ?, 1]>>
  return %0, %1 : index, index
}

// CHECK-LABEL: @tensor_slices
//  CHECK-NEXT:   return %arg1, %arg2
// PLAIN-LABEL: @tensor_slices
//       PLAIN:   %[[N:.+]] = tensor.dim %extracted_slice
//       PLAIN:   return %arg1, %[[N]]
func.func @tensor_slices(%t: tensor<?x?xf32>, %a: index, %b: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %full = tensor.extract_slice %t[0, 0] [%a, %b] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  %row = tensor.extract_slice %t[0, 0] [1, %b] [1, 1] : tensor<?x?xf32> to tensor<?xf32>
  %0 = tensor.dim %full, %c0 : tensor<?x?xf32>
  %1 = tensor.dim %row, %c0 : tensor<?xf32>
  return %0, %1 : index, index
}

// CHECK-LABEL: @merged_axis
//       CHECK:   %[[N:.+]] = memref.dim %arg0, %c2
//  CHECK-NEXT:   %[[R:.+]] = affine.apply #{{.*}}()[%[[N]]]
//  CHECK-NEXT:   return %[[R]]
// PLAIN-LABEL: @merged_axis
//       PLAIN:   memref.dim %collapse_shape
func.func @merged_axis(%m: memref<2x5x?xf32>) -> index {
  %c1 = arith.constant 1 : index
  %flat = memref.collapse_shape %m [[0], [1, 2]] : memref<2x5x?xf32> into memref<2x?xf32>
  %0 = memref.dim %flat, %c1 : memref<2x?xf32>
  return %0 : index
}

// CHECK-LABEL: @split_axis
//       CHECK:   %[[ANY:.+]] = tensor.dim %expanded, %arg1
//  CHECK-NEXT:   return %arg2, %[[ANY]]
// PLAIN-LABEL: @split_axis
//       PLAIN:   tensor.dim %expanded, %c1
func.func @split_axis(%t: tensor<?xf32>, %a: index, %b: index) -> (index, index) {
  %c1 = arith.constant 1 : index
  %wide = tensor.expand_shape %t [[0, 1]] output_shape [%a, %b] : tensor<?xf32> into tensor<?x?xf32>
  %0 = tensor.dim %wide, %c1 : tensor<?x?xf32>
  %1 = tensor.dim %wide, %a : tensor<?x?xf32>
  return %0, %1 : index, index
}
