// Rounding, signed zeros and NaN. Bits are printed where six digits would hide a difference.
func.func @pairs(%a: vector<5xf32>, %b: vector<5xf32>) {
  %div = arith.divf %a, %b : vector<5xf32>
  %bits = arith.bitcast %div : vector<5xf32> to vector<5xi32>
  %rem = arith.remf %a, %b : vector<5xf32>
  %min = arith.minimumf %a, %b : vector<5xf32>
  %fma = vector.fma %a, %b, %a : vector<5xf32>
  %sign = math.copysign %a, %b : vector<5xf32>
  %round = math.round %a : vector<5xf32>
  %even = math.roundeven %a : vector<5xf32>
  %whole = arith.fptosi %a : vector<5xf32> to vector<5xi32>
  %half = arith.truncf %div : vector<5xf32> to vector<5xf16>
  %halfbits = arith.bitcast %half : vector<5xf16> to vector<5xi16>
  %back = arith.uitofp %whole : vector<5xi32> to vector<5xf32>
  %exp = math.exp %b : vector<5xf32>
  vector.print %bits : vector<5xi32>
  vector.print %rem : vector<5xf32>
  vector.print %min : vector<5xf32>
  vector.print %fma : vector<5xf32>
  vector.print %sign : vector<5xf32>
  vector.print %round : vector<5xf32>
  vector.print %even : vector<5xf32>
  vector.print %whole : vector<5xi32>
  vector.print %halfbits : vector<5xi16>
  vector.print %back : vector<5xf32>
  vector.print %exp : vector<5xf32>
  return
}
func.func @special(%nan: f64, %zero: f64) {
  %minus = arith.negf %zero : f64
  %min = arith.minimumf %zero, %minus : f64
  %sum = arith.addf %minus, %zero : f64
  %number = arith.maxnumf %nan, %minus : f64
  %one = arith.constant 1.0 : f64
  %infinite = arith.divf %one, %minus : f64
  %ordered = arith.cmpf one, %nan, %zero : f64
  %unordered = arith.cmpf ult, %nan, %zero : f64
  vector.print %min : f64
  vector.print %sum : f64
  vector.print %number : f64
  vector.print %infinite : f64
  vector.print %ordered : i1
  vector.print %unordered : i1
  return
}
func.func @main() {
  %a = arith.constant dense<[1.0, -2.5, 0.5, 16777216.0, -0.25]> : vector<5xf32>
  %b = arith.constant dense<[3.0, 2.0, -0.1, 7.0, 1.0e-3]> : vector<5xf32>
  call @pairs(%a, %b) : (vector<5xf32>, vector<5xf32>) -> ()
  %nan = arith.constant 0x7FF8000000000000 : f64
  %zero = arith.constant 0.0 : f64
  call @special(%nan, %zero) : (f64, f64) -> ()
  return
}
// EXPECT: ( 1051372203, -1080033280, -1063256064, 1242712357, -1015414785 )
// EXPECT: ( 1, -0.5, 0.1, 1, -0.000999988 )
// EXPECT: ( 1, -2.5, -0.1, 7, -0.25 )
// EXPECT: ( 4, -7.5, 0.45, 1.34218e+08, -0.25025 )
// EXPECT: ( 1, 2.5, -0.5, 1.67772e+07, 0.25 )
// EXPECT: ( 1, -3, 1, 1.67772e+07, -0 )
// EXPECT: ( 1, -2, 0, 1.67772e+07, -0 )
// EXPECT: ( 1, -2, 0, 16777216, 0 )
// EXPECT: ( 13653, -17152, -15104, 31744, -9264 )
// EXPECT: ( 1, 4.29497e+09, 0, 1.67772e+07, 0 )
// EXPECT: ( 20.0855, 7.38906, 0.904837, 1096.63, 1.001 )
// EXPECT: -0
// EXPECT: 0
// EXPECT: -0
// EXPECT: -inf
// EXPECT: 0
// EXPECT: 1
