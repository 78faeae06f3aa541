func.func @f(%x: f32) -> f32 {
  %y = arith.constant 2.5 : f32
  %c = arith.cmpf oeq, %x, %y : f32
  %r = arith.select %c, %x, %y : f32
  return %r : f32
}
