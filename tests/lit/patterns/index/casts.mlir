// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @to_index(
//       CHECK:   return %idx-1, %idx255
func.func @to_index() -> (index, index) {
  %0 = arith.constant -1 : i8
  %1 = index.casts %0 : i8 to index
  %2 = index.castu %0 : i8 to index
  return %1, %2 : index, index
}

// CHECK-LABEL: @from_index(
//       CHECK:   return %c2_i8
func.func @from_index() -> i8 {
  %0 = index.constant 258
  %1 = index.casts %0 : index to i8
  return %1 : i8
}

// CHECK-LABEL: @widths_disagree(
//  CHECK-NEXT:   index.constant
//  CHECK-NEXT:   index.castu
func.func @widths_disagree() -> i64 {
  %0 = index.constant -1
  %1 = index.castu %0 : index to i64
  return %1 : i64
}
