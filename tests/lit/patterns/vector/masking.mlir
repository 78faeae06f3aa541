// RUN: minimlir-opt %s --split-input-file --canonicalize | FileCheck %s

// CHECK-LABEL: @constant_bounds
// CHECK-DAG: %[[ALL:.*]] = arith.constant dense<true> : vector<2x3xi1>
// CHECK-DAG: %[[NONE:.*]] = arith.constant dense<false> : vector<2x3xi1>
// CHECK-DAG: %[[POINT:.*]] = arith.constant dense<true> : vector<i1>
// CHECK-DAG: %[[SOME:.*]] = vector.constant_mask [1, 3]
// CHECK: return %[[SOME]], %[[ALL]], %[[NONE]], %[[POINT]]
func.func @constant_bounds() -> (vector<2x3xi1>, vector<2x3xi1>, vector<2x3xi1>, vector<i1>) {
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %below = arith.constant -2 : index
  %some = vector.create_mask %c1, %c9 : vector<2x3xi1>
  %all = vector.create_mask %c9, %c9 : vector<2x3xi1>
  %none = vector.create_mask %c9, %below : vector<2x3xi1>
  %point = vector.create_mask %c9 : vector<i1>
  return %some, %all, %none, %point : vector<2x3xi1>, vector<2x3xi1>, vector<2x3xi1>, vector<i1>
}

// CHECK-LABEL: @scalable_bounds
// CHECK: %[[ALL:.*]] = arith.constant dense<true> : vector<[4]xi1>
// CHECK: %[[HALF:.*]] = vector.create_mask %{{.*}} : vector<[8]xi1>
// CHECK: %[[FOUR:.*]] = vector.create_mask %c4 : vector<[4]xi1>
// CHECK: return %[[ALL]], %[[HALF]], %[[FOUR]]
func.func @scalable_bounds() -> (vector<[4]xi1>, vector<[8]xi1>, vector<[4]xi1>) {
  %c4 = arith.constant 4 : index
  %vscale = vector.vscale
  %lanes = arith.muli %vscale, %c4 : index
  %all = vector.create_mask %lanes : vector<[4]xi1>
  %half = vector.create_mask %lanes : vector<[8]xi1>
  %four = vector.create_mask %c4 : vector<[4]xi1>
  return %all, %half, %four : vector<[4]xi1>, vector<[8]xi1>, vector<[4]xi1>
}

// CHECK-LABEL: @scalable_bound_that_wraps
// CHECK: vector.create_mask
func.func @scalable_bound_that_wraps() -> vector<[4]xi1> {
  %huge = arith.constant 2305843009213693952 : index
  %vscale = vector.vscale
  %lanes = arith.muli %vscale, %huge : index
  %mask = vector.create_mask %lanes : vector<[4]xi1>
  return %mask : vector<[4]xi1>
}

// -----

!row = vector<4xf32>

// CHECK-LABEL: @masks_around_nothing
// CHECK-NEXT: %[[S:.*]] = arith.select %arg0, %arg1, %arg2
// CHECK-NEXT: return %arg1, %[[S]]
func.func @masks_around_nothing(%m: vector<4xi1>, %v: !row, %rest: !row) -> (!row, !row) {
  %plain = vector.mask %m { vector.yield %v : !row } : vector<4xi1> -> !row
  %filled = vector.mask %m, %rest { vector.yield %v : !row } : vector<4xi1> -> !row
  return %plain, %filled : !row, !row
}

// CHECK-LABEL: @full_and_partial_mask
// CHECK: %{{.*}} = vector.reduction <add>
// CHECK-NEXT: vector.mask %{{.*}} { vector.reduction <mul>
func.func @full_and_partial_mask(%v: !row) -> (f32, f32) {
  %all = vector.constant_mask [4] : vector<4xi1>
  %some = vector.constant_mask [3] : vector<4xi1>
  %sum = vector.mask %all { vector.reduction <add>, %v : !row into f32 } : vector<4xi1> -> f32
  %product = vector.mask %some { vector.reduction <mul>, %v : !row into f32 } : vector<4xi1> -> f32
  return %sum, %product : f32, f32
}
