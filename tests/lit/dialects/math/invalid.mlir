// RUN: minimlir-opt %s --split-input-file --verify-diagnostics

func.func @root_of_integer(%a: i32) {
  // expected-error @+1 {{expects its 'source' to be a float, or a vector or tensor of those, found 'i32'}}
  %0 = math.sqrt %a : i32
  return
}

// -----

func.func @bit_count_of_float(%x: f32) {
  // expected-error @+1 {{expects its 'source' to be a signless integer or an index, or a vector or tensor of those, found 'f32'}}
  %0 = math.ctpop %x : f32
  return
}

// -----

func.func @float_exponent(%x: f32) {
  // expected-error @+1 {{expects its 'rhs' to be a signless integer or an index, or a vector or tensor of those, found 'f32'}}
  %0 = math.fpowi %x, %x : f32, f32
  return
}

// -----

func.func @exponent_of_other_shape(%a: i32, %v: vector<2xf32>) {
  // expected-error @+1 {{expects both 'vector<2xf32>' and 'i32' to be scalars, vectors or tensors alike}}
  %0 = math.fpowi %v, %a : vector<2xf32>, i32
  return
}

// -----

func.func @class_is_no_bit(%x: f32) {
  // expected-error @+1 {{expects its 'result' to have the type 'i1', found 'i32'}}
  %0 = "math.isnan"(%x) : (f32) -> i32
  return
}

// -----

func.func @mixed_operands(%x: f32, %d: f64) {
  // expected-error @+1 {{expects its 'addend' to have the type 'f32', found 'f64'}}
  %0 = "math.fma"(%x, %x, %d) : (f32, f32, f64) -> f32
  return
}
