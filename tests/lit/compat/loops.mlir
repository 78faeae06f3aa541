// RUN: minimlir-opt %s --split-input-file | FileCheck %s

// CHECK-LABEL: func.func @reductions
//       CHECK:   %[[TWICE:.+]] = arith.addi %arg3, %arg3
//  CHECK-NEXT:   scf.reduce(%arg1, %[[TWICE]] : f32, index) {
//       CHECK:     arith.mulf
//       CHECK:   }, {
//       CHECK:     arith.maxsi
//   CHECK-NOT:   scf.yield
//       CHECK:   reduce ("minimumf")
//       CHECK:   memref.atomic_rmw maximumf
func.func @reductions(%n: index, %x: f32, %m: memref<f32>) {
  %r:2 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x, %n) -> (f32, index) {
    scf.reduce(%x) : f32 {
    ^bb0(%a: f32, %b: f32):
      %p = arith.mulf %a, %b : f32
      scf.reduce.return %p : f32
    }
    %twice = arith.addi %i, %i : index
    scf.reduce(%twice) : index {
    ^bb0(%a: index, %b: index):
      %most = arith.maxsi %a, %b : index
      scf.reduce.return %most : index
    }
    scf.yield
  }
  %least = affine.parallel (%i) = (0) to (4) reduce ("minf") -> f32 {
    affine.yield %x : f32
  }
  %old = memref.atomic_rmw maxf %x, %m[] : (f32, memref<f32>) -> f32
  return
}

// -----

// CHECK-LABEL: func.func @threads
//  CHECK-NEXT:   scf.forall (%arg3) in (%arg0) shared_outs(%arg4 = %arg1) -> (tensor<8xf32>) {
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %arg2 into %arg4[%arg3]
//       CHECK:   scf.forall (%arg3) in (%arg0) shared_outs(%arg4 = %arg1) -> (tensor<8xf32>) {
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %arg2 into %arg4[%arg3]
//       CHECK:   scf.execute_region -> (index, index)
func.func @threads(%n: index, %t: tensor<8xf32>, %one: tensor<1xf32>) {
  %0 = scf.foreach_thread (%i) in (%n) shared_outs(%out = %t) -> (tensor<8xf32>) {
    scf.foreach_thread.perform_concurrently {
      tensor.parallel_insert_slice %one into %out[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  %1 = scf.foreach_thread (%i) in (%n) -> (tensor<8xf32>) {
    scf.foreach_thread.perform_concurrently {
      tensor.parallel_insert_slice %one into %t[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  %2:2 = scf.execute_region -> index, index {
    scf.yield %n, %n : index, index
  }
  return
}
