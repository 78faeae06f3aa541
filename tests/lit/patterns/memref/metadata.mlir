// RUN: minimlir-opt %s --canonicalize | FileCheck %s

!any = memref<?xf32, strided<[?], offset: ?>>

// CHECK-LABEL: @told_before_the_cast
//   CHECK-DAG:   %[[C7:.+]] = arith.constant 7 :
//   CHECK-DAG:   %[[C3:.+]] = arith.constant 3 :
//  CHECK-NEXT:   memref.extract_strided_metadata %arg0
//  CHECK-NEXT:   return %[[C7]], %sizes, %[[C3]]
func.func @told_before_the_cast(%m: memref<?xf32, strided<[3], offset: 7>>) -> (index, index, index) {
  %0 = memref.cast %m : memref<?xf32, strided<[3], offset: 7>> to !any
  %1:4 = memref.extract_strided_metadata %0 : !any -> memref<f32>, index, index, index
  return %1#1, %1#2, %1#3 : index, index, index
}

// CHECK-LABEL: @only_the_base_matters
//  CHECK-NEXT:   memref.reinterpret_cast %arg0 to offset: [2]
//  CHECK-NEXT:   return
func.func @only_the_base_matters(%m: memref<8xf32>) -> memref<3xf32, strided<[1], offset: 2>> {
  %0 = memref.subview %m[0] [4] [2] : memref<8xf32> to memref<4xf32, strided<[2]>>
  %1 = memref.reinterpret_cast %0 to offset: [2], sizes: [3], strides: [1] : memref<4xf32, strided<[2]>> to memref<3xf32, strided<[1], offset: 2>>
  return %1 : memref<3xf32, strided<[1], offset: 2>>
}

// CHECK-LABEL: @same_static_type
//  CHECK-NEXT:   return %arg0
func.func @same_static_type(%m: memref<2x3xf32>) -> memref<2x3xf32> {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [2, 3], strides: [3, 1] : memref<2x3xf32> to memref<2x3xf32>
  return %0 : memref<2x3xf32>
}

// The source may have any offset.
// CHECK-LABEL: @same_open_type
//  CHECK-NEXT:   memref.reinterpret_cast %arg0 to offset: [0]
func.func @same_open_type(%m: memref<f32, strided<[], offset: ?>>) -> memref<f32, strided<[], offset: ?>> {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [], strides: [] : memref<f32, strided<[], offset: ?>> to memref<f32, strided<[], offset: ?>>
  return %0 : memref<f32, strided<[], offset: ?>>
}

// CHECK-LABEL: @put_together
//  CHECK-NEXT:   memref.extract_strided_metadata %arg0
//  CHECK-NEXT:   %[[SWAPPED:.+]] = memref.reinterpret_cast %arg0 to offset: [%offset], sizes: [%strides], strides: [%sizes]
//  CHECK-NEXT:   return %arg0, %[[SWAPPED]]
func.func @put_together(%m: !any) -> (!any, !any) {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : !any -> memref<f32>, index, index, index
  %0 = memref.reinterpret_cast %base to offset: [%offset], sizes: [%size], strides: [%stride] : memref<f32> to !any
  %1 = memref.reinterpret_cast %base to offset: [%offset], sizes: [%stride], strides: [%size] : memref<f32> to !any
  return %0, %1 : !any, !any
}

// A negative offset stays an operand.
// CHECK-LABEL: @constant_parts
//       CHECK:   %[[R:.+]] = memref.reinterpret_cast %arg0 to offset: [%c-1], sizes: [4], strides: [-1] : {{.*}} to memref<4xf32, strided<[-1], offset: ?>>
//  CHECK-NEXT:   memref.cast %[[R]]
func.func @constant_parts(%m: memref<8xf32>) -> !any {
  %c4 = arith.constant 4 : index
  %back = arith.constant -1 : index
  %0 = memref.reinterpret_cast %m to offset: [%back], sizes: [%c4], strides: [%back] : memref<8xf32> to !any
  return %0 : !any
}
