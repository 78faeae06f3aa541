// RUN: minimlir-opt %s --resolve-shaped-type-result-dims | FileCheck %s

// The transpose lies between the two dims, so they ask different axes.
// CHECK-LABEL: @long_chain
//       CHECK:   %[[EARLY:.*]] = tensor.dim %arg0, %c0
//  CHECK-NEXT:   %[[LATE:.*]] = tensor.dim %arg0, %c1
//  CHECK-NEXT:   return %[[EARLY]], %[[LATE]]
func.func @long_chain(%in: tensor<?x?xf32>, %out: tensor<?x?xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %1 = linalg.exp ins(%in : tensor<?x?xf32>) outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32>
  %2 = linalg.exp ins(%1 : tensor<?x?xf32>) outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32>
  %3 = linalg.exp ins(%2 : tensor<?x?xf32>) outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32>
  %4 = linalg.transpose ins(%3 : tensor<?x?xf32>) outs(%out : tensor<?x?xf32>) permutation = [1, 0]
  %5 = linalg.exp ins(%4 : tensor<?x?xf32>) outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32>
  %6 = linalg.exp ins(%5 : tensor<?x?xf32>) outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32>
  %7 = linalg.exp ins(%6 : tensor<?x?xf32>) outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32>
  %8 = linalg.exp ins(%7 : tensor<?x?xf32>) outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32>
  %early = tensor.dim %3, %c0 : tensor<?x?xf32>
  %late = tensor.dim %8, %c0 : tensor<?x?xf32>
  return %early, %late : index, index
}

// The chain ends at a static size.
// CHECK-LABEL: @static_link
//       CHECK:   %[[FOUR:.*]] = arith.constant 4
//       CHECK:   return %dim, %[[FOUR]]
func.func @static_link(%in: tensor<?x?xf32>, %out: tensor<?x?xf32>, %fixed: tensor<4x?xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %1 = linalg.exp ins(%in : tensor<?x?xf32>) outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32>
  %2 = linalg.exp ins(%1 : tensor<?x?xf32>) outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32>
  %3 = linalg.exp ins(%2 : tensor<?x?xf32>) outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32>
  %4 = linalg.exp ins(%3 : tensor<?x?xf32>) outs(%fixed : tensor<4x?xf32>) -> tensor<4x?xf32>
  %5 = linalg.exp ins(%4 : tensor<4x?xf32>) outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32>
  %6 = linalg.exp ins(%5 : tensor<?x?xf32>) outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32>
  %7 = linalg.exp ins(%6 : tensor<?x?xf32>) outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32>
  %8 = linalg.exp ins(%7 : tensor<?x?xf32>) outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32>
  %early = tensor.dim %3, %c0 : tensor<?x?xf32>
  %late = tensor.dim %8, %c0 : tensor<?x?xf32>
  return %early, %late : index, index
}
