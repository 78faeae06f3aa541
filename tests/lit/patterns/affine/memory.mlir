// RUN: minimlir-opt %s --canonicalize --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @through_a_cast
//  CHECK-NEXT:   %0 = affine.load %arg0[1] : memref<4xf32>
//  CHECK-NEXT:   affine.store %0, %arg0[2] : memref<4xf32>
//  CHECK-NEXT:   affine.prefetch %arg0[3], read, locality<0>, data : memref<4xf32>
func.func @through_a_cast(%m: memref<4xf32>) {
  %cast = memref.cast %m : memref<4xf32> to memref<?xf32>
  %0 = affine.load %cast[1] : memref<?xf32>
  affine.store %0, %cast[2] : memref<?xf32>
  affine.prefetch %cast[3], read, locality<0>, data : memref<?xf32>
  return
}

// CHECK-LABEL: @casts_that_stay
//       CHECK:   affine.store %cast, %cast_0[] : memref<memref<?xf32>>
func.func @casts_that_stay(%m: memref<4xf32>, %unranked: memref<*xmemref<?xf32>>) {
  %stored = memref.cast %m : memref<4xf32> to memref<?xf32>
  %cell = memref.cast %unranked : memref<*xmemref<?xf32>> to memref<memref<?xf32>>
  affine.store %stored, %cell[] : memref<memref<?xf32>>
  return
}

memref.global constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
memref.global constant @sevens : memref<8xi32> = dense<7>
memref.global @variable : memref<8xi32> = dense<9>

// CHECK-LABEL: @constant_globals
//       CHECK:   return %c3_i32, %c7_i32
func.func @constant_globals(%i: index) -> (i32, i32) {
  %table = memref.get_global @table : memref<2x2xi32>
  %sevens = memref.get_global @sevens : memref<8xi32>
  %0 = affine.load %table[1, 0] : memref<2x2xi32>
  %1 = affine.load %sevens[%i] : memref<8xi32>
  return %0, %1 : i32, i32
}

// CHECK-LABEL: @unknown_elements
// CHECK-COUNT-3: affine.load
func.func @unknown_elements(%i: index) -> (i32, i32, i32) {
  %table = memref.get_global @table : memref<2x2xi32>
  %variable = memref.get_global @variable : memref<8xi32>
  %0 = affine.load %table[%i, 0] : memref<2x2xi32>
  %1 = affine.load %table[0, 2] : memref<2x2xi32>
  %2 = affine.load %variable[0] : memref<8xi32>
  return %0, %1, %2 : i32, i32, i32
}
