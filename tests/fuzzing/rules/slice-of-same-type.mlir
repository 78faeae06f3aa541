func.func @f(%t: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %s = tensor.extract_slice %t[0, 0] [4, 6] [1, 1] : tensor<4x6xf32> to tensor<4x6xf32>
  return %s : tensor<4x6xf32>
}
