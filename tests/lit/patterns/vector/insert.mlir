// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @nothing_left_of_the_destination
//  CHECK-NEXT: %[[R:.*]] = vector.broadcast %arg0 : vector<3xi8> to vector<1x3xi8>
//  CHECK-NEXT: return %arg0, %[[R]]
func.func @nothing_left_of_the_destination(%v: vector<3xi8>, %row: vector<3xi8>, %grid: vector<1x3xi8>)
    -> (vector<3xi8>, vector<1x3xi8>) {
  %0 = vector.insert %v, %row[] : vector<3xi8> into vector<3xi8>
  %1 = vector.insert %v, %grid[0] : vector<3xi8> into vector<1x3xi8>
  return %0, %1 : vector<3xi8>, vector<1x3xi8>
}

// CHECK-LABEL: @one_of_vscale_rows
//  CHECK-NEXT: vector.insert %arg0, %arg1 [0]
func.func @one_of_vscale_rows(%v: vector<3xi8>, %grid: vector<[1]x3xi8>) -> vector<[1]x3xi8> {
  %0 = vector.insert %v, %grid[0] : vector<3xi8> into vector<[1]x3xi8>
  return %0 : vector<[1]x3xi8>
}

// CHECK-LABEL: @same_position_twice
//  CHECK-NEXT: %[[A:.*]] = vector.insert %arg2, %arg0 [%arg3]
//  CHECK-NEXT: vector.insert %arg1, %[[A]] [0]
func.func @same_position_twice(%v: vector<3xi8>, %a: i8, %b: i8, %i: index) -> vector<3xi8> {
  %0 = vector.insert %a, %v[%i] : i8 into vector<3xi8>
  %1 = vector.insert %b, %0[%i] : i8 into vector<3xi8>
  %2 = vector.insert %a, %1[0] : i8 into vector<3xi8>
  return %2 : vector<3xi8>
}

// CHECK-LABEL: @constants
//  CHECK-NEXT: arith.constant dense<{{\[}}[0, 5], [1, 2]]>
//  CHECK-NEXT: return
func.func @constants() -> vector<2x2xi8> {
  %zeros = arith.constant dense<0> : vector<2x2xi8>
  %row = arith.constant dense<[1, 2]> : vector<2xi8>
  %c5 = arith.constant 5 : i8
  %0 = vector.insert %row, %zeros[1] : vector<2xi8> into vector<2x2xi8>
  %1 = vector.insert %c5, %0[0, 1] : i8 into vector<2x2xi8>
  return %1 : vector<2x2xi8>
}

// CHECK-LABEL: @constants_that_stay
//       CHECK: vector.insert {{.*}} into vector<[2]xi8>
//  CHECK-NEXT: vector.insert %{{.*}} [%arg0]
//  CHECK-NEXT: vector.insert %{{.*}} [1]
func.func @constants_that_stay(%i: index) -> (vector<[2]xi8>, vector<2xi8>, vector<2xi8>) {
  %scalable = arith.constant dense<0> : vector<[2]xi8>
  %zeros = arith.constant dense<0> : vector<2xi8>
  %c5 = arith.constant 5 : i8
  %poison = ub.poison : i8
  %0 = vector.insert %c5, %scalable[0] : i8 into vector<[2]xi8>
  %1 = vector.insert %c5, %zeros[%i] : i8 into vector<2xi8>
  %2 = vector.insert %poison, %zeros[1] : i8 into vector<2xi8>
  return %0, %1, %2 : vector<[2]xi8>, vector<2xi8>, vector<2xi8>
}

// CHECK-LABEL: @splats
//       CHECK: %[[SAME:.*]] = vector.broadcast %arg0 : i8 to vector<2x3xi8>
//  CHECK-NEXT: %[[OTHER:.*]] = vector.insert
//  CHECK-NEXT: return %[[SAME]], %[[OTHER]]
func.func @splats(%a: i8, %b: i8) -> (vector<2x3xi8>, vector<2x3xi8>) {
  %row = vector.broadcast %a : i8 to vector<3xi8>
  %all_a = vector.broadcast %a : i8 to vector<2x3xi8>
  %all_b = vector.broadcast %b : i8 to vector<2x3xi8>
  %0 = vector.insert %row, %all_a[1] : vector<3xi8> into vector<2x3xi8>
  %1 = vector.insert %row, %all_b[1] : vector<3xi8> into vector<2x3xi8>
  return %0, %1 : vector<2x3xi8>, vector<2x3xi8>
}

// The last insert lands in the row that the first one wrote.
// CHECK-LABEL: @every_element_written
//  CHECK-NEXT: %[[E:.*]]:2 = vector.to_elements %arg1
//  CHECK-NEXT: vector.from_elements %arg2, %arg3, %arg3, %[[E]]#1
func.func @every_element_written(%v: vector<2x2xi8>, %row: vector<2xi8>, %a: i8, %b: i8) -> vector<2x2xi8> {
  %0 = vector.insert %row, %v[1] : vector<2xi8> into vector<2x2xi8>
  %1 = vector.insert %b, %0[0, 1] : i8 into vector<2x2xi8>
  %2 = vector.insert %a, %1[0, 0] : i8 into vector<2x2xi8>
  %3 = vector.insert %b, %2[1, 0] : i8 into vector<2x2xi8>
  return %3 : vector<2x2xi8>
}

// CHECK-LABEL: @one_element_written_twice
//   CHECK-NOT: vector.from_elements
//       CHECK: return
func.func @one_element_written_twice(%v: vector<3xi8>, %a: i8, %b: i8) -> vector<3xi8> {
  %0 = vector.insert %a, %v[0] : i8 into vector<3xi8>
  %1 = vector.insert %a, %0[1] : i8 into vector<3xi8>
  %2 = vector.insert %b, %1[0] : i8 into vector<3xi8>
  return %2 : vector<3xi8>
}
