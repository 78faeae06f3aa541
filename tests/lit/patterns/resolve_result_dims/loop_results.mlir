// RUN: minimlir-opt %s --resolve-shaped-type-result-dims | FileCheck %s

// CHECK-LABEL: func.func @kept_size(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index, %[[ARG1:[^ ,:]+]]: f32) -> index {
// CHECK-NEXT:    return %[[ARG0]] : index
// CHECK-NEXT:  }
func.func @kept_size(%size: index, %x: f32) -> index {
  %c0 = arith.constant 0 : index
  %t = tensor.empty(%size) : tensor<?xf32>
  %r = affine.for %i = 0 to 4 iter_args(%old = %t) -> tensor<?xf32> {
    %new = tensor.insert %x into %old[%i] : tensor<?xf32>
    affine.yield %new : tensor<?xf32>
  }
  %0 = tensor.dim %r, %c0 : tensor<?xf32>
  return %0 : index
}
