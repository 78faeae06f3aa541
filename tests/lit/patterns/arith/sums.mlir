// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @zero_term(
//  CHECK-NEXT:   return %arg0
func.func @zero_term(%v: vector<2xi8>) -> vector<2xi8> {
  %zero = arith.constant dense<0> : vector<2xi8>
  %0 = arith.addi %zero, %v : vector<2xi8>
  %1 = arith.subi %0, %zero : vector<2xi8>
  return %1 : vector<2xi8>
}

// CHECK-LABEL: @zero_minuend(
//  CHECK-NEXT:   arith.constant 0
//  CHECK-NEXT:   arith.subi %c0_i32, %arg0
func.func @zero_minuend(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %0 = arith.subi %zero, %a : i32
  return %0 : i32
}

// CHECK-LABEL: @added_back(
//  CHECK-NEXT:   %0 = arith.subi %arg0, %arg1
//  CHECK-NEXT:   %1 = arith.addi %0, %arg0
//  CHECK-NEXT:   return %arg0, %arg0, %1
func.func @added_back(%a: i32, %b: i32) -> (i32, i32, i32) {
  %0 = arith.subi %a, %b : i32
  %1 = arith.addi %0, %b : i32
  %2 = arith.addi %b, %0 : i32
  %3 = arith.addi %0, %a : i32
  return %1, %2, %3 : i32, i32, i32
}

// CHECK-LABEL: @taken_away_again(
//  CHECK-NEXT:   arith.constant 0
//  CHECK-NEXT:   return %arg1, %arg0, %c0_i32
func.func @taken_away_again(%a: i32, %b: i32) -> (i32, i32, i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.subi %0, %a : i32
  %2 = arith.subi %0, %b : i32
  %3 = arith.subi %a, %a : i32
  return %1, %2, %3 : i32, i32, i32
}

// A constant cannot have a dynamic shape.
// CHECK-LABEL: @self_of_unknown_size(
//  CHECK-NEXT:   arith.subi %arg0, %arg0
func.func @self_of_unknown_size(%t: tensor<?xi8>) -> tensor<?xi8> {
  %0 = arith.subi %t, %t : tensor<?xi8>
  return %0 : tensor<?xi8>
}

// CHECK-LABEL: @constants_merge(
//  CHECK-NEXT:   arith.constant 13
//  CHECK-NEXT:   arith.addi %arg0, %c13_i32 overflow<nsw> :
func.func @constants_merge(%a: i32) -> i32 {
  %c3 = arith.constant 3 : i32
  %c10 = arith.constant 10 : i32
  %0 = arith.addi %a, %c3 overflow<nsw, nuw> : i32
  %1 = arith.addi %0, %c10 overflow<nsw> : i32
  return %1 : i32
}

// CHECK-LABEL: @constants_merge_through_negation(
//  CHECK-NEXT:   arith.constant 7
//  CHECK-NEXT:   arith.subi %c7_i32, %arg0
func.func @constants_merge_through_negation(%a: i32) -> i32 {
  %c3 = arith.constant 3 : i32
  %c10 = arith.constant 10 : i32
  %0 = arith.addi %a, %c3 : i32
  %1 = arith.subi %c10, %0 : i32
  return %1 : i32
}

// -100 + 100 + 100 does not overflow, but -100 + -56 does.
// CHECK-LABEL: @merged_constant_wraps(
//  CHECK-NEXT:   arith.constant -56
//  CHECK-NEXT:   arith.addi %arg0, %c-56_i8 : i8
func.func @merged_constant_wraps(%byte: i8) -> i8 {
  %c100 = arith.constant 100 : i8
  %0 = arith.addi %byte, %c100 overflow<nsw> : i8
  %1 = arith.addi %0, %c100 overflow<nsw> : i8
  return %1 : i8
}

// CHECK-LABEL: @negated_term(
//  CHECK-NEXT:   arith.subi %arg0, %arg1 : i32
func.func @negated_term(%a: i32, %b: i32) -> i32 {
  %minus_one = arith.constant -1 : i32
  %0 = arith.muli %b, %minus_one : i32
  %1 = arith.addi %0, %a overflow<nuw> : i32
  return %1 : i32
}

// CHECK-LABEL: @minuend_cancels(
//  CHECK-NEXT:   arith.constant 0
//  CHECK-NEXT:   %0 = arith.subi %arg0, %arg1
//  CHECK-NEXT:   arith.subi %c0_i32, %arg1
//  CHECK-NEXT:   arith.subi %0, %arg1
func.func @minuend_cancels(%a: i32, %b: i32) -> (i32, i32) {
  %0 = arith.subi %a, %b : i32
  %1 = arith.subi %0, %a : i32
  %2 = arith.subi %0, %b : i32
  return %1, %2 : i32, i32
}
