// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @unit_axes(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<?x?xindex>, %[[ARG1:[^ ,:]+]]: index) {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C1:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:    gpu.launch blocks(%[[ARG2:[^ ,:]+]], %[[ARG3:[^ ,:]+]], %[[ARG4:[^ ,:]+]]) in (%[[ARG8:[^ ,:]+]] = %[[ARG1]], %[[ARG9:[^ ,:]+]] = %[[C1]], %[[ARG10:[^ ,:]+]] = %[[C1]]) threads(%[[ARG5:[^ ,:]+]], %[[ARG6:[^ ,:]+]], %[[ARG7:[^ ,:]+]]) in (%[[ARG11:[^ ,:]+]] = %[[C1]], %[[ARG12:[^ ,:]+]] = %[[C1]], %[[ARG13:[^ ,:]+]] = %[[C1]]) {
// CHECK-NEXT:      memref.store %[[C0]], %[[ARG0]][%[[ARG2]], %[[C0]]] : memref<?x?xindex>
// CHECK-NEXT:      gpu.barrier
// CHECK-NEXT:      memref.store %[[ARG2]], %[[ARG0]][%[[ARG2]], %[[C0]]] : memref<?x?xindex>
// CHECK-NEXT:      gpu.barrier
// CHECK-NEXT:      gpu.terminator
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @unit_axes(%m: memref<?x?xindex>, %n: index) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%i, %j, %k) in (%a = %n, %b = %c1, %c = %c1) threads(%x, %y, %z) in (%d = %c1, %e = %c1, %f = %c1) {
    memref.store %j, %m[%i, %x] : memref<?x?xindex>
    gpu.barrier
    gpu.barrier
    memref.store %i, %m[%i, %x] : memref<?x?xindex>
    gpu.barrier
    gpu.terminator
  }
  return
}

// CHECK-LABEL: func.func @uniform_unless_guarded(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: f32, %[[ARG1:[^ ,:]+]]: i1, %[[ARG2:[^ ,:]+]]: index) {
// CHECK-NEXT:    gpu.launch blocks(%[[ARG3:[^ ,:]+]], %[[ARG4:[^ ,:]+]], %[[ARG5:[^ ,:]+]]) in (%[[ARG9:[^ ,:]+]] = %[[ARG2]], %[[ARG10:[^ ,:]+]] = %[[ARG2]], %[[ARG11:[^ ,:]+]] = %[[ARG2]]) threads(%[[ARG6:[^ ,:]+]], %[[ARG7:[^ ,:]+]], %[[ARG8:[^ ,:]+]]) in (%[[ARG12:[^ ,:]+]] = %[[ARG2]], %[[ARG13:[^ ,:]+]] = %[[ARG2]], %[[ARG14:[^ ,:]+]] = %[[ARG2]]) {
// CHECK-NEXT:      %[[V0:[^ ,:]+]] = gpu.all_reduce  add %[[ARG0]] uniform {
// CHECK-NEXT:      } : (f32) -> f32
// CHECK-NEXT:      scf.if %[[ARG1]] {
// CHECK-NEXT:        %[[V1:[^ ,:]+]] = gpu.subgroup_reduce  add %[[ARG0]] : (f32) -> f32
// CHECK-NEXT:      }
// CHECK-NEXT:      gpu.terminator
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @uniform_unless_guarded(%v: f32, %p: i1, %n: index) {
  gpu.launch blocks(%i, %j, %k) in (%a = %n, %b = %n, %c = %n) threads(%x, %y, %z) in (%d = %n, %e = %n, %f = %n) {
    %0 = gpu.all_reduce add %v {} : (f32) -> f32
    scf.if %p {
      %1 = gpu.subgroup_reduce add %v : (f32) -> f32
    }
    gpu.terminator
  }
  return
}

// CHECK-LABEL: func.func @lanes(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: f32, %[[ARG1:[^ ,:]+]]: i32) -> (f32, f32) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = gpu.subgroup_broadcast %[[ARG0]],  first_active_lane : f32
// CHECK-NEXT:    return %[[ARG0]], %[[V0]] : f32, f32
// CHECK-NEXT:  }
func.func @lanes(%v: f32, %lane: i32) -> (f32, f32) {
  %0 = gpu.subgroup_reduce add %v cluster(size = 1) : (f32) -> f32
  %1 = gpu.subgroup_broadcast %v, first_active_lane : f32
  %2 = gpu.subgroup_broadcast %1, specific_lane %lane : f32
  return %0, %2 : f32, f32
}
