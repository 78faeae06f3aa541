// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @memref_casts
//  CHECK-NEXT:   linalg.dot ins(%arg0, %arg1 : memref<3xf32>, memref<?xf32>)
//  CHECK-NEXT:   linalg.softmax dimension(0) ins(%arg0 : memref<3xf32>)
func.func @memref_casts(%a: memref<3xf32>, %b: memref<?xf32>, %sum: memref<f32>) {
  %0 = memref.cast %a : memref<3xf32> to memref<?xf32>
  linalg.dot ins(%0, %b : memref<?xf32>, memref<?xf32>) outs(%sum : memref<f32>)
  linalg.softmax dimension(0) ins(%0 : memref<?xf32>) outs(%b : memref<?xf32>)
  return
}

// CHECK-LABEL: @memref_cast_that_hides_a_contradiction
//  CHECK-NEXT:   %cast = memref.cast
//  CHECK-NEXT:   linalg.copy ins(%cast
func.func @memref_cast_that_hides_a_contradiction(%a: memref<3xf32>, %b: memref<5xf32>) {
  %0 = memref.cast %a : memref<3xf32> to memref<?xf32>
  linalg.copy ins(%0 : memref<?xf32>) outs(%b : memref<5xf32>)
  return
}

// CHECK-LABEL: @shared_sizes
//  CHECK-NEXT:   %cast = tensor.cast %arg1 : tensor<?xf32> to tensor<5xf32>
//  CHECK-NEXT:   %cast_0 = tensor.cast %arg2 : tensor<?xf32> to tensor<3xf32>
//  CHECK-NEXT:   %0 = linalg.matvec {tag} ins(%arg0, %cast : {{.*}}) outs(%cast_0 : tensor<3xf32>)
//  CHECK-NEXT:   tensor.cast %0 : tensor<3xf32> to tensor<?xf32>
func.func @shared_sizes(%a: tensor<3x5xf32>, %x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %0 = linalg.matvec {tag} ins(%a, %x : tensor<3x5xf32>, tensor<?xf32>) outs(%y : tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @window_shares_nothing
//  CHECK-NEXT:   linalg.conv_1d ins(%arg0, %arg1 : tensor<7xf32>, tensor<?xf32>)
func.func @window_shares_nothing(%a: tensor<7xf32>, %k: tensor<?xf32>) -> tensor<?xf32> {
  %0 = linalg.conv_1d ins(%a, %k : tensor<7xf32>, tensor<?xf32>) outs(%k : tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @sizes_contradict
//  CHECK-NEXT:   linalg.add ins(%arg0, %arg1 : tensor<?xf32>, tensor<2xf32>)
func.func @sizes_contradict(%a: tensor<?xf32>, %b: tensor<2xf32>, %c: tensor<3xf32>) -> tensor<3xf32> {
  %0 = linalg.add ins(%a, %b : tensor<?xf32>, tensor<2xf32>) outs(%c : tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: @cast_before_exact_shapes
//  CHECK-NEXT:   %cast = tensor.cast %arg1 : tensor<?x?xf32> to tensor<3x2xf32>
//  CHECK-NEXT:   %transposed = linalg.transpose ins(%arg0 : tensor<2x3xf32>) outs(%cast :
//  CHECK-NEXT:   tensor.cast %transposed
func.func @cast_before_exact_shapes(%a: tensor<2x3xf32>, %b: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = tensor.cast %a : tensor<2x3xf32> to tensor<?x?xf32>
  %1 = linalg.transpose ins(%0 : tensor<?x?xf32>) outs(%b : tensor<?x?xf32>) permutation = [1, 0]
  return %1 : tensor<?x?xf32>
}

// CHECK-LABEL: @cast_that_tells_a_size
//  CHECK-NEXT:   %cast = tensor.cast %arg0
//  CHECK-NEXT:   linalg.exp ins(%cast
func.func @cast_that_tells_a_size(%a: tensor<?xf32>, %b: tensor<3xf32>) -> tensor<3xf32> {
  %0 = tensor.cast %a : tensor<?xf32> to tensor<3xf32>
  %1 = linalg.exp ins(%0 : tensor<3xf32>) outs(%b : tensor<3xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: @softmax_of_cast
//  CHECK-NEXT:   %0 = linalg.softmax dimension(0) ins(%arg0 : tensor<3xf32>) outs(%arg0 : tensor<3xf32>)
//  CHECK-NEXT:   tensor.cast %0
func.func @softmax_of_cast(%a: tensor<3xf32>) -> tensor<?xf32> {
  %0 = tensor.cast %a : tensor<3xf32> to tensor<?xf32>
  %1 = linalg.softmax dimension(0) ins(%0 : tensor<?xf32>) outs(%0 : tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: @cast_tells_the_tile
//  CHECK-NEXT:   linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [4] into %arg1 {tag}
func.func @cast_tells_the_tile(%a: tensor<2x4xf32>, %b: tensor<7xf32>) -> tensor<7xf32> {
  %c4 = arith.constant 4 : index
  %0 = tensor.cast %a : tensor<2x4xf32> to tensor<2x?xf32>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [%c4] into %b {tag} : tensor<2x?xf32> -> tensor<7xf32>
  return %1 : tensor<7xf32>
}

// CHECK-LABEL: @cast_hides_uneven_tiles
//  CHECK-NEXT:   %cast = tensor.cast
//  CHECK-NEXT:   linalg.pack %cast
func.func @cast_hides_uneven_tiles(%a: tensor<7xf32>, %b: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = tensor.cast %a : tensor<7xf32> to tensor<?xf32>
  %1 = linalg.pack %0 inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<?xf32> -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// Sharing first would cast the hidden size away.
// CHECK-LABEL: @casts_go_before_sizes_are_shared
//       CHECK:   linalg.copy ins(%{{.*}} : tensor<2x3xf32>) outs(%{{.*}} : tensor<2x3xf32>)
func.func @casts_go_before_sizes_are_shared(%a: tensor<?x3xf32>, %b: tensor<2x?xf32>) -> tensor<?x?xf32> {
  %0 = tensor.cast %b : tensor<2x?xf32> to tensor<?x?xf32>
  %1 = linalg.copy ins(%a : tensor<?x3xf32>) outs(%0 : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}
