// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @same_on_every_edge(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i1, %[[ARG1:[^ ,:]+]]: i8, %[[ARG2:[^ ,:]+]]: i8, %[[ARG3:[^ ,:]+]]: memref<i8>) -> (i8, i8) {
// CHECK-NEXT:    cf.cond_br %[[ARG0]], ^bb1, ^bb2(%[[ARG1]] : i8)
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    memref.store %[[ARG1]], %[[ARG3]][] : memref<i8>
// CHECK-NEXT:    cf.br ^bb2(%[[ARG2]] : i8)
// CHECK-NEXT:  ^bb2(%[[V0:[^ ,:]+]]: i8):
// CHECK-NEXT:    return %[[ARG1]], %[[V0]] : i8, i8
// CHECK-NEXT:  }
func.func @same_on_every_edge(%flag: i1, %a: i8, %b: i8, %m: memref<i8>) -> (i8, i8) {
  cf.cond_br %flag, ^write, ^join(%a, %a : i8, i8)
^write:
  memref.store %a, %m[] : memref<i8>
  cf.br ^join(%a, %b : i8, i8)
^join(%same: i8, %differs: i8):
  return %same, %differs : i8, i8
}
