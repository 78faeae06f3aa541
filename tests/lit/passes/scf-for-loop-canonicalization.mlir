// RUN: minimlir-opt %s --scf-for-loop-canonicalization | FileCheck %s

// CHECK-LABEL: @tiles
// CHECK: scf.for %[[I:.*]] =
// CHECK-NEXT: %[[SHORT:.*]] = affine.min
// CHECK-NEXT: memref.store %c4,
// CHECK-NEXT: memref.store %[[SHORT]],
func.func @tiles(%m: memref<?xindex>) {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : index
  %end = arith.constant 16 : index
  scf.for %i = %zero to %end step %four {
    %full = affine.min affine_map<(d0) -> (4, 16 - d0)>(%i)
    %short = affine.min affine_map<(d0) -> (4, 15 - d0)>(%i)
    memref.store %full, %m[%i] : memref<?xindex>
    memref.store %short, %m[%zero] : memref<?xindex>
  }
  return
}

// The second tensor gets another shape in the first iteration.
// CHECK-LABEL: @sizes
// CHECK: %[[R:.*]]:2 = scf.for
// CHECK: tensor.dim %arg0
// CHECK: tensor.dim %[[R]]#1
func.func @sizes(%t: tensor<?xf32>, %part: tensor<2xf32>, %other: tensor<?xf32>, %n: index) -> (index, index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %r:2 = scf.for %i = %zero to %n step %one iter_args(%a = %t, %b = %t) -> (tensor<?xf32>, tensor<?xf32>) {
    %next = tensor.insert_slice %part into %a[%i] [2] [1] : tensor<2xf32> into tensor<?xf32>
    scf.yield %next, %other : tensor<?xf32>, tensor<?xf32>
  }
  %kept = tensor.dim %r#0, %zero : tensor<?xf32>
  %changed = tensor.dim %r#1, %zero : tensor<?xf32>
  return %kept, %changed : index, index
}

// What replaces the minimum is a dimension, which the apply after it cannot take as a symbol.
// CHECK-LABEL: @winner_is_used_as_a_symbol
//   CHECK-NOT:   affine.min
//       CHECK:   affine.apply #{{.*}}(%{{.*}}){{$}}
//  CHECK-NEXT:   affine.apply #{{.*}}(%{{.*}}){{$}}
func.func @winner_is_used_as_a_symbol() {
  affine.for %i = 0 to 8 {
    %0 = affine.min affine_map<(d0) -> (d0 + 1, 100)>(%i)
    %1 = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%0]
    vector.print %1 : index
  }
  return
}
