// RUN: minimlir-opt %s --split-input-file --verify-diagnostics=only-expected

func.func @f(%n: index, %v: f32) {
  // expected-error @+1 {{a real and an imaginary}}
  %0 = complex.constant [1.0 : f32] : complex<f32>
  return
}

// -----

func.func @f(%n: index, %v: f32) {
  // expected-error @+1 {{of type 'f32'}}
  %0 = complex.constant [1.0, 2.0] : complex<f32>
  return
}

// -----

func.func @f(%n: index, %v: f32) {
  // expected-error @+1 {{same number of bits}}
  %0 = complex.bitcast %v : f32 to complex<f32>
  return
}

// -----

func.func @f(%n: index, %v: f32) {
  // expected-error @+1 {{exactly one}}
  %0 = complex.bitcast %v : f32 to i32
  return
}

// -----

func.func @f(%z: complex<i8>) {
  // expected-error @+1 {{complex number of floats}}
  %0 = complex.neg %z : complex<i8>
  return
}
