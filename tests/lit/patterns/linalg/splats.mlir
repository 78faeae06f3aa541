// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @constants(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<2x3x4xi8>, %[[ARG1:[^ ,:]+]]: tensor<3x2xi8>, %[[ARG2:[^ ,:]+]]: tensor<2x3x?xi8>) -> (tensor<2x3x4xi8>, tensor<3x2xi8>, tensor<2x3x?xi8>) {
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = arith.constant dense<1> : tensor<2x3x4xi8>
// CHECK-NEXT:    %[[CST_0:[^ ,:]+]] = arith.constant dense<1> : tensor<3x2xi8>
// CHECK-NEXT:    %[[C1_I8:[^ ,:]+]] = arith.constant 1 : i8
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = linalg.fill ins(%[[C1_I8]] : i8) outs(%[[ARG2]] : tensor<2x3x?xi8>) -> tensor<2x3x?xi8>
// CHECK-NEXT:    return %[[CST]], %[[CST_0]], %[[V0]] : tensor<2x3x4xi8>, tensor<3x2xi8>, tensor<2x3x?xi8>
// CHECK-NEXT:  }
func.func @constants(%wide: tensor<2x3x4xi8>, %turned: tensor<3x2xi8>, %dynamic: tensor<2x3x?xi8>)
    -> (tensor<2x3x4xi8>, tensor<3x2xi8>, tensor<2x3x?xi8>) {
  %ones = arith.constant dense<1> : tensor<2x3xi8>
  %0 = linalg.broadcast ins(%ones : tensor<2x3xi8>) outs(%wide : tensor<2x3x4xi8>) dimensions = [2]
  %1 = linalg.transpose ins(%ones : tensor<2x3xi8>) outs(%turned : tensor<3x2xi8>) permutation = [1, 0]
  %2 = linalg.broadcast ins(%ones : tensor<2x3xi8>) outs(%dynamic : tensor<2x3x?xi8>) dimensions = [2]
  return %0, %1, %2 : tensor<2x3x4xi8>, tensor<3x2xi8>, tensor<2x3x?xi8>
}

// CHECK-LABEL: func.func @values(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i8, %[[ARG1:[^ ,:]+]]: tensor<2xi8>, %[[ARG2:[^ ,:]+]]: tensor<2x3xi8>) -> (tensor<2x3xi8>, tensor<2x3xi8>, tensor<2x3xi8>) {
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = arith.constant dense<[1, 2]> : tensor<2xi8>
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = linalg.fill ins(%[[ARG0]] : i8) outs(%[[ARG2]] : tensor<2x3xi8>) -> tensor<2x3xi8>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = linalg.fill ins(%[[ARG0]] : i8) outs(%[[ARG2]] : tensor<2x3xi8>) -> tensor<2x3xi8>
// CHECK-NEXT:    %[[BROADCASTED:[^ ,:]+]] = linalg.broadcast ins(%[[CST]] : tensor<2xi8>) outs(%[[ARG2]] : tensor<2x3xi8>) dimensions = [1]
// CHECK-NEXT:    return %[[V0]], %[[V1]], %[[BROADCASTED]] : tensor<2x3xi8>, tensor<2x3xi8>, tensor<2x3xi8>
// CHECK-NEXT:  }
func.func @values(%x: i8, %row: tensor<2xi8>, %wide: tensor<2x3xi8>)
    -> (tensor<2x3xi8>, tensor<2x3xi8>, tensor<2x3xi8>) {
  %filled = linalg.fill ins(%x : i8) outs(%row : tensor<2xi8>) -> tensor<2xi8>
  %0 = linalg.broadcast ins(%filled : tensor<2xi8>) outs(%wide : tensor<2x3xi8>) dimensions = [1]
  %splat = tensor.splat %x : tensor<3x2xi8>
  %1 = linalg.transpose ins(%splat : tensor<3x2xi8>) outs(%wide : tensor<2x3xi8>) permutation = [1, 0]
  %pair = arith.constant dense<[1, 2]> : tensor<2xi8>
  %2 = linalg.broadcast ins(%pair : tensor<2xi8>) outs(%wide : tensor<2x3xi8>) dimensions = [1]
  return %0, %1, %2 : tensor<2x3xi8>, tensor<2x3xi8>, tensor<2x3xi8>
}

// CHECK-LABEL: func.func @unit_tiles(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<?x4xi8>, %[[ARG1:[^ ,:]+]]: tensor<?x2x1x2xi8>, %[[ARG2:[^ ,:]+]]: tensor<?x2x1x3xi8>, %[[ARG3:[^ ,:]+]]: i8) -> (tensor<?x2x1x2xi8>, tensor<?x2x1x3xi8>) {
// CHECK-NEXT:    %[[PACK:[^ ,:]+]] = linalg.pack %[[ARG0]] inner_dims_pos = [0, 1] inner_tiles = [1, 2] into %[[ARG1]] : tensor<?x4xi8> -> tensor<?x2x1x2xi8>
// CHECK-NEXT:    %[[PACK_0:[^ ,:]+]] = linalg.pack %[[ARG0]] padding_value(%[[ARG3]] : i8) inner_dims_pos = [0, 1] inner_tiles = [1, 3] into %[[ARG2]] : tensor<?x4xi8> -> tensor<?x2x1x3xi8>
// CHECK-NEXT:    return %[[PACK]], %[[PACK_0]] : tensor<?x2x1x2xi8>, tensor<?x2x1x3xi8>
// CHECK-NEXT:  }
func.func @unit_tiles(%t: tensor<?x4xi8>, %even: tensor<?x2x1x2xi8>, %odd: tensor<?x2x1x3xi8>, %x: i8)
    -> (tensor<?x2x1x2xi8>, tensor<?x2x1x3xi8>) {
  %0 = linalg.pack %t padding_value(%x : i8) inner_dims_pos = [0, 1] inner_tiles = [1, 2] into %even : tensor<?x4xi8> -> tensor<?x2x1x2xi8>
  %1 = linalg.pack %t padding_value(%x : i8) inner_dims_pos = [0, 1] inner_tiles = [1, 3] into %odd : tensor<?x4xi8> -> tensor<?x2x1x3xi8>
  return %0, %1 : tensor<?x2x1x2xi8>, tensor<?x2x1x3xi8>
}
