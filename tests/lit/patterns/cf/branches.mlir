// RUN: minimlir-opt %s --split-input-file --canonicalize | FileCheck %s

// CHECK-LABEL: @straight_line
// CHECK-NEXT: %[[SUM:.*]] = arith.muli %arg0, %arg0
// CHECK-NEXT: return %[[SUM]]
func.func @straight_line(%x: i32) -> i32 {
  cf.br ^square(%x : i32)
^square(%y: i32):
  %z = arith.muli %y, %y : i32
  cf.br ^exit
^exit:
  return %z : i32
}

// -----

func.func private @work()

// CHECK-LABEL: @hops_swap_their_values
// CHECK-NEXT: cf.cond_br %arg0 weights([1, 9]), ^bb1, ^bb2(%arg2, %arg1 : i32, i32)
// CHECK: call @work
// CHECK-NEXT: cf.br ^bb2(%arg1, %arg2 : i32, i32)
func.func @hops_swap_their_values(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  cf.br ^start
^busy:
  call @work() : () -> ()
  cf.br ^hop(%y, %x : i32, i32)
^start:
  cf.cond_br %c weights([1, 9]), ^busy, ^hop(%x, %y : i32, i32)
^hop(%a: i32, %b: i32):
  cf.br ^exit(%b, %a : i32, i32)
^exit(%p: i32, %q: i32):
  return %p, %q : i32, i32
}

// -----

// The argument of the empty block is used further on, so the block must stay.
// CHECK-LABEL: @hop_defines_a_value
// CHECK: ^bb1(%[[A:.*]]: i32):
// CHECK-NEXT: cf.br ^bb2
// CHECK: return %[[A]]
func.func private @again() -> i1
func.func @hop_defines_a_value(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^hop(%x : i32), ^other
^hop(%a: i32):
  cf.br ^loop
^loop:
  %more = call @again() : () -> i1
  cf.cond_br %more, ^loop, ^exit
^other:
  %ignored = call @again() : () -> i1
  cf.br ^hop(%y : i32)
^exit:
  return %a : i32
}

// -----

// CHECK-LABEL: @ring_of_empty_blocks
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: cf.br ^bb1
func.func @ring_of_empty_blocks(%c: i1) {
  cf.cond_br %c, ^a, ^exit
^a:
  cf.br ^b
^b:
  cf.br ^a
^exit:
  return
}

// -----

// CHECK-LABEL: @known_condition
// CHECK-NEXT: return %arg1
func.func @known_condition(%x: i32, %y: i32) -> i32 {
  %false = arith.constant false
  cf.cond_br %false, ^first, ^second
^first:
  return %x : i32
^second:
  return %y : i32
}

// -----

// CHECK-LABEL: @both_edges_to_one_block
// CHECK-NEXT: %[[S:.*]] = arith.select %arg0, %arg1, %arg2
// CHECK-NEXT: return %[[S]], %arg1
func.func @both_edges_to_one_block(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  cf.cond_br %c, ^exit(%x, %x : i32, i32), ^exit(%y, %x : i32, i32)
^exit(%a: i32, %b: i32):
  return %a, %b : i32, i32
}

// -----

// CHECK-LABEL: @no_select_for_a_shared_block
// CHECK: cf.cond_br %arg1, ^bb2(%arg2 : i32), ^bb2(%arg3 : i32)
func.func @no_select_for_a_shared_block(%c: i1, %d: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^choose, ^exit(%x : i32)
^choose:
  cf.cond_br %d, ^exit(%x : i32), ^exit(%y : i32)
^exit(%a: i32):
  return %a : i32
}

// -----

// CHECK-LABEL: @condition_is_known_behind_its_branch
// CHECK: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: return %true
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: return %arg2
func.func @condition_is_known_behind_its_branch(%c: i1, %x: i1, %y: i1) -> i1 {
  cf.br ^start
^holds:
  return %c : i1
^fails:
  cf.cond_br %c, ^never, ^always
^start:
  cf.cond_br %c, ^holds, ^fails
^never:
  return %x : i1
^always:
  return %y : i1
}

// -----

// CHECK-LABEL: @condition_is_unknown_at_a_join
// CHECK: return %arg0
func.func private @work()
func.func @condition_is_unknown_at_a_join(%c: i1) -> i1 {
  cf.cond_br %c, ^busy, ^join
^busy:
  call @work() : () -> ()
  cf.br ^join
^join:
  return %c : i1
}

// -----

// A call before `ub.unreachable` may never return, so its block can be reached.
// CHECK-LABEL: @edge_to_undefined_behaviour
// CHECK-NEXT: cf.cond_br %arg1, ^bb1, ^bb2
// CHECK: call @abort
func.func private @abort()
func.func @edge_to_undefined_behaviour(%c: i1, %d: i1) {
  cf.cond_br %c, ^undefined, ^next
^undefined:
  ub.unreachable
^next:
  cf.cond_br %d, ^fatal, ^exit
^fatal:
  call @abort() : () -> ()
  ub.unreachable
^exit:
  return
}
