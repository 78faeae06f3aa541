// RUN: minimlir-opt %s --resolve-shaped-type-result-dims --mlir-print-local-scope | FileCheck %s
// RUN: minimlir-opt %s --resolve-ranked-shaped-type-result-dims --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @listed_sizes
//  CHECK-NEXT:   return %arg1, %arg2, %arg3
func.func @listed_sizes(%t: tensor<?x?xf32>, %a: index, %b: index, %c: index, %x: f32) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %splat = tensor.splat %x[%a] : tensor<3x?xf32>
  %row = tensor.extract_slice %t[0, 0] [1, %b] [1, 1] : tensor<?x?xf32> to tensor<?xf32>
  %split = tensor.expand_shape %row [[0, 1]] output_shape [%a, %c] : tensor<?xf32> into tensor<?x?xf32>
  %0 = tensor.dim %splat, %c1 : tensor<3x?xf32>
  %1 = tensor.dim %row, %c0 : tensor<?xf32>
  %2 = tensor.dim %split, %c1 : tensor<?x?xf32>
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: @unknown_axis
//  CHECK-NEXT:   %[[E:.+]] = tensor.empty
//  CHECK-NEXT:   tensor.dim %[[E]], %arg1
func.func @unknown_axis(%n: index, %axis: index) -> index {
  %0 = tensor.empty(%n) : tensor<?x2xf32>
  %1 = tensor.dim %0, %axis : tensor<?x2xf32>
  return %1 : index
}

// CHECK-LABEL: @destination
//       CHECK:   tensor.dim %arg1, %c0
func.func @destination(%part: tensor<2xf32>, %whole: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %0 = tensor.insert_slice %part into %whole[1] [2] [1] : tensor<2xf32> into tensor<?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  return %1 : index
}

// CHECK-LABEL: @collapse
//       CHECK:   %[[D:.+]] = tensor.dim %arg0, %c2
//  CHECK-NEXT:   affine.apply affine_map<()[s0] -> (s0 * 3)>()[%[[D]]]
func.func @collapse(%t: tensor<?x3x?xf32>) -> index {
  %c1 = arith.constant 1 : index
  %0 = tensor.collapse_shape %t [[0], [1, 2]] : tensor<?x3x?xf32> into tensor<?x?xf32>
  %1 = tensor.dim %0, %c1 : tensor<?x?xf32>
  return %1 : index
}

// CHECK-LABEL: @pad
//       CHECK:   %[[D:.+]] = tensor.dim %arg0, %c0
//  CHECK-NEXT:   affine.apply affine_map<()[s0, s1] -> (s0 + s1 + 2)>()[%[[D]], %arg1]
func.func @pad(%t: tensor<?xf32>, %n: index, %x: f32) -> index {
  %c0 = arith.constant 0 : index
  %0 = tensor.pad %t low[2] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  return %1 : index
}

// CHECK-LABEL: @concat
//       CHECK:   %[[D:.+]] = tensor.dim %arg1, %c0
//  CHECK-NEXT:   %[[SUM:.+]] = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%[[D]]]
//  CHECK-NEXT:   return %[[SUM]], %c5
func.func @concat(%a: tensor<2x?xf32>, %b: tensor<?x5xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.concat dim(0) %a, %b : (tensor<2x?xf32>, tensor<?x5xf32>) -> tensor<?x?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?x?xf32>
  %2 = tensor.dim %0, %c1 : tensor<?x?xf32>
  return %1, %2 : index, index
}
