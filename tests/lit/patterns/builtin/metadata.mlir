// RUN: minimlir-opt %s --canonicalize --fold-memref-alias-ops | FileCheck %s --check-prefixes=CHECK,KEPT
// mlir-opt 22 drops all this, which `--verify-rewrites` reports where it is an encoding.
// RUN: minimlir-opt --canonicalize=disable-patterns=extras --fold-memref-alias-ops=disable-patterns=extras %s \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LOST

// CHECK-LABEL: @attributes_of_the_same_kind
//   KEPT-NEXT:   affine.apply {{.*}} {user.note}
//   KEPT-NEXT:   vector.transpose %arg1, [2, 0, 1] {user.note}
//    LOST-NOT:   user.note
func.func @attributes_of_the_same_kind(%i: index, %v: vector<2x3x4xi8>) -> (index, vector<4x2x3xi8>) {
  %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
  %0 = affine.apply affine_map<(d0) -> (d0 * 2)>(%next) {user.note}
  %turned = vector.transpose %v, [0, 2, 1] : vector<2x3x4xi8> to vector<2x4x3xi8>
  %1 = vector.transpose %turned, [1, 0, 2] {user.note} : vector<2x4x3xi8> to vector<4x2x3xi8>
  return %0, %1 : index, vector<4x2x3xi8>
}

// The slice takes over the work of the cast, and stays a slice.
// CHECK-LABEL: @attributes_of_an_absorbing_producer
//   KEPT-NEXT:   tensor.extract_slice %arg0[0] [2] [1] {user.note} :
//   LOST-NEXT:   tensor.extract_slice %arg0[0] [2] [1] :
func.func @attributes_of_an_absorbing_producer(%t: tensor<8xi8>, %n: index) -> tensor<2xi8> {
  %slice = tensor.extract_slice %t[0] [%n] [1] {user.note} : tensor<8xi8> to tensor<?xi8>
  %0 = tensor.cast %slice {user.other} : tensor<?xi8> to tensor<2xi8>
  return %0 : tensor<2xi8>
}

// The load is another kind of op, so only the alignment still means the same.
// CHECK-LABEL: @alignment
//        KEPT:   vector.load %arg0[%c4] {alignment = 16 : i64} :
//        LOST:   vector.load %arg0[%c4] :
func.func @alignment(%m: memref<8xi32>, %rest: vector<4xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %all = arith.constant dense<true> : vector<4xi1>
  %half = memref.subview %m[4] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1], offset: 4>>
  %0 = vector.expandload %half[%c0], %all, %rest {alignment = 16 : i64, user.note}
      : memref<4xi32, strided<[1], offset: 4>>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %0 : vector<4xi32>
}

// CHECK-LABEL: @concat
//        KEPT:   tensor.concat dim(0) %arg0, %arg0 {{.*}} -> tensor<4xi8, "packed">
//        LOST:   tensor.concat {{.*}} (tensor<2xi8>, tensor<2xi8>) -> tensor<4xi8>
func.func @concat(%t: tensor<2xi8, "packed">) -> tensor<?xi8, "packed"> {
  %0 = tensor.concat dim(0) %t, %t : (tensor<2xi8, "packed">, tensor<2xi8, "packed">) -> tensor<?xi8, "packed">
  return %0 : tensor<?xi8, "packed">
}

// CHECK-LABEL: @pad
//        KEPT:   } : tensor<2xi8, "packed"> to tensor<5xi8, "packed">
//        LOST:   } : tensor<2xi8, "packed"> to tensor<5xi8>
func.func @pad(%t: tensor<2xi8, "packed">, %x: i8) -> tensor<?xi8, "packed"> {
  %c3 = arith.constant 3 : index
  %0 = tensor.pad %t low[%c3] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<2xi8, "packed"> to tensor<?xi8, "packed">
  return %0 : tensor<?xi8, "packed">
}

// CHECK-LABEL: @collapse
//   KEPT-NEXT:   tensor.collapse_shape %arg0 {{.*}} into tensor<6xi8, "packed">
//   LOST-NEXT:   tensor.collapse_shape %arg0 {{.*}} into tensor<6xi8>
func.func @collapse(%t: tensor<2x3xi8, "packed">) -> tensor<?xi8, "packed"> {
  %0 = tensor.cast %t : tensor<2x3xi8, "packed"> to tensor<?x?xi8, "packed">
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<?x?xi8, "packed"> into tensor<?xi8, "packed">
  return %1 : tensor<?xi8, "packed">
}

// mlir-opt gives a slice the encoding of the whole tensor at full rank, and otherwise none.
// CHECK-LABEL: @slices
//   KEPT-NEXT:   tensor.extract_slice {{.*}} to tensor<2xi8, "packed">
//        KEPT:   tensor.cast %arg1 : tensor<?x?xi8> to tensor<2x2xi8>
//   LOST-NEXT:   tensor.extract_slice {{.*}} to tensor<2xi8>
//        LOST:   tensor.cast %arg1 : tensor<?x?xi8> to tensor<2x2xi8, "packed">
func.func @slices(%t: tensor<8x8xi8, "packed">, %u: tensor<?x?xi8>)
    -> (tensor<?xi8, "packed">, tensor<8x8xi8, "packed">) {
  %c2 = arith.constant 2 : index
  %0 = tensor.extract_slice %t[1, 0] [1, %c2] [1, 1] : tensor<8x8xi8, "packed"> to tensor<?xi8, "packed">
  %1 = tensor.insert_slice %u into %t[1, 0] [%c2, %c2] [1, 1] : tensor<?x?xi8> into tensor<8x8xi8, "packed">
  return %0, %1 : tensor<?xi8, "packed">, tensor<8x8xi8, "packed">
}
