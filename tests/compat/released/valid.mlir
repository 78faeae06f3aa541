module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%arg0: memref<4xf32>) kernel {
      %0 = gpu.thread_id x
      gpu.return
    }
  }
  func.func @f(%arg0: index, %arg1: memref<4xf32>, %arg2: complex<f32>) -> f32 {
    gpu.launch blocks(%arg3, %arg4, %arg5) in (%arg6 = %arg0, %arg7 = %arg0, %arg8 = %arg0) threads(%arg9, %arg10, %arg11) in (%arg12 = %arg0, %arg13 = %arg0, %arg14 = %arg0) {
      %2 = memref.load %arg1[%arg9] : memref<4xf32>
      gpu.terminator
    }
    gpu.launch_func @m::@k blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0) args(%arg1 : memref<4xf32>)
    %0 = complex.re %arg2 : complex<f32>
    %1 = "complex.im"(%arg2) : (complex<f32>) -> f32
    return %0 : f32
  }
}
