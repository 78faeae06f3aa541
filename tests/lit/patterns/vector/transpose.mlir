// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @same_type
//  CHECK-NEXT: %[[SQUARE:.*]] = vector.transpose %arg1
//  CHECK-NEXT: return %arg0, %[[SQUARE]]
func.func @same_type(%v: vector<1x3x1xi8>, %square: vector<2x2xi8>) -> (vector<1x3x1xi8>, vector<2x2xi8>) {
  %0 = vector.transpose %v, [2, 1, 0] : vector<1x3x1xi8> to vector<1x3x1xi8>
  %1 = vector.transpose %square, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  return %0, %1 : vector<1x3x1xi8>, vector<2x2xi8>
}

// CHECK-LABEL: @masks
//  CHECK-NEXT: vector.create_mask %arg1, %arg0 : vector<[3]x2xi1>
//  CHECK-NEXT: vector.constant_mask [3, 1, 2] : vector<4x2x3xi1>
func.func @masks(%rows: index, %columns: index) -> (vector<[3]x2xi1>, vector<4x2x3xi1>) {
  %made = vector.create_mask %rows, %columns : vector<2x[3]xi1>
  %0 = vector.transpose %made, [1, 0] : vector<2x[3]xi1> to vector<[3]x2xi1>
  %known = vector.constant_mask [1, 2, 3] : vector<2x3x4xi1>
  %1 = vector.transpose %known, [2, 0, 1] : vector<2x3x4xi1> to vector<4x2x3xi1>
  return %0, %1 : vector<[3]x2xi1>, vector<4x2x3xi1>
}

// CHECK-LABEL: @after_shape_cast
//  CHECK-NEXT: %[[CAST:.*]] = vector.shape_cast %arg0
//  CHECK-NEXT: vector.shape_cast %arg0 : vector<6xi8> to vector<1x2x3xi8>
//  CHECK-NEXT: vector.transpose %[[CAST]]
func.func @after_shape_cast(%v: vector<6xi8>) -> (vector<1x2x3xi8>, vector<3x1x2xi8>) {
  %0 = vector.shape_cast %v : vector<6xi8> to vector<2x1x3xi8>
  %1 = vector.transpose %0, [1, 0, 2] : vector<2x1x3xi8> to vector<1x2x3xi8>
  %2 = vector.transpose %0, [2, 1, 0] : vector<2x1x3xi8> to vector<3x1x2xi8>
  return %1, %2 : vector<1x2x3xi8>, vector<3x1x2xi8>
}

// CHECK-LABEL: @twice
//  CHECK-NEXT: vector.transpose %arg0, [1, 2, 0]
//  CHECK-NEXT: return
func.func @twice(%v: vector<2x2x2xi8>) -> vector<2x2x2xi8> {
  %0 = vector.transpose %v, [1, 0, 2] : vector<2x2x2xi8> to vector<2x2x2xi8>
  %1 = vector.transpose %0, [0, 2, 1] : vector<2x2x2xi8> to vector<2x2x2xi8>
  return %1 : vector<2x2x2xi8>
}

// CHECK-LABEL: @listed_elements
//  CHECK-NEXT: vector.from_elements %arg0, %arg2, %arg1, %arg2, %arg1, %arg0 : vector<3x2xi8>
func.func @listed_elements(%a: i8, %b: i8, %c: i8) -> vector<3x2xi8> {
  %0 = vector.from_elements %a, %b, %b, %c, %c, %a : vector<2x3xi8>
  %1 = vector.transpose %0, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  return %1 : vector<3x2xi8>
}

// CHECK-LABEL: @after_broadcast
//  CHECK-NEXT: %[[WIDE:.*]] = vector.broadcast %arg0
//  CHECK-NEXT: vector.broadcast %arg0 : vector<2xi8> to vector<2x3x2xi8>
//  CHECK-NEXT: vector.transpose %[[WIDE]], [0, 2, 1]
func.func @after_broadcast(%v: vector<2xi8>) -> (vector<2x3x2xi8>, vector<3x2x2xi8>) {
  %0 = vector.broadcast %v : vector<2xi8> to vector<3x2x2xi8>
  %1 = vector.transpose %0, [1, 0, 2] : vector<3x2x2xi8> to vector<2x3x2xi8>
  %2 = vector.transpose %0, [0, 2, 1] : vector<3x2x2xi8> to vector<3x2x2xi8>
  return %1, %2 : vector<2x3x2xi8>, vector<3x2x2xi8>
}

// CHECK-LABEL: @scalable_ones_swap
//       CHECK: vector.transpose
func.func @scalable_ones_swap(%v: vector<[1]x[1]xi8>) -> vector<2x[1]x[1]xi8> {
  %0 = vector.broadcast %v : vector<[1]x[1]xi8> to vector<2x[1]x[1]xi8>
  %1 = vector.transpose %0, [0, 2, 1] : vector<2x[1]x[1]xi8> to vector<2x[1]x[1]xi8>
  return %1 : vector<2x[1]x[1]xi8>
}
