// RUN: minimlir-opt %s --resolve-shaped-type-result-dims | FileCheck %s

// CHECK-LABEL: @from_an_input
//       CHECK:   %dim = tensor.dim %arg1, %c1
//  CHECK-NEXT:   return %dim
func.func @from_an_input(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> index {
  %c1 = arith.constant 1 : index
  %0 = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = tensor.dim %0, %c1 : tensor<?x?xf32>
  return %1 : index
}

// CHECK-LABEL: @sum_of_loops
//       CHECK:   %dim = tensor.dim %arg1, %c0
//  CHECK-NEXT:   return %dim
func.func @sum_of_loops(%a: tensor<?x?xf32>, %b: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i + j)>],
      iterator_types = ["reduction", "reduction"]} ins(%a : tensor<?x?xf32>) outs(%b : tensor<?xf32>) {
  ^bb0(%new: f32, %old: f32):
    %sum = arith.addf %new, %old : f32
    linalg.yield %sum : f32
  } -> tensor<?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  return %1 : index
}

// CHECK-LABEL: @others
//       CHECK:   %dim = tensor.dim %arg0, %c0
//       CHECK:   %dim_0 = tensor.dim %arg2, %c0
//       CHECK:   return %dim, %dim_0, %arg3
func.func @others(%a: tensor<?xf32>, %b: tensor<?xf32>, %tiles: tensor<?x4xf32>, %n: index) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %0 = linalg.softmax dimension(0) ins(%a : tensor<?xf32>) outs(%b : tensor<?xf32>) -> tensor<?xf32>
  %1 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<?xf32> -> tensor<?x4xf32>
  %2 = bufferization.alloc_tensor(%n) : tensor<?xf32>
  %3 = tensor.dim %0, %c0 : tensor<?xf32>
  %4 = tensor.dim %1, %c0 : tensor<?x4xf32>
  %5 = tensor.dim %2, %c0 : tensor<?xf32>
  return %3, %4, %5 : index, index, index
}
