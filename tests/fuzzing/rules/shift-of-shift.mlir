func.func @f(%x: i32) -> i32 {
  %a = arith.constant 2 : i32
  %b = arith.constant 3 : i32
  %0 = arith.shli %x, %a : i32
  %1 = arith.shli %0, %b : i32
  return %1 : i32
}
