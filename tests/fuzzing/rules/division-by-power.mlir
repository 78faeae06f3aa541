func.func @f(%x: f32) -> f32 {
  %c = arith.constant 4.0 : f32
  %r = arith.divf %x, %c : f32
  return %r : f32
}
