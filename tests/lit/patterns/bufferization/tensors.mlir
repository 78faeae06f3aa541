// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @constant_sizes
//       CHECK:   %0 = bufferization.alloc_tensor(%c-1) {memory_space = 1 : i64} : tensor<4x?xf32>
//  CHECK-NEXT:   tensor.cast %0
func.func @constant_sizes() -> tensor<?x?xf32> {
  %four = arith.constant 4 : index
  %negative = arith.constant -1 : index
  %0 = bufferization.alloc_tensor(%four, %negative) {memory_space = 1} : tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: @materialized_cast
//  CHECK-NEXT:   %0 = bufferization.materialize_in_destination %arg0 in %arg1 : (tensor<?xf32>, tensor<3xf32>)
//  CHECK-NEXT:   tensor.cast %0
func.func @materialized_cast(%a: tensor<?xf32>, %b: tensor<3xf32>) -> tensor<?xf32> {
  %0 = tensor.cast %b : tensor<3xf32> to tensor<?xf32>
  %1 = bufferization.materialize_in_destination %a in %0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: @back_to_the_tensor
//       CHECK:   linalg.fill
//  CHECK-NEXT:   %1 = bufferization.to_tensor
//  CHECK-NEXT:   return %arg0, %1
func.func @back_to_the_tensor(%t: tensor<3xf32>, %x: f32) -> (tensor<3xf32>, tensor<3xf32>) {
  %m = bufferization.to_buffer %t : tensor<3xf32> to memref<3xf32>
  %0 = bufferization.to_tensor %m : memref<3xf32> to tensor<3xf32>
  linalg.fill ins(%x : f32) outs(%m : memref<3xf32>)
  %1 = bufferization.to_tensor %m : memref<3xf32> to tensor<3xf32>
  return %0, %1 : tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: @back_to_the_buffer
//  CHECK-NEXT:   %cast = memref.cast %arg0
//  CHECK-NEXT:   return %arg0, %cast
func.func @back_to_the_buffer(%m: memref<3xf32>) -> (memref<3xf32>, memref<3xf32, strided<[?], offset: ?>>) {
  %t = bufferization.to_tensor %m : memref<3xf32> to tensor<3xf32>
  %0 = bufferization.to_buffer %t : tensor<3xf32> to memref<3xf32>
  %1 = bufferization.to_buffer %t : tensor<3xf32> to memref<3xf32, strided<[?], offset: ?>>
  return %0, %1 : memref<3xf32>, memref<3xf32, strided<[?], offset: ?>>
}

// CHECK-LABEL: @layout_is_not_sure
//       CHECK:   %alloc = memref.alloc(%dim) : memref<?xf32>
//  CHECK-NEXT:   memref.copy %arg0, %alloc
//  CHECK-NEXT:   return %alloc
func.func @layout_is_not_sure(%m: memref<?xf32, strided<[?]>>) -> memref<?xf32> {
  %t = bufferization.to_tensor %m : memref<?xf32, strided<[?]>> to tensor<?xf32>
  %0 = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  return %0 : memref<?xf32>
}

// CHECK-LABEL: @layout_cannot_be_allocated
//  CHECK-NEXT:   bufferization.to_tensor
//  CHECK-NEXT:   bufferization.to_buffer
func.func @layout_cannot_be_allocated(%m: memref<3xf32, strided<[?]>>) -> memref<3xf32, strided<[1], offset: ?>> {
  %t = bufferization.to_tensor %m : memref<3xf32, strided<[?]>> to tensor<3xf32>
  %0 = bufferization.to_buffer %t : tensor<3xf32> to memref<3xf32, strided<[1], offset: ?>>
  return %0 : memref<3xf32, strided<[1], offset: ?>>
}

// CHECK-LABEL: @buffer_of_cast
//  CHECK-NEXT:   %0 = bufferization.to_buffer %arg0 read_only : tensor<3xf32> to memref<3xf32, 1>
//  CHECK-NEXT:   memref.cast %0
func.func @buffer_of_cast(%t: tensor<3xf32>) -> memref<?xf32, 1> {
  %0 = tensor.cast %t : tensor<3xf32> to tensor<?xf32>
  %1 = bufferization.to_buffer %0 read_only : tensor<?xf32> to memref<?xf32, 1>
  return %1 : memref<?xf32, 1>
}

// CHECK-LABEL: @unranked_buffer_of_cast
//  CHECK-NEXT:   %0 = bufferization.to_buffer %arg0
//  CHECK-NEXT:   memref.cast %0 : memref<3xf32> to memref<*xf32>
func.func @unranked_buffer_of_cast(%t: tensor<3xf32>) -> memref<*xf32> {
  %0 = tensor.cast %t : tensor<3xf32> to tensor<*xf32>
  %1 = bufferization.to_buffer %0 : tensor<*xf32> to memref<*xf32>
  return %1 : memref<*xf32>
}

// CHECK-LABEL: @written_in_between(
//       CHECK:   memref.store
//  CHECK-NEXT:   bufferization.to_buffer
//  CHECK-NEXT:   bufferization.to_buffer
func.func @written_in_between(%m: memref<4xf32>, %x: f32, %i: index) -> (memref<4xf32>, memref<4xf32, strided<[?]>>) {
  %t = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  memref.store %x, %m[%i] : memref<4xf32>
  %0 = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %1 = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32, strided<[?]>>
  return %0, %1 : memref<4xf32>, memref<4xf32, strided<[?]>>
}

func.func private @opaque()

// CHECK-LABEL: @written_under_another_name(
// CHECK-COUNT-5: bufferization.to_buffer
func.func @written_under_another_name(%m: memref<4xf32>, %other: memref<4xf32>, %x: f32, %i: index)
    -> (memref<4xf32>, memref<?xf32>, memref<4xf32>, memref<4xf32>, memref<4xf32>) {
  %t = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  memref.store %x, %other[%i] : memref<4xf32>
  %0 = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>

  %new = memref.alloc() : memref<4xf32>
  %view = memref.subview %new[0] [%i] [1] : memref<4xf32> to memref<?xf32, strided<[1]>>
  %u = bufferization.to_tensor %view : memref<?xf32, strided<[1]>> to tensor<?xf32>
  memref.store %x, %new[%i] : memref<4xf32>
  %1 = bufferization.to_buffer %u : tensor<?xf32> to memref<?xf32>

  %v = bufferization.to_tensor %new : memref<4xf32> to tensor<4xf32>
  memref.dealloc %new : memref<4xf32>
  %2 = bufferization.to_buffer %v : tensor<4xf32> to memref<4xf32>

  %w = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  call @opaque() : () -> ()
  %3 = bufferization.to_buffer %w : tensor<4xf32> to memref<4xf32>

  %y = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  cf.br ^later
^later:
  memref.copy %other, %m : memref<4xf32> to memref<4xf32>
  %4 = bufferization.to_buffer %y : tensor<4xf32> to memref<4xf32>
  return %0, %1, %2, %3, %4 : memref<4xf32>, memref<?xf32>, memref<4xf32>, memref<4xf32>, memref<4xf32>
}

// CHECK-LABEL: @other_memory_is_written(
//   CHECK-NOT:   bufferization
//       CHECK:   return %arg0,
func.func @other_memory_is_written(%m: memref<4xf32>, %other: memref<4xf32> {llvm.noalias}) -> (memref<4xf32>, memref<4xf32>) {
  %new = memref.alloc() : memref<4xf32>
  %t = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  memref.copy %m, %new : memref<4xf32> to memref<4xf32>
  memref.copy %m, %other : memref<4xf32> to memref<4xf32>
  %0 = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  return %0, %new : memref<4xf32>, memref<4xf32>
}
