// RUN: minimlir-opt %s --canonicalize | FileCheck %s

!shifted = memref<4xf32, strided<[1], offset: ?>>
!rows = memref<?xf32, strided<[1], offset: ?>>

// CHECK-LABEL: @same_static_type
//  CHECK-NEXT:   return %arg0
func.func @same_static_type(%m: memref<4xf32>) -> memref<4xf32> {
  %0 = memref.subview %m[0] [4] [1] : memref<4xf32> to memref<4xf32>
  return %0 : memref<4xf32>
}

// CHECK-LABEL: @same_open_type
//  CHECK-NEXT:   memref.subview %arg0[%arg1]
func.func @same_open_type(%m: !shifted, %i: index) -> !shifted {
  %0 = memref.subview %m[%i] [4] [1] : !shifted to !shifted
  return %0 : !shifted
}

// CHECK-LABEL: @all_of_a_subview
//  CHECK-NEXT:   %[[S:.+]] = memref.subview %arg0[%arg1] [%arg2]
//  CHECK-NEXT:   %[[OTHER:.+]] = memref.subview %[[S]][0] [%arg1]
//  CHECK-NEXT:   return %[[S]], %[[OTHER]]
func.func @all_of_a_subview(%m: memref<?xf32>, %i: index, %n: index) -> (!rows, !rows) {
  %0 = memref.subview %m[%i] [%n] [1] : memref<?xf32> to !rows
  %1 = memref.subview %0[0] [%n] [1] : !rows to !rows
  %2 = memref.subview %0[0] [%i] [1] : !rows to !rows
  return %1, %2 : !rows, !rows
}

// CHECK-LABEL: @all_under_another_type
//  CHECK-NEXT:   memref.cast %arg0 : memref<2x3xf32> to memref<2x3xf32, strided<[3, 1]>>
func.func @all_under_another_type(%m: memref<2x3xf32>) -> memref<2x3xf32, strided<[3, 1]>> {
  %0 = memref.subview %m[0, 0] [2, 3] [1, 1] : memref<2x3xf32> to memref<2x3xf32, strided<[3, 1]>>
  return %0 : memref<2x3xf32, strided<[3, 1]>>
}

// CHECK-LABEL: @forgetful_cast
//  CHECK-NEXT:   %[[S:.+]] = memref.subview %arg0[1, 2] [2, 1] [1, 1] : memref<4x5xf32> to memref<2xf32, strided<[5], offset: 7>>
//  CHECK-NEXT:   memref.cast %[[S]]
func.func @forgetful_cast(%m: memref<4x5xf32>) -> memref<2xf32, strided<[?], offset: ?>> {
  %0 = memref.cast %m : memref<4x5xf32> to memref<?x?xf32>
  %1 = memref.subview %0[1, 2] [2, 1] [1, 1] : memref<?x?xf32> to memref<2xf32, strided<[?], offset: ?>>
  return %1 : memref<2xf32, strided<[?], offset: ?>>
}

// CHECK-LABEL: @cast_hides_the_bounds
//  CHECK-NEXT:   %[[C:.+]] = memref.cast %arg0
//  CHECK-NEXT:   memref.subview %[[C]]
func.func @cast_hides_the_bounds(%m: memref<4xf32>) -> memref<9xf32> {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  %1 = memref.subview %0[0] [9] [1] : memref<?xf32> to memref<9xf32>
  return %1 : memref<9xf32>
}

// CHECK-LABEL: @stride_of_zero
//       CHECK:   memref.subview %arg0[0] [3] [%c0]
func.func @stride_of_zero(%m: memref<4xf32>) -> memref<3xf32, strided<[?]>> {
  %c0 = arith.constant 0 : index
  %0 = memref.subview %m[0] [3] [%c0] : memref<4xf32> to memref<3xf32, strided<[?]>>
  return %0 : memref<3xf32, strided<[?]>>
}
