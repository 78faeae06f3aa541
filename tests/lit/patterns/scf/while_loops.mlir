// RUN: minimlir-opt %s --split-input-file --canonicalize | FileCheck %s

func.func private @more() -> i1
func.func private @next() -> i32
func.func private @note(i1, i1, i1)
func.func private @mix(i32, i32) -> i32

// CHECK-LABEL: @condition_passed_on
// CHECK: %[[R:.*]] = scf.while
// CHECK: @note(%true, %true, %arg0)
// CHECK: return %[[R]]
func.func @condition_passed_on(%other: i1) -> i1 {
  %r:2 = scf.while : () -> (i1, i1) {
    %go = func.call @more() : () -> i1
    scf.condition(%go) %go, %other : i1, i1
  } do {
  ^bb0(%a: i1, %b: i1):
    func.call @note(%a, %a, %b) : (i1, i1, i1) -> ()
    scf.yield
  }
  return %r#0 : i1
}

// CHECK-LABEL: @comparison_repeated
// CHECK: } do {
// CHECK: %[[SWAPPED:.*]] = arith.cmpi slt, %arg0,
// CHECK-NEXT: @note(%true, %false, %[[SWAPPED]])
func.func @comparison_repeated(%limit: i32) {
  %r = scf.while : () -> i32 {
    %x = func.call @next() : () -> i32
    %go = arith.cmpi slt, %x, %limit : i32
    scf.condition(%go) %x : i32
  } do {
  ^bb0(%a: i32):
    %same = arith.cmpi slt, %a, %limit : i32
    %opposite = arith.cmpi sge, %a, %limit : i32
    %swapped = arith.cmpi slt, %limit, %a : i32
    func.call @note(%same, %opposite, %swapped) : (i1, i1, i1) -> ()
    scf.yield
  }
  return
}

// CHECK-LABEL: @arguments_rotate
// CHECK-NEXT: %[[R:.*]]:3 = scf.while (%[[A:.*]] = %arg0, %[[B:.*]] = %arg1, %[[C:.*]] = %arg2)
// CHECK: scf.condition(%{{.*}}) %[[A]], %[[B]], %[[C]] :
// CHECK: ^bb0(%[[P:.*]]: i32, %[[Q:.*]]: i32, %[[S:.*]]: i32):
// CHECK-NEXT: %[[M:.*]] = func.call @mix(%[[Q]], %[[S]])
// CHECK-NEXT: scf.yield %[[M]], %[[S]], %[[P]]
// CHECK: return %[[R]]#1, %[[R]]#2, %[[R]]#0
func.func @arguments_rotate(%x: i32, %y: i32, %z: i32) -> (i32, i32, i32) {
  %r:3 = scf.while (%a = %x, %b = %y, %c = %z) : (i32, i32, i32) -> (i32, i32, i32) {
    %go = func.call @more() : () -> i1
    scf.condition(%go) %b, %c, %a : i32, i32, i32
  } do {
  ^bb0(%b: i32, %c: i32, %a: i32):
    %m = func.call @mix(%b, %c) : (i32, i32) -> i32
    scf.yield %m, %c, %a : i32, i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}

// One result of the `if` is passed twice, and the other is a value of the `before` region.
// CHECK-LABEL: @guarded_tail_moves_down
// CHECK-NOT: scf.if
// CHECK: %[[N:.*]] = func.call @next
// CHECK: scf.condition(%{{.*}}) %{{.*}}, %[[N]] : i32, i32
// CHECK: ^bb0(%{{.*}}: i32, %[[M:.*]]: i32):
// CHECK-NEXT: %[[V:.*]] = func.call @mix(%[[M]], %[[M]])
// CHECK-NEXT: %[[W:.*]] = func.call @mix(%[[V]], %[[V]])
// CHECK-NEXT: @mix(%[[W]], %[[M]])
func.func @guarded_tail_moves_down(%x: i32) -> i32 {
  %r:3 = scf.while (%a = %x) : (i32) -> (i32, i32, i32) {
    %n = func.call @next() : () -> i32
    %go = func.call @more() : () -> i1
    %v:2 = scf.if %go -> (i32, i32) {
      %m = func.call @mix(%n, %n) : (i32, i32) -> i32
      scf.yield %m, %n : i32, i32
    } else {
      scf.yield %a, %a : i32, i32
    }
    scf.condition(%go) %v#0, %v#0, %v#1 : i32, i32, i32
  } do {
  ^bb0(%p: i32, %q: i32, %s: i32):
    %w = func.call @mix(%p, %q) : (i32, i32) -> i32
    %u = func.call @mix(%w, %s) : (i32, i32) -> i32
    scf.yield %u : i32
  }
  return %r#0 : i32
}

// CHECK-LABEL: @tail_with_a_busy_else
// CHECK: scf.if
// CHECK: scf.condition
func.func @tail_with_a_busy_else() {
  scf.while : () -> () {
    %go = func.call @more() : () -> i1
    scf.if %go {
      %a = func.call @next() : () -> i32
    } else {
      %b = func.call @next() : () -> i32
    }
    scf.condition(%go)
  } do {
    scf.yield
  }
  return
}
