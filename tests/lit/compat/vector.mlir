// RUN: minimlir-opt %s --split-input-file | FileCheck %s

// CHECK-LABEL: func.func @elements
//  CHECK-NEXT:   %0 = vector.broadcast %arg0 : f32 to vector<2x200xf32>
//  CHECK-NEXT:   %1 = vector.extract %0[1] : vector<200xf32> from vector<2x200xf32>
//  CHECK-NEXT:   %2 = arith.index_cast %arg1 : i32 to index
//  CHECK-NEXT:   %3 = vector.extract %1[%2] : f32 from vector<200xf32>
//  CHECK-NEXT:   %4 = arith.index_castui %arg2 : i8 to index
//  CHECK-NEXT:   %5 = vector.insert %3, %1 [%4] : f32 into vector<200xf32>
//  CHECK-NEXT:   %6 = vector.extract %arg3[] : f32 from vector<f32>
func.func @elements(%x: f32, %i: i32, %narrow: i8, %point: vector<f32>) {
  %0 = vector.splat %x : vector<2x200xf32>
  %1 = vector.extract %0[1] : vector<2x200xf32>
  %2 = vector.extractelement %1[%i : i32] : vector<200xf32>
  %3 = vector.insertelement %2, %1[%narrow : i8] : vector<200xf32>
  %4 = vector.extractelement %point[] : vector<f32>
  return
}

// -----

// CHECK-LABEL: func.func @kinds
//  CHECK-NEXT:   vector.reduction <add>, %arg0
//  CHECK-NEXT:   vector.reduction <minimumf>, %arg0
//  CHECK-NEXT:   vector.reduction <maxsi>, %arg1
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant -0.000000e+00 : f32
//  CHECK-NEXT:   vector.multi_reduction <add>, %arg0, %[[ZERO]] [0]
//  CHECK-NEXT:   %c127_i8 = arith.constant 127 : i8
//  CHECK-NEXT:   vector.multi_reduction <minsi>, %arg1, %c127_i8 [0]
//  CHECK-NEXT:   vector.outerproduct {{.*}} {kind = #vector.kind<maximumf>}
func @kinds(%v: vector<4xf32>, %n: vector<4xi8>, %acc: vector<4x4xf32>) {
  %0 = vector.reduction "add", %v : vector<4xf32> into f32
  %1 = vector.reduction <minf>, %v : vector<4xf32> into f32
  %2 = vector.reduction "max", %n : vector<4xi8> into i8
  %3 = vector.multi_reduction <add>, %v [0] : vector<4xf32> to f32
  %4 = vector.multi_reduction #vector.kind<min>, %n [0] : vector<4xi8> to i8
  %5 = vector.outerproduct %v, %v, %acc {kind = #vector.kind<max>} : vector<4xf32>, vector<4xf32>
  return
}

// -----

// CHECK-LABEL: func.func @mask_in_vector_order
//  CHECK-NEXT:   %0 = vector.transpose %arg1, [1, 2, 0] : vector<2x3x4xi1> to vector<3x4x2xi1>
//  CHECK-NEXT:   vector.transfer_read %arg0[%arg2, %arg2, %arg2], %arg3, %0
func @mask_in_vector_order(%m: memref<?x?x?xf32>, %mask: vector<2x3x4xi1>, %i: index, %pad: f32) {
  %0 = vector.transfer_read %m[%i, %i, %i], %pad, %mask {permutation_map = affine_map<(a, b, c) -> (c, a, b)>}
    : memref<?x?x?xf32>, vector<2x3x4xf32>
  return
}

// -----

// A release that has `vector.splat` may have today's order.
// CHECK-LABEL: func.func @mask_in_todays_order
//  CHECK-NEXT:   %0 = vector.broadcast
//  CHECK-NEXT:   vector.transfer_write %0, %arg0[%arg2, %arg2], %arg1
func.func @mask_in_todays_order(%m: memref<?x?xf32>, %mask: vector<2x2xi1>, %i: index, %x: f32) {
  %0 = vector.splat %x : vector<2x2xf32>
  vector.transfer_write %0, %m[%i, %i], %mask {permutation_map = affine_map<(a, b) -> (b, a)>}
    : vector<2x2xf32>, memref<?x?xf32>
  return
}
