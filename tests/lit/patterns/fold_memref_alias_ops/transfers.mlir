// RUN: minimlir-opt %s --fold-memref-alias-ops --mlir-print-local-scope | FileCheck %s

!column = memref<4xf32, strided<[8], offset: 2>>

// CHECK-LABEL: @along_the_kept_axis
//       CHECK:   vector.transfer_write %arg2, %arg0[%arg1, %c2] {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>}
func.func @along_the_kept_axis(%m: memref<8x8xf32>, %i: index, %v: vector<2xf32>) {
  %0 = memref.subview %m[0, 2] [4, 1] [1, 1] : memref<8x8xf32> to !column
  vector.transfer_write %v, %0[%i] {in_bounds = [true]} : vector<2xf32>, !column
  return
}

// Past the end of the subview there is padding, and in the source there are elements.
// CHECK-LABEL: @sticks_out
//  CHECK-NEXT:   %[[S:.+]] = memref.subview
//  CHECK-NEXT:   vector.transfer_read %[[S]]
func.func @sticks_out(%m: memref<8x8xf32>, %i: index, %padding: f32) -> vector<2xf32> {
  %0 = memref.subview %m[0, 2] [4, 1] [1, 1] : memref<8x8xf32> to !column
  %1 = vector.transfer_read %0[%i], %padding : !column, vector<2xf32>
  return %1 : vector<2xf32>
}

// The second read pads at the end of a row, which the source does not have.
// CHECK-LABEL: @expansion
//  CHECK-NEXT:   %[[E:.+]] = memref.expand_shape
//  CHECK-NEXT:   %[[I:.+]] = affine.linearize_index [%arg1, %arg2] by (3, 4)
//  CHECK-NEXT:   vector.transfer_read %arg0[%[[I]]], %arg3 {in_bounds = [true]}
//  CHECK-NEXT:   vector.transfer_read %[[E]]
func.func @expansion(%m: memref<12xf32>, %i: index, %j: index, %padding: f32) -> (vector<2xf32>, vector<2xf32>) {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [3, 4] : memref<12xf32> into memref<3x4xf32>
  %1 = vector.transfer_read %0[%i, %j], %padding {in_bounds = [true]} : memref<3x4xf32>, vector<2xf32>
  %2 = vector.transfer_read %0[%i, %j], %padding : memref<3x4xf32>, vector<2xf32>
  return %1, %2 : vector<2xf32>, vector<2xf32>
}

// With all lanes masked off an index may have any value, and affine arithmetic must not overflow.
// CHECK-LABEL: @masked_at_any_index
//       CHECK:   %[[MOVED:.+]] = arith.addi %arg1, %c2
//  CHECK-NEXT:   vector.transfer_read %arg0[%[[MOVED]]]
//       CHECK:   %[[ROW:.+]] = arith.muli %arg1, %c4
//  CHECK-NEXT:   %[[FLAT:.+]] = arith.addi %[[ROW]], %arg1
//  CHECK-NEXT:   vector.transfer_read %arg0[%[[FLAT]]]
func.func @masked_at_any_index(%m: memref<8xf32>, %i: index, %mask: vector<2xi1>, %pad: f32) -> (vector<2xf32>, vector<2xf32>) {
  %0 = memref.subview %m[2] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 2>>
  %1 = vector.transfer_read %0[%i], %pad, %mask {in_bounds = [true]} : memref<4xf32, strided<[1], offset: 2>>, vector<2xf32>
  %2 = memref.expand_shape %m [[0, 1]] output_shape [2, 4] : memref<8xf32> into memref<2x4xf32>
  %3 = vector.transfer_read %2[%i, %i], %pad, %mask {in_bounds = [true]} : memref<2x4xf32>, vector<2xf32>
  return %1, %3 : vector<2xf32>, vector<2xf32>
}

// CHECK-LABEL: @masked_at_a_bounded_index
//       CHECK:   affine.apply affine_map<(d0) -> (d0 + 2)>
func.func @masked_at_a_bounded_index(%m: memref<8xf32>, %mask: vector<2xi1>, %v: vector<2xf32>) {
  %0 = memref.subview %m[2] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 2>>
  affine.for %i = 0 to 3 {
    vector.transfer_write %v, %0[%i], %mask {in_bounds = [true]} : vector<2xf32>, memref<4xf32, strided<[1], offset: 2>>
  }
  return
}
