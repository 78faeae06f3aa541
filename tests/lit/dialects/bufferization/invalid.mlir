// RUN: minimlir-opt %s --split-input-file --verify-diagnostics

func.func @missing_size(%n: index) {
  // expected-error @+1 {{one operand for each dynamic size}}
  bufferization.alloc_tensor(%n) : tensor<?x?xf32>
  return
}

// -----

func.func @copy_and_size(%n: index, %dyn: tensor<?x?xf32>) {
  // expected-error @+1 {{no sizes beside the tensor to copy}}
  bufferization.alloc_tensor(%n, %n) copy(%dyn) : tensor<?x?xf32>
  return
}

// -----

func.func @other_shape(%dyn: tensor<?x?xf32>) {
  // expected-error @+1 {{one shape}}
  bufferization.to_buffer %dyn : tensor<?x?xf32> to memref<2x3xf32>
  return
}

// -----

func.func @other_element(%m: memref<2x3xf32>) {
  // expected-error @+1 {{one element type}}
  bufferization.to_tensor %m : memref<2x3xf32> to tensor<2x3xi8>
  return
}

// -----

func.func @conditions(%m: memref<2x3xf32>, %p: i1) {
  // expected-error @+1 {{a condition for each of its 1 memrefs, found 2}}
  bufferization.dealloc (%m : memref<2x3xf32>) if (%p, %p)
  return
}

// -----

func.func @result_for_memref(%a: tensor<2x3xf32>, %m: memref<2x3xf32>) {
  // expected-error @+1 {{no result for the destination}}
  bufferization.materialize_in_destination %a in writable %m : (tensor<2x3xf32>, memref<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @no_result_for_tensor(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{one result of that type}}
  bufferization.materialize_in_destination %a in %a : (tensor<2x3xf32>, tensor<2x3xf32>) -> ()
  return
}

// -----

func.func @not_writable(%a: tensor<2x3xf32>, %m: memref<2x3xf32>) {
  // expected-error @+1 {{expects 'writable'}}
  bufferization.materialize_in_destination %a in %m : (tensor<2x3xf32>, memref<2x3xf32>) -> ()
  return
}

// -----

func.func @restricted_tensor(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{neither 'restrict' nor 'writable'}}
  bufferization.materialize_in_destination %a in restrict %a : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @shapes_differ(%a: tensor<2x3xf32>, %at: tensor<3x2xf32>) {
  // expected-error @+1 {{shapes that can be equal}}
  bufferization.materialize_in_destination %a in %at : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @unranked_source(%u: tensor<*xf32>, %a: tensor<2x3xf32>) {
  // expected-error @+1 {{shapes that can be equal}}
  bufferization.materialize_in_destination %u in %a : (tensor<*xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @manual() {
  // expected-error @+1 {{neither allocates nor frees}}
  tensor.empty() {bufferization.manual_deallocation} : tensor<2x3xf32>
  return
}

// -----

func.func @foreign_attribute() {
  // expected-error @+1 {{does not define for ops}}
  tensor.empty() {bufferization.tag} : tensor<2x3xf32>
  return
}

// -----

// expected-error @+1 {{to be true or false}}
func.func private @writable(tensor<f32> {bufferization.writable = 1})

// -----

// expected-error @+1 {{one of none, read, write, read-write}}
func.func private @access(tensor<f32> {bufferization.access = "all"})

// -----

// expected-error @+1 {{to be a memref layout}}
func.func private @layout(tensor<f32> {bufferization.buffer_layout = 1})

// -----

// expected-error @+1 {{does not define}}
func.func private @other(tensor<f32> {bufferization.tag})
