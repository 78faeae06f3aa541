// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @other_unit_axes(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<1x3x8xf32>, %[[ARG1:[^ ,:]+]]: tensor<1x3x8xf32>, %[[ARG2:[^ ,:]+]]: f32) -> (vector<3x8xf32>, vector<8x2x3xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.shape_cast %[[ARG0]] : vector<1x3x8xf32> to vector<3x8xf32>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = vector.broadcast %[[ARG0]] : vector<1x3x8xf32> to vector<2x3x8xf32>
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = vector.transpose %[[V1]], [2, 0, 1] : vector<2x3x8xf32> to vector<8x2x3xf32>
// CHECK-NEXT:    return %[[V0]], %[[V2]] : vector<3x8xf32>, vector<8x2x3xf32>
// CHECK-NEXT:  }
func.func @other_unit_axes(%v: vector<1x3x8xf32>, %t: tensor<1x3x8xf32>, %pad: f32)
    -> (vector<3x8xf32>, vector<8x2x3xf32>) {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %v, %t[%c0, %c0, %c0] : vector<1x3x8xf32>, tensor<1x3x8xf32>
  %0 = vector.transfer_read %w[%c0, %c0, %c0], %pad : tensor<1x3x8xf32>, vector<3x8xf32>
  %1 = vector.transfer_read %w[%c0, %c0, %c0], %pad {permutation_map = affine_map<(a, b, c) -> (c, 0, b)>} : tensor<1x3x8xf32>, vector<8x2x3xf32>
  return %0, %1 : vector<3x8xf32>, vector<8x2x3xf32>
}

// CHECK-LABEL: func.func @one_mask(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<4xf32>, %[[ARG1:[^ ,:]+]]: tensor<?xf32>, %[[ARG2:[^ ,:]+]]: vector<4xi1>, %[[ARG3:[^ ,:]+]]: f32) -> (vector<4xf32>, vector<4xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.broadcast %[[ARG3]] : f32 to vector<4xf32>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.select %[[ARG2]], %[[ARG0]], %[[V0]] : vector<4xi1>, vector<4xf32>
// CHECK-NEXT:    return %[[V1]], %[[ARG0]] : vector<4xf32>, vector<4xf32>
// CHECK-NEXT:  }
func.func @one_mask(%v: vector<4xf32>, %t: tensor<?xf32>, %mask: vector<4xi1>, %pad: f32)
    -> (vector<4xf32>, vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %w = vector.mask %mask { vector.transfer_write %v, %t[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  %0 = vector.mask %mask { vector.transfer_read %w[%c0], %pad {in_bounds = [true]} : tensor<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %poison = ub.poison : f32
  %1 = vector.transfer_read %w[%c0], %poison, %mask : tensor<?xf32>, vector<4xf32>
  return %0, %1 : vector<4xf32>, vector<4xf32>
}

// A mask has the axes of the tensor, in their order.
// CHECK-LABEL: func.func @transposed_mask(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<2x3xi8>, %[[ARG1:[^ ,:]+]]: tensor<2x3xi8>, %[[ARG2:[^ ,:]+]]: vector<2x3xi1>, %[[ARG3:[^ ,:]+]]: i8) -> vector<3x2xi8> {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.transpose %[[ARG0]], [1, 0] : vector<2x3xi8> to vector<3x2xi8>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = vector.transpose %[[ARG2]], [1, 0] : vector<2x3xi1> to vector<3x2xi1>
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = vector.broadcast %[[ARG3]] : i8 to vector<3x2xi8>
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.select %[[V1]], %[[V0]], %[[V2]] : vector<3x2xi1>, vector<3x2xi8>
// CHECK-NEXT:    return %[[V3]] : vector<3x2xi8>
// CHECK-NEXT:  }
func.func @transposed_mask(%v: vector<2x3xi8>, %t: tensor<2x3xi8>, %mask: vector<2x3xi1>, %pad: i8)
    -> vector<3x2xi8> {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %v, %t[%c0, %c0], %mask : vector<2x3xi8>, tensor<2x3xi8>
  %0 = vector.transfer_read %w[%c0, %c0], %pad, %mask {permutation_map = affine_map<(a, b) -> (b, a)>} : tensor<2x3xi8>, vector<3x2xi8>
  return %0 : vector<3x2xi8>
}

// The read may see old elements under another mask, and padding beyond the end.
// CHECK-LABEL: func.func @not_all_written(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<4xf32>, %[[ARG1:[^ ,:]+]]: tensor<?xf32>, %[[ARG2:[^ ,:]+]]: vector<4xi1>, %[[ARG3:[^ ,:]+]]: vector<4xi1>, %[[ARG4:[^ ,:]+]]: f32) -> (vector<4xf32>, vector<4xf32>) {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.transfer_write %[[ARG0]], %[[ARG1]][%[[C0]]], %[[ARG2]] : vector<4xf32>, tensor<?xf32>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = vector.transfer_read %[[V0]][%[[C0]]], %[[ARG4]], %[[ARG3]] {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = vector.transfer_read %[[V0]][%[[C0]]], %[[ARG4]], %[[ARG2]] : tensor<?xf32>, vector<4xf32>
// CHECK-NEXT:    return %[[V1]], %[[V2]] : vector<4xf32>, vector<4xf32>
// CHECK-NEXT:  }
func.func @not_all_written(%v: vector<4xf32>, %t: tensor<?xf32>, %mask: vector<4xi1>, %other: vector<4xi1>, %pad: f32)
    -> (vector<4xf32>, vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %v, %t[%c0], %mask : vector<4xf32>, tensor<?xf32>
  %0 = vector.transfer_read %w[%c0], %pad, %other {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
  %1 = vector.transfer_read %w[%c0], %pad, %mask : tensor<?xf32>, vector<4xf32>
  return %0, %1 : vector<4xf32>, vector<4xf32>
}

// Each transfer checks another axis, so a lane may be skipped by the write and padded by the read.
// CHECK-LABEL: func.func @checks_on_different_axes(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<2x2xi8>, %[[ARG1:[^ ,:]+]]: tensor<?x?xi8>, %[[ARG2:[^ ,:]+]]: index, %[[ARG3:[^ ,:]+]]: i8) -> vector<2x2xi8> {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.transfer_write %[[ARG0]], %[[ARG1]][%[[ARG2]], %[[ARG2]]] {in_bounds = [false, true]} : vector<2x2xi8>, tensor<?x?xi8>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = vector.transfer_read %[[V0]][%[[ARG2]], %[[ARG2]]], %[[ARG3]] {in_bounds = [true, false]} : tensor<?x?xi8>, vector<2x2xi8>
// CHECK-NEXT:    return %[[V1]] : vector<2x2xi8>
// CHECK-NEXT:  }
func.func @checks_on_different_axes(%v: vector<2x2xi8>, %t: tensor<?x?xi8>, %i: index, %pad: i8) -> vector<2x2xi8> {
  %w = vector.transfer_write %v, %t[%i, %i] {in_bounds = [false, true]} : vector<2x2xi8>, tensor<?x?xi8>
  %0 = vector.transfer_read %w[%i, %i], %pad {in_bounds = [true, false]} : tensor<?x?xi8>, vector<2x2xi8>
  return %0 : vector<2x2xi8>
}

// The second mask is made from the same bound, and the third from another.
// CHECK-LABEL: func.func @equal_masks(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<4xi8>, %[[ARG1:[^ ,:]+]]: tensor<?xi8>, %[[ARG2:[^ ,:]+]]: index, %[[ARG3:[^ ,:]+]]: index) -> (vector<4xi8>, vector<4xi8>) {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = ub.poison : i8
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = vector.create_mask %[[ARG2]] : vector<4xi1>
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = vector.create_mask %[[ARG3]] : vector<4xi1>
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = vector.transfer_write %[[ARG0]], %[[ARG1]][%[[C0]]], %[[V1]] {in_bounds = [true]} : vector<4xi8>, tensor<?xi8>
// CHECK-NEXT:    %[[V4:[^ ,:]+]] = vector.transfer_read %[[V3]][%[[C0]]], %[[V0]], %[[V2]] : tensor<?xi8>, vector<4xi8>
// CHECK-NEXT:    return %[[ARG0]], %[[V4]] : vector<4xi8>, vector<4xi8>
// CHECK-NEXT:  }
func.func @equal_masks(%v: vector<4xi8>, %t: tensor<?xi8>, %n: index, %m: index) -> (vector<4xi8>, vector<4xi8>) {
  %c0 = arith.constant 0 : index
  %pad = ub.poison : i8
  %first = vector.create_mask %n : vector<4xi1>
  %second = vector.create_mask %n : vector<4xi1>
  %third = vector.create_mask %m : vector<4xi1>
  %w = vector.transfer_write %v, %t[%c0], %first {in_bounds = [true]} : vector<4xi8>, tensor<?xi8>
  %0 = vector.transfer_read %w[%c0], %pad, %second : tensor<?xi8>, vector<4xi8>
  %1 = vector.transfer_read %w[%c0], %pad, %third : tensor<?xi8>, vector<4xi8>
  return %0, %1 : vector<4xi8>, vector<4xi8>
}
