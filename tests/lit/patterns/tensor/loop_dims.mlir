// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @kept_size(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: f32) -> (tensor<?xf32>, index) {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C1:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = scf.for %[[ARG3:[^ ,:]+]] = %[[C0]] to %[[ARG1]] step %[[C1]] iter_args(%[[ARG4:[^ ,:]+]] = %[[ARG0]]) -> (tensor<?xf32>) {
// CHECK-NEXT:      %[[DIM_0:[^ ,:]+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?xf32>
// CHECK-NEXT:      %[[V1:[^ ,:]+]] = arith.remui %[[ARG3]], %[[DIM_0]] : index
// CHECK-NEXT:      %[[INSERTED:[^ ,:]+]] = tensor.insert %[[ARG2]] into %[[ARG4]][%[[V1]]] : tensor<?xf32>
// CHECK-NEXT:      scf.yield %[[INSERTED]] : tensor<?xf32>
// CHECK-NEXT:    }
// CHECK-NEXT:    %[[DIM:[^ ,:]+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?xf32>
// CHECK-NEXT:    return %[[V0]], %[[DIM]] : tensor<?xf32>, index
// CHECK-NEXT:  }
func.func @kept_size(%t: tensor<?xf32>, %n: index, %x: f32) -> (tensor<?xf32>, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%old = %t) -> tensor<?xf32> {
    %size = tensor.dim %old, %c0 : tensor<?xf32>
    %at = arith.remui %i, %size : index
    %new = tensor.insert %x into %old[%at] : tensor<?xf32>
    scf.yield %new : tensor<?xf32>
  }
  %0 = tensor.dim %r, %c0 : tensor<?xf32>
  return %r, %0 : tensor<?xf32>, index
}

// CHECK-LABEL: func.func @growing(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<?xf32>, %[[ARG1:[^ ,:]+]]: index) -> index {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C1:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = scf.for %[[ARG2:[^ ,:]+]] = %[[C0]] to %[[ARG1]] step %[[C1]] iter_args(%[[ARG3:[^ ,:]+]] = %[[ARG0]]) -> (tensor<?xf32>) {
// CHECK-NEXT:      %[[CONCAT:[^ ,:]+]] = tensor.concat dim(0) %[[ARG3]], %[[ARG0]] : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT:      scf.yield %[[CONCAT]] : tensor<?xf32>
// CHECK-NEXT:    }
// CHECK-NEXT:    %[[DIM:[^ ,:]+]] = tensor.dim %[[V0]], %[[C0]] : tensor<?xf32>
// CHECK-NEXT:    return %[[DIM]] : index
// CHECK-NEXT:  }
func.func @growing(%t: tensor<?xf32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%old = %t) -> tensor<?xf32> {
    %new = tensor.concat dim(0) %old, %t : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    scf.yield %new : tensor<?xf32>
  }
  %0 = tensor.dim %r, %c0 : tensor<?xf32>
  return %0 : index
}
