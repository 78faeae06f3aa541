!ring = !poly.poly<3 x i32>

func.func @fill(%x: i32, %out: memref<8xi32>) -> i32 {
  %p = poly.constant #poly.coefficients<1, 2, 0> : !ring
  %q = poly.constant #poly.coefficients<0, 1, 4> : !poly.poly< 3 x i32 >
  %zero = poly.constant #poly.coefficients<0, 0, 0> : !ring
  %sum = poly.add %p, %q : !ring
  %same = poly.add %zero, %sum : !ring
  %c8 = arith.constant 8 : index
  poly.repeat %i below %c8 {
    %y = poly.evaluate %same at %x : !ring
    %at = affine.min affine_map<(i) -> (i, 7)>(%i)
    memref.store %y, %out[%at] : memref<8xi32>
  }
  %c2 = arith.constant 2 : i32
  %known = poly.evaluate %same at %c2 : !ring
  return %known : i32
}
