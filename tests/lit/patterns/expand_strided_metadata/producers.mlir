// RUN: minimlir-opt %s --expand-strided-metadata --mlir-print-local-scope | FileCheck %s

!any = memref<?xf32, strided<[?], offset: ?>>

// CHECK-LABEL: @subview
//  CHECK-NEXT:   memref.extract_strided_metadata %arg0
//  CHECK-NEXT:   return %base_buffer, %arg1, %arg2, %arg3
func.func @subview(%m: memref<?xf32>, %i: index, %n: index, %step: index) -> (memref<f32>, index, index, index) {
  %0 = memref.subview %m[%i] [%n] [%step] : memref<?xf32> to !any
  %1:4 = memref.extract_strided_metadata %0 : !any -> memref<f32>, index, index, index
  return %1#0, %1#1, %1#2, %1#3 : memref<f32>, index, index, index
}

// CHECK-LABEL: @new_buffer
//  CHECK-NEXT:   %[[A:.+]] = memref.alloc
//  CHECK-NEXT:   %[[STRIDE:.+]] = affine.apply affine_map<()[s0] -> (s0 * 5)>()[%arg0]
//  CHECK-NEXT:   %[[BASE:.+]] = memref.reinterpret_cast %[[A]] to offset: [0], sizes: [], strides: []
//  CHECK-NEXT:   return %[[BASE]], %arg0, %[[STRIDE]]
func.func @new_buffer(%n: index) -> (memref<f32>, index, index) {
  %0 = memref.alloc(%n) : memref<2x?x5xf32>
  %base, %offset, %sizes:3, %strides:3 = memref.extract_strided_metadata %0 : memref<2x?x5xf32> -> memref<f32>, index, index, index, index, index, index, index
  return %base, %sizes#1, %strides#0 : memref<f32>, index, index
}

// CHECK-LABEL: @new_buffer_with_a_layout
//  CHECK-NEXT:   %[[A:.+]] = memref.alloc
//  CHECK-NEXT:   memref.extract_strided_metadata %[[A]]
func.func @new_buffer_with_a_layout(%step: index) -> index {
  %0 = memref.alloc()[%step] : memref<4xf32, strided<[?]>>
  %1:4 = memref.extract_strided_metadata %0 : memref<4xf32, strided<[?]>> -> memref<f32>, index, index, index
  return %1#3 : index
}

// CHECK-LABEL: @listed_parts
//  CHECK-NEXT:   memref.extract_strided_metadata %arg0
//  CHECK-NEXT:   return %base_buffer, %arg1, %arg2
func.func @listed_parts(%m: !any, %i: index, %n: index) -> (memref<f32>, index, index) {
  %0 = memref.reinterpret_cast %m to offset: [%i], sizes: [%n], strides: [%n] : !any to !any
  %1:4 = memref.extract_strided_metadata %0 : !any -> memref<f32>, index, index, index
  return %1#0, %1#1, %1#3 : memref<f32>, index, index
}

// CHECK-LABEL: @unranked_source
//  CHECK-NEXT:   %[[R:.+]] = memref.reinterpret_cast
//  CHECK-NEXT:   memref.extract_strided_metadata %[[R]]
func.func @unranked_source(%m: memref<*xf32>, %n: index) -> memref<f32> {
  %0 = memref.reinterpret_cast %m to offset: [%n], sizes: [%n], strides: [%n] : memref<*xf32> to !any
  %1:4 = memref.extract_strided_metadata %0 : !any -> memref<f32>, index, index, index
  return %1#0 : memref<f32>
}

// CHECK-LABEL: @promise_and_memory_space
//  CHECK-NEXT:   memref.extract_strided_metadata %arg0
//  CHECK-NEXT:   %[[BASE:.+]] = memref.memory_space_cast %base_buffer : memref<f32> to memref<f32, 1>
//  CHECK-NEXT:   return %[[BASE]], %sizes
func.func @promise_and_memory_space(%m: memref<?xf32>) -> (memref<f32, 1>, index) {
  %0 = memref.assume_alignment %m, 16 : memref<?xf32>
  %1 = memref.memory_space_cast %0 : memref<?xf32> to memref<?xf32, 1>
  %2:4 = memref.extract_strided_metadata %1 : memref<?xf32, 1> -> memref<f32, 1>, index, index, index
  return %2#0, %2#2 : memref<f32, 1>, index
}

// CHECK-LABEL: @base_of_a_base
//  CHECK-NEXT:   memref.extract_strided_metadata %arg0
//  CHECK-NEXT:   return %base_buffer :
func.func @base_of_a_base(%m: !any) -> memref<f32> {
  %0:4 = memref.extract_strided_metadata %m : !any -> memref<f32>, index, index, index
  %1:2 = memref.extract_strided_metadata %0#0 : memref<f32> -> memref<f32>, index
  return %1#0 : memref<f32>
}
