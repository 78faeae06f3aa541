// RUN: minimlir-opt %s --split-input-file | FileCheck %s

// The map and the strides were one type, and a plain row was the identity.
// CHECK-LABEL: func.func @strides(%arg0: memref<4x?xf32, strided<[?, 1], offset: ?>, 2>, %arg1: memref<4xf32>)
//       CHECK:   return %arg0 : memref<4x?xf32, strided<[?, 1], offset: ?>, 2>
#same = affine_map<(d0, d1)[s0, s1] -> (d0 * s1 + s0 + d1)>
func.func @strides(%m: memref<4x?xf32, offset: ?, strides: [?, 1], 2>, %row: memref<4xf32, offset: 0, strides: [1]>)
    -> memref<4x?xf32, #same, 2> {
  return %m : memref<4x?xf32, #same, 2>
}

// -----

// CHECK-LABEL: func.func @others(%arg0: vector<2x[4]x[8]xf32>) attributes {my.list = array<i64: 1, -2>}
//  CHECK-NEXT:   arith.constant dense_resource<__elided__> : tensor<99xf32>
!tile = type vector<2x[4x8]xf32>
func.func @others(%v: !tile) attributes {my.list = [:i64 1, -2]} {
  %weights = arith.constant opaque<"_", "0xDEADBEEF"> : tensor<99xf32>
  return
}

// -----

// CHECK-LABEL: func.func @map_on_a_view
//  CHECK-NEXT:   %[[V:.+]] = memref.collapse_shape {{.*}} into memref<32xf32, strided<[1], offset: ?>>
//  CHECK-NEXT:   %[[C:.+]] = memref.cast %[[V]] : {{.*}} to memref<32xf32, #map1>
//  CHECK-NEXT:   return %[[C]]
#rows = affine_map<(d0, d1)[s0] -> (d0 * 8 + s0 + d1)>
#flat = affine_map<(d0)[s0] -> (d0 + s0)>
func.func @map_on_a_view(%m: memref<4x8xf32, #rows>) -> memref<32xf32, #flat> {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4x8xf32, #rows> into memref<32xf32, #flat>
  return %0 : memref<32xf32, #flat>
}

// -----

// CHECK-LABEL: func.func @more_static_than_its_lists
//  CHECK-NEXT:   %[[V:.+]] = memref.reinterpret_cast {{.*}} to memref<?x4xf32, strided<[?, 1]>>
//  CHECK-NEXT:   memref.cast %[[V]] : {{.*}} to memref<2x4xf32>
func @more_static_than_its_lists(%m: memref<8xf32>, %n: index) {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [%n, 4], strides: [%n, 1] : memref<8xf32> to memref<2x4xf32>
  return
}
