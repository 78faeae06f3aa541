func.func @f(%t: tensor<4xf32>, %x: f32) -> tensor<10xf32> {
  %0 = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<7xf32>
  %1 = tensor.pad %0 low[2] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<7xf32> to tensor<10xf32>
  return %1 : tensor<10xf32>
}
