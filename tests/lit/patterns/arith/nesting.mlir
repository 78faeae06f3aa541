// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @absorption(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i8, %[[ARG1:[^ ,:]+]]: i8) -> (i8, i8, i8, i8) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.minsi %[[ARG0]], %[[ARG1]] : i8
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.maxsi %[[ARG1]], %[[ARG0]] : i8
// CHECK-NEXT:    return %[[V0]], %[[ARG0]], %[[V1]], %[[ARG1]] : i8, i8, i8, i8
// CHECK-NEXT:  }
func.func @absorption(%a: i8, %b: i8) -> (i8, i8, i8, i8) {
  %min = arith.minsi %a, %b : i8
  %max = arith.maxsi %b, %a : i8
  %or = arith.ori %a, %b : i8
  %0 = arith.minsi %b, %min : i8
  %1 = arith.maxsi %min, %a : i8
  %2 = arith.maxsi %min, %max : i8
  %3 = arith.andi %or, %b : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

// Signed and unsigned orders differ, and a NaN in `b` wins both float ops.
// CHECK-LABEL: func.func @no_absorption(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i8, %[[ARG1:[^ ,:]+]]: i8, %[[ARG2:[^ ,:]+]]: f32, %[[ARG3:[^ ,:]+]]: f32) -> (i8, f32, f32) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.minsi %[[ARG0]], %[[ARG1]] : i8
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.maxui %[[V0]], %[[ARG0]] : i8
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.minimumf %[[ARG2]], %[[ARG3]] : f32
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.maximumf %[[V2]], %[[ARG2]] : f32
// CHECK-NEXT:    return %[[V1]], %[[V3]], %[[V2]] : i8, f32, f32
// CHECK-NEXT:  }
func.func @no_absorption(%a: i8, %b: i8, %x: f32, %y: f32) -> (i8, f32, f32) {
  %min = arith.minsi %a, %b : i8
  %0 = arith.maxui %min, %a : i8
  %least = arith.minimumf %x, %y : f32
  %1 = arith.maximumf %least, %x : f32
  %2 = arith.minimumf %least, %x : f32
  return %0, %1, %2 : i8, f32, f32
}

// CHECK-LABEL: func.func @constants(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i8, %[[ARG1:[^ ,:]+]]: vector<2xi8>, %[[ARG2:[^ ,:]+]]: f32) -> (i8, i8, i8, vector<2xi8>, f32) {
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = arith.constant 2.000000e+00 : f32
// CHECK-NEXT:    %[[CST_0:[^ ,:]+]] = arith.constant dense<[2, -56]> : vector<2xi8>
// CHECK-NEXT:    %[[CM2_I8:[^ ,:]+]] = arith.constant -2 : i8
// CHECK-NEXT:    %[[C6_I8:[^ ,:]+]] = arith.constant 6 : i8
// CHECK-NEXT:    %[[C8_I8:[^ ,:]+]] = arith.constant 8 : i8
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.andi %[[ARG0]], %[[C8_I8]] : i8
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.xori %[[ARG0]], %[[C6_I8]] : i8
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.maxui %[[ARG0]], %[[CM2_I8]] : i8
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.addi %[[ARG1]], %[[CST_0]] : vector<2xi8>
// CHECK-NEXT:    %[[V4:[^ ,:]+]] = arith.maxnumf %[[ARG2]], %[[CST]] : f32
// CHECK-NEXT:    return %[[V0]], %[[V1]], %[[V2]], %[[V3]], %[[V4]] : i8, i8, i8, vector<2xi8>, f32
// CHECK-NEXT:  }
func.func @constants(%x: i8, %v: vector<2xi8>, %f: f32) -> (i8, i8, i8, vector<2xi8>, f32) {
  %c12_i8 = arith.constant 12 : i8
  %c10_i8 = arith.constant 10 : i8
  %c3_i8 = arith.constant 3 : i8
  %cm2_i8 = arith.constant -2 : i8
  %and = arith.andi %x, %c12_i8 : i8
  %0 = arith.andi %and, %c10_i8 : i8
  %xor = arith.xori %x, %c12_i8 : i8
  %1 = arith.xori %xor, %c10_i8 : i8
  %max = arith.maxui %x, %c3_i8 : i8
  %2 = arith.maxui %max, %cm2_i8 : i8
  %k = arith.constant dense<[1, 100]> : vector<2xi8>
  %sum = arith.addi %v, %k overflow<nsw> : vector<2xi8>
  %3 = arith.addi %sum, %k overflow<nsw> : vector<2xi8>
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %low = arith.maxnumf %f, %one : f32
  %4 = arith.maxnumf %low, %two : f32
  return %0, %1, %2, %3, %4 : i8, i8, i8, vector<2xi8>, f32
}

// With 32 bits, the first constant is 0.
// CHECK-LABEL: func.func @index_constants(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index) -> index {
// CHECK-NEXT:    %[[C4294967296:[^ ,:]+]] = arith.constant 4294967296 : index
// CHECK-NEXT:    %[[C7:[^ ,:]+]] = arith.constant 7 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.minsi %[[ARG0]], %[[C4294967296]] : index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.minsi %[[V0]], %[[C7]] : index
// CHECK-NEXT:    return %[[V1]] : index
// CHECK-NEXT:  }
func.func @index_constants(%x: index) -> index {
  %c4294967296 = arith.constant 4294967296 : index
  %c7 = arith.constant 7 : index
  %inner = arith.minsi %x, %c4294967296 : index
  %0 = arith.minsi %inner, %c7 : index
  return %0 : index
}

// CHECK-LABEL: func.func @overruled_masks(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i16) -> (i16, i16, i8, i16) {
// CHECK-NEXT:    %[[C240_I16:[^ ,:]+]] = arith.constant 240 : i16
// CHECK-NEXT:    %[[C15_I16:[^ ,:]+]] = arith.constant 15 : i16
// CHECK-NEXT:    %[[C31_I16:[^ ,:]+]] = arith.constant 31 : i16
// CHECK-NEXT:    %[[CM256_I16:[^ ,:]+]] = arith.constant -256 : i16
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.ori %[[ARG0]], %[[C240_I16]] : i16
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.andi %[[ARG0]], %[[C15_I16]] : i16
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.andi %[[V0]], %[[C31_I16]] : i16
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.trunci %[[ARG0]] : i16 to i8
// CHECK-NEXT:    %[[V4:[^ ,:]+]] = arith.ori %[[ARG0]], %[[CM256_I16]] : i16
// CHECK-NEXT:    return %[[V1]], %[[V2]], %[[V3]], %[[V4]] : i16, i16, i8, i16
// CHECK-NEXT:  }
func.func @overruled_masks(%x: i16) -> (i16, i16, i8, i16) {
  %c240_i16 = arith.constant 240 : i16
  %c15_i16 = arith.constant 15 : i16
  %c31_i16 = arith.constant 31 : i16
  %c255_i16 = arith.constant 255 : i16
  %cm256_i16 = arith.constant -256 : i16
  %or = arith.ori %x, %c240_i16 : i16
  %0 = arith.andi %or, %c15_i16 : i16
  %1 = arith.andi %or, %c31_i16 : i16
  %and = arith.andi %x, %c255_i16 : i16
  %2 = arith.trunci %and overflow<nuw> : i16 to i8
  %3 = arith.ori %and, %cm256_i16 : i16
  return %0, %1, %2, %3 : i16, i16, i8, i16
}

// For %a = -0.0 the result is -0.0, whichever zero the inner op gives.
// CHECK-LABEL: func.func @sign_of_zero_is_settled_outside(
// CHECK-COUNT-2: arith.minimumf
func.func @sign_of_zero_is_settled_outside(%a: f32, %b: f32) -> f32 {
  %0 = arith.minimumf %a, %b fastmath<nsz> : f32
  %1 = arith.minimumf %0, %a : f32
  return %1 : f32
}
