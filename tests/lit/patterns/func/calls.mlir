// RUN: minimlir-opt %s --split-input-file --canonicalize | FileCheck %s

func.func private @twice(i32) -> i32

// CHECK-LABEL: @known_and_unknown_callee
// CHECK-SAME: (%[[F:.*]]: (i32) -> i32, %[[X:.*]]: i32)
// CHECK-NEXT: %[[Y:.*]] = call @twice(%[[X]]) : (i32) -> i32
// CHECK-NEXT: call_indirect %[[F]](%[[Y]])
func.func @known_and_unknown_callee(%f: (i32) -> i32, %x: i32) -> i32 {
  %known = func.constant @twice : (i32) -> i32
  %y = func.call_indirect %known(%x) : (i32) -> i32
  %z = func.call_indirect %f(%y) : (i32) -> i32
  return %z : i32
}
