// RUN: minimlir-opt %s --loop-invariant-code-motion --verify-rewrites | FileCheck %s

// CHECK-LABEL: @nested
// CHECK-NEXT: arith.addi %arg1, %arg1
// CHECK-NEXT: affine.for
// CHECK-NEXT: arith.muli
// CHECK-NEXT: scf.for
// CHECK-NEXT: memref.load
func.func @nested(%m: memref<4xindex>, %n: index, %step: index) {
  affine.for %i = 0 to 4 {
    scf.for %j = %i to %n step %step {
      %a = arith.addi %n, %n : index
      %b = arith.muli %a, %i : index
      %old = memref.load %m[%i] : memref<4xindex>
      %new = arith.addi %old, %b : index
      memref.store %new, %m[%i] : memref<4xindex>
    }
  }
  return
}

// The loop may be all that keeps these from a divisor of zero, or from an index out of bounds.
// CHECK-LABEL: @guarded
// CHECK: arith.divsi %arg0, %c3
// CHECK-NEXT: affine.for
// CHECK-NEXT: arith.divsi
// CHECK-NEXT: arith.divsi
// CHECK-NEXT: arith.remui
// CHECK-NEXT: tensor.extract
func.func @guarded(%x: index, %n: index, %t: tensor<?xindex>) -> (index, index, index, index, index) {
  %three = arith.constant 3 : index
  %minus = arith.constant -1 : index
  %r:5 = affine.for %i = 0 to %n iter_args(%p = %x, %q = %x, %u = %x, %v = %x, %w = %x) -> (index, index, index, index, index) {
    %a = arith.divsi %x, %three : index
    %b = arith.divsi %x, %minus : index
    %c = arith.divsi %x, %n : index
    %d = arith.remui %x, %n : index
    %e = tensor.extract %t[%three] : tensor<?xindex>
    affine.yield %a, %b, %c, %d, %e : index, index, index, index, index
  }
  return %r#0, %r#1, %r#2, %r#3, %r#4 : index, index, index, index, index
}

// The first iteration reaches the first remainder, but the assertion guards the second.
// CHECK-LABEL: @certain
// CHECK-NEXT: arith.remui %arg0, %arg1
// CHECK-NEXT: affine.for
// CHECK-NEXT: cf.assert
// CHECK-NEXT: arith.remui %arg1, %arg0
func.func @certain(%x: i32, %y: i32, %ok: i1) -> (i32, i32) {
  %r:2 = affine.for %i = 0 to 2 iter_args(%p = %x, %q = %x) -> (i32, i32) {
    %a = arith.remui %x, %y : i32
    cf.assert %ok, "x is zero"
    %b = arith.remui %y, %x : i32
    affine.yield %a, %b : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
