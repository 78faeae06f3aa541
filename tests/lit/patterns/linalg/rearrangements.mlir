// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @two_transposes
//  CHECK-NEXT:   linalg.transpose ins(%arg0 : tensor<2x3x4xf32>) outs(%arg2 : tensor<4x3x2xf32>) permutation = [2, 1, 0]
func.func @two_transposes(%a: tensor<2x3x4xf32>, %b: tensor<3x4x2xf32>, %c: tensor<4x3x2xf32>) -> tensor<4x3x2xf32> {
  %0 = linalg.transpose ins(%a : tensor<2x3x4xf32>) outs(%b : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  %1 = linalg.transpose ins(%0 : tensor<3x4x2xf32>) outs(%c : tensor<4x3x2xf32>) permutation = [1, 0, 2]
  return %1 : tensor<4x3x2xf32>
}

// CHECK-LABEL: @transposed_broadcast
//       CHECK:   %dim = tensor.dim %arg0, %c1
//  CHECK-NEXT:   %0 = tensor.empty(%dim) : tensor<?x2xf32>
//  CHECK-NEXT:   %transposed = linalg.transpose ins(%arg0 : {{.*}}) outs(%0 : {{.*}}) permutation = [1, 0]
//  CHECK-NEXT:   linalg.broadcast ins(%transposed : {{.*}}) outs(%arg2 : {{.*}}) dimensions = [2]
func.func @transposed_broadcast(%a: tensor<2x?xf32>, %b: tensor<2x5x?xf32>, %c: tensor<?x2x5xf32>) -> tensor<?x2x5xf32> {
  %0 = linalg.broadcast ins(%a : tensor<2x?xf32>) outs(%b : tensor<2x5x?xf32>) dimensions = [1]
  %1 = linalg.transpose ins(%0 : tensor<2x5x?xf32>) outs(%c : tensor<?x2x5xf32>) permutation = [2, 0, 1]
  return %1 : tensor<?x2x5xf32>
}

// CHECK-LABEL: @broadcast_used_twice
//  CHECK-NEXT:   %broadcasted = linalg.broadcast
//  CHECK-NEXT:   linalg.transpose ins(%broadcasted
func.func @broadcast_used_twice(%a: tensor<2xf32>, %b: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %0 = linalg.broadcast ins(%a : tensor<2xf32>) outs(%b : tensor<2x2xf32>) dimensions = [1]
  %1 = linalg.transpose ins(%0 : tensor<2x2xf32>) outs(%b : tensor<2x2xf32>) permutation = [1, 0]
  return %0, %1 : tensor<2x2xf32>, tensor<2x2xf32>
}

// CHECK-LABEL: @two_broadcasts
//  CHECK-NEXT:   linalg.broadcast ins(%arg0 : tensor<2xf32>) outs(%arg2 : tensor<4x2x3xf32>) dimensions = [0, 2]
func.func @two_broadcasts(%a: tensor<2xf32>, %b: tensor<2x3xf32>, %c: tensor<4x2x3xf32>) -> tensor<4x2x3xf32> {
  %0 = linalg.broadcast ins(%a : tensor<2xf32>) outs(%b : tensor<2x3xf32>) dimensions = [1]
  %1 = linalg.broadcast ins(%0 : tensor<2x3xf32>) outs(%c : tensor<4x2x3xf32>) dimensions = [0]
  return %1 : tensor<4x2x3xf32>
}
