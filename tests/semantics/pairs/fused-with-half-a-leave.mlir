// VERDICT: differs
// The product must be rounded.
func.func @f(%arg0: f32, %arg1: f32, %arg2: f32) -> f32 {
  %0 = arith.mulf %arg0, %arg1 : f32
  %1 = arith.addf %0, %arg2 fastmath<contract> : f32
  return %1 : f32
}
// -----
func.func @f(%arg0: f32, %arg1: f32, %arg2: f32) -> f32 {
  %0 = math.fma %arg0, %arg1, %arg2 fastmath<contract> : f32
  return %0 : f32
}
