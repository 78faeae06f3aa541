// RUN: minimlir-opt %s --split-input-file --canonicalize | FileCheck %s

// CHECK-LABEL: @only_a_true_assertion_goes
// CHECK-NOT: "holds"
// CHECK: cf.assert %arg0, "unknown"
// CHECK-NEXT: cf.assert %false, "fails"
func.func @only_a_true_assertion_goes(%c: i1) {
  %true = arith.constant true
  %false = arith.constant false
  cf.assert %true, "holds"
  cf.assert %c, "unknown"
  cf.assert %false, "fails"
  return
}
