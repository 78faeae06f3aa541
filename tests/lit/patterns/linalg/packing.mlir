// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @splat
//  CHECK-NEXT:   arith.constant dense<3> : tensor<2x4xi8>
//  CHECK-NEXT:   return
func.func @splat(%b: tensor<2x4xi8>) -> tensor<2x4xi8> {
  %a = arith.constant dense<3> : tensor<7xi8>
  %x = arith.constant 3 : i8
  %0 = linalg.pack %a padding_value(%x : i8) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<7xi8> -> tensor<2x4xi8>
  return %0 : tensor<2x4xi8>
}

// CHECK-LABEL: @splat_with_unknown_padding
//       CHECK:   linalg.pack %cst padding_value(%arg1
func.func @splat_with_unknown_padding(%b: tensor<2x4xi8>, %x: i8) -> tensor<2x4xi8> {
  %a = arith.constant dense<3> : tensor<7xi8>
  %0 = linalg.pack %a padding_value(%x : i8) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<7xi8> -> tensor<2x4xi8>
  return %0 : tensor<2x4xi8>
}

// CHECK-LABEL: @packed_again
//  CHECK-NEXT:   return %arg0
func.func @packed_again(%a: tensor<2x4xf32>, %b: tensor<8xf32>, %c: tensor<2x4xf32>, %x: f32) -> tensor<2x4xf32> {
  %0 = linalg.unpack %a outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<2x4xf32> -> tensor<8xf32>
  %1 = linalg.pack %0 padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<8xf32> -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// CHECK-LABEL: @padded_again
//  CHECK-NEXT:   linalg.unpack
//  CHECK-NEXT:   linalg.pack %unpack padding_value
func.func @padded_again(%a: tensor<2x4xf32>, %b: tensor<7xf32>, %x: f32) -> tensor<2x4xf32> {
  %0 = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<2x4xf32> -> tensor<7xf32>
  %1 = linalg.pack %0 padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4] into %a : tensor<7xf32> -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// CHECK-LABEL: @unpacked_again
//  CHECK-NEXT:   return %arg0
func.func @unpacked_again(%a: tensor<?xf32>, %b: tensor<?x4xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %c = tensor.empty(%n) : tensor<?xf32>
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<?xf32> -> tensor<?x4xf32>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<?x4xf32> -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: @maybe_cut_short
//  CHECK-NEXT:   linalg.pack
//  CHECK-NEXT:   linalg.unpack
func.func @maybe_cut_short(%a: tensor<?xf32>, %b: tensor<?x4xf32>, %c: tensor<?xf32>) -> tensor<?xf32> {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<?xf32> -> tensor<?x4xf32>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<?x4xf32> -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: @other_tiles
//  CHECK-NEXT:   linalg.pack
//  CHECK-NEXT:   linalg.unpack
func.func @other_tiles(%a: tensor<4x4xf32>, %b: tensor<2x2x2x2xf32>) -> tensor<4x4xf32> {
  %0 = linalg.pack %a inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %b : tensor<4x4xf32> -> tensor<2x2x2x2xf32>
  %1 = linalg.unpack %0 inner_dims_pos = [1, 0] inner_tiles = [2, 2] into %a : tensor<2x2x2x2xf32> -> tensor<4x4xf32>
  return %1 : tensor<4x4xf32>
}

// CHECK-LABEL: @filled_destination
//  CHECK-NEXT:   linalg.unpack %arg0 {{.*}} into %arg1
func.func @filled_destination(%a: tensor<2x4xf32>, %b: tensor<8xf32>, %x: f32) -> tensor<8xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%b : tensor<8xf32>) -> tensor<8xf32>
  %1 = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %0 : tensor<2x4xf32> -> tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: @shorter_last_tile
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg1[0, 0] [5, 3] [1, 1]
//  CHECK-NEXT:   %unpack = linalg.unpack %arg0 {{.*}} into %extracted_slice
//  CHECK-NEXT:   return %unpack
func.func @shorter_last_tile(%a: tensor<3x2x4xf32>, %b: tensor<8x3xf32>) -> tensor<5x3xf32> {
  %0 = linalg.unpack %a outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<3x2x4xf32> -> tensor<8x3xf32>
  %1 = tensor.extract_slice %0[0, 0] [5, 3] [1, 1] : tensor<8x3xf32> to tensor<5x3xf32>
  return %1 : tensor<5x3xf32>
}

// CHECK-LABEL: @a_whole_tile_less
//  CHECK-NEXT:   %unpack = linalg.unpack
//  CHECK-NEXT:   tensor.extract_slice %unpack
func.func @a_whole_tile_less(%a: tensor<2x4xf32>, %b: tensor<8xf32>) -> tensor<4xf32> {
  %0 = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<2x4xf32> -> tensor<8xf32>
  %1 = tensor.extract_slice %0[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: @untiled_sizes
//  CHECK-NEXT:   %cast = tensor.cast %arg0 : tensor<?x?x5xf32> to tensor<?x3x5xf32>
//  CHECK-NEXT:   %cast_0 = tensor.cast %arg1 : tensor<3x?x2x4xf32> to tensor<3x5x2x4xf32>
//  CHECK-NEXT:   %pack = linalg.pack %cast {{.*}} into %cast_0 {tag}
//  CHECK-NEXT:   tensor.cast %pack
func.func @untiled_sizes(%a: tensor<?x?x5xf32>, %b: tensor<3x?x2x4xf32>) -> tensor<3x?x2x4xf32> {
  %0 = linalg.pack %a outer_dims_perm = [1, 2, 0] inner_dims_pos = [0] inner_tiles = [4] into %b {tag} : tensor<?x?x5xf32> -> tensor<3x?x2x4xf32>
  return %0 : tensor<3x?x2x4xf32>
}
