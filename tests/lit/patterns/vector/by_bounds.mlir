// RUN: minimlir-opt %s --canonicalize --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @static_sizes
//       CHECK:   vector.transfer_write {{.*}} {in_bounds = [true, false]}
func.func @static_sizes(%m: memref<16x30xf32>, %v: vector<4x8xf32>) {
  affine.for %i = 0 to 16 step 4 {
    affine.for %j = 0 to 30 step 8 {
      vector.transfer_write %v, %m[%i, %j] : vector<4x8xf32>, memref<16x30xf32>
    }
  }
  return
}

// CHECK-LABEL: @negative_start
//       CHECK:   vector.transfer_write %arg1, %arg0[%arg2] : vector
func.func @negative_start(%m: memref<16xf32>, %v: vector<4xf32>) {
  affine.for %i = -4 to 16 step 4 {
    vector.transfer_write %v, %m[%i] : vector<4xf32>, memref<16xf32>
  }
  return
}

// The carried tensor keeps its size; nothing is known of the other one.
// CHECK-LABEL: @dynamic_sizes
//       CHECK:   vector.transfer_read %arg1[%{{.+}}], %arg2 : tensor
//  CHECK-NEXT:   vector.transfer_write {{.*}} {in_bounds = [true]}
func.func @dynamic_sizes(%t: tensor<?xf32>, %other: tensor<?xf32>, %pad: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %end = affine.apply affine_map<()[s0] -> (s0 floordiv 4 * 4)>()[%n]
  %0 = scf.for %i = %c0 to %end step %c4 iter_args(%out = %t) -> tensor<?xf32> {
    %v = vector.transfer_read %other[%i], %pad : tensor<?xf32>, vector<4xf32>
    %next = vector.transfer_write %v, %out[%i] : vector<4xf32>, tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @carried_tensor_changes_size
//       CHECK:   vector.transfer_read %{{.+}}], %arg1 : tensor
func.func @carried_tensor_changes_size(%t: tensor<?xf32>, %pad: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %0 = scf.for %i = %c0 to %n step %c1 iter_args(%carried = %t) -> tensor<?xf32> {
    %v = vector.transfer_read %carried[%i], %pad : tensor<?xf32>, vector<1xf32>
    %next = "test.shrink"(%v) : (vector<1xf32>) -> tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @scalable
//       CHECK:   vector.transfer_write %arg0, %alloc[%c0] {in_bounds = [true]}
//  CHECK-NEXT:   vector.transfer_write %arg0, %arg1[%c0] : vector
func.func @scalable(%v: vector<[4]xf32>, %fixed: memref<4xf32>) -> memref<?xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %vscale = vector.vscale
  %n = arith.muli %vscale, %c4 : index
  %m = memref.alloc(%n) : memref<?xf32>
  vector.transfer_write %v, %m[%c0] : vector<[4]xf32>, memref<?xf32>
  vector.transfer_write %v, %fixed[%c0] : vector<[4]xf32>, memref<4xf32>
  return %m : memref<?xf32>
}

// CHECK-LABEL: @mask_of_full_tiles
//   CHECK-NOT:   mask
//       CHECK:   vector.store
func.func @mask_of_full_tiles(%m: memref<?xf32>, %v: vector<8xf32>) {
  %c64 = arith.constant 64 : index
  affine.for %i = 0 to 64 step 8 {
    %left = arith.subi %c64, %i : index
    %mask = vector.create_mask %left : vector<8xi1>
    vector.maskedstore %m[%i], %mask, %v : memref<?xf32>, vector<8xi1>, vector<8xf32>
  }
  return
}

// CHECK-LABEL: @other_masks
//   CHECK-DAG:   %[[NONE:.+]] = arith.constant dense<false> : vector<8xi1>
//   CHECK-DAG:   %[[ROWS:.+]] = vector.constant_mask [2, 8] : vector<4x8xi1>
//       CHECK:   %[[WIDE:.+]] = vector.create_mask %{{.+}} : vector<9xi1>
//  CHECK-NEXT:   %[[SCALABLE:.+]] = vector.create_mask %{{.+}} : vector<[8]xi1>
//  CHECK-NEXT:   "test.use"(%[[NONE]], %[[ROWS]], %[[WIDE]], %[[SCALABLE]])
func.func @other_masks(%n: index) {
  %c2 = arith.constant 2 : index
  affine.for %i = 8 to %n {
    %past = affine.apply affine_map<(d0) -> (8 - d0)>(%i)
    %0 = vector.create_mask %past : vector<8xi1>
    %1 = vector.create_mask %c2, %i : vector<4x8xi1>
    %2 = vector.create_mask %i : vector<9xi1>
    %3 = vector.create_mask %i : vector<[8]xi1>
    "test.use"(%0, %1, %2, %3) : (vector<8xi1>, vector<4x8xi1>, vector<9xi1>, vector<[8]xi1>) -> ()
  }
  return
}
