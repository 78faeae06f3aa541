// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @broadcast(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<[6]x1xi8>) -> vector<[6]x5xi8> {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.broadcast %[[ARG0]] : vector<[6]x1xi8> to vector<[6]x5xi8>
// CHECK-NEXT:    return %[[V0]] : vector<[6]x5xi8>
// CHECK-NEXT:  }
func.func @broadcast(%v: vector<[6]x1xi8>) -> vector<[6]x5xi8> {
  %row = vector.shape_cast %v : vector<[6]x1xi8> to vector<[6]xi8>
  %rows = vector.broadcast %row : vector<[6]xi8> to vector<5x[6]xi8>
  %0 = vector.transpose %rows, [1, 0] : vector<5x[6]xi8> to vector<[6]x5xi8>
  return %0 : vector<[6]x5xi8>
}

// CHECK-LABEL: func.func @transpose(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<2x3x4xi8>) -> vector<4x2x3xi8> {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.transpose %[[ARG0]], [2, 0, 1] : vector<2x3x4xi8> to vector<4x2x3xi8>
// CHECK-NEXT:    return %[[V0]] : vector<4x2x3xi8>
// CHECK-NEXT:  }
func.func @transpose(%v: vector<2x3x4xi8>) -> vector<4x2x3xi8> {
  %merged = vector.shape_cast %v : vector<2x3x4xi8> to vector<6x4xi8>
  %turned = vector.transpose %merged, [1, 0] : vector<6x4xi8> to vector<4x6xi8>
  %0 = vector.shape_cast %turned : vector<4x6xi8> to vector<4x2x3xi8>
  return %0 : vector<4x2x3xi8>
}

// CHECK-LABEL: func.func @shape_cast(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<2x3xi8>) -> vector<2x1x3xi8> {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.shape_cast %[[ARG0]] : vector<2x3xi8> to vector<2x1x3xi8>
// CHECK-NEXT:    return %[[V0]] : vector<2x1x3xi8>
// CHECK-NEXT:  }
func.func @shape_cast(%v: vector<2x3xi8>) -> vector<2x1x3xi8> {
  %turned = vector.transpose %v, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  %wide = vector.broadcast %turned : vector<3x2xi8> to vector<1x3x2xi8>
  %0 = vector.transpose %wide, [2, 0, 1] : vector<1x3x2xi8> to vector<2x1x3xi8>
  return %0 : vector<2x1x3xi8>
}

// The type comes back, but the order of the elements does not.
// CHECK-LABEL: func.func @other_order(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<2x3xi8>) -> vector<2x3xi8> {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.transpose %[[ARG0]], [1, 0] : vector<2x3xi8> to vector<3x2xi8>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = vector.shape_cast %[[V0]] : vector<3x2xi8> to vector<2x3xi8>
// CHECK-NEXT:    return %[[V1]] : vector<2x3xi8>
// CHECK-NEXT:  }
func.func @other_order(%v: vector<2x3xi8>) -> vector<2x3xi8> {
  %turned = vector.transpose %v, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  %0 = vector.shape_cast %turned : vector<3x2xi8> to vector<2x3xi8>
  return %0 : vector<2x3xi8>
}

// CHECK-LABEL: func.func @element_lists(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<1x2xi8>, %[[ARG1:[^ ,:]+]]: i8, %[[ARG2:[^ ,:]+]]: i8) -> (i8, vector<2x1xi8>) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]]:2 = vector.to_elements %[[ARG0]] : vector<1x2xi8>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = vector.from_elements %[[ARG1]], %[[ARG2]] : vector<2x1xi8>
// CHECK-NEXT:    return %[[V0]]#1, %[[V1]] : i8, vector<2x1xi8>
// CHECK-NEXT:  }
func.func @element_lists(%v: vector<1x2xi8>, %a: i8, %b: i8) -> (i8, vector<2x1xi8>) {
  %row = vector.shape_cast %v : vector<1x2xi8> to vector<2xi8>
  %0:2 = vector.to_elements %row : vector<2xi8>
  %listed = vector.from_elements %a, %b : vector<2xi8>
  %1 = vector.shape_cast %listed : vector<2xi8> to vector<2x1xi8>
  return %0#1, %1 : i8, vector<2x1xi8>
}
