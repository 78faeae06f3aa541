// RUN: minimlir-opt %s --canonicalize | FileCheck %s

!grid = vector<3x4xi8>
!tile = vector<2x2xi8>

// CHECK-LABEL: @whole
//  CHECK-NEXT: return %arg0
func.func @whole(%v: !grid, %w: !grid) -> !grid {
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [3], strides = [1]} : !grid to !grid
  %1 = vector.insert_strided_slice %0, %w {offsets = [0, 0], strides = [1, 1]} : !grid into !grid
  return %1 : !grid
}

// CHECK-LABEL: @through_inserts
//       CHECK: vector.extract_strided_slice %arg1 {offsets = [0, 1], sizes = [2, 1]
//  CHECK-NEXT: vector.extract_strided_slice {{.*}} : vector<3x4xi8> to vector<2x2xi8>
func.func @through_inserts(%v: !grid, %a: !tile, %b: !tile) -> (vector<2x1xi8>, !tile) {
  %0 = vector.insert_strided_slice %a, %v {offsets = [1, 0], strides = [1, 1]} : !tile into !grid
  %1 = vector.insert_strided_slice %b, %0 {offsets = [0, 2], strides = [1, 1]} : !tile into !grid
  %inside = vector.extract_strided_slice %1 {offsets = [1, 1], sizes = [2, 1], strides = [1, 1]}
      : !grid to vector<2x1xi8>
  %astride = vector.extract_strided_slice %1 {offsets = [1, 1], sizes = [2, 2], strides = [1, 1]} : !grid to !tile
  return %inside, %astride : vector<2x1xi8>, !tile
}

// CHECK-LABEL: @constants
//  CHECK-NEXT: arith.constant dense<{{\[}}[0, 0, 0, 0], [0, 2, 3, 0], [0, 5, 6, 0]]>
//  CHECK-NEXT: return
func.func @constants() -> !grid {
  %numbers = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %zeros = arith.constant dense<0> : !grid
  %0 = vector.extract_strided_slice %numbers {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]}
      : vector<2x3xi8> to !tile
  %1 = vector.insert_strided_slice %0, %zeros {offsets = [1, 1], strides = [1, 1]} : !tile into !grid
  return %1 : !grid
}

// CHECK-LABEL: @large_constant_with_other_uses
//       CHECK: vector.insert_strided_slice
func.func @large_constant_with_other_uses() -> (vector<32x32xi8>, vector<32x32xi8>) {
  %ones = arith.constant dense<1> : !tile
  %zeros = arith.constant dense<0> : vector<32x32xi8>
  %0 = vector.insert_strided_slice %ones, %zeros {offsets = [1, 1], strides = [1, 1]} : !tile into vector<32x32xi8>
  return %0, %zeros : vector<32x32xi8>, vector<32x32xi8>
}

// The lowest index, less 1, would be the highest.
// CHECK-LABEL: @made_mask
//       CHECK: %[[CLAMPED:.*]] = arith.maxsi %arg0, %c0
//  CHECK-NEXT: %[[ROWS:.*]] = arith.subi %[[CLAMPED]], %c1
//  CHECK-NEXT: vector.create_mask %[[ROWS]], %arg1 : vector<2x4xi1>
func.func @made_mask(%rows: index, %columns: index) -> vector<2x4xi1> {
  %mask = vector.create_mask %rows, %columns : vector<3x4xi1>
  %0 = vector.extract_strided_slice %mask {offsets = [1], sizes = [2], strides = [1]}
      : vector<3x4xi1> to vector<2x4xi1>
  return %0 : vector<2x4xi1>
}

// CHECK-LABEL: @mask_of_a_size
//       CHECK: %[[LEFT:.*]] = arith.subi %dim, %c2
//  CHECK-NEXT: vector.create_mask %[[LEFT]] : vector<2xi1>
func.func @mask_of_a_size(%t: tensor<?xi8>) -> vector<2xi1> {
  %c0 = arith.constant 0 : index
  %size = tensor.dim %t, %c0 : tensor<?xi8>
  %mask = vector.create_mask %size : vector<4xi1>
  %0 = vector.extract_strided_slice %mask {offsets = [2], sizes = [2], strides = [1]}
      : vector<4xi1> to vector<2xi1>
  return %0 : vector<2xi1>
}

// CHECK-LABEL: @constant_mask
//  CHECK-NEXT: %[[NONE:.*]] = arith.constant dense<false>
//  CHECK-NEXT: %[[SOME:.*]] = vector.constant_mask [1, 2]
//  CHECK-NEXT: return %[[SOME]], %[[NONE]]
func.func @constant_mask() -> (vector<2x2xi1>, vector<2x2xi1>) {
  %mask = vector.constant_mask [2, 2] : vector<3x4xi1>
  %0 = vector.extract_strided_slice %mask {offsets = [1, 0], sizes = [2, 2], strides = [1, 1]}
      : vector<3x4xi1> to vector<2x2xi1>
  %1 = vector.extract_strided_slice %mask {offsets = [1, 2], sizes = [2, 2], strides = [1, 1]}
      : vector<3x4xi1> to vector<2x2xi1>
  return %0, %1 : vector<2x2xi1>, vector<2x2xi1>
}

// CHECK-LABEL: @from_broadcast
//  CHECK-NEXT: %[[CUT:.*]] = vector.extract_strided_slice %arg0 {offsets = [1, 0], sizes = [2, 1]
//  CHECK-NEXT: vector.broadcast %[[CUT]] : vector<2x1xi8> to vector<2x2xi8>
func.func @from_broadcast(%column: vector<3x1xi8>) -> !tile {
  %0 = vector.broadcast %column : vector<3x1xi8> to !grid
  %1 = vector.extract_strided_slice %0 {offsets = [1, 2], sizes = [2, 2], strides = [1, 1]} : !grid to !tile
  return %1 : !tile
}

// CHECK-LABEL: @one_row
//  CHECK-NEXT: %[[ROW:.*]] = vector.extract %arg0[2]
//  CHECK-NEXT: vector.shape_cast %[[ROW]] : vector<4xi8> to vector<1x4xi8>
//  CHECK-NEXT: vector.extract_strided_slice
func.func @one_row(%v: !grid) -> (vector<1x4xi8>, vector<1x3xi8>) {
  %0 = vector.extract_strided_slice %v {offsets = [2, 0], sizes = [1, 4], strides = [1, 1]} : !grid to vector<1x4xi8>
  %1 = vector.extract_strided_slice %v {offsets = [2, 0], sizes = [1, 3], strides = [1, 1]} : !grid to vector<1x3xi8>
  return %0, %1 : vector<1x4xi8>, vector<1x3xi8>
}

// CHECK-LABEL: @splats
//       CHECK: %[[SAME:.*]] = vector.broadcast %arg0 : i8 to vector<3x4xi8>
//       CHECK: %[[OTHER:.*]] = vector.insert_strided_slice
//  CHECK-NEXT: return %[[SAME]], %[[OTHER]]
func.func @splats(%a: i8, %b: i8) -> (!grid, !grid) {
  %tile = vector.broadcast %a : i8 to !tile
  %all_a = vector.broadcast %a : i8 to !grid
  %all_b = vector.broadcast %b : i8 to !grid
  %0 = vector.insert_strided_slice %tile, %all_a {offsets = [1, 1], strides = [1, 1]} : !tile into !grid
  %1 = vector.insert_strided_slice %tile, %all_b {offsets = [1, 1], strides = [1, 1]} : !tile into !grid
  return %0, %1 : !grid, !grid
}

// CHECK-LABEL: @put_back
//       CHECK: %[[MOVED:.*]] = vector.insert_strided_slice {{.*}}offsets = [0, 1]
//  CHECK-NEXT: return %arg0, %[[MOVED]]
func.func @put_back(%v: !grid) -> (!grid, !grid) {
  %tile = vector.extract_strided_slice %v {offsets = [1, 1], sizes = [2, 2], strides = [1, 1]} : !grid to !tile
  %0 = vector.insert_strided_slice %tile, %v {offsets = [1, 1], strides = [1, 1]} : !tile into !grid
  %1 = vector.insert_strided_slice %tile, %v {offsets = [0, 1], strides = [1, 1]} : !tile into !grid
  return %0, %1 : !grid, !grid
}
