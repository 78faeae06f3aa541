// RUN: minimlir-opt %s --split-input-file --verify-diagnostics

func.func @missing_size(%n: index) {
  // expected-error @+1 {{one operand for each dynamic size of 'tensor<?x?xf32>', found 1}}
  %0 = tensor.empty(%n) : tensor<?x?xf32>
  return
}

// -----

func.func @extra_size(%x: f32, %n: index) {
  // expected-error @+1 {{one operand for each dynamic size of 'tensor<2xf32>', found 1}}
  %0 = tensor.splat %x[%n] : tensor<2xf32>
  return
}

// -----

func.func @few_elements(%x: f32) {
  // expected-error @+1 {{expects 3 elements for 'tensor<3xf32>', found 2}}
  %0 = tensor.from_elements %x, %x : tensor<3xf32>
  return
}

// -----

func.func @dynamic_elements(%x: f32) {
  // expected-error @+1 {{expects a result of static shape}}
  %0 = tensor.from_elements %x : tensor<?xf32>
  return
}

// -----

func.func @body_arguments(%x: f32) {
  // expected-error @+1 {{takes one index for each axis of 'tensor<2x2xf32>', found (index)}}
  %0 = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2x2xf32>
  return
}

// -----

func.func @few_indices(%t: tensor<4x8xf32>, %n: index) {
  // expected-error @+1 {{one index for each axis of 'tensor<4x8xf32>', found 1}}
  %0 = tensor.extract %t[%n] : tensor<4x8xf32>
  return
}

// -----

func.func @many_indices(%x: f32, %v: tensor<4xf32>, %n: index) {
  // expected-error @+1 {{one index for each axis of 'tensor<4xf32>', found 2}}
  %0 = tensor.insert %x into %v[%n, %n] : tensor<4xf32>
  return
}

// -----

func.func @gather_axis(%t: tensor<4x8xf32>, %at: tensor<3x1xi32>) {
  // expected-error @+1 {{axes of 'tensor<4x8xf32>' in rising order, found [2]}}
  %0 = tensor.gather %t[%at] gather_dims([2]) : (tensor<4x8xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>
  return
}

// -----

func.func @gather_coordinates(%t: tensor<4x8xf32>, %at: tensor<3x1xi32>) {
  // expected-error @+1 {{indices whose last axis has size 2}}
  %0 = tensor.gather %t[%at] gather_dims([0, 1]) : (tensor<4x8xf32>, tensor<3x1xi32>) -> tensor<3xf32>
  return
}

// -----

func.func @gather_result(%t: tensor<4x8xf32>, %at: tensor<3x1xi32>) {
  // expected-error @+1 {{a result of type 'tensor<3x1x8xf32>' or 'tensor<3x8xf32>'}}
  %0 = tensor.gather %t[%at] gather_dims([0]) : (tensor<4x8xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>
  return
}

// -----

func.func @scatter_overlap(%y: tensor<3xf32>, %v: tensor<4xf32>, %at: tensor<3x1xi32>) {
  // expected-error @+1 {{expects `unique`}}
  %0 = tensor.scatter %y into %v[%at] scatter_dims([0]) : (tensor<3xf32>, tensor<4xf32>, tensor<3x1xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @dim_of_scalar(%z: tensor<f32>, %n: index) {
  // expected-error @+1 {{a source with at least one axis}}
  %0 = tensor.dim %z, %n : tensor<f32>
  return
}

// -----

func.func @cast_shape(%v: tensor<4xf32>) {
  // expected-error @+1 {{expects shapes that can be equal}}
  %0 = tensor.cast %v : tensor<4xf32> to tensor<5xf32>
  return
}

// -----

func.func @cast_element(%v: tensor<4xf32>) {
  // expected-error @+1 {{expects one element type}}
  %0 = tensor.cast %v : tensor<4xf32> to tensor<4xi32>
  return
}

// -----

func.func @bitcast_width(%v: tensor<4xf32>) {
  // expected-error @+1 {{expects elements of one width}}
  %0 = tensor.bitcast %v : tensor<4xf32> to tensor<4xi16>
  return
}

// -----

func.func @reshape_rank(%t: tensor<4x8xf32>, %s: tensor<2xindex>) {
  // expected-error @+1 {{one size for each axis of 'tensor<32xf32>', found 2}}
  %0 = tensor.reshape %t(%s) : (tensor<4x8xf32>, tensor<2xindex>) -> tensor<32xf32>
  return
}

// -----

func.func @reshape_count(%t: tensor<4x8xf32>, %s: tensor<2xindex>) {
  // expected-error @+1 {{expects one number of elements}}
  %0 = tensor.reshape %t(%s) : (tensor<4x8xf32>, tensor<2xindex>) -> tensor<5x6xf32>
  return
}

// -----

func.func @collapse_size(%t: tensor<4x8xf32>) {
  // expected-error @+1 {{axis 0 of 'tensor<?xf32>' to have size 32}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<4x8xf32> into tensor<?xf32>
  return
}

// -----

func.func @collapse_order(%t: tensor<4x8xf32>) {
  // expected-error @+1 {{groups that list each axis of 'tensor<4x8xf32>' in order}}
  %0 = tensor.collapse_shape %t [[1, 0]] : tensor<4x8xf32> into tensor<32xf32>
  return
}

// -----

func.func @expand_sizes(%v: tensor<4xf32>) {
  // expected-error @+1 {{one output size for each axis of 'tensor<2x2xf32>', found 1}}
  %0 = tensor.expand_shape %v [[0, 1]] output_shape [2] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----

func.func @slice_shape(%t: tensor<4x8xf32>) {
  // expected-error @+1 {{a slice of shape [2, 4], or that less some unit axes}}
  %0 = tensor.extract_slice %t[0, 0] [2, 4] [1, 1] : tensor<4x8xf32> to tensor<4xf32>
  return
}

// -----

func.func @slice_bounds(%v: tensor<4xf32>, %t: tensor<4x8xf32>) {
  // expected-error @+1 {{it reaches 8 on axis 1, which has size 8}}
  %0 = tensor.insert_slice %v into %t[0, 2] [1, 4] [1, 2] : tensor<4xf32> into tensor<4x8xf32>
  return
}

// -----

func.func @concat_axis(%v: tensor<4xf32>) {
  // expected-error @+1 {{an axis of 'tensor<8xf32>', found -1}}
  %0 = tensor.concat dim(-1) %v, %v : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  return
}

// -----

func.func @concat_inputs(%t: tensor<4x8xf32>, %w: tensor<4x3xf32>) {
  // expected-error @+1 {{inputs of one size on axis 1, found 3 and 8}}
  %0 = tensor.concat dim(0) %t, %w : (tensor<4x8xf32>, tensor<4x3xf32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @concat_result(%v: tensor<4xf32>) {
  // expected-error @+1 {{a result that can have the shape [8]}}
  %0 = tensor.concat dim(0) %v, %v : (tensor<4xf32>, tensor<4xf32>) -> tensor<9xf32>
  return
}

// -----

func.func @pad_amounts(%v: tensor<4xf32>, %x: f32) {
  // expected-error @+1 {{one low padding for each axis of 'tensor<4xf32>', found 2}}
  %0 = tensor.pad %v low[1, 1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func.func @pad_result(%v: tensor<4xf32>, %x: f32) {
  // expected-error @+1 {{a result of shape [6], found 'tensor<?xf32>'}}
  %0 = tensor.pad %v low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<?xf32>
  return
}

// -----

func.func @yielded_type() {
  // expected-error @+1 {{a body that yields 'f32', found (index)}}
  %0 = tensor.generate {
  ^bb0(%i: index):
    // expected-note @+1 {{it yields here}}
    tensor.yield %i : index
  } : tensor<2xf32>
  return
}

// -----

func.func @body_without_yield() {
  // expected-error @+1 {{a block needs at least a terminator}}
  %0 = tensor.generate {
  ^bb0(%i: index):
  } : tensor<2xf32>
  return
}
