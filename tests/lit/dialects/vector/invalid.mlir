// RUN: minimlir-opt %s --split-input-file --verify-diagnostics

func.func @step() {
  // expected-error @+1 {{expects a vector of index, found}}
  %0 = vector.step : vector<4xi32>
  return
}

// -----

func.func @step() {
  // expected-error @+1 {{one axis}}
  %0 = vector.step : vector<2x2xindex>
  return
}

// -----

func.func @fma(%v: vector<4xi32>) {
  // expected-error @+1 {{float}}
  %0 = vector.fma %v, %v, %v : vector<4xi32>
  return
}

// -----

func.func @print(%x: f32) {
  // expected-error @+1 {{expects a string to stand alone}}
  vector.print %x : f32 str "x"
  return
}

// -----

func.func @print() {
  // expected-error @+1 {{expects its punctuation once, found it twice}}
  vector.print punctuation <open> punctuation <close>
  return
}

// -----

func.func @extract(%v: vector<2xf32>) {
  // expected-error @+1 {{expects an index below 2, or -1 for poison, on axis 0, found 2}}
  %0 = vector.extract %v[2] : f32 from vector<2xf32>
  return
}

// -----

func.func @extract(%v: vector<2xf32>) {
  // expected-error @+1 {{expects at most 1 indices}}
  %0 = vector.extract %v[0, 0] : f32 from vector<2xf32>
  return
}

// -----

func.func @extract(%v: vector<2x3xf32>) {
  // expected-error @+1 {{expects the result type 'vector<3xf32>', found 'vector<2xf32>'}}
  %0 = vector.extract %v[0] : vector<2xf32> from vector<2x3xf32>
  return
}

// -----

func.func @extract(%v: vector<2xf32>) {
  // expected-error @+1 {{expects a scalar in place of the vector without axes}}
  %0 = vector.extract %v[0] : vector<f32> from vector<2xf32>
  return
}

// -----

func.func @insert(%x: f32, %v: vector<2x3xf32>) {
  // expected-error @+1 {{expects a value like 'vector<3xf32>' at this position, found 'f32'}}
  %0 = vector.insert %x, %v[0] : f32 into vector<2x3xf32>
  return
}

// -----

func.func @from_elements(%x: f32) {
  // expected-error @+1 {{expects 3 elements for 'vector<3xf32>', found 2}}
  %0 = vector.from_elements %x, %x : vector<3xf32>
  return
}

// -----

func.func @from_elements(%x: f32) {
  // expected-error @+1 {{without scalable axes}}
  %0 = vector.from_elements %x : vector<[1]xf32>
  return
}

// -----

func.func @scalable_extract(%v: vector<[8]xf32>) {
  // expected-error @+1 {{expects a position that is a multiple of 4, found 2}}
  %0 = vector.scalable.extract %v[2] : vector<4xf32> from vector<[8]xf32>
  return
}

// -----

func.func @scalable_insert(%v: vector<4xf32>) {
  // expected-error @+1 {{which is scalable}}
  %0 = vector.scalable.insert %v, %v[0] : vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @broadcast(%v: vector<[1]xf32>) {
  // expected-error @+1 {{axes that are 1 or match the last ones}}
  %0 = vector.broadcast %v : vector<[1]xf32> to vector<[4]xf32>
  return
}

// -----

func.func @broadcast(%x: i32) {
  // expected-error @+1 {{expects one element type, found 'i32' and 'vector<4xf32>'}}
  %0 = vector.broadcast %x : i32 to vector<4xf32>
  return
}

// -----

func.func @shape_cast(%v: vector<4xf32>) {
  // expected-error @+1 {{expects equally many elements}}
  %0 = vector.shape_cast %v : vector<4xf32> to vector<2x3xf32>
  return
}

// -----

func.func @shape_cast(%v: vector<[4]xf32>) {
  // expected-error @+1 {{expects equally many scalable axes}}
  %0 = vector.shape_cast %v : vector<[4]xf32> to vector<[2]x[2]xf32>
  return
}

// -----

func.func @bitcast(%v: vector<2x2xi8>) {
  // expected-error @+1 {{differ on the last axis only}}
  %0 = vector.bitcast %v : vector<2x2xi8> to vector<1x2xi16>
  return
}

// -----

func.func @bitcast(%v: vector<4xi8>) {
  // expected-error @+1 {{expects equally many bits on the last axis, found 32 and 48}}
  %0 = vector.bitcast %v : vector<4xi8> to vector<3xi16>
  return
}

// -----

func.func @transpose(%v: vector<2x2xi8>) {
  // expected-error @+1 {{expects a permutation of 2 axes, found [1, 1]}}
  %0 = vector.transpose %v, [1, 1] : vector<2x2xi8> to vector<2x2xi8>
  return
}

// -----

func.func @transpose(%v: vector<2x3xi8>) {
  // expected-error @+1 {{expects the result type 'vector<3x2xi8>'}}
  %0 = vector.transpose %v, [1, 0] : vector<2x3xi8> to vector<2x3xi8>
  return
}

// -----

func.func @shuffle(%v: vector<2x3xi8>, %w: vector<2x4xi8>) {
  // expected-error @+1 {{differ on the first axis only}}
  %0 = vector.shuffle %v, %w [0] : vector<2x3xi8>, vector<2x4xi8>
  return
}

// -----

func.func @shuffle(%v: vector<2xi8>) {
  // expected-error @+1 {{expects at least one index}}
  %0 = vector.shuffle %v, %v [] : vector<2xi8>, vector<2xi8>
  return
}

// -----

func.func @shuffle(%v: vector<2xi8>) {
  // expected-error @+1 {{expects indices below 4, or -1 for poison, found 4}}
  %0 = vector.shuffle %v, %v [4] : vector<2xi8>, vector<2xi8>
  return
}

// -----

func.func @interleave(%v: vector<2xi8>) {
  // expected-error @+1 {{'vector<4xi8>'}}
  %0 = vector.interleave %v, %v : vector<2xi8> -> vector<2xi8>
  return
}

// -----

func.func @deinterleave(%v: vector<3xi8>) {
  // expected-error @+1 {{expects a last axis of even size}}
  %0:2 = vector.deinterleave %v : vector<3xi8> -> vector<1xi8>
  return
}

// -----

func.func @extract_strided_slice(%v: vector<4xi8>) {
  // expected-error @+1 {{expects equally many offsets, sizes and strides, at most 1, found 1, 0 and 1}}
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [], strides = [1]}
      : vector<4xi8> to vector<4xi8>
  return
}

// -----

func.func @extract_strided_slice(%v: vector<4xi8>) {
  // expected-error @+1 {{within the 4 elements of axis 0, found offset 3 and size 2}}
  %0 = vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]}
      : vector<4xi8> to vector<2xi8>
  return
}

// -----

func.func @extract_strided_slice(%v: vector<4xi8>) {
  // expected-error @+1 {{expects strides of 1, found [2]}}
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [2]}
      : vector<4xi8> to vector<2xi8>
  return
}

// -----

func.func @extract_strided_slice(%v: vector<4xi8>) {
  // expected-error @+1 {{expects the result type 'vector<2xi8>'}}
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [1]}
      : vector<4xi8> to vector<3xi8>
  return
}

// -----

func.func @insert_strided_slice(%v: vector<[2]xi8>, %w: vector<[4]xi8>) {
  // expected-error @+1 {{the scalable axes of 'vector<[4]xi8>' in full}}
  %0 = vector.insert_strided_slice %v, %w {offsets = [0], strides = [1]} : vector<[2]xi8> into vector<[4]xi8>
  return
}

// -----

func.func @insert_strided_slice(%v: vector<1x2xi8>, %w: vector<4xi8>) {
  // expected-error @+1 {{expects a value with no more axes than}}
  %0 = vector.insert_strided_slice %v, %w {offsets = [0], strides = [1, 1]} : vector<1x2xi8> into vector<4xi8>
  return
}

// -----

func.func @insert_strided_slice(%v: vector<2xi8>, %w: vector<2x2xi8>) {
  // expected-error @+1 {{expects 2 offsets}}
  %0 = vector.insert_strided_slice %v, %w {offsets = [0], strides = [1]} : vector<2xi8> into vector<2x2xi8>
  return
}

// -----

func.func @insert_strided_slice(%v: vector<2xi8>, %w: vector<2x2xi8>) {
  // expected-error @+1 {{expects 1 strides}}
  %0 = vector.insert_strided_slice %v, %w {offsets = [0, 0], strides = [1, 1]}
      : vector<2xi8> into vector<2x2xi8>
  return
}

// -----

func.func @reduction(%v: vector<4xf32>) {
  // expected-error @+1 {{cannot combine elements of type 'f32' by 'xor'}}
  %0 = vector.reduction <xor>, %v : vector<4xf32> into f32
  return
}

// -----

func.func @reduction(%v: vector<2x2xf32>) {
  // expected-error @+1 {{at most one axis}}
  %0 = vector.reduction <add>, %v : vector<2x2xf32> into f32
  return
}

// -----

func.func @multi_reduction(%v: vector<2x3xf32>, %w: vector<3xf32>) {
  // expected-error @+1 {{'vector<3xf32>'}}
  %0 = vector.multi_reduction <add>, %v, %w [0] : vector<2x3xf32> to vector<2xf32>
  return
}

// -----

func.func @scan(%v: vector<2xi8>, %w: vector<i8>) {
  // expected-error @+1 {{expects one of the 1 axes}}
  %0:2 = vector.scan <add>, %v, %w {inclusive = true, reduction_dim = 1} : vector<2xi8>, vector<i8>
  return
}

// -----

func.func @scan(%v: vector<2xi8>) {
  // expected-error @+1 {{expects an initial value like 'vector<i8>'}}
  %0:2 = vector.scan <add>, %v, %v {inclusive = true, reduction_dim = 0} : vector<2xi8>, vector<2xi8>
  return
}

// -----

func.func @outerproduct(%v: vector<2xi8>, %w: vector<2x2xi8>) {
  // expected-error @+1 {{one axis on the right}}
  %0 = vector.outerproduct %v, %w : vector<2xi8>, vector<2x2xi8>
  return
}

// -----

func.func @outerproduct(%v: vector<[2]xi8>, %w: vector<2xi8>) {
  // expected-error @+1 {{expects a scalable vector to the right}}
  %0 = vector.outerproduct %v, %w : vector<[2]xi8>, vector<2xi8>
  return
}

// -----

#k = affine_map<(k) -> (k)>
func.func @contract(%v: vector<2xi8>, %x: i8) {
  // expected-error @+1 {{expects 3 indexing maps, found 2}}
  %0 = vector.contract {indexing_maps = [#k, #k], iterator_types = ["reduction"]}
      %v, %v, %x : vector<2xi8>, vector<2xi8> into i8
  return
}

// -----

#k = affine_map<(k) -> (k)>
func.func @contract(%v: vector<2xui8>, %x: i8) {
  // expected-error @+1 {{expects signless integers}}
  %0 = vector.contract {indexing_maps = [#k, #k, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      %v, %v, %x : vector<2xui8>, vector<2xui8> into i8
  return
}

// -----

#k = affine_map<(k) -> (k)>
func.func @contract(%v: vector<2xi8>, %w: vector<3xi8>, %x: i8) {
  // expected-error @+1 {{expects one size for the loop d0, found 2 and 3}}
  %0 = vector.contract {indexing_maps = [#k, #k, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      %v, %w, %x : vector<2xi8>, vector<3xi8> into i8
  return
}

// -----

#k = affine_map<(k) -> (k)>
func.func @contract(%v: vector<2x2xi8>, %x: i8) {
  // expected-error @+1 {{expects a map from 1 loops to the axes of 'vector<2x2xi8>'}}
  %0 = vector.contract {indexing_maps = [#k, #k, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      %v, %v, %x : vector<2x2xi8>, vector<2x2xi8> into i8
  return
}

// -----

#k = affine_map<(k) -> (k)>
func.func @contract(%v: vector<2xi8>) {
  // expected-error @+1 {{expects a reduction loop that indexes both factors}}
  %0 = vector.contract {indexing_maps = [#k, #k, #k], iterator_types = ["parallel"]}
      %v, %v, %v : vector<2xi8>, vector<2xi8> into vector<2xi8>
  return
}

// -----

#k = affine_map<(k) -> (k)>
func.func @contract(%v: vector<2xi8>) {
  // expected-error @+1 {{expects a scalar to accumulate into}}
  %0 = vector.contract {indexing_maps = [#k, #k, #k], iterator_types = ["reduction"]}
      %v, %v, %v : vector<2xi8>, vector<2xi8> into vector<2xi8>
  return
}

// -----

func.func @create_mask(%i: index) {
  // expected-error @+1 {{expects 2 bounds for 'vector<2x2xi1>', found 1}}
  %0 = vector.create_mask %i : vector<2x2xi1>
  return
}

// -----

func.func @constant_mask() {
  // expected-error @+1 {{expects a bound from 0 to 4 on axis 0, found 5}}
  %0 = vector.constant_mask [5] : vector<4xi1>
  return
}

// -----

func.func @constant_mask() {
  // expected-error @+1 {{expects the bound 0 or 4 on the scalable axis 0, found 2}}
  %0 = vector.constant_mask [2] : vector<[4]xi1>
  return
}

// -----

func.func @constant_mask() {
  // expected-error @+1 {{expects all bounds to be 0 if one is}}
  %0 = vector.constant_mask [0, 1] : vector<2x2xi1>
  return
}

// -----

func.func @mask(%m: vector<4xi1>) {
  // expected-error @+2 {{expects an op that can be masked, found 'arith.addi'}}
  // expected-note @+1 {{the masked op is here}}
  %0 = vector.mask %m { arith.addi %m, %m : vector<4xi1> } : vector<4xi1> -> vector<4xi1>
  return
}

// -----

func.func @mask(%m: vector<4xi1>, %v: vector<2xi8>) {
  // expected-error @+2 {{expects a mask of type 'vector<2xi1>', found 'vector<4xi1>'}}
  // expected-note @+1 {{the masked op is here}}
  %0 = vector.mask %m { vector.reduction <add>, %v : vector<2xi8> into i8 } : vector<4xi1> -> i8
  return
}

// -----

func.func @mask(%m: vector<4xi1>, %x: i1) {
  // expected-error @+2 {{expects no passthru for 'vector.reduction'}}
  // expected-note @+1 {{the masked op is here}}
  %0 = vector.mask %m, %x { vector.reduction <or>, %m : vector<4xi1> into i1 } : vector<4xi1> -> i1
  return
}

// -----

func.func @mask(%m: vector<4xi1>) {
  // expected-error @+1 {{but its region yields}}
  %0 = vector.mask %m { vector.yield %m : vector<4xi1> } : vector<4xi1> -> i1
  return
}

// -----

func.func @load(%b: memref<2x4xi8>, %i: index) {
  // expected-error @+1 {{expects 2 indices into 'memref<2x4xi8>', found 1}}
  %0 = vector.load %b[%i] : memref<2x4xi8>, vector<4xi8>
  return
}

// -----

func.func @load(%b: memref<4xi8, strided<[2]>>, %i: index) {
  // expected-error @+1 {{whose last axis has the stride 1}}
  %0 = vector.load %b[%i] : memref<4xi8, strided<[2]>>, vector<4xi8>
  return
}

// -----

func.func @store(%v: vector<2x2xi8>, %b: memref<4xi8>, %i: index) {
  // expected-error @+1 {{with at least the axes of}}
  vector.store %v, %b[%i] : memref<4xi8>, vector<2x2xi8>
  return
}

// -----

func.func @load(%b: memref<4xi8>, %i: index) {
  // expected-error @+1 {{power of}}
  %0 = vector.load %b[%i] {alignment = 3} : memref<4xi8>, vector<4xi8>
  return
}

// -----

func.func @maskedstore(%b: memref<4xi8>, %i: index, %m: vector<2xi1>, %v: vector<4xi8>) {
  // expected-error @+1 {{expects a mask with the shape of}}
  vector.maskedstore %b[%i], %m, %v : memref<4xi8>, vector<2xi1>, vector<4xi8>
  return
}

// -----

func.func @compressstore(%b: memref<?xi8>, %i: index, %m: vector<[4]xi1>, %v: vector<4xi8>) {
  // expected-error @+1 {{expects a mask with the first axis}}
  vector.compressstore %b[%i], %m, %v : memref<?xi8>, vector<[4]xi1>, vector<4xi8>
  return
}

// -----

func.func @scatter(%b: memref<?xi8>, %i: index, %v: vector<2xi32>, %m: vector<4xi1>, %w: vector<4xi8>) {
  // expected-error @+1 {{expects an index vector with the shape of}}
  vector.scatter %b[%i] [%v], %m, %w : memref<?xi8>, vector<2xi32>, vector<4xi1>, vector<4xi8>
  return
}

// -----

func.func @type_cast(%b: memref<?xi8>) {
  // expected-error @+1 {{expects a contiguous source of static shape}}
  %0 = vector.type_cast %b : memref<?xi8> to memref<vector<4xi8>>
  return
}

// -----

func.func @type_cast(%b: memref<2x2xi8>) {
  // expected-error @+1 {{expects the same scalars along the same axes}}
  %0 = vector.type_cast %b : memref<2x2xi8> to memref<vector<4xi8>>
  return
}

// -----

func.func @transfer_read(%b: memref<4xi8>, %i: index, %x: i8) {
  // expected-error @+1 {{expects a permutation_map}}
  %0 = vector.transfer_read %b[%i], %x : memref<4xi8>, vector<2x2xi8>
  return
}

// -----

func.func @transfer_read(%b: memref<*xi8>, %i: index, %x: i8) {
  // expected-error @+1 {{expects a ranked memref or tensor}}
  %0 = vector.transfer_read %b[%i], %x : memref<*xi8>, vector<4xi8>
  return
}

// -----

func.func @transfer_read(%b: memref<4xi8>, %i: index, %x: i8) {
  // expected-error @+1 {{expects a map to distinct axes or to 0}}
  %0 = vector.transfer_read %b[%i], %x {permutation_map = affine_map<(i) -> (i, i)>}
      : memref<4xi8>, vector<2x2xi8>
  return
}

// -----

func.func @transfer_read(%b: memref<4xi8>, %i: index, %x: i8) {
  // expected-error @+1 {{expects 1 flags in 'in_bounds', found 2}}
  %0 = vector.transfer_read %b[%i], %x {in_bounds = [true, true]} : memref<4xi8>, vector<4xi8>
  return
}

// -----

func.func @transfer_read(%b: memref<4xi32>, %i: index, %x: i32) {
  // expected-error @+1 {{to hold whole elements}}
  %0 = vector.transfer_read %b[%i], %x : memref<4xi32>, vector<3xi8>
  return
}

// -----

func.func @transfer_write(%v: vector<4xi8>, %b: memref<4xi8>, %i: index) {
  // expected-error @+1 {{expects a map without broadcasts}}
  vector.transfer_write %v, %b[%i] {permutation_map = affine_map<(i) -> (0)>} : vector<4xi8>, memref<4xi8>
  return
}

// -----

func.func @transfer_write(%v: vector<i8>, %t: tensor<i8>) {
  // expected-error @+1 {{expects a result, the changed copy of 'tensor<i8>'}}
  "vector.transfer_write"(%v, %t)
      <{in_bounds = [], operandSegmentSizes = array<i32: 1, 1, 0, 0>, permutation_map = affine_map<() -> ()>}>
      : (vector<i8>, tensor<i8>) -> ()
  return
}

// -----

func.func @masked_write_of_a_scalar(%x: f32, %m: memref<4x4xf32>, %i: index, %mask: vector<2x2xi1>) {
  // expected-error @+1 {{expects its 'value' to be}}
  "vector.transfer_write"(%x, %m, %i, %i, %mask) <{
    in_bounds = [true, true], operandSegmentSizes = array<i32: 1, 1, 2, 1>,
    permutation_map = affine_map<(i, j) -> (j, i)>
  }> : (f32, memref<4x4xf32>, index, index, vector<2x2xi1>) -> ()
  return
}
