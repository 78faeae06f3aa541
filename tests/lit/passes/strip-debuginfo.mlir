// RUN: minimlir-opt %s --strip-debuginfo --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

//      CHECK: func.func @f(%arg0: i32 loc(unknown)) -> i32 attributes {note = loc("kept")} {
// CHECK-NEXT:   cf.br ^bb1(%arg0 : i32) loc(unknown)
// CHECK-NEXT: ^bb1(%0: i32 loc(unknown)):
// CHECK-NEXT:   return %0 : i32 loc(unknown)
// CHECK-NEXT: } loc(unknown)
// CHECK-NEXT: } loc(unknown)
func.func @f(%x: i32 loc("x")) -> i32 attributes {note = loc("kept")} {
  cf.br ^next(%x : i32) loc("a.c":1:2)
^next(%y: i32):
  return %y : i32
}
