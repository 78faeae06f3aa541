func.func @f(%t: tensor<16xf32>, %v: vector<4xf32>, %p: f32) -> vector<4xf32> {
  %i = arith.constant 0 : index
  %w = vector.transfer_write %v, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<16xf32>
  %r = vector.transfer_read %w[%i], %p {in_bounds = [true]} : tensor<16xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
