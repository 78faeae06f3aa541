// RUN: minimlir-opt %s --mlir-print-debuginfo | FileCheck %s
// RUN: minimlir-opt %s --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s --check-prefix=LOCAL

// An argument's location is written in place; an op's is an alias at the end of the file.
// CHECK:      #[[X:loc[0-9]*]] = loc("x")
// CHECK:      func.func @f(%arg0: i32 loc("x")) {
// CHECK-NEXT:   affine.for %arg1 loc("counter") = 0 to 2 {
// CHECK-NEXT:   } loc(#[[RANGE:loc[0-9]*]])
// CHECK-NEXT:   return loc(#[[CALL:loc[0-9]*]])
// CHECK:      #[[RANGE]] = loc("a.py":1:2 to :7)
// CHECK:      #[[CALL]] = loc(callsite(#[[X]] at #[[RANGE]]))
// LOCAL:      return loc(callsite("x" at "a.py":1:2 to :7))
// LOCAL-NEXT: } loc("{{.*}}locations.mlir":14:1)
func.func @f(%a: i32 loc("x")) {
  affine.for %i loc("counter") = 0 to 2 {
  } loc(#range)
  return loc(#call)
}
#range = loc("a.py":1:2 to 1:7)
#call = loc(callsite("x" at #range))
