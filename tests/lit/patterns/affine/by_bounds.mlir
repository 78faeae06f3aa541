// RUN: minimlir-opt %s --canonicalize --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

#tile = affine_map<(i)[n] -> (8, n - i)>

// CHECK-LABEL: @counter_from_one
//       CHECK:   "test.use"(%arg1)
//       CHECK:   affine.min affine_map<(d0) -> (d0, d0 * 2 - 1)>(%arg1)
func.func @counter_from_one(%n: index) {
  affine.for %i = 1 to %n {
    %0 = affine.min affine_map<(d0) -> (d0, d0 * 2 - 1, d0 * 3)>(%i)
    "test.use"(%0) : (index) -> ()
  }
  affine.for %i = 0 to %n {
    %0 = affine.min affine_map<(d0) -> (d0, d0 * 2 - 1, d0 * 3)>(%i)
    "test.use"(%0) : (index) -> ()
  }
  return
}

// No one result is always below 0, but one of the two is.
// CHECK-LABEL: @beaten_in_turn
//  CHECK-NEXT:   affine.min affine_map<()[s0] -> (-s0, s0)>()[%arg0]
func.func @beaten_in_turn(%n: index) -> index {
  %0 = affine.min affine_map<(d0) -> (d0, -d0, 0)>(%n)
  return %0 : index
}

// A full tile has a static size, and the slice and the transfer on it follow.
// CHECK-LABEL: @full_tiles
//   CHECK-NOT:   affine.min
//       CHECK:   %[[TILE:.+]] = memref.subview %arg0[%arg3] [8] [1]
//  CHECK-NEXT:   vector.transfer_write %arg2, %[[TILE]][%c0] {in_bounds = [true]}
func.func @full_tiles(%m: memref<?xf32>, %n: index, %v: vector<8xf32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %end = affine.apply affine_map<()[s0] -> (s0 - s0 mod 16)>()[%n]
  scf.for %i = %c0 to %end step %c8 {
    %size = affine.min #tile(%i)[%n]
    %tile = memref.subview %m[%i] [%size] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
    vector.transfer_write %v, %tile[%c0] : vector<8xf32>, memref<?xf32, strided<[1], offset: ?>>
  }
  return
}

// CHECK-LABEL: @short_last_tile
//       CHECK:   affine.min
func.func @short_last_tile() {
  %c100 = arith.constant 100 : index
  affine.for %i = 0 to 100 step 8 {
    %size = affine.min #tile(%i)[%c100]
    "test.use"(%size) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @peeled_with_a_variable_step
//   CHECK-NOT:   affine.min
//       CHECK:   "test.use"(%arg2)
func.func @peeled_with_a_variable_step(%start: index, %end: index, %step: index) {
  %split = affine.apply affine_map<()[a, b, s] -> (b - (b - a) mod s)>()[%start, %end, %step]
  scf.for %i = %start to %split step %step {
    %size = affine.min affine_map<(i)[b, s] -> (s, b - i)>(%i)[%end, %step]
    "test.use"(%size) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @parallel_loops
// CHECK-COUNT-3: "test.use"(%c8)
func.func @parallel_loops() {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c64 = arith.constant 64 : index
  scf.forall (%i, %j) = (0, 0) to (3, 64) step (1, 8) {
    %size = affine.min #tile(%j)[%c64]
    "test.use"(%size) : (index) -> ()
  }
  scf.parallel (%i) = (%c0) to (%c64) step (%c8) {
    %size = affine.min #tile(%i)[%c64]
    "test.use"(%size) : (index) -> ()
  }
  affine.parallel (%i, %j) = (0, 0) to (3, 64) step (1, 8) {
    %size = affine.min #tile(%j)[%c64]
    "test.use"(%size) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @sizes_are_not_negative
//       CHECK:   return %c0, %dim
func.func @sizes_are_not_negative(%t: tensor<?xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %0 = affine.min affine_map<()[s0] -> (s0, 0)>()[%n]
  %1 = affine.max affine_map<()[s0] -> (s0, 0)>()[%n]
  return %0, %1 : index, index
}

// CHECK-LABEL: @both_branches
//       CHECK:   "test.then"(%c4)
//       CHECK:   "test.else"(%arg0)
func.func @both_branches(%n: index) {
  affine.if affine_set<()[s0] : (s0 - 4 >= 0)>()[%n] {
    %0 = affine.min affine_map<()[s0] -> (s0, 4)>()[%n]
    "test.then"(%0) : (index) -> ()
  } else {
    %0 = affine.min affine_map<()[s0] -> (s0, 4)>()[%n]
    "test.else"(%0) : (index) -> ()
  }
  return
}

// In `else`, either constraint may be the one that failed.
// CHECK-LABEL: @else_of_two_constraints
//       CHECK:   affine.min
func.func @else_of_two_constraints(%n: index, %m: index) {
  affine.if affine_set<()[s0, s1] : (s0 - 4 >= 0, s1 >= 0)>()[%n, %m] {
    "test.then"() : () -> ()
  } else {
    %0 = affine.min affine_map<()[s0] -> (s0, 4)>()[%n]
    "test.else"(%0) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @limits
//       CHECK:   affine.for %arg2 = affine_map<(d0) -> (d0)>(%arg1) to affine_map<(d0) -> (d0 + 8)>(%arg1) {
//       CHECK:   affine.parallel (%arg2, %arg3) = (0, 0) to (%arg1 + 8, min(symbol(%arg0), 3)) {
//       CHECK:   affine.for %arg2 = 0 to min affine_map<(d0)[s0] -> (d0 + 9, s0 * 8)>(%arg1)[%arg0] {
func.func @limits(%n: index) {
  affine.for %i = 0 to affine_map<()[s0] -> (s0 * 8)>()[%n] step 8 {
    affine.for %j = max affine_map<(d0)[s0] -> (d0, -s0)>(%i)[%n] to min affine_map<(d0)[s0] -> (d0 + 8, s0 * 8)>(%i)[%n] {
      "test.use"(%j) : (index) -> ()
    }
    affine.parallel (%j, %k) = (0, 0) to (min(%i + 8, symbol(%n) * 8), min(symbol(%n), 3)) {
      "test.use"(%j) : (index) -> ()
    }
    affine.for %j = 0 to min affine_map<(d0)[s0] -> (d0 + 9, s0 * 8)>(%i)[%n] {
      "test.use"(%j) : (index) -> ()
    }
  }
  return
}

// CHECK-LABEL: @idle_divisions
//       CHECK:   %[[REST:.+]] = affine.apply affine_map<(d0) -> (d0 - 8)>(%[[J:.+]])
//  CHECK-NEXT:   "test.use"(%c1, %c2, %[[REST]], %[[REST]], %c3)
func.func @idle_divisions(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %c16 = arith.constant 16 : index
  scf.for %i = %c0 to %n step %c16 {
    scf.for %j = %c9 to %c16 step %c1 {
      %down = affine.apply affine_map<(d0) -> (d0 floordiv 8)>(%j)
      %up = affine.apply affine_map<(d0) -> (d0 ceildiv 8)>(%j)
      %rest = affine.apply affine_map<(d0, d1) -> ((d0 + d1) mod 8)>(%i, %j)
      %fixed = affine.apply affine_map<(d0) -> ((d0 + 3) mod 8)>(%i)
      "test.use"(%down, %up, %rest, %rest, %fixed) : (index, index, index, index, index) -> ()
    }
  }
  return
}

// CHECK-LABEL: @below_a_variable_divisor
//       CHECK:   affine.store %arg2, %arg0[%arg3, 0]
//       CHECK:   affine.store %arg2, %arg0[%arg3 mod symbol(%arg1), %arg3 floordiv symbol(%arg1)]
func.func @below_a_variable_divisor(%m: memref<?x?xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to %n {
    affine.store %x, %m[%i mod symbol(%n), %i floordiv symbol(%n)] : memref<?x?xf32>
  }
  affine.for %i = -1 to %n {
    affine.store %x, %m[%i mod symbol(%n), %i floordiv symbol(%n)] : memref<?x?xf32>
  }
  return
}

// CHECK-LABEL: @digits
//       CHECK:   return %0#0, %0#1, %1
func.func @digits(%x: index, %a: index, %b: index) -> (index, index, index) {
  %0:2 = affine.delinearize_index %x into (4, 8) : index, index
  %1 = affine.linearize_index disjoint [%a, %b] by (4, 8) : index
  %2 = affine.min affine_map<(d0) -> (d0, 3)>(%0#0)
  %3 = affine.apply affine_map<(d0) -> (d0 mod 8)>(%0#1)
  %4 = affine.min affine_map<(d0) -> (d0, 31)>(%1)
  return %2, %3, %4 : index, index, index
}

// CHECK-LABEL: @digits_without_a_promise
// CHECK-COUNT-2: affine.min
func.func @digits_without_a_promise(%x: index, %a: index, %b: index) -> (index, index) {
  %0:2 = affine.delinearize_index %x into (8) : index, index
  %1 = affine.linearize_index [%a, %b] by (4, 8) : index
  %2 = affine.min affine_map<(d0) -> (d0, 3)>(%0#0)
  %3 = affine.min affine_map<(d0) -> (d0, 31)>(%1)
  return %2, %3 : index, index
}

// CHECK-LABEL: @first_digit_may_be_negative
// CHECK-COUNT-2: affine.max
func.func @first_digit_may_be_negative(%x: index, %a: index, %b: index) -> (index, index) {
  %0:2 = affine.delinearize_index %x into (4, 8) : index, index
  %1 = affine.linearize_index disjoint [%a, %b] by (4, 8) : index
  %2 = affine.max affine_map<(d0) -> (d0, 0)>(%0#0)
  %3 = affine.max affine_map<(d0) -> (d0, 0)>(%1)
  return %2, %3 : index, index
}

// CHECK-LABEL: @conditions
//  CHECK-NEXT:   affine.for
//  CHECK-NEXT:     "test.always"
//  CHECK-NEXT:     "test.even"
//  CHECK-NEXT:     affine.if affine_set<(d0) : (d0 - 5 >= 0)>(%arg1) {
func.func @conditions(%n: index) {
  affine.for %i = 0 to %n step 2 {
    affine.if affine_set<(d0)[s0] : (d0 >= 0, s0 - d0 - 1 >= 0)>(%i)[%n] {
      "test.always"() : () -> ()
    }
    affine.if affine_set<(d0) : (d0 - 7 == 0)>(%i) {
      "test.odd"() : () -> ()
    } else {
      "test.even"() : () -> ()
    }
    affine.if affine_set<(d0)[s0] : (s0 - 2 >= 0, d0 - 5 >= 0)>(%i)[%n] {
      "test.sometimes"() : () -> ()
    }
  }
  return
}
