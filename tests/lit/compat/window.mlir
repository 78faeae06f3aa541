// RUN: minimlir-opt %s 2>&1 | FileCheck %s

// CHECK: warning: upgraded older spellings to MLIR 22: the iterator type window -> reduction
// CHECK-COUNT-2: iterator_types = ["parallel", "reduction"]
#sliding = {
  indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
  iterator_types = ["parallel", "window"]
}
func.func @convolve(%in: memref<5xf32>, %filter: memref<2xf32>, %out: memref<4xf32>) {
  linalg.generic #sliding ins(%in, %filter : memref<5xf32>, memref<2xf32>) outs(%out : memref<4xf32>) {
  ^body(%x: f32, %w: f32, %sum: f32):
    linalg.yield %x : f32
  }
  "linalg.generic"(%in, %filter, %out) ({
  ^body(%x: f32, %w: f32, %sum: f32):
    "linalg.yield"(%x) : (f32) -> ()
  }) {
    indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
    iterator_types = ["parallel", "window"], operand_segment_sizes = dense<[2, 1]> : vector<2xi32>
  } : (memref<5xf32>, memref<2xf32>, memref<4xf32>) -> ()
  return
}
