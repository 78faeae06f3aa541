// RUN: minimlir-opt %s --canonicalize=disable-patterns=extras | FileCheck %s

// CHECK-LABEL: @whole
//  CHECK-NEXT:   %[[PART:.+]] = tensor.extract_slice %arg2
//  CHECK-NEXT:   return %arg0, %arg1, %[[PART]]
func.func @whole(%a: tensor<4xi8>, %b: tensor<4xi8>, %d: tensor<?xi8>, %n: index) -> (tensor<4xi8>, tensor<4xi8>, tensor<?xi8>) {
  %0 = tensor.extract_slice %a[0] [4] [1] : tensor<4xi8> to tensor<4xi8>
  %1 = tensor.insert_slice %b into %a[0] [4] [1] : tensor<4xi8> into tensor<4xi8>
  %2 = tensor.extract_slice %d[0] [%n] [1] : tensor<?xi8> to tensor<?xi8>
  return %0, %1, %2 : tensor<4xi8>, tensor<4xi8>, tensor<?xi8>
}

// CHECK-LABEL: @same_box
//  CHECK-NEXT:   %[[R:.+]] = tensor.insert_slice %arg2 into %arg0
//  CHECK-NEXT:   return %[[R]], %arg2, %arg0
func.func @same_box(%t: tensor<8xi8>, %a: tensor<2xi8>, %b: tensor<2xi8>, %i: index) -> (tensor<8xi8>, tensor<2xi8>, tensor<8xi8>) {
  %0 = tensor.insert_slice %a into %t[%i] [2] [1] : tensor<2xi8> into tensor<8xi8>
  %1 = tensor.insert_slice %b into %0[%i] [2] [1] : tensor<2xi8> into tensor<8xi8>
  %2 = tensor.extract_slice %1[%i] [2] [1] : tensor<8xi8> to tensor<2xi8>
  %3 = tensor.extract_slice %t[%i] [2] [1] : tensor<8xi8> to tensor<2xi8>
  %4 = tensor.insert_slice %3 into %t[%i] [2] [1] : tensor<2xi8> into tensor<8xi8>
  return %1, %2, %4 : tensor<8xi8>, tensor<2xi8>, tensor<8xi8>
}

// CHECK-LABEL: @other_stride
//  CHECK-NEXT:   %[[A:.+]] = tensor.insert_slice %arg1 into %arg0
//  CHECK-NEXT:   %[[B:.+]] = tensor.extract_slice %[[A]]
//  CHECK-NEXT:   tensor.insert_slice %[[B]] into %[[A]]
func.func @other_stride(%t: tensor<8xi8>, %a: tensor<2xi8>, %i: index) -> tensor<8xi8> {
  %0 = tensor.insert_slice %a into %t[%i] [2] [1] : tensor<2xi8> into tensor<8xi8>
  %1 = tensor.extract_slice %0[%i] [2] [2] : tensor<8xi8> to tensor<2xi8>
  %2 = tensor.insert_slice %1 into %0[%i] [2] [3] : tensor<2xi8> into tensor<8xi8>
  return %2 : tensor<8xi8>
}

// CHECK-LABEL: @empty_box
//  CHECK-NEXT:   return %arg0
func.func @empty_box(%t: tensor<4x4xi8>, %a: tensor<0x2xi8>) -> tensor<4x4xi8> {
  %0 = tensor.insert_slice %a into %t[0, 0] [0, 2] [1, 1] : tensor<0x2xi8> into tensor<4x4xi8>
  return %0 : tensor<4x4xi8>
}

// CHECK-LABEL: @source_keeps_its_axes
//  CHECK-NEXT:   %[[S:.+]] = tensor.cast %arg1 : tensor<1x?xi8> to tensor<1x3xi8>
//  CHECK-NEXT:   tensor.insert_slice %[[S]] into %arg0[0, 0, 3] [1, 3, 1] [1, 1, 1]
func.func @source_keeps_its_axes(%t: tensor<4x4x4xi8>, %a: tensor<1x?xi8>) -> tensor<4x4x4xi8> {
  %c3 = arith.constant 3 : index
  %0 = tensor.insert_slice %a into %t[0, 0, %c3] [1, %c3, 1] [1, 1, 1] : tensor<1x?xi8> into tensor<4x4x4xi8>
  return %0 : tensor<4x4x4xi8>
}

// CHECK-LABEL: @cast_stays_out_of_the_terminator
//       CHECK:   %[[S:.+]] = tensor.cast %arg1
//  CHECK-NEXT:   scf.forall.in_parallel
//  CHECK-NEXT:   tensor.parallel_insert_slice %[[S]] into %{{.*}} [1, 3] [1, 1]
func.func @cast_stays_out_of_the_terminator(%t: tensor<4x4xi8>, %a: tensor<?xi8>) -> tensor<4x4xi8> {
  %c3 = arith.constant 3 : index
  %0 = scf.forall (%i) in (4) shared_outs(%out = %t) -> (tensor<4x4xi8>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %a into %out[%i, 0] [1, %c3] [1, 1] : tensor<?xi8> into tensor<4x4xi8>
    }
  }
  return %0 : tensor<4x4xi8>
}

// CHECK-LABEL: @forgetful_casts
//  CHECK-NEXT:   tensor.extract_slice %arg0[1] [2] [1] : tensor<8xi8> to tensor<2xi8>
//  CHECK-NEXT:   %[[R:.+]] = tensor.insert_slice %arg1 into %arg0[1] [3] [1] : tensor<3xi8> into tensor<8xi8>
//  CHECK-NEXT:   tensor.cast %[[R]]
func.func @forgetful_casts(%t: tensor<8xi8>, %a: tensor<3xi8>, %n: index) -> (tensor<2xi8>, tensor<?xi8>) {
  %whole = tensor.cast %t : tensor<8xi8> to tensor<?xi8>
  %part = tensor.cast %a : tensor<3xi8> to tensor<?xi8>
  %0 = tensor.extract_slice %whole[1] [2] [1] : tensor<?xi8> to tensor<2xi8>
  %1 = tensor.insert_slice %part into %whole[1] [%n] [1] : tensor<?xi8> into tensor<?xi8>
  return %0, %1 : tensor<2xi8>, tensor<?xi8>
}

// CHECK-LABEL: @cast_hides_the_bounds
//       CHECK:   tensor.extract_slice %cast
//  CHECK-NEXT:   tensor.insert_slice %arg1 into %cast
func.func @cast_hides_the_bounds(%t: tensor<8xi8>, %a: tensor<3xi8>) -> (tensor<2xi8>, tensor<?xi8>) {
  %whole = tensor.cast %t : tensor<8xi8> to tensor<?xi8>
  %0 = tensor.extract_slice %whole[7] [2] [1] : tensor<?xi8> to tensor<2xi8>
  %1 = tensor.insert_slice %a into %whole[7] [3] [1] : tensor<3xi8> into tensor<?xi8>
  return %0, %1 : tensor<2xi8>, tensor<?xi8>
}

// CHECK-LABEL: @stride_of_zero
//       CHECK:   tensor.insert_slice %arg0 into %arg1[0, 0] [1, 1] [%c0, 2]
func.func @stride_of_zero(%part: tensor<i8>, %whole: tensor<4x4xi8>) -> tensor<4x4xi8> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0 = tensor.insert_slice %part into %whole[0, 0] [1, 1] [%c0, %c2] : tensor<i8> into tensor<4x4xi8>
  return %0 : tensor<4x4xi8>
}
