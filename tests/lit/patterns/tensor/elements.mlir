// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @listed
//       CHECK:   %[[ANY:.+]] = tensor.extract %from_elements[%arg2, %c0]
//  CHECK-NEXT:   return %arg1, %[[ANY]]
func.func @listed(%x: i8, %y: i8, %i: index) -> (i8, i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = tensor.from_elements %x, %x, %y, %x : tensor<2x2xi8>
  %0 = tensor.extract %t[%c1, %c0] : tensor<2x2xi8>
  %1 = tensor.extract %t[%i, %c0] : tensor<2x2xi8>
  return %0, %1 : i8, i8
}

// CHECK-LABEL: @just_inserted
//       CHECK:   %[[OTHER:.+]] = tensor.extract %{{.*}}[%c1]
//  CHECK-NEXT:   return %arg1, %arg2, %[[OTHER]]
func.func @just_inserted(%t: tensor<4xi8>, %x: i8, %y: i8, %i: index) -> (i8, i8, i8) {
  %c1 = arith.constant 1 : index
  %first = tensor.insert %x into %t[%c1] : tensor<4xi8>
  %second = tensor.insert %y into %first[%i] : tensor<4xi8>
  %0 = tensor.extract %first[%c1] : tensor<4xi8>
  %1 = tensor.extract %second[%i] : tensor<4xi8>
  %2 = tensor.extract %second[%c1] : tensor<4xi8>
  return %0, %1, %2 : i8, i8, i8
}

// CHECK-LABEL: @computed
//  CHECK-NEXT:   %[[R:.+]] = arith.subi %arg1, %arg0
//  CHECK-NEXT:   return %[[R]]
func.func @computed(%a: index, %b: index) -> index {
  %t = tensor.generate {
  ^bb0(%i: index, %j: index):
    %d = arith.subi %j, %i : index
    tensor.yield %d : index
  } : tensor<4x4xindex>
  %0 = tensor.extract %t[%a, %b] : tensor<4x4xindex>
  return %0 : index
}

// CHECK-LABEL: @memory_changes_between
//       CHECK:   %[[BEFORE:.+]] = memref.load %arg0[%arg1]
//  CHECK-NEXT:   memref.store
//  CHECK-NEXT:   %[[AFTER:.+]] = tensor.extract %generated[%arg1]
//  CHECK-NEXT:   return %[[BEFORE]], %[[AFTER]]
func.func @memory_changes_between(%m: memref<4xi8>, %at: index, %x: i8) -> (i8, i8) {
  %t = tensor.generate {
  ^bb0(%i: index):
    %old = memref.load %m[%i] : memref<4xi8>
    tensor.yield %old : i8
  } : tensor<4xi8>
  %0 = tensor.extract %t[%at] : tensor<4xi8>
  memref.store %x, %m[%at] : memref<4xi8>
  %1 = tensor.extract %t[%at] : tensor<4xi8>
  return %0, %1 : i8, i8
}

// CHECK-LABEL: @through_casts
//  CHECK-NEXT:   %[[E:.+]] = tensor.extract %arg0[%arg1] : tensor<?xi8>
//  CHECK-NEXT:   arith.index_cast %[[E]] : i8 to index
func.func @through_casts(%t: tensor<?xi8>, %i: index) -> index {
  %0 = tensor.cast %t : tensor<?xi8> to tensor<4xi8>
  %1 = arith.index_cast %0 : tensor<4xi8> to tensor<4xindex>
  %2 = tensor.extract %1[%i] : tensor<4xindex>
  return %2 : index
}

// CHECK-LABEL: @cast_tells_the_rank
//  CHECK-NEXT:   tensor.cast
//  CHECK-NEXT:   tensor.extract %cast
//  CHECK-NEXT:   tensor.insert %extracted into %cast
func.func @cast_tells_the_rank(%t: tensor<*xi8>, %i: index, %j: index) -> tensor<?xi8> {
  %0 = tensor.cast %t : tensor<*xi8> to tensor<?xi8>
  %1 = tensor.extract %0[%i] : tensor<?xi8>
  %2 = tensor.insert %1 into %0[%j] : tensor<?xi8>
  return %2 : tensor<?xi8>
}

// CHECK-LABEL: @cast_moves_past_insert
//  CHECK-NEXT:   tensor.insert %arg1 into %arg0[%arg2] : tensor<4xi8>
//  CHECK-NEXT:   tensor.cast %inserted
func.func @cast_moves_past_insert(%t: tensor<4xi8>, %x: i8, %i: index) -> tensor<?xi8> {
  %0 = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %1 = tensor.insert %x into %0[%i] : tensor<?xi8>
  return %1 : tensor<?xi8>
}
