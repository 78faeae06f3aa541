// RUN: minimlir-opt %s --canonicalize --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @constant_limits
//  CHECK-NEXT:   affine.for %arg0 = 5 to 9 {
func.func @constant_limits() {
  %c5 = arith.constant 5 : index
  affine.for %i = max affine_map<(d0) -> (d0, 2)>(%c5) to min affine_map<(d0) -> (d0 * 2, 9)>(%c5) {
    "test.use"(%i) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @composed_limits
//  CHECK-NEXT:   affine.for %arg1 = 0 to affine_map<()[s0] -> (s0 * 4)>()[%arg0] {
//       CHECK:   affine.parallel (%arg1) = (1) to (symbol(%arg0) * 4 + 1) {
func.func @composed_limits(%n: index) {
  %end = affine.apply affine_map<(d0) -> (d0 * 4)>(%n)
  affine.for %i = 0 to min affine_map<(d0) -> (d0, d0)>(%end) {
    "test.use"(%i) : (index) -> ()
  }
  affine.parallel (%i) = (1) to (%end + 1) {
    "test.use"(%i) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @no_iterations
//       CHECK:   return %arg0
func.func @no_iterations(%x: f32) -> f32 {
  %0 = affine.for %i = 4 to 4 iter_args(%sum = %x) -> f32 {
    %twice = arith.addf %sum, %sum : f32
    affine.yield %twice : f32
  }
  return %0 : f32
}

// CHECK-LABEL: @only_yields
//  CHECK-NEXT:   return %arg1, %arg2, %arg2, %arg1
func.func @only_yields(%n: index, %x: f32, %y: f32) -> (f32, f32, f32, f32) {
  %same = affine.for %i = 0 to %n iter_args(%a = %x) -> f32 {
    affine.yield %a : f32
  }
  %outer = affine.for %i = 0 to 3 iter_args(%a = %x) -> f32 {
    affine.yield %y : f32
  }
  %once:2 = affine.for %i = 0 to 3 step 4 iter_args(%a = %x, %b = %y) -> (f32, f32) {
    affine.yield %b, %a : f32, f32
  }
  return %same, %outer, %once#0, %once#1 : f32, f32, f32, f32
}

// What these give depends on how often they run.
// CHECK-LABEL: @trip_count_matters
// CHECK-COUNT-3: affine.for
func.func @trip_count_matters(%n: index, %m: index) -> (index, index, index) {
  %maybe = affine.for %i = 0 to %n iter_args(%a = %n) -> index {
    affine.yield %m : index
  }
  %swapped:2 = affine.for %i = 0 to 2 iter_args(%a = %n, %b = %m) -> (index, index) {
    affine.yield %b, %a : index, index
  }
  %last = affine.for %i = 0 to 2 iter_args(%a = %n) -> index {
    affine.yield %i : index
  }
  return %maybe, %swapped#0, %last : index, index, index
}
