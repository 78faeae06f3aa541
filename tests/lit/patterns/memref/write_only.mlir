// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @every_writer(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: f32, %[[ARG1:[^ ,:]+]]: vector<2xf32>, %[[ARG2:[^ ,:]+]]: vector<2xi1>, %[[ARG3:[^ ,:]+]]: memref<4xf32>) {
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @every_writer(%x: f32, %v: vector<2xf32>, %mask: vector<2xi1>, %other: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xf32>
  linalg.fill ins(%x : f32) outs(%m : memref<4xf32>)
  affine.store %x, %m[1] : memref<4xf32>
  %half = memref.subview %m[0] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1]>>
  vector.maskedstore %half[%c0], %mask, %v : memref<2xf32, strided<[1]>>, vector<2xi1>, vector<2xf32>
  vector.mask %mask { vector.transfer_write %v, %m[%c0] : vector<2xf32>, memref<4xf32> } : vector<2xi1>
  memref.copy %other, %m : memref<4xf32> to memref<4xf32>
  memref.dealloc %m : memref<4xf32>
  return
}

// CHECK-LABEL: func.func @copied_out(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: f32, %[[ARG1:[^ ,:]+]]: memref<4xf32>) {
// CHECK-NEXT:    %[[ALLOCA:[^ ,:]+]] = memref.alloca() : memref<4xf32>
// CHECK-NEXT:    linalg.fill ins(%[[ARG0]] : f32) outs(%[[ALLOCA]] : memref<4xf32>)
// CHECK-NEXT:    linalg.copy ins(%[[ALLOCA]] : memref<4xf32>) outs(%[[ARG1]] : memref<4xf32>)
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @copied_out(%x: f32, %other: memref<4xf32>) {
  %m = memref.alloca() : memref<4xf32>
  linalg.fill ins(%x : f32) outs(%m : memref<4xf32>)
  linalg.copy ins(%m : memref<4xf32>) outs(%other : memref<4xf32>)
  return
}

// CHECK-LABEL: func.func @stored_itself(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<memref<4xf32>>) {
// CHECK-NEXT:    %[[ALLOC:[^ ,:]+]] = memref.alloc() : memref<4xf32>
// CHECK-NEXT:    affine.store %[[ALLOC]], %[[ARG0]][] : memref<memref<4xf32>>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @stored_itself(%slot: memref<memref<4xf32>>) {
  %m = memref.alloc() : memref<4xf32>
  affine.store %m, %slot[] : memref<memref<4xf32>>
  return
}
