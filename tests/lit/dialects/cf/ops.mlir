// RUN: minimlir-opt %s | FileCheck %s
// RUN: minimlir-opt %s --mlir-print-op-generic | minimlir-opt | FileCheck %s

// CHECK-LABEL: @branches
//  CHECK-NEXT:   cf.assert %arg2, "a \22quoted\22 reason" {tag}
//  CHECK-NEXT:   cf.br ^bb1(%arg0, %arg1 : i32, f32)
//  CHECK-NEXT: ^bb1(%0: i32, %1: f32):
//  CHECK-NEXT:   cf.cond_br %arg2 weights([9, 1]), ^bb1(%0, %1 : i32, f32), ^bb2 {tag}
//  CHECK-NEXT: ^bb2:
func.func @branches(%a: i32, %x: f32, %p: i1) {
  cf.assert %p, "a \"quoted\" reason" {tag}
  cf.br ^loop(%a, %x : i32, f32)
^loop(%0: i32, %1: f32):
  cf.cond_br %p weights([9, 1]), ^loop(%0, %1 : i32, f32), ^done {tag}
^done:
  return
}

// CHECK-LABEL: @switches
//  CHECK-NEXT:   cf.switch %arg0 : i32, [
//  CHECK-NEXT:     default: ^bb1]
//  CHECK-NEXT: ^bb1:
//  CHECK-NEXT:   cf.switch %arg0 : i32, [
//  CHECK-NEXT:     default: ^bb2(%arg1 : f32),
//  CHECK-NEXT:     4294967295: ^bb1,
//  CHECK-NEXT:     4: ^bb2(%arg2 : f32)
//  CHECK-NEXT:   ] {tag}
//  CHECK-NEXT: ^bb2(%0: f32):
func.func @switches(%a: i32, %x: f32, %y: f32) {
  cf.switch %a : i32, [default: ^next]
^next:
  cf.switch %a : i32, [default: ^done(%x : f32), -1: ^next, 4: ^done(%y : f32)] {tag}
^done(%0: f32):
  return
}
