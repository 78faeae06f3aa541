// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @constants(
//       CHECK:   return %idx-4, %idx-14
func.func @constants() -> (index, index) {
  %0 = index.constant -7
  %1 = index.constant 2
  %2 = index.floordivs %0, %1
  %3 = index.mul %0, %1
  return %2, %3 : index, index
}

// CHECK-LABEL: @widths_disagree(
//       CHECK:   index.maxu
//  CHECK-NEXT:   index.shl
//  CHECK-NEXT:   index.divu
func.func @widths_disagree() -> (index, index, index) {
  %0 = index.constant 0x100000000
  %1 = index.constant 40
  %2 = index.maxu %0, %1
  %3 = index.shl %1, %1
  %4 = index.divu %1, %0
  return %2, %3, %4 : index, index, index
}

// CHECK-LABEL: @overflow_only_at_32_bits(
//       CHECK:   return %idx2147483648
func.func @overflow_only_at_32_bits() -> index {
  %0 = index.constant -2147483648
  %1 = index.constant -1
  %2 = index.divs %0, %1
  return %2 : index
}

// CHECK-LABEL: @zero_and_one(
//  CHECK-NEXT:   index.constant 0
//  CHECK-NEXT:   %0 = index.sub %idx0, %arg0
//  CHECK-NEXT:   return %0, %idx0
func.func @zero_and_one(%n: index) -> (index, index) {
  %zero = index.constant 0
  %one = index.constant 1
  %0 = index.add %zero, %n
  %1 = index.mul %0, %one
  %2 = index.sub %zero, %1
  %3 = index.mul %n, %zero
  return %2, %3 : index, index
}

// CHECK-LABEL: @constants_merge(
//  CHECK-NEXT:   index.constant 5
//  CHECK-NEXT:   index.xor %arg0, %idx5
func.func @constants_merge(%n: index) -> index {
  %0 = index.constant 6
  %1 = index.constant 3
  %2 = index.xor %n, %0
  %3 = index.xor %2, %1
  return %3 : index
}

// CHECK-LABEL: @different_ops(
//  CHECK-NEXT:   index.constant 6
//  CHECK-NEXT:   index.add
//  CHECK-NEXT:   index.mul
func.func @different_ops(%n: index) -> index {
  %0 = index.constant 6
  %1 = index.add %n, %0
  %2 = index.mul %1, %0
  return %2 : index
}

// CHECK-LABEL: @zero_of_another_dialect(
//  CHECK-NEXT:   %idx0 = index.constant 0
//  CHECK-NEXT:   return %idx0
func.func @zero_of_another_dialect(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %0 = index.mul %n, %c0
  return %0 : index
}
