// Moving and combining lanes.
func.func @lanes(%m: vector<2x3xi32>, %v: vector<4xi32>, %n: index) {
  %t = vector.transpose %m, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  %shuffled = vector.shuffle %v, %v [7, 0, 2] : vector<4xi32>, vector<4xi32>
  %even, %odd = vector.deinterleave %v : vector<4xi32> -> vector<2xi32>
  %woven = vector.interleave %odd, %even : vector<2xi32> -> vector<4xi32>
  %corner = vector.extract_strided_slice %m {offsets = [1, 1], sizes = [1, 2], strides = [1, 1]}
    : vector<2x3xi32> to vector<1x2xi32>
  %patched = vector.insert_strided_slice %odd, %m {offsets = [0, 1], strides = [1]} : vector<2xi32> into vector<2x3xi32>
  %halves = vector.bitcast %even : vector<2xi32> to vector<4xi16>
  %mask = vector.create_mask %n : vector<4xi1>
  %masked = vector.mask %mask { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  %least = vector.reduction <minui>, %v : vector<4xi32> into i32
  %outer = vector.outerproduct %odd, %shuffled, %m : vector<2xi32>, vector<3xi32>
  %acc = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %product = vector.contract {
    indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (j, i)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %outer, %t, %acc : vector<2x3xi32>, vector<3x2xi32> into vector<2x2xi32>
  %rows = vector.multi_reduction <mul>, %m, %odd [1] : vector<2x3xi32> to vector<2xi32>
  vector.print %t : vector<3x2xi32>
  vector.print %shuffled : vector<3xi32>
  vector.print %woven : vector<4xi32>
  vector.print %corner : vector<1x2xi32>
  vector.print %patched : vector<2x3xi32>
  vector.print %halves : vector<4xi16>
  vector.print %masked : i32
  vector.print %least : i32
  vector.print %outer : vector<2x3xi32>
  vector.print %product : vector<2x2xi32>
  vector.print %rows : vector<2xi32>
  return
}
func.func @main() {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %v = arith.constant dense<[-10, 20, 70000, 40]> : vector<4xi32>
  %n = arith.constant 2 : index
  call @lanes(%m, %v, %n) : (vector<2x3xi32>, vector<4xi32>, index) -> ()
  return
}
// EXPECT: ( ( 1, 4 ), ( 2, 5 ), ( 3, 6 ) )
// EXPECT: ( 40, -10, 70000 )
// EXPECT: ( 20, -10, 40, 70000 )
// EXPECT: ( ( 5, 6 ) )
// EXPECT: ( ( 1, 20, 40 ), ( 4, 5, 6 ) )
// EXPECT: ( -10, -1, 4464, 1 )
// EXPECT: 10
// EXPECT: 20
// EXPECT: ( ( 801, -198, 1400003 ), ( 1604, -395, 2800006 ) )
// EXPECT: ( ( 4200415, 8400834 ), ( 8402235, 16804481 ) )
// EXPECT: ( 120, 4800 )
