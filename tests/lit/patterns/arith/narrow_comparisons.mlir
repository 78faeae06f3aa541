// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @two_extensions(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i8, %[[ARG1:[^ ,:]+]]: i8, %[[ARG2:[^ ,:]+]]: i4) -> (i1, i1, i1) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.extui %[[ARG0]] : i8 to i32
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.extsi %[[ARG0]] : i8 to i32
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.cmpi ult, %[[ARG0]], %[[ARG1]] : i8
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.extsi %[[ARG2]] : i4 to i8
// CHECK-NEXT:    %[[V4:[^ ,:]+]] = arith.cmpi ugt, %[[ARG0]], %[[V3]] : i8
// CHECK-NEXT:    %[[V5:[^ ,:]+]] = arith.cmpi eq, %[[V0]], %[[V1]] : i32
// CHECK-NEXT:    return %[[V2]], %[[V4]], %[[V5]] : i1, i1, i1
// CHECK-NEXT:  }
func.func @two_extensions(%a: i8, %b: i8, %c: i4) -> (i1, i1, i1) {
  %ua = arith.extui %a : i8 to i32
  %ub = arith.extui %b : i8 to i32
  %sa = arith.extsi %a : i8 to i32
  %sc = arith.extsi %c : i4 to i32
  %0 = arith.cmpi slt, %ua, %ub : i32
  %1 = arith.cmpi ugt, %sa, %sc : i32
  %2 = arith.cmpi eq, %ua, %sa : i32
  return %0, %1, %2 : i1, i1, i1
}

// CHECK-LABEL: func.func @constants(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i8) -> (i1, i1, i1) {
// CHECK-NEXT:    %[[TRUE:[^ ,:]+]] = arith.constant true
// CHECK-NEXT:    %[[CM3_I8:[^ ,:]+]] = arith.constant -3 : i8
// CHECK-NEXT:    %[[CM56_I8:[^ ,:]+]] = arith.constant -56 : i8
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.cmpi ugt, %[[ARG0]], %[[CM56_I8]] : i8
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.cmpi ule, %[[ARG0]], %[[CM3_I8]] : i8
// CHECK-NEXT:    return %[[V0]], %[[V1]], %[[TRUE]] : i1, i1, i1
// CHECK-NEXT:  }
func.func @constants(%a: i8) -> (i1, i1, i1) {
  %c200_i32 = arith.constant 200 : i32
  %cm3_i32 = arith.constant -3 : i32
  %u = arith.extui %a : i8 to i32
  %s = arith.extsi %a : i8 to i32
  %0 = arith.cmpi sgt, %u, %c200_i32 : i32
  %1 = arith.cmpi ule, %s, %cm3_i32 : i32
  %2 = arith.cmpi slt, %s, %c200_i32 : i32
  return %0, %1, %2 : i1, i1, i1
}

// With 32 bits, an unsigned i32 can be a negative index.
// CHECK-LABEL: func.func @indices(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i32) -> (i1, i1) {
// CHECK-NEXT:    %[[C0_I32:[^ ,:]+]] = arith.constant 0 : i32
// CHECK-NEXT:    %[[C7:[^ ,:]+]] = arith.constant 7 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.index_castui %[[ARG0]] : i32 to index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.cmpi eq, %[[ARG0]], %[[C0_I32]] : i32
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.cmpi slt, %[[V0]], %[[C7]] : index
// CHECK-NEXT:    return %[[V1]], %[[V2]] : i1, i1
// CHECK-NEXT:  }
func.func @indices(%a: i32) -> (i1, i1) {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %u = arith.index_castui %a : i32 to index
  %0 = arith.cmpi eq, %u, %c0 : index
  %1 = arith.cmpi slt, %u, %c7 : index
  return %0, %1 : i1, i1
}

// CHECK-LABEL: func.func @two_values(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i1) -> (i1, i1, i1) {
// CHECK-NEXT:    %[[TRUE:[^ ,:]+]] = arith.constant true
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.xori %[[ARG0]], %[[TRUE]] : i1
// CHECK-NEXT:    return %[[V0]], %[[ARG0]], %[[TRUE]] : i1, i1, i1
// CHECK-NEXT:  }
func.func @two_values(%flag: i1) -> (i1, i1, i1) {
  %c0_i32 = arith.constant 0 : i32
  %c3_i32 = arith.constant 3 : i32
  %c9_i32 = arith.constant 9 : i32
  %c5_i32 = arith.constant 5 : i32
  %wide = arith.extui %flag : i1 to i32
  %0 = arith.cmpi eq, %wide, %c0_i32 : i32
  %choice = arith.select %flag, %c3_i32, %c9_i32 : i32
  %1 = arith.cmpi ult, %choice, %c5_i32 : i32
  %2 = arith.cmpi ne, %choice, %c5_i32 : i32
  return %0, %1, %2 : i1, i1, i1
}

// CHECK-LABEL: func.func @flipped_bits(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i8) -> (i1, i1) {
// CHECK-NEXT:    %[[C3_I8:[^ ,:]+]] = arith.constant 3 : i8
// CHECK-NEXT:    %[[C5_I8:[^ ,:]+]] = arith.constant 5 : i8
// CHECK-NEXT:    %[[C6_I8:[^ ,:]+]] = arith.constant 6 : i8
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.xori %[[ARG0]], %[[C5_I8]] : i8
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.cmpi ne, %[[ARG0]], %[[C3_I8]] : i8
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.cmpi ult, %[[V0]], %[[C6_I8]] : i8
// CHECK-NEXT:    return %[[V1]], %[[V2]] : i1, i1
// CHECK-NEXT:  }
func.func @flipped_bits(%a: i8) -> (i1, i1) {
  %c5_i8 = arith.constant 5 : i8
  %c6_i8 = arith.constant 6 : i8
  %flipped = arith.xori %a, %c5_i8 : i8
  %0 = arith.cmpi ne, %flipped, %c6_i8 : i8
  %1 = arith.cmpi ult, %flipped, %c6_i8 : i8
  return %0, %1 : i1, i1
}

// CHECK-LABEL: func.func @same_operands(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i8, %[[ARG1:[^ ,:]+]]: i8) -> (i1, i1, i1) {
// CHECK-NEXT:    %[[FALSE:[^ ,:]+]] = arith.constant false
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.cmpi slt, %[[ARG0]], %[[ARG1]] : i8
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.cmpi ult, %[[ARG0]], %[[ARG1]] : i8
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.cmpi sle, %[[ARG0]], %[[ARG1]] : i8
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.andi %[[V0]], %[[V1]] : i1
// CHECK-NEXT:    return %[[V2]], %[[FALSE]], %[[V3]] : i1, i1, i1
// CHECK-NEXT:  }
func.func @same_operands(%a: i8, %b: i8) -> (i1, i1, i1) {
  %less = arith.cmpi slt, %a, %b : i8
  %equal = arith.cmpi eq, %b, %a : i8
  %below = arith.cmpi ult, %a, %b : i8
  %0 = arith.ori %less, %equal : i1
  %1 = arith.andi %less, %equal : i1
  %2 = arith.andi %less, %below : i1
  return %0, %1, %2 : i1, i1, i1
}

// CHECK-LABEL: func.func @extreme_and_operand(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i8, %[[ARG1:[^ ,:]+]]: i8) -> (i1, i1, i1) {
// CHECK-NEXT:    %[[FALSE:[^ ,:]+]] = arith.constant false
// CHECK-NEXT:    %[[TRUE:[^ ,:]+]] = arith.constant true
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.minui %[[ARG0]], %[[ARG1]] : i8
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.cmpi sle, %[[V0]], %[[ARG0]] : i8
// CHECK-NEXT:    return %[[TRUE]], %[[FALSE]], %[[V1]] : i1, i1, i1
// CHECK-NEXT:  }
func.func @extreme_and_operand(%a: i8, %b: i8) -> (i1, i1, i1) {
  %min = arith.minui %a, %b : i8
  %0 = arith.cmpi uge, %b, %min : i8
  %1 = arith.cmpi ugt, %min, %a : i8
  %2 = arith.cmpi sle, %min, %a : i8
  return %0, %1, %2 : i1, i1, i1
}

// CHECK-LABEL: func.func @conversions(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i4) -> (f32, f32, f32) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.extsi %[[ARG0]] : i4 to i8
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.uitofp %[[ARG0]] : i4 to f32
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.sitofp %[[ARG0]] : i4 to f32
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.uitofp %[[V0]] : i8 to f32
// CHECK-NEXT:    return %[[V1]], %[[V2]], %[[V3]] : f32, f32, f32
// CHECK-NEXT:  }
func.func @conversions(%a: i4) -> (f32, f32, f32) {
  %u = arith.extui %a : i4 to i8
  %s = arith.extsi %a : i4 to i8
  %0 = arith.sitofp %u : i8 to f32
  %1 = arith.sitofp %s : i8 to f32
  %2 = arith.uitofp %s : i8 to f32
  return %0, %1, %2 : f32, f32, f32
}
