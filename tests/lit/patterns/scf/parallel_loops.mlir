// RUN: minimlir-opt %s --split-input-file --canonicalize | FileCheck %s

func.func private @note(index, index)

// CHECK-LABEL: @forall_axes
// CHECK: scf.forall (%[[J:.*]]) = (0) to (%arg0) step (2) {
// CHECK-NEXT: @note(%c5, %[[J]])
// CHECK-NOT: scf.forall
func.func @forall_axes(%n: index) {
  %c2 = arith.constant 2 : index
  scf.forall (%i, %j) = (5, 0) to (7, %n) step (%c2, %c2) { func.call @note(%i, %j) : (index, index) -> () }
  scf.forall (%i, %j) in (%n, 0) { func.call @note(%i, %j) : (index, index) -> () }
  return
}

// CHECK-LABEL: @mapped_axes_stay
// CHECK: scf.forall (%{{.*}}, %[[J:.*]]) in (1, 2) {
// CHECK-NEXT: @note(%c0, %[[J]])
func.func @mapped_axes_stay() {
  scf.forall (%i, %j) in (1, 2) {
    func.call @note(%i, %j) : (index, index) -> ()
  } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
  return
}

// CHECK-LABEL: @parallel_axes
// CHECK: scf.parallel (%[[J:.*]]) = (%c1) to (%arg0) step (%c1) {
// CHECK-NEXT: @note(%c1, %[[J]])
// CHECK-NOT: scf.parallel
func.func @parallel_axes(%n: index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%i, %j) = (%c1, %c1) to (%c2, %n) step (%c1, %c1) { func.call @note(%i, %j) : (index, index) -> () }
  scf.parallel (%i, %j) = (%c2, %c1) to (%c1, %n) step (%c1, %c1) { func.call @note(%i, %j) : (index, index) -> () }
  return
}

// CHECK-LABEL: @square_and_triangle
// CHECK-NEXT: scf.parallel (%[[I:.*]], %[[J:.*]]) = (%arg0, %arg1) to (%arg1, %arg2) step (%arg2, %arg0) {
// CHECK-NEXT: @note(%[[I]], %[[J]])
// CHECK-COUNT-2: scf.parallel (%{{[a-z0-9]*}}) =
func.func @square_and_triangle(%a: index, %b: index, %c: index) {
  scf.parallel (%i) = (%a) to (%b) step (%c) {
    scf.parallel (%j) = (%b) to (%c) step (%a) { func.call @note(%i, %j) : (index, index) -> () }
  }
  scf.parallel (%i) = (%a) to (%b) step (%c) {
    scf.parallel (%j) = (%a) to (%i) step (%c) { func.call @note(%i, %j) : (index, index) -> () }
  }
  return
}

// -----

// CHECK-LABEL: @reduction_of_one_point
// CHECK-NEXT: %[[R:.*]] = arith.subf %arg0, %arg1
// CHECK-NEXT: return %[[R]]
func.func @reduction_of_one_point(%init: f32, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.parallel (%i) = (%c0) to (%c1) step (%c1) init (%init) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      %d = arith.subf %a, %b : f32
      scf.reduce.return %d : f32
    }
  }
  return %r : f32
}

// -----

!whole = tensor<8xf32>

// Each slice goes to the result of its own destination, whatever the order and the number of them.
// CHECK-LABEL: @slices_of_one_point
// CHECK-NEXT: %[[B:.*]] = tensor.insert_slice %arg2 into %arg1[3]
// CHECK-NEXT: %[[A:.*]] = tensor.insert_slice %arg2 into %arg0[0]
// CHECK-NEXT: %[[BOTH:.*]] = tensor.insert_slice %arg2 into %[[B]][6]
// CHECK-NEXT: return %[[A]], %[[BOTH]]
func.func @slices_of_one_point(%t: !whole, %u: !whole, %part: tensor<2xf32>) -> (!whole, !whole) {
  %r:2 = scf.forall (%i) = (3) to (4) step (1) shared_outs(%a = %t, %b = %u) -> (!whole, !whole) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %b[%i] [2] [1] : tensor<2xf32> into !whole
      tensor.parallel_insert_slice %part into %a[0] [2] [1] : tensor<2xf32> into !whole
      tensor.parallel_insert_slice %part into %b[6] [2] [1] : tensor<2xf32> into !whole
    }
  }
  return %r#0, %r#1 : !whole, !whole
}

// CHECK-LABEL: @idle_outputs
// CHECK-NEXT: %[[R:.*]] = scf.forall (%[[I:.*]]) in (8) shared_outs(%[[C:.*]] = %arg2)
// CHECK-NEXT: tensor.extract_slice %arg0
// CHECK-NEXT: scf.forall.in_parallel
// CHECK-NEXT: into %[[C]]
// CHECK-NEXT: }
// CHECK: return %arg0, %[[R]]
func.func @idle_outputs(%t: !whole, %u: !whole, %v: !whole) -> (!whole, !whole) {
  %r:3 = scf.forall (%i) in (8) shared_outs(%read = %t, %unused = %u, %c = %v) -> (!whole, !whole, !whole) {
    %part = tensor.extract_slice %read[%i] [1] [1] : !whole to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %unused[%i] [1] [1] : tensor<1xf32> into !whole
      tensor.parallel_insert_slice %part into %c[%i] [1] [1] : tensor<1xf32> into !whole
    }
  }
  return %r#0, %r#2 : !whole, !whole
}

// -----

// The cast outlives the first iteration, so the size that is folded after it moves to the front.
// CHECK-LABEL: @merged_body_waits
// CHECK-NEXT: %c16 = arith.constant
// CHECK: scf.parallel (%[[I:.*]], %[[J:.*]]) =
// CHECK-NEXT: memref.load %arg0[%[[I]]]
func.func @merged_body_waits(%m: memref<16xi8>, %out: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %vague = memref.cast %m : memref<16xi8> to memref<?xi8>
  %n = memref.dim %vague, %c0 : memref<?xi8>
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    scf.parallel (%j) = (%c0) to (%n) step (%c1) {
      %x = memref.load %vague[%i] : memref<?xi8>
      memref.store %x, %out[%j] : memref<?xi8>
    }
  }
  return
}
