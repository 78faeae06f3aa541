// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @integers(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i8, %[[ARG1:[^ ,:]+]]: i8) -> (i8, i8, i8, i8) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.subi %[[ARG0]], %[[ARG1]] : i8
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.subi %[[ARG0]], %[[ARG1]] : i8
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.addi %[[ARG0]], %[[ARG1]] : i8
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.subi %[[ARG1]], %[[V0]] : i8
// CHECK-NEXT:    return %[[ARG1]], %[[V1]], %[[V2]], %[[V3]] : i8, i8, i8, i8
// CHECK-NEXT:  }
func.func @integers(%a: i8, %b: i8) -> (i8, i8, i8, i8) {
  %c0_i8 = arith.constant 0 : i8
  %difference = arith.subi %a, %b : i8
  %negated = arith.subi %c0_i8, %b : i8
  %0 = arith.subi %a, %difference : i8
  %1 = arith.addi %negated, %a overflow<nsw> : i8
  %2 = arith.subi %a, %negated : i8
  %3 = arith.subi %b, %difference : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

// CHECK-LABEL: func.func @floats(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: f32, %[[ARG1:[^ ,:]+]]: f32) -> (f32, f32, f32) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.negf %[[ARG1]] : f32
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.subf %[[ARG0]], %[[ARG1]] fastmath<nsz> : f32
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.addf %[[ARG0]], %[[ARG1]] : f32
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.subf %[[V0]], %[[ARG0]] : f32
// CHECK-NEXT:    return %[[V1]], %[[V2]], %[[V3]] : f32, f32, f32
// CHECK-NEXT:  }
func.func @floats(%a: f32, %b: f32) -> (f32, f32, f32) {
  %negated = arith.negf %b : f32
  %0 = arith.addf %negated, %a fastmath<nsz> : f32
  %1 = arith.subf %a, %negated : f32
  %2 = arith.subf %negated, %a : f32
  return %0, %1, %2 : f32, f32, f32
}
