func.func @f(%m: memref<8x8xf32>, %i: index, %j: index) -> f32 {
  %v = memref.subview %m[0, 0] [4, 4] [1, 1] : memref<8x8xf32> to memref<4x4xf32, strided<[8, 1]>>
  %r = memref.load %v[%i, %j] : memref<4x4xf32, strided<[8, 1]>>
  return %r : f32
}
