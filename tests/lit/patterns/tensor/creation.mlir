// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @constant_sizes
//       CHECK:   %[[E:.+]] = tensor.empty(%c-1) : tensor<3x?xi8, "packed">
//  CHECK-NEXT:   tensor.cast %[[E]]
//  CHECK-NEXT:   tensor.generate %arg0 {
//       CHECK:   } : tensor<?x3xindex>
//  CHECK-NEXT:   tensor.cast %generated
func.func @constant_sizes(%n: index) -> (tensor<?x?xi8, "packed">, tensor<?x?xindex>) {
  %c3 = arith.constant 3 : index
  %negative = arith.constant -1 : index
  %0 = tensor.empty(%c3, %negative) : tensor<?x?xi8, "packed">
  %1 = tensor.generate %n, %c3 {
  ^bb0(%i: index, %j: index):
    tensor.yield %j : index
  } : tensor<?x?xindex>
  return %0, %1 : tensor<?x?xi8, "packed">, tensor<?x?xindex>
}
