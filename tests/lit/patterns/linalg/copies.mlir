// RUN: minimlir-opt %s --canonicalize | FileCheck %s

#id = affine_map<(i, j) -> (i, j)>
#diagonal = affine_map<(i) -> (i, i)>
#swap = affine_map<(i, j) -> (j, i)>
#both = {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}

// CHECK-LABEL: @unit_loop
//   CHECK-NOT:   linalg.index 0
//       CHECK:   %[[J:.*]] = linalg.index 1
//  CHECK-NEXT:   linalg.yield %[[J]]
func.func @unit_loop(%m: memref<1x5xindex>) {
  linalg.generic {indexing_maps = [#id], iterator_types = ["parallel", "parallel"]} outs(%m : memref<1x5xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %sum = arith.addi %i, %j : index
    linalg.yield %sum : index
  }
  return
}

// CHECK-LABEL: @no_iterations
//  CHECK-NEXT:   linalg.fill ins(%arg0 : f32) outs(%arg2 : tensor<0xf32>)
//  CHECK-NEXT:   return
func.func @no_iterations(%x: f32, %m: memref<3x0xf32>, %t: tensor<0xf32>) -> tensor<0xf32> {
  linalg.fill ins(%x : f32) outs(%m : memref<3x0xf32>)
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<0xf32>) -> tensor<0xf32>
  return %0 : tensor<0xf32>
}

// CHECK-LABEL: @self_copies
//  CHECK-NEXT:   linalg.copy ins(%arg0 : memref<2xf32>) outs(%arg1
//  CHECK-NEXT:   return %arg2
func.func @self_copies(%m: memref<2xf32>, %n: memref<2xf32>, %t: tensor<2xf32>) -> tensor<2xf32> {
  linalg.copy ins(%m : memref<2xf32>) outs(%m : memref<2xf32>)
  linalg.copy ins(%m : memref<2xf32>) outs(%n : memref<2xf32>)
  %0 = linalg.copy ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @nothing_moves
//  CHECK-NEXT:   linalg.transpose ins(%arg2
//  CHECK-NEXT:   return %arg0
func.func @nothing_moves(%a: tensor<2x2xf32>, %b: tensor<2x2xf32>, %m: memref<2xf32>, %n: memref<2xf32>) -> tensor<2x2xf32> {
  %0 = linalg.transpose ins(%a : tensor<2x2xf32>) outs(%b : tensor<2x2xf32>) permutation = [0, 1]
  %1 = linalg.broadcast ins(%0 : tensor<2x2xf32>) outs(%b : tensor<2x2xf32>) dimensions = []
  %2 = linalg.generic #both ins(%1 : tensor<2x2xf32>) outs(%b : tensor<2x2xf32>) {
  ^bb0(%new: f32, %old: f32):
    linalg.yield %new : f32
  } -> tensor<2x2xf32>
  linalg.transpose ins(%m : memref<2xf32>) outs(%n : memref<2xf32>) permutation = [0]
  return %2 : tensor<2x2xf32>
}

// CHECK-LABEL: @diagonal_copy
//  CHECK-NEXT:   %0 = linalg.generic
//       CHECK:   return %0
func.func @diagonal_copy(%a: tensor<2x2xf32>, %b: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = linalg.generic {indexing_maps = [#diagonal, #diagonal], iterator_types = ["parallel"]}
      ins(%a : tensor<2x2xf32>) outs(%b : tensor<2x2xf32>) {
  ^bb0(%new: f32, %old: f32):
    linalg.yield %new : f32
  } -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: @in_place
//  CHECK-NEXT:   linalg.generic
//       CHECK:     linalg.yield %arg1
//       CHECK:   linalg.generic
//       CHECK:     linalg.yield %in
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
func.func @in_place(%m: memref<2x2xf32>, %x: f32) {
  linalg.generic #both ins(%m : memref<2x2xf32>) outs(%m : memref<2x2xf32>) {
  ^bb0(%new: f32, %old: f32):
    linalg.yield %x : f32
  }
  linalg.generic {indexing_maps = [#swap, #id], iterator_types = ["parallel", "parallel"]}
      ins(%m : memref<2x2xf32>) outs(%m : memref<2x2xf32>) {
  ^bb0(%new: f32, %old: f32):
    linalg.yield %new : f32
  }
  linalg.generic #both ins(%m : memref<2x2xf32>) outs(%m : memref<2x2xf32>) {
  ^bb0(%new: f32, %old: f32):
    linalg.yield %new : f32
  }
  return
}
