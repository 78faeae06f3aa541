// RUN: minimlir-opt %s --fold-memref-alias-ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func.func @strided_subviews(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<4x60xf32>, %[[ARG1:[^ ,:]+]]: index) -> memref<4xf32, strided<[6], offset: ?>> {
// CHECK-NEXT:    %[[SUBVIEW:[^ ,:]+]] = memref.subview %[[ARG0]][%[[ARG1]], 7] [1, 4] [1, 6] : memref<4x60xf32> to memref<4xf32, strided<[6], offset: ?>>
// CHECK-NEXT:    return %[[SUBVIEW]] : memref<4xf32, strided<[6], offset: ?>>
// CHECK-NEXT:  }
func.func @strided_subviews(%m: memref<4x60xf32>, %i: index) -> memref<4xf32, strided<[6], offset: ?>> {
  %a = memref.subview %m[%i, 1] [1, 15] [1, 3] : memref<4x60xf32> to memref<15xf32, strided<[3], offset: ?>>
  %0 = memref.subview %a[2] [4] [2] : memref<15xf32, strided<[3], offset: ?>> to memref<4xf32, strided<[6], offset: ?>>
  return %0 : memref<4xf32, strided<[6], offset: ?>>
}

// CHECK-LABEL: func.func @rows(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<4x8xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<2xindex>, %[[ARG3:[^ ,:]+]]: vector<2xi1>, %[[ARG4:[^ ,:]+]]: vector<2xf32>) -> vector<2xf32> {
// CHECK-NEXT:    %[[C1:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[C2:[^ ,:]+]] = arith.constant 2 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.addi %[[ARG1]], %[[C2]] : index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = vector.gather %[[ARG0]][%[[C1]], %[[V0]]] [%[[ARG2]]], %[[ARG3]], %[[ARG4]] : memref<4x8xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
// CHECK-NEXT:    %[[V2:[^ ,:]+]]:2 = affine.delinearize_index %[[ARG1]] into (8) : index, index
// CHECK-NEXT:    vector.compressstore %[[ARG0]][%[[V2]]#0, %[[V2]]#1], %[[ARG3]], %[[ARG4]] {alignment = 4 : i64} : memref<4x8xf32>, vector<2xi1>, vector<2xf32>
// CHECK-NEXT:    return %[[V1]] : vector<2xf32>
// CHECK-NEXT:  }
func.func @rows(%m: memref<4x8xf32>, %i: index, %at: vector<2xindex>, %mask: vector<2xi1>, %v: vector<2xf32>)
    -> vector<2xf32> {
  %row = memref.subview %m[1, 2] [1, 6] [1, 1] : memref<4x8xf32> to memref<6xf32, strided<[1], offset: 10>>
  %0 = vector.gather %row[%i] [%at], %mask, %v : memref<6xf32, strided<[1], offset: 10>>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<4x8xf32> into memref<32xf32>
  vector.compressstore %flat[%i], %mask, %v {alignment = 4 : i64} : memref<32xf32>, vector<2xi1>, vector<2xf32>
  return %0 : vector<2xf32>
}

// The offsets may lead into another row of the source.
// CHECK-LABEL: func.func @gather_across_rows(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<4x8xf32>, %[[ARG1:[^ ,:]+]]: vector<2xindex>, %[[ARG2:[^ ,:]+]]: vector<2xi1>, %[[ARG3:[^ ,:]+]]: vector<2xf32>) -> vector<2xf32> {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[COLLAPSE_SHAPE:[^ ,:]+]] = memref.collapse_shape %[[ARG0]] {{\[\[}}0, 1]] : memref<4x8xf32> into memref<32xf32>
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.gather %[[COLLAPSE_SHAPE]][%[[C0]]] [%[[ARG1]]], %[[ARG2]], %[[ARG3]] : memref<32xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
// CHECK-NEXT:    return %[[V0]] : vector<2xf32>
// CHECK-NEXT:  }
func.func @gather_across_rows(%m: memref<4x8xf32>, %at: vector<2xindex>, %mask: vector<2xi1>, %v: vector<2xf32>)
    -> vector<2xf32> {
  %c0 = arith.constant 0 : index
  %flat = memref.collapse_shape %m [[0, 1]] : memref<4x8xf32> into memref<32xf32>
  %0 = vector.gather %flat[%c0] [%at], %mask, %v : memref<32xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  return %0 : vector<2xf32>
}

// CHECK-LABEL: func.func @transfers(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<4x8xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<2xf32>, %[[ARG3:[^ ,:]+]]: f32) -> (vector<2xf32>, vector<2xf32>) {
// CHECK-NEXT:    %[[C2:[^ ,:]+]] = arith.constant 2 : index
// CHECK-NEXT:    %[[C4:[^ ,:]+]] = arith.constant 4 : index
// CHECK-NEXT:    vector.transfer_write %[[ARG2]], %[[ARG0]][%[[ARG1]], %[[C4]]] {in_bounds = [true]} : vector<2xf32>, memref<4x8xf32>
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.transfer_read %[[ARG0]][%[[C2]], %[[ARG1]]], %[[ARG3]] : memref<4x8xf32>, vector<2xf32>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[ARG1]]]
// CHECK-NEXT:    %[[V2:[^ ,:]+]]:2 = affine.delinearize_index %[[V1]] into (4, 8) : index, index
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = vector.transfer_read %[[ARG0]][%[[V2]]#0, %[[V2]]#1], %[[ARG3]] {in_bounds = [true]} : memref<4x8xf32>, vector<2xf32>
// CHECK-NEXT:    return %[[V0]], %[[V3]] : vector<2xf32>, vector<2xf32>
// CHECK-NEXT:  }
func.func @transfers(%m: memref<4x8xf32>, %i: index, %v: vector<2xf32>, %pad: f32)
    -> (vector<2xf32>, vector<2xf32>) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %split = memref.expand_shape %m [[0], [1, 2]] output_shape [4, 2, 4] : memref<4x8xf32> into memref<4x2x4xf32>
  vector.transfer_write %v, %split[%i, %c1, %c0] {in_bounds = [true]} : vector<2xf32>, memref<4x2x4xf32>
  %rows = memref.subview %m[0, 0] [2, 8] [2, 1] : memref<4x8xf32> to memref<2x8xf32, strided<[16, 1]>>
  %0 = vector.transfer_read %rows[%c1, %i], %pad : memref<2x8xf32, strided<[16, 1]>>, vector<2xf32>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<4x8xf32> into memref<32xf32>
  %even = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%i]
  %1 = vector.transfer_read %flat[%even], %pad {in_bounds = [true]} : memref<32xf32>, vector<2xf32>
  return %0, %1 : vector<2xf32>, vector<2xf32>
}

// The first read may run into the next row, and the second is padded where the source goes on.
// CHECK-LABEL: func.func @transfers_that_stay(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<4x8xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: f32) -> (vector<2xf32>, vector<2xf32>) {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[COLLAPSE_SHAPE:[^ ,:]+]] = memref.collapse_shape %[[ARG0]] {{\[\[}}0, 1]] : memref<4x8xf32> into memref<32xf32>
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.transfer_read %[[COLLAPSE_SHAPE]][%[[ARG1]]], %[[ARG2]] {in_bounds = [true]} : memref<32xf32>, vector<2xf32>
// CHECK-NEXT:    %[[SUBVIEW:[^ ,:]+]] = memref.subview %[[ARG0]][0, 0] [4, 4] [1, 1] : memref<4x8xf32> to memref<4x4xf32, strided<[8, 1]>>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = vector.transfer_read %[[SUBVIEW]][%[[C0]], %[[ARG1]]], %[[ARG2]] : memref<4x4xf32, strided<[8, 1]>>, vector<2xf32>
// CHECK-NEXT:    return %[[V0]], %[[V1]] : vector<2xf32>, vector<2xf32>
// CHECK-NEXT:  }
func.func @transfers_that_stay(%m: memref<4x8xf32>, %i: index, %pad: f32) -> (vector<2xf32>, vector<2xf32>) {
  %c0 = arith.constant 0 : index
  %flat = memref.collapse_shape %m [[0, 1]] : memref<4x8xf32> into memref<32xf32>
  %0 = vector.transfer_read %flat[%i], %pad {in_bounds = [true]} : memref<32xf32>, vector<2xf32>
  %left = memref.subview %m[0, 0] [4, 4] [1, 1] : memref<4x8xf32> to memref<4x4xf32, strided<[8, 1]>>
  %1 = vector.transfer_read %left[%c0, %i], %pad : memref<4x4xf32, strided<[8, 1]>>, vector<2xf32>
  return %0, %1 : vector<2xf32>, vector<2xf32>
}

// With every lane off, the indices may be so large that `affine.linearize_index` would overflow.
// CHECK-LABEL: func.func @masked_transfer(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<8xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: index, %[[ARG3:[^ ,:]+]]: vector<2xf32>, %[[ARG4:[^ ,:]+]]: vector<2xi1>) {
// CHECK-NEXT:    %[[C4:[^ ,:]+]] = arith.constant 4 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.muli %[[ARG1]], %[[C4]] : index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.addi %[[V0]], %[[ARG2]] : index
// CHECK-NEXT:    vector.transfer_write %[[ARG3]], %[[ARG0]][%[[V1]]], %[[ARG4]] {in_bounds = [true]} : vector<2xf32>, memref<8xf32>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @masked_transfer(%m: memref<8xf32>, %i: index, %j: index, %v: vector<2xf32>, %mask: vector<2xi1>) {
  %split = memref.expand_shape %m [[0, 1]] output_shape [2, 4] : memref<8xf32> into memref<2x4xf32>
  vector.transfer_write %v, %split[%i, %j], %mask {in_bounds = [true]} : vector<2xf32>, memref<2x4xf32>
  return
}

// An index past the end reads padding, so it must not carry into the unit axis.
// CHECK-LABEL: func.func @padded_read_of_unit_collapse(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<1x4xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: f32) -> vector<2xf32> {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.transfer_read %[[ARG0]][%[[C0]], %[[ARG1]]], %[[ARG2]] : memref<1x4xf32>, vector<2xf32>
// CHECK-NEXT:    return %[[V0]] : vector<2xf32>
// CHECK-NEXT:  }
func.func @padded_read_of_unit_collapse(%m: memref<1x4xf32>, %i: index, %pad: f32) -> vector<2xf32> {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<1x4xf32> into memref<4xf32>
  %0 = vector.transfer_read %flat[%i], %pad : memref<4xf32>, vector<2xf32>
  return %0 : vector<2xf32>
}
