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

// CHECK-LABEL: func.func @branch_in_loop(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<?xf32>, %[[ARG1:[^ ,:]+]]: tensor<?xf32>, %[[ARG2:[^ ,:]+]]: i1, %[[ARG3:[^ ,:]+]]: vector<4xf32>, %[[ARG4:[^ ,:]+]]: vector<4xi1>) -> index {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[DIM:[^ ,:]+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?xf32>
// CHECK-NEXT:    return %[[DIM]] : index
// CHECK-NEXT:  }
func.func @branch_in_loop(%t: tensor<?xf32>, %u: tensor<?xf32>, %flag: i1, %v: vector<4xf32>, %mask: vector<4xi1>)
    -> index {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c8 step %c4 iter_args(%old = %t) -> tensor<?xf32> {
    %new = scf.if %flag -> tensor<?xf32> {
      %written = vector.mask %mask { vector.transfer_write %v, %old[%i] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
      scf.yield %written : tensor<?xf32>
    } else {
      %sum = arith.addf %u, %old : tensor<?xf32>
      scf.yield %sum : tensor<?xf32>
    }
    scf.yield %new : tensor<?xf32>
  }
  %0 = tensor.dim %r, %c0 : tensor<?xf32>
  return %0 : index
}

// CHECK-LABEL: func.func @while_loop(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<?xi1>, %[[ARG1:[^ ,:]+]]: i1) -> index {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[DIM:[^ ,:]+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?xi1>
// CHECK-NEXT:    return %[[DIM]] : index
// CHECK-NEXT:  }
func.func @while_loop(%t: tensor<?xi1>, %off: i1) -> index {
  %c0 = arith.constant 0 : index
  %r = scf.while (%old = %t) : (tensor<?xi1>) -> tensor<?xi1> {
    %flag = tensor.extract %old[%c0] : tensor<?xi1>
    scf.condition(%flag) %old : tensor<?xi1>
  } do {
  ^bb0(%same: tensor<?xi1>):
    %new = tensor.insert %off into %same[%c0] : tensor<?xi1>
    scf.yield %new : tensor<?xi1>
  }
  %0 = tensor.dim %r, %c0 : tensor<?xi1>
  return %0 : index
}

// CHECK-LABEL: func.func @either_size(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<?xf32>, %[[ARG1:[^ ,:]+]]: tensor<?xf32>, %[[ARG2:[^ ,:]+]]: i1) -> index {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C8:[^ ,:]+]] = arith.constant 8 : index
// CHECK-NEXT:    %[[C4:[^ ,:]+]] = arith.constant 4 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = scf.for %[[ARG3:[^ ,:]+]] = %[[C0]] to %[[C8]] step %[[C4]] iter_args(%[[ARG4:[^ ,:]+]] = %[[ARG0]]) -> (tensor<?xf32>) {
// CHECK-NEXT:      %[[V1:[^ ,:]+]] = arith.select %[[ARG2]], %[[ARG4]], %[[ARG1]] : tensor<?xf32>
// CHECK-NEXT:      scf.yield %[[V1]] : tensor<?xf32>
// CHECK-NEXT:    }
// CHECK-NEXT:    %[[DIM:[^ ,:]+]] = tensor.dim %[[V0]], %[[C0]] : tensor<?xf32>
// CHECK-NEXT:    return %[[DIM]] : index
// CHECK-NEXT:  }
func.func @either_size(%t: tensor<?xf32>, %u: tensor<?xf32>, %flag: i1) -> index {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c8 step %c4 iter_args(%old = %t) -> tensor<?xf32> {
    %new = arith.select %flag, %old, %u : tensor<?xf32>
    scf.yield %new : tensor<?xf32>
  }
  %0 = tensor.dim %r, %c0 : tensor<?xf32>
  return %0 : index
}
