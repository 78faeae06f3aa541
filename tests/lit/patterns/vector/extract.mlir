// RUN: minimlir-opt %s --canonicalize=disable-patterns=extras | FileCheck %s

// CHECK-LABEL: @whole_or_poison
//  CHECK-NEXT: %[[P:.*]] = ub.poison : i8
//  CHECK-NEXT: return %arg0, %[[P]]
func.func @whole_or_poison(%v: vector<3xi8>, %i: index) -> (vector<3xi8>, i8) {
  %0 = vector.extract %v[] : vector<3xi8> from vector<3xi8>
  %poison = ub.poison : vector<3xi8>
  %1 = vector.extract %poison[%i] : i8 from vector<3xi8>
  return %0, %1 : vector<3xi8>, i8
}

// CHECK-LABEL: @constants
//   CHECK-DAG: %[[ROW:.*]] = arith.constant dense<[3, 4]>
//       CHECK: %[[ANY:.*]] = vector.extract %{{.*}}[%arg0, 0]
//  CHECK-NEXT: return %[[ROW]], %c2_i8, %c9_i8, %[[ANY]]
func.func @constants(%i: index) -> (vector<2xi8>, i8, i8, i8) {
  %grid = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %nines = arith.constant dense<9> : vector<[4]xi8>
  %0 = vector.extract %grid[1] : vector<2xi8> from vector<2x2xi8>
  %1 = vector.extract %grid[0, 1] : i8 from vector<2x2xi8>
  %2 = vector.extract %nines[%i] : i8 from vector<[4]xi8>
  %3 = vector.extract %grid[%i, 0] : i8 from vector<2x2xi8>
  return %0, %1, %2, %3 : vector<2xi8>, i8, i8, i8
}

// CHECK-LABEL: @part_of_a_part
//  CHECK-NEXT: vector.extract %arg0[1, 2, 3] : i8
//  CHECK-NEXT: vector.extract %arg0[1, 2, 0] : vector<1xi8>
func.func @part_of_a_part(%v: vector<2x3x4xi8>) -> (i8, vector<1xi8>) {
  %0 = vector.extract %v[1] : vector<3x4xi8> from vector<2x3x4xi8>
  %1 = vector.extract %0[2, 3] : i8 from vector<3x4xi8>
  %2 = vector.extract %0[2, 0] : vector<1xi8> from vector<3x4xi8>
  return %1, %2 : i8, vector<1xi8>
}

// CHECK-LABEL: @through_inserts
//  CHECK-NEXT: %[[OLD:.*]] = vector.extract %arg0[1, 0]
//  CHECK-NEXT: %[[IN_ROW:.*]] = vector.extract %arg1[2]
//  CHECK-NEXT: return %arg2, %[[OLD]], %[[IN_ROW]]
func.func @through_inserts(%v: vector<2x3xi8>, %row: vector<3xi8>, %x: i8) -> (i8, i8, i8) {
  %0 = vector.insert %row, %v[0] : vector<3xi8> into vector<2x3xi8>
  %1 = vector.insert %x, %0[1, 2] : i8 into vector<2x3xi8>
  %2 = vector.transpose %1, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  %3 = vector.extract %2[2, 1] : i8 from vector<3x2xi8>
  %4 = vector.extract %2[0, 1] : i8 from vector<3x2xi8>
  %5 = vector.extract %2[2, 0] : i8 from vector<3x2xi8>
  return %3, %4, %5 : i8, i8, i8
}

// CHECK-LABEL: @inserts_in_the_way
//  CHECK-NEXT: %[[INSIDE:.*]] = vector.insert
//  CHECK-NEXT: vector.extract %[[INSIDE]][1]
//  CHECK-NEXT: %[[ANYWHERE:.*]] = vector.insert
//  CHECK-NEXT: vector.extract %[[ANYWHERE]][0, 2]
func.func @inserts_in_the_way(%v: vector<2x3xi8>, %x: i8, %i: index) -> (vector<3xi8>, i8) {
  %0 = vector.insert %x, %v[1, 2] : i8 into vector<2x3xi8>
  %1 = vector.extract %0[1] : vector<3xi8> from vector<2x3xi8>
  %2 = vector.insert %x, %v[%i, 2] : i8 into vector<2x3xi8>
  %3 = vector.extract %2[0, 2] : i8 from vector<2x3xi8>
  return %1, %3 : vector<3xi8>, i8
}

// A column has the type of a row, but not its elements.
// CHECK-LABEL: @row_of_a_square_transpose
//  CHECK-NEXT: %[[T:.*]] = vector.transpose
//  CHECK-NEXT: vector.extract %[[T]][0]
func.func @row_of_a_square_transpose(%v: vector<2x2xi8>) -> vector<2xi8> {
  %0 = vector.transpose %v, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  %1 = vector.extract %0[0] : vector<2xi8> from vector<2x2xi8>
  return %1 : vector<2xi8>
}

// CHECK-LABEL: @from_broadcast
//  CHECK-NEXT: %[[WIDE:.*]] = vector.broadcast %arg0 : vector<2x1xi8> to vector<4x2x3xi8>
//  CHECK-NEXT: vector.extract %arg0[%arg1, 0] : i8
//  CHECK-NEXT: vector.broadcast %arg0 : vector<2x1xi8> to vector<2x3xi8>
//  CHECK-NEXT: vector.extract %[[WIDE]][3, 1] : vector<3xi8>
func.func @from_broadcast(%v: vector<2x1xi8>, %i: index) -> (i8, vector<2x3xi8>, vector<3xi8>) {
  %0 = vector.broadcast %v : vector<2x1xi8> to vector<4x2x3xi8>
  %1 = vector.extract %0[3, %i, 2] : i8 from vector<4x2x3xi8>
  %2 = vector.extract %0[%i] : vector<2x3xi8> from vector<4x2x3xi8>
  %3 = vector.extract %0[3, 1] : vector<3xi8> from vector<4x2x3xi8>
  return %1, %2, %3 : i8, vector<2x3xi8>, vector<3xi8>
}

// CHECK-LABEL: @from_shuffle
//  CHECK-NEXT: %[[P:.*]] = ub.poison
//  CHECK-NEXT: %[[X:.*]] = vector.extract %arg1[2]
//  CHECK-NEXT: return %[[X]], %[[P]]
func.func @from_shuffle(%a: vector<2xi8>, %b: vector<3xi8>) -> (i8, i8) {
  %0 = vector.shuffle %a, %b [4, -1, 0] : vector<2xi8>, vector<3xi8>
  %1 = vector.extract %0[0] : i8 from vector<3xi8>
  %2 = vector.extract %0[1] : i8 from vector<3xi8>
  return %1, %2 : i8, i8
}

// CHECK-LABEL: @from_shape_cast
//  CHECK-NEXT: %[[CAST:.*]] = vector.shape_cast %arg0
//  CHECK-NEXT: vector.extract %arg0[1, 1] : i8
//  CHECK-NEXT: vector.shape_cast %arg0 : vector<2x3xi8> to vector<3x2xi8>
//  CHECK-NEXT: vector.extract %[[CAST]][0, 1] : vector<2xi8>
func.func @from_shape_cast(%v: vector<2x3xi8>) -> (i8, vector<3x2xi8>, vector<2xi8>) {
  %0 = vector.shape_cast %v : vector<2x3xi8> to vector<1x3x2xi8>
  %1 = vector.extract %0[0, 2, 0] : i8 from vector<1x3x2xi8>
  %2 = vector.extract %0[0] : vector<3x2xi8> from vector<1x3x2xi8>
  %3 = vector.extract %0[0, 1] : vector<2xi8> from vector<1x3x2xi8>
  return %1, %2, %3 : i8, vector<3x2xi8>, vector<2xi8>
}

// Element 2 is in the second row only if vscale is 1.
// CHECK-LABEL: @from_scalable_rows
//  CHECK-NEXT: %[[FLAT:.*]] = vector.shape_cast
//  CHECK-NEXT: vector.extract %arg0[0, 1]
//  CHECK-NEXT: vector.extract %[[FLAT]][2]
func.func @from_scalable_rows(%v: vector<2x[2]xi8>) -> (i8, i8) {
  %0 = vector.shape_cast %v : vector<2x[2]xi8> to vector<[4]xi8>
  %1 = vector.extract %0[1] : i8 from vector<[4]xi8>
  %2 = vector.extract %0[2] : i8 from vector<[4]xi8>
  return %1, %2 : i8, i8
}

// CHECK-LABEL: @from_slice
//  CHECK-NEXT: %[[CUT:.*]] = vector.extract_strided_slice
//  CHECK-NEXT: vector.extract %arg0[3, 1]
//  CHECK-NEXT: vector.extract %[[CUT]][1]
func.func @from_slice(%v: vector<4x4xi8>) -> (i8, vector<3xi8>) {
  %0 = vector.extract_strided_slice %v {offsets = [2, 1], sizes = [2, 3], strides = [1, 1]}
      : vector<4x4xi8> to vector<2x3xi8>
  %1 = vector.extract %0[1, 0] : i8 from vector<2x3xi8>
  %2 = vector.extract %0[1] : vector<3xi8> from vector<2x3xi8>
  return %1, %2 : i8, vector<3xi8>
}

// CHECK-LABEL: @from_inserted_slices
//       CHECK: vector.extract %arg1[1]
//  CHECK-NEXT: vector.extract %{{.*}}[0] : vector<4xi8> from vector<2x4xi8>
func.func @from_inserted_slices(%v: vector<2x4xi8>, %a: vector<2xi8>, %b: vector<2xi8>) -> (i8, vector<4xi8>) {
  %0 = vector.insert_strided_slice %a, %v {offsets = [0, 2], strides = [1]} : vector<2xi8> into vector<2x4xi8>
  %1 = vector.insert_strided_slice %b, %0 {offsets = [1, 2], strides = [1]} : vector<2xi8> into vector<2x4xi8>
  %2 = vector.extract %1[0, 3] : i8 from vector<2x4xi8>
  %3 = vector.extract %1[0] : vector<4xi8> from vector<2x4xi8>
  return %2, %3 : i8, vector<4xi8>
}

// CHECK-LABEL: @from_listed_elements
//       CHECK: %[[ROW:.*]] = vector.from_elements %arg2, %arg0 : vector<2xi8>
//  CHECK-NEXT: %[[ANY:.*]] = vector.extract %{{.*}}[%arg3, 0]
//  CHECK-NEXT: return %arg1, %[[ROW]], %[[ANY]]
func.func @from_listed_elements(%a: i8, %b: i8, %c: i8, %i: index) -> (i8, vector<2xi8>, i8) {
  %0 = vector.from_elements %a, %b, %c, %a : vector<2x2xi8>
  %1 = vector.extract %0[0, 1] : i8 from vector<2x2xi8>
  %2 = vector.extract %0[1] : vector<2xi8> from vector<2x2xi8>
  %3 = vector.extract %0[%i, 0] : i8 from vector<2x2xi8>
  return %1, %2, %3 : i8, vector<2xi8>, i8
}

// CHECK-LABEL: @rows_of_a_mask
//       CHECK: %[[NONE:.*]] = arith.constant dense<false>
//       CHECK: %[[INSIDE:.*]] = vector.create_mask %arg0 : vector<4xi1>
//  CHECK-NEXT: %[[EITHER:.*]] = vector.extract
//  CHECK-NEXT: return %[[INSIDE]], %[[NONE]], %[[EITHER]]
func.func @rows_of_a_mask(%n: index, %i: index) -> (vector<4xi1>, vector<4xi1>, vector<4xi1>) {
  %c2 = arith.constant 2 : index
  %mask = vector.create_mask %c2, %n : vector<3x4xi1>
  %0 = vector.extract %mask[1] : vector<4xi1> from vector<3x4xi1>
  %1 = vector.extract %mask[2] : vector<4xi1> from vector<3x4xi1>
  %2 = vector.extract %mask[%i] : vector<4xi1> from vector<3x4xi1>
  return %0, %1, %2 : vector<4xi1>, vector<4xi1>, vector<4xi1>
}

// CHECK-LABEL: @element_as_a_vector_of_one
//  CHECK-NEXT: vector.extract %arg0[2, 1] : vector<1xi8> from vector<3x2xi8>
//  CHECK-NEXT: vector.extract %arg1[5] : vector<1xi8> from vector<6x1xi8>
//  CHECK-NEXT: vector.insert %arg2
//  CHECK-NEXT: vector.extract %{{.*}}[1, 2] : vector<1xi8> from vector<2x3xi8>
func.func @element_as_a_vector_of_one(%v: vector<3x2xi8>, %w: vector<6x1xi8>, %x: i8, %u: vector<2x3xi8>)
    -> (vector<1xi8>, vector<1xi8>, vector<1xi8>) {
  %turned = vector.transpose %v, [1, 0] : vector<3x2xi8> to vector<2x3xi8>
  %0 = vector.extract %turned[1, 2] : vector<1xi8> from vector<2x3xi8>
  %cast = vector.shape_cast %w : vector<6x1xi8> to vector<2x3xi8>
  %1 = vector.extract %cast[1, 2] : vector<1xi8> from vector<2x3xi8>
  %changed = vector.insert %x, %u[1, 2] : i8 into vector<2x3xi8>
  %2 = vector.extract %changed[1, 2] : vector<1xi8> from vector<2x3xi8>
  return %0, %1, %2 : vector<1xi8>, vector<1xi8>, vector<1xi8>
}
