// RUN: minimlir-opt %s | FileCheck %s
// RUN: minimlir-opt %s --mlir-print-op-generic | minimlir-opt | FileCheck %s

// CHECK-LABEL: @generic
//  CHECK-NEXT:   %0 = linalg.generic {doc = "sums", indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%arg0 : tensor<2x3xf32>) outs(%arg1 : tensor<2xf32>) attrs = {tag} {
//  CHECK-NEXT:   ^bb0(%in: f32, %out: f32):
//  CHECK-NEXT:     %1 = linalg.index 1 : index
//  CHECK-NEXT:     linalg.yield %in : f32
//  CHECK-NEXT:   } -> tensor<2xf32>
func.func @generic(%a: tensor<2x3xf32>, %v: tensor<2xf32>) {
  linalg.generic {doc = "sums", indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<2x3xf32>) outs(%v : tensor<2xf32>) attrs = {tag} {
  ^bb0(%new: f32, %old: f32):
    %j = linalg.index 1 : index
    linalg.yield %new : f32
  } -> tensor<2xf32>
  return
}

// CHECK-LABEL: @pointwise
//  CHECK-NEXT:   linalg.fill ins(%arg0 : f32) outs(%arg1 : memref<2x3xf32>)
//  CHECK-NEXT:   linalg.copy {cast = #linalg.type_fn<cast_signed>} ins(%arg2 : tensor<2x3xi8>) outs(%arg3 : tensor<2x3xf32>) -> tensor<2x3xf32>
//  CHECK-NEXT:   linalg.select ins(%arg4, %arg3, %arg0 :
//  CHECK-NEXT:   linalg.fill_rng_2d ins(%arg5, %arg5, %arg6 : f64, f64, i32)
//  CHECK-NEXT:   linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(
//  CHECK-NEXT:   linalg.elementwise kind=#linalg.elementwise_kind<log> indexing_maps = [#map1, #map] ins(
func.func @pointwise(%x: f32, %m: memref<2x3xf32>, %i: tensor<2x3xi8>, %a: tensor<2x3xf32>, %o: tensor<2x3xi1>, %d: f64, %s: i32, %v: tensor<2xf32>) {
  linalg.fill ins(%x : f32) outs(%m : memref<2x3xf32>)
  linalg.copy ins(%i : tensor<2x3xi8>) outs(%a : tensor<2x3xf32>) {cast = #linalg.type_fn<cast_signed>} -> tensor<2x3xf32>
  linalg.select ins(%o, %a, %x : tensor<2x3xi1>, tensor<2x3xf32>, f32) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  linalg.fill_rng_2d ins(%d, %d, %s : f64, f64, i32) outs(%m : memref<2x3xf32>)
  linalg.elementwise kind=#linalg.elementwise_kind<exp> indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>] ins(%a : tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  linalg.elementwise kind=#linalg.elementwise_kind<log> indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>] ins(%v : tensor<2xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// CHECK-LABEL: @products
//  CHECK-NEXT:   linalg.matmul ins(%arg0, %arg1 :
//  CHECK-NEXT:   linalg.matmul indexing_maps = [#map2, #map3, #map4] {tag} ins(%arg0, %arg0 :
//  CHECK-NEXT:   linalg.batch_matmul ins(
//  CHECK-NEXT:   linalg.batch_reduce_matmul ins(
//  CHECK-NEXT:   linalg.contract indexing_maps = [#map2, #map3, #map4] ins(
//  CHECK-NEXT:   linalg.conv_1d_nwc_wcf {strides = dense<3> : tensor<1xi64>} ins(
func.func @products(%a: tensor<2x3xf32>, %at: tensor<3x2xf32>, %sq: tensor<2x2xf32>, %t: tensor<4x2x2xf32>, %img: tensor<1x5x1xf32>, %ker: tensor<2x1x1xf32>, %out: tensor<1x2x1xf32>) {
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %at : tensor<2x3xf32>, tensor<3x2xf32>) outs(%sq : tensor<2x2xf32>) -> tensor<2x2xf32>
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] {tag} ins(%a, %a : tensor<2x3xf32>, tensor<2x3xf32>) outs(%sq : tensor<2x2xf32>) -> tensor<2x2xf32>
  linalg.batch_matmul ins(%t, %t : tensor<4x2x2xf32>, tensor<4x2x2xf32>) outs(%t : tensor<4x2x2xf32>) -> tensor<4x2x2xf32>
  linalg.batch_reduce_matmul ins(%t, %t : tensor<4x2x2xf32>, tensor<4x2x2xf32>) outs(%sq : tensor<2x2xf32>) -> tensor<2x2xf32>
  linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %a : tensor<2x3xf32>, tensor<2x3xf32>) outs(%sq : tensor<2x2xf32>) -> tensor<2x2xf32>
  linalg.conv_1d_nwc_wcf {strides = dense<3> : tensor<1xi64>} ins(%img, %ker : tensor<1x5x1xf32>, tensor<2x1x1xf32>) outs(%out : tensor<1x2x1xf32>) -> tensor<1x2x1xf32>
  return
}

// CHECK-LABEL: @primitives
//  CHECK-NEXT:   %mapped = linalg.map { math.sqrt {fastmath = #arith.fastmath<fast>} } ins(%arg0 :
//  CHECK-NEXT:   %reduced = linalg.reduce { arith.maximumf } ins({{.*}}) outs({{.*}}) dimensions = [1]
//  CHECK-NEXT:   %reduced_0 = linalg.reduce ins({{.*}}) outs({{.*}}) dimensions = [1] {tag}
//  CHECK-NEXT:     (%in: f32, %init: f32) {
//  CHECK-NEXT:       %0 = arith.subf %in, %init
//  CHECK-NEXT:       linalg.yield %0
//  CHECK-NEXT:     }
//  CHECK-NEXT:   %transposed = linalg.transpose ins({{.*}}) outs({{.*}}) permutation = [1, 0]
//  CHECK-NEXT:   %broadcasted = linalg.broadcast ins({{.*}}) outs({{.*}}) dimensions = [1]
func.func @primitives(%a: tensor<2x3xf32>, %v: tensor<2xf32>, %at: tensor<3x2xf32>) {
  %0 = linalg.map ins(%a : tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) (%e: f32, %old: f32) {
    %root = math.sqrt %e fastmath<fast> : f32
    linalg.yield %root : f32
  }
  %1 = linalg.reduce { arith.maximumf } ins(%a : tensor<2x3xf32>) outs(%v : tensor<2xf32>) dimensions = [1]
  %2 = linalg.reduce ins(%a : tensor<2x3xf32>) outs(%v : tensor<2xf32>) dimensions = [1] {tag} (%e: f32, %old: f32) {
    %rest = arith.subf %e, %old : f32
    linalg.yield %rest : f32
  }
  %3 = linalg.transpose ins(%a : tensor<2x3xf32>) outs(%at : tensor<3x2xf32>) permutation = [1, 0]
  %4 = linalg.broadcast ins(%v : tensor<2xf32>) outs(%a : tensor<2x3xf32>) dimensions = [1]
  return
}

// CHECK-LABEL: @relayouts
//  CHECK-NEXT:   %pack = linalg.pack %arg0 padding_value(%arg1 : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %arg2 : tensor<2x3xf32> -> tensor<2x2x2xf32>
//  CHECK-NEXT:   %unpack = linalg.unpack %arg3 inner_dims_pos = [0] inner_tiles = [%arg4] into %arg5
func.func @relayouts(%a: tensor<2x3xf32>, %x: f32, %ty: tensor<2x2x2xf32>, %pd: tensor<?x?x?xf32>, %n: index, %dyn: tensor<?x?xf32>) {
  linalg.pack %a padding_value(%x : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %ty : tensor<2x3xf32> -> tensor<2x2x2xf32>
  linalg.unpack %pd outer_dims_perm = [] inner_dims_pos = [0] inner_tiles = [%n] into %dyn : tensor<?x?x?xf32> -> tensor<?x?xf32>
  return
}

// CHECK-LABEL: @aggregates
//  CHECK-NEXT:   linalg.softmax dimension(1) ins(%arg0 : tensor<2x3xf32>) outs(%arg0 : tensor<2x3xf32>) -> tensor<2x3xf32>
//  CHECK-NEXT:   linalg.winograd_filter_transform fmr(F_2_3) ins(%arg1
//  CHECK-NEXT:   linalg.winograd_input_transform fmr(F_2_3) ins(%arg3
//  CHECK-NEXT:   linalg.winograd_output_transform fmr(F_2_3) ins(%arg4
func.func @aggregates(%a: tensor<2x3xf32>, %f: tensor<2x3x3x5xf32>, %ft: tensor<4x4x5x2xf32>, %in: tensor<1x6x6x5xf32>, %it: tensor<4x4x2x2x1x5xf32>, %ot: tensor<1x4x4x5xf32>) {
  linalg.softmax dimension(1) ins(%a : tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  linalg.winograd_filter_transform fmr(F_2_3) ins(%f : tensor<2x3x3x5xf32>) outs(%ft : tensor<4x4x5x2xf32>) -> tensor<4x4x5x2xf32>
  linalg.winograd_input_transform fmr(F_2_3) ins(%in : tensor<1x6x6x5xf32>) outs(%it : tensor<4x4x2x2x1x5xf32>) -> tensor<4x4x2x2x1x5xf32>
  linalg.winograd_output_transform fmr(F_2_3) ins(%it : tensor<4x4x2x2x1x5xf32>) outs(%ot : tensor<1x4x4x5xf32>) -> tensor<1x4x4x5xf32>
  return
}
