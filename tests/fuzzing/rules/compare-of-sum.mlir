func.func @f(%x: i32) -> i1 {
  %a = arith.constant 5 : i32
  %b = arith.constant 20 : i32
  %0 = arith.addi %x, %a overflow<nsw> : i32
  %1 = arith.cmpi slt, %0, %b : i32
  return %1 : i1
}
