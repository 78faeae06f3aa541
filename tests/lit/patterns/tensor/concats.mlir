// RUN: minimlir-opt %s --canonicalize=disable-patterns=extras | FileCheck %s

// CHECK-LABEL: @lone_input
//  CHECK-NEXT:   tensor.cast %arg0 : tensor<2xi8> to tensor<?xi8>
//  CHECK-NEXT:   return
func.func @lone_input(%t: tensor<2xi8>) -> tensor<?xi8> {
  %0 = tensor.concat dim(0) %t : (tensor<2xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}

// CHECK-LABEL: @shared_size
//  CHECK-NEXT:   %[[B:.+]] = tensor.cast %arg1 : tensor<3x?xi8> to tensor<3x5xi8>
//  CHECK-NEXT:   %[[R:.+]] = tensor.concat dim(0) %arg0, %[[B]] {{.*}} -> tensor<5x5xi8>
//  CHECK-NEXT:   tensor.cast %[[R]]
func.func @shared_size(%a: tensor<2x5xi8>, %b: tensor<3x?xi8>) -> tensor<?x?xi8> {
  %0 = tensor.concat dim(0) %a, %b : (tensor<2x5xi8>, tensor<3x?xi8>) -> tensor<?x?xi8>
  return %0 : tensor<?x?xi8>
}

// CHECK-LABEL: @joined_axis_is_free
//  CHECK-NEXT:   tensor.concat dim(0) %arg0, %arg1
//  CHECK-NEXT:   return
func.func @joined_axis_is_free(%a: tensor<2xi8>, %b: tensor<?xi8>) -> tensor<?xi8> {
  %0 = tensor.concat dim(0) %a, %b : (tensor<2xi8>, tensor<?xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}

// CHECK-LABEL: @lone_input_of_the_same_type
//  CHECK-NEXT:   return %arg0
func.func @lone_input_of_the_same_type(%t: tensor<2xi8>) -> tensor<2xi8> {
  %0 = tensor.concat dim(0) %t : (tensor<2xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}
