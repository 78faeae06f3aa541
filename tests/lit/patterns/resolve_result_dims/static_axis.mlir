// RUN: minimlir-opt %s --resolve-shaped-type-result-dims=disable-patterns=dim-of-static-axis | FileCheck %s

// Without the fold that answers for a static size, the question stays.
// CHECK-LABEL: @pad
//       CHECK:   tensor.dim %padded
func.func @pad(%t: tensor<1xf32>, %n: index, %x: f32) -> index {
  %c0 = arith.constant 0 : index
  %0 = tensor.pad %t low[1] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<1xf32> to tensor<4xf32>
  %1 = tensor.dim %0, %c0 : tensor<4xf32>
  return %1 : index
}
