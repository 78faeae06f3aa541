// RUN: minimlir-opt %s --canonicalize --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @constants
//       CHECK:   %0 = affine.min affine_map<()[s0] -> (6, s0)>()[%arg0]
//  CHECK-NEXT:   return %c-3, %c6, %0
func.func @constants(%n: index) -> (index, index, index) {
  %c3 = arith.constant 3 : index
  %0 = affine.min affine_map<(d0) -> (d0 * 2, -d0, 1)>(%c3)
  %1 = affine.max affine_map<(d0) -> (d0 * 2, -d0, 1)>(%c3)
  %2 = affine.min affine_map<(d0, d1) -> (d0 * 2, d1)>(%c3, %n)
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: @duplicates
//  CHECK-NEXT:   affine.apply affine_map<()[s0] -> (s0 * 2)>()[%arg0]
func.func @duplicates(%n: index) -> index {
  %0 = affine.max affine_map<(d0) -> (d0 * 2, d0 + d0)>(%n)
  return %0 : index
}

// A counter is a valid symbol of a minimum, but not of an apply.
// CHECK-LABEL: @one_result_of_a_counter
//       CHECK:   affine.apply affine_map<(d0) -> (d0 + 1)>(%arg0)
func.func @one_result_of_a_counter() {
  affine.for %i = 0 to 8 {
    %0 = affine.min affine_map<()[s0] -> (s0 + 1)>()[%i]
    "test.use"(%0) : (index) -> ()
  }
  return
}

// The minimum is a valid symbol of an apply, and what replaces it is not.
// CHECK-LABEL: @one_result_that_is_a_symbol
//   CHECK-DAG:   %[[TWICE:.+]] = affine.apply affine_map<(d0) -> (d0 * 2 + 4)>(%arg0)
//   CHECK-DAG:   %[[SQUARE:.+]] = arith.muli %arg0, %arg0
//       CHECK:   "test.use"(%[[TWICE]], %[[SQUARE]])
func.func @one_result_that_is_a_symbol() {
  affine.for %i = 0 to 8 {
    %0 = affine.min affine_map<(d0) -> (d0 + 1)>(%i)
    %1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%0)
    %2 = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%1]
    %3 = affine.max affine_map<()[s0] -> (s0)>()[%i]
    %4 = affine.apply affine_map<(d0)[s0] -> (d0 * s0)>(%i)[%3]
    "test.use"(%2, %4) : (index, index) -> ()
  }
  return
}

// CHECK-LABEL: @minimum_of_minimum
//  CHECK-NEXT:   %0 = affine.min affine_map<()[s0, s1] -> (16, s1 * 2, s0)>()[%arg0, %arg1]
//  CHECK-NEXT:   return %0
func.func @minimum_of_minimum(%a: index, %b: index) -> index {
  %0 = affine.min affine_map<(d0) -> (d0, 16)>(%a)
  %1 = affine.min affine_map<(d0, d1) -> (d0, d1 * 2)>(%0, %b)
  return %1 : index
}

// CHECK-LABEL: @maximum_of_minimum
//  CHECK-NEXT:   affine.min
//  CHECK-NEXT:   affine.max
func.func @maximum_of_minimum(%a: index, %b: index) -> index {
  %0 = affine.min affine_map<(d0) -> (d0, 16)>(%a)
  %1 = affine.max affine_map<(d0, d1) -> (d0, d1 * 2)>(%0, %b)
  return %1 : index
}

// CHECK-LABEL: @composed_and_sorted
//  CHECK-NEXT:   affine.min affine_map<()[s0] -> (-s0 + 9, 4, s0 * 3)>()[%arg0]
func.func @composed_and_sorted(%n: index) -> index {
  %0 = affine.apply affine_map<(d0) -> (d0 * 3)>(%n)
  %1 = affine.min affine_map<(d0, d1) -> (d0, 4, 9 - d1)>(%0, %n)
  return %1 : index
}

// CHECK-LABEL: @constant_differences
//  CHECK-NEXT:   affine.apply affine_map<()[s0] -> (s0 - 1)>()[%arg0]
//  CHECK-NEXT:   affine.max affine_map<()[s0] -> (5, s0 + 3)>()[%arg0]
func.func @constant_differences(%n: index) -> (index, index) {
  %0 = affine.min affine_map<(d0) -> (d0 + 3, d0, d0 - 1)>(%n)
  %1 = affine.max affine_map<(d0) -> (d0 + 3, 5, d0 - 1, 2)>(%n)
  return %0, %1 : index, index
}

// An index can be negative.
// CHECK-LABEL: @zero_decides_nothing
//  CHECK-NEXT:   affine.min affine_map<()[s0] -> (0, s0)>()[%arg0]
//  CHECK-NEXT:   affine.min affine_map<()[s0] -> (s0, s0 * 2)>()[%arg0]
func.func @zero_decides_nothing(%n: index) -> (index, index) {
  %0 = affine.min affine_map<(d0) -> (d0, 0)>(%n)
  %1 = affine.min affine_map<(d0) -> (d0, d0 * 2)>(%n)
  return %0, %1 : index, index
}
