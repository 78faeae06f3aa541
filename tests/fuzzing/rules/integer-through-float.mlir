func.func @f(%x: i8) -> i8 {
  %0 = arith.sitofp %x : i8 to f32
  %1 = arith.fptosi %0 : f32 to i8
  return %1 : i8
}
