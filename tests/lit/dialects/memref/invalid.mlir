// RUN: minimlir-opt %s --split-input-file --verify-diagnostics

func.func @missing_size(%n: index) {
  // expected-error @+1 {{expects 2 size operands for 'memref<?x?xf32>', found 1}}
  %0 = memref.alloc(%n) : memref<?x?xf32>
  return
}

// -----

func.func @missing_symbol() {
  // expected-error @+1 {{expects 1 symbol operands for the layout}}
  %0 = memref.alloca() : memref<4xf32, strided<[?]>>
  return
}

// -----

func.func @odd_alignment() {
  // expected-error @+1 {{a positive power of 2, found 12}}
  %0 = memref.alloc() {alignment = 12} : memref<4xf32>
  return
}

// -----

func.func @realloc_of_matrix(%m: memref<2x2xf32>) {
  // expected-error @+1 {{a memref of rank 1}}
  %0 = memref.realloc %m : memref<2x2xf32> to memref<8xf32>
  return
}

// -----

func.func @realloc_of_strided(%m: memref<2xf32, strided<[2]>>) {
  // expected-error @+1 {{expects a memref with the identity layout}}
  %0 = memref.realloc %m : memref<2xf32, strided<[2]>> to memref<8xf32>
  return
}

// -----

func.func @realloc_elsewhere(%m: memref<2xf32>) {
  // expected-error @+1 {{expects one memory space}}
  %0 = memref.realloc %m : memref<2xf32> to memref<8xf32, 1>
  return
}

// -----

func.func @realloc_without_size(%m: memref<2xf32>) {
  // expected-error @+1 {{expects 1 size operands for 'memref<?xf32>', found 0}}
  %0 = memref.realloc %m : memref<2xf32> to memref<?xf32>
  return
}

// -----

func.func @scope_yields_another_type(%n: index) {
  // expected-error @+1 {{has the results (f32), but yields (index)}}
  %0 = memref.alloca_scope -> f32 {
    // expected-note @+1 {{the region ends here}}
    memref.alloca_scope.return %n : index
  }
  return
}

// -----

func.func @few_indices(%m: memref<2x2xf32>, %i: index) {
  // expected-error @+1 {{expects 2 indices into 'memref<2x2xf32>', found 1}}
  %0 = memref.load %m[%i] : memref<2x2xf32>
  return
}

// -----

func.func @many_indices(%m: memref<f32>, %x: f32, %i: index) {
  // expected-error @+1 {{expects 0 indices into 'memref<f32>', found 1}}
  memref.store %x, %m[%i] : memref<f32>
  return
}

// -----

func.func @copy_to_another_shape(%a: memref<2xf32>, %b: memref<3xf32>) {
  // expected-error @+1 {{expects two memrefs of one shape}}
  memref.copy %a, %b : memref<2xf32> to memref<3xf32>
  return
}

// -----

func.func @copy_to_another_element(%a: memref<2xf32>, %b: memref<2xi32>) {
  // expected-error @+1 {{expects one element type}}
  memref.copy %a, %b : memref<2xf32> to memref<2xi32>
  return
}

// -----

func.func @prefetch_purpose(%m: memref<f32>) {
  // expected-error @+1 {{expects 'read' or 'write', found 'modify'}}
  memref.prefetch %m[], modify, locality<1>, data : memref<f32>
  return
}

// -----

func.func @prefetch_cache(%m: memref<f32>) {
  // expected-error @+1 {{expects the cache 'data' or 'instr', found 'disk'}}
  memref.prefetch %m[], read, locality<1>, disk : memref<f32>
  return
}

// -----

func.func @prefetch_locality(%m: memref<f32>) {
  // expected-error @+1 {{expects a locality from 0 to 3, found 4}}
  memref.prefetch %m[], read, locality<4>, data : memref<f32>
  return
}

// -----

func.func @atomic_kind(%m: memref<i32>, %x: i32) {
  // expected-error @+1 {{of kind 'addf' expects floats, found 'i32'}}
  %0 = memref.atomic_rmw addf %x, %m[] : (i32, memref<i32>) -> i32
  return
}

// -----

func.func @atomic_argument(%m: memref<i32>, %x: i32) {
  // expected-error @+1 {{expects a region with one argument of type 'i32'}}
  %0 = memref.generic_atomic_rmw %m[] : memref<i32> {
  ^bb0(%old: f32):
    memref.atomic_yield %x : i32
  }
  return
}

// -----

func.func @atomic_side_effect(%m: memref<i32>) {
  // expected-error @+1 {{expects a region without side effects, found 'memref.load'}}
  %0 = memref.generic_atomic_rmw %m[] : memref<i32> {
  ^bb0(%old: i32):
    // expected-note @+1 {{the op is here}}
    %1 = memref.load %m[] : memref<i32>
    memref.atomic_yield %1 : i32
  }
  return
}

// -----

func.func @atomic_without_yield(%m: memref<i32>) {
  // expected-error @+1 {{a block needs at least a terminator}}
  %0 = memref.generic_atomic_rmw %m[] : memref<i32> {
  ^bb0(%old: i32):
  }
  return
}

// -----

func.func @dma_indices(%m: memref<4xf32>, %i: index) {
  // expected-error @+1 {{expects 1 indices into 'memref<4xf32>', found 0}}
  memref.dma_start %m[%i], %m[], %i, %m[%i] : memref<4xf32>, memref<4xf32>, memref<4xf32>
  return
}

// -----

func.func @dma_operands(%m: memref<f32>, %i: index) {
  // expected-error @+1 {{expects 4 operands, or 6 with strides, found 5}}
  "memref.dma_start"(%m, %m, %i, %m, %i) : (memref<f32>, memref<f32>, index, memref<f32>, index) -> ()
  return
}

// -----

func.func @dma_tag(%m: memref<4xi32>, %i: index) {
  // expected-error @+1 {{expects 1 indices into 'memref<4xi32>', found 0}}
  memref.dma_wait %m[], %i : memref<4xi32>
  return
}

// -----

func.func @cast_shape(%m: memref<4xf32>) {
  // expected-error @+1 {{their shapes differ}}
  %0 = memref.cast %m : memref<4xf32> to memref<5xf32>
  return
}

// -----

func.func @cast_element(%m: memref<4xf32>) {
  // expected-error @+1 {{their elements differ}}
  %0 = memref.cast %m : memref<4xf32> to memref<4xi32>
  return
}

// -----

func.func @cast_layout(%m: memref<4xf32>) {
  // expected-error @+1 {{their layouts differ}}
  %0 = memref.cast %m : memref<4xf32> to memref<4xf32, strided<[1], offset: 2>>
  return
}

// -----

func.func @cast_space(%m: memref<4xf32>) {
  // expected-error @+1 {{their memory spaces differ}}
  %0 = memref.cast %m : memref<4xf32> to memref<4xf32, 1>
  return
}

// -----

func.func @cast_without_ranks(%m: memref<*xf32>) {
  // expected-error @+1 {{neither has a rank}}
  %0 = memref.cast %m : memref<*xf32> to memref<*xf32>
  return
}

// -----

func.func @space_and_shape(%m: memref<4xf32>) {
  // expected-error @+1 {{differ in their memory space alone}}
  %0 = memref.memory_space_cast %m : memref<4xf32> to memref<?xf32, 1>
  return
}

// -----

func.func @odd_promise(%m: memref<4xf32>) {
  // expected-error @+1 {{a positive power of 2, found 3}}
  %0 = memref.assume_alignment %m, 3 : memref<4xf32>
  return
}

// -----

func.func @no_objects() {
  // expected-error @+1 {{expects at least one memref}}
  "memref.distinct_objects"() : () -> ()
  return
}

// -----

func.func @dim_of_scalar(%m: memref<f32>, %i: index) {
  // expected-error @+1 {{expects a source with at least one axis}}
  %0 = memref.dim %m, %i : memref<f32>
  return
}

// -----

func.func @odd_metadata(%m: memref<4xf32>) {
  // expected-error @+1 {{as many sizes as strides, found 3 results}}
  %0:3 = memref.extract_strided_metadata %m : memref<4xf32> -> memref<f32>, index, index
  return
}

// -----

func.func @unknown_global() {
  // expected-error @+1 {{refers to @nowhere, which is no memref.global}}
  %0 = memref.get_global @nowhere : memref<4xf32>
  return
}

// -----

func.func @subview_shape(%m: memref<8xf32>) {
  // expected-error @+1 {{expects a slice of shape [3]}}
  %0 = memref.subview %m[0] [3] [1] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @subview_layout(%m: memref<8xf32>) {
  // expected-error @+1 {{expects the layout of 'memref<3xf32, strided<[2], offset: 1>>'}}
  %0 = memref.subview %m[1] [3] [2] : memref<8xf32> to memref<3xf32, strided<[2], offset: 2>>
  return
}

// -----

func.func @subview_bounds(%m: memref<8xf32>) {
  // expected-error @+1 {{it reaches 9 on axis 0, which has size 8}}
  %0 = memref.subview %m[1] [3] [4] : memref<8xf32> to memref<3xf32, strided<[4], offset: 1>>
  return
}

// -----

func.func @subview_without_strides(%m: memref<8xf32, affine_map<(d0) -> (d0 mod 3)>>) {
  // expected-error @+1 {{a memref with a strided layout}}
  %0 = memref.subview %m[0] [3] [1] : memref<8xf32, affine_map<(d0) -> (d0 mod 3)>> to memref<3xf32>
  return
}

// -----

func.func @reinterpret_size(%m: memref<8xf32>) {
  // expected-error @+1 {{expects the size 4, as in 'memref<4xf32>', found 3}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [3], strides: [1] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @reinterpret_offset(%m: memref<8xf32>, %i: index) {
  // expected-error @+1 {{expects the offset 0, as in 'memref<4xf32>', found ?}}
  %0 = memref.reinterpret_cast %m to offset: [%i], sizes: [4], strides: [1] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @reinterpret_strides(%m: memref<8xf32>) {
  // expected-error @+1 {{expects 1 stride, found 2}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1, 1] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @collapse_over_a_gap(%m: memref<2x3xf32, strided<[4, 1]>>) {
  // expected-error @+1 {{cannot merge the non-contiguous axes [0, 1]}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32, strided<[4, 1]>> into memref<6xf32, strided<[1]>>
  return
}

// -----

func.func @collapse_dynamic_to_scalar(%m: memref<?xf32>) {
  // expected-error @+1 {{expects only unit axes opposite a type of rank 0}}
  %0 = memref.collapse_shape %m [] : memref<?xf32> into memref<f32>
  return
}

// -----

func.func @expand_layout(%m: memref<6xf32, strided<[2]>>) {
  // expected-error @+1 {{expects the result type 'memref<2x3xf32, strided<[6, 2]>>'}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xf32, strided<[2]>> into memref<2x3xf32, strided<[3, 1]>>
  return
}

// -----

func.func @expand_size(%m: memref<6xf32>) {
  // expected-error @+1 {{expects the output size 2}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [3, 2] : memref<6xf32> into memref<2x3xf32>
  return
}

// -----

func.func @reshape_rank(%m: memref<6xf32>, %s: memref<3xindex>) {
  // expected-error @+1 {{expects a shape of 2 sizes}}
  %0 = memref.reshape %m(%s) : (memref<6xf32>, memref<3xindex>) -> memref<?x?xf32>
  return
}

// -----

func.func @transpose_repeats(%m: memref<2x2xf32>) {
  // expected-error @+1 {{expects a permutation of the axes}}
  %0 = memref.transpose %m (i, j) -> (i, i) : memref<2x2xf32> to memref<2x2xf32>
  return
}

// -----

func.func @transpose_layout(%m: memref<2x2xf32>) {
  // expected-error @+1 {{expects the result type 'memref<2x2xf32, strided<[1, 2]>>'}}
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<2x2xf32> to memref<2x2xf32>
  return
}

// -----

func.func @view_of_floats(%m: memref<8xf32>, %i: index) {
  // expected-error @+1 {{a memref of i8 of rank 1}}
  %0 = memref.view %m[%i][] : memref<8xf32> to memref<2xf32>
  return
}

// -----

func.func @view_without_size(%m: memref<8xi8>, %i: index) {
  // expected-error @+1 {{expects 1 size operands for 'memref<?xf32>', found 0}}
  %0 = memref.view %m[%i][] : memref<8xi8> to memref<?xf32>
  return
}

// -----

// expected-error @+1 {{expects a memref type with a static shape}}
memref.global @dynamic : memref<?xf32>

// -----

// expected-error @+1 {{but an initial value of type 'tensor<3xi8>'}}
"memref.global"() <{sym_name = "short", type = memref<2xi8>, initial_value = dense<1> : tensor<3xi8>}> : () -> ()

// -----

// expected-note @+1 {{the global is here}}
memref.global @pair : memref<2xf32>

func.func @global_of_another_type() {
  // expected-error @+1 {{uses @pair as 'memref<3xf32>'}}
  %0 = memref.get_global @pair : memref<3xf32>
  return
}
