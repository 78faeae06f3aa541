module {
  func.func @f(%arg0: f32, %arg1: i32) -> index {
    %0 = "gpu.thread_id"() {dimension = "x"} : () -> index
    %1:2 = gpu.shuffle %arg0, %arg1, %arg1 xor : f32
    gpu.printf "%f" %arg0 : f32
    return %0 : index
  }
  gpu.module @m {
    gpu.module_end
  }
}
