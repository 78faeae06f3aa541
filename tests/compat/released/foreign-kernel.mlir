module attributes {gpu.container_module} {
  gpu.module @m [#nvvm.target<chip = "sm_80">] {
    llvm.func @k(%arg0: i32) attributes {gpu.kernel} {
      llvm.return
    }
  }
  func.func @f(%arg0: index, %arg1: i32) {
    gpu.launch_func @m::@k blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0) args(%arg1 : i32)
    return
  }
}
