// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @same_type
//  CHECK-NEXT: return %arg0
func.func @same_type(%v: vector<3xi8>) -> vector<3xi8> {
  %0 = vector.broadcast %v : vector<3xi8> to vector<3xi8>
  %1 = vector.shape_cast %0 : vector<3xi8> to vector<3xi8>
  %2 = vector.bitcast %1 : vector<3xi8> to vector<3xi8>
  return %2 : vector<3xi8>
}

// CHECK-LABEL: @poison
//  CHECK-NEXT: %[[P:.*]] = ub.poison : vector<3x2xi8>
//  CHECK-NEXT: return %[[P]]
func.func @poison() -> vector<3x2xi8> {
  %0 = ub.poison : i8
  %1 = vector.broadcast %0 : i8 to vector<6xi8>
  %2 = vector.shape_cast %1 : vector<6xi8> to vector<2x3xi8>
  %3 = vector.transpose %2, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  return %3 : vector<3x2xi8>
}

// CHECK-LABEL: @constants
//   CHECK-DAG: %[[ZEROS:.*]] = arith.constant dense<-0.000000e+00> : vector<[2]x3xf32>
//   CHECK-DAG: %[[GRID:.*]] = arith.constant dense<{{\[}}[1, 2], [3, 4]]>
//       CHECK: %[[TURNED:.*]] = vector.transpose %[[GRID]]
//  CHECK-NEXT: return %[[ZEROS]], %[[TURNED]]
func.func @constants() -> (vector<[2]x3xf32>, vector<2x2xi8>) {
  %zero = arith.constant -0.0 : f32
  %0 = vector.broadcast %zero : f32 to vector<3x[2]xf32>
  %1 = vector.transpose %0, [1, 0] : vector<3x[2]xf32> to vector<[2]x3xf32>
  %row = arith.constant dense<[1, 2, 3, 4]> : vector<4xi8>
  %2 = vector.shape_cast %row : vector<4xi8> to vector<2x2xi8>
  %3 = vector.transpose %2, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  return %1, %3 : vector<[2]x3xf32>, vector<2x2xi8>
}

// CHECK-LABEL: @broadcast_chain
//  CHECK-NEXT: %[[R:.*]] = vector.broadcast %arg0 : vector<3xi8> to vector<4x2x3xi8>
//  CHECK-NEXT: return %[[R]]
func.func @broadcast_chain(%v: vector<3xi8>) -> vector<4x2x3xi8> {
  %0 = vector.shape_cast %v : vector<3xi8> to vector<1x3xi8>
  %1 = vector.broadcast %0 : vector<1x3xi8> to vector<2x3xi8>
  %2 = vector.broadcast %1 : vector<2x3xi8> to vector<4x2x3xi8>
  return %2 : vector<4x2x3xi8>
}

// Without the cast, the elements would run along the other axis.
// CHECK-LABEL: @broadcast_of_column
//  CHECK-NEXT: %[[COLUMN:.*]] = vector.shape_cast %arg0
//  CHECK-NEXT: vector.broadcast %[[COLUMN]]
func.func @broadcast_of_column(%v: vector<3xi8>) -> vector<3x3xi8> {
  %0 = vector.shape_cast %v : vector<3xi8> to vector<3x1xi8>
  %1 = vector.broadcast %0 : vector<3x1xi8> to vector<3x3xi8>
  return %1 : vector<3x3xi8>
}

// CHECK-LABEL: @shape_cast_chain
//  CHECK-NEXT: %[[R:.*]] = vector.shape_cast %arg0 : vector<2x3xi8> to vector<3x2xi8>
//  CHECK-NEXT: return %[[R]]
func.func @shape_cast_chain(%v: vector<2x3xi8>) -> vector<3x2xi8> {
  %0 = vector.shape_cast %v : vector<2x3xi8> to vector<6xi8>
  %1 = vector.shape_cast %0 : vector<6xi8> to vector<3x2xi8>
  return %1 : vector<3x2xi8>
}

// CHECK-LABEL: @shape_cast_of_real_transpose
//  CHECK-NEXT: %[[T:.*]] = vector.transpose %arg0
//  CHECK-NEXT: vector.shape_cast %[[T]]
func.func @shape_cast_of_real_transpose(%v: vector<2x3xi8>) -> vector<2x3xi8> {
  %0 = vector.transpose %v, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  %1 = vector.shape_cast %0 : vector<3x2xi8> to vector<2x3xi8>
  return %1 : vector<2x3xi8>
}

// CHECK-LABEL: @broadcast_that_repeats_nothing
//  CHECK-NEXT: %[[R:.*]] = vector.shape_cast %arg0 : vector<4xi8> to vector<2x2xi8>
//  CHECK-NEXT: return %arg0, %[[R]]
func.func @broadcast_that_repeats_nothing(%v: vector<4xi8>) -> (vector<4xi8>, vector<2x2xi8>) {
  %0 = vector.broadcast %v : vector<4xi8> to vector<1x1x4xi8>
  %1 = vector.shape_cast %0 : vector<1x1x4xi8> to vector<4xi8>
  %2 = vector.shape_cast %0 : vector<1x1x4xi8> to vector<2x2xi8>
  return %1, %2 : vector<4xi8>, vector<2x2xi8>
}

// CHECK-LABEL: @scalable_one_repeats
//  CHECK-NEXT: %[[B:.*]] = vector.broadcast %arg0
//  CHECK-NEXT: vector.shape_cast %[[B]]
func.func @scalable_one_repeats(%v: vector<4xi8>) -> vector<[4]xi8> {
  %0 = vector.broadcast %v : vector<4xi8> to vector<[1]x4xi8>
  %1 = vector.shape_cast %0 : vector<[1]x4xi8> to vector<[4]xi8>
  return %1 : vector<[4]xi8>
}

// CHECK-LABEL: @regrouped_repetitions
//  CHECK-NEXT: %[[R:.*]] = vector.broadcast %arg0 : vector<3xi8> to vector<2x2x3xi8>
//  CHECK-NEXT: return %[[R]]
func.func @regrouped_repetitions(%v: vector<3xi8>) -> vector<2x2x3xi8> {
  %0 = vector.broadcast %v : vector<3xi8> to vector<4x3xi8>
  %1 = vector.shape_cast %0 : vector<4x3xi8> to vector<2x2x3xi8>
  return %1 : vector<2x2x3xi8>
}

// a a b b is not a b a b.
// CHECK-LABEL: @moved_repetitions
//  CHECK-NEXT: %[[B:.*]] = vector.broadcast %arg0
//  CHECK-NEXT: vector.shape_cast %[[B]]
func.func @moved_repetitions(%v: vector<2x1xi8>) -> vector<2x2x1xi8> {
  %0 = vector.broadcast %v : vector<2x1xi8> to vector<2x2xi8>
  %1 = vector.shape_cast %0 : vector<2x2xi8> to vector<2x2x1xi8>
  return %1 : vector<2x2x1xi8>
}

// CHECK-LABEL: @masks_without_unit_axes
//       CHECK: %[[MADE:.*]] = vector.create_mask %arg0 : vector<4xi1>
//  CHECK-NEXT: %[[KNOWN:.*]] = vector.constant_mask [3] : vector<4xi1>
//  CHECK-NEXT: %[[WIDE:.*]] = vector.create_mask %arg0, %arg0
//  CHECK-NEXT: %[[KEPT:.*]] = vector.shape_cast %[[WIDE]]
//  CHECK-NEXT: return %[[MADE]], %[[KNOWN]], %[[KEPT]]
func.func @masks_without_unit_axes(%n: index) -> (vector<4xi1>, vector<4xi1>, vector<4xi1>) {
  %c1 = arith.constant 1 : index
  %made = vector.create_mask %n, %c1 : vector<4x1xi1>
  %0 = vector.shape_cast %made : vector<4x1xi1> to vector<4xi1>
  %known = vector.constant_mask [3, 1, 1] : vector<4x1x1xi1>
  %1 = vector.shape_cast %known : vector<4x1x1xi1> to vector<4xi1>
  %maybe_empty = vector.create_mask %n, %n : vector<4x1xi1>
  %2 = vector.shape_cast %maybe_empty : vector<4x1xi1> to vector<4xi1>
  return %0, %1, %2 : vector<4xi1>, vector<4xi1>, vector<4xi1>
}

// CHECK-LABEL: @bitcast_chain
//  CHECK-NEXT: %[[R:.*]] = vector.bitcast %arg0 : vector<2xf32> to vector<1xi64>
//  CHECK-NEXT: return %arg0, %[[R]]
func.func @bitcast_chain(%v: vector<2xf32>) -> (vector<2xf32>, vector<1xi64>) {
  %0 = vector.bitcast %v : vector<2xf32> to vector<8xi8>
  %1 = vector.bitcast %0 : vector<8xi8> to vector<2xf32>
  %2 = vector.bitcast %0 : vector<8xi8> to vector<1xi64>
  return %1, %2 : vector<2xf32>, vector<1xi64>
}

// 0xFEFE is -258.
// CHECK-LABEL: @bitcast_of_splat
//   CHECK-DAG: %[[WIDE:.*]] = arith.constant dense<-258> : vector<2xi16>
//   CHECK-DAG: %[[NARROW:.*]] = vector.bitcast {{.*}} to vector<8xi4>
//       CHECK: return %[[WIDE]], %[[NARROW]]
func.func @bitcast_of_splat() -> (vector<2xi16>, vector<8xi4>) {
  %bytes = arith.constant dense<-2> : vector<4xi8>
  %0 = vector.bitcast %bytes : vector<4xi8> to vector<2xi16>
  %1 = vector.bitcast %bytes : vector<4xi8> to vector<8xi4>
  return %0, %1 : vector<2xi16>, vector<8xi4>
}
