// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @cast_after
//  CHECK-NEXT:   %cast = tensor.cast %arg1 : tensor<?xf32> to tensor<3xf32>
//  CHECK-NEXT:   %cast_0 = tensor.cast %arg0 : tensor<?xf32> to tensor<3xf32>
//  CHECK-NEXT:   %mapped = linalg.map { math.exp } ins(%cast_0 : tensor<3xf32>) outs(%cast : tensor<3xf32>)
//  CHECK-NEXT:   %cast_1 = tensor.cast %mapped
//  CHECK-NEXT:   return %cast_1, %mapped
func.func @cast_after(%a: tensor<?xf32>, %b: tensor<?xf32>) -> (tensor<?xf32>, tensor<3xf32>) {
  %0 = linalg.map { math.exp } ins(%a : tensor<?xf32>) outs(%b : tensor<?xf32>)
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<3xf32>
  return %0, %1 : tensor<?xf32>, tensor<3xf32>
}

// CHECK-LABEL: @cast_that_might_not_run
//  CHECK-NEXT:   linalg.fill {{.*}} -> tensor<?xf32>
func.func @cast_that_might_not_run(%x: f32, %a: tensor<?xf32>, %b: tensor<3xf32>, %c: i1) -> tensor<3xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  %1 = scf.if %c -> tensor<3xf32> {
    %2 = tensor.cast %0 : tensor<?xf32> to tensor<3xf32>
    scf.yield %2 : tensor<3xf32>
  } else {
    scf.yield %b : tensor<3xf32>
  }
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: @element
//  CHECK-NEXT:   return %arg0
func.func @element(%x: f32, %a: tensor<?xf32>, %i: index) -> f32 {
  %0 = linalg.fill ins(%x : f32) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  %1 = tensor.extract %0[%i] : tensor<?xf32>
  return %1 : f32
}

// CHECK-LABEL: @reshaped
//  CHECK-NEXT:   %expanded = tensor.expand_shape %arg1 {{.*}} output_shape [%arg2, 2]
//  CHECK-NEXT:   linalg.fill ins(%arg0 : f32) outs(%expanded
func.func @reshaped(%x: f32, %a: tensor<?xf32>, %n: index) -> tensor<?x2xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%n, 2] : tensor<?xf32> into tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// CHECK-LABEL: @joined
//       CHECK:   %concat = tensor.concat dim(0) %arg2, %arg3
//  CHECK-NEXT:   %[[WHOLE:.*]] = linalg.fill ins(%arg0 : f32) outs(%concat
//  CHECK-NEXT:   %[[MIXED:.*]] = tensor.concat
//  CHECK-NEXT:   return %[[WHOLE]], %[[MIXED]]
func.func @joined(%x: f32, %y: f32, %a: tensor<2xf32>, %b: tensor<3xf32>) -> (tensor<5xf32>, tensor<5xf32>) {
  %0 = linalg.fill ins(%x : f32) outs(%a : tensor<2xf32>) -> tensor<2xf32>
  %1 = linalg.fill ins(%x : f32) outs(%b : tensor<3xf32>) -> tensor<3xf32>
  %2 = linalg.fill ins(%y : f32) outs(%b : tensor<3xf32>) -> tensor<3xf32>
  %3 = tensor.concat dim(0) %0, %1 : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  %4 = tensor.concat dim(0) %0, %2 : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  return %3, %4 : tensor<5xf32>, tensor<5xf32>
}

// CHECK-LABEL: @padded
//  CHECK-NEXT:   %0 = affine.apply #{{.*}}()[%arg2]
//  CHECK-NEXT:   %1 = tensor.empty(%0) : tensor<?xf32>
//  CHECK-NEXT:   linalg.fill ins(%arg0 : f32) outs(%1
func.func @padded(%x: f32, %a: tensor<2xf32>, %n: index) -> tensor<?xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%a : tensor<2xf32>) -> tensor<2xf32>
  %1 = tensor.pad %0 low[1] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: @padded_with_another_value
//  CHECK-NEXT:   %0 = linalg.fill
//  CHECK-NEXT:   tensor.pad %0
func.func @padded_with_another_value(%x: f32, %y: f32, %a: tensor<2xf32>) -> tensor<3xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%a : tensor<2xf32>) -> tensor<2xf32>
  %1 = tensor.pad %0 low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %y : f32
  } : tensor<2xf32> to tensor<3xf32>
  return %1 : tensor<3xf32>
}

// The low padding moves the offset by whole strides.
// CHECK-LABEL: @padding_is_there_already
//       CHECK:   %inserted_slice = tensor.insert_slice %arg1 into %0[0] [2] [1]
//  CHECK-NEXT:   tensor.insert_slice %arg1 into %inserted_slice[5] [2] [3]
func.func @padding_is_there_already(%x: f32, %a: tensor<2xf32>, %b: tensor<9xf32>) -> tensor<9xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%b : tensor<9xf32>) -> tensor<9xf32>
  %1 = tensor.pad %a low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<3xf32>
  %2 = tensor.insert_slice %a into %0[0] [2] [1] : tensor<2xf32> into tensor<9xf32>
  %3 = tensor.insert_slice %1 into %2[2] [3] [3] : tensor<3xf32> into tensor<9xf32>
  return %3 : tensor<9xf32>
}

// CHECK-LABEL: @padding_covers_an_insertion
//       CHECK:   tensor.insert_slice %padded
func.func @padding_covers_an_insertion(%x: f32, %a: tensor<2xf32>, %b: tensor<9xf32>) -> tensor<9xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%b : tensor<9xf32>) -> tensor<9xf32>
  %1 = tensor.pad %a low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<3xf32>
  %2 = tensor.insert_slice %a into %0[1] [2] [1] : tensor<2xf32> into tensor<9xf32>
  %3 = tensor.insert_slice %1 into %2[2] [3] [1] : tensor<3xf32> into tensor<9xf32>
  return %3 : tensor<9xf32>
}
