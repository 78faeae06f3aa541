// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @shifts(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i16) -> (i16, i16, i16, i16) {
// CHECK-NEXT:    %[[C0_I16:[^ ,:]+]] = arith.constant 0 : i16
// CHECK-NEXT:    %[[CM1_I16:[^ ,:]+]] = arith.constant -1 : i16
// CHECK-NEXT:    return %[[C0_I16]], %[[CM1_I16]], %[[C0_I16]], %[[C0_I16]] : i16, i16, i16, i16
// CHECK-NEXT:  }
func.func @shifts(%x: i16) -> (i16, i16, i16, i16) {
  %c0_i16 = arith.constant 0 : i16
  %cm1_i16 = arith.constant -1 : i16
  %0 = arith.shli %c0_i16, %x : i16
  %1 = arith.shrsi %cm1_i16, %x : i16
  %2 = arith.shrui %x, %x : i16
  %3 = arith.shrsi %x, %x : i16
  return %0, %1, %2, %3 : i16, i16, i16, i16
}

// Zeros come in from the left and from the right.
// CHECK-LABEL: func.func @other_shifts(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i16) -> (i16, i16, i16) {
// CHECK-NEXT:    %[[CM1_I16:[^ ,:]+]] = arith.constant -1 : i16
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.shrui %[[CM1_I16]], %[[ARG0]] : i16
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.shli %[[CM1_I16]], %[[ARG0]] : i16
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.shli %[[ARG0]], %[[ARG0]] : i16
// CHECK-NEXT:    return %[[V0]], %[[V1]], %[[V2]] : i16, i16, i16
// CHECK-NEXT:  }
func.func @other_shifts(%x: i16) -> (i16, i16, i16) {
  %cm1_i16 = arith.constant -1 : i16
  %0 = arith.shrui %cm1_i16, %x : i16
  %1 = arith.shli %cm1_i16, %x : i16
  %2 = arith.shli %x, %x : i16
  return %0, %1, %2 : i16, i16, i16
}

// CHECK-LABEL: func.func @divisions(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i8, %[[ARG1:[^ ,:]+]]: vector<2xindex>) -> (i8, i8, vector<2xindex>, i8, i8) {
// CHECK-NEXT:    %[[C0_I8:[^ ,:]+]] = arith.constant 0 : i8
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = arith.constant dense<1> : vector<2xindex>
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.subi %[[C0_I8]], %[[ARG0]] : i8
// CHECK-NEXT:    return %[[C0_I8]], %[[C0_I8]], %[[CST]], %[[C0_I8]], %[[V0]] : i8, i8, vector<2xindex>, i8, i8
// CHECK-NEXT:  }
func.func @divisions(%x: i8, %v: vector<2xindex>) -> (i8, i8, vector<2xindex>, i8, i8) {
  %c0_i8 = arith.constant 0 : i8
  %cm1_i8 = arith.constant -1 : i8
  %0 = arith.ceildivsi %c0_i8, %x : i8
  %1 = arith.remui %x, %x : i8
  %2 = arith.floordivsi %v, %v : vector<2xindex>
  %3 = arith.remsi %x, %cm1_i8 : i8
  %4 = arith.divsi %x, %cm1_i8 : i8
  return %0, %1, %2, %3, %4 : i8, i8, vector<2xindex>, i8, i8
}

// Without a sign, -1 is the greatest integer. No constant has a dynamic shape.
// CHECK-LABEL: func.func @other_divisions(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i8, %[[ARG1:[^ ,:]+]]: tensor<?xi8>) -> (i8, i8, tensor<?xi8>) {
// CHECK-NEXT:    %[[CM1_I8:[^ ,:]+]] = arith.constant -1 : i8
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.divui %[[ARG0]], %[[CM1_I8]] : i8
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.remui %[[ARG0]], %[[CM1_I8]] : i8
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.divui %[[ARG1]], %[[ARG1]] : tensor<?xi8>
// CHECK-NEXT:    return %[[V0]], %[[V1]], %[[V2]] : i8, i8, tensor<?xi8>
// CHECK-NEXT:  }
func.func @other_divisions(%x: i8, %t: tensor<?xi8>) -> (i8, i8, tensor<?xi8>) {
  %cm1_i8 = arith.constant -1 : i8
  %0 = arith.divui %x, %cm1_i8 : i8
  %1 = arith.remui %x, %cm1_i8 : i8
  %2 = arith.divui %t, %t : tensor<?xi8>
  return %0, %1, %2 : i8, i8, tensor<?xi8>
}
