// RUN: minimlir-opt %s --canonicalize=disable-patterns=extras | FileCheck %s

// CHECK-LABEL: @one_operand
//  CHECK-NEXT: %[[SWAPPED:.*]] = vector.shuffle
//  CHECK-NEXT: return %arg0, %arg1, %[[SWAPPED]]
func.func @one_operand(%a: vector<2xi8>, %b: vector<3xi8>) -> (vector<2xi8>, vector<3xi8>, vector<2xi8>) {
  %0 = vector.shuffle %a, %b [0, 1] : vector<2xi8>, vector<3xi8>
  %1 = vector.shuffle %a, %b [2, 3, 4] : vector<2xi8>, vector<3xi8>
  %2 = vector.shuffle %a, %b [1, 0] : vector<2xi8>, vector<3xi8>
  return %0, %1, %2 : vector<2xi8>, vector<3xi8>, vector<2xi8>
}

// CHECK-LABEL: @constants_and_poison
//   CHECK-DAG: %[[PICKED:.*]] = arith.constant dense<[4, 1, 3]>
//   CHECK-DAG: %[[FILLED:.*]] = arith.constant dense<[4, 3, 3]>
//   CHECK-DAG: %[[POISON:.*]] = ub.poison : vector<3xi8>
//       CHECK: %[[KEPT:.*]] = vector.shuffle %arg0
//  CHECK-NEXT: return %[[PICKED]], %[[FILLED]], %[[POISON]], %[[KEPT]]
func.func @constants_and_poison(%v: vector<2xi8>) -> (vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>) {
  %a = arith.constant dense<[1, 2]> : vector<2xi8>
  %b = arith.constant dense<[3, 4]> : vector<2xi8>
  %poison = ub.poison : vector<2xi8>
  %0 = vector.shuffle %a, %b [3, 0, 2] : vector<2xi8>, vector<2xi8>
  %1 = vector.shuffle %poison, %b [3, 0, -1] : vector<2xi8>, vector<2xi8>
  %2 = vector.shuffle %poison, %poison [3, 0, 2] : vector<2xi8>, vector<2xi8>
  %3 = vector.shuffle %v, %poison [3, 0, 2] : vector<2xi8>, vector<2xi8>
  return %0, %1, %2, %3 : vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>
}

// CHECK-LABEL: @splats
//       CHECK: vector.broadcast %arg0 : i8 to vector<3xi8>
//  CHECK-NEXT: vector.shuffle
func.func @splats(%a: i8, %b: i8) -> (vector<3xi8>, vector<3xi8>) {
  %all_a = vector.broadcast %a : i8 to vector<2xi8>
  %all_b = vector.broadcast %b : i8 to vector<2xi8>
  %0 = vector.shuffle %all_a, %all_a [3, 0, 2] : vector<2xi8>, vector<2xi8>
  %1 = vector.shuffle %all_a, %all_b [3, 0, 2] : vector<2xi8>, vector<2xi8>
  return %0, %1 : vector<3xi8>, vector<3xi8>
}

// An interleave works on the last axis, a shuffle on the first.
// CHECK-LABEL: @in_turn
//  CHECK-NEXT: vector.interleave %arg0, %arg1
//  CHECK-NEXT: vector.shuffle %arg0, %arg1 [2, 0, 3, 1]
//  CHECK-NEXT: vector.shuffle %arg2, %arg2
func.func @in_turn(%a: vector<2xi8>, %b: vector<2xi8>, %grid: vector<2x2xi8>)
    -> (vector<4xi8>, vector<4xi8>, vector<4x2xi8>) {
  %0 = vector.shuffle %a, %b [0, 2, 1, 3] : vector<2xi8>, vector<2xi8>
  %1 = vector.shuffle %a, %b [2, 0, 3, 1] : vector<2xi8>, vector<2xi8>
  %2 = vector.shuffle %grid, %grid [0, 2, 1, 3] : vector<2x2xi8>, vector<2x2xi8>
  return %0, %1, %2 : vector<4xi8>, vector<4xi8>, vector<4x2xi8>
}

// CHECK-LABEL: @without_axes
//  CHECK-NEXT: vector.broadcast %arg1 : vector<i8> to vector<1xi8>
//  CHECK-NEXT: vector.shuffle
func.func @without_axes(%a: vector<i8>, %b: vector<i8>) -> (vector<1xi8>, vector<2xi8>) {
  %0 = vector.shuffle %a, %b [1] : vector<i8>, vector<i8>
  %1 = vector.shuffle %a, %b [1, 0] : vector<i8>, vector<i8>
  return %0, %1 : vector<1xi8>, vector<2xi8>
}
