// RUN: minimlir-opt %s --canonicalize="region-simplify=aggressive disable-patterns=extras" --allow-unregistered-dialect | FileCheck %s
// RUN: minimlir-opt %s --canonicalize="region-simplify=aggressive disable-patterns=merge-blocks,redundant-arguments,extras" \
// RUN:   --allow-unregistered-dialect | FileCheck %s --check-prefix=OFF

// CHECK-LABEL: @one_value_differs
//  CHECK-NEXT:   %0 = arith.select %arg0, %arg1, %arg2
//  CHECK-NEXT:   "test.use"(%0, %0)
//  CHECK-NEXT:   "test.more"
//  CHECK-NEXT:   return
//   OFF-LABEL: @one_value_differs
//    OFF-NEXT:   cf.cond_br
func.func @one_value_differs(%c: i1, %x: i32, %y: i32) {
  cf.cond_br %c, ^a, ^b
^a:
  "test.use"(%x, %x) : (i32, i32) -> ()
  "test.more"() : () -> ()
  return
^b:
  "test.use"(%y, %y) : (i32, i32) -> ()
  "test.more"() : () -> ()
  return
}

// CHECK-LABEL: @inner_wiring_differs
//  CHECK-NEXT:   cf.cond_br
func.func @inner_wiring_differs(%c: i1) -> i32 {
  cf.cond_br %c, ^a, ^b
^a:
  %0:2 = "test.pair"() : () -> (i32, i32)
  return %0#0 : i32
^b:
  %1:2 = "test.pair"() : () -> (i32, i32)
  return %1#1 : i32
}

// CHECK-LABEL: @unknown_branch_cannot_pass_values
//  CHECK-NEXT:   "test.branch"()[^bb1, ^bb2, ^bb1]
func.func @unknown_branch_cannot_pass_values(%x: i32, %y: i32) -> i32 {
  "test.branch"()[^a, ^b, ^a] : () -> ()
^a:
  return %x : i32
^b:
  return %y : i32
}

// CHECK-LABEL: @nothing_to_pass
//  CHECK-NEXT:   "test.branch"()[^bb1, ^bb1]
func.func @nothing_to_pass(%x: i32) -> i32 {
  "test.branch"()[^a, ^b] : () -> ()
^a:
  return %x : i32
^b:
  return %x : i32
}

// CHECK-LABEL: @same_on_every_edge
//       CHECK:   cf.cond_br %arg0, ^bb1, ^bb2(%arg1 : i32)
//       CHECK:   cf.br ^bb2(%arg2 : i32)
//       CHECK:   return %arg1, %0
//   OFF-LABEL: @same_on_every_edge
//         OFF:   return %0, %1
func.func @same_on_every_edge(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  cf.cond_br %c, ^side, ^end(%x, %x : i32, i32)
^side:
  "test.more"() : () -> ()
  cf.br ^end(%x, %y : i32, i32)
^end(%same: i32, %other: i32):
  return %same, %other : i32, i32
}

// CHECK-LABEL: @affine_operands_stay_valid
//       CHECK:   affine.store %arg2, %arg1[%arg3]
//       CHECK:   affine.store %arg2, %arg1[%arg4]
func.func @affine_operands_stay_valid(%c: i1, %m: memref<4xf32>, %v: f32) {
  affine.parallel (%i, %j) = (0, 0) to (4, 4) {
    scf.execute_region {
      cf.cond_br %c, ^a, ^b
    ^a:
      affine.store %v, %m[%i] : memref<4xf32>
      scf.yield
    ^b:
      affine.store %v, %m[%j] : memref<4xf32>
      scf.yield
    }
  }
  return
}
