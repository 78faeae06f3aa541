func.func @f(%x: f32, %y: f32) -> f32 {
  %a = arith.constant 0 : i32
  %b = arith.constant 10 : i32
  %s = arith.constant 1 : i32
  %r = scf.for %i = %a to %b step %s iter_args(%v = %x) -> f32 : i32 {
    scf.yield %y : f32
  }
  return %r : f32
}
