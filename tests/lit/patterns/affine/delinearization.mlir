// RUN: minimlir-opt %s --canonicalize --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @constant_basis
//       CHECK:   affine.delinearize_index %arg0 into (4, %c0)
func.func @constant_basis(%x: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0:2 = affine.delinearize_index %x into (%c4, %c0) : index, index
  return %0#0, %0#1 : index, index
}

// CHECK-LABEL: @one_digit
//  CHECK-NEXT:   return %arg0
func.func @one_digit(%x: index) -> index {
  %0 = affine.delinearize_index %x into (8) : index
  return %0 : index
}

// CHECK-LABEL: @negative_constant
//       CHECK:   return %c-1, %c0, %c3
func.func @negative_constant() -> (index, index, index) {
  %x = arith.constant -7 : index
  %0:3 = affine.delinearize_index %x into (2, 5) : index, index, index
  return %0#0, %0#1, %0#2 : index, index, index
}

// CHECK-LABEL: @unit_bound
//       CHECK:   %0:2 = affine.delinearize_index %arg0 into (4, 8)
//  CHECK-NEXT:   return %0#0, %c0, %0#1
func.func @unit_bound(%x: index) -> (index, index, index) {
  %0:3 = affine.delinearize_index %x into (4, 1, 8) : index, index, index
  return %0#0, %0#1, %0#2 : index, index, index
}

// CHECK-LABEL: @same_basis
//  CHECK-NEXT:   return %arg0, %arg1
func.func @same_basis(%a: index, %b: index, %n: index) -> (index, index) {
  %x = affine.linearize_index disjoint [%a, %b] by (4, %n) : index
  %0:2 = affine.delinearize_index %x into (4, %n) : index, index
  return %0#0, %0#1 : index, index
}

// Without `disjoint`, a digit may carry into the one before it.
// CHECK-LABEL: @overlapping_digits
//  CHECK-NEXT:   affine.linearize_index
//  CHECK-NEXT:   affine.delinearize_index
func.func @overlapping_digits(%a: index, %b: index) -> (index, index) {
  %x = affine.linearize_index [%a, %b] by (4, 8) : index
  %0:2 = affine.delinearize_index %x into (4, 8) : index, index
  return %0#0, %0#1 : index, index
}

// CHECK-LABEL: @same_last_bound
//  CHECK-NEXT:   %0:2 = affine.delinearize_index %arg0 into (2, 3)
//  CHECK-NEXT:   return %0#0, %0#1, %arg1
func.func @same_last_bound(%a: index, %b: index) -> (index, index, index) {
  %x = affine.linearize_index disjoint [%a, %b] by (6, 8) : index
  %0:3 = affine.delinearize_index %x into (2, 3, 8) : index, index, index
  return %0#0, %0#1, %0#2 : index, index, index
}

// CHECK-LABEL: @last_digit_split
//  CHECK-NEXT:   %0:2 = affine.delinearize_index %arg1 into (2, 4)
//  CHECK-NEXT:   return %arg0, %0#0, %0#1
func.func @last_digit_split(%a: index, %b: index) -> (index, index, index) {
  %x = affine.linearize_index disjoint [%a, %b] by (6, 8) : index
  %0:3 = affine.delinearize_index %x into (6, 2, 4) : index, index, index
  return %0#0, %0#1, %0#2 : index, index, index
}

// CHECK-LABEL: @bounds_that_straddle
//       CHECK:   affine.delinearize_index %0 into (4, 3, 4)
func.func @bounds_that_straddle(%a: index, %b: index) -> (index, index, index) {
  %x = affine.linearize_index disjoint [%a, %b] by (6, 8) : index
  %0:3 = affine.delinearize_index %x into (4, 3, 4) : index, index, index
  return %0#0, %0#1, %0#2 : index, index, index
}

// CHECK-LABEL: @negative_index_reaches_the_extra_digit
// CHECK: %[[WHOLE:.*]] = affine.linearize_index disjoint [%arg0, %arg1] by (4, 8)
// CHECK: affine.delinearize_index %[[WHOLE]] into (2, 4, 8)
func.func @negative_index_reaches_the_extra_digit(%i: index, %j: index) -> (index, index, index) {
  %0 = affine.linearize_index disjoint [%i, %j] by (4, 8) : index
  %1:3 = affine.delinearize_index %0 into (2, 4, 8) : index, index, index
  return %1#0, %1#1, %1#2 : index, index, index
}

// A negative %row gives a negative first result, although %column alone fills the basis.
// CHECK-LABEL: @row_may_be_negative
//       CHECK:   %[[FLAT:.*]] = affine.linearize_index disjoint [%arg0, %arg1] by (3, 20)
//       CHECK:   affine.delinearize_index %[[FLAT]] into (4, 5)
func.func @row_may_be_negative(%row: index, %column: index) -> (index, index) {
  %flat = affine.linearize_index disjoint [%row, %column] by (3, 20) : index
  %digits:2 = affine.delinearize_index %flat into (4, 5) : index, index
  return %digits#0, %digits#1 : index, index
}
