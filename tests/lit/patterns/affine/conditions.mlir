// RUN: minimlir-opt %s --canonicalize=disable-patterns=extras --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @composed
//  CHECK-NEXT:   affine.if affine_set<()[s0] : (s0 * 2 - 3 >= 0)>()[%arg0] {
//  CHECK-NEXT:     "test.then"
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
func.func @composed(%n: index) {
  %0 = affine.apply affine_map<(d0) -> (d0 * 2)>(%n)
  affine.if affine_set<(d0) : (d0 - 3 >= 0)>(%0) {
    "test.then"() : () -> ()
  } else {
  }
  return
}

// CHECK-LABEL: @else_with_a_result
//       CHECK:   } else {
//  CHECK-NEXT:     affine.yield %arg2
func.func @else_with_a_result(%n: index, %x: f32, %y: f32) -> f32 {
  %0 = affine.if affine_set<()[s0] : (s0 == 0)>()[%n] -> f32 {
    affine.yield %x : f32
  } else {
    affine.yield %y : f32
  }
  return %0 : f32
}

// CHECK-LABEL: @trivial
//  CHECK-NEXT:   "test.always"
//  CHECK-NEXT:   return %arg1
func.func @trivial(%x: f32, %y: f32) -> f32 {
  affine.if affine_set<() : (0 == 0)>() {
    "test.always"() : () -> ()
  }
  affine.if affine_set<() : (1 == 0)>() {
    "test.never"() : () -> ()
  }
  %0 = affine.if affine_set<() : (1 == 0)>() -> f32 {
    affine.yield %x : f32
  } else {
    affine.yield %y : f32
  }
  return %0 : f32
}
