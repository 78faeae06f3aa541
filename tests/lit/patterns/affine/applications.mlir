// RUN: minimlir-opt %s --canonicalize --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @one_input
//  CHECK-NEXT:   return %arg1
func.func @one_input(%a: index, %b: index) -> index {
  %0 = affine.apply affine_map<(d0)[s0] -> (s0)>(%a)[%b]
  return %0 : index
}

// Division rounds down, and a remainder is never negative.
// CHECK-LABEL: @constants
//       CHECK:   return %c-3, %c-2, %c2
func.func @constants() -> (index, index, index) {
  %x = arith.constant -7 : index
  %0 = affine.apply affine_map<(d0) -> (d0 floordiv 3)>(%x)
  %1 = affine.apply affine_map<(d0) -> (d0 ceildiv 3)>(%x)
  %2 = affine.apply affine_map<(d0) -> (d0 mod 3)>(%x)
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: @division_by_zero
//  CHECK-NEXT:   ub.poison : index
func.func @division_by_zero() -> index {
  %c0 = arith.constant 0 : index
  %0 = affine.apply affine_map<()[s0] -> (5 floordiv s0)>()[%c0]
  return %0 : index
}

// CHECK-LABEL: @chain
//  CHECK-NEXT:   %[[R:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2 + 3)>()[%arg0]
//  CHECK-NEXT:   return %[[R]]
func.func @chain(%a: index, %b: index) -> index {
  %0 = affine.apply affine_map<(d0, d1) -> (d0 + d1 + 1)>(%a, %b)
  %1 = affine.apply affine_map<(d0, d1) -> (d0 * 2 - d1 * 2 + 1)>(%0, %b)
  return %1 : index
}

// A counter stays a dimension; what is fixed becomes a symbol.
// CHECK-LABEL: @subscripts
//       CHECK:   affine.store %arg2, %arg0[%arg3 + symbol(%arg1) + 1, 4]
func.func @subscripts(%m: memref<?x?xf32>, %n: index, %x: f32) {
  %c4 = arith.constant 4 : index
  affine.for %i = 0 to 8 {
    %0 = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%i, %n)
    affine.store %x, %m[%0 + 1, %c4] : memref<?x?xf32>
  }
  return
}

// CHECK-LABEL: @all_digits
//  CHECK-NEXT:   return %arg0
func.func @all_digits(%x: index) -> index {
  %0:2 = affine.delinearize_index %x into (8) : index, index
  %1 = affine.apply affine_map<(d0, d1) -> (d0 * 8 + d1)>(%0#0, %0#1)
  return %1 : index
}

// CHECK-LABEL: @digits_with_other_weights
//  CHECK-NEXT:   affine.delinearize_index
//  CHECK-NEXT:   affine.apply
func.func @digits_with_other_weights(%x: index) -> index {
  %0:2 = affine.delinearize_index %x into (8) : index, index
  %1 = affine.apply affine_map<(d0, d1) -> (d0 * 4 + d1)>(%0#0, %0#1)
  return %1 : index
}

// In a graph, an apply may feed itself.
// CHECK: %[[SELF:.+]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[SELF]]]
%self = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%self]
"test.use"(%self) : (index) -> ()

// A constant that does not fit 64 bits stays in parts.
// CHECK-LABEL: @constants_that_would_wrap
//       CHECK:   affine_map<()[s0] -> (s0 + 9223372036854775807 + 5)>
//       CHECK:   affine_map<()[s0] -> ((s0 - 4611686018427387905) * 2)>
//       CHECK:   affine.max affine_map<()[s0] -> ((s0 - -9223372036854775808) * 2, -5)>
func.func @constants_that_would_wrap(%x: index) -> (index, index, index) {
  %0 = affine.apply affine_map<()[s0] -> (s0 + 9223372036854775807)>()[%x]
  %1 = affine.apply affine_map<()[s0] -> (s0 + 5)>()[%0]
  %2 = affine.apply affine_map<()[s0] -> (s0 - 4611686018427387905)>()[%x]
  %3 = affine.apply affine_map<()[s0] -> ((s0 * 4) floordiv 2)>()[%2]
  %least = arith.constant -9223372036854775808 : index
  %4 = affine.max affine_map<()[s0, s1] -> ((s0 + s1) * 2, -5)>()[%least, %x]
  return %1, %3, %4 : index, index, index
}
