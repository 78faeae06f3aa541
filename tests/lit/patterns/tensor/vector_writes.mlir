// RUN: minimlir-opt %s --split-input-file --canonicalize | FileCheck %s

// CHECK-LABEL: @corner_of_a_filled_tile
// CHECK: %[[PLACE:.*]] = tensor.extract_slice %arg2[%arg3] [%arg4] [1]
// CHECK-NEXT: %[[FILLED:.*]] = vector.transfer_write %arg0, %[[PLACE]][%c0] : vector<4xf32>, tensor<?xf32>
// CHECK-NEXT: tensor.insert_slice %[[FILLED]] into %arg2[%arg3] [%arg4] [1]
func.func @corner_of_a_filled_tile(%v: vector<4xf32>, %tile: tensor<4xf32>, %t: tensor<9xf32>, %i: index, %n: index)
    -> tensor<9xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %tile[%c0] : vector<4xf32>, tensor<4xf32>
  %1 = tensor.extract_slice %0[0] [%n] [1] : tensor<4xf32> to tensor<?xf32>
  %2 = tensor.insert_slice %1 into %t[%i] [%n] [1] : tensor<?xf32> into tensor<9xf32>
  return %2 : tensor<9xf32>
}

// CHECK-LABEL: @tile_shows_through
// CHECK: vector.transfer_write %arg0, %arg1
func.func @tile_shows_through(%v: vector<4xf32>, %tile: tensor<6xf32>, %t: tensor<9xf32>, %i: index, %n: index)
    -> tensor<9xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %tile[%c0] : vector<4xf32>, tensor<6xf32>
  %1 = tensor.extract_slice %0[0] [%n] [1] : tensor<6xf32> to tensor<?xf32>
  %2 = tensor.insert_slice %1 into %t[%i] [%n] [1] : tensor<?xf32> into tensor<9xf32>
  return %2 : tensor<9xf32>
}
