// RUN: minimlir-opt %s --split-input-file --verify-diagnostics

func.func @mixed(%a: tensor<2x3xf32>, %m: memref<2x3xf32>) {
  // expected-error @+1 {{either tensors or memrefs}}
  linalg.copy ins(%a : tensor<2x3xf32>) outs(%m : memref<2x3xf32>)
  return
}

// -----

func.func @unranked(%x: f32, %u: tensor<*xf32>) {
  // expected-error @+1 {{to be a ranked tensor or memref}}
  linalg.fill ins(%x : f32) outs(%u : tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @result_type(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{to have the type 'tensor<2x3xf32>'}}
  linalg.exp ins(%a : tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @few_maps(%m: memref<2x3xf32>) {
  // expected-error @+1 {{an indexing map for each of 2 operands, found 1}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%m : memref<2x3xf32>) outs(%m : memref<2x3xf32>) {
  ^bb0(%new: f32, %old: f32):
    linalg.yield %new : f32
  }
  return
}

// -----

func.func @map_rank(%m: memref<2x3xf32>) {
  // expected-error @+1 {{from 2 loops and no symbols to 2 indices}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "parallel"]}
      outs(%m : memref<2x3xf32>) {
  ^bb0(%old: f32):
    linalg.yield %old : f32
  }
  return
}

// -----

func.func @unsized_loop(%m: memref<2x3xf32>) {
  // expected-error @+1 {{an axis that d1 alone indexes}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, i + j)>], iterator_types = ["parallel", "parallel"]}
      outs(%m : memref<2x3xf32>) {
  ^bb0(%old: f32):
    linalg.yield %old : f32
  }
  return
}

// -----

func.func @iterator_type(%m: memref<2x3xf32>) {
  // expected-error @+1 {{'parallel' or 'reduction', found 'sideways'}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "sideways"]}
      outs(%m : memref<2x3xf32>) {
  ^bb0(%old: f32):
    linalg.yield %old : f32
  }
  return
}

// -----

func.func @negative_index(%m: memref<2x3xf32>) {
  // expected-error @+1 {{indexes axis 0 of operand #0 at -1}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i - 1, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%m : memref<2x3xf32>) outs(%m : memref<2x3xf32>) {
  ^bb0(%new: f32, %old: f32):
    linalg.yield %new : f32
  }
  return
}

// -----

func.func @other_size(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{axis 0 of operand #1 to have the size 3}}
  linalg.matmul ins(%a, %a : tensor<2x3xf32>, tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @short_image(%img: tensor<1x5x1xf32>, %ker: tensor<2x1x1xf32>, %out: tensor<1x2x1xf32>) {
  // expected-error @+1 {{to have at least the size 6}}
  linalg.conv_1d_nwc_wcf {strides = dense<4> : tensor<1xi64>} ins(%img, %ker : tensor<1x5x1xf32>, tensor<2x1x1xf32>) outs(%out : tensor<1x2x1xf32>) -> tensor<1x2x1xf32>
  return
}

// -----

func.func @body_arguments(%m: memref<2x3xf32>) {
  // expected-error @+1 {{a body that takes (f32), found (f32, f32)}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%m : memref<2x3xf32>) {
  ^bb0(%new: f32, %old: f32):
    linalg.yield %new : f32
  }
  return
}

// -----

func.func @empty_body(%m: memref<2x3xf32>) {
  // expected-error @+1 {{has an empty block}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%m : memref<2x3xf32>) {
  ^bb0(%old: f32):
  }
  return
}

// -----

func.func @stray_index() {
  // expected-error @+1 {{must lie directly in a structured op}}
  %0 = linalg.index 0 : index
  return
}

// -----

func.func @operand_count(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{expects 2 'ins' and 1 'outs', found 1 and 1}}
  linalg.add ins(%a : tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @integer_exp(%i: tensor<2x3xi8>) {
  // expected-error @+1 {{cannot apply 'exp' to (i8)}}
  linalg.exp ins(%i : tensor<2x3xi8>) outs(%i : tensor<2x3xi8>) -> tensor<2x3xi8>
  return
}

// -----

func.func @boolean_sub(%o: tensor<2x3xi1>) {
  // expected-error @+1 {{cannot apply 'sub' to (i1, i1)}}
  linalg.sub ins(%o, %o : tensor<2x3xi1>, tensor<2x3xi1>) outs(%o : tensor<2x3xi1>) -> tensor<2x3xi1>
  return
}

// -----

func.func @fill_with_tensor(%z: tensor<f32>, %v: tensor<2xf32>) {
  // expected-error @+1 {{to fill it with}}
  linalg.fill ins(%z : tensor<f32>) outs(%v : tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @stride_count(%img: tensor<1x5x1xf32>, %ker: tensor<2x1x1xf32>, %out: tensor<1x2x1xf32>) {
  // expected-error @+1 {{'strides' to be 1 integers of type i64}}
  linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<2xi64>} ins(%img, %ker : tensor<1x5x1xf32>, tensor<2x1x1xf32>) outs(%out : tensor<1x2x1xf32>) -> tensor<1x2x1xf32>
  return
}

// -----

func.func @zero_dilation(%img: tensor<1x5x1xf32>, %ker: tensor<2x1x1xf32>, %out: tensor<1x2x1xf32>) {
  // expected-error @+1 {{'dilations' not to be 0}}
  linalg.conv_1d_nwc_wcf {dilations = dense<0> : tensor<1xi64>} ins(%img, %ker : tensor<1x5x1xf32>, tensor<2x1x1xf32>) outs(%out : tensor<1x2x1xf32>) -> tensor<1x2x1xf32>
  return
}

// -----

func.func @foreign_attribute(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{the linalg dialect does not define}}
  linalg.exp {linalg.tag} ins(%a : tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @lost_sum(%v: tensor<2xf32>, %sq: tensor<2x2xf32>) {
  // expected-error @+1 {{a transpose or a broadcast of the map}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%v, %sq : tensor<2xf32>, tensor<2x2xf32>) outs(%sq : tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @repeated_loop(%sq: tensor<2x2xf32>) {
  // expected-error @+1 {{each map to list distinct loops}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%sq, %sq : tensor<2x2xf32>, tensor<2x2xf32>) outs(%sq : tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @late_batch(%ty: tensor<2x2x2xf32>) {
  // expected-error @+1 {{the batch to be the first axis}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m, b, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%ty, %ty : tensor<2x2x2xf32>, tensor<2x2x2xf32>) outs(%ty : tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  return
}

// -----

func.func @transposed_batch_result(%ty: tensor<2x2x2xf32>) {
  // expected-error @+1 {{for its init}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, n, m)>] ins(%ty, %ty : tensor<2x2x2xf32>, tensor<2x2x2xf32>) outs(%ty : tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  return
}

// -----

func.func @nothing_to_sum(%v: tensor<2xf32>) {
  // expected-error @+1 {{a loop to sum over}}
  linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>] ins(%v, %v : tensor<2xf32>, tensor<2xf32>) outs(%v : tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @one_sided_sum(%sq: tensor<2x2xf32>, %v: tensor<2xf32>, %z: tensor<f32>) {
  // expected-error @+1 {{d1, which only one input uses}}
  linalg.contract indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> ()>] ins(%sq, %v : tensor<2x2xf32>, tensor<2xf32>) outs(%z : tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @no_product(%v: tensor<2xf32>, %z: tensor<f32>) {
  // expected-error @+1 {{adds the product of its first two arguments}}
  %0 = "linalg.dot"(%v, %v, %z) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%l: f32, %r: f32, %sum: f32):
    linalg.yield %l : f32
  }) : (tensor<2xf32>, tensor<2xf32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @map_shapes(%dyn: tensor<?x?xf32>, %a: tensor<2x3xf32>) {
  // expected-error @+1 {{inputs of shape [2, 3]}}
  %0 = linalg.map { math.exp } ins(%dyn : tensor<?x?xf32>) outs(%a : tensor<2x3xf32>)
  return
}

// -----

func.func @map_without_body(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{either the name of an op in braces or a body}}
  %0 = linalg.map ins(%a : tensor<2x3xf32>) outs(%a : tensor<2x3xf32>)
  return
}

// -----

func.func @reduce_order(%a: tensor<2x3xf32>, %z: tensor<f32>) {
  // expected-error @+1 {{in rising order}}
  %0 = linalg.reduce { arith.addf } ins(%a : tensor<2x3xf32>) outs(%z : tensor<f32>) dimensions = [1, 0]
  return
}

// -----

func.func @reduce_shape(%a: tensor<2x3xf32>, %v: tensor<2xf32>) {
  // expected-error @+1 {{inits of shape [3]}}
  %0 = linalg.reduce { arith.addf } ins(%a : tensor<2x3xf32>) outs(%v : tensor<2xf32>) dimensions = [0]
  return
}

// -----

func.func @no_permutation(%a: tensor<2x3xf32>, %at: tensor<3x2xf32>) {
  // expected-error @+1 {{a permutation of the axes}}
  %0 = linalg.transpose ins(%a : tensor<2x3xf32>) outs(%at : tensor<3x2xf32>) permutation = [1, 1]
  return
}

// -----

func.func @transpose_shape(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{an init of shape [3, 2]}}
  %0 = linalg.transpose ins(%a : tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) permutation = [1, 0]
  return
}

// -----

func.func @broadcast_axis(%v: tensor<2xf32>, %a: tensor<2x3xf32>) {
  // expected-error @+1 {{distinct axes below 2, found [2]}}
  %0 = linalg.broadcast ins(%v : tensor<2xf32>) outs(%a : tensor<2x3xf32>) dimensions = [2]
  return
}

// -----

func.func @broadcast_shape(%v: tensor<2xf32>, %a: tensor<2x3xf32>) {
  // expected-error @+1 {{an input of shape [3]}}
  %0 = linalg.broadcast ins(%v : tensor<2xf32>) outs(%a : tensor<2x3xf32>) dimensions = [0]
  return
}

// -----

func.func @softmax_axis(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{found 2}}
  linalg.softmax dimension(2) ins(%a : tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @softmax_elements(%i: tensor<2x3xi8>, %a: tensor<2x3xf32>) {
  // expected-error @+1 {{one element type}}
  linalg.softmax dimension(0) ins(%i : tensor<2x3xi8>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @zero_tile(%a: tensor<2x3xf32>, %ty: tensor<2x2x2xf32>) {
  // expected-error @+1 {{positive tile sizes}}
  linalg.pack %a inner_dims_pos = [1] inner_tiles = [0] into %ty : tensor<2x3xf32> -> tensor<2x2x2xf32>
  return
}

// -----

func.func @tiled_axis(%a: tensor<2x3xf32>, %ty: tensor<2x2x2xf32>) {
  // expected-error @+1 {{'inner_dims_pos' to list distinct axes}}
  linalg.pack %a inner_dims_pos = [2] inner_tiles = [2] into %ty : tensor<2x3xf32> -> tensor<2x2x2xf32>
  return
}

// -----

func.func @outer_order(%a: tensor<2x3xf32>, %ty: tensor<2x2x2xf32>) {
  // expected-error @+1 {{'outer_dims_perm' to permute}}
  linalg.pack %a outer_dims_perm = [0] inner_dims_pos = [1] inner_tiles = [2] into %ty : tensor<2x3xf32> -> tensor<2x2x2xf32>
  return
}

// -----

func.func @tile_count(%a: tensor<2x3xf32>, %ty: tensor<2x2x2xf32>) {
  // expected-error @+1 {{a tile size for each of the axes [1], found 2}}
  linalg.pack %a inner_dims_pos = [1] inner_tiles = [2, 2] into %ty : tensor<2x3xf32> -> tensor<2x2x2xf32>
  return
}

// -----

func.func @packed_shape(%t: tensor<4x2x2xf32>, %a: tensor<2x3xf32>) {
  // expected-error @+1 {{packed in the shape [2, 2, 2]}}
  linalg.unpack %t inner_dims_pos = [1] inner_tiles = [2] into %a : tensor<4x2x2xf32> -> tensor<2x3xf32>
  return
}

// -----

func.func @uneven_tiles(%a: tensor<2x3xf32>, %ty: tensor<2x2x2xf32>) {
  // expected-error @+1 {{needs a 'padding_value'}}
  linalg.pack %a inner_dims_pos = [1] inner_tiles = [2] into %ty : tensor<2x3xf32> -> tensor<2x2x2xf32>
  return
}

// -----

func.func @filter_size(%f: tensor<2x3x3x5xf32>, %ft: tensor<4x4x5x2xf32>) {
  // expected-error @+1 {{a filter of 5x5, 5x1 or 1x5}}
  linalg.winograd_filter_transform fmr(F_2_5) ins(%f : tensor<2x3x3x5xf32>) outs(%ft : tensor<4x4x5x2xf32>) -> tensor<4x4x5x2xf32>
  return
}

// -----

func.func @tile_size(%it: tensor<4x4x2x2x1x5xf32>, %ot: tensor<1x4x4x5xf32>) {
  // expected-error @+1 {{tiles of size 6 or 1}}
  linalg.winograd_output_transform fmr(F_4_3) ins(%it : tensor<4x4x2x2x1x5xf32>) outs(%ot : tensor<1x4x4x5xf32>) -> tensor<1x4x4x5xf32>
  return
}

// -----

func.func @tile_counts(%in: tensor<1x6x6x5xf32>, %it: tensor<4x4x2x2x1x5xf32>) {
  // expected-error @+1 {{an init of shape [6, 6, 1, 1, 1, 5]}}
  linalg.winograd_input_transform fmr(F_4_3) ins(%in : tensor<1x6x6x5xf32>) outs(%it : tensor<4x4x2x2x1x5xf32>) -> tensor<4x4x2x2x1x5xf32>
  return
}

// -----

func.func @yields_too_little(%m: memref<2x3xf32>) {
  // expected-error @+1 {{a body that yields (f32), found ()}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%m : memref<2x3xf32>) {
  ^bb0(%old: f32):
    // expected-note @+1 {{it yields here}}
    linalg.yield
  }
  return
}

// -----

func.func @no_such_loop(%m: memref<2x3xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%m : memref<2x3xf32>) {
  ^bb0(%old: f32):
    // expected-error @+1 {{one of the 2 loops of its parent, found 2}}
    %0 = linalg.index 2 : index
    linalg.yield %old : f32
  }
  return
}

// -----

func.func @rounded_integers(%m: memref<4xi32>) {
  // expected-error @+1 {{cannot apply 'round' to (i32)}}
  "linalg.round"(%m, %m) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  }) : (memref<4xi32>, memref<4xi32>) -> ()
  return
}
