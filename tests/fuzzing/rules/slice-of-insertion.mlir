func.func @f(%t: tensor<8x8xf32>, %p: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = tensor.insert_slice %p into %t[1, 2] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<8x8xf32>
  %1 = tensor.extract_slice %0[1, 2] [2, 3] [1, 1] : tensor<8x8xf32> to tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}
