func.func @halve(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %half = arith.divsi %x, %two : i32
  return %half : i32
}

func.func @halve_unsigned(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %half = arith.divui %x, %two : i32
  return %half : i32
}
