// RUN: minimlir-opt %s --fold-memref-alias-ops=disable-patterns=extras --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @offsets_add_up
//  CHECK-NEXT:   memref.subview %arg0[2, 4, 3] [1, 1, 2] [1, 1, 1] : memref<8x8x8xf32> to memref<2xf32, strided<[1], offset: 163>>
//  CHECK-NEXT:   return
func.func @offsets_add_up(%m: memref<8x8x8xf32>) -> memref<2xf32, strided<[1], offset: 163>> {
  %0 = memref.subview %m[1, 4, 1] [4, 1, 4] [1, 1, 1] : memref<8x8x8xf32> to memref<4x4xf32, strided<[64, 1], offset: 97>>
  %1 = memref.subview %0[1, 2] [1, 2] [1, 1] : memref<4x4xf32, strided<[64, 1], offset: 97>> to memref<2xf32, strided<[1], offset: 163>>
  return %1 : memref<2xf32, strided<[1], offset: 163>>
}

// CHECK-LABEL: @strided
//  CHECK-NEXT:   %[[S:.+]] = memref.subview %arg0
//  CHECK-NEXT:   memref.subview %[[S]]
func.func @strided(%m: memref<8xf32>) -> memref<2xf32, strided<[2], offset: 2>> {
  %0 = memref.subview %m[0] [4] [2] : memref<8xf32> to memref<4xf32, strided<[2]>>
  %1 = memref.subview %0[1] [2] [1] : memref<4xf32, strided<[2]>> to memref<2xf32, strided<[2], offset: 2>>
  return %1 : memref<2xf32, strided<[2], offset: 2>>
}
