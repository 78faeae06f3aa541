// RUN: minimlir-opt %s --split-input-file --canonicalize | FileCheck %s

// CHECK-LABEL: @single_elements
// CHECK-NEXT: %[[A:.*]] = vector.extract %arg0[]
// CHECK-NEXT: %[[LANE:.*]] = vector.extract %arg2[0]
// CHECK-NEXT: %[[B:.*]] = vector.extract %arg1[0]
// CHECK-NEXT: %[[PRODUCT:.*]] = arith.mulf %[[B]], %arg3 fastmath<nnan>
// CHECK-NEXT: %[[S:.*]] = arith.select %[[LANE]], %[[PRODUCT]], %arg3
// CHECK-NEXT: return %[[A]], %[[S]]
func.func @single_elements(%point: vector<f32>, %v: vector<1xf32>, %m: vector<1xi1>, %acc: f32) -> (f32, f32) {
  %0 = vector.reduction <add>, %point : vector<f32> into f32
  %1 = vector.mask %m { vector.reduction <mul>, %v, %acc fastmath<nnan> : vector<1xf32> into f32 } : vector<1xi1> -> f32
  return %0, %1 : f32, f32
}

// CHECK-LABEL: @not_always_one_element
// CHECK-COUNT-2: vector.reduction
// CHECK-COUNT-2: vector.multi_reduction
func.func @not_always_one_element(%v: vector<1xi8>, %s: vector<[1]xi8>, %w: vector<1x2xi8>, %m: vector<1xi1>, %acc: i8)
    -> (i8, i8, i8, i8) {
  %0 = vector.reduction <add>, %s : vector<[1]xi8> into i8
  %1 = vector.mask %m { vector.reduction <add>, %v : vector<1xi8> into i8 } : vector<1xi1> -> i8
  %2 = vector.multi_reduction <add>, %s, %acc [0] : vector<[1]xi8> to i8
  %3 = vector.multi_reduction <add>, %w, %acc [0, 1] : vector<1x2xi8> to i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

// A lane that is masked off keeps the accumulator.
// CHECK-LABEL: @masked_unit_axis
// CHECK-NEXT: %[[LANES:.*]] = vector.shape_cast %arg1
// CHECK-NEXT: %[[PART:.*]] = vector.shape_cast %arg0
// CHECK-NEXT: %[[MAX:.*]] = arith.maxui %arg2, %[[PART]]
// CHECK-NEXT: arith.select %[[LANES]], %[[MAX]], %arg2
func.func @masked_unit_axis(%v: vector<3x1xi8>, %m: vector<3x1xi1>, %acc: vector<3xi8>) -> vector<3xi8> {
  %0 = vector.mask %m {
    vector.multi_reduction <maxui>, %v, %acc [1] : vector<3x1xi8> to vector<3xi8>
  } : vector<3x1xi1> -> vector<3xi8>
  return %0 : vector<3xi8>
}

// CHECK-LABEL: @no_axis_still_accumulates
// CHECK-NEXT: arith.addi %arg1, %arg0
func.func @no_axis_still_accumulates(%v: vector<3xi8>, %acc: vector<3xi8>) -> vector<3xi8> {
  %0 = vector.multi_reduction <add>, %v, %acc [] : vector<3xi8> to vector<3xi8>
  return %0 : vector<3xi8>
}
