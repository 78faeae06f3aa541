// RUN: not minimlir-opt %s --lower-affine 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: minimlir-opt %s --lower-affine=disable-patterns=lower-affine-if | FileCheck %s

// CHECK-LABEL: @refused_by_the_counterparts
//  CHECK-NEXT:   affine.vector_store
//  CHECK-NEXT:   affine.dma_wait
//  CHECK-NEXT:   affine.parallel
func.func @refused_by_the_counterparts(%m: memref<8xf32, strided<[2]>>, %v: vector<2xf32>, %tag: memref<i32>, %n: index) {
  affine.vector_store %v, %m[0] : memref<8xf32, strided<[2]>>, vector<2xf32>
  affine.dma_wait %tag[0], %n : memref<i32>
  affine.parallel (%i) = (0) to (0) step (0) {
  }
  return
}

// scf has no `assign`. The ops that give the loop its limit must stay affine too.
// CHECK-LABEL: @no_such_reduction
//       CHECK:   affine.for
//  CHECK-NEXT:     affine.apply
//  CHECK-NEXT:     affine.min
//  CHECK-NEXT:     affine.delinearize_index
//  CHECK-NEXT:     affine.linearize_index
//  CHECK-NEXT:     affine.parallel
//       CHECK:     memref.store
func.func @no_such_reduction(%x: f32, %m: memref<4xf32>, %n: index) {
  affine.for %i = 0 to 4 {
    %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    %least = affine.min affine_map<()[s0] -> (s0, 2)>()[%n]
    %digits:2 = affine.delinearize_index %next into (2) : index, index
    %end = affine.linearize_index [%digits#1, %digits#0] by (2) : index
    // ERROR: stuck.mlir:32:10: error: 'affine.parallel' has no counterpart in arith, memref, scf, vector
    %r = affine.parallel (%j) = (symbol(%least)) to (%end) reduce ("assign") -> f32 {
      affine.yield %x : f32
    }
    affine.store %r, %m[%i] : memref<4xf32>
  }
  return
}
