// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @constant_mask(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index) -> (vector<4x4xi1>, vector<4x4xi1>, i1, i1, i1) {
// CHECK-NEXT:    %[[FALSE:[^ ,:]+]] = arith.constant false
// CHECK-NEXT:    %[[TRUE:[^ ,:]+]] = arith.constant true
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = arith.constant dense<false> : vector<4x4xi1>
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.constant_mask [2, 4, 3] : vector<4x4x4xi1>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = vector.constant_mask [4, 3] : vector<4x4xi1>
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = vector.extract %[[V0]][%[[ARG0]], 0, 0] : i1 from vector<4x4x4xi1>
// CHECK-NEXT:    return %[[V1]], %[[CST]], %[[TRUE]], %[[FALSE]], %[[V2]] : vector<4x4xi1>, vector<4x4xi1>, i1, i1, i1
// CHECK-NEXT:  }
func.func @constant_mask(%i: index) -> (vector<4x4xi1>, vector<4x4xi1>, i1, i1, i1) {
  %mask = vector.constant_mask [2, 4, 3] : vector<4x4x4xi1>
  %0 = vector.extract %mask[1] : vector<4x4xi1> from vector<4x4x4xi1>
  %1 = vector.extract %mask[2] : vector<4x4xi1> from vector<4x4x4xi1>
  %2 = vector.extract %mask[0, %i, 2] : i1 from vector<4x4x4xi1>
  %3 = vector.extract %mask[%i, 0, 3] : i1 from vector<4x4x4xi1>
  %4 = vector.extract %mask[%i, 0, 0] : i1 from vector<4x4x4xi1>
  return %0, %1, %2, %3, %4 : vector<4x4xi1>, vector<4x4xi1>, i1, i1, i1
}

// CHECK-LABEL: func.func @unit_axes(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<4x1x3xi8>, %[[ARG1:[^ ,:]+]]: index) -> (vector<3xi8>, i8) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.extract %[[ARG0]][%[[ARG1]], 0] : vector<3xi8> from vector<4x1x3xi8>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = vector.shape_cast %[[ARG0]] : vector<4x1x3xi8> to vector<12xi8>
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = vector.extract %[[V1]][%[[ARG1]]] : i8 from vector<12xi8>
// CHECK-NEXT:    return %[[V0]], %[[V2]] : vector<3xi8>, i8
// CHECK-NEXT:  }
func.func @unit_axes(%v: vector<4x1x3xi8>, %i: index) -> (vector<3xi8>, i8) {
  %cast = vector.shape_cast %v : vector<4x1x3xi8> to vector<1x4x3xi8>
  %0 = vector.extract %cast[0, %i] : vector<3xi8> from vector<1x4x3xi8>
  %merged = vector.shape_cast %v : vector<4x1x3xi8> to vector<12xi8>
  %1 = vector.extract %merged[%i] : i8 from vector<12xi8>
  return %0, %1 : vector<3xi8>, i8
}

// CHECK-LABEL: func.func @stretched(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<4x1xi8>) -> vector<8xi8> {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.extract %[[ARG0]][2, 0] : i8 from vector<4x1xi8>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = vector.broadcast %[[V0]] : i8 to vector<8xi8>
// CHECK-NEXT:    return %[[V1]] : vector<8xi8>
// CHECK-NEXT:  }
func.func @stretched(%v: vector<4x1xi8>) -> vector<8xi8> {
  %wide = vector.broadcast %v : vector<4x1xi8> to vector<4x8xi8>
  %0 = vector.extract %wide[2] : vector<8xi8> from vector<4x8xi8>
  return %0 : vector<8xi8>
}

// A dynamic index would need an addition.
// CHECK-LABEL: func.func @slices(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<4x4xi8>, %[[ARG1:[^ ,:]+]]: index) -> (vector<3xi8>, i8, i8) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.extract %[[ARG0]][3] : vector<4xi8> from vector<4x4xi8>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = vector.extract_strided_slice %[[V0]] {offsets = [1], sizes = [3], strides = [1]} : vector<4xi8> to vector<3xi8>
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = vector.extract_strided_slice %[[ARG0]] {offsets = [0, 1], sizes = [2, 3], strides = [1, 1]} : vector<4x4xi8> to vector<2x3xi8>
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = vector.extract %[[ARG0]][%[[ARG1]], 2] : i8 from vector<4x4xi8>
// CHECK-NEXT:    %[[V4:[^ ,:]+]] = vector.extract %[[V2]][1, %[[ARG1]]] : i8 from vector<2x3xi8>
// CHECK-NEXT:    return %[[V1]], %[[V3]], %[[V4]] : vector<3xi8>, i8, i8
// CHECK-NEXT:  }
func.func @slices(%v: vector<4x4xi8>, %i: index) -> (vector<3xi8>, i8, i8) {
  %a = vector.extract_strided_slice %v {offsets = [2, 1], sizes = [2, 3], strides = [1, 1]} : vector<4x4xi8> to vector<2x3xi8>
  %0 = vector.extract %a[1] : vector<3xi8> from vector<2x3xi8>
  %b = vector.extract_strided_slice %v {offsets = [0, 1], sizes = [2, 3], strides = [1, 1]} : vector<4x4xi8> to vector<2x3xi8>
  %1 = vector.extract %b[%i, 1] : i8 from vector<2x3xi8>
  %2 = vector.extract %b[1, %i] : i8 from vector<2x3xi8>
  return %0, %1, %2 : vector<3xi8>, i8, i8
}

// CHECK-LABEL: func.func @dynamic_positions(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<4x4xi8>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: index, %[[ARG3:[^ ,:]+]]: i8) -> (i8, vector<4x4xi8>, i8, i8) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.extract %[[ARG0]][%[[ARG1]], %[[ARG2]]] : i8 from vector<4x4xi8>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = vector.insert %[[ARG3]], %[[ARG0]] [%[[ARG1]], 1] : i8 into vector<4x4xi8>
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = vector.extract %[[V1]][%[[ARG2]], 1] : i8 from vector<4x4xi8>
// CHECK-NEXT:    return %[[V0]], %[[ARG0]], %[[ARG3]], %[[V2]] : i8, vector<4x4xi8>, i8, i8
// CHECK-NEXT:  }
func.func @dynamic_positions(%v: vector<4x4xi8>, %i: index, %j: index, %x: i8)
    -> (i8, vector<4x4xi8>, i8, i8) {
  %row = vector.extract %v[%i] : vector<4xi8> from vector<4x4xi8>
  %0 = vector.extract %row[%j] : i8 from vector<4xi8>
  %1 = vector.insert %row, %v[%i] : vector<4xi8> into vector<4x4xi8>
  %changed = vector.insert %x, %v[%i, 1] : i8 into vector<4x4xi8>
  %2 = vector.extract %changed[%i, 1] : i8 from vector<4x4xi8>
  %3 = vector.extract %changed[%j, 1] : i8 from vector<4x4xi8>
  return %0, %1, %2, %3 : i8, vector<4x4xi8>, i8, i8
}

// CHECK-LABEL: func.func @slice_of_slice(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<8x8xi8>) -> vector<2x4xi8> {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.extract_strided_slice %[[ARG0]] {offsets = [4, 2], sizes = [2, 4], strides = [1, 1]} : vector<8x8xi8> to vector<2x4xi8>
// CHECK-NEXT:    return %[[V0]] : vector<2x4xi8>
// CHECK-NEXT:  }
func.func @slice_of_slice(%v: vector<8x8xi8>) -> vector<2x4xi8> {
  %outer = vector.extract_strided_slice %v {offsets = [1, 2], sizes = [6, 4], strides = [1, 1]} : vector<8x8xi8> to vector<6x4xi8>
  %0 = vector.extract_strided_slice %outer {offsets = [3], sizes = [2], strides = [1]} : vector<6x4xi8> to vector<2x4xi8>
  return %0 : vector<2x4xi8>
}

// CHECK-LABEL: func.func @slice_beside_insert(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<8xi8>, %[[ARG1:[^ ,:]+]]: vector<2xi8>) -> (vector<2xi8>, vector<2xi8>) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.insert_strided_slice %[[ARG1]], %[[ARG0]] {offsets = [2], strides = [1]} : vector<2xi8> into vector<8xi8>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = vector.extract_strided_slice %[[ARG0]] {offsets = [4], sizes = [2], strides = [1]} : vector<8xi8> to vector<2xi8>
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = vector.extract_strided_slice %[[V0]] {offsets = [3], sizes = [2], strides = [1]} : vector<8xi8> to vector<2xi8>
// CHECK-NEXT:    return %[[V1]], %[[V2]] : vector<2xi8>, vector<2xi8>
// CHECK-NEXT:  }
func.func @slice_beside_insert(%v: vector<8xi8>, %part: vector<2xi8>) -> (vector<2xi8>, vector<2xi8>) {
  %changed = vector.insert_strided_slice %part, %v {offsets = [2], strides = [1]} : vector<2xi8> into vector<8xi8>
  %0 = vector.extract_strided_slice %changed {offsets = [4], sizes = [2], strides = [1]} : vector<8xi8> to vector<2xi8>
  %1 = vector.extract_strided_slice %changed {offsets = [3], sizes = [2], strides = [1]} : vector<8xi8> to vector<2xi8>
  return %0, %1 : vector<2xi8>, vector<2xi8>
}
