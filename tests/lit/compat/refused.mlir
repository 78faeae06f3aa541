// RUN: minimlir-opt %s --split-input-file --verify-diagnostics

func.func @gone(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.reshape' is gone from MLIR 22: write 'vector.shape_cast'}}
  %0 = vector.reshape %v, [], [], [4] : vector<4xf32> to vector<4xf32>
  return
}

// -----

func.func @two_dynamic_sizes(%t: tensor<?xf32>) {
  // expected-error @+1 {{needs 'output_shape [...]', as the source does not tell the sizes of [0, 1]}}
  %0 = tensor.expand_shape %t [[0, 1]] : tensor<?xf32> into tensor<?x?xf32>
  return
}

// -----

// Nothing else is old here, so the accumulator was forgotten.
func.func @slip(%v: vector<4xf32>) {
  // expected-error @+1 {{expected ','}}
  %0 = vector.multi_reduction <add>, %v [0] : vector<4xf32> to f32
  return
}

// -----

func.func @wrong_layout_in_any_release(%m: memref<4x8xf32>) {
  // expected-error @+1 {{expects the result type 'memref<32xf32>'}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4x8xf32> into memref<32xf32, affine_map<(d) -> (d * 2)>>
  return
}

// -----

// In an older file the error is the real one, not the first older spelling.
func @mistake(%n: i32) {
  // expected-error @+1 {{'%m' is not defined}}
  %0 = addi %n, %m : i32
  return
}

// -----

func.func @wrong_sizes() {
  // expected-error @+1 {{'linalg.init_tensor' op expects the sizes of 'tensor<3xf32>'}}
  %0 = linalg.init_tensor [4] : tensor<3xf32>
  return
}

// -----

func.func @unknown_dialect(%t: tensor<4xf32>) {
  // expected-error @+1 {{unknown dialect 'tosa'; pass --keep-unknown-ops}}
  %0 = tosa.abs %t : (tensor<4xf32>) -> tensor<4xf32>
  return
}
