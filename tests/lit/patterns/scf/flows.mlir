// RUN: minimlir-opt %s --split-input-file --canonicalize | FileCheck %s

func.func private @mix(i32, i32) -> i32

// CHECK-LABEL: @values_that_only_go_round
// CHECK: %[[R:.*]]:2 = scf.for {{.*}} iter_args(%[[C:.*]] = %arg1, %[[D:.*]] = %arg2)
// CHECK-NEXT: scf.yield %[[D]], %[[C]]
// CHECK: return %arg1, %[[R]]#0
func.func @values_that_only_go_round(%n: index, %x: i32, %y: i32) -> (i32, i32) {
  %end = arith.muli %n, %n : index
  %r:4 = scf.for %i = %n to %end step %n iter_args(%a = %x, %b = %x, %c = %x, %d = %y) -> (i32, i32, i32, i32) {
    scf.yield %b, %a, %d, %c : i32, i32, i32, i32
  }
  return %r#0, %r#2 : i32, i32
}

// CHECK-LABEL: @twins_and_a_stranger
// CHECK-NEXT: %[[R:.*]]:2 = scf.for {{.*}} iter_args(%[[A:.*]] = %arg2, %{{.*}} = %arg3) -> (i32, i32) {
// CHECK-NEXT: @mix(%[[A]], %[[A]])
// CHECK: } {tag}
// CHECK-NEXT: return %[[R]]#0, %[[R]]#0, %[[R]]#1
func.func @twins_and_a_stranger(%n: index, %m: index, %x: i32, %y: i32) -> (i32, i32, i32) {
  %r:3 = scf.for %i = %n to %m step %n iter_args(%a = %x, %b = %x, %c = %y) -> (i32, i32, i32) {
    %z = func.call @mix(%a, %b) : (i32, i32) -> i32
    scf.yield %z, %z, %z : i32, i32, i32
  } {tag}
  return %r#0, %r#1, %r#2 : i32, i32, i32
}

// CHECK-LABEL: @while_sheds_on_both_sides
// CHECK-NEXT: %[[R:.*]] = scf.while (%[[A:.*]] = %arg0) : (i32) -> i32 {
// CHECK-NEXT: %[[Z:.*]] = func.call @mix(%[[A]], %arg1)
// CHECK: scf.condition(%{{.*}}) %[[Z]] : i32
// CHECK: return %[[R]], %[[R]]
func.func @while_sheds_on_both_sides(%x: i32, %y: i32) -> (i32, i32) {
  %r:3 = scf.while (%a = %x, %fixed = %y, %unused = %y) : (i32, i32, i32) -> (i32, i32, i32) {
    %z = func.call @mix(%a, %fixed) : (i32, i32) -> i32
    %more = arith.cmpi slt, %z, %y : i32
    scf.condition(%more) %z, %fixed, %z : i32, i32, i32
  } do {
  ^bb0(%p: i32, %fixed: i32, %q: i32):
    scf.yield %q, %fixed, %p : i32, i32, i32
  }
  return %r#0, %r#2 : i32, i32
}

// CHECK-LABEL: @inner_value_cannot_leave
// CHECK-NEXT: %[[R:.*]] = scf.execute_region -> i32 no_inline
// CHECK: return %[[R]], %arg0
func.func @inner_value_cannot_leave(%x: i32) -> (i32, i32) {
  %r:3 = scf.execute_region -> (i32, i32, i32) no_inline {
    %z = func.call @mix(%x, %x) : (i32, i32) -> i32
    scf.yield %z, %x, %z : i32, i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
