// RUN: minimlir-opt %s --resolve-shaped-type-result-dims --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @shared
//  CHECK-NEXT:   scf.forall
//  CHECK-NEXT:     tensor.dim %arg1, %arg2
func.func @shared(%a: tensor<?xf32>, %b: tensor<?xf32>, %axis: index, %out: memref<2xindex>) {
  %0:2 = scf.forall (%i) in (2) shared_outs(%first = %a, %second = %b) -> (tensor<?xf32>, tensor<?xf32>) {
    %size = tensor.dim %second, %axis : tensor<?xf32>
    memref.store %size, %out[%i] : memref<2xindex>
  }
  return
}

// A sequential loop may yield a tensor of another size.
// CHECK-LABEL: @carried
//  CHECK-NEXT:   iter_args(%[[CARRIED:.+]] = %arg0)
//  CHECK-NEXT:     tensor.dim %[[CARRIED]]
func.func @carried(%a: tensor<?xf32>, %b: tensor<?xf32>, %axis: index, %n: index, %out: memref<?xindex>) {
  %0 = scf.for %i = %axis to %n step %n iter_args(%t = %a) -> tensor<?xf32> {
    %size = tensor.dim %t, %axis : tensor<?xf32>
    memref.store %size, %out[%i] : memref<?xindex>
    scf.yield %b : tensor<?xf32>
  }
  return
}
