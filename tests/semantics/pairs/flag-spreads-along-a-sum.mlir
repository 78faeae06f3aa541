// VERDICT: differs
// The outer sum may now be reordered too.
func.func @f(%arg0: f32, %arg1: f32, %arg2: f32) -> f32 {
  %0 = arith.addf %arg0, %arg1 fastmath<reassoc> : f32
  %1 = arith.addf %0, %arg2 : f32
  return %1 : f32
}
// -----
func.func @f(%arg0: f32, %arg1: f32, %arg2: f32) -> f32 {
  %0 = arith.addf %arg0, %arg1 fastmath<reassoc> : f32
  %1 = arith.addf %0, %arg2 fastmath<reassoc> : f32
  return %1 : f32
}
