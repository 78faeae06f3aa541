// VERDICT: differs
// The two meet if %arg1 starts 5 elements into %arg0.
func.func @f(%arg0: memref<8xi32>, %arg1: memref<8xi32>, %arg2: i32) -> i32 {
  affine.store %arg2, %arg1[1] : memref<8xi32>
  %0 = affine.load %arg0[6] : memref<8xi32>
  return %0 : i32
}
// -----
func.func @f(%arg0: memref<8xi32>, %arg1: memref<8xi32>, %arg2: i32) -> i32 {
  %0 = affine.load %arg0[6] : memref<8xi32>
  affine.store %arg2, %arg1[1] : memref<8xi32>
  return %0 : i32
}
