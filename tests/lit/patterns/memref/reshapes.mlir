// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @collapse_of_cast
//  CHECK-NEXT:   %[[R:.+]] = memref.collapse_shape %arg0 {{.*}} : memref<2x3xf32> into memref<6xf32>
//  CHECK-NEXT:   memref.cast %[[R]] : memref<6xf32> to memref<?xf32>
func.func @collapse_of_cast(%m: memref<2x3xf32>) -> memref<?xf32> {
  %0 = memref.cast %m : memref<2x3xf32> to memref<?x3xf32>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<?x3xf32> into memref<?xf32>
  return %1 : memref<?xf32>
}

// CHECK-LABEL: @cast_hides_a_gap
//  CHECK-NEXT:   %[[C:.+]] = memref.cast %arg0
//  CHECK-NEXT:   memref.collapse_shape %[[C]]
func.func @cast_hides_a_gap(%m: memref<2x3xf32, strided<[5, 1]>>) -> memref<6xf32, strided<[1]>> {
  %0 = memref.cast %m : memref<2x3xf32, strided<[5, 1]>> to memref<2x3xf32, strided<[?, 1]>>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<2x3xf32, strided<[?, 1]>> into memref<6xf32, strided<[1]>>
  return %1 : memref<6xf32, strided<[1]>>
}

// CHECK-LABEL: @expand_of_cast
//  CHECK-NEXT:   %[[R:.+]] = memref.expand_shape %arg0 {{.*}} output_shape [2, 3] : memref<6xf32> into memref<2x3xf32>
//  CHECK-NEXT:   memref.cast %[[R]] : memref<2x3xf32> to memref<?x3xf32>
func.func @expand_of_cast(%m: memref<6xf32>) -> memref<?x3xf32> {
  %c2 = arith.constant 2 : index
  %0 = memref.cast %m : memref<6xf32> to memref<?xf32>
  %1 = memref.expand_shape %0 [[0, 1]] output_shape [%c2, 3] : memref<?xf32> into memref<?x3xf32>
  return %1 : memref<?x3xf32>
}

// A static axis cannot be split into a dynamic one.
// CHECK-LABEL: @unknown_part
//  CHECK-NEXT:   %[[C:.+]] = memref.cast %arg0
//  CHECK-NEXT:   memref.expand_shape %[[C]]
func.func @unknown_part(%m: memref<6xf32>, %n: index) -> memref<?x3xf32> {
  %0 = memref.cast %m : memref<6xf32> to memref<?xf32>
  %1 = memref.expand_shape %0 [[0, 1]] output_shape [%n, 3] : memref<?xf32> into memref<?x3xf32>
  return %1 : memref<?x3xf32>
}
