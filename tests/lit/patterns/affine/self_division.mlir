// RUN: minimlir-opt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func.func @multiples(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index, %[[ARG1:[^ ,:]+]]: index) -> (index, index, index) {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C2:[^ ,:]+]] = arith.constant 2 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = affine.min affine_map<()[s0] -> (9, s0)>()[%[[ARG1]]]
// CHECK-NEXT:    return %[[C0]], %[[C2]], %[[V0]] : index, index, index
// CHECK-NEXT:  }
func.func @multiples(%n: index, %m: index) -> (index, index, index) {
  %0 = affine.apply affine_map<()[s0] -> ((s0 + 3) mod (s0 + 3))>()[%n]
  %1 = affine.apply affine_map<()[s0] -> ((s0 * 2 + 6) ceildiv (s0 + 3))>()[%n]
  %2 = affine.min affine_map<()[s0, s1] -> (((s0 + 1) * s1) floordiv (s0 + 1), 9)>()[%n, %m]
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: func.func @no_multiple(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index) -> index {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = affine.apply affine_map<()[s0] -> ((s0 * 2 + 3) floordiv (s0 + 3))>()[%[[ARG0]]]
// CHECK-NEXT:    return %[[V0]] : index
// CHECK-NEXT:  }
func.func @no_multiple(%n: index) -> index {
  %0 = affine.apply affine_map<()[s0] -> ((s0 * 2 + 3) floordiv (s0 + 3))>()[%n]
  return %0 : index
}

// CHECK-LABEL: func.func @loop_and_condition(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index, %[[ARG1:[^ ,:]+]]: memref<8xi8>, %[[ARG2:[^ ,:]+]]: i8) {
// CHECK-NEXT:    affine.for %[[ARG3:[^ ,:]+]] = 0 to 8 {
// CHECK-NEXT:      affine.if affine_set<(d0) : (d0 - 1 >= 0)>(%[[ARG3]]) {
// CHECK-NEXT:        affine.store %[[ARG2]], %[[ARG1]][%[[ARG3]]] : memref<8xi8>
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @loop_and_condition(%n: index, %m: memref<8xi8>, %x: i8) {
  affine.for %i = 0 to affine_map<()[s0] -> ((s0 + 1) floordiv (s0 + 1) + 7)>()[%n] {
    affine.if affine_set<(d0)[s0] : (d0 - (s0 + 2) ceildiv (s0 + 2) >= 0)>(%i)[%n] {
      affine.store %x, %m[%i] : memref<8xi8>
    }
  }
  return
}
