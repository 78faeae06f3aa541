// RUN: minimlir-opt %s | FileCheck %s

// As in mlir-opt, the attributes of a named argument use an alias only if something else gives rise to it.
//      CHECK: #map = affine_map<(d0) -> (d0 + 2)>
// CHECK-NEXT: module
// CHECK-NEXT: {my.a = affine_map<(d0) -> (d0 + 1)>, my.b = #map}
func.func @f(%i: index {my.a = affine_map<(d0) -> (d0 + 1)>, my.b = affine_map<(d0) -> (d0 + 2)>}) {
  %0 = affine.apply affine_map<(d0) -> (d0 + 2)>(%i)
  return
}
