// RUN: minimlir-opt %s --cse --canonicalize --mlir-print-ir-after-all --mlir-print-ir-before=cse -o %t 2>&1 | FileCheck %s
// RUN: minimlir-opt %s -p 'builtin.module(func.func(cse,canonicalize))' --mlir-print-ir-after-all --mlir-print-ir-after-change \
// RUN:   --mlir-print-ir-module-scope -o %t 2>&1 | FileCheck %s --check-prefix=CHANGE

//      CHECK: IR Dump Before CSE (cse)
//      CHECK:   arith.andi
//      CHECK: IR Dump After CSE (cse)
//      CHECK:   arith.andi
//  CHECK-NOT: IR Dump Before
//      CHECK: IR Dump After Canonicalizer (canonicalize)
//      CHECK:   return %arg0

//  CHANGE-NOT: (cse)
//      CHANGE: IR Dump After Canonicalizer (canonicalize) ('func.func' operation: @f)
// CHANGE-NEXT: module {
func.func @f(%x: i32) -> i32 {
  %0 = arith.andi %x, %x : i32
  return %0 : i32
}
