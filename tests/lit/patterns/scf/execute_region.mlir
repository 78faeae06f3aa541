// RUN: minimlir-opt %s --split-input-file --canonicalize | FileCheck %s

func.func private @next() -> i32

// CHECK-LABEL: @one_block
// CHECK-NEXT: %[[A:.*]] = call @next
// CHECK-NEXT: scf.execute_region -> i32 no_inline
func.func @one_block() -> (i32, i32) {
  %inlined = scf.execute_region -> i32 {
    %a = func.call @next() : () -> i32
    scf.yield %a : i32
  }
  %kept = scf.execute_region -> i32 no_inline {
    %a = func.call @next() : () -> i32
    scf.yield %a : i32
  }
  return %inlined, %kept : i32, i32
}

// CHECK-LABEL: @blocks_join_a_loop_of_the_function
// CHECK-NEXT: cf.br ^bb1(%arg1 : i32)
// CHECK-NEXT: ^bb1(%[[X:.*]]: i32):
// CHECK-NEXT: %[[A:.*]] = call @next
// CHECK-NEXT: cf.cond_br %arg0, ^bb2, ^bb3(%[[X]] : i32)
// CHECK: ^bb3(%[[R:.*]]: i32):
// CHECK-NEXT: %[[SAME:.*]] = arith.cmpi eq, %[[R]], %[[A]]
// CHECK-NEXT: cf.cond_br %[[SAME]], ^bb1(%[[R]] : i32), ^bb4
func.func @blocks_join_a_loop_of_the_function(%c: i1, %start: i32) -> i32 {
  cf.br ^loop(%start : i32)
^loop(%x: i32):
  %a = func.call @next() : () -> i32
  %r = scf.execute_region -> i32 {
    cf.cond_br %c, ^fresh, ^stale
  ^fresh:
    %b = func.call @next() : () -> i32
    scf.yield %b : i32
  ^stale:
    scf.yield %x : i32
  }
  %same = arith.cmpi eq, %r, %a : i32
  cf.cond_br %same, ^loop(%r : i32), ^exit
^exit:
  return %r : i32
}

// CHECK-LABEL: @parent_holds_one_block
// CHECK-NEXT: scf.if
// CHECK-NEXT: scf.execute_region
func.func @parent_holds_one_block(%c: i1, %d: i1) {
  scf.if %c {
    scf.execute_region {
      cf.cond_br %d, ^busy, ^idle
    ^busy:
      %a = func.call @next() : () -> i32
      scf.yield
    ^idle:
      scf.yield
    }
  }
  return
}

// CHECK-LABEL: @region_never_yields
// CHECK-NEXT: ub.unreachable
// CHECK-NEXT: }
func.func @region_never_yields() -> i32 {
  %r = scf.execute_region -> i32 {
    ub.unreachable
  }
  return %r : i32
}
