func.func @f(%a: tensor<2xf32>, %b: tensor<3xf32>) -> f32 {
  %i = arith.constant 0 : index
  %0 = tensor.concat dim(0) %a, %b : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  %1 = tensor.extract %0[%i] : tensor<5xf32>
  return %1 : f32
}
