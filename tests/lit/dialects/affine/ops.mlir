// RUN: minimlir-opt %s | FileCheck %s
// RUN: minimlir-opt %s --mlir-print-op-generic | minimlir-opt | FileCheck %s

// CHECK-DAG: #[[$SUM:.+]] = affine_map<(d0)[s0] -> (d0 + s0 * 2)>
// CHECK-DAG: #[[$PAIR:.+]] = affine_map<(d0)[s0] -> (d0 - 1, s0 mod 4)>
// CHECK-DAG: #[[$BAND:.+]] = affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 mod 2 == 0)>
#sum = affine_map<(i)[n] -> (2 * n + i)>
#pair = affine_map<(i)[n] -> (i - 1, n mod 4)>
#band = affine_set<(i)[n] : (i >= n, i mod 2 == 0)>

// CHECK-LABEL: @applications
//  CHECK-NEXT:   %0 = affine.apply #[[$SUM]](%arg0)[%arg1] {tag}
//  CHECK-NEXT:   %1 = affine.min #[[$PAIR]](%0)[%arg1]
//  CHECK-NEXT:   %2 = affine.max #[[$PAIR]](%1)[%arg0] {tag}
func.func @applications(%a: index, %b: index) {
  %0 = affine.apply #sum(%a)[%b] {tag}
  %1 = affine.min #pair(%0)[%b]
  %2 = affine.max #pair(%1)[%a] {tag}
  return
}

// CHECK-LABEL: @loops
//  CHECK-NEXT:   affine.for %arg2 = -2 to %arg0 step 3 {
//  CHECK-NEXT:     affine.for %arg3 = max #[[$PAIR]](%arg2)[%arg0] to #[[$SUM]](%arg2)[%arg0] {
//  CHECK-NEXT:     } {tag}
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %0 = affine.for %arg2 = 0 to min #[[$PAIR]](%arg0)[%arg0] iter_args(%arg3 = %arg1) -> (f32) {
//  CHECK-NEXT:     affine.yield %arg3 : f32
func.func @loops(%n: index, %x: f32) {
  affine.for %i = -2 to %n step 3 {
    affine.for %j = max #pair(%i)[%n] to #sum(%i)[%n] step 1 {
      affine.yield
    } {tag}
  }
  %0 = affine.for %i = 0 to min #pair(%n)[%n] iter_args(%sum = %x) -> f32 {
    affine.yield %sum : f32
  }
  return
}

// CHECK-LABEL: @parallel_loops
//  CHECK-NEXT:   affine.parallel (%arg2, %arg3) = (0, max(%arg0, 2)) to (min(symbol(%arg0), 9), 8) step (1, 4) {
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %0:2 = affine.parallel (%arg2) = (0) to (4) reduce ("addf", "maximumf") -> (f32, f32) {
//  CHECK-NEXT:     affine.yield %arg1, %arg1 : f32, f32
func.func @parallel_loops(%n: index, %x: f32) {
  affine.parallel (%i, %j) = (0, max(%n, 2)) to (min(symbol(%n), 9), 8) step (1, 4) {
  }
  %0:2 = affine.parallel (%i) = (0) to (4) step (1) reduce ("addf", "maximumf") -> (f32, f32) {
    affine.yield %x, %x : f32, f32
  }
  return
}

// CHECK-LABEL: @conditions
//  CHECK-NEXT:   affine.if #[[$BAND]](%arg0)[%arg1] {
//  CHECK-NEXT:   } {tag}
//  CHECK-NEXT:   %0 = affine.if #[[$BAND]](%arg1)[%arg0] -> index {
//  CHECK-NEXT:     affine.yield %arg0 : index
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     affine.yield %arg1 : index
func.func @conditions(%a: index, %b: index) {
  affine.if #band(%a)[%b] {
  } {tag}
  %0 = affine.if #band(%b)[%a] -> (index) {
    affine.yield %a : index
  } else {
    affine.yield %b : index
  }
  return
}

// CHECK-LABEL: @accesses
//  CHECK-NEXT:   %0 = affine.load %arg0[%arg2 * 2 + symbol(%arg3), -%arg2 + 3] : memref<?x8xf32>
//  CHECK-NEXT:   affine.store %0, %arg1[] {tag} : memref<f32>
//  CHECK-NEXT:   %1 = affine.vector_load %arg0[(%arg2 + 1) floordiv 2, 0] : memref<?x8xf32>, vector<4xf32>
//  CHECK-NEXT:   affine.vector_store %1, %arg0[%arg2 ceildiv 3, %arg3 mod 4] : memref<?x8xf32>, vector<4xf32>
//  CHECK-NEXT:   affine.prefetch %arg0[%arg2, 1], write, locality<2>, instr : memref<?x8xf32>
func.func @accesses(%m: memref<?x8xf32>, %cell: memref<f32>, %i: index, %n: index) {
  %0 = affine.load %m[symbol(%n) + 2 * %i, 3 - %i] : memref<?x8xf32>
  affine.store %0, %cell[] {tag} : memref<f32>
  %1 = affine.vector_load %m[(%i + 1) floordiv 2, 0] : memref<?x8xf32>, vector<4xf32>
  affine.vector_store %1, %m[%i ceildiv 3, %n mod 4] : memref<?x8xf32>, vector<4xf32>
  affine.prefetch %m[%i, 1], write, locality<2>, instr : memref<?x8xf32>
  return
}

// CHECK-LABEL: @transfers
//  CHECK-NEXT:   affine.dma_start %arg0[%arg3 + 1], %arg1[0], %arg2[0], %arg3 : memref<64xi8>, memref<8xi8, 1>, memref<1xi32>
//  CHECK-NEXT:   affine.dma_start %arg0[0], %arg1[0], %arg2[0], %arg3, %arg3, %arg3 : memref<64xi8>,
//  CHECK-NEXT:   affine.dma_wait %arg2[0], %arg3 : memref<1xi32>
func.func @transfers(%far: memref<64xi8>, %near: memref<8xi8, 1>, %tag: memref<1xi32>, %n: index) {
  affine.dma_start %far[%n + 1], %near[0], %tag[0], %n, : memref<64xi8>, memref<8xi8, 1>, memref<1xi32>
  affine.dma_start %far[0], %near[0], %tag[0], %n, %n, %n : memref<64xi8>, memref<8xi8, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  return
}

// CHECK-LABEL: @digits
//  CHECK-NEXT:   %0:3 = affine.delinearize_index %arg0 into (%arg1, 4) : index, index, index
//  CHECK-NEXT:   %1 = affine.linearize_index [%0#0, %0#1] by (%arg1) : index
//  CHECK-NEXT:   %2 = affine.linearize_index disjoint [%0#1, %0#2] by (%arg1, 4) {tag} : index
func.func @digits(%x: index, %n: index) {
  %0:3 = affine.delinearize_index %x into (%n, 4) : index, index, index
  %1 = affine.linearize_index [%0#0, %0#1] by (%n) : index
  %2 = affine.linearize_index disjoint [%0#1, %0#2] by (%n, 4) {tag} : index
  return
}

// Inside a loop, what follows from symbols alone is a symbol, and so is the size of a buffer made from one.
// CHECK-LABEL: @symbols_in_a_loop
//       CHECK:   affine.for %arg2 = %0 to %dim {
func.func @symbols_in_a_loop(%n: index) {
  affine.for %i = 0 to 4 {
    %c0 = arith.constant 0 : index
    %twice = arith.addi %n, %n : index
    %buffer = memref.alloc(%twice) : memref<?xf32>
    %size = memref.dim %buffer, %c0 : memref<?xf32>
    affine.for %j = %twice to %size {
    }
  }
  return
}
