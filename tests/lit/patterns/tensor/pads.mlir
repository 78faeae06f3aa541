// RUN: minimlir-opt %s --canonicalize=disable-patterns=extras | FileCheck %s

// CHECK-LABEL: @nothing_added
//  CHECK-NEXT:   %[[KEPT:.+]] = tensor.pad %arg0 nofold
//       CHECK:   %[[SHIFTED:.+]] = tensor.pad %arg0 low[1] high[-1]
//       CHECK:   return %arg0, %arg1, %[[KEPT]], %[[SHIFTED]]
func.func @nothing_added(%t: tensor<4xi8>, %d: tensor<?xi8>, %n: index, %x: i8) -> (tensor<4xi8>, tensor<?xi8>, tensor<4xi8>, tensor<4xi8>) {
  %0 = tensor.pad %t low[%n] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<4xi8> to tensor<4xi8>
  %1 = tensor.pad %d low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  %2 = tensor.pad %t nofold low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<4xi8> to tensor<4xi8>
  %3 = tensor.pad %t low[1] high[-1] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<4xi8> to tensor<4xi8>
  return %0, %1, %2, %3 : tensor<4xi8>, tensor<?xi8>, tensor<4xi8>, tensor<4xi8>
}

// CHECK-LABEL: @sharper_types
//  CHECK-NEXT:   tensor.pad %arg0 low[1] high[2]
//       CHECK:   } {tag} : tensor<4xi8> to tensor<7xi8>
//       CHECK:   tensor.pad %arg0 low[%arg1] high[0]
//       CHECK:   } : tensor<4xi8> to tensor<9xi8>
//  CHECK-NEXT:   tensor.pad %arg0 low[2] high[2]
//       CHECK:   } : tensor<4xi8> to tensor<8xi8>
func.func @sharper_types(%t: tensor<4xi8>, %n: index, %x: i8) -> (tensor<?xi8>, tensor<9xi8>, tensor<?xi8>) {
  %c2 = arith.constant 2 : index
  %vague = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %0 = tensor.pad %vague low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } {tag} : tensor<?xi8> to tensor<?xi8>
  %1 = tensor.pad %t low[%n] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<4xi8> to tensor<?xi8>
  %told = tensor.cast %1 : tensor<?xi8> to tensor<9xi8>
  %2 = tensor.pad %t low[%c2] high[%c2] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<4xi8> to tensor<?xi8>
  return %0, %told, %2 : tensor<?xi8>, tensor<9xi8>, tensor<?xi8>
}

// CHECK-LABEL: @sizes_that_cannot_be
//       CHECK:   tensor.pad %cast low[1] high[1]
//       CHECK:   tensor.pad %arg0 low[%c-9] high[0]
func.func @sizes_that_cannot_be(%t: tensor<4xi8>, %x: i8) -> (tensor<9xi8>, tensor<?xi8>) {
  %negative = arith.constant -9 : index
  %vague = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %0 = tensor.pad %vague low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<9xi8>
  %1 = tensor.pad %t low[%negative] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<4xi8> to tensor<?xi8>
  return %0, %1 : tensor<9xi8>, tensor<?xi8>
}

// CHECK-LABEL: @twice
//       CHECK:   %[[INNER:.+]] = tensor.pad %arg0 low[1] high[%arg1]
//       CHECK:   %[[HIGH:.+]] = affine.apply #{{.*}}()[%arg1]
//  CHECK-NEXT:   tensor.pad %arg0 low[3] high[%[[HIGH]]]
//       CHECK:   tensor.pad %[[INNER]] low[2] high[3]
func.func @twice(%t: tensor<4xi8>, %n: index, %x: i8, %y: i8) -> (tensor<?xi8>, tensor<?xi8>) {
  %0 = tensor.pad %t low[1] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<4xi8> to tensor<?xi8>
  %1 = tensor.pad %0 low[2] high[3] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  %2 = tensor.pad %0 low[2] high[3] {
  ^bb0(%i: index):
    tensor.yield %y : i8
  } : tensor<?xi8> to tensor<?xi8>
  return %1, %2 : tensor<?xi8>, tensor<?xi8>
}

// CHECK-LABEL: @cut_then_padded
//  CHECK-NEXT:   %[[CUT:.+]] = tensor.pad %arg0 low[-1]
//       CHECK:   tensor.pad %[[CUT]] low[1]
func.func @cut_then_padded(%t: tensor<4xi8>, %x: i8) -> tensor<4xi8> {
  %0 = tensor.pad %t low[-1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<4xi8> to tensor<3xi8>
  %1 = tensor.pad %0 low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<3xi8> to tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: @rows_then_columns
//       CHECK:   %[[TILE:.+]] = tensor.extract_slice %arg0[2, 3] [%arg1, %arg2] [1, 1]
//  CHECK-NEXT:   tensor.pad %[[TILE]] low[0, 0] high[%arg3, %arg4]
//       CHECK:   %[[LOWER:.+]] = tensor.extract_slice %padded[1, 3]
//  CHECK-NEXT:   tensor.pad %[[LOWER]]
func.func @rows_then_columns(%t: tensor<9x9xi8>, %h: index, %w: index, %down: index, %right: index) -> (tensor<4x5xi8>, tensor<3x5xi8>) {
  %x = arith.constant 0 : i8
  %rows = tensor.extract_slice %t[2, 0] [%h, 9] [1, 1] : tensor<9x9xi8> to tensor<?x9xi8>
  %tall = tensor.pad %rows low[0, 0] high[%down, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : i8
  } : tensor<?x9xi8> to tensor<4x9xi8>
  %columns = tensor.extract_slice %tall[0, 3] [4, %w] [1, 1] : tensor<4x9xi8> to tensor<4x?xi8>
  %0 = tensor.pad %columns low[0, 0] high[0, %right] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : i8
  } : tensor<4x?xi8> to tensor<4x5xi8>
  %lower = tensor.extract_slice %tall[1, 3] [3, %w] [1, 1] : tensor<4x9xi8> to tensor<3x?xi8>
  %1 = tensor.pad %lower low[0, 0] high[0, %right] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : i8
  } : tensor<3x?xi8> to tensor<3x5xi8>
  return %0, %1 : tensor<4x5xi8>, tensor<3x5xi8>
}

// CHECK-LABEL: @merged_rounds_state_constant_amounts
//       CHECK:   tensor.pad %{{.*}} low[0, 0] high[2, %arg2]
func.func @merged_rounds_state_constant_amounts(%t: tensor<9x9xi8>, %n: index, %more: index) -> tensor<8x4xi8> {
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i8
  %0 = tensor.extract_slice %t[1, 0] [%n, 9] [1, 1] : tensor<9x9xi8> to tensor<?x9xi8>
  %1 = tensor.pad %0 low[0, 0] high[%c2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : i8
  } : tensor<?x9xi8> to tensor<8x9xi8>
  %2 = tensor.extract_slice %1[0, 3] [8, %n] [1, 1] : tensor<8x9xi8> to tensor<8x?xi8>
  %3 = tensor.pad %2 low[0, 0] high[0, %more] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : i8
  } : tensor<8x?xi8> to tensor<8x4xi8>
  return %3 : tensor<8x4xi8>
}
