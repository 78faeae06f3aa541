// VERDICT: same
// No op gains the flag, although one op lacks it.
func.func @f(%x: vector<64xf32>) -> vector<64xbf16> {
  %n = arith.truncf %x fastmath<contract> : vector<64xf32> to vector<64xbf16>
  %w = arith.extf %n fastmath<contract> : vector<64xbf16> to vector<64xf32>
  %c = math.tanh %w : vector<64xf32>
  %r = arith.truncf %c fastmath<contract> : vector<64xf32> to vector<64xbf16>
  return %r : vector<64xbf16>
}
// -----
func.func @f(%x: vector<64xf32>) -> vector<64xbf16> {
  %c = math.tanh %x : vector<64xf32>
  %r = arith.truncf %c fastmath<contract> : vector<64xf32> to vector<64xbf16>
  return %r : vector<64xbf16>
}
