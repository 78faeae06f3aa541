// VERDICT: differs
// The order matters where one buffer starts inside the other.
func.func @f(%arg0: memref<8xi32>, %arg1: memref<8xi32>) {
  affine.for %arg2 = 0 to 8 {
    %0 = affine.load %arg0[%arg2] : memref<8xi32>
    affine.store %0, %arg1[%arg2] : memref<8xi32>
  }
  return
}
// -----
func.func @f(%arg0: memref<8xi32>, %arg1: memref<8xi32>) {
  affine.for %arg2 = 0 to 8 {
    %0 = affine.load %arg0[-%arg2 + 7] : memref<8xi32>
    affine.store %0, %arg1[-%arg2 + 7] : memref<8xi32>
  }
  return
}
