// RUN: minimlir-opt %s --split-input-file --canonicalize | FileCheck %s

#maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]
#dot = {indexing_maps = #maps, iterator_types = ["reduction"]}
#peak = {indexing_maps = #maps, iterator_types = ["reduction"], kind = #vector.kind<maxsi>}

// CHECK-LABEL: @integer_sums
// CHECK: %[[SUM:.*]] = vector.contract {{.*}}<add>} %arg0, %arg0, %arg1
// CHECK-NEXT: %[[PEAK:.*]] = vector.contract {{.*}}<maxsi>} %arg0, %arg0, %c0_i32
// CHECK-NEXT: %[[MORE:.*]] = arith.addi %[[PEAK]], %arg1
// CHECK-NEXT: return %[[SUM]], %[[MORE]]
func.func @integer_sums(%v: vector<4xi32>, %x: i32) -> (i32, i32) {
  %zero = arith.constant 0 : i32
  %dot = vector.contract #dot %v, %v, %zero : vector<4xi32>, vector<4xi32> into i32
  %0 = arith.addi %x, %dot : i32
  %peak = vector.contract #peak %v, %v, %zero : vector<4xi32>, vector<4xi32> into i32
  %1 = arith.addi %peak, %x : i32
  return %0, %1 : i32, i32
}

// CHECK-LABEL: @float_sums
// CHECK: %[[SUM:.*]] = vector.contract {{.*}} %arg0, %arg0, %arg1
// CHECK-NEXT: %[[DOT:.*]] = vector.contract {{.*}} %arg0, %arg0, %cst
// CHECK-NEXT: %[[MORE:.*]] = arith.addf %[[DOT]], %arg1
// CHECK-NEXT: return %[[SUM]], %[[MORE]]
func.func @float_sums(%v: vector<4xf32>, %x: f32) -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %from_zero = vector.contract #dot %v, %v, %zero : vector<4xf32>, vector<4xf32> into f32
  %0 = arith.addf %from_zero, %x : f32
  %from_one = vector.contract #dot %v, %v, %one : vector<4xf32>, vector<4xf32> into f32
  %1 = arith.addf %from_one, %x : f32
  return %0, %1 : f32, f32
}
