// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @size_operands
//  CHECK-NEXT:   return %arg1, %arg0
func.func @size_operands(%a: index, %b: index) -> (index, index) {
  %c2 = arith.constant 2 : index
  %empty = tensor.empty(%a, %b) : tensor<?x3x?xi8>
  %made = tensor.generate %b, %a {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %i : index
  } : tensor<3x?x?xindex>
  %0 = tensor.dim %empty, %c2 : tensor<?x3x?xi8>
  %1 = tensor.dim %made, %c2 : tensor<3x?x?xindex>
  return %0, %1 : index, index
}

// CHECK-LABEL: @unknown_axis
//  CHECK-NEXT:   %[[N:.+]] = tensor.dim %arg0, %arg1 : tensor<*xi8>
//  CHECK-NEXT:   return %[[N]]
func.func @unknown_axis(%t: tensor<*xi8>, %axis: index, %x: i8) -> index {
  %0 = tensor.cast %t : tensor<*xi8> to tensor<?xi8>
  %1 = tensor.insert %x into %0[%axis] : tensor<?xi8>
  %2 = tensor.dim %1, %axis : tensor<?xi8>
  return %2 : index
}

// CHECK-LABEL: @no_axes
//  CHECK-NEXT:   tensor.cast
//  CHECK-NEXT:   tensor.dim %cast
func.func @no_axes(%t: tensor<i8>, %axis: index) -> index {
  %0 = tensor.cast %t : tensor<i8> to tensor<*xi8>
  %1 = tensor.dim %0, %axis : tensor<*xi8>
  return %1 : index
}

// CHECK-LABEL: @listed_sizes
//  CHECK-NEXT:   %[[E:.+]] = tensor.extract %arg1[%arg2]
//  CHECK-NEXT:   %[[N:.+]] = arith.index_cast %[[E]] : i32 to index
//  CHECK-NEXT:   return %[[N]]
func.func @listed_sizes(%t: tensor<?xi8>, %shape: tensor<2xi32>, %axis: index) -> index {
  %0 = tensor.reshape %t(%shape) : (tensor<?xi8>, tensor<2xi32>) -> tensor<?x?xi8>
  %1 = tensor.dim %0, %axis : tensor<?x?xi8>
  return %1 : index
}

// CHECK-LABEL: @chain_of_updates
//  CHECK-NEXT:   tensor.dim %arg0, %arg1
//  CHECK-NEXT:   return
func.func @chain_of_updates(%t: tensor<?xi8>, %i: index, %x: i8) -> index {
  %0 = tensor.insert %x into %t[%i] : tensor<?xi8>
  %1 = tensor.insert %x into %0[%i] : tensor<?xi8>
  %2 = tensor.dim %1, %i : tensor<?xi8>
  return %2 : index
}
