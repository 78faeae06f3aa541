// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @listed_and_splat
//  CHECK-NEXT: return %arg1, %arg0
func.func @listed_and_splat(%a: i8, %b: i8) -> (i8, i8) {
  %listed = vector.from_elements %a, %b : vector<2xi8>
  %0:2 = vector.to_elements %listed : vector<2xi8>
  %splat = vector.broadcast %a : i8 to vector<3xi8>
  %1:3 = vector.to_elements %splat : vector<3xi8>
  return %0#1, %1#2 : i8, i8
}

// CHECK-LABEL: @stretched_column
//  CHECK-NEXT: %[[E:.*]]:2 = vector.to_elements %arg0
//  CHECK-NEXT: return %[[E]]#0, %[[E]]#1, %[[E]]#0
func.func @stretched_column(%v: vector<2x1xi8>) -> (i8, i8, i8) {
  %0 = vector.broadcast %v : vector<2x1xi8> to vector<2x2x2xi8>
  %1:8 = vector.to_elements %0 : vector<2x2x2xi8>
  return %1#1, %1#2, %1#5 : i8, i8, i8
}

// CHECK-LABEL: @put_together_again
//  CHECK-NEXT: %[[E:.*]]:2 = vector.to_elements %arg0
//  CHECK-NEXT: %[[SWAPPED:.*]] = vector.from_elements %[[E]]#1, %[[E]]#0
//  CHECK-NEXT: return %arg0, %[[SWAPPED]]
func.func @put_together_again(%v: vector<2xi8>) -> (vector<2xi8>, vector<2xi8>) {
  %e:2 = vector.to_elements %v : vector<2xi8>
  %0 = vector.from_elements %e#0, %e#1 : vector<2xi8>
  %1 = vector.from_elements %e#1, %e#0 : vector<2xi8>
  return %0, %1 : vector<2xi8>, vector<2xi8>
}

// CHECK-LABEL: @constant_or_repeated
//   CHECK-DAG: %[[KNOWN:.*]] = arith.constant dense<[7, -1]>
//       CHECK: %[[SAME:.*]] = vector.broadcast %arg0 : i8 to vector<2xi8>
//  CHECK-NEXT: %[[MIXED:.*]] = vector.from_elements %c7_i8, %arg0
//  CHECK-NEXT: return %[[KNOWN]], %[[SAME]], %[[MIXED]]
func.func @constant_or_repeated(%x: i8) -> (vector<2xi8>, vector<2xi8>, vector<2xi8>) {
  %c7 = arith.constant 7 : i8
  %ones = arith.constant -1 : i8
  %0 = vector.from_elements %c7, %ones : vector<2xi8>
  %1 = vector.from_elements %x, %x : vector<2xi8>
  %2 = vector.from_elements %c7, %x : vector<2xi8>
  return %0, %1, %2 : vector<2xi8>, vector<2xi8>, vector<2xi8>
}

// CHECK-LABEL: @extracted_row
//       CHECK: %[[ROW:.*]] = vector.extract %arg0[1] : vector<2xi8>
//  CHECK-NEXT: %[[COLUMN:.*]] = vector.shape_cast %[[ROW]] : vector<2xi8> to vector<2x1xi8>
//  CHECK-NEXT: %[[ASTRIDE:.*]] = vector.from_elements
//  CHECK-NEXT: return %[[COLUMN]], %[[ASTRIDE]]
func.func @extracted_row(%v: vector<2x2xi8>) -> (vector<2x1xi8>, vector<2xi8>) {
  %b = vector.extract %v[0, 1] : i8 from vector<2x2xi8>
  %c = vector.extract %v[1, 0] : i8 from vector<2x2xi8>
  %d = vector.extract %v[1, 1] : i8 from vector<2x2xi8>
  %0 = vector.from_elements %c, %d : vector<2x1xi8>
  %1 = vector.from_elements %b, %c : vector<2xi8>
  return %0, %1 : vector<2x1xi8>, vector<2xi8>
}

// CHECK-LABEL: @start_of_a_scalable_vector
//       CHECK: vector.from_elements
func.func @start_of_a_scalable_vector(%v: vector<[2]xi8>) -> vector<2xi8> {
  %a = vector.extract %v[0] : i8 from vector<[2]xi8>
  %b = vector.extract %v[1] : i8 from vector<[2]xi8>
  %0 = vector.from_elements %a, %b : vector<2xi8>
  return %0 : vector<2xi8>
}
