// RUN: minimlir-opt %s | FileCheck %s
// RUN: minimlir-opt %s --mlir-print-op-generic | minimlir-opt | FileCheck %s

// CHECK-LABEL: @tensors
//  CHECK-NEXT:   bufferization.alloc_tensor(%arg0, %arg0) size_hint=%arg0 {memory_space = 1 : i64} : tensor<?x?xf32>
//  CHECK-NEXT:   bufferization.alloc_tensor() copy(%arg1) : tensor<2x3xf32>
//  CHECK-NEXT:   bufferization.to_tensor %arg2 restrict writable : memref<2x3xf32> to tensor<2x3xf32>
//  CHECK-NEXT:   bufferization.to_buffer %arg1 read_only : tensor<2x3xf32> to memref<2x3xf32>
//  CHECK-NEXT:   bufferization.materialize_in_destination %arg1 in %arg1 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
//  CHECK-NEXT:   bufferization.materialize_in_destination %arg1 in restrict writable %arg2 : (tensor<2x3xf32>, memref<2x3xf32>) -> ()
//  CHECK-NEXT:   bufferization.dealloc_tensor %arg1 : tensor<2x3xf32>
func.func @tensors(%n: index, %a: tensor<2x3xf32>, %m: memref<2x3xf32>) {
  bufferization.alloc_tensor(%n, %n) size_hint = %n {memory_space = 1} : tensor<?x?xf32>
  bufferization.alloc_tensor() copy(%a) : tensor<2x3xf32>
  bufferization.to_tensor %m restrict writable : memref<2x3xf32> to tensor<2x3xf32>
  bufferization.to_buffer %a read_only : tensor<2x3xf32> to memref<2x3xf32>
  bufferization.materialize_in_destination %a in %a : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  bufferization.materialize_in_destination %a in restrict writable %m : (tensor<2x3xf32>, memref<2x3xf32>) -> ()
  bufferization.dealloc_tensor %a : tensor<2x3xf32>
  return
}

// CHECK-LABEL: @buffers
//  CHECK-NEXT:   %0 = bufferization.clone %arg0 {bufferization.manual_deallocation} : memref<2x3xf32> to memref<2x3xf32>
//  CHECK-NEXT:   %1 = bufferization.dealloc (%0 : memref<2x3xf32>) if (%arg1) retain (%arg0 : memref<2x3xf32>)
//  CHECK-NEXT:   bufferization.dealloc {tag}
func.func @buffers(%m: memref<2x3xf32>, %p: i1) {
  %0 = bufferization.clone %m {bufferization.manual_deallocation} : memref<2x3xf32> to memref<2x3xf32>
  %1 = bufferization.dealloc (%0 : memref<2x3xf32>) if (%p) retain (%m : memref<2x3xf32>)
  bufferization.dealloc {tag}
  return
}
