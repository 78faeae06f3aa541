// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @shifts(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index) -> (index, index, index, index, index) {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[CM1:[^ ,:]+]] = arith.constant -1 : index
// CHECK-NEXT:    %[[IDX0:[^ ,:]+]] = index.constant 0
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = index.shru %[[CM1]], %[[ARG0]]
// CHECK-NEXT:    return %[[ARG0]], %[[C0]], %[[CM1]], %[[IDX0]], %[[V0]] : index, index, index, index, index
// CHECK-NEXT:  }
func.func @shifts(%x: index) -> (index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %cm1 = arith.constant -1 : index
  %0 = index.shl %x, %c0
  %1 = index.shru %c0, %x
  %2 = index.shrs %cm1, %x
  %3 = index.shru %x, %x
  %4 = index.shru %cm1, %x
  return %0, %1, %2, %3, %4 : index, index, index, index, index
}

// CHECK-LABEL: func.func @divisions(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index) -> (index, index, index, index, index) {
// CHECK-NEXT:    %[[CM1:[^ ,:]+]] = arith.constant -1 : index
// CHECK-NEXT:    %[[IDX1:[^ ,:]+]] = index.constant 1
// CHECK-NEXT:    %[[IDX0:[^ ,:]+]] = index.constant 0
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = index.sub %[[IDX0]], %[[ARG0]]
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = index.remu %[[ARG0]], %[[CM1]]
// CHECK-NEXT:    return %[[ARG0]], %[[IDX1]], %[[IDX0]], %[[V0]], %[[V1]] : index, index, index, index, index
// CHECK-NEXT:  }
func.func @divisions(%x: index) -> (index, index, index, index, index) {
  %c1 = arith.constant 1 : index
  %cm1 = arith.constant -1 : index
  %0 = index.divu %x, %c1
  %1 = index.ceildivs %x, %x
  %2 = index.rems %x, %cm1
  %3 = index.floordivs %x, %cm1
  %4 = index.remu %x, %cm1
  return %0, %1, %2, %3, %4 : index, index, index, index, index
}

// CHECK-LABEL: func.func @logic(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index, %[[ARG1:[^ ,:]+]]: index) -> (index, index, index, index, index) {
// CHECK-NEXT:    %[[CM1:[^ ,:]+]] = arith.constant -1 : index
// CHECK-NEXT:    %[[IDX0:[^ ,:]+]] = index.constant 0
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = index.xor %[[ARG0]], %[[CM1]]
// CHECK-NEXT:    return %[[IDX0]], %[[ARG0]], %[[CM1]], %[[V0]], %[[ARG1]] : index, index, index, index, index
// CHECK-NEXT:  }
func.func @logic(%x: index, %y: index) -> (index, index, index, index, index) {
  %cm1 = arith.constant -1 : index
  %0 = index.sub %x, %x
  %1 = index.and %x, %cm1
  %2 = index.or %x, %cm1
  %3 = index.xor %x, %cm1
  %min = index.minu %x, %y
  %4 = index.maxu %min, %y
  return %0, %1, %2, %3, %4 : index, index, index, index, index
}

// CHECK-LABEL: func.func @known_bits(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index) -> (i1, i1) {
// CHECK-NEXT:    %[[FALSE:[^ ,:]+]] = arith.constant false
// CHECK-NEXT:    %[[C1:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[C5:[^ ,:]+]] = arith.constant 5 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = index.or %[[ARG0]], %[[C1]]
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = index.cmp eq(%[[V0]], %[[C5]])
// CHECK-NEXT:    return %[[FALSE]], %[[V1]] : i1, i1
// CHECK-NEXT:  }
func.func @known_bits(%x: index) -> (i1, i1) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %odd = index.or %x, %c1
  %0 = index.cmp eq(%odd, %c4)
  %1 = index.cmp eq(%odd, %c5)
  return %0, %1 : i1, i1
}
