func.func @f(%x: index) -> index {
  %0 = affine.apply affine_map<(d0) -> (d0 * 8)>(%x)
  %1 = affine.apply affine_map<(d0) -> (d0 mod 4)>(%0)
  return %1 : index
}
