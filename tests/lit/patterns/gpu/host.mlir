// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @waits(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: !gpu.async.token, %[[ARG1:[^ ,:]+]]: !gpu.async.token) -> !gpu.async.token {
// CHECK-NEXT:    gpu.wait [%[[ARG0]]]
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = gpu.wait async [%[[ARG0]], %[[ARG1]]]
// CHECK-NEXT:    return %[[V0]] : !gpu.async.token
// CHECK-NEXT:  }
func.func @waits(%t: !gpu.async.token, %u: !gpu.async.token) -> !gpu.async.token {
  %0 = gpu.wait async
  gpu.wait [%0]
  %1 = gpu.wait async [%t]
  %unused = gpu.wait async [%t, %u]
  gpu.wait [%0, %1]
  %2 = gpu.wait async [%t, %u]
  return %2 : !gpu.async.token
}

// CHECK-LABEL: func.func @casts(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<4xf32>, %[[ARG1:[^ ,:]+]]: memref<4xf32>, %[[ARG2:[^ ,:]+]]: f32) {
// CHECK-NEXT:    gpu.memset  %[[ARG0]], %[[ARG2]] : memref<4xf32>, f32
// CHECK-NEXT:    gpu.memcpy  %[[ARG1]], %[[ARG0]] : memref<4xf32>, memref<4xf32>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @casts(%m: memref<4xf32>, %n: memref<4xf32>, %x: f32) {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  gpu.memset %0, %x : memref<?xf32>, f32
  gpu.memcpy %n, %0 : memref<4xf32>, memref<?xf32>
  return
}

// CHECK-LABEL: func.func @unread_copy(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<?xf32>, %[[ARG1:[^ ,:]+]]: index) -> index {
// CHECK-NEXT:    %[[MEMREF:[^ ,:]+]] = gpu.alloc  (%[[ARG1]]) : memref<?xf32>
// CHECK-NEXT:    gpu.dealloc  %[[MEMREF]] : memref<?xf32>
// CHECK-NEXT:    return %[[ARG1]] : index
// CHECK-NEXT:  }
func.func @unread_copy(%m: memref<?xf32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %0 = gpu.alloc (%n) : memref<?xf32>
  %1 = memref.dim %0, %c0 : memref<?xf32>
  gpu.memcpy %0, %m : memref<?xf32>, memref<?xf32>
  gpu.dealloc %0 : memref<?xf32>
  return %1 : index
}

// CHECK-LABEL: func.func @copy_that_is_read(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<4xf32>, %[[ARG1:[^ ,:]+]]: memref<4xf32>) {
// CHECK-NEXT:    %[[MEMREF:[^ ,:]+]] = gpu.alloc  () : memref<4xf32>
// CHECK-NEXT:    gpu.memcpy  %[[MEMREF]], %[[ARG0]] : memref<4xf32>, memref<4xf32>
// CHECK-NEXT:    gpu.memcpy  %[[ARG1]], %[[MEMREF]] : memref<4xf32>, memref<4xf32>
// CHECK-NEXT:    gpu.dealloc  %[[MEMREF]] : memref<4xf32>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @copy_that_is_read(%m: memref<4xf32>, %n: memref<4xf32>) {
  %0 = gpu.alloc () : memref<4xf32>
  gpu.memcpy %0, %m : memref<4xf32>, memref<4xf32>
  gpu.memcpy %n, %0 : memref<4xf32>, memref<4xf32>
  gpu.dealloc %0 : memref<4xf32>
  return
}
