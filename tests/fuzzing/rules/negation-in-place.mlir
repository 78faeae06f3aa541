func.func @f(%x: f32) -> f32 {
  %c = arith.constant 3.0 : f32
  %0 = arith.mulf %x, %c : f32
  %1 = arith.negf %0 : f32
  return %1 : f32
}
