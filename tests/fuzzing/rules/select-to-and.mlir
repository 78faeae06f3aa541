func.func @f(%c: i1, %x: i1) -> i1 {
  %no = arith.constant false
  %r = arith.select %c, %x, %no : i1
  return %r : i1
}
