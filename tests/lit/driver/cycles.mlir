// RUN: minimlir-opt %s --allow-unregistered-dialect --canonicalize=test-convergence --cse | FileCheck %s

// What is computed from itself stays, and so does what uses it.
// CHECK-LABEL: "toy.itself"
// CHECK:       %[[SUM:.*]] = arith.addi %[[SUM]], %c0_i8
// CHECK-NEXT:  %[[CAST:.*]] = memref.cast %[[CAST]]
// CHECK-NEXT:  memref.store %[[SUM]], %[[CAST]][]
"toy.itself"() ({
  %zero = arith.constant 0 : i8
  %sum = arith.addi %sum, %zero : i8
  %cast = memref.cast %cast : memref<i8> to memref<i8>
  memref.store %sum, %cast[] : memref<i8>
}) : () -> ()

// A cycle through an unknown op hinders no rule.
// CHECK-LABEL: "toy.circuit"
// CHECK-NEXT:  %[[STATE:.*]] = "toy.register"(%[[STATE]])
"toy.circuit"() ({
  %zero = arith.constant 0 : i8
  %next = arith.addi %state, %zero : i8
  %state = "toy.register"(%next) : (i8) -> i8
}) : () -> ()
