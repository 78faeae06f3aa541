func.func @copy(%global: memref<2x128x768xf16>, %shared: memref<5x64xf16, 3>, %i: index, %j: index, %k: index) {
  %c0 = arith.constant 0 : index
  %row = memref.subview %global[%i, %j, %k] [1, 1, 8] [1, 1, 1]
      : memref<2x128x768xf16> to memref<1x8xf16, strided<[98304, 1], offset: ?>>
  %token = nvgpu.device_async_copy %row[%c0, %c0], %shared[%c0, %c0], 8 {bypassL1}
      : memref<1x8xf16, strided<[98304, 1], offset: ?>> to memref<5x64xf16, 3>
  return
}

func.func @load(%shared: memref<4x32x32xf16, 3>, %i: index, %j: index) -> vector<4x2xf16> {
  %c0 = arith.constant 0 : index
  %tile = memref.subview %shared[%i, 16, 0] [1, 16, 32] [1, 1, 1]
      : memref<4x32x32xf16, 3> to memref<16x32xf16, strided<[32, 1], offset: ?>, 3>
  %v = nvgpu.ldmatrix %tile[%j, %c0] {numTiles = 4 : i32, transpose = false}
      : memref<16x32xf16, strided<[32, 1], offset: ?>, 3> -> vector<4x2xf16>
  return %v : vector<4x2xf16>
}
