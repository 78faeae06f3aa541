// RUN: minimlir-opt %s | FileCheck %s
// RUN: minimlir-opt %s --mlir-print-op-generic | minimlir-opt | FileCheck %s

// CHECK-LABEL: module @library attributes {my.version = 2 : i64, sym_visibility = "private"} {
//  CHECK-NEXT:   module {
//  CHECK-NEXT:   }
//  CHECK-NEXT: }
module @library attributes {my.version = 2, sym_visibility = "private"} {
  module {}
}

// CHECK-LABEL: @casts
//  CHECK-NEXT:   %0:2 = builtin.unrealized_conversion_cast %arg0, %arg1 : i32, f32 to i64, index {tag}
//  CHECK-NEXT:   %1 = builtin.unrealized_conversion_cast to i8
func.func @casts(%a: i32, %x: f32) {
  %0:2 = builtin.unrealized_conversion_cast %a, %x : i32, f32 to i64, index {tag}
  %1 = builtin.unrealized_conversion_cast to i8
  return
}
