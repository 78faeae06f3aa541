// RUN: minimlir-opt %s --split-input-file --verify-diagnostics

func.func @too_few_inputs(%n: index) {
  // expected-error @+1 {{expects 2 dimensions and 0 symbols, found 1 and 0}}
  %0 = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%n)
  return
}

// -----

func.func @too_few_generic_inputs() {
  // expected-error @+1 {{expects 1 inputs for affine_map<(d0) -> (d0)>, found 0}}
  %0 = "affine.apply"() <{map = affine_map<(d0) -> (d0)>}> : () -> index
  return
}

// -----

func.func @two_results(%n: index) {
  // expected-error @+1 {{expects a map with one result, found 2}}
  %0 = affine.apply affine_map<(d0) -> (d0, 1)>(%n)
  return
}

// -----

func.func @minimum_of_nothing(%n: index) {
  // expected-error @+1 {{expects a map with at least one result}}
  %0 = affine.min affine_map<(d0) -> ()>(%n)
  return
}

// -----

func.func @set_for_map(%n: index) {
  // expected-error @+1 {{expects an affine map}}
  %0 = affine.apply affine_set<(d0) : (d0 >= 0)>(%n)
  return
}

// -----

func.func @counter_as_symbol() {
  // expected-note @+1 {{the value is defined here}}
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{cannot use this value as symbol 0: it must be a dimension}}
    %0 = affine.apply affine_map<()[s0] -> (s0)>()[%i]
  }
  return
}

// -----

func.func @counter_as_limit_symbol() {
  // expected-note @+1 {{the value is defined here}}
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{cannot use this value as symbol 0: it must be fixed throughout the affine scope}}
    affine.for %j = 0 to %i {
    }
  }
  return
}

// -----

func.func @scf_counter_as_dimension(%n: index, %m: memref<4x4xf32>) {
  // expected-note @+1 {{the value is defined here}}
  scf.for %i = %n to %n step %n {
    // expected-error @+1 {{cannot use this value as dimension 0}}
    %0 = affine.load %m[%i, 0] : memref<4x4xf32>
  }
  return
}

// -----

func.func @arith_on_a_counter(%n: index) {
  affine.for %i = 0 to 4 {
    // expected-note @+1 {{the value is defined here}}
    %next = arith.addi %i, %n : index
    // expected-error @+1 {{cannot use this value as dimension 0}}
    affine.if affine_set<(d0) : (d0 >= 0)>(%next) {
    }
  }
  return
}

// -----

func.func @zero_step() {
  // expected-error @+1 {{expects a positive step, found 0}}
  affine.for %i = 0 to 4 step 0 {
  }
  return
}

// -----

func.func @missing_min(%n: index) {
  // expected-error @+1 {{expects 'min' before a limit with several results}}
  affine.for %i = 0 to affine_map<(d0) -> (d0, 4)>(%n) {
  }
  return
}

// -----

func.func @min_as_lower_limit(%n: index) {
  // expected-error @+1 {{expects 'max' or nothing before this limit}}
  affine.for %i = min affine_map<(d0) -> (d0, 4)>(%n) to 8 {
  }
  return
}

// -----

func.func @huge_limit() {
  // expected-error @+1 {{does not fit in 64 bits}}
  affine.for %i = 0 to 9223372036854775808 {
  }
  return
}

// -----

func.func @wrong_yield(%x: f32) {
  // expected-note @+1 {{the affine.for is here}}
  %0 = affine.for %i = 0 to 4 iter_args(%sum = %x) -> f32 {
    // expected-error @+1 {{yields (index), but the results are (f32)}}
    affine.yield %i : index
  }
  return
}

// -----

func.func @stray_yield() {
  scf.execute_region {
    // expected-error @+1 {{affine.for}}
    affine.yield
  }
  return
}

// -----

func.func @results_without_else(%n: index, %x: f32) {
  // expected-error @+1 {{has results, so it needs an else region}}
  %0 = affine.if affine_set<(d0) : (d0 >= 0)>(%n) -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @missing_limit() {
  // expected-error @+1 {{has 2 steps, but 1 upper limits}}
  affine.parallel (%i, %j) = (0, 0) to (4) {
  }
  return
}

// -----

func.func @variable_step(%n: index) {
  // expected-error @+1 {{expects steps that are constants}}
  affine.parallel (%i) = (0) to (4) step (%n) {
  }
  return
}

// -----

func.func @missing_reduction(%x: f32) {
  // expected-error @+1 {{has 1 results, but 0 reductions}}
  %0 = affine.parallel (%i) = (0) to (4) -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @integer_reduction_of_floats(%x: f32) {
  // expected-error @+1 {{cannot reduce values of type 'f32' by "addi"}}
  %0 = affine.parallel (%i) = (0) to (4) reduce ("addi") -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @too_few_subscripts(%n: index, %x: f32, %m: memref<4x4xf32>) {
  // expected-error @+1 {{expects 2 subscripts for 'memref<4x4xf32>', found 1}}
  affine.store %x, %m[%n] : memref<4x4xf32>
  return
}

// -----

func.func @product_of_dimensions(%n: index, %m: memref<4x4xf32>) {
  // expected-error @+1 {{the expression is not affine}}
  %0 = affine.load %m[%n * %n, 0] : memref<4x4xf32>
  return
}

// -----

func.func @other_element_type(%m: memref<4x4xf32>) {
  // expected-error @+1 {{expects a vector of 'f32', found 'vector<4xi32>'}}
  %0 = affine.vector_load %m[0, 0] : memref<4x4xf32>, vector<4xi32>
  return
}

// -----

func.func @locality(%m: memref<4x4xf32>) {
  // expected-error @+1 {{expects a locality from 0 to 3, found 4}}
  affine.prefetch %m[0, 0], read, locality<4>, data : memref<4x4xf32>
  return
}

// -----

func.func @stride_without_count(%n: index, %m: memref<4x4xf32>) {
  // expected-error @+1 {{expects 1 or 3 operands after the tag, found 2}}
  affine.dma_start %m[0, 0], %m[1, 0], %m[2, 0], %n, %n : memref<4x4xf32>, memref<4x4xf32>, memref<4x4xf32>
  return
}

// -----

func.func @too_many_digits(%n: index) {
  // expected-error @+1 {{expects 1 or 2 indices for its basis, found 3}}
  %0:3 = affine.delinearize_index %n into (4) : index, index, index
  return
}

// -----

func.func @empty_digit(%n: index) {
  // expected-error @+1 {{expects a positive basis, found 0}}
  %0:2 = affine.delinearize_index %n into (2, 0) : index, index
  return
}

// -----

func.func @too_few_digits(%n: index) {
  // expected-error @+1 {{expects 2 or 3 indices for its basis, found 1}}
  %0 = affine.linearize_index [%n] by (2, 3) : index
  return
}

// -----

func.func @float_count(%tag: memref<i32>, %n: f32) {
  // expected-error @+1 {{expects operands of type 'index' after the tag, found 'f32'}}
  "affine.dma_wait"(%tag, %n) {tag_map = affine_map<() -> ()>} : (memref<i32>, f32) -> ()
  return
}
