// VERDICT: differs
// One op had the flag, and now two have.
func.func @f(%arg0: f32, %arg1: f32) -> (f32, f32) {
  %0 = arith.addf %arg0, %arg1 fastmath<reassoc> : f32
  %1 = arith.mulf %arg0, %arg1 : f32
  return %0, %1 : f32, f32
}
// -----
func.func @f(%arg0: f32, %arg1: f32) -> (f32, f32) {
  %0 = arith.addf %arg0, %arg1 fastmath<reassoc> : f32
  %1 = arith.mulf %arg0, %arg1 fastmath<reassoc> : f32
  return %0, %1 : f32, f32
}
