// RUN: minimlir-opt %s --view-op-graph -o %t 2>&1 | FileCheck %s
// RUN: minimlir-opt %s --view-op-graph=max-label-len=9 -o %t 2>&1 | FileCheck %s --check-prefix=SHORT

// CHECK: digraph G {
// CHECK: label = "func.func @\"a\\22&amp;lt;\"(%arg0: i32) -> i32 {...}"
// CHECK: [[X:n[0-9]+]] [label = "%arg0: i32", shape = ellipse];
// CHECK: [[SUM:n[0-9]+]] [label = "%0 = arith.addi %arg0, %arg0 : i32"];
// CHECK: [[JUMP:n[0-9]+]] [label = "cf.br ^bb1"];
// CHECK: [[END:n[0-9]+]] [label = "func.return %0 : i32"];
// CHECK: [[X]] -> [[SUM]] [label = "%arg0"];
// CHECK: [[X]] -> [[SUM]] [label = "%arg0"];
// CHECK: [[SUM]] -> [[END]] [label = "%0"];
// CHECK: [[JUMP]] -> [[END]] [style = dashed];
// SHORT: label = "%0 = arit..."
func.func @"a\"&lt;"(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32
  cf.br ^end
^end:
  return %sum : i32
}
