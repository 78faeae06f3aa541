// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @only_read
//  CHECK-NEXT:   tensor.dim %arg0, %arg1
//  CHECK-NEXT:   tensor.extract %arg0[%arg1]
//  CHECK-NEXT:   return
func.func @only_read(%t: tensor<?xf32>, %i: index) -> (index, f32) {
  %m = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  %0 = memref.dim %m, %i : memref<?xf32>
  %1 = memref.load %m[%i] : memref<?xf32>
  return %0, %1 : index, f32
}

// CHECK-LABEL: @written_through_a_view
//       CHECK:   memref.store
//  CHECK-NEXT:   memref.load
func.func @written_through_a_view(%t: tensor<4xf32>, %i: index, %x: f32) -> f32 {
  %m = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %v = memref.subview %m[0] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1]>>
  memref.store %x, %v[%i] : memref<2xf32, strided<[1]>>
  %0 = memref.load %m[%i] : memref<4xf32>
  return %0 : f32
}

// CHECK-LABEL: @written_later
//       CHECK:   tensor.extract %arg0
//       CHECK:   scf.for
//  CHECK-NEXT:     memref.load
func.func @written_later(%t: tensor<4xf32>, %i: index, %n: index) {
  %m = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %0 = memref.load %m[%i] : memref<4xf32>
  scf.for %j = %i to %n step %i {
    %1 = memref.load %m[%i] : memref<4xf32>
    %2 = arith.addf %0, %1 : f32
    memref.store %2, %m[%i] : memref<4xf32>
  }
  return
}

// CHECK-LABEL: @source_of_a_copy
//       CHECK:   linalg.copy
//  CHECK-NEXT:   tensor.extract %arg0
func.func @source_of_a_copy(%t: tensor<4xf32>, %i: index, %n: memref<4xf32>) -> f32 {
  %m = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  memref.copy %m, %n : memref<4xf32> to memref<4xf32>
  linalg.copy ins(%m : memref<4xf32>) outs(%n : memref<4xf32>)
  %0 = memref.load %m[%i] : memref<4xf32>
  return %0 : f32
}

// CHECK-LABEL: @promised_read_only
//       CHECK:   call @promised_read_only
//  CHECK-NEXT:   tensor.extract %arg0
func.func @promised_read_only(%t: tensor<4xf32>, %i: index, %n: memref<4xf32>) -> f32 {
  %m = bufferization.to_buffer %t read_only : tensor<4xf32> to memref<4xf32>
  %0 = call @promised_read_only(%t, %i, %m) : (tensor<4xf32>, index, memref<4xf32>) -> f32
  %1 = memref.load %m[%i] : memref<4xf32>
  return %1 : f32
}

// CHECK-LABEL: @written_later_or_in_the_other_branch
//       CHECK:   scf.if
//  CHECK-NEXT:     tensor.extract %arg0
//  CHECK-NEXT:     memref.store
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     tensor.extract %arg0
func.func @written_later_or_in_the_other_branch(%t: tensor<4xf32>, %i: index, %j: index, %c: i1, %n: memref<f32>) {
  %m = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  scf.if %c {
    %0 = memref.load %m[%i] : memref<4xf32>
    memref.store %0, %m[%j] : memref<4xf32>
  } else {
    %1 = memref.load %m[%j] : memref<4xf32>
    memref.store %1, %n[] : memref<f32>
  }
  return
}
