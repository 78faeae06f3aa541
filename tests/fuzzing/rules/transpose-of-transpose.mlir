func.func @f(%v: vector<2x3x4xi8>) -> vector<2x3x4xi8> {
  %0 = vector.transpose %v, [0, 2, 1] : vector<2x3x4xi8> to vector<2x4x3xi8>
  %1 = vector.transpose %0, [0, 2, 1] : vector<2x4x3xi8> to vector<2x3x4xi8>
  return %1 : vector<2x3x4xi8>
}
