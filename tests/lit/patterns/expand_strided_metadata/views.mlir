// RUN: minimlir-opt %s --expand-strided-metadata --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @subview
//  CHECK-NEXT:   memref.extract_strided_metadata %arg0
//  CHECK-NEXT:   %[[OFFSET:.+]] = affine.apply affine_map<()[s0] -> (s0 * 8 + 3)>()[%arg1]
//  CHECK-NEXT:   memref.reinterpret_cast %base_buffer to offset: [%[[OFFSET]]], sizes: [2], strides: [16]
func.func @subview(%m: memref<8x8xf32>, %i: index) -> memref<2xf32, strided<[16], offset: ?>> {
  %0 = memref.subview %m[%i, 3] [2, 1] [2, 1] : memref<8x8xf32> to memref<2xf32, strided<[16], offset: ?>>
  return %0 : memref<2xf32, strided<[16], offset: ?>>
}

// CHECK-LABEL: @one_dynamic_part
//  CHECK-NEXT:   memref.extract_strided_metadata %arg0
//  CHECK-NEXT:   %[[ROWS:.+]] = affine.apply affine_map<()[s0] -> (s0 floordiv 4)>()[%sizes]
//  CHECK-NEXT:   memref.reinterpret_cast %base_buffer to offset: [0], sizes: [%[[ROWS]], 4], strides: [4, 1]
func.func @one_dynamic_part(%m: memref<?xf32>, %n: index) -> memref<?x4xf32> {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [%n, 4] : memref<?xf32> into memref<?x4xf32>
  return %0 : memref<?x4xf32>
}

// CHECK-LABEL: @two_dynamic_parts
//       CHECK:   memref.reinterpret_cast %base_buffer to offset: [0], sizes: [%arg1, %arg2], strides: [%arg2, 1]
func.func @two_dynamic_parts(%m: memref<?xf32>, %rows: index, %columns: index) -> memref<?x?xf32> {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [%rows, %columns] : memref<?xf32> into memref<?x?xf32>
  return %0 : memref<?x?xf32>
}

// CHECK-LABEL: @static_unit_axis
//       CHECK:   memref.reinterpret_cast %base_buffer to offset: [0], sizes: [4], strides: [%strides#0]
func.func @static_unit_axis(%m: memref<4x1xf32, strided<[?, ?]>>) -> memref<4xf32, strided<[?]>> {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4x1xf32, strided<[?, ?]>> into memref<4xf32, strided<[?]>>
  return %0 : memref<4xf32, strided<[?]>>
}

// A single column has the stride of the rows.
// CHECK-LABEL: @dynamic_unit_axis
//       CHECK:   %[[IS_UNIT:.+]] = arith.cmpi eq, %sizes#1, %c1
//  CHECK-NEXT:   %[[STRIDE:.+]] = arith.select %[[IS_UNIT]], %strides#0, %strides#1
//  CHECK-NEXT:   strides: [%[[STRIDE]]]
func.func @dynamic_unit_axis(%m: memref<4x?xf32, strided<[?, ?]>>) -> memref<?xf32, strided<[?]>> {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4x?xf32, strided<[?, ?]>> into memref<?xf32, strided<[?]>>
  return %0 : memref<?xf32, strided<[?]>>
}

// CHECK-LABEL: @aligned_pointers
//  CHECK-NEXT:   memref.extract_aligned_pointer_as_index %arg0
//  CHECK-NEXT:   %[[V:.+]] = memref.view
//  CHECK-NEXT:   memref.extract_aligned_pointer_as_index %[[V]]
func.func @aligned_pointers(%m: memref<8xi8>, %shift: index) -> (index, index) {
  %0 = memref.reinterpret_cast %m to offset: [2], sizes: [], strides: [] : memref<8xi8> to memref<i8, strided<[], offset: 2>>
  %1 = memref.extract_aligned_pointer_as_index %0 : memref<i8, strided<[], offset: 2>> -> index
  %2 = memref.view %m[%shift][] : memref<8xi8> to memref<f32>
  %3 = memref.extract_aligned_pointer_as_index %2 : memref<f32> -> index
  return %1, %3 : index, index
}

// CHECK-LABEL: @negative_offset
//  CHECK-NEXT:   memref.collapse_shape
func.func @negative_offset(%m: memref<2x2xf32, strided<[2, 1], offset: -1>>) -> memref<4xf32, strided<[1], offset: -1>> {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x2xf32, strided<[2, 1], offset: -1>> into memref<4xf32, strided<[1], offset: -1>>
  return %0 : memref<4xf32, strided<[1], offset: -1>>
}

// CHECK-LABEL: @negative_size
//  CHECK-NEXT:   memref.expand_shape
func.func @negative_size(%m: memref<?xf32>, %n: index) -> memref<?x?xf32> {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [%n, -1] : memref<?xf32> into memref<?x?xf32>
  return %0 : memref<?x?xf32>
}
