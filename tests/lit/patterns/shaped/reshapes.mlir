// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @single_axis_groups
//  CHECK-NEXT:   return %arg0
func.func @single_axis_groups(%m: memref<?x2xi8>) -> memref<?x2xi8> {
  %0 = memref.collapse_shape %m [[0], [1]] : memref<?x2xi8> into memref<?x2xi8>
  return %0 : memref<?x2xi8>
}

// CHECK-LABEL: @split_and_merge_back
//  CHECK-NEXT:   return %arg0
func.func @split_and_merge_back(%t: tensor<?x?xi8>, %n: index) -> tensor<?x?xi8> {
  %0 = tensor.expand_shape %t [[0, 1], [2]] output_shape [%n, %n, %n] : tensor<?x?xi8> into tensor<?x?x?xi8>
  %1 = tensor.collapse_shape %0 [[0, 1], [2]] : tensor<?x?x?xi8> into tensor<?x?xi8>
  return %1 : tensor<?x?xi8>
}

// CHECK-LABEL: @split_and_merge_elsewhere
//  CHECK-NEXT:   tensor.expand_shape
//  CHECK-NEXT:   tensor.collapse_shape
func.func @split_and_merge_elsewhere(%t: tensor<?x?xi8>, %n: index) -> tensor<?x?xi8> {
  %0 = tensor.expand_shape %t [[0, 1], [2]] output_shape [%n, 2, %n] : tensor<?x?xi8> into tensor<?x2x?xi8>
  %1 = tensor.collapse_shape %0 [[0], [1, 2]] : tensor<?x2x?xi8> into tensor<?x?xi8>
  return %1 : tensor<?x?xi8>
}

// CHECK-LABEL: @merge_and_split_back
//  CHECK-NEXT:   return %arg0
func.func @merge_and_split_back(%m: memref<?x2x?xi8>, %a: index, %b: index) -> memref<?x2x?xi8> {
  %0 = memref.collapse_shape %m [[0, 1], [2]] : memref<?x2x?xi8> into memref<?x?xi8>
  %1 = memref.expand_shape %0 [[0, 1], [2]] output_shape [%a, 2, %b] : memref<?x?xi8> into memref<?x2x?xi8>
  return %1 : memref<?x2x?xi8>
}

// CHECK-LABEL: @split_may_differ
//  CHECK-NEXT:   tensor.collapse_shape
//  CHECK-NEXT:   tensor.expand_shape
func.func @split_may_differ(%t: tensor<?x?xi8>, %a: index, %b: index) -> tensor<?x?xi8> {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xi8> into tensor<?xi8>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%a, %b] : tensor<?xi8> into tensor<?x?xi8>
  return %1 : tensor<?x?xi8>
}

// With no elements, the product does not tell the dynamic size.
// CHECK-LABEL: @empty_split_may_differ
//  CHECK-NEXT:   tensor.collapse_shape
//  CHECK-NEXT:   tensor.expand_shape
func.func @empty_split_may_differ(%t: tensor<0x?xi8>, %n: index) -> tensor<0x?xi8> {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<0x?xi8> into tensor<?xi8>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [0, %n] : tensor<?xi8> into tensor<0x?xi8>
  return %1 : tensor<0x?xi8>
}

// CHECK-LABEL: @two_merges
//  CHECK-NEXT:   memref.collapse_shape %arg0 {{\[\[}}0, 1, 2], [3]]
//  CHECK-NEXT:   return
func.func @two_merges(%m: memref<2x3x4x5xi8>) -> memref<24x5xi8> {
  %0 = memref.collapse_shape %m [[0], [1, 2], [3]] : memref<2x3x4x5xi8> into memref<2x12x5xi8>
  %1 = memref.collapse_shape %0 [[0, 1], [2]] : memref<2x12x5xi8> into memref<24x5xi8>
  return %1 : memref<24x5xi8>
}

// CHECK-LABEL: @two_strided_merges
//  CHECK-NEXT:   memref.collapse_shape
//  CHECK-NEXT:   memref.collapse_shape
func.func @two_strided_merges(%m: memref<2x3x4xi8, strided<[24, 8, 2]>>) -> memref<24xi8, strided<[2]>> {
  %0 = memref.collapse_shape %m [[0], [1, 2]] : memref<2x3x4xi8, strided<[24, 8, 2]>> into memref<2x12xi8, strided<[24, 2]>>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<2x12xi8, strided<[24, 2]>> into memref<24xi8, strided<[2]>>
  return %1 : memref<24xi8, strided<[2]>>
}

// CHECK-LABEL: @two_splits
//  CHECK-NEXT:   tensor.expand_shape %arg0 {{\[\[}}0, 1, 2]] output_shape [%arg1, 2, 3]
//  CHECK-NEXT:   return
func.func @two_splits(%t: tensor<?xi8>, %n: index) -> tensor<?x2x3xi8> {
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [%n, 6] : tensor<?xi8> into tensor<?x6xi8>
  %1 = tensor.expand_shape %0 [[0], [1, 2]] output_shape [%n, 2, 3] : tensor<?x6xi8> into tensor<?x2x3xi8>
  return %1 : tensor<?x2x3xi8>
}

// CHECK-LABEL: @split_then_merge
//       CHECK:   %[[AB:.+]] = arith.muli %arg1, %arg2
//  CHECK-NEXT:   %[[N:.+]] = arith.muli %[[AB]], %c3
//  CHECK-NEXT:   tensor.expand_shape %arg0 {{\[\[}}0], [1, 2]] output_shape [2, %[[N]], 5]
//  CHECK-NEXT:   tensor.collapse_shape %arg0 {{\[\[}}0, 1]]
func.func @split_then_merge(%t: tensor<2x?xi8>, %a: index, %b: index) -> (tensor<2x?x5xi8>, tensor<?xi8>) {
  %0 = tensor.expand_shape %t [[0], [1, 2, 3, 4]] output_shape [2, %a, 3, %b, 5] : tensor<2x?xi8> into tensor<2x?x3x?x5xi8>
  %1 = tensor.collapse_shape %0 [[0], [1, 2, 3], [4]] : tensor<2x?x3x?x5xi8> into tensor<2x?x5xi8>
  %2 = tensor.collapse_shape %0 [[0, 1, 2, 3, 4]] : tensor<2x?x3x?x5xi8> into tensor<?xi8>
  return %1, %2 : tensor<2x?x5xi8>, tensor<?xi8>
}

// CHECK-LABEL: @merge_then_split
//  CHECK-NEXT:   %[[FLAT:.+]] = tensor.collapse_shape %arg0 {{\[\[}}0, 1, 2]]
//  CHECK-NEXT:   tensor.collapse_shape %arg0 {{\[\[}}0], [1, 2]]
//  CHECK-NEXT:   tensor.expand_shape %arg0 {{\[\[}}0], [1], [2, 3]]
//  CHECK-NEXT:   tensor.expand_shape %[[FLAT]] {{\[\[}}0, 1]] output_shape [8, 3]
func.func @merge_then_split(%t: tensor<2x3x4xi8>) -> (tensor<2x12xi8>, tensor<2x3x2x2xi8>, tensor<8x3xi8>) {
  %0 = tensor.collapse_shape %t [[0, 1, 2]] : tensor<2x3x4xi8> into tensor<24xi8>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [2, 12] : tensor<24xi8> into tensor<2x12xi8>
  %2 = tensor.expand_shape %0 [[0, 1, 2, 3]] output_shape [2, 3, 2, 2] : tensor<24xi8> into tensor<2x3x2x2xi8>
  %3 = tensor.expand_shape %0 [[0, 1]] output_shape [8, 3] : tensor<24xi8> into tensor<8x3xi8>
  return %1, %2, %3 : tensor<2x12xi8>, tensor<2x3x2x2xi8>, tensor<8x3xi8>
}
