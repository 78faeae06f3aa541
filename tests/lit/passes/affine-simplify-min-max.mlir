// RUN: minimlir-opt %s --affine-simplify-min-max --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @bounded
// CHECK: affine.min affine_map<()[s0, s1] -> (8, s1, s0)>
// CHECK: affine.max affine_map<()[s0, s1] -> (s1, s0)>
func.func @bounded(%n: index, %m: index) -> (index, index) {
  %small = affine.min affine_map<()[s0] -> (8, s0)>()[%n]
  %low = affine.min affine_map<()[s0, s1] -> (s0, 20, s1)>()[%small, %m]
  %high = affine.max affine_map<()[s0, s1] -> (s0, s0 - 3, s1)>()[%n, %m]
  return %low, %high : index, index
}

// Nothing says that %n is positive, but the rest of a loop is.
// CHECK-LABEL: @one_tile
// CHECK: scf.for
// CHECK: memref.store %c16,
// CHECK: affine.apply affine_map<()[s0] -> ((s0 ceildiv 16) * 16)>
func.func @one_tile(%n: index, %m: memref<index>) -> index {
  %zero = arith.constant 0 : index
  %step = arith.constant 16 : index
  scf.for %i = %zero to %n step %step {
    %size = affine.min affine_map<(d0)[s0] -> (16, s0 - d0)>(%i)[%n]
    %padded = affine.apply affine_map<(d0) -> ((d0 ceildiv 16) * 16)>(%size)
    memref.store %padded, %m[] : memref<index>
  }
  %any = affine.min affine_map<()[s0] -> (16, s0)>()[%n]
  %unknown = affine.apply affine_map<()[s0] -> ((s0 ceildiv 16) * 16)>()[%any]
  return %unknown : index
}
