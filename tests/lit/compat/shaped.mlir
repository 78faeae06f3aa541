// RUN: minimlir-opt %s --split-input-file | FileCheck %s

// CHECK-LABEL: func.func @output_shape
//  CHECK-NEXT:   %c1 = arith.constant 1 : index
//  CHECK-NEXT:   %dim = tensor.dim %arg0, %c1
//  CHECK-NEXT:   %c6 = arith.constant 6 : index
//  CHECK-NEXT:   %0 = arith.divsi %dim, %c6
//  CHECK-NEXT:   tensor.expand_shape %arg0 {{.*}} output_shape [5, 2, %0, 3]
//       CHECK:   %[[N:.+]] = memref.dim %arg1
//  CHECK-NEXT:   memref.expand_shape %arg1 {{.*}} output_shape [1, %[[N]]]
func.func @output_shape(%t: tensor<5x?xf32>, %m: memref<?xf32>) {
  %0 = tensor.expand_shape %t [[0], [1, 2, 3]] : tensor<5x?xf32> into tensor<5x2x?x3xf32>
  %1 = memref.expand_shape %m [[0, 1]] : memref<?xf32> into memref<1x?xf32>
  return
}

// -----

// CHECK-LABEL: func.func @tensors_in_linalg
//  CHECK-NEXT:   %0 = tensor.empty(%arg0) : tensor<4x?xf32>
//  CHECK-NEXT:   %1 = linalg.fill ins(%arg1 : f32) outs(%0 : tensor<4x?xf32>) -> tensor<4x?xf32>
//  CHECK-NEXT:   %padded = tensor.pad %1 low[1, %arg0] high[0, 0] {
//       CHECK:     tensor.yield %arg1 : f32
//       CHECK:   tensor.collapse_shape %padded
//  CHECK-NEXT:   linalg.copy ins(%arg2 : memref<2x2xf32>) outs(%arg3 : memref<2x2xf32>)
//  CHECK-NEXT:   linalg.generic {{.*}} ins(%arg2 : memref<2x2xf32>) outs(%arg3 : memref<2x2xf32>)
func @tensors_in_linalg(%n: index, %x: f32, %a: memref<2x2xf32>, %b: memref<2x2xf32>) {
  %0 = linalg.init_tensor [4, %n] : tensor<4x?xf32>
  %1 = linalg.fill(%x, %0) : f32, tensor<4x?xf32> -> tensor<4x?xf32>
  %2 = linalg.pad_tensor %1 low[1, %n] high[0, 0] {
  ^bb0(%i: index, %j: index):
    linalg.yield %x : f32
  } : tensor<4x?xf32> to tensor<5x?xf32>
  %3 = linalg.tensor_collapse_shape %2 [[0, 1]] : tensor<5x?xf32> into tensor<?xf32>
  linalg.copy(%a, %b) : memref<2x2xf32>, memref<2x2xf32>
  linalg.copy(%a, %b) {inputPermutation = affine_map<(i, j) -> (j, i)>} : memref<2x2xf32>, memref<2x2xf32>
  return
}

// -----

//   CHECK-DAG: #[[MK:.+]] = affine_map<(d0, d1, d2) -> (d0, d2)>
//   CHECK-DAG: #[[NK:.+]] = affine_map<(d0, d1, d2) -> (d1, d2)>
// CHECK-LABEL: func.func @named_ops
//  CHECK-NEXT:   linalg.matmul indexing_maps = [#[[MK]], #[[NK]], #{{.*}}] ins(%arg0, %arg0
//  CHECK-NEXT:   linalg.matmul indexing_maps = [#[[MK]], #[[NK]], #{{.*}}] ins(%arg0, %arg0
//  CHECK-NEXT:   linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%arg1, %arg1
//  CHECK-NEXT:   linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%arg0
//  CHECK-NEXT:   linalg.generic
//  CHECK-NEXT:   ^bb0(%in: i8, %in_0: f32, %out: f32):
//  CHECK-NEXT:     %[[F:.+]] = arith.sitofp %in : i8 to f32
//  CHECK-NEXT:     arith.mulf %[[F]], %in_0
//       CHECK:   %[[I:.+]] = arith.fptosi %arg2 : f32 to i8
//  CHECK-NEXT:   linalg.fill ins(%[[I]] : i8)
//  CHECK-NEXT:   linalg.map
//  CHECK-NEXT:     (%{{.*}}: f32, %{{.*}}: f32) {
func.func @named_ops(%a: memref<2x2xf32>, %b: memref<2x2xi8>, %x: f32) {
  linalg.matmul_transpose_b ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%a : memref<2x2xf32>)
  linalg.matmul ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%a : memref<2x2xf32>) indexing_maps = [
    affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
  linalg.matmul_unsigned ins(%b, %b : memref<2x2xi8>, memref<2x2xi8>) outs(%a : memref<2x2xf32>)
  linalg.elemwise_unary ins(%a : memref<2x2xf32>) outs(%a : memref<2x2xf32>)
  linalg.elemwise_binary {fun = #linalg.binary_fn<mul>} ins(%b, %x : memref<2x2xi8>, f32) outs(%a : memref<2x2xf32>)
  linalg.fill ins(%x : f32) outs(%b : memref<2x2xi8>)
  linalg.map ins(%a : memref<2x2xf32>) outs(%a : memref<2x2xf32>) (%e: f32) {
    linalg.yield %x : f32
  }
  return
}

// -----

// CHECK-LABEL: func.func @moved
//  CHECK-NEXT:   linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [4] into %arg1
//  CHECK-NEXT:   %[[M:.+]] = bufferization.to_buffer %arg0 read_only : tensor<8xf32> to memref<8xf32>
//  CHECK-NEXT:   bufferization.to_buffer %arg0 : tensor<8xf32> to memref<8xf32>
//  CHECK-NEXT:   bufferization.to_tensor %[[M]] restrict : memref<8xf32> to tensor<8xf32>
//  CHECK-NEXT:   bufferization.materialize_in_destination %arg0 in %arg0
//  CHECK-NEXT:   linalg.winograd_filter_transform fmr(F_4_3)
func.func @moved(%t: tensor<8xf32>, %tiles: tensor<2x4xf32>, %f: tensor<2x3x3x5xf32>, %g: tensor<6x6x5x2xf32>) {
  %0 = tensor.pack %t inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<8xf32> -> tensor<2x4xf32>
  %1 = bufferization.to_memref %t read_only : memref<8xf32>
  %2 = bufferization.to_memref %t : tensor<8xf32> to memref<8xf32>
  %3 = bufferization.to_tensor %1 restrict : memref<8xf32>
  %4 = bufferization.copy_tensor %t, %t : tensor<8xf32>
  %5 = linalg.winograd_filter_transform m(4) r(3) ins(%f : tensor<2x3x3x5xf32>) outs(%g : tensor<6x6x5x2xf32>)
    -> tensor<6x6x5x2xf32>
  return
}
