// RUN: minimlir-opt %s | FileCheck %s
// RUN: minimlir-opt %s --mlir-print-op-generic | minimlir-opt | FileCheck %s

//      CHECK: memref.global @declared : memref<2xf32>
// CHECK-NEXT: memref.global "private" @scratch : memref<4xi8, 3> = uninitialized {alignment = 16 : i64}
// CHECK-NEXT: memref.global "private" constant @table : memref<2xi32> = dense<[5, 7]>
memref.global @declared : memref<2xf32>
memref.global "private" @scratch : memref<4xi8, 3> = uninitialized {alignment = 16}
memref.global "private" constant @table : memref<2xi32> = dense<[5, 7]>

// CHECK-LABEL: @allocation
//  CHECK-NEXT:   %alloc = memref.alloc(%arg0) {alignment = 64 : i64} : memref<?xf32>
//  CHECK-NEXT:   %alloca = memref.alloca()[%arg0] : memref<3xf32, strided<[?]>>
//  CHECK-NEXT:   %0 = memref.realloc %alloc : memref<?xf32> to memref<8xf32>
//  CHECK-NEXT:   %1 = memref.realloc %0(%arg0) : memref<8xf32> to memref<?xf32>
//  CHECK-NEXT:   memref.dealloc %1 : memref<?xf32>
//  CHECK-NEXT:   %2 = memref.get_global @table : memref<2xi32>
func.func @allocation(%n: index) {
  %0 = memref.alloc(%n) {alignment = 64} : memref<?xf32>
  %1 = memref.alloca()[%n] : memref<3xf32, strided<[?]>>
  %2 = memref.realloc %0 : memref<?xf32> to memref<8xf32>
  %3 = memref.realloc %2(%n) : memref<8xf32> to memref<?xf32>
  memref.dealloc %3 : memref<?xf32>
  %4 = memref.get_global @table : memref<2xi32>
  return
}

// CHECK-LABEL: @scopes
//  CHECK-NEXT:   memref.alloca_scope {
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %0 = memref.alloca_scope -> (index) {
//  CHECK-NEXT:     memref.alloca_scope.return %arg0 : index
func.func @scopes(%n: index) {
  memref.alloca_scope {
    memref.alloca_scope.return
  }
  %0 = memref.alloca_scope -> index {
    memref.alloca_scope.return %n : index
  }
  return
}

// CHECK-LABEL: @access
//  CHECK-NEXT:   %0 = memref.load %arg0[%arg1, %arg1] {nontemporal = true} : memref<4x?xi32>
//  CHECK-NEXT:   memref.store %0, %arg0[%arg1, %arg1] {alignment = 4 : i64} : memref<4x?xi32>
//  CHECK-NEXT:   memref.copy %arg0, %arg2 : memref<4x?xi32> to memref<*xi32>
//  CHECK-NEXT:   memref.prefetch %arg0[%arg1, %arg1], write, locality<2>, data : memref<4x?xi32>
//  CHECK-NEXT:   %1 = memref.atomic_rmw maxu %0, %arg0[%arg1, %arg1] : (i32, memref<4x?xi32>) -> i32
//  CHECK-NEXT:   %2 = memref.generic_atomic_rmw %arg0[%arg1, %arg1] : memref<4x?xi32> {
//  CHECK-NEXT:   ^bb0(%arg3: i32):
//  CHECK-NEXT:     memref.atomic_yield %arg3 : i32
func.func @access(%m: memref<4x?xi32>, %i: index, %any: memref<*xi32>) {
  %0 = memref.load %m[%i, %i] {nontemporal = true} : memref<4x?xi32>
  memref.store %0, %m[%i, %i] {alignment = 4} : memref<4x?xi32>
  memref.copy %m, %any : memref<4x?xi32> to memref<*xi32>
  memref.prefetch %m[%i, %i], write, locality<2>, data : memref<4x?xi32>
  %1 = memref.atomic_rmw maxu %0, %m[%i, %i] : (i32, memref<4x?xi32>) -> i32
  %2 = memref.generic_atomic_rmw %m[%i, %i] : memref<4x?xi32> {
  ^bb0(%old: i32):
    memref.atomic_yield %old : i32
  }
  return
}

// CHECK-LABEL: @dma
//  CHECK-NEXT:   memref.dma_start %arg0[%arg3, %arg3], %arg1[%arg3], %arg4, %arg2[] : memref<4x4xf32>, memref<16xf32, 1>, memref<i32>
//  CHECK-NEXT:   memref.dma_start %arg1[%arg3], %arg0[%arg3, %arg3], %arg4, %arg2[], %arg3, %arg4 : memref<16xf32, 1>, memref<4x4xf32>, memref<i32>
//  CHECK-NEXT:   memref.dma_wait %arg2[], %arg4 : memref<i32>
func.func @dma(%a: memref<4x4xf32>, %b: memref<16xf32, 1>, %tag: memref<i32>, %i: index, %n: index) {
  memref.dma_start %a[%i, %i], %b[%i], %n, %tag[] : memref<4x4xf32>, memref<16xf32, 1>, memref<i32>
  memref.dma_start %b[%i], %a[%i, %i], %n, %tag[], %i, %n : memref<16xf32, 1>, memref<4x4xf32>, memref<i32>
  memref.dma_wait %tag[], %n : memref<i32>
  return
}

// CHECK-LABEL: @casts
//  CHECK-NEXT:   %cast = memref.cast %arg0 : memref<4xf32> to memref<?xf32, strided<[?], offset: ?>>
//  CHECK-NEXT:   %memspacecast = memref.memory_space_cast %arg0 : memref<4xf32> to memref<4xf32, 2>
//  CHECK-NEXT:   %assume_align = memref.assume_alignment %arg0, 32 : memref<4xf32>
//  CHECK-NEXT:   %0:2 = memref.distinct_objects %arg0, %arg1 : memref<4xf32>, memref<i8>
func.func @casts(%m: memref<4xf32>, %other: memref<i8>) {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32, strided<[?], offset: ?>>
  %1 = memref.memory_space_cast %m : memref<4xf32> to memref<4xf32, 2>
  %2 = memref.assume_alignment %m, 32 : memref<4xf32>
  %3:2 = memref.distinct_objects %m, %other : memref<4xf32>, memref<i8>
  return
}

// CHECK-LABEL: @metadata
//  CHECK-NEXT:   %dim = memref.dim {tag} %arg0, %arg1 : memref<?x3xf32, 1>
//  CHECK-NEXT:   %0 = memref.rank %arg0 : memref<?x3xf32, 1>
//  CHECK-NEXT:   %intptr = memref.extract_aligned_pointer_as_index %arg0 : memref<?x3xf32, 1> -> index
//  CHECK-NEXT:   %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<?x3xf32, 1> -> memref<f32, 1>, index, index, index, index, index
func.func @metadata(%m: memref<?x3xf32, 1>, %i: index) {
  %0 = memref.dim {tag} %m, %i : memref<?x3xf32, 1>
  %1 = memref.rank %m : memref<?x3xf32, 1>
  %2 = memref.extract_aligned_pointer_as_index %m : memref<?x3xf32, 1> -> index
  %3:6 = memref.extract_strided_metadata %m : memref<?x3xf32, 1> -> memref<f32, 1>, index, index, index, index, index
  return
}

// CHECK-LABEL: @views
//  CHECK-NEXT:   %subview = memref.subview %arg0[2, 1] [1, %arg1] [1, 2] : memref<4x6xi8> to memref<?xi8, strided<[2], offset: 13>>
//  CHECK-NEXT:   %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [%arg1], sizes: [5], strides: [3] : memref<4x6xi8> to memref<5xi8, strided<[3], offset: ?>>
//  CHECK-NEXT:   %collapse_shape = memref.collapse_shape %arg0 {{.}}[0, 1]] : memref<4x6xi8> into memref<24xi8>
//  CHECK-NEXT:   %expand_shape = memref.expand_shape %subview {{.}}[0, 1]] output_shape [%arg1, 1] : {{.*}} into memref<?x1xi8, strided<[2, 2], offset: 13>>
//  CHECK-NEXT:   %reshape = memref.reshape %arg0(%arg2) : (memref<4x6xi8>, memref<3xi32>) -> memref<?x?x2xi8>
//  CHECK-NEXT:   %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<4x6xi8> to memref<6x4xi8, strided<[1, 6]>>
//  CHECK-NEXT:   %view = memref.view %collapse_shape[%arg1][%arg1] : memref<24xi8> to memref<?x2xf16>
func.func @views(%m: memref<4x6xi8>, %n: index, %shape: memref<3xi32>) {
  %0 = memref.subview %m[2, 1] [1, %n] [1, 2] : memref<4x6xi8> to memref<?xi8, strided<[2], offset: 13>>
  %1 = memref.reinterpret_cast %m to offset: [%n], sizes: [5], strides: [3] : memref<4x6xi8> to memref<5xi8, strided<[3], offset: ?>>
  %2 = memref.collapse_shape %m [[0, 1]] : memref<4x6xi8> into memref<24xi8>
  %3 = memref.expand_shape %0 [[0, 1]] output_shape [%n, 1] : memref<?xi8, strided<[2], offset: 13>> into memref<?x1xi8, strided<[2, 2], offset: 13>>
  %4 = memref.reshape %m(%shape) : (memref<4x6xi8>, memref<3xi32>) -> memref<?x?x2xi8>
  %5 = memref.transpose %m (row, column) -> (column, row) : memref<4x6xi8> to memref<6x4xi8, strided<[1, 6]>>
  %6 = memref.view %2[%n][%n] : memref<24xi8> to memref<?x2xf16>
  return
}

// `strided<[1]>` is the identity layout.
// CHECK-LABEL: @spelled_identity
//  CHECK-NEXT:   memref<6xi8, strided<[1]>> into memref<2x3xi8>
//  CHECK-NEXT:   memref<6xi8, strided<[1]>> to memref<3xi16>
func.func @spelled_identity(%m: memref<6xi8, strided<[1]>>, %n: index) {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xi8, strided<[1]>> into memref<2x3xi8>
  %1 = memref.view %m[%n][] : memref<6xi8, strided<[1]>> to memref<3xi16>
  return
}
