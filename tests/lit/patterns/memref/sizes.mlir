// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @size_operands
//  CHECK-NEXT:   return %arg2, %arg1
func.func @size_operands(%bytes: memref<?xi8>, %m: index, %n: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %buffer = memref.alloc(%m, %n) : memref<?x4x?xf32>
  %view = memref.view %bytes[%n][%m] : memref<?xi8> to memref<?xf32>
  %0 = memref.dim %buffer, %c2 : memref<?x4x?xf32>
  %1 = memref.dim %view, %c0 : memref<?xf32>
  return %0, %1 : index, index
}

// CHECK-LABEL: @shape_changes_later
//  CHECK-NEXT:   %[[SIZE:.+]] = memref.load %arg1[%arg2]
//  CHECK-NEXT:   %[[INDEX:.+]] = arith.index_cast %[[SIZE]]
//  CHECK-NEXT:   memref.store
//  CHECK-NEXT:   return %[[INDEX]]
func.func @shape_changes_later(%m: memref<?xf32>, %shape: memref<2xi32>, %axis: index, %x: i32) -> index {
  %0 = memref.reshape %m(%shape) : (memref<?xf32>, memref<2xi32>) -> memref<?x?xf32>
  memref.store %x, %shape[%axis] : memref<2xi32>
  %1 = memref.dim %0, %axis : memref<?x?xf32>
  return %1 : index
}

// A load at the reshape would escape the test of the axis.
// CHECK-LABEL: @guarded_axis
//   CHECK-NOT:   memref.load
//       CHECK:   memref.dim
func.func @guarded_axis(%m: memref<?xf32>, %shape: memref<2xindex>, %axis: index, %is_axis: i1) -> index {
  %0 = memref.reshape %m(%shape) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
  %1 = scf.if %is_axis -> index {
    %size = memref.dim %0, %axis : memref<?x?xf32>
    scf.yield %size : index
  } else {
    scf.yield %axis : index
  }
  return %1 : index
}
