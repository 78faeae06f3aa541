// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK:       #[[$MAP:[^ ,:]+]] = affine_map<()[s0] -> (s0 * -4 + 128, 4)>
#tile = affine_map<()[s0] -> (4, 128 - s0 * 4)>

// CHECK-LABEL: func.func @upper_bound() -> (index, index) {
// CHECK-NEXT:    %[[C4:[^ ,:]+]] = arith.constant 4 : index
// CHECK-NEXT:    %[[THREAD_ID_Y:[^ ,:]+]] = gpu.thread_id  y upper_bound 33
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = affine.min #[[$MAP]]()[%[[THREAD_ID_Y]]]
// CHECK-NEXT:    return %[[C4]], %[[V0]] : index, index
// CHECK-NEXT:  }
func.func @upper_bound() -> (index, index) {
  %0 = gpu.thread_id x upper_bound 32
  %1 = gpu.thread_id y upper_bound 33
  %2 = affine.min #tile()[%0]
  %3 = affine.min #tile()[%1]
  return %2, %3 : index, index
}

// CHECK-LABEL: func.func @known_sizes() -> (vector<4xi1>, index, i1, index) attributes {gpu.known_block_size = array<i32: 8, 64, 1>, gpu.known_grid_size = array<i32: 4, 1, 1>} {
// CHECK-NEXT:    %[[TRUE:[^ ,:]+]] = arith.constant true
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = arith.constant dense<true> : vector<4xi1>
// CHECK-NEXT:    %[[BLOCK_DIM_Y:[^ ,:]+]] = gpu.block_dim  y
// CHECK-NEXT:    %[[THREAD_ID_Y:[^ ,:]+]] = gpu.thread_id  y
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = affine.min #[[$MAP]]()[%[[THREAD_ID_Y]]]
// CHECK-NEXT:    return %[[CST]], %[[BLOCK_DIM_Y]], %[[TRUE]], %[[V0]] : vector<4xi1>, index, i1, index
// CHECK-NEXT:  }
func.func @known_sizes() -> (vector<4xi1>, index, i1, index) attributes {gpu.known_block_size = array<i32: 8, 64, 1>, gpu.known_grid_size = array<i32: 4, 1, 1>} {
  %0 = gpu.global_id x
  %1 = affine.apply affine_map<()[s0] -> (128 - s0 * 4)>()[%0]
  %2 = vector.create_mask %1 : vector<4xi1>
  %3 = gpu.block_dim y
  %4 = gpu.thread_id y
  %5 = arith.cmpi ult, %4, %3 : index
  %6 = affine.min #tile()[%4]
  return %2, %3, %5, %6 : vector<4xi1>, index, i1, index
}

// CHECK-LABEL: func.func @below_an_unknown_size() -> (i1, i1) {
// CHECK-NEXT:    %[[TRUE:[^ ,:]+]] = arith.constant true
// CHECK-NEXT:    %[[BLOCK_ID_X:[^ ,:]+]] = gpu.block_id  x
// CHECK-NEXT:    %[[GRID_DIM_Y:[^ ,:]+]] = gpu.grid_dim  y
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.cmpi slt, %[[BLOCK_ID_X]], %[[GRID_DIM_Y]] : index
// CHECK-NEXT:    return %[[TRUE]], %[[V0]] : i1, i1
// CHECK-NEXT:  }
func.func @below_an_unknown_size() -> (i1, i1) {
  %0 = gpu.block_id x
  %1 = gpu.grid_dim x
  %2 = gpu.grid_dim y
  %3 = arith.cmpi slt, %0, %1 : index
  %4 = arith.cmpi slt, %0, %2 : index
  return %3, %4 : i1, i1
}

// CHECK-LABEL: func.func @launch_sizes(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<?x?x3xindex>, %[[ARG1:[^ ,:]+]]: index) {
// CHECK-NEXT:    %[[C4:[^ ,:]+]] = arith.constant 4 : index
// CHECK-NEXT:    %[[C1:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[C32:[^ ,:]+]] = arith.constant 32 : index
// CHECK-NEXT:    gpu.launch blocks(%[[ARG2:[^ ,:]+]], %[[ARG3:[^ ,:]+]], %[[ARG4:[^ ,:]+]]) in (%[[ARG8:[^ ,:]+]] = %[[ARG1]], %[[ARG9:[^ ,:]+]] = %[[C1]], %[[ARG10:[^ ,:]+]] = %[[C1]]) threads(%[[ARG5:[^ ,:]+]], %[[ARG6:[^ ,:]+]], %[[ARG7:[^ ,:]+]]) in (%[[ARG11:[^ ,:]+]] = %[[C32]], %[[ARG12:[^ ,:]+]] = %[[C1]], %[[ARG13:[^ ,:]+]] = %[[C1]]) {
// CHECK-NEXT:      %[[V0:[^ ,:]+]] = affine.min #[[$MAP]]()[%[[ARG2]]]
// CHECK-NEXT:      affine.store %[[C4]], %[[ARG0]][symbol(%[[ARG2]]), symbol(%[[ARG5]]), 0] : memref<?x?x3xindex>
// CHECK-NEXT:      affine.store %[[C4]], %[[ARG0]][symbol(%[[ARG2]]), symbol(%[[ARG5]]), 1] : memref<?x?x3xindex>
// CHECK-NEXT:      affine.store %[[V0]], %[[ARG0]][symbol(%[[ARG2]]), symbol(%[[ARG5]]), 2] : memref<?x?x3xindex>
// CHECK-NEXT:      gpu.terminator
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @launch_sizes(%m: memref<?x?x3xindex>, %n: index) {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%i, %j, %k) in (%a = %n, %b = %c1, %c = %c1) threads(%x, %y, %z) in (%d = %c32, %e = %c1, %f = %c1) {
    %id = gpu.thread_id x
    %0 = affine.min #tile()[%x]
    %1 = affine.min #tile()[%id]
    %2 = affine.min #tile()[%i]
    %inside = arith.cmpi slt, %i, %n : index
    scf.if %inside {
      affine.store %0, %m[%i, %x, 0] : memref<?x?x3xindex>
    }
    affine.store %1, %m[%i, %x, 1] : memref<?x?x3xindex>
    affine.store %2, %m[%i, %x, 2] : memref<?x?x3xindex>
    gpu.terminator
  }
  return
}

// CHECK-NEXT:  gpu.module @device {
gpu.module @device {
// CHECK-LABEL:   gpu.func @kernel(
// CHECK-SAME:        %[[ARG0:[^ ,:]+]]: memref<32xindex>) kernel attributes {known_grid_size = array<i32: 32, 1, 1>} {
// CHECK-NEXT:      %[[C4:[^ ,:]+]] = arith.constant 4 : index
// CHECK-NEXT:      %[[BLOCK_ID_X:[^ ,:]+]] = gpu.block_id  x
// CHECK-NEXT:      memref.store %[[C4]], %[[ARG0]][%[[BLOCK_ID_X]]] : memref<32xindex>
// CHECK-NEXT:      gpu.return
// CHECK-NEXT:    }
// CHECK-NEXT:  }
  gpu.func @kernel(%m: memref<32xindex>) kernel attributes {known_grid_size = array<i32: 32, 1, 1>} {
    %0 = gpu.block_id x
    %1 = affine.min #tile()[%0]
    memref.store %1, %m[%0] : memref<32xindex>
    gpu.return
  }
}
