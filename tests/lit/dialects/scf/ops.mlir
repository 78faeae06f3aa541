// RUN: minimlir-opt %s | FileCheck %s
// RUN: minimlir-opt %s --mlir-print-op-generic | minimlir-opt | FileCheck %s

// CHECK-LABEL: @conditionals
//  CHECK-NEXT:   scf.if %arg4 {
//  CHECK-NEXT:   } {tag}
//  CHECK-NEXT:   %0 = scf.if %arg4 -> (i32) {
//  CHECK-NEXT:     scf.yield %arg0 : i32
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %arg1 : i32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %1 = scf.index_switch %arg5 {tag} -> f32
//  CHECK-NEXT:   case -2 {
//  CHECK-NEXT:     scf.yield %arg2 : f32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   default {
//  CHECK-NEXT:     scf.yield %arg3 : f32
//  CHECK-NEXT:   }
func.func @conditionals(%a: i32, %b: i32, %x: f32, %y: f32, %p: i1, %n: index) {
  scf.if %p {
    scf.yield
  } {tag}
  %0 = scf.if %p -> i32 {
    scf.yield %a : i32
  } else {
    scf.yield %b : i32
  }
  %1 = scf.index_switch %n {tag} -> f32
  case -2 {
    scf.yield %x : f32
  }
  default {
    scf.yield %y : f32
  }
  return
}

// CHECK-LABEL: @regions
//  CHECK-NEXT:   %0 = scf.execute_region -> i32 no_inline {
//  CHECK-NEXT:     cf.br ^bb1
//  CHECK-NEXT:   ^bb1:
//  CHECK-NEXT:     scf.yield %arg0 : i32
//  CHECK-NEXT:   } {tag}
func.func @regions(%a: i32) {
  %0 = scf.execute_region -> i32 no_inline {
    cf.br ^next
  ^next:
    scf.yield %a : i32
  } {tag}
  return
}

// CHECK-LABEL: @loops
//  CHECK-NEXT:   scf.for %arg6 = %arg4 to %arg5 step %arg4 {
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %0 = scf.for unsigned %arg6 = %arg0 to %arg1 step %arg0 iter_args(%arg7 = %arg2) -> (f32)  : i32 {
//  CHECK-NEXT:     scf.yield %arg7 : f32
//  CHECK-NEXT:   } {tag}
//  CHECK-NEXT:   %1 = scf.while (%arg6 = %arg0) : (i32) -> f32 {
//  CHECK-NEXT:     scf.condition(%arg3) %arg2 : f32
//  CHECK-NEXT:   } do {
//  CHECK-NEXT:   ^bb0(%arg6: f32):
//  CHECK-NEXT:     scf.yield %arg1 : i32
//  CHECK-NEXT:   } attributes {tag}
func.func @loops(%a: i32, %b: i32, %x: f32, %p: i1, %n: index, %m: index) {
  scf.for %i = %n to %m step %n {}
  %0 = scf.for unsigned %i = %a to %b step %a iter_args(%sum = %x) -> f32 : i32 {
    scf.yield %sum : f32
  } {tag}
  %1 = scf.while (%count = %a) : (i32) -> f32 {
    scf.condition(%p) %x : f32
  } do {
  ^bb0(%passed: f32):
    scf.yield %b : i32
  } attributes {tag}
  return
}

// CHECK-LABEL: @parallel
//  CHECK-NEXT:   scf.parallel (%arg3, %arg4) = (%arg1, %arg1) to (%arg2, %arg2) step (%arg1, %arg1) {
//  CHECK-NEXT:     scf.reduce
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %0 = scf.parallel (%arg3) = (%arg1) to (%arg2) step (%arg1) init (%arg0) -> f32 {
//  CHECK-NEXT:     scf.reduce(%arg0 : f32) {
//  CHECK-NEXT:     ^bb0(%arg4: f32, %arg5: f32):
//  CHECK-NEXT:       scf.reduce.return %arg5 : f32
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
func.func @parallel(%x: f32, %n: index, %m: index) {
  scf.parallel (%i, %j) = (%n, %n) to (%m, %m) step (%n, %n) {}
  %0 = scf.parallel (%i) = (%n) to (%m) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%lhs: f32, %rhs: f32):
      scf.reduce.return %rhs : f32
    }
  }
  return
}

// CHECK-LABEL: @forall
//  CHECK-NEXT:   scf.forall (%arg2) in (%arg0) {
//  CHECK-NEXT:   } {mapping = [#gpu.thread<x>]}
//  CHECK-NEXT:   %0 = scf.forall (%arg2) = (1) to (8) step (%arg0) shared_outs(%arg3 = %arg1) -> (tensor<4xf32>) {
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %arg1 into %arg3[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
func.func @forall(%n: index, %t: tensor<4xf32>) {
  scf.forall (%i) = (0) to (%n) step (1) {} {mapping = [#gpu.thread<x>]}
  %0 = scf.forall (%i) = (1) to (8) step (%n) shared_outs(%out = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %out[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return
}
