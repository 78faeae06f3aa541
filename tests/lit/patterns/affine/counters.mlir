// RUN: minimlir-opt %s --canonicalize=disable-patterns=extras --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @idle_divisions
//       CHECK:   affine.store %arg1, %arg0[%arg2, 0, 0]
func.func @idle_divisions(%m: memref<?x?x?xf32>, %x: f32) {
  affine.for %i = 0 to 16 step 4 {
    affine.store %x, %m[%i mod 16, %i floordiv 16, %i mod 4] : memref<?x?x?xf32>
  }
  return
}

// CHECK-LABEL: @one_step_too_far
//       CHECK:   affine.store %arg1, %arg0[%arg2 mod 16, %arg2 floordiv 16, %arg2 mod 8]
func.func @one_step_too_far(%m: memref<?x?x?xf32>, %x: f32) {
  affine.for %i = 0 to 17 step 4 {
    affine.store %x, %m[%i mod 16, %i floordiv 16, %i mod 8] : memref<?x?x?xf32>
  }
  return
}

// CHECK-LABEL: @limit_out_of_range
//       CHECK:   affine.for %arg1 = 0 to affine_map<(d0) -> (d0 + 8)>(%arg0) {
//       CHECK:   affine.for %arg1 = 0 to min affine_map<(d0) -> (d0 + 8, 31)>(%arg0) {
func.func @limit_out_of_range() {
  affine.for %i = 0 to 32 step 8 {
    affine.for %j = 0 to min affine_map<(d0) -> (d0 + 8, 32)>(%i) {
      "test.use"(%j) : (index) -> ()
    }
    affine.for %j = 0 to min affine_map<(d0) -> (d0 + 8, 31)>(%i) {
      "test.use"(%j) : (index) -> ()
    }
  }
  return
}
