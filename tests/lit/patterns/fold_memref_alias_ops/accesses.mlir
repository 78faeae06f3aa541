// RUN: minimlir-opt %s --fold-memref-alias-ops=disable-patterns=extras --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @subview
//       CHECK:   %[[I:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2 + 1)>()[%arg1]
//  CHECK-NEXT:   memref.load %arg0[%[[I]], %c3] {nontemporal = true} : memref<8x8xf32>
func.func @subview(%m: memref<8x8xf32>, %i: index) -> f32 {
  %0 = memref.subview %m[1, 3] [4, 1] [2, 1] : memref<8x8xf32> to memref<4xf32, strided<[16], offset: 11>>
  %1 = memref.load %0[%i] {alignment = 4, nontemporal = true} : memref<4xf32, strided<[16], offset: 11>>
  return %1 : f32
}

// Only an element access promises to be in bounds.
// CHECK-LABEL: @expansion
//  CHECK-NEXT:   %[[I:.+]] = affine.linearize_index disjoint [%arg1, %arg2] by (3, 4)
//  CHECK-NEXT:   memref.store %arg3, %arg0[%[[I]]]
//  CHECK-NEXT:   %[[J:.+]] = affine.linearize_index [%arg1, %arg2] by (3, 4)
//  CHECK-NEXT:   vector.load %arg0[%[[J]]]
func.func @expansion(%m: memref<12xf32>, %i: index, %j: index, %x: f32) -> vector<2xf32> {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [3, 4] : memref<12xf32> into memref<3x4xf32>
  memref.store %x, %0[%i, %j] : memref<3x4xf32>
  %1 = vector.load %0[%i, %j] : memref<3x4xf32>, vector<2xf32>
  return %1 : vector<2xf32>
}

// CHECK-LABEL: @collapse
//  CHECK-NEXT:   memref.extract_strided_metadata %arg0
//  CHECK-NEXT:   %[[I:.+]]:2 = affine.delinearize_index %arg1 into (3, %sizes#1)
//  CHECK-NEXT:   memref.load %arg0[%[[I]]#0, %[[I]]#1]
func.func @collapse(%m: memref<3x?xf32>, %i: index) -> f32 {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<3x?xf32> into memref<?xf32>
  %1 = memref.load %0[%i] : memref<?xf32>
  return %1 : f32
}

// In the source, the rows of the vector would be neighbours.
// CHECK-LABEL: @every_other_row
//  CHECK-NEXT:   %[[S:.+]] = memref.subview
//  CHECK-NEXT:   vector.load %[[S]]
func.func @every_other_row(%m: memref<8x4xf32>, %i: index) -> vector<2x4xf32> {
  %0 = memref.subview %m[0, 0] [4, 4] [2, 1] : memref<8x4xf32> to memref<4x4xf32, strided<[8, 1]>>
  %1 = vector.load %0[%i, %i] : memref<4x4xf32, strided<[8, 1]>>, vector<2x4xf32>
  return %1 : vector<2x4xf32>
}

// In the source, the rows of the vector would lie along the dropped axis.
// CHECK-LABEL: @dropped_axis_between
//  CHECK-NEXT:   %[[S:.+]] = memref.subview
//  CHECK-NEXT:   vector.load %[[S]]
func.func @dropped_axis_between(%m: memref<2x3x4xf32>, %i: index) -> vector<2x4xf32> {
  %0 = memref.subview %m[0, 0, 0] [2, 1, 4] [1, 1, 1] : memref<2x3x4xf32> to memref<2x4xf32, strided<[12, 1]>>
  %1 = vector.load %0[%i, %i] : memref<2x4xf32, strided<[12, 1]>>, vector<2x4xf32>
  return %1 : vector<2x4xf32>
}

// The rows may be empty, and all lanes masked off.
// CHECK-LABEL: @masked_in_rows_of_any_length
//       CHECK:   vector.maskedload %collapse_shape
//       CHECK:   affine.delinearize_index %arg2 into (2, 4)
func.func @masked_in_rows_of_any_length(%m: memref<2x?xf32>, %n: memref<2x4xf32>, %i: index, %mask: vector<2xi1>, %v: vector<2xf32>)
    -> vector<2xf32> {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x?xf32> into memref<?xf32>
  %1 = vector.maskedload %0[%i], %mask, %v : memref<?xf32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  %2 = memref.collapse_shape %n [[0, 1]] : memref<2x4xf32> into memref<8xf32>
  %3 = vector.maskedload %2[%i], %mask, %1 : memref<8xf32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  return %3 : vector<2xf32>
}

// CHECK-LABEL: @masked_in_any_number_of_rows
//       CHECK:   affine.delinearize_index %arg1 into (4)
func.func @masked_in_any_number_of_rows(%m: memref<?x4xf32>, %i: index, %mask: vector<2xi1>, %v: vector<2xf32>) {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<?x4xf32> into memref<?xf32>
  vector.maskedstore %0[%i], %mask, %v : memref<?xf32>, vector<2xi1>, vector<2xf32>
  return
}

// CHECK-LABEL: @masked_before_the_only_row
//       CHECK:   vector.maskedstore %arg0[%c0, %arg1]
func.func @masked_before_the_only_row(%m: memref<1x4xf32>, %i: index, %mask: vector<2xi1>, %v: vector<2xf32>) {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<1x4xf32> into memref<4xf32>
  vector.maskedstore %0[%i], %mask, %v : memref<4xf32>, vector<2xi1>, vector<2xf32>
  return
}
