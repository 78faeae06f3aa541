// RUN: minimlir-opt %s --split-input-file --canonicalize | FileCheck %s

func.func private @note(i32)

// Without an `else`, there is no region to swap with.
// CHECK-LABEL: @negated_condition
// CHECK: %[[NOT:.*]] = arith.xori
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: @note(%arg2)
// CHECK-NEXT: } else {
// CHECK-NEXT: @note(%arg1)
// CHECK: scf.if %[[NOT]] {
func.func @negated_condition(%c: i1, %x: i32, %y: i32) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
    func.call @note(%x) : (i32) -> ()
  } else {
    func.call @note(%y) : (i32) -> ()
  }
  func.call @note(%x) : (i32) -> ()
  scf.if %not {
    func.call @note(%x) : (i32) -> ()
  }
  return
}

// -----

func.func private @note(i32)
func.func private @next() -> i32

// CHECK-LABEL: @neighbours_share_a_test
// CHECK-NEXT: %[[R:.*]] = scf.if %arg0 -> (i32) {
// CHECK-NEXT: %[[A:.*]] = func.call @next
// CHECK-NEXT: scf.yield %[[A]]
// CHECK-NEXT: } else {
// CHECK-NEXT: @note(%arg2)
// CHECK-NEXT: scf.yield %arg2
// CHECK-NEXT: }
// CHECK-NEXT: scf.if %arg1 {
// CHECK-NEXT: @note(%[[R]])
func.func @neighbours_share_a_test(%c: i1, %d: i1, %x: i32) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %r = scf.if %c -> i32 {
    %a = func.call @next() : () -> i32
    scf.yield %a : i32
  } else {
    scf.yield %x : i32
  }
  scf.if %not {
    func.call @note(%r) : (i32) -> ()
  }
  scf.if %d {
    func.call @note(%r) : (i32) -> ()
  }
  return
}

// -----

func.func private @next() -> i32

// CHECK-LABEL: @nest_with_one_fallback
// CHECK-NEXT: %[[BOTH:.*]] = arith.andi %arg0, %arg1
// CHECK-NEXT: %[[S:.*]] = arith.select %arg0, %arg3, %arg2
// CHECK-NEXT: %[[R:.*]] = scf.if %[[BOTH]] -> (i32)
// CHECK-NOT: scf.if
// CHECK: return %[[R]], %[[S]]
func.func @nest_with_one_fallback(%c: i1, %d: i1, %x: i32, %y: i32) -> (i32, i32) {
  %r:2 = scf.if %c -> (i32, i32) {
    %inner = scf.if %d -> i32 {
      %a = func.call @next() : () -> i32
      scf.yield %a : i32
    } else {
      scf.yield %x : i32
    }
    scf.yield %inner, %y : i32, i32
  } else {
    scf.yield %x, %x : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}

// CHECK-LABEL: @nest_with_two_fallbacks
// CHECK-NEXT: scf.if %arg0
// CHECK-NEXT: scf.if %arg1
func.func @nest_with_two_fallbacks(%c: i1, %d: i1, %x: i32, %y: i32) -> i32 {
  %r = scf.if %c -> i32 {
    %inner = scf.if %d -> i32 {
      %a = func.call @next() : () -> i32
      scf.yield %a : i32
    } else {
      scf.yield %x : i32
    }
    scf.yield %inner : i32
  } else {
    scf.yield %y : i32
  }
  return %r : i32
}

// -----

func.func private @note(i1)

// CHECK-LABEL: @condition_is_known_in_each_region
// CHECK: @note(%true)
// CHECK: @note(%false)
// CHECK: @note(%arg0)
func.func @condition_is_known_in_each_region(%c: i1) {
  scf.if %c {
    func.call @note(%c) : (i1) -> ()
  } else {
    func.call @note(%c) : (i1) -> ()
  }
  func.call @note(%c) : (i1) -> ()
  return
}

// CHECK-LABEL: @idle_else
// CHECK-NOT: else
func.func @idle_else(%c: i1, %d: i1) {
  scf.if %c {
    func.call @note(%d) : (i1) -> ()
  } else {
  }
  return
}

// CHECK-LABEL: @constant_conditions
// CHECK-NEXT: call @note(%arg1)
// CHECK-NEXT: return
func.func @constant_conditions(%c: i1, %d: i1) {
  %false = arith.constant false
  scf.if %false {
    func.call @note(%c) : (i1) -> ()
  }
  scf.if %false {
    func.call @note(%c) : (i1) -> ()
  } else {
    func.call @note(%d) : (i1) -> ()
  }
  return
}

// -----

// The division must stay under its guard.
// CHECK-LABEL: @outer_values_become_selects
// CHECK-NEXT: %[[S:.*]] = arith.select %arg0, %arg1, %arg2
// CHECK-NEXT: %[[R:.*]] = scf.if %arg0 -> (i32) {
// CHECK-NEXT: arith.divsi
// CHECK: return %[[S]], %[[R]], %arg1
func.func @outer_values_become_selects(%c: i1, %x: i32, %y: i32) -> (i32, i32, i32) {
  %r:3 = scf.if %c -> (i32, i32, i32) {
    %q = arith.divsi %x, %y : i32
    scf.yield %x, %q, %x : i32, i32, i32
  } else {
    scf.yield %y, %y, %x : i32, i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}

// -----

// The constants come from folds, so they are still inside the regions when the `if` is seen again.
// CHECK-LABEL: @yields_its_condition
// CHECK: %[[NOT:.*]] = arith.xori %arg0, %true
// CHECK-NEXT: return %arg0, %[[NOT]]
func.func @yields_its_condition(%c: i1, %x: i32) -> (i1, i1) {
  %r:2 = scf.if %c -> (i1, i1) {
    %yes = arith.cmpi eq, %x, %x : i32
    %no = arith.cmpi ne, %x, %x : i32
    scf.yield %yes, %no : i1, i1
  } else {
    %yes = arith.cmpi sle, %x, %x : i32
    %no = arith.cmpi slt, %x, %x : i32
    scf.yield %no, %yes : i1, i1
  }
  return %r#0, %r#1 : i1, i1
}

// -----

// CHECK-LABEL: @selectors
// CHECK-NEXT: %[[R:.*]] = scf.index_switch %arg0
// CHECK: return %arg1, %arg2, %[[R]]
func.func @selectors(%i: index, %x: i32, %y: i32) -> (i32, i32, i32) {
  %c7 = arith.constant 7 : index
  %hit = scf.index_switch %c7 -> i32 case 7 { scf.yield %x : i32 } default { scf.yield %y : i32 }
  %miss = scf.index_switch %c7 -> i32 case -7 { scf.yield %x : i32 } default { scf.yield %y : i32 }
  %open = scf.index_switch %i -> i32 case 7 { scf.yield %x : i32 } default { scf.yield %y : i32 }
  return %hit, %miss, %open : i32, i32, i32
}

// -----

func.func private @found()

// The outer test keeps a shift that is too long, and so poison, from deciding a branch.
// CHECK-LABEL: @outer_test_guards_a_shift
// CHECK: scf.if
// CHECK-NEXT: scf.if
func.func @outer_test_guards_a_shift(%bits: i8, %places: i8) {
  %c8 = arith.constant 8 : i8
  %fits = arith.cmpi ult, %places, %c8 : i8
  %shifted = arith.shrui %bits, %places : i8
  %is_set = arith.trunci %shifted : i8 to i1
  scf.if %fits {
    scf.if %is_set {
      func.call @found() : () -> ()
    }
  }
  return
}
