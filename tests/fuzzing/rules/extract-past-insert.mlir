func.func @f(%v: vector<3x4xf32>, %x: f32) -> f32 {
  %0 = vector.insert %x, %v[1, 2] : f32 into vector<3x4xf32>
  %1 = vector.extract %0[2, 0] : f32 from vector<3x4xf32>
  return %1 : f32
}
