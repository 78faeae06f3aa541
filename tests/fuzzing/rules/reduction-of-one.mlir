func.func @f(%v: vector<1xi32>) -> i32 {
  %r = vector.reduction <maxsi>, %v : vector<1xi32> into i32
  return %r : i32
}
