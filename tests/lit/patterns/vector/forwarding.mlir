// RUN: minimlir-opt %s --split-input-file --canonicalize=disable-patterns=extras | FileCheck %s

!row = vector<4xf32>
!grid = tensor<8x8xf32>
#column = affine_map<(i, j) -> (i)>

// CHECK-LABEL: @read_past_another_row
// CHECK-NEXT: return %arg1
func.func @read_past_another_row(%t: !grid, %v: !row, %w: !row, %pad: f32) -> !row {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = vector.transfer_write %v, %t[%c0, %c0] : !row, !grid
  %1 = vector.transfer_write %w, %0[%c1, %c0] : !row, !grid
  %2 = vector.transfer_read %1[%c0, %c0], %pad : !grid, !row
  return %2 : !row
}

// Columns that start one row apart overlap.
// CHECK-LABEL: @read_behind_an_overlapping_column
// CHECK: vector.transfer_read
func.func @read_behind_an_overlapping_column(%t: !grid, %v: !row, %w: !row, %pad: f32) -> !row {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = vector.transfer_write %v, %t[%c0, %c0] {permutation_map = #column} : !row, !grid
  %1 = vector.transfer_write %w, %0[%c1, %c0] {permutation_map = #column} : !row, !grid
  %2 = vector.transfer_read %1[%c0, %c0], %pad {permutation_map = #column} : !grid, !row
  return %2 : !row
}

// CHECK-LABEL: @reads_that_may_pad
// CHECK-COUNT-3: vector.transfer_read
func.func @reads_that_may_pad(%t: !grid, %v: !row, %i: index, %m: vector<4xi1>, %pad: f32) -> (!row, !row, !row) {
  %c0 = arith.constant 0 : index
  %inside = vector.transfer_write %v, %t[%c0, %c0] : !row, !grid
  %0 = vector.transfer_read %inside[%c0, %c0], %pad, %m : !grid, !row
  %1 = vector.mask %m { vector.transfer_read %inside[%c0, %c0], %pad : !grid, !row } : vector<4xi1> -> !row
  %astride = vector.transfer_write %v, %t[%c0, %i] : !row, !grid
  %2 = vector.transfer_read %astride[%c0, %i], %pad : !grid, !row
  return %0, %1, %2 : !row, !row, !row
}

// CHECK-LABEL: @padding_equals_the_splat
// CHECK-NEXT: %[[ONES:.*]] = arith.constant dense<1.0
// CHECK-NEXT: return %[[ONES]]
func.func @padding_equals_the_splat(%t: !grid, %m: vector<4xi1>) -> !row {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %ones = arith.constant dense<1.0> : !row
  %0 = vector.transfer_write %ones, %t[%c0, %c0], %m : !row, !grid
  %1 = vector.transfer_read %0[%c0, %c0], %one, %m : !grid, !row
  return %1 : !row
}

// CHECK-LABEL: @whole_copies
// CHECK: %[[MASKED:.*]] = vector.transfer_write
// CHECK: %[[WRAPPED:.*]] = vector.mask
// CHECK: return %arg0, %[[MASKED]], %[[WRAPPED]]
func.func @whole_copies(%t: tensor<4xf32>, %u: tensor<4xf32>, %m: vector<4xi1>, %pad: f32)
    -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %t[%c0], %pad : tensor<4xf32>, !row
  %0 = vector.transfer_write %v, %u[%c0] : !row, tensor<4xf32>
  %1 = vector.transfer_write %v, %u[%c0], %m : !row, tensor<4xf32>
  %2 = vector.mask %m { vector.transfer_write %v, %u[%c0] : !row, tensor<4xf32> } : vector<4xi1> -> tensor<4xf32>
  return %0, %1, %2 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @written_back
// CHECK: %[[MOVED:.*]] = vector.transfer_write
// CHECK-NEXT: return %arg0, %[[MOVED]]
func.func @written_back(%t: !grid, %i: index, %j: index, %pad: f32) -> (!grid, !grid) {
  %v = vector.transfer_read %t[%i, %j], %pad : !grid, !row
  %0 = vector.transfer_write %v, %t[%i, %j] : !row, !grid
  %1 = vector.transfer_write %v, %t[%j, %i] : !row, !grid
  return %0, %1 : !grid, !grid
}

// CHECK-LABEL: @read_with_other_axes
// CHECK: %[[WIDE:.*]] = vector.broadcast %arg1 : vector<2x3xf32> to vector<5x2x3xf32>
// CHECK-NEXT: vector.transpose %[[WIDE]], [2, 0, 1]
// CHECK-NEXT: vector.transfer_read {{.*}} vector<3x2xf32>
func.func @read_with_other_axes(%t: !grid, %v: vector<2x3xf32>, %pad: f32) -> (vector<3x5x2xf32>, vector<3x2xf32>) {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %t[%c0, %c0] : vector<2x3xf32>, !grid
  %1 = vector.transfer_read %0[%c0, %c0], %pad {permutation_map = affine_map<(i, j) -> (j, 0, i)>}
      : !grid, vector<3x5x2xf32>
  %2 = vector.transfer_read %0[%c0, %c0], %pad : !grid, vector<3x2xf32>
  return %1, %2 : vector<3x5x2xf32>, vector<3x2xf32>
}

// CHECK-LABEL: @first_write_is_overwritten
// CHECK: %[[A:.*]] = vector.transfer_write %arg1, %arg0[%c1, %c0]
// CHECK-NEXT: %[[B:.*]] = vector.transfer_write %arg2, %[[A]][%c0, %c0]
// CHECK-NEXT: return %[[B]]
func.func @first_write_is_overwritten(%t: !grid, %v: !row, %w: !row) -> !grid {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = vector.transfer_write %v, %t[%c0, %c0] : !row, !grid
  %1 = vector.transfer_write %v, %0[%c1, %c0] : !row, !grid
  %2 = vector.transfer_write %w, %1[%c0, %c0] : !row, !grid
  return %2 : !grid
}

// CHECK-LABEL: @first_write_shows_through
// CHECK: %[[A:.*]] = vector.transfer_write %arg1, %arg0
// CHECK-NEXT: vector.mask %arg3 { vector.transfer_write %arg2, %[[A]]
// CHECK-NEXT: vector.transfer_write %arg1, %[[A]][%c1, %c0]
func.func @first_write_shows_through(%t: !grid, %v: !row, %w: !row, %m: vector<4xi1>) -> (!grid, !grid, !grid) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = vector.transfer_write %v, %t[%c0, %c0] : !row, !grid
  %1 = vector.mask %m { vector.transfer_write %w, %0[%c0, %c0] : !row, !grid } : vector<4xi1> -> !grid
  %2 = vector.transfer_write %v, %0[%c1, %c0] : !row, !grid
  %3 = vector.transfer_write %w, %2[%c0, %c0] : !row, !grid
  return %1, %2, %3 : !grid, !grid, !grid
}

// CHECK-LABEL: @masked_copy_onto_itself
// CHECK: %[[PADDED:.*]] = vector.transfer_write
// CHECK-NEXT: return %arg0, %[[PADDED]]
func.func @masked_copy_onto_itself(%t: tensor<4xf32>, %m: vector<4xi1>, %pad: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %t[%c0], %pad, %m : tensor<4xf32>, !row
  %0 = vector.transfer_write %v, %t[%c0], %m : !row, tensor<4xf32>
  %1 = vector.transfer_write %v, %t[%c0] : !row, tensor<4xf32>
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}

// Four bytes are one element of the four.
// CHECK-LABEL: @copy_of_bytes
// CHECK: vector.transfer_write
func.func @copy_of_bytes(%t: tensor<4xi32>, %u: tensor<4xi32>, %pad: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %t[%c0], %pad : tensor<4xi32>, vector<4xi8>
  %0 = vector.transfer_write %v, %u[%c0] : vector<4xi8>, tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: @write_behind_a_cast
// CHECK: %[[NEW:.*]] = vector.transfer_write %arg1, %arg0[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
// CHECK-NEXT: tensor.cast %[[NEW]] : tensor<8xf32> to tensor<?xf32>
// CHECK-NEXT: vector.mask {{.*}} -> tensor<?xf32>
func.func @write_behind_a_cast(%t: tensor<8xf32>, %v: !row, %m: vector<4xi1>) -> (tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %any = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %0 = vector.transfer_write %v, %any[%c0] : !row, tensor<?xf32>
  %1 = vector.mask %m { vector.transfer_write %v, %any[%c0] : !row, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  return %0, %1 : tensor<?xf32>, tensor<?xf32>
}
