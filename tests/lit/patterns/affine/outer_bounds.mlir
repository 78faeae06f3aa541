// RUN: minimlir-opt %s --canonicalize --verify-rewrites | FileCheck %s

// %d#0 may be 3 or more, so nothing may say that %x lies below 96.
// CHECK-LABEL: func @inner_bound_is_no_promise
// CHECK: %[[D:.*]]:2 = affine.delinearize_index %arg0 into (8)
// CHECK-NEXT: affine.linearize_index [%[[D]]#0, %arg1] by (12, 16)
func.func @inner_bound_is_no_promise(%x: index, %y: index) -> index {
  %zero = arith.constant 0 : index
  %d:3 = affine.delinearize_index %x into (4, 8) : index, index, index
  %r = affine.linearize_index [%zero, %d#0, %d#1, %y] by (2, 3, 4, 16) : index
  return %r : index
}

// CHECK-LABEL: func @disjoint_bound_is_one
// CHECK: affine.delinearize_index %arg0 into (12, 8)
func.func @disjoint_bound_is_one(%x: index, %y: index) -> index {
  %d:3 = affine.delinearize_index %x into (4, 8) : index, index, index
  %r = affine.linearize_index disjoint [%d#0, %d#1, %y] by (3, 4, 16) : index
  return %r : index
}

// Where the bound is broken, only the linearization is poison.
// CHECK-LABEL: func @digit_has_another_use
// CHECK-NOT: into (12, 8)
// CHECK: return
func.func @digit_has_another_use(%x: index, %y: index) -> (index, index) {
  %d:3 = affine.delinearize_index %x into (4, 8) : index, index, index
  %r = affine.linearize_index disjoint [%d#0, %d#1, %y] by (3, 4, 16) : index
  return %r, %d#0 : index, index
}

// CHECK-LABEL: func @bound_may_be_zero
// CHECK: affine.delinearize_index %arg0 into (8)
func.func @bound_may_be_zero(%x: index, %y: index, %n: index) -> index {
  %d:3 = affine.delinearize_index %x into (4, 8) : index, index, index
  %r = affine.linearize_index disjoint [%d#0, %d#1, %y] by (%n, 4, 16) : index
  return %r : index
}
