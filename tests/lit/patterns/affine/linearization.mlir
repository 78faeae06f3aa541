// RUN: minimlir-opt %s --canonicalize --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @one_digit
//  CHECK-NEXT:   return %arg0
func.func @one_digit(%a: index) -> index {
  %0 = affine.linearize_index [%a] by (8) : index
  return %0 : index
}

// CHECK-LABEL: @constants
//       CHECK:   %0 = affine.linearize_index [%c2, %c3] by (%arg0)
//  CHECK-NEXT:   return %c19, %0
func.func @constants(%n: index) -> (index, index) {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %0 = affine.linearize_index [%c2, %c3] by (4, 8) : index
  %1 = affine.linearize_index [%c2, %c3] by (%n) : index
  return %0, %1 : index, index
}

// CHECK-LABEL: @all_digits_again
//  CHECK-NEXT:   return %arg0
func.func @all_digits_again(%x: index, %n: index) -> index {
  %0:2 = affine.delinearize_index %x into (4, %n) : index, index
  %1 = affine.linearize_index [%0#0, %0#1] by (4, %n) : index
  return %1 : index
}

// CHECK-LABEL: @some_digits_again
//  CHECK-NEXT:   %0:2 = affine.delinearize_index %arg0 into (2, 12)
//  CHECK-NEXT:   %1 = affine.linearize_index [%arg1, %0#1] by (5, 12)
func.func @some_digits_again(%x: index, %a: index) -> index {
  %0:3 = affine.delinearize_index %x into (2, 3, 4) : index, index, index
  %1 = affine.linearize_index [%a, %0#1, %0#2] by (5, 3, 4) : index
  return %1 : index
}

// CHECK-LABEL: @digits_in_another_basis
//  CHECK-NEXT:   affine.delinearize_index %arg0 into (4, 8)
//  CHECK-NEXT:   affine.linearize_index [%0#0, %0#1] by (4, 16)
func.func @digits_in_another_basis(%x: index) -> index {
  %0:2 = affine.delinearize_index %x into (4, 8) : index, index
  %1 = affine.linearize_index [%0#0, %0#1] by (4, 16) : index
  return %1 : index
}

// CHECK-LABEL: @zeros
//       CHECK:   affine.linearize_index [%arg0, %arg1] by (4, 8)
//  CHECK-NEXT:   affine.linearize_index [%arg0, %c0] by (4, 8)
func.func @zeros(%a: index, %b: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %0 = affine.linearize_index [%c0, %a, %b] by (2, 4, 8) : index
  %1 = affine.linearize_index [%a, %c0] by (4, 8) : index
  return %0, %1 : index, index
}

// CHECK-LABEL: @unit_bounds
//  CHECK-NEXT:   affine.linearize_index disjoint [%arg0, %arg2] by (4, 8)
//  CHECK-NEXT:   affine.linearize_index [%arg0, %arg1, %arg2] by (4, 1, 8)
func.func @unit_bounds(%a: index, %b: index, %c: index) -> (index, index) {
  %0 = affine.linearize_index disjoint [%a, %b, %c] by (4, 1, 8) : index
  %1 = affine.linearize_index [%a, %b, %c] by (4, 1, 8) : index
  return %0, %1 : index, index
}

// CHECK-LABEL: @first_digit_may_be_negative
// CHECK: %[[KEPT:.*]] = affine.linearize_index disjoint [%arg0, %arg1] by (1, 8)
// CHECK: return %[[KEPT]], %arg1
func.func @first_digit_may_be_negative(%i: index, %j: index, %t: tensor<?xi8>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %size = tensor.dim %t, %c0 : tensor<?xi8>
  %0 = affine.linearize_index disjoint [%i, %j] by (1, 8) : index
  %1 = affine.linearize_index disjoint [%size, %j] by (1, 8) : index
  return %0, %1 : index, index
}
