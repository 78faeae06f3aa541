// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @allocated
//       CHECK:   %dim = tensor.dim %arg2, %c1
//       CHECK:   return %arg1, %dim
func.func @allocated(%m: index, %n: index, %t: tensor<?x?xf32>) -> (index, index) {
  %c1 = arith.constant 1 : index
  %0 = bufferization.alloc_tensor(%m, %n) : tensor<?x?xf32>
  %1 = bufferization.alloc_tensor() copy(%t) : tensor<?x?xf32>
  %2 = tensor.dim %0, %c1 : tensor<?x?xf32>
  %3 = tensor.dim %1, %c1 : tensor<?x?xf32>
  return %2, %3 : index, index
}

// CHECK-LABEL: @unknown_axis
//  CHECK-NEXT:   %0 = bufferization.alloc_tensor
//  CHECK-NEXT:   tensor.dim %0, %arg0
//  CHECK-NEXT:   memref.dim %arg1, %arg0
func.func @unknown_axis(%i: index, %m: memref<*xf32>) -> (index, index) {
  %0 = bufferization.alloc_tensor(%i, %i) : tensor<?x?xf32>
  %1 = bufferization.to_tensor %m : memref<*xf32> to tensor<*xf32>
  %2 = tensor.dim %0, %i : tensor<?x?xf32>
  %3 = tensor.dim %1, %i : tensor<*xf32>
  return %2, %3 : index, index
}
