// RUN: minimlir-opt %s --split-input-file --canonicalize | FileCheck %s

func.func private @note(i8)

// CHECK-LABEL: @bounds_are_signed_or_unsigned
// CHECK-NOT: scf.for %
// CHECK: scf.for unsigned
// CHECK-NOT: scf.for
func.func @bounds_are_signed_or_unsigned() {
  %c1 = arith.constant 1 : i8
  %c200 = arith.constant 200 : i8
  scf.for %i = %c1 to %c200 step %c1 : i8 { func.call @note(%i) : (i8) -> () }
  scf.for unsigned %i = %c1 to %c200 step %c1 : i8 { func.call @note(%i) : (i8) -> () }
  scf.for unsigned %i = %c200 to %c1 step %c1 : i8 { func.call @note(%i) : (i8) -> () }
  return
}

// The distance between the bounds does not fit in the type.
// CHECK-LABEL: @span_wider_than_the_type
// CHECK: scf.for
func.func @span_wider_than_the_type() {
  %low = arith.constant -100 : i8
  %high = arith.constant 100 : i8
  %c50 = arith.constant 50 : i8
  scf.for %i = %low to %high step %c50 : i8 { func.call @note(%i) : (i8) -> () }
  return
}

// CHECK-LABEL: @unsigned_step_with_its_top_bit_set
// CHECK-NEXT: %[[START:.*]] = arith.constant 3 : i8
// CHECK-NEXT: call @note(%[[START]])
// CHECK-NEXT: return
func.func @unsigned_step_with_its_top_bit_set() {
  %c3 = arith.constant 3 : i8
  %c9 = arith.constant 9 : i8
  %c200 = arith.constant 200 : i8
  scf.for unsigned %i = %c3 to %c9 step %c200 : i8 { func.call @note(%i) : (i8) -> () }
  return
}

// Only a sum that cannot wrap, in the loop's own sense, lies above its first term.
// CHECK-LABEL: @upper_bound_is_a_sum
// CHECK: call @note(%arg0)
// CHECK-NEXT: scf.for unsigned
// CHECK: scf.for %
// CHECK-NOT: scf.for
func.func @upper_bound_is_a_sum(%x: i8, %step: i8) {
  %c4 = arith.constant 4 : i8
  %safe = arith.addi %x, %c4 overflow<nsw> : i8
  %wrapping = arith.addi %x, %c4 : i8
  scf.for %i = %x to %safe step %c4 : i8 { func.call @note(%i) : (i8) -> () }
  scf.for unsigned %i = %x to %safe step %c4 : i8 { func.call @note(%i) : (i8) -> () }
  scf.for %i = %x to %wrapping step %c4 : i8 { func.call @note(%i) : (i8) -> () }
  scf.for %i = %x to %x step %step : i8 { func.call @note(%i) : (i8) -> () }
  return
}

// -----

// CHECK-LABEL: @empty_bodies
// CHECK: %[[MAYBE:.*]] = scf.for %{{.*}} to %arg0
// CHECK: %[[LAST:.*]] = scf.for
// CHECK: return %arg2, %[[MAYBE]], %[[LAST]]
func.func @empty_bodies(%n: index, %x: index, %y: index) -> (index, index, index) {
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %runs = scf.for %i = %c1 to %c9 step %c1 iter_args(%a = %x) -> index { scf.yield %y : index }
  %maybe = scf.for %i = %c1 to %n step %c1 iter_args(%a = %x) -> index { scf.yield %y : index }
  %last = scf.for %i = %c1 to %c9 step %c1 iter_args(%a = %x) -> index { scf.yield %i : index }
  return %runs, %maybe, %last : index, index, index
}
