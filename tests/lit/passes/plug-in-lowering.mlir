// RUN: minimlir-opt %s --load-plugin %S/toy_lowering.py --lower-affine --generate-runtime-verification | FileCheck %s
// RUN: minimlir-opt %s --load-plugin %S/toy_lowering.py --generate-runtime-verification --generate-runtime-verification | grep -c 'out-of-bounds access' | grep -x 1

// CHECK-LABEL: @f
//       CHECK:   scf.for %[[I:.+]] = %c0
//       CHECK:     %[[J:.+]] = arith.addi %[[I]], %c1
//       CHECK:     arith.cmpi slt, %[[J]], %dim
//       CHECK:     cf.assert %{{.+}}, "ERROR: Runtime op verification failed\0A\22toy.touch\22(%arg0, %0) : (memref<?xf32>, index) -> ()\0A^ out-of-bounds access\0ALocation: loc({{.+}}:15:5)"
//  CHECK-NEXT:     "toy.touch"
//       CHECK:   cf.assert %{{.+}}^ the count is not positive
//  CHECK-NEXT:   "toy.reserve"
func.func @f(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to %n {
    %j = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    "toy.touch"(%m, %j) : (memref<?xf32>, index) -> ()
  }
  "toy.reserve"(%n) : (index) -> ()
  return
}
