// RUN: minimlir-opt %s --canonicalize=disable-patterns=extras | FileCheck %s

// CHECK-LABEL: @elements
//   CHECK-DAG:   %[[OUTSIDE:.+]] = tensor.extract
//       CHECK:   return %c4_i8, %c7_i8, %c9_i8, %c0_i8, %[[OUTSIDE]]
func.func @elements(%i: index) -> (i8, i8, i8, i8, i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %dense = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %splat = arith.constant dense<7> : tensor<4xi8>
  %sparse = arith.constant sparse<[[0, 0], [0, 1]], [8, 9]> : tensor<2x2xi8>
  %0 = tensor.extract %dense[%c1, %c0] : tensor<2x3xi8>
  %1 = tensor.extract %splat[%i] : tensor<4xi8>
  %2 = tensor.extract %sparse[%c0, %c1] : tensor<2x2xi8>
  %3 = tensor.extract %sparse[%c1, %c0] : tensor<2x2xi8>
  %4 = tensor.extract %dense[%c0, %c3] : tensor<2x3xi8>
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
}

// CHECK-LABEL: @built_from_constants
//   CHECK-DAG:   dense<[1, 2]> : tensor<2xi8>
//   CHECK-DAG:   dense<2> : tensor<3xi8>
//       CHECK:   tensor.splat %c1_i8[%arg0]
//       CHECK:   tensor.from_elements %c1_i8, %0
func.func @built_from_constants(%n: index) -> (tensor<2xi8>, tensor<3xi8>, tensor<?xi8>, tensor<2xi8>) {
  %one = arith.constant 1 : i8
  %two = arith.constant 2 : i8
  %poison = ub.poison : i8
  %0 = tensor.from_elements %one, %two : tensor<2xi8>
  %1 = tensor.splat %two : tensor<3xi8>
  %2 = tensor.splat %one[%n] : tensor<?xi8>
  %3 = tensor.from_elements %one, %poison : tensor<2xi8>
  return %0, %1, %2, %3 : tensor<2xi8>, tensor<3xi8>, tensor<?xi8>, tensor<2xi8>
}

// CHECK-LABEL: @zeros_differ_in_sign
//       CHECK:   %[[ZEROS:.+]] = arith.constant dense<0.0
//       CHECK:   %[[CHANGED:.+]] = tensor.insert
//  CHECK-NEXT:   return %[[ZEROS]], %[[CHANGED]]
func.func @zeros_differ_in_sign(%i: index) -> (tensor<4xf32>, tensor<4xf32>) {
  %zeros = arith.constant dense<0.0> : tensor<4xf32>
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %0 = tensor.insert %plus into %zeros[%i] : tensor<4xf32>
  %1 = tensor.insert %minus into %zeros[%i] : tensor<4xf32>
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @picked_from_a_splat
//   CHECK-DAG:   dense<7> : tensor<2xi8>
//   CHECK-DAG:   dense<7> : tensor<3xi8>
//   CHECK-DAG:   dense<7> : tensor<2x2xi8>
//       CHECK:   tensor.extract_slice {{.*}} to tensor<?xi8>
//  CHECK-NEXT:   return
func.func @picked_from_a_splat(%i: index, %at: tensor<3x1xi32>, %shape: tensor<2xi32>) -> (tensor<2xi8>, tensor<3xi8>, tensor<2x2xi8>, tensor<?xi8>) {
  %splat = arith.constant dense<7> : tensor<4xi8>
  %0 = tensor.extract_slice %splat[%i] [2] [1] : tensor<4xi8> to tensor<2xi8>
  %1 = tensor.gather %splat[%at] gather_dims([0]) : (tensor<4xi8>, tensor<3x1xi32>) -> tensor<3xi8>
  %2 = tensor.reshape %splat(%shape) : (tensor<4xi8>, tensor<2xi32>) -> tensor<2x2xi8>
  %3 = tensor.extract_slice %splat[0] [%i] [1] : tensor<4xi8> to tensor<?xi8>
  return %0, %1, %2, %3 : tensor<2xi8>, tensor<3xi8>, tensor<2x2xi8>, tensor<?xi8>
}

// CHECK-LABEL: @regrouped
//  CHECK-NEXT:   dense<[1, 2, 3, 4]> : tensor<4xi8>
//  CHECK-NEXT:   return
func.func @regrouped() -> tensor<4xi8> {
  %square = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %0 = tensor.collapse_shape %square [[0, 1]] : tensor<2x2xi8> into tensor<4xi8>
  return %0 : tensor<4xi8>
}
