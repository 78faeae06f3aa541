// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @moved
//  CHECK-NEXT:   %0 = linalg.fill ins(%arg0 : f32) outs(%arg3
//  CHECK-NEXT:   return %0
func.func @moved(%x: f32, %a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %c: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = linalg.transpose ins(%0 : tensor<2x3xf32>) outs(%b : tensor<3x2xf32>) permutation = [1, 0]
  %2 = linalg.copy ins(%1 : tensor<3x2xf32>) outs(%c : tensor<3x2xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// CHECK-LABEL: @converted
//  CHECK-NEXT:   %0 = linalg.fill
//  CHECK-NEXT:   linalg.copy ins(%0
func.func @converted(%x: i8, %a: tensor<2xi8>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %0 = linalg.fill ins(%x : i8) outs(%a : tensor<2xi8>) -> tensor<2xi8>
  %1 = linalg.copy ins(%0 : tensor<2xi8>) outs(%b : tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @overwritten
//  CHECK-NEXT:   linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg1 : tensor<2xi8>) outs(%arg2
func.func @overwritten(%x: i32, %a: tensor<2xi8>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %0 = linalg.fill ins(%x : i32) outs(%b : tensor<2xi32>) -> tensor<2xi32>
  %1 = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%a : tensor<2xi8>) outs(%0 : tensor<2xi32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

// CHECK-LABEL: @packed
//  CHECK-NEXT:   %0 = linalg.fill ins(%arg0 : f32) outs(%arg2
//  CHECK-NEXT:   %1 = linalg.fill ins(%arg0 : f32) outs(%arg3
//  CHECK-NEXT:   %pack = linalg.pack %0 padding_value(%arg1
func.func @packed(%x: f32, %y: f32, %a: tensor<7xf32>, %b: tensor<2x4xf32>, %c: tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>) {
  %0 = linalg.fill ins(%x : f32) outs(%a : tensor<7xf32>) -> tensor<7xf32>
  %1 = linalg.pack %0 padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<7xf32> -> tensor<2x4xf32>
  %2 = linalg.pack %0 padding_value(%y : f32) inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<7xf32> -> tensor<2x4xf32>
  return %1, %2 : tensor<2x4xf32>, tensor<2x4xf32>
}
