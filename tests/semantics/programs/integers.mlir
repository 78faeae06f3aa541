// Wrapping, signs and rounding directions.
func.func @row(%a: vector<6xi8>, %b: vector<6xi8>) {
  %add = arith.addi %a, %b : vector<6xi8>
  %mul = arith.muli %a, %b : vector<6xi8>
  %divs = arith.divsi %a, %b : vector<6xi8>
  %divu = arith.divui %a, %b : vector<6xi8>
  %rems = arith.remsi %a, %b : vector<6xi8>
  %remu = arith.remui %a, %b : vector<6xi8>
  %ceils = arith.ceildivsi %a, %b : vector<6xi8>
  %ceilu = arith.ceildivui %a, %b : vector<6xi8>
  %floor = arith.floordivsi %a, %b : vector<6xi8>
  %maxu = arith.maxui %a, %b : vector<6xi8>
  %mins = arith.minsi %a, %b : vector<6xi8>
  %low, %highs = arith.mulsi_extended %a, %b : vector<6xi8>
  %same, %highu = arith.mului_extended %a, %b : vector<6xi8>
  %sum, %carry = arith.addui_extended %a, %b : vector<6xi8>, vector<6xi1>
  %less = arith.cmpi ult, %a, %b : vector<6xi8>
  vector.print %add : vector<6xi8>
  vector.print %mul : vector<6xi8>
  vector.print %divs : vector<6xi8>
  vector.print %divu : vector<6xi8>
  vector.print %rems : vector<6xi8>
  vector.print %remu : vector<6xi8>
  vector.print %ceils : vector<6xi8>
  vector.print %ceilu : vector<6xi8>
  vector.print %floor : vector<6xi8>
  vector.print %maxu : vector<6xi8>
  vector.print %mins : vector<6xi8>
  vector.print %highs : vector<6xi8>
  vector.print %highu : vector<6xi8>
  vector.print %carry : vector<6xi1>
  vector.print %less : vector<6xi1>
  %by = arith.constant dense<[0, 1, 2, 3, 7, 4]> : vector<6xi8>
  %shl = arith.shli %a, %by : vector<6xi8>
  %shrs = arith.shrsi %a, %by : vector<6xi8>
  %shru = arith.shrui %a, %by : vector<6xi8>
  %wide = arith.extui %a : vector<6xi8> to vector<6xi32>
  %narrow = arith.trunci %a : vector<6xi8> to vector<6xi3>
  %leading = math.ctlz %a : vector<6xi8>
  %trailing = math.cttz %a : vector<6xi8>
  %ones = math.ctpop %a : vector<6xi8>
  vector.print %shl : vector<6xi8>
  vector.print %shrs : vector<6xi8>
  vector.print %shru : vector<6xi8>
  vector.print %wide : vector<6xi32>
  vector.print %narrow : vector<6xi3>
  vector.print %leading : vector<6xi8>
  vector.print %trailing : vector<6xi8>
  vector.print %ones : vector<6xi8>
  return
}
func.func @indices(%x: index, %three: index) {
  %floor = affine.apply affine_map<(d0) -> (d0 floordiv 4 + 100)>(%x)
  %ceil = affine.apply affine_map<(d0) -> (d0 ceildiv 4 + 100)>(%x)
  %mod = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%x)[%three]
  %max = affine.max affine_map<(d0) -> (d0, -d0, 2)>(%x)
  %digits:3 = affine.delinearize_index %floor into (%three, 5) : index, index, index
  %flat = affine.linearize_index [%digits#2, %digits#1, %digits#0] by (3, 10) : index
  %rem = index.rems %x, %three
  %up = index.ceildivs %x, %three
  vector.print %floor : index
  vector.print %ceil : index
  vector.print %mod : index
  vector.print %max : index
  vector.print %flat : index
  vector.print %rem : index
  vector.print %up : index
  return
}
func.func @main() {
  %a = arith.constant dense<[7, -7, 100, -128, 127, 0]> : vector<6xi8>
  %b = arith.constant dense<[2, 2, -3, 5, 127, -1]> : vector<6xi8>
  call @row(%a, %b) : (vector<6xi8>, vector<6xi8>) -> ()
  %x = arith.constant -7 : index
  %three = arith.constant 3 : index
  call @indices(%x, %three) : (index, index) -> ()
  return
}
// EXPECT: ( 9, -5, 97, -123, -2, -1 )
// EXPECT: ( 14, -14, -44, -128, 1, 0 )
// EXPECT: ( 3, -3, -33, -25, 1, 0 )
// EXPECT: ( 3, 124, 0, 25, 1, 0 )
// EXPECT: ( 1, -1, 1, -3, 0, 0 )
// EXPECT: ( 1, 1, 100, 3, 0, 0 )
// EXPECT: ( 4, -3, -33, -25, 1, 0 )
// EXPECT: ( 4, 125, 1, 26, 1, 0 )
// EXPECT: ( 3, -4, -34, -26, 1, 0 )
// EXPECT: ( 7, -7, -3, -128, 127, -1 )
// EXPECT: ( 2, -7, -3, -128, 127, -1 )
// EXPECT: ( 0, -1, -2, -3, 63, 0 )
// EXPECT: ( 0, 1, 98, 2, 63, 0 )
// EXPECT: ( 0, 0, 1, 0, 0, 0 )
// EXPECT: ( 0, 0, 1, 0, 0, 1 )
// EXPECT: ( 7, -14, -112, 0, -128, 0 )
// EXPECT: ( 7, -4, 25, -16, 0, 0 )
// EXPECT: ( 7, 124, 25, 16, 0, 0 )
// EXPECT: ( 7, 249, 100, 128, 127, 0 )
// EXPECT: ( -1, 1, -4, 0, -1, 0 )
// EXPECT: ( 5, 0, 1, 0, 1, 8 )
// EXPECT: ( 0, 0, 2, 7, 0, 8 )
// EXPECT: ( 3, 6, 3, 1, 7, 0 )
// EXPECT: 98
// EXPECT: 99
// EXPECT: 2
// EXPECT: 7
// EXPECT: 106
// EXPECT: 18446744073709551615
// EXPECT: 18446744073709551614
