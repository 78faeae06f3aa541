// RUN: minimlir-opt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// 70 in tiles of 16: the one short tile has 6 elements, and starts at 64.
// CHECK-LABEL: func.func @short_tile(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<?xindex>) {
// CHECK-NEXT:    %[[C64:[^ ,:]+]] = arith.constant 64 : index
// CHECK-NEXT:    %[[C6:[^ ,:]+]] = arith.constant 6 : index
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C70:[^ ,:]+]] = arith.constant 70 : index
// CHECK-NEXT:    %[[C16:[^ ,:]+]] = arith.constant 16 : index
// CHECK-NEXT:    scf.for %[[ARG1:[^ ,:]+]] = %[[C0]] to %[[C70]] step %[[C16]] {
// CHECK-NEXT:      %[[V0:[^ ,:]+]] = affine.min affine_map<(d0) -> (-d0 + 70, 16)>(%[[ARG1]])
// CHECK-NEXT:      %[[V1:[^ ,:]+]] = arith.cmpi eq, %[[V0]], %[[C16]] : index
// CHECK-NEXT:      scf.if %[[V1]] {
// CHECK-NEXT:        memref.store %[[C16]], %[[ARG0]][%[[ARG1]]] : memref<?xindex>
// CHECK-NEXT:      } else {
// CHECK-NEXT:        memref.store %[[C6]], %[[ARG0]][%[[C64]]] : memref<?xindex>
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @short_tile(%m: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %c70 = arith.constant 70 : index
  %c16 = arith.constant 16 : index
  scf.for %i = %c0 to %c70 step %c16 {
    %size = affine.min affine_map<(d0) -> (16, 70 - d0)>(%i)
    %is_full = arith.cmpi eq, %size, %c16 : index
    scf.if %is_full {
      memref.store %size, %m[%i] : memref<?xindex>
    } else {
      memref.store %size, %m[%i] : memref<?xindex>
    }
  }
  return
}

// CHECK-LABEL: func.func @affine_branch(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<?xindex>) {
// CHECK-NEXT:    %[[C6:[^ ,:]+]] = arith.constant 6 : index
// CHECK-NEXT:    affine.for %[[ARG1:[^ ,:]+]] = 0 to 70 step 16 {
// CHECK-NEXT:      affine.if affine_set<(d0) : (d0 - 55 >= 0)>(%[[ARG1]]) {
// CHECK-NEXT:        affine.store %[[C6]], %[[ARG0]][0] : memref<?xindex>
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @affine_branch(%m: memref<?xindex>) {
  affine.for %i = 0 to 70 step 16 {
    affine.if affine_set<(d0) : (d0 - 55 >= 0)>(%i) {
      %size = affine.min affine_map<(d0) -> (16, 70 - d0)>(%i)
      affine.store %size, %m[0] : memref<?xindex>
    }
  }
  return
}

// The short tile of an unknown length has an unknown size.
// CHECK-LABEL: func.func @unknown_length(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<?xindex>, %[[ARG1:[^ ,:]+]]: index) {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C16:[^ ,:]+]] = arith.constant 16 : index
// CHECK-NEXT:    scf.for %[[ARG2:[^ ,:]+]] = %[[C0]] to %[[ARG1]] step %[[C16]] {
// CHECK-NEXT:      %[[V0:[^ ,:]+]] = affine.min affine_map<(d0)[s0] -> (-d0 + s0, 16)>(%[[ARG2]])[%[[ARG1]]]
// CHECK-NEXT:      %[[V1:[^ ,:]+]] = arith.cmpi slt, %[[V0]], %[[C16]] : index
// CHECK-NEXT:      scf.if %[[V1]] {
// CHECK-NEXT:        memref.store %[[V0]], %[[ARG0]][%[[ARG2]]] : memref<?xindex>
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @unknown_length(%m: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  scf.for %i = %c0 to %n step %c16 {
    %size = affine.min affine_map<(d0)[s0] -> (16, s0 - d0)>(%i)[%n]
    %is_short = arith.cmpi slt, %size, %c16 : index
    scf.if %is_short {
      memref.store %size, %m[%i] : memref<?xindex>
    }
  }
  return
}
