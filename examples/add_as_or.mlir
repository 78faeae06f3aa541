// (x & mask) + c is (x & mask) | c if the two constants share no bit. It is proved by
//     minimlir-check examples/add_as_or.mlir --each-width
func.func @src(%x: i8, %mask: i8, %c: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %shared = arith.andi %mask, %c : i8
  %are_apart = arith.cmpi eq, %shared, %zero : i8
  cf.assert %are_apart, "the constants share no bit"
  %masked = arith.andi %x, %mask : i8
  %sum = arith.addi %masked, %c : i8
  return %sum : i8
}

func.func @tgt(%x: i8, %mask: i8, %c: i8) -> i8 {
  %masked = arith.andi %x, %mask : i8
  %joined = arith.ori %masked, %c : i8
  return %joined : i8
}
