func.func @f(%t: tensor<8x8xf32>, %v: vector<2x4xf32>, %p: f32, %i: index) -> vector<2x4xf32> {
  %w = vector.transfer_write %v, %t[%i, %i] {in_bounds = [true, true]} : vector<2x4xf32>, tensor<8x8xf32>
  %r = vector.transfer_read %w[%i, %i], %p {in_bounds = [true, true]} : tensor<8x8xf32>, vector<2x4xf32>
  return %r : vector<2x4xf32>
}
