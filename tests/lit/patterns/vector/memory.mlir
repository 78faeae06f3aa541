// RUN: minimlir-opt %s --split-input-file --canonicalize | FileCheck %s

!row = vector<4xf32>
!lanes = vector<4xi1>
!line = memref<16xf32>
!spread = memref<16xf32, strided<[2]>>

// CHECK-LABEL: @casts_before_accesses
// CHECK-NOT: memref.cast
// CHECK-COUNT-4: memref<16xf32>
func.func @casts_before_accesses(%b: !line, %i: index, %m: !lanes, %pad: f32) {
  %vague = memref.cast %b : !line to memref<?xf32>
  %v = vector.load %vague[%i] : memref<?xf32>, !row
  %w = vector.maskedload %vague[%i], %m, %v : memref<?xf32>, !lanes, !row into !row
  vector.transfer_write %w, %vague[%i] : !row, memref<?xf32>
  return
}

// CHECK-LABEL: @cast_tells_the_stride
// CHECK-NEXT: memref.cast
func.func @cast_tells_the_stride(%b: memref<16xf32, strided<[?]>>, %i: index) -> !row {
  %unit = memref.cast %b : memref<16xf32, strided<[?]>> to memref<16xf32, strided<[1]>>
  %v = vector.load %unit[%i] : memref<16xf32, strided<[1]>>, !row
  return %v : !row
}

// CHECK-LABEL: @no_lane_is_on
// CHECK-NEXT: return %arg4, %arg1
func.func @no_lane_is_on(%b: !line, %t: tensor<16xf32>, %i: index, %at: vector<4xi32>, %v: !row) -> (!row, tensor<16xf32>) {
  %off = arith.constant dense<false> : !lanes
  %0 = vector.maskedload %b[%i], %off, %v : !line, !lanes, !row into !row
  %1 = vector.expandload %b[%i], %off, %0 : !line, !lanes, !row into !row
  %2 = vector.gather %b[%i][%at], %off, %1 : !line, vector<4xi32>, !lanes, !row into !row
  vector.maskedstore %b[%i], %off, %v : !line, !lanes, !row
  vector.compressstore %b[%i], %off, %v : !line, !lanes, !row
  vector.scatter %b[%i][%at], %off, %v : !line, vector<4xi32>, !lanes, !row
  %3 = vector.scatter %t[%i][%at], %off, %v : tensor<16xf32>, vector<4xi32>, !lanes, !row -> tensor<16xf32>
  return %2, %3 : !row, tensor<16xf32>
}

// CHECK-LABEL: @every_lane_is_on
// CHECK-NEXT: vector.load
// CHECK-NEXT: vector.store
// CHECK-NEXT: vector.load
// CHECK-NEXT: vector.store
func.func @every_lane_is_on(%b: !line, %i: index, %v: !row) {
  %on = vector.constant_mask [4] : !lanes
  %0 = vector.maskedload %b[%i], %on, %v : !line, !lanes, !row into !row
  vector.maskedstore %b[%i], %on, %0 : !line, !lanes, !row
  %1 = vector.expandload %b[%i], %on, %v : !line, !lanes, !row into !row
  vector.compressstore %b[%i], %on, %1 : !line, !lanes, !row
  return
}

// CHECK-LABEL: @no_plain_access_does_the_same
// CHECK: vector.maskedload
// CHECK-NEXT: vector.maskedstore
// CHECK-NEXT: vector.compressstore
func.func @no_plain_access_does_the_same(%s: !spread, %b: !line, %grid: memref<8x8xf32>, %i: index, %v: !row, %w: vector<2x2xf32>) {
  %on = arith.constant dense<true> : !lanes
  %some = arith.constant dense<[true, true, false, true]> : !lanes
  %square = arith.constant dense<true> : vector<2x2xi1>
  %0 = vector.maskedload %s[%i], %on, %v : !spread, !lanes, !row into !row
  vector.maskedstore %b[%i], %some, %0 : !line, !lanes, !row
  vector.compressstore %grid[%i, %i], %square, %w : memref<8x8xf32>, vector<2x2xi1>, vector<2x2xf32>
  return
}

// CHECK-LABEL: @offsets_in_a_row
// CHECK: vector.maskedload
// CHECK-NEXT: vector.maskedstore
// CHECK-NEXT: vector.scatter
// CHECK-NEXT: vector.mask %{{.*}} { vector.gather
func.func @offsets_in_a_row(%b: !line, %i: index, %m: !lanes, %v: !row) -> !row {
  %step = vector.step : vector<4xindex>
  %counted = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
  %shifted = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  %0 = vector.gather %b[%i][%step], %m, %v : !line, vector<4xindex>, !lanes, !row into !row
  vector.scatter %b[%i][%counted], %m, %0 : !line, vector<4xi32>, !lanes, !row
  vector.scatter %b[%i][%shifted], %m, %0 : !line, vector<4xi32>, !lanes, !row
  %1 = vector.mask %m { vector.gather %b[%i][%step], %m, %v : !line, vector<4xindex>, !lanes, !row into !row } : !lanes -> !row
  return %1 : !row
}
