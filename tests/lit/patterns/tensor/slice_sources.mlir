// RUN: minimlir-opt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func.func @splats(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: f32, %[[ARG1:[^ ,:]+]]: index) -> (tensor<?xf32>, f32, tensor<?xf32>) {
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = arith.constant 1.000000e+00 : f32
// CHECK-NEXT:    %[[SPLAT:[^ ,:]+]] = tensor.splat %[[ARG0]][%[[ARG1]]] : tensor<?xf32>
// CHECK-NEXT:    %[[SPLAT_0:[^ ,:]+]] = tensor.splat %[[CST]][%[[ARG1]]] : tensor<?xf32>
// CHECK-NEXT:    return %[[SPLAT]], %[[ARG0]], %[[SPLAT_0]] : tensor<?xf32>, f32, tensor<?xf32>
// CHECK-NEXT:  }
func.func @splats(%x: f32, %n: index) -> (tensor<?xf32>, f32, tensor<?xf32>) {
  %splat = tensor.splat %x : tensor<8x8xf32>
  %0 = tensor.extract_slice %splat[1, 0] [1, %n] [1, 2] : tensor<8x8xf32> to tensor<?xf32>
  %1 = tensor.extract %splat[%n, %n] : tensor<8x8xf32>
  %ones = arith.constant dense<1.0> : tensor<8xf32>
  %2 = tensor.extract_slice %ones[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  return %0, %1, %2 : tensor<?xf32>, f32, tensor<?xf32>
}

// CHECK-LABEL: func.func @constant(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index) -> (tensor<2xi8>, tensor<2xi8>) {
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = arith.constant dense<{{\[\[}}1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
// CHECK-NEXT:    %[[CST_0:[^ ,:]+]] = arith.constant dense<[4, 6]> : tensor<2xi8>
// CHECK-NEXT:    %[[EXTRACTED_SLICE:[^ ,:]+]] = tensor.extract_slice %[[CST]][%[[ARG0]], 0] [1, 2] [1, 2] : tensor<2x3xi8> to tensor<2xi8>
// CHECK-NEXT:    return %[[CST_0]], %[[EXTRACTED_SLICE]] : tensor<2xi8>, tensor<2xi8>
// CHECK-NEXT:  }
func.func @constant(%i: index) -> (tensor<2xi8>, tensor<2xi8>) {
  %table = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %0 = tensor.extract_slice %table[1, 0] [1, 2] [1, 2] : tensor<2x3xi8> to tensor<2xi8>
  %1 = tensor.extract_slice %table[%i, 0] [1, 2] [1, 2] : tensor<2x3xi8> to tensor<2xi8>
  return %0, %1 : tensor<2xi8>, tensor<2xi8>
}

// CHECK-LABEL: func.func @slice_of_slice(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<4x20xi8>, %[[ARG1:[^ ,:]+]]: index) -> tensor<3xi8> {
// CHECK-NEXT:    %[[EXTRACTED_SLICE:[^ ,:]+]] = tensor.extract_slice %[[ARG0]][%[[ARG1]], 5] [1, 3] [1, 6] : tensor<4x20xi8> to tensor<3xi8>
// CHECK-NEXT:    return %[[EXTRACTED_SLICE]] : tensor<3xi8>
// CHECK-NEXT:  }
func.func @slice_of_slice(%t: tensor<4x20xi8>, %i: index) -> tensor<3xi8> {
  %row = tensor.extract_slice %t[%i, 1] [1, 9] [1, 2] : tensor<4x20xi8> to tensor<9xi8>
  %0 = tensor.extract_slice %row[2] [3] [3] : tensor<9xi8> to tensor<3xi8>
  return %0 : tensor<3xi8>
}

// The second slice lies beside the insertion, and the third one partly within it.
// CHECK-LABEL: func.func @inserted(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<4x3xi8>, %[[ARG1:[^ ,:]+]]: tensor<2x9x7xi8>) -> (tensor<2xi8>, tensor<9x2xi8>, tensor<2xi8>) {
// CHECK-NEXT:    %[[INSERTED_SLICE:[^ ,:]+]] = tensor.insert_slice %[[ARG0]] into %[[ARG1]][1, 1, 2] [1, 4, 3] [1, 2, 1] : tensor<4x3xi8> into tensor<2x9x7xi8>
// CHECK-NEXT:    %[[EXTRACTED_SLICE:[^ ,:]+]] = tensor.extract_slice %[[ARG0]][1, 2] [2, 1] [2, 1] : tensor<4x3xi8> to tensor<2xi8>
// CHECK-NEXT:    %[[EXTRACTED_SLICE_0:[^ ,:]+]] = tensor.extract_slice %[[ARG1]][1, 0, 5] [1, 9, 2] [1, 1, 1] : tensor<2x9x7xi8> to tensor<9x2xi8>
// CHECK-NEXT:    %[[EXTRACTED_SLICE_1:[^ ,:]+]] = tensor.extract_slice %[[INSERTED_SLICE]][1, 1, 2] [1, 2, 1] [1, 1, 1] : tensor<2x9x7xi8> to tensor<2xi8>
// CHECK-NEXT:    return %[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE_0]], %[[EXTRACTED_SLICE_1]] : tensor<2xi8>, tensor<9x2xi8>, tensor<2xi8>
// CHECK-NEXT:  }
func.func @inserted(%part: tensor<4x3xi8>, %t: tensor<2x9x7xi8>)
    -> (tensor<2xi8>, tensor<9x2xi8>, tensor<2xi8>) {
  %changed = tensor.insert_slice %part into %t[1, 1, 2] [1, 4, 3] [1, 2, 1] : tensor<4x3xi8> into tensor<2x9x7xi8>
  %0 = tensor.extract_slice %changed[1, 3, 4] [1, 2, 1] [1, 4, 1] : tensor<2x9x7xi8> to tensor<2xi8>
  %1 = tensor.extract_slice %changed[1, 0, 5] [1, 9, 2] [1, 1, 1] : tensor<2x9x7xi8> to tensor<9x2xi8>
  %2 = tensor.extract_slice %changed[1, 1, 2] [1, 2, 1] [1, 1, 1] : tensor<2x9x7xi8> to tensor<2xi8>
  return %0, %1, %2 : tensor<2xi8>, tensor<9x2xi8>, tensor<2xi8>
}

// CHECK-LABEL: func.func @dynamic_offset(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<4xi8>, %[[ARG1:[^ ,:]+]]: tensor<9xi8>, %[[ARG2:[^ ,:]+]]: index, %[[ARG3:[^ ,:]+]]: index) -> (tensor<2xi8>, tensor<2xi8>) {
// CHECK-NEXT:    %[[INSERTED_SLICE:[^ ,:]+]] = tensor.insert_slice %[[ARG0]] into %[[ARG1]][%[[ARG2]]] [4] [1] : tensor<4xi8> into tensor<9xi8>
// CHECK-NEXT:    %[[EXTRACTED_SLICE:[^ ,:]+]] = tensor.extract_slice %[[ARG0]][0] [2] [1] : tensor<4xi8> to tensor<2xi8>
// CHECK-NEXT:    %[[EXTRACTED_SLICE_0:[^ ,:]+]] = tensor.extract_slice %[[INSERTED_SLICE]][%[[ARG3]]] [2] [1] : tensor<9xi8> to tensor<2xi8>
// CHECK-NEXT:    return %[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE_0]] : tensor<2xi8>, tensor<2xi8>
// CHECK-NEXT:  }
func.func @dynamic_offset(%part: tensor<4xi8>, %t: tensor<9xi8>, %i: index, %j: index)
    -> (tensor<2xi8>, tensor<2xi8>) {
  %changed = tensor.insert_slice %part into %t[%i] [4] [1] : tensor<4xi8> into tensor<9xi8>
  %0 = tensor.extract_slice %changed[%i] [2] [1] : tensor<9xi8> to tensor<2xi8>
  %1 = tensor.extract_slice %changed[%j] [2] [1] : tensor<9xi8> to tensor<2xi8>
  return %0, %1 : tensor<2xi8>, tensor<2xi8>
}

// CHECK-LABEL: func.func @fills(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: f32, %[[ARG1:[^ ,:]+]]: tensor<8xf32>, %[[ARG2:[^ ,:]+]]: index) -> (tensor<?xf32>, tensor<2xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = tensor.empty(%[[ARG2]]) : tensor<?xf32>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = linalg.fill ins(%[[ARG0]] : f32) outs(%[[V0]] : tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT:    %[[EXTRACTED_SLICE:[^ ,:]+]] = tensor.extract_slice %[[ARG1]][1] [2] [1] : tensor<8xf32> to tensor<2xf32>
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = linalg.fill ins(%[[ARG0]] : f32) outs(%[[EXTRACTED_SLICE]] : tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[V1]], %[[V2]] : tensor<?xf32>, tensor<2xf32>
// CHECK-NEXT:  }
func.func @fills(%x: f32, %t: tensor<8xf32>, %n: index) -> (tensor<?xf32>, tensor<2xf32>) {
  %empty = tensor.empty() : tensor<8x8xf32>
  %a = linalg.fill ins(%x : f32) outs(%empty : tensor<8x8xf32>) -> tensor<8x8xf32>
  %0 = tensor.extract_slice %a[1, 0] [1, %n] [1, 1] : tensor<8x8xf32> to tensor<?xf32>
  %b = linalg.fill ins(%x : f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %1 = tensor.extract_slice %b[1] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %0, %1 : tensor<?xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @fill_with_another_use(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: f32, %[[ARG1:[^ ,:]+]]: tensor<8xf32>) -> (tensor<8xf32>, tensor<2xf32>) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = linalg.fill ins(%[[ARG0]] : f32) outs(%[[ARG1]] : tensor<8xf32>) -> tensor<8xf32>
// CHECK-NEXT:    %[[EXTRACTED_SLICE:[^ ,:]+]] = tensor.extract_slice %[[V0]][1] [2] [1] : tensor<8xf32> to tensor<2xf32>
// CHECK-NEXT:    return %[[V0]], %[[EXTRACTED_SLICE]] : tensor<8xf32>, tensor<2xf32>
// CHECK-NEXT:  }
func.func @fill_with_another_use(%x: f32, %t: tensor<8xf32>) -> (tensor<8xf32>, tensor<2xf32>) {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %1 = tensor.extract_slice %0[1] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %0, %1 : tensor<8xf32>, tensor<2xf32>
}
