// RUN: minimlir-opt %s | FileCheck %s
// RUN: minimlir-opt %s --mlir-print-op-generic | minimlir-opt | FileCheck %s

// CHECK-LABEL: func.func private @declared(i32 {my.note = 1 : i64}, f32) -> (i32 {my.note}, f32)
func.func private @declared(i32 {my.note = 1}, f32) -> (i32 {my.note}, f32)

// CHECK-LABEL: func.func nested @returns_function() -> (() -> i32) attributes {no_inline, tag}
func.func nested @returns_function() -> (() -> i32) attributes {no_inline, tag}

// CHECK-LABEL: func.func public @defined(%arg0: i32 {my.note}) -> i32 {
//  CHECK-NEXT:   return {tag} %arg0 : i32
//  CHECK-NEXT: }
func.func public @defined(%a: i32 {my.note}) -> i32 {
  return {tag} %a : i32
}

// CHECK-LABEL: @calls
//  CHECK-NEXT:   %0:2 = call @declared(%arg0, %arg1) {no_inline} : (i32, f32) -> (i32, f32)
//  CHECK-NEXT:   %f = constant @defined : (i32) -> i32
//  CHECK-NEXT:   %1 = call_indirect %f(%arg0) : (i32) -> i32
func.func @calls(%a: i32, %x: f32) {
  %0:2 = func.call @declared(%a, %x) {no_inline} : (i32, f32) -> (i32, f32)
  %1 = func.constant @defined : (i32) -> i32
  %2 = func.call_indirect %1(%a) : (i32) -> i32
  return
}
