// RUN: minimlir-opt %s --split-input-file --canonicalize | FileCheck %s

// CHECK-LABEL: @which_axes_fit
// CHECK: %arg0[%c4, %c5], %arg2 {in_bounds = [true, false]}
// CHECK-NEXT: %arg0[%c-1, %arg1], %arg2 {in_bounds = [true, false]}
// CHECK-NEXT: %arg0[%c4, %c4], %arg2 : memref
// CHECK-NEXT: %arg0[%c4, %arg1], %arg2 {in_bounds = [true, true], permutation_map
func.func @which_axes_fit(%b: memref<8x8xf32>, %i: index, %pad: f32)
    -> (vector<4x4xf32>, vector<4x4xf32>, vector<[4]xf32>, vector<9x4xf32>) {
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %below = arith.constant -1 : index
  %0 = vector.transfer_read %b[%c4, %c5], %pad : memref<8x8xf32>, vector<4x4xf32>
  %1 = vector.transfer_read %b[%below, %i], %pad : memref<8x8xf32>, vector<4x4xf32>
  %2 = vector.transfer_read %b[%c4, %c4], %pad : memref<8x8xf32>, vector<[4]xf32>
  %3 = vector.transfer_read %b[%c4, %i], %pad {permutation_map = affine_map<(i, j) -> (0, i)>}
      : memref<8x8xf32>, vector<9x4xf32>
  return %0, %1, %2, %3 : vector<4x4xf32>, vector<4x4xf32>, vector<[4]xf32>, vector<9x4xf32>
}

// CHECK-LABEL: @only_a_full_mask_goes
// CHECK: vector.transfer_write %arg2, %arg0[%arg1] :
// CHECK-NEXT: vector.transfer_write %arg2, %arg0[%arg1], %
func.func @only_a_full_mask_goes(%b: memref<?xf32>, %i: index, %v: vector<4xf32>) {
  %all = vector.constant_mask [4] : vector<4xi1>
  %some = vector.constant_mask [2] : vector<4xi1>
  vector.transfer_write %v, %b[%i], %all : vector<4xf32>, memref<?xf32>
  vector.transfer_write %v, %b[%i], %some : vector<4xf32>, memref<?xf32>
  return
}

// CHECK-LABEL: @cast_forgets_or_tells
// CHECK: %[[TOLD:.*]] = tensor.cast %arg1
// CHECK-NEXT: vector.transfer_read %arg0[%c0], %arg2 {in_bounds = [true]} : tensor<8xf32>
// CHECK-NEXT: vector.transfer_read %[[TOLD]]
func.func @cast_forgets_or_tells(%t: tensor<8xf32>, %u: tensor<?xf32>, %pad: f32) -> (vector<4xf32>, vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %vague = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %told = tensor.cast %u : tensor<?xf32> to tensor<8xf32>
  %0 = vector.transfer_read %vague[%c0], %pad : tensor<?xf32>, vector<4xf32>
  %1 = vector.transfer_read %told[%c0], %pad : tensor<8xf32>, vector<4xf32>
  return %0, %1 : vector<4xf32>, vector<4xf32>
}
