// RUN: minimlir-opt %s --canonicalize --verify-rewrites | FileCheck %s
// RUN: minimlir-opt %s --canonicalize=disable-patterns=extras | FileCheck %s --check-prefix=MLIR

// CHECK-LABEL: @nested
// CHECK-NOT: iter_args
// CHECK-NOT: arith.addf
// CHECK: memref.store
// CHECK-NOT: arith.addf
// CHECK: return
// MLIR: iter_args
func.func @nested(%m: memref<4xf32>, %x: f32, %c: i1, %n: index) {
  %one = arith.constant 1 : index
  %sum = affine.for %i = 0 to 4 iter_args(%outer = %x) -> f32 {
    %part = scf.for %j = %one to %n step %one iter_args(%inner = %outer) -> f32 {
      %next = scf.if %c -> f32 {
        %v = memref.load %m[%i] : memref<4xf32>
        %more = arith.addf %inner, %v : f32
        scf.yield %more : f32
      } else {
        memref.store %x, %m[%i] : memref<4xf32>
        scf.yield %inner : f32
      }
      scf.yield %next : f32
    }
    affine.yield %part : f32
  }
  return
}

// The counter decides when the loop ends, but the product decides nothing.
// CHECK-LABEL: @while
// CHECK: scf.while (%{{.*}} = %c0_i8) : (i8) -> i8
// CHECK-NOT: arith.muli
// CHECK: return
func.func @while(%n: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %r:2 = scf.while (%i = %zero, %p = %n) : (i8, i8) -> (i8, i8) {
    %go = arith.cmpi slt, %i, %n : i8
    scf.condition(%go) %i, %p : i8, i8
  } do {
  ^bb0(%j: i8, %q: i8):
    %next = arith.addi %j, %one : i8
    %product = arith.muli %q, %j : i8
    scf.yield %next, %product : i8, i8
  }
  return %r#0 : i8
}

// Neither result is used, but one value is stored, and the other feeds it.
// CHECK-LABEL: @observed
// CHECK: -> (i32, i32)
func.func @observed(%m: memref<4xi32>, %x: i32) {
  %r:2 = affine.for %i = 0 to 4 iter_args(%a = %x, %b = %x) -> (i32, i32) {
    memref.store %a, %m[%i] : memref<4xi32>
    %sum = arith.addi %a, %b : i32
    %square = arith.muli %b, %b : i32
    affine.yield %sum, %square : i32, i32
  }
  return
}
