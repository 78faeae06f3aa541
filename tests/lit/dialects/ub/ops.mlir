// RUN: minimlir-opt %s | FileCheck %s
// RUN: minimlir-opt %s --mlir-print-op-generic | minimlir-opt | FileCheck %s

// CHECK-LABEL: @poison
//  CHECK-NEXT:   %0 = ub.poison : i32
//  CHECK-NEXT:   %1 = ub.poison {tag} : tensor<?xf32>
//  CHECK-NEXT:   cf.cond_br %arg0, ^bb1, ^bb2
//  CHECK-NEXT: ^bb1:
//  CHECK-NEXT:   ub.unreachable {tag}
//  CHECK-NEXT: ^bb2:
func.func @poison(%p: i1) {
  %0 = ub.poison : i32
  %1 = ub.poison {tag} <#ub.poison> : tensor<?xf32>
  cf.cond_br %p, ^never, ^always
^never:
  ub.unreachable {tag}
^always:
  return
}
