func.func @positions(%v: vector<3x4xi16>, %i: index, %x: i16) -> (i16, vector<4xi16>, vector<3x4xi16>) {
  %0 = vector.extract %v[1, %i] : i16 from vector<3x4xi16>
  %1 = vector.extract %v[2] : vector<4xi16> from vector<3x4xi16>
  %2 = vector.insert %x, %v[0, %i] : i16 into vector<3x4xi16>
  return %0, %1, %2 : i16, vector<4xi16>, vector<3x4xi16>
}
func.func @layouts(%v: vector<2x1x3xi8>) -> (vector<2x2x3xi8>, vector<3x2xi8>, vector<3x2x1xi8>, vector<2x2xi8>) {
  %0 = vector.broadcast %v : vector<2x1x3xi8> to vector<2x2x3xi8>
  %1 = vector.shape_cast %v : vector<2x1x3xi8> to vector<3x2xi8>
  %2 = vector.transpose %v, [2, 0, 1] : vector<2x1x3xi8> to vector<3x2x1xi8>
  %parts:6 = vector.to_elements %v : vector<2x1x3xi8>
  %3 = vector.from_elements %parts#4, %parts#1, %parts#2, %parts#4 : vector<2x2xi8>
  return %0, %1, %2, %3 : vector<2x2x3xi8>, vector<3x2xi8>, vector<3x2x1xi8>, vector<2x2xi8>
}
func.func @mixes(%a: vector<2x4xi8>, %b: vector<2x4xi8>) -> (vector<3x4xi8>, vector<2x8xi8>, vector<2x2xi8>, vector<2x2xi8>) {
  %0 = vector.shuffle %a, %b [3, 0, 2] : vector<2x4xi8>, vector<2x4xi8>
  %1 = vector.interleave %a, %b : vector<2x4xi8> -> vector<2x8xi8>
  %2, %3 = vector.deinterleave %a : vector<2x4xi8> -> vector<2x2xi8>
  return %0, %1, %2, %3 : vector<3x4xi8>, vector<2x8xi8>, vector<2x2xi8>, vector<2x2xi8>
}
func.func @strided(%a: vector<3x4xi8>, %b: vector<2xi8>) -> (vector<2x2xi8>, vector<3x4xi8>) {
  %0 = vector.extract_strided_slice %a {offsets = [1, 2], sizes = [2, 2], strides = [1, 1]} : vector<3x4xi8> to vector<2x2xi8>
  %1 = vector.insert_strided_slice %b, %a {offsets = [2, 1], strides = [1]} : vector<2xi8> into vector<3x4xi8>
  return %0, %1 : vector<2x2xi8>, vector<3x4xi8>
}
func.func @bits(%v: vector<2x4xi16>) -> (vector<2x2xf32>, vector<2x8xi8>) {
  %0 = vector.bitcast %v : vector<2x4xi16> to vector<2x2xf32>
  %1 = vector.bitcast %v : vector<2x4xi16> to vector<2x8xi8>
  return %0, %1 : vector<2x2xf32>, vector<2x8xi8>
}
func.func @masks(%i: index, %j: index) -> (vector<3x4xi1>, vector<3x4xi1>, vector<4xindex>) {
  %0 = vector.create_mask %i, %j : vector<3x4xi1>
  %1 = vector.constant_mask [2, 3] : vector<3x4xi1>
  %2 = vector.step : vector<4xindex>
  return %0, %1, %2 : vector<3x4xi1>, vector<3x4xi1>, vector<4xindex>
}
func.func @fused(%a: vector<2xf32>, %b: vector<3xf32>, %c: vector<2x3xf32>) -> (vector<2x3xf32>, vector<2x3xf32>, vector<2x3xf32>) {
  %0 = vector.outerproduct %a, %b : vector<2xf32>, vector<3xf32>
  %1 = vector.outerproduct %a, %b, %c : vector<2xf32>, vector<3xf32>
  %2 = vector.fma %0, %c, %c : vector<2x3xf32>
  return %0, %1, %2 : vector<2x3xf32>, vector<2x3xf32>, vector<2x3xf32>
}
#matmul = {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (j, i)>],
           iterator_types = ["parallel", "parallel", "reduction"]}
func.func @contraction(%a: vector<2x3xi32>, %b: vector<3x4xi32>, %c: vector<4x2xi32>) -> vector<4x2xi32> {
  %0 = vector.contract #matmul %a, %b, %c : vector<2x3xi32>, vector<3x4xi32> into vector<4x2xi32>
  return %0 : vector<4x2xi32>
}
func.func @float_contraction(%a: vector<2x3xf32>, %b: vector<3x4xf32>, %c: vector<4x2xf32>) -> vector<4x2xf32> {
  %0 = vector.contract #matmul %a, %b, %c : vector<2x3xf32>, vector<3x4xf32> into vector<4x2xf32>
  return %0 : vector<4x2xf32>
}
func.func @masked_sum(%mask: vector<4xi1>, %v: vector<4xi32>, %x: i32) -> (i32, i32) {
  %0 = vector.mask %mask { vector.reduction <add>, %v, %x : vector<4xi32> into i32 } : vector<4xi1> -> i32
  %1 = vector.mask %mask { vector.reduction <minsi>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  return %0, %1 : i32, i32
}
func.func @scans(%v: vector<2x3xi8>, %start: vector<2xi8>) -> (vector<2x3xi8>, vector<2xi8>, vector<2x3xi8>, vector<2xi8>)
    attributes {lower_scans} {
  %0:2 = vector.scan <add>, %v, %start {inclusive = true, reduction_dim = 1} : vector<2x3xi8>, vector<2xi8>
  %1:2 = vector.scan <mul>, %v, %start {inclusive = false, reduction_dim = 1} : vector<2x3xi8>, vector<2xi8>
  return %0#0, %0#1, %1#0, %1#1 : vector<2x3xi8>, vector<2xi8>, vector<2x3xi8>, vector<2xi8>
}
func.func @plain_access(%m: memref<4x5xi32>, %i: index, %j: index) -> vector<3xi32> {
  %0 = vector.load %m[%i, %j] : memref<4x5xi32>, vector<3xi32>
  vector.store %0, %m[%j, %i] : memref<4x5xi32>, vector<3xi32>
  return %0 : vector<3xi32>
}
func.func @masked_access(%m: memref<6xi32>, %i: index, %mask: vector<4xi1>, %v: vector<4xi32>) -> vector<4xi32> {
  %0 = vector.maskedload %m[%i], %mask, %v : memref<6xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.maskedstore %m[%i], %mask, %v : memref<6xi32>, vector<4xi1>, vector<4xi32>
  return %0 : vector<4xi32>
}
func.func @packed_access(%m: memref<6xi32>, %i: index, %mask: vector<4xi1>, %v: vector<4xi32>) -> vector<4xi32> {
  %0 = vector.expandload %m[%i], %mask, %v : memref<6xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.compressstore %m[%i], %mask, %v : memref<6xi32>, vector<4xi1>, vector<4xi32>
  return %0 : vector<4xi32>
}
func.func @indexed_access(%m: memref<8xi32>, %i: index, %at: vector<3xindex>, %mask: vector<3xi1>, %v: vector<3xi32>) -> vector<3xi32> {
  %0 = vector.gather %m[%i][%at], %mask, %v : memref<8xi32>, vector<3xindex>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.scatter %m[%i][%at], %mask, %v : memref<8xi32>, vector<3xindex>, vector<3xi1>, vector<3xi32>
  return %0 : vector<3xi32>
}
func.func @transfers(%m: memref<4x5xi32>, %row: index, %column: index, %pad: i32, %mask: vector<2x3xi1>, %v: vector<3x2xi32>)
    -> (vector<3x2xi32>, vector<2x3xi32>) {
  // Near the largest index, the bounds checks of the lowering overflow.
  %limit = arith.constant 1000 : index
  %i = arith.remsi %row, %limit : index
  %j = arith.remsi %column, %limit : index
  %0 = vector.transfer_read %m[%i, %j], %pad, %mask {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<4x5xi32>, vector<3x2xi32>
  %1 = vector.transfer_read %m[%i, %j], %pad {in_bounds = [false, true], permutation_map = affine_map<(i, j) -> (j, 0)>}
      : memref<4x5xi32>, vector<2x3xi32>
  vector.transfer_write %v, %m[%j, %i] : vector<3x2xi32>, memref<4x5xi32>
  return %0, %1 : vector<3x2xi32>, vector<2x3xi32>
}
func.func @as_one_vector(%m: memref<4xi32>) -> vector<4xi32> {
  %aligned = memref.alloca() {alignment = 64} : memref<4xi32>
  memref.copy %m, %aligned : memref<4xi32> to memref<4xi32>
  %0 = vector.type_cast %aligned : memref<4xi32> to memref<vector<4xi32>>
  %1 = memref.load %0[] : memref<vector<4xi32>>
  return %1 : vector<4xi32>
}
