// VERDICT: differs
// There is no product to fuse.
func.func @f(%arg0: f32, %arg1: f32, %arg2: f32) -> f32 {
  %0 = arith.addf %arg0, %arg1 fastmath<contract> : f32
  %1 = arith.addf %0, %arg2 fastmath<contract> : f32
  return %1 : f32
}
// -----
func.func @f(%arg0: f32, %arg1: f32, %arg2: f32) -> f32 {
  %0 = arith.addf %arg1, %arg2 fastmath<contract> : f32
  %1 = arith.addf %arg0, %0 fastmath<contract> : f32
  return %1 : f32
}
