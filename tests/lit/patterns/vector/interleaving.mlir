// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @there_and_back(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<2x[4]xi8>, %[[ARG1:[^ ,:]+]]: vector<2xi8>, %[[ARG2:[^ ,:]+]]: vector<2xi8>) -> (vector<2x[4]xi8>, vector<2xi8>, vector<2xi8>) {
// CHECK-NEXT:    return %[[ARG0]], %[[ARG1]], %[[ARG2]] : vector<2x[4]xi8>, vector<2xi8>, vector<2xi8>
// CHECK-NEXT:  }
func.func @there_and_back(%v: vector<2x[4]xi8>, %a: vector<2xi8>, %b: vector<2xi8>)
    -> (vector<2x[4]xi8>, vector<2xi8>, vector<2xi8>) {
  %even, %odd = vector.deinterleave %v : vector<2x[4]xi8> -> vector<2x[2]xi8>
  %0 = vector.interleave %even, %odd : vector<2x[2]xi8> -> vector<2x[4]xi8>
  %both = vector.interleave %a, %b : vector<2xi8> -> vector<4xi8>
  %1, %2 = vector.deinterleave %both : vector<4xi8> -> vector<2xi8>
  return %0, %1, %2 : vector<2x[4]xi8>, vector<2xi8>, vector<2xi8>
}

// CHECK-LABEL: func.func @swapped(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<4xi8>) -> vector<4xi8> {
// CHECK-NEXT:    %[[RES1:[^ ,:]+]], %[[RES2:[^ ,:]+]] = vector.deinterleave %[[ARG0]] : vector<4xi8> -> vector<2xi8>
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.interleave %[[RES2]], %[[RES1]] : vector<2xi8> -> vector<4xi8>
// CHECK-NEXT:    return %[[V0]] : vector<4xi8>
// CHECK-NEXT:  }
func.func @swapped(%v: vector<4xi8>) -> vector<4xi8> {
  %even, %odd = vector.deinterleave %v : vector<4xi8> -> vector<2xi8>
  %0 = vector.interleave %odd, %even : vector<2xi8> -> vector<4xi8>
  return %0 : vector<4xi8>
}

// CHECK-LABEL: func.func @unused_side(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<3xi8>, %[[ARG1:[^ ,:]+]]: vector<3xi8>, %[[ARG2:[^ ,:]+]]: i8) -> (vector<3xi8>, vector<3xi8>, vector<2xi8>, vector<2xi8>) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = ub.poison : vector<3xi8>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = vector.shuffle %[[V0]], %[[ARG1]] [4, -1, 3] : vector<3xi8>, vector<3xi8>
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = vector.broadcast %[[ARG2]] : i8 to vector<2xi8>
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = vector.shuffle %[[ARG0]], %[[ARG1]] [1, 3] : vector<3xi8>, vector<3xi8>
// CHECK-NEXT:    return %[[V1]], %[[ARG1]], %[[V2]], %[[V3]] : vector<3xi8>, vector<3xi8>, vector<2xi8>, vector<2xi8>
// CHECK-NEXT:  }
func.func @unused_side(%a: vector<3xi8>, %b: vector<3xi8>, %x: i8)
    -> (vector<3xi8>, vector<3xi8>, vector<2xi8>, vector<2xi8>) {
  %0 = vector.shuffle %a, %b [4, -1, 3] : vector<3xi8>, vector<3xi8>
  %1 = vector.shuffle %a, %b [3, -1, 5] : vector<3xi8>, vector<3xi8>
  %splat = vector.broadcast %x : i8 to vector<3xi8>
  %2 = vector.shuffle %splat, %b [1, 0] : vector<3xi8>, vector<3xi8>
  %3 = vector.shuffle %a, %b [1, 3] : vector<3xi8>, vector<3xi8>
  return %0, %1, %2, %3 : vector<3xi8>, vector<3xi8>, vector<2xi8>, vector<2xi8>
}

// CHECK-LABEL: func.func @poison_side(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<2xi8>) -> (vector<4xi8>, vector<2xi8>) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = ub.poison : vector<2xi8>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = vector.shuffle %[[V0]], %[[ARG0]] [-1, -1, 2, -1] : vector<2xi8>, vector<2xi8>
// CHECK-NEXT:    return %[[V1]], %[[V0]] : vector<4xi8>, vector<2xi8>
// CHECK-NEXT:  }
func.func @poison_side(%a: vector<2xi8>) -> (vector<4xi8>, vector<2xi8>) {
  %poison = ub.poison : vector<2xi8>
  %0 = vector.shuffle %poison, %a [0, 1, 2, 1] : vector<2xi8>, vector<2xi8>
  %1 = vector.shuffle %poison, %a [0, -1] : vector<2xi8>, vector<2xi8>
  return %0, %1 : vector<4xi8>, vector<2xi8>
}
