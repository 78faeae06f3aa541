func.func @elements(%t: tensor<3x4xi16>, %i: index, %j: index, %x: i16) -> (i16, tensor<3x4xi16>, tensor<2x1xi16>) {
  %0 = tensor.extract %t[%i, %j] : tensor<3x4xi16>
  %1 = tensor.insert %x into %t[%j, %i] : tensor<3x4xi16>
  %2 = tensor.from_elements %0, %x : tensor<2x1xi16>
  return %0, %1, %2 : i16, tensor<3x4xi16>, tensor<2x1xi16>
}
func.func @slices(%t: tensor<5x6xi8>, %u: tensor<8xi8>, %at: index, %size: index, %step: index) -> tensor<8xi8> {
  %0 = tensor.extract_slice %t[%at, %at] [1, %size] [1, %step] : tensor<5x6xi8> to tensor<?xi8>
  %1 = tensor.insert_slice %0 into %u[%step] [%size] [2] : tensor<?xi8> into tensor<8xi8>
  return %1 : tensor<8xi8>
}
func.func @shapes(%t: tensor<2x6xi8>, %axis: index) -> (tensor<3x4xi8>, tensor<4x3xi8>, index, index) {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<2x6xi8> into tensor<12xi8>
  %0 = tensor.expand_shape %flat [[0, 1]] output_shape [3, 4] : tensor<12xi8> into tensor<3x4xi8>
  %sizes = arith.constant dense<[4, 3]> : tensor<2xi32>
  %1 = tensor.reshape %t(%sizes) : (tensor<2x6xi8>, tensor<2xi32>) -> tensor<4x3xi8>
  %open = tensor.cast %t : tensor<2x6xi8> to tensor<?x?xi8>
  %2 = tensor.dim %open, %axis : tensor<?x?xi8>
  %3 = tensor.rank %open : tensor<?x?xi8>
  return %0, %1, %2, %3 : tensor<3x4xi8>, tensor<4x3xi8>, index, index
}
func.func @generated(%x: index, %t: tensor<2x2xindex>) -> (tensor<2x3xindex>, tensor<2xindex>, tensor<3x5xindex>, tensor<2x5xindex>) {
  %0 = tensor.generate {
  ^bb0(%i: index, %j: index):
    %n = affine.apply affine_map<(i, j)[x] -> (i * 10 + j + x)>(%i, %j)[%x]
    tensor.yield %n : index
  } : tensor<2x3xindex>
  %1 = tensor.splat %x : tensor<2xindex>
  %2 = tensor.pad %t low[1, 2] high[0, 1] {
  ^bb0(%i: index, %j: index):
    %n = affine.apply affine_map<(i, j) -> (i * 10 + j)>(%i, %j)
    tensor.yield %n : index
  } : tensor<2x2xindex> to tensor<3x5xindex>
  %3 = tensor.concat dim(1) %0, %t : (tensor<2x3xindex>, tensor<2x2xindex>) -> tensor<2x5xindex>
  return %0, %1, %2, %3 : tensor<2x3xindex>, tensor<2xindex>, tensor<3x5xindex>, tensor<2x5xindex>
}
func.func @rearranged(%t: tensor<2x3xi8>, %x: i8) -> (tensor<3x2xi8>, tensor<2x2x3xi8>, tensor<3xi8>, tensor<2x3xi8>) {
  %e0 = tensor.empty() : tensor<3x2xi8>
  %0 = linalg.transpose ins(%t : tensor<2x3xi8>) outs(%e0 : tensor<3x2xi8>) permutation = [1, 0]
  %e1 = tensor.empty() : tensor<2x2x3xi8>
  %1 = linalg.broadcast ins(%t : tensor<2x3xi8>) outs(%e1 : tensor<2x2x3xi8>) dimensions = [1]
  %e2 = tensor.empty() : tensor<3xi8>
  %start = linalg.fill ins(%x : i8) outs(%e2 : tensor<3xi8>) -> tensor<3xi8>
  %2 = linalg.reduce { arith.subi } ins(%t : tensor<2x3xi8>) outs(%start : tensor<3xi8>) dimensions = [0]
  %e3 = tensor.empty() : tensor<2x3xi8>
  %3 = linalg.map { arith.muli } ins(%t, %t : tensor<2x3xi8>, tensor<2x3xi8>) outs(%e3 : tensor<2x3xi8>)
  return %0, %1, %2, %3 : tensor<3x2xi8>, tensor<2x2x3xi8>, tensor<3xi8>, tensor<2x3xi8>
}
func.func @generic(%a: tensor<3x4x5xindex>, %b: tensor<5x4xindex>) -> tensor<5x4xindex> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (k, j)>],
      iterator_types = ["reduction", "parallel", "parallel"]} ins(%a : tensor<3x4x5xindex>) outs(%b : tensor<5x4xindex>) {
  ^bb0(%new: index, %old: index):
    %j = linalg.index 1 : index
    %scaled = arith.muli %old, %j : index
    %sum = arith.subi %scaled, %new : index
    linalg.yield %sum : index
  } -> tensor<5x4xindex>
  return %0 : tensor<5x4xindex>
}
func.func @copies(%a: memref<3xi8>, %b: memref<3xf32>, %c: memref<3xi32>) {
  linalg.copy ins(%a : memref<3xi8>) outs(%b : memref<3xf32>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%a : memref<3xi8>) outs(%c : memref<3xi32>)
  return
}
func.func @products(%a: memref<2x3xi8>, %b: memref<3x4xi8>, %c: memref<2x4xi32>, %d: memref<4x2xi32>) {
  linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : memref<2x3xi8>, memref<3x4xi8>) outs(%c : memref<2x4xi32>)
  linalg.contract indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (j, i)>]
      ins(%a, %b : memref<2x3xi8>, memref<3x4xi8>) outs(%d : memref<4x2xi32>)
  return
}
func.func @batches(%a: memref<2x2x3xi8>, %b: memref<2x3x4xi8>, %c: memref<2x2x4xi32>, %d: memref<2x4xi32>) {
  linalg.batch_matmul ins(%a, %b : memref<2x2x3xi8>, memref<2x3x4xi8>) outs(%c : memref<2x2x4xi32>)
  linalg.batch_reduce_matmul ins(%a, %b : memref<2x2x3xi8>, memref<2x3x4xi8>) outs(%d : memref<2x4xi32>)
  return
}
func.func @elementwise(%a: memref<3xf32>, %b: memref<3xf32>, %c: memref<3xf32>) {
  linalg.elementwise kind=#linalg.elementwise_kind<max_signed> ins(%a, %b : memref<3xf32>, memref<3xf32>) outs(%c : memref<3xf32>)
  return
}
func.func @random_fill(%seed: i32, %m: memref<2x3xf32>) {
  %low = arith.constant -4.0 : f64
  %high = arith.constant 9.0 : f64
  linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32) outs(%m : memref<2x3xf32>)
  return
}
func.func @packed(%t: tensor<3x5xi8>, %x: i8, %d: tensor<3x1x2x3xi8>) -> (tensor<3x1x2x3xi8>, tensor<3x5xi8>) {
  %e = tensor.empty() : tensor<3x1x2x3xi8>
  %0 = linalg.pack %t padding_value(%x : i8) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 3]
      into %e : tensor<3x5xi8> -> tensor<3x1x2x3xi8>
  %f = tensor.empty() : tensor<3x5xi8>
  %1 = linalg.unpack %d outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 3]
      into %f : tensor<3x1x2x3xi8> -> tensor<3x5xi8>
  return %0, %1 : tensor<3x1x2x3xi8>, tensor<3x5xi8>
}
func.func @softmax(%t: tensor<2x3xi4>) -> tensor<2x3xf32> {
  %e = tensor.empty() : tensor<2x3xf32>
  %floats = linalg.copy ins(%t : tensor<2x3xi4>) outs(%e : tensor<2x3xf32>) -> tensor<2x3xf32>
  %0 = linalg.softmax dimension(0) ins(%floats : tensor<2x3xf32>) outs(%e : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
