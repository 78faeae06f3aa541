// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @comparisons(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i128, %[[ARG1:[^ ,:]+]]: i8) -> (i1, i1, i1) {
// CHECK-NEXT:    %[[FALSE:[^ ,:]+]] = arith.constant false
// CHECK-NEXT:    %[[TRUE:[^ ,:]+]] = arith.constant true
// CHECK-NEXT:    %[[C15_I128:[^ ,:]+]] = arith.constant 15 : i128
// CHECK-NEXT:    %[[C1_I128:[^ ,:]+]] = arith.constant 1 : i128
// CHECK-NEXT:    %[[C16_I128:[^ ,:]+]] = arith.constant 16 : i128
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.andi %[[ARG0]], %[[C15_I128]] : i128
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.addi %[[V0]], %[[C1_I128]] : i128
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.cmpi slt, %[[V1]], %[[C16_I128]] : i128
// CHECK-NEXT:    return %[[TRUE]], %[[V2]], %[[FALSE]] : i1, i1, i1
// CHECK-NEXT:  }
func.func @comparisons(%x: i128, %y: i8) -> (i1, i1, i1) {
  %c15_i128 = arith.constant 15 : i128
  %c1_i128 = arith.constant 1 : i128
  %c16_i128 = arith.constant 16 : i128
  %c1_i8 = arith.constant 1 : i8
  %c7_i8 = arith.constant 7 : i8
  %low = arith.andi %x, %c15_i128 : i128
  %next = arith.addi %low, %c1_i128 : i128
  %0 = arith.cmpi sle, %next, %c16_i128 : i128
  %1 = arith.cmpi slt, %next, %c16_i128 : i128
  %even = arith.shli %y, %c1_i8 : i8
  %2 = arith.cmpi eq, %even, %c7_i8 : i8
  return %0, %1, %2 : i1, i1, i1
}

// CHECK-LABEL: func.func @masks(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i8, %[[ARG1:[^ ,:]+]]: i32) -> (i32, i32, i32, i32) {
// CHECK-NEXT:    %[[C0_I32:[^ ,:]+]] = arith.constant 0 : i32
// CHECK-NEXT:    %[[C127_I32:[^ ,:]+]] = arith.constant 127 : i32
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.extui %[[ARG0]] : i8 to i32
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.andi %[[V0]], %[[C127_I32]] : i32
// CHECK-NEXT:    return %[[V0]], %[[V1]], %[[C0_I32]], %[[C0_I32]] : i32, i32, i32, i32
// CHECK-NEXT:  }
func.func @masks(%x: i8, %y: i32) -> (i32, i32, i32, i32) {
  %c255_i32 = arith.constant 255 : i32
  %c127_i32 = arith.constant 127 : i32
  %c8_i32 = arith.constant 8 : i32
  %c12_i32 = arith.constant 12 : i32
  %c3_i32 = arith.constant 3 : i32
  %wide = arith.extui %x : i8 to i32
  %0 = arith.andi %wide, %c255_i32 : i32
  %1 = arith.andi %wide, %c127_i32 : i32
  %2 = arith.shrui %wide, %c8_i32 : i32
  %times = arith.muli %y, %c12_i32 : i32
  %3 = arith.andi %times, %c3_i32 : i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// CHECK-LABEL: func.func @ranges(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i32) -> (i32, i32, i32, i32) {
// CHECK-NEXT:    %[[C0_I32:[^ ,:]+]] = arith.constant 0 : i32
// CHECK-NEXT:    %[[C10_I32:[^ ,:]+]] = arith.constant 10 : i32
// CHECK-NEXT:    %[[C8_I32:[^ ,:]+]] = arith.constant 8 : i32
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.remui %[[ARG0]], %[[C10_I32]] : i32
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.minsi %[[V0]], %[[C8_I32]] : i32
// CHECK-NEXT:    return %[[V0]], %[[V1]], %[[V0]], %[[C0_I32]] : i32, i32, i32, i32
// CHECK-NEXT:  }
func.func @ranges(%x: i32) -> (i32, i32, i32, i32) {
  %c10_i32 = arith.constant 10 : i32
  %c9_i32 = arith.constant 9 : i32
  %c8_i32 = arith.constant 8 : i32
  %cm10_i32 = arith.constant -10 : i32
  %digit = arith.remui %x, %c10_i32 : i32
  %0 = arith.minsi %digit, %c9_i32 : i32
  %1 = arith.minsi %digit, %c8_i32 : i32
  %2 = arith.remsi %digit, %cm10_i32 : i32
  %3 = arith.divui %digit, %c10_i32 : i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// Only the unsigned extension restores all that the truncation cut off.
// CHECK-LABEL: func.func @extensions(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i32) -> (i32, i32, i64) {
// CHECK-NEXT:    %[[C24_I32:[^ ,:]+]] = arith.constant 24 : i32
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.shrui %[[ARG0]], %[[C24_I32]] : i32
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.trunci %[[V0]] : i32 to i8
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.extsi %[[V1]] : i8 to i32
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.extui %[[V0]] : i32 to i64
// CHECK-NEXT:    return %[[V0]], %[[V2]], %[[V3]] : i32, i32, i64
// CHECK-NEXT:  }
func.func @extensions(%x: i32) -> (i32, i32, i64) {
  %c24_i32 = arith.constant 24 : i32
  %byte = arith.shrui %x, %c24_i32 : i32
  %cut = arith.trunci %byte : i32 to i8
  %0 = arith.extui %cut : i8 to i32
  %1 = arith.extsi %cut : i8 to i32
  %2 = arith.extsi %byte : i32 to i64
  return %0, %1, %2 : i32, i32, i64
}

// CHECK-LABEL: func.func @counter(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<i1>) {
// CHECK-NEXT:    %[[TRUE:[^ ,:]+]] = arith.constant true
// CHECK-NEXT:    %[[C0_I16:[^ ,:]+]] = arith.constant 0 : i16
// CHECK-NEXT:    %[[C100_I16:[^ ,:]+]] = arith.constant 100 : i16
// CHECK-NEXT:    %[[C4_I16:[^ ,:]+]] = arith.constant 4 : i16
// CHECK-NEXT:    scf.for %[[ARG1:[^ ,:]+]] = %[[C0_I16]] to %[[C100_I16]] step %[[C4_I16]]  : i16 {
// CHECK-NEXT:      memref.store %[[TRUE]], %[[ARG0]][] : memref<i1>
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @counter(%m: memref<i1>) {
  %c0_i16 = arith.constant 0 : i16
  %c100_i16 = arith.constant 100 : i16
  %c4_i16 = arith.constant 4 : i16
  %c3_i16 = arith.constant 3 : i16
  scf.for %i = %c0_i16 to %c100_i16 step %c4_i16 : i16 {
    %low = arith.andi %i, %c3_i16 : i16
    %0 = arith.cmpi ult, %i, %c100_i16 : i16
    %1 = arith.cmpi eq, %low, %c0_i16 : i16
    %2 = arith.andi %0, %1 : i1
    memref.store %2, %m[] : memref<i1>
  }
  return
}

// CHECK-LABEL: func.func @branches(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i1, %[[ARG1:[^ ,:]+]]: i8, %[[ARG2:[^ ,:]+]]: memref<i8>) -> i1 {
// CHECK-NEXT:    %[[TRUE:[^ ,:]+]] = arith.constant true
// CHECK-NEXT:    scf.if %[[ARG0]] {
// CHECK-NEXT:      memref.store %[[ARG1]], %[[ARG2]][] : memref<i8>
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[TRUE]] : i1
// CHECK-NEXT:  }
func.func @branches(%flag: i1, %x: i8, %m: memref<i8>) -> i1 {
  %c7_i8 = arith.constant 7 : i8
  %c9_i8 = arith.constant 9 : i8
  %c10_i8 = arith.constant 10 : i8
  %either = scf.if %flag -> i8 {
    memref.store %x, %m[] : memref<i8>
    %low = arith.andi %x, %c7_i8 : i8
    scf.yield %low : i8
  } else {
    scf.yield %c9_i8 : i8
  }
  %0 = arith.cmpi ult, %either, %c10_i8 : i8
  return %0 : i1
}

// With 32 bits, the shift gives up the high half of the mask.
// CHECK-LABEL: func.func @index_of_32_bits(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index) -> i1 {
// CHECK-NEXT:    %[[C65535:[^ ,:]+]] = arith.constant 65535 : index
// CHECK-NEXT:    %[[C16:[^ ,:]+]] = arith.constant 16 : index
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.andi %[[ARG0]], %[[C65535]] : index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.shli %[[V0]], %[[C16]] : index
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.cmpi sge, %[[V1]], %[[C0]] : index
// CHECK-NEXT:    return %[[V2]] : i1
// CHECK-NEXT:  }
func.func @index_of_32_bits(%x: index) -> i1 {
  %c65535 = arith.constant 65535 : index
  %c16 = arith.constant 16 : index
  %c0 = arith.constant 0 : index
  %small = arith.andi %x, %c65535 : index
  %large = arith.shli %small, %c16 : index
  %0 = arith.cmpi sge, %large, %c0 : index
  return %0 : i1
}
