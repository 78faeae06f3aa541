// RUN: minimlir-opt %s | FileCheck %s --strict-whitespace

// Like mlir-opt, these ops keep the space after an empty list.
// CHECK: tensor.from_elements  : tensor<0xf32>
// CHECK: tensor.from_elements  {tag} : tensor<0xf32>
// CHECK: tensor.generate  {
func.func @empty_lists(%x: f32) {
  %0 = tensor.from_elements : tensor<0xf32>
  %1 = tensor.from_elements {tag} : tensor<0xf32>
  %2 = tensor.generate {
    tensor.yield %x : f32
  } : tensor<f32>
  return
}
