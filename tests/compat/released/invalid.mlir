module {
  func.func @f(%arg0: index, %arg1: complex<f32>, %arg2: tensor<4xcomplex<f32>>) -> i8 attributes {gpu.known_block_size = 7 : i64} {
    gpu.launch_func @missing::@k blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)
    %0 = "complex.add"(%arg1) : (complex<f32>) -> i8
    %1 = linalg.add ins(%arg2, %arg2 : tensor<4xcomplex<f32>>, tensor<4xcomplex<f32>>) outs(%arg2 : tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>>
    %2 = pdl.operand
    "pdl.erase"() : () -> ()
    return %0 : i8
  }
}
