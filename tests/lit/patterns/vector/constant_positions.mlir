// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @constant_indices
//  CHECK-NEXT: %[[X:.*]] = vector.extract %arg0[1, %arg1]
//  CHECK-NEXT: vector.insert %[[X]], %arg0 [%arg1, 1]
func.func @constant_indices(%v: vector<2x3xi8>, %i: index) -> vector<2x3xi8> {
  %c1 = arith.constant 1 : index
  %0 = vector.extract %v[%c1, %i] : i8 from vector<2x3xi8>
  %1 = vector.insert %0, %v[%i, %c1] : i8 into vector<2x3xi8>
  return %1 : vector<2x3xi8>
}

// The op would be invalid with these numbers in it.
// CHECK-LABEL: @out_of_bounds
//       CHECK: vector.extract %arg0[%c3]
//  CHECK-NEXT: vector.extract %arg0[%c-2]
func.func @out_of_bounds(%v: vector<3xi8>) -> (i8, i8) {
  %c3 = arith.constant 3 : index
  %below = arith.constant -2 : index
  %0 = vector.extract %v[%c3] : i8 from vector<3xi8>
  %1 = vector.extract %v[%below] : i8 from vector<3xi8>
  return %0, %1 : i8, i8
}

// CHECK-LABEL: @poison_index
//   CHECK-DAG: %[[X:.*]] = ub.poison : i8
//   CHECK-DAG: %[[V:.*]] = ub.poison : vector<3xi8>
//       CHECK: return %[[X]], %[[V]]
func.func @poison_index(%v: vector<3xi8>, %x: i8) -> (i8, vector<3xi8>) {
  %nowhere = arith.constant -1 : index
  %0 = vector.extract %v[-1] : i8 from vector<3xi8>
  %1 = vector.insert %x, %v[%nowhere] : i8 into vector<3xi8>
  return %0, %1 : i8, vector<3xi8>
}
