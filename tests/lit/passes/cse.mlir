// RUN: minimlir-opt %s --cse --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: @chain
//  CHECK-NEXT:   %0 = arith.addi %arg0, %arg1
//  CHECK-NEXT:   %1 = arith.muli %0, %0
//  CHECK-NEXT:   return %1, %1
func.func @chain(%a: i32, %b: i32) -> (i32, i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %b, %a : i32
  %2 = arith.muli %0, %1 : i32
  %3 = arith.muli %1, %1 : i32
  return %2, %3 : i32, i32
}

// CHECK-LABEL: @order_flags_attributes_and_types_count
//       CHECK:   return %0, %1, %2, %3, %4, %5
func.func @order_flags_attributes_and_types_count(%a: i32, %b: i32) -> (i32, i32, i32, i32, i8, i16) {
  %0 = arith.subi %a, %b : i32
  %1 = arith.subi %b, %a : i32
  %2 = arith.subi %a, %b overflow<nsw> : i32
  %3 = arith.subi %a, %b {tag} : i32
  %4 = arith.trunci %a : i32 to i8
  %5 = arith.trunci %a : i32 to i16
  return %0, %1, %2, %3, %4, %5 : i32, i32, i32, i32, i8, i16
}

// CHECK-LABEL: @zeros_of_two_signs
//       CHECK:   return %cst, %cst_0, %cst :
func.func @zeros_of_two_signs() -> (f32, f32, f32) {
  %0 = arith.constant 0.0 : f32
  %1 = arith.constant -0.0 : f32
  %2 = arith.constant 0.0 : f32
  return %0, %1, %2 : f32, f32, f32
}

// CHECK-LABEL: @only_the_last_of_a_dead_chain
//  CHECK-NEXT:   arith.addi
//  CHECK-NEXT:   return
func.func @only_the_last_of_a_dead_chain(%a: i32) {
  %0 = arith.addi %a, %a : i32
  %1 = arith.muli %0, %0 : i32
  return
}

// CHECK-LABEL: @reads
//       CHECK:   return %0, %0, %1, %2, %3
func.func @reads(%m: memref<f32>, %other: memref<f32>, %c: i1) -> (f32, f32, f32, f32, f32) {
  %0 = memref.load %m[] : memref<f32>
  %1 = memref.load %m[] : memref<f32>
  memref.store %0, %other[] : memref<f32>
  %2 = memref.load %m[] : memref<f32>
  scf.if %c {
    memref.store %0, %m[] : memref<f32>
  }
  %3 = memref.load %m[] : memref<f32>
  "test.anything"() : () -> ()
  %4 = memref.load %m[] : memref<f32>
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}

// CHECK-LABEL: @read_in_a_loop
//       CHECK:   affine.for
//  CHECK-NEXT:     memref.load
func.func @read_in_a_loop(%m: memref<f32>) {
  %0 = memref.load %m[] : memref<f32>
  affine.for %i = 0 to 4 {
    %1 = memref.load %m[] : memref<f32>
    %2 = arith.addf %0, %1 : f32
    memref.store %2, %m[] : memref<f32>
  }
  return
}

// CHECK-LABEL: @allocations
//       CHECK:   return %alloc, %alloc_0
func.func @allocations() -> (memref<f32>, memref<f32>) {
  %0 = memref.alloc() : memref<f32>
  %1 = memref.alloc() : memref<f32>
  return %0, %1 : memref<f32>, memref<f32>
}

// CHECK-LABEL: @regions
//       CHECK:   return %0, %0, %1
func.func @regions(%a: i32) -> (i32, i32, i32) {
  %0 = affine.for %i = 0 to 4 iter_args(%x = %a) -> i32 {
    %y = arith.subi %x, %a : i32
    affine.yield %y : i32
  }
  %1 = affine.for %i = 0 to 4 iter_args(%x = %a) -> i32 {
    %y = arith.subi %x, %a : i32
    affine.yield %y : i32
  }
  %2 = affine.for %i = 0 to 4 iter_args(%x = %a) -> i32 {
    %y = arith.subi %a, %x : i32
    affine.yield %y : i32
  }
  return %0, %1, %2 : i32, i32, i32
}

// CHECK-LABEL: @scopes
//  CHECK-NEXT:   %[[SUM:.*]] = arith.addi
//  CHECK-NEXT:   scf.if
//  CHECK-NEXT:     arith.muli %[[SUM]], %[[SUM]]
//       CHECK:   else
//  CHECK-NEXT:     arith.muli %[[SUM]], %[[SUM]]
//       CHECK:   "test.maybe_isolated"
//  CHECK-NEXT:     arith.addi
func.func @scopes(%a: i32, %c: i1) -> i32 {
  %0 = arith.addi %a, %a : i32
  %r = scf.if %c -> i32 {
    %1 = arith.addi %a, %a : i32
    %2 = arith.muli %1, %1 : i32
    scf.yield %2 : i32
  } else {
    %2 = arith.muli %0, %0 : i32
    scf.yield %2 : i32
  }
  "test.maybe_isolated"() ({
    %1 = arith.addi %a, %a : i32
    "test.use"(%1) : (i32) -> ()
  }) : () -> ()
  return %r : i32
}

// CHECK-LABEL: @dominance
//  CHECK-NEXT:   %0 = arith.addi
//       CHECK: ^bb1:
//  CHECK-NEXT:   arith.muli %0, %0
//       CHECK: ^bb2:
//  CHECK-NEXT:   arith.muli %0, %0
func.func @dominance(%a: i32, %c: i1) -> i32 {
  %0 = arith.addi %a, %a : i32
  cf.cond_br %c, ^side, ^end
^side:
  %1 = arith.addi %a, %a : i32
  %2 = arith.muli %1, %1 : i32
  "test.use"(%2) : (i32) -> ()
  cf.br ^end
^end:
  %3 = arith.muli %0, %0 : i32
  return %3 : i32
}
