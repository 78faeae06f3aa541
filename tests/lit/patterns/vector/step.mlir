// RUN: minimlir-opt %s --canonicalize | FileCheck %s

!lanes = vector<4xi1>

// CHECK-LABEL: @bounds_beyond_the_last_element
//   CHECK-DAG: %[[YES:.*]] = arith.constant dense<true>
//   CHECK-DAG: %[[NO:.*]] = arith.constant dense<false>
//       CHECK: return %[[YES]], %[[YES]], %[[NO]], %[[NO]]
func.func @bounds_beyond_the_last_element() -> (!lanes, !lanes, !lanes, !lanes) {
  %step = vector.step : vector<4xindex>
  %c3 = arith.constant dense<3> : vector<4xindex>
  %c4 = arith.constant dense<4> : vector<4xindex>
  %0 = arith.cmpi ult, %step, %c4 : vector<4xindex>
  %1 = arith.cmpi ule, %step, %c3 : vector<4xindex>
  %2 = arith.cmpi ugt, %step, %c3 : vector<4xindex>
  %3 = arith.cmpi eq, %step, %c4 : vector<4xindex>
  return %0, %1, %2, %3 : !lanes, !lanes, !lanes, !lanes
}

//   CHECK-LABEL: @bounds_that_an_element_may_reach
// CHECK-COUNT-3: arith.cmpi
func.func @bounds_that_an_element_may_reach() -> (!lanes, !lanes, vector<[4]xi1>) {
  %step = vector.step : vector<4xindex>
  %c3 = arith.constant dense<3> : vector<4xindex>
  %0 = arith.cmpi ult, %step, %c3 : vector<4xindex>
  %1 = arith.cmpi ne, %step, %c3 : vector<4xindex>
  %scalable = vector.step : vector<[4]xindex>
  %c4 = arith.constant dense<4> : vector<[4]xindex>
  %2 = arith.cmpi ult, %scalable, %c4 : vector<[4]xindex>
  return %0, %1, %2 : !lanes, !lanes, vector<[4]xi1>
}
