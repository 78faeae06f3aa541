// RUN: minimlir-opt %s --pass-pipeline='builtin.module(func.func(canonicalize{top-down=false max-iterations=3}, cse))' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,TOP
// RUN: minimlir-opt -p 'any(builtin.module(any(canonicalize)))' < %s | FileCheck %s --check-prefixes=CHECK,INNER

// CHECK-LABEL: @top
//    TOP-NEXT:   return %arg0
//  INNER-NEXT:   arith.andi
func.func @top(%x: i32) -> i32 {
  %0 = arith.andi %x, %x : i32
  return %0 : i32
}

module {
  // CHECK-LABEL: @inner
  //    TOP-NEXT:   arith.andi
  //  INNER-NEXT:   return %arg0
  func.func @inner(%x: i32) -> i32 {
    %0 = arith.andi %x, %x : i32
    return %0 : i32
  }
}
