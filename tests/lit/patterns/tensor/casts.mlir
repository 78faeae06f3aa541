// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @bits_there_and_back
//  CHECK-NEXT:   return %arg0
func.func @bits_there_and_back(%t: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tensor.bitcast %t : tensor<2xf32> to tensor<2xi32>
  %1 = tensor.bitcast %0 : tensor<2xi32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @ends_contradict
//  CHECK-NEXT:   tensor.bitcast
//  CHECK-NEXT:   tensor.bitcast
//  CHECK-NEXT:   tensor.cast
//  CHECK-NEXT:   tensor.cast
func.func @ends_contradict(%t: tensor<2xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %0 = tensor.bitcast %t : tensor<2xf32> to tensor<?xi32>
  %1 = tensor.bitcast %0 : tensor<?xi32> to tensor<3xf32>
  %2 = tensor.cast %t : tensor<2xf32> to tensor<?xf32>
  %3 = tensor.cast %2 : tensor<?xf32> to tensor<3xf32>
  return %1, %3 : tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: @middle_claims_nothing
//  CHECK-NEXT:   tensor.cast %arg0 : tensor<2x?xi8> to tensor<?x3xi8>
//  CHECK-NEXT:   return
func.func @middle_claims_nothing(%t: tensor<2x?xi8>) -> tensor<?x3xi8> {
  %0 = tensor.cast %t : tensor<2x?xi8> to tensor<2x3xi8>
  %1 = tensor.cast %0 : tensor<2x3xi8> to tensor<?x3xi8>
  return %1 : tensor<?x3xi8>
}

// CHECK-LABEL: @middle_claims_a_size
//  CHECK-NEXT:   to tensor<2xi8>
//  CHECK-NEXT:   to tensor<*xi8>
func.func @middle_claims_a_size(%t: tensor<?xi8>) -> tensor<*xi8> {
  %0 = tensor.cast %t : tensor<?xi8> to tensor<2xi8>
  %1 = tensor.cast %0 : tensor<2xi8> to tensor<*xi8>
  return %1 : tensor<*xi8>
}

// CHECK-LABEL: @into_producers
//  CHECK-NEXT:   tensor.empty(%arg2) : tensor<2x?xi8>
//  CHECK-NEXT:   tensor.extract_slice %arg0[0, 0, 0] [2, 1, %arg2] [1, 1, 1] : tensor<4x4x4xi8> to tensor<2x?xi8>
//  CHECK-NEXT:   return
func.func @into_producers(%t: tensor<4x4x4xi8>, %a: index, %b: index) -> (tensor<2x?xi8>, tensor<2x?xi8>) {
  %0 = tensor.empty(%a, %b) : tensor<?x?xi8>
  %1 = tensor.cast %0 : tensor<?x?xi8> to tensor<2x?xi8>
  %2 = tensor.extract_slice %t[0, 0, 0] [%a, 1, %b] [1, 1, 1] : tensor<4x4x4xi8> to tensor<?x?xi8>
  %3 = tensor.cast %2 : tensor<?x?xi8> to tensor<2x?xi8>
  return %1, %3 : tensor<2x?xi8>, tensor<2x?xi8>
}

// CHECK-LABEL: @not_into_producers
//       CHECK:   tensor.cast %0 : tensor<2x?xi8> to tensor<?x2xi8>
//       CHECK:   tensor.cast %extracted_slice : tensor<?xi8> to tensor<9xi8>
func.func @not_into_producers(%t: tensor<4xi8>, %n: index) -> (tensor<?x2xi8>, tensor<9xi8>) {
  %0 = tensor.empty(%n) : tensor<2x?xi8>
  %1 = tensor.cast %0 : tensor<2x?xi8> to tensor<?x2xi8>
  %2 = tensor.extract_slice %t[0] [%n] [1] : tensor<4xi8> to tensor<?xi8>
  %3 = tensor.cast %2 : tensor<?xi8> to tensor<9xi8>
  return %1, %3 : tensor<?x2xi8>, tensor<9xi8>
}
