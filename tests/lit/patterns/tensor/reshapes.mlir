// RUN: minimlir-opt %s --canonicalize=disable-patterns=extras | FileCheck %s

// CHECK-LABEL: @last_shape_matters
//  CHECK-NEXT:   return %arg0
func.func @last_shape_matters(%t: tensor<?xi8>, %two: tensor<2xi32>, %one: tensor<1xi32>) -> tensor<?xi8> {
  %0 = tensor.reshape %t(%two) : (tensor<?xi8>, tensor<2xi32>) -> tensor<?x?xi8>
  %1 = tensor.reshape %0(%one) : (tensor<?x?xi8>, tensor<1xi32>) -> tensor<?xi8>
  return %1 : tensor<?xi8>
}

// CHECK-LABEL: @own_and_swapped_sizes
//       CHECK:   %[[SWAPPED:.+]] = tensor.reshape
//  CHECK-NEXT:   return %arg0, %[[SWAPPED]]
func.func @own_and_swapped_sizes(%t: tensor<?x?xi8>) -> (tensor<?x?xi8>, tensor<?x?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %t, %c0 : tensor<?x?xi8>
  %columns = tensor.dim %t, %c1 : tensor<?x?xi8>
  %own = tensor.from_elements %rows, %columns : tensor<2xindex>
  %swapped = tensor.from_elements %columns, %rows : tensor<2xindex>
  %0 = tensor.reshape %t(%own) : (tensor<?x?xi8>, tensor<2xindex>) -> tensor<?x?xi8>
  %1 = tensor.reshape %t(%swapped) : (tensor<?x?xi8>, tensor<2xindex>) -> tensor<?x?xi8>
  return %0, %1 : tensor<?x?xi8>, tensor<?x?xi8>
}

// CHECK-LABEL: @known_elements
//  CHECK-NEXT:   tensor.splat %arg0 : tensor<6xi8>
//  CHECK-NEXT:   tensor.from_elements %arg0, %arg1 : tensor<2x1xi8>
//  CHECK-NEXT:   tensor.splat %arg0[%arg2]
//  CHECK-NEXT:   tensor.collapse_shape
func.func @known_elements(%x: i8, %y: i8, %n: index) -> (tensor<6xi8>, tensor<2x1xi8>, tensor<?xi8>) {
  %splat = tensor.splat %x : tensor<2x3xi8>
  %0 = tensor.collapse_shape %splat [[0, 1]] : tensor<2x3xi8> into tensor<6xi8>
  %pair = tensor.from_elements %x, %y : tensor<2xi8>
  %1 = tensor.expand_shape %pair [[0, 1]] output_shape [2, 1] : tensor<2xi8> into tensor<2x1xi8>
  %dynamic = tensor.splat %x[%n] : tensor<?x3xi8>
  %2 = tensor.collapse_shape %dynamic [[0, 1]] : tensor<?x3xi8> into tensor<?xi8>
  return %0, %1, %2 : tensor<6xi8>, tensor<2x1xi8>, tensor<?xi8>
}

// CHECK-LABEL: @forgetful_cast
//       CHECK:   tensor.collapse_shape %arg0 {{.*}} into tensor<24xi8>
//       CHECK:   tensor.expand_shape %arg0 {{.*}} output_shape [4, 2, 3] : tensor<4x6xi8> into tensor<4x2x3xi8>
//       CHECK:   tensor.expand_shape %cast {{.*}} output_shape [4, %arg1, 3]
func.func @forgetful_cast(%t: tensor<4x6xi8>, %n: index) -> (tensor<?xi8>, tensor<4x?x3xi8>, tensor<4x?x3xi8>) {
  %c2 = arith.constant 2 : index
  %vague = tensor.cast %t : tensor<4x6xi8> to tensor<4x?xi8>
  %0 = tensor.collapse_shape %vague [[0, 1]] : tensor<4x?xi8> into tensor<?xi8>
  %1 = tensor.expand_shape %vague [[0], [1, 2]] output_shape [4, %c2, 3] : tensor<4x?xi8> into tensor<4x?x3xi8>
  %2 = tensor.expand_shape %vague [[0], [1, 2]] output_shape [4, %n, 3] : tensor<4x?xi8> into tensor<4x?x3xi8>
  return %0, %1, %2 : tensor<?xi8>, tensor<4x?x3xi8>, tensor<4x?x3xi8>
}

// Without the cast, the collapse would be invalid.
// CHECK-LABEL: @cast_hides_a_second_element
//  CHECK-NEXT:   %[[C:.+]] = tensor.cast %arg0
//  CHECK-NEXT:   tensor.collapse_shape %[[C]] [] : tensor<?xi8> into tensor<i8>
func.func @cast_hides_a_second_element(%t: tensor<2xi8>) -> tensor<i8> {
  %0 = tensor.cast %t : tensor<2xi8> to tensor<?xi8>
  %1 = tensor.collapse_shape %0 [] : tensor<?xi8> into tensor<i8>
  return %1 : tensor<i8>
}
