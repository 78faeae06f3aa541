// RUN: minimlir-opt %s --lower-affine --verify-rewrites | FileCheck %s

// CHECK-LABEL: func.func @loop(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: f32) -> f32 {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[CM4:[^ ,:]+]] = arith.constant -4 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.addi %[[ARG1]], %[[CM4]] : index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.maxsi %[[C0]], %[[V0]] : index
// CHECK-NEXT:    %[[C2:[^ ,:]+]] = arith.constant 2 : index
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = scf.for %[[ARG3:[^ ,:]+]] = %[[V1]] to %[[ARG1]] step %[[C2]] iter_args(%[[ARG4:[^ ,:]+]] = %[[ARG2]]) -> (f32) {
// CHECK-NEXT:      %[[C1:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:      %[[V3:[^ ,:]+]] = arith.addi %[[ARG3]], %[[C1]] : index
// CHECK-NEXT:      %[[CM1:[^ ,:]+]] = arith.constant -1 : index
// CHECK-NEXT:      %[[V4:[^ ,:]+]] = arith.addi %[[V3]], %[[CM1]] : index
// CHECK-NEXT:      %[[V5:[^ ,:]+]] = memref.load %[[ARG0]][%[[V4]]] : memref<?xf32>
// CHECK-NEXT:      %[[V6:[^ ,:]+]] = arith.addf %[[ARG4]], %[[V5]] : f32
// CHECK-NEXT:      scf.yield %[[V6]] : f32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V2]] : f32
// CHECK-NEXT:  }
func.func @loop(%m: memref<?xf32>, %n: index, %x: f32) -> f32 {
  %r = affine.for %i = max affine_map<()[s0] -> (0, s0 - 4)>()[%n] to %n step 2 iter_args(%sum = %x) -> f32 {
    %j = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    %v = affine.load %m[%j - 1] : memref<?xf32>
    %next = arith.addf %sum, %v : f32
    affine.yield %next : f32
  }
  return %r : f32
}

// The limit takes in its `affine.apply`, and keeps the result that the outer loop rules out.
// CHECK-LABEL: func.func @tiles(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<8xf32>, %[[ARG1:[^ ,:]+]]: f32) {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C8:[^ ,:]+]] = arith.constant 8 : index
// CHECK-NEXT:    %[[C4:[^ ,:]+]] = arith.constant 4 : index
// CHECK-NEXT:    scf.for %[[ARG2:[^ ,:]+]] = %[[C0]] to %[[C8]] step %[[C4]] {
// CHECK-NEXT:      %[[C4_0:[^ ,:]+]] = arith.constant 4 : index
// CHECK-NEXT:      %[[V0:[^ ,:]+]] = arith.addi %[[ARG2]], %[[C4_0]] : index
// CHECK-NEXT:      %[[C4_1:[^ ,:]+]] = arith.constant 4 : index
// CHECK-NEXT:      %[[V1:[^ ,:]+]] = arith.addi %[[ARG2]], %[[C4_1]] : index
// CHECK-NEXT:      %[[C8_2:[^ ,:]+]] = arith.constant 8 : index
// CHECK-NEXT:      %[[V2:[^ ,:]+]] = arith.minsi %[[V1]], %[[C8_2]] : index
// CHECK-NEXT:      %[[C1:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:      scf.for %[[ARG3:[^ ,:]+]] = %[[ARG2]] to %[[V2]] step %[[C1]] {
// CHECK-NEXT:        memref.store %[[ARG1]], %[[ARG0]][%[[ARG3]]] : memref<8xf32>
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @tiles(%m: memref<8xf32>, %x: f32) {
  affine.for %i = 0 to 8 step 4 {
    %end = affine.apply affine_map<(d0) -> (d0 + 4)>(%i)
    affine.for %j = affine_map<(d0) -> (d0)>(%i) to min affine_map<(d0) -> (d0, 8)>(%end) {
      affine.store %x, %m[%j] : memref<8xf32>
    }
  }
  return
}

// CHECK-LABEL: func.func @condition(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: f32, %[[ARG3:[^ ,:]+]]: f32) -> f32 {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[CM1:[^ ,:]+]] = arith.constant -1 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.muli %[[ARG1]], %[[CM1]] overflow<nsw> : index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.addi %[[ARG0]], %[[V0]] : index
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.cmpi sge, %[[V1]], %[[C0]] : index
// CHECK-NEXT:    %[[C2:[^ ,:]+]] = arith.constant 2 : index
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.remsi %[[ARG0]], %[[C2]] : index
// CHECK-NEXT:    %[[C0_0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[V4:[^ ,:]+]] = arith.cmpi slt, %[[V3]], %[[C0_0]] : index
// CHECK-NEXT:    %[[V5:[^ ,:]+]] = arith.addi %[[V3]], %[[C2]] : index
// CHECK-NEXT:    %[[V6:[^ ,:]+]] = arith.select %[[V4]], %[[V5]], %[[V3]] : index
// CHECK-NEXT:    %[[V7:[^ ,:]+]] = arith.cmpi eq, %[[V6]], %[[C0]] : index
// CHECK-NEXT:    %[[V8:[^ ,:]+]] = arith.andi %[[V2]], %[[V7]] : i1
// CHECK-NEXT:    %[[V9:[^ ,:]+]] = scf.if %[[V8]] -> (f32) {
// CHECK-NEXT:      scf.yield %[[ARG2]] : f32
// CHECK-NEXT:    } else {
// CHECK-NEXT:      scf.yield %[[ARG3]] : f32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V9]] : f32
// CHECK-NEXT:  }
func.func @condition(%i: index, %n: index, %a: f32, %b: f32) -> f32 {
  %r = affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 mod 2 == 0)>(%i)[%n] -> f32 {
    affine.yield %a : f32
  } else {
    affine.yield %b : f32
  }
  return %r : f32
}

// CHECK-LABEL: func.func @parallel(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<4x6xi32>, %[[ARG1:[^ ,:]+]]: f32) -> (i32, f32) {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C4:[^ ,:]+]] = arith.constant 4 : index
// CHECK-NEXT:    %[[C1:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[C6:[^ ,:]+]] = arith.constant 6 : index
// CHECK-NEXT:    %[[C1_0:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[C2:[^ ,:]+]] = arith.constant 2 : index
// CHECK-NEXT:    %[[CM1_I32:[^ ,:]+]] = arith.constant -1 : i32
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = arith.constant 0xFF800000 : f32
// CHECK-NEXT:    %[[V0:[^ ,:]+]]:2 = scf.parallel (%[[ARG2:[^ ,:]+]], %[[ARG3:[^ ,:]+]]) = (%[[C0]], %[[C1]]) to (%[[C4]], %[[C6]]) step (%[[C1_0]], %[[C2]]) init (%[[CM1_I32]], %[[CST]]) -> (i32, f32) {
// CHECK-NEXT:      %[[V1:[^ ,:]+]] = memref.load %[[ARG0]][%[[ARG2]], %[[ARG3]]] : memref<4x6xi32>
// CHECK-NEXT:      scf.reduce(%[[V1]], %[[ARG1]] : i32, f32) {
// CHECK-NEXT:      ^bb0(%[[ARG4:[^ ,:]+]]: i32, %[[ARG5:[^ ,:]+]]: i32):
// CHECK-NEXT:        %[[V2:[^ ,:]+]] = arith.andi %[[ARG4]], %[[ARG5]] : i32
// CHECK-NEXT:        scf.reduce.return %[[V2]] : i32
// CHECK-NEXT:      }, {
// CHECK-NEXT:      ^bb0(%[[ARG4:[^ ,:]+]]: f32, %[[ARG5:[^ ,:]+]]: f32):
// CHECK-NEXT:        %[[V2:[^ ,:]+]] = arith.maximumf %[[ARG4]], %[[ARG5]] : f32
// CHECK-NEXT:        scf.reduce.return %[[V2]] : f32
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]]#0, %[[V0]]#1 : i32, f32
// CHECK-NEXT:  }
func.func @parallel(%m: memref<4x6xi32>, %x: f32) -> (i32, f32) {
  %r:2 = affine.parallel (%i, %j) = (0, 1) to (4, 6) step (1, 2) reduce ("andi", "maximumf") -> (i32, f32) {
    %v = affine.load %m[%i, %j] : memref<4x6xi32>
    affine.yield %v, %x : i32, f32
  }
  return %r#0, %r#1 : i32, f32
}

// CHECK-LABEL: func.func @block_before_its_dominator(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<8xf32>, %[[ARG1:[^ ,:]+]]: f32) {
// CHECK-NEXT:    cf.br ^bb2
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    memref.store %[[ARG1]], %[[ARG0]][%[[C2:[^ ,:]+]]] : memref<8xf32>
// CHECK-NEXT:    return
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    %[[C1:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[C2]] = arith.constant 2 : index
// CHECK-NEXT:    cf.br ^bb1
// CHECK-NEXT:  }
func.func @block_before_its_dominator(%m: memref<8xf32>, %x: f32) {
  cf.br ^first
^second:
  affine.store %x, %m[%j] : memref<8xf32>
  return
^first:
  %c1 = arith.constant 1 : index
  %j = affine.apply affine_map<(d0) -> (d0 + 1)>(%c1)
  cf.br ^second
}

// CHECK-LABEL: func.func @newer_reductions(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index, %[[ARG1:[^ ,:]+]]: i32, %[[ARG2:[^ ,:]+]]: f32) -> (i32, f32, f32) {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C1:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[C0_I32:[^ ,:]+]] = arith.constant 0 : i32
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = arith.constant 0x7FC00000 : f32
// CHECK-NEXT:    %[[CST_0:[^ ,:]+]] = arith.constant 0x7FC00000 : f32
// CHECK-NEXT:    %[[V0:[^ ,:]+]]:3 = scf.parallel (%[[ARG3:[^ ,:]+]]) = (%[[C0]]) to (%[[ARG0]]) step (%[[C1]]) init (%[[C0_I32]], %[[CST]], %[[CST_0]]) -> (i32, f32, f32) {
// CHECK-NEXT:      scf.reduce(%[[ARG1]], %[[ARG2]], %[[ARG2]] : i32, f32, f32) {
// CHECK-NEXT:      ^bb0(%[[ARG4:[^ ,:]+]]: i32, %[[ARG5:[^ ,:]+]]: i32):
// CHECK-NEXT:        %[[V1:[^ ,:]+]] = arith.xori %[[ARG4]], %[[ARG5]] : i32
// CHECK-NEXT:        scf.reduce.return %[[V1]] : i32
// CHECK-NEXT:      }, {
// CHECK-NEXT:      ^bb0(%[[ARG4:[^ ,:]+]]: f32, %[[ARG5:[^ ,:]+]]: f32):
// CHECK-NEXT:        %[[V1:[^ ,:]+]] = arith.maxnumf %[[ARG4]], %[[ARG5]] : f32
// CHECK-NEXT:        scf.reduce.return %[[V1]] : f32
// CHECK-NEXT:      }, {
// CHECK-NEXT:      ^bb0(%[[ARG4:[^ ,:]+]]: f32, %[[ARG5:[^ ,:]+]]: f32):
// CHECK-NEXT:        %[[V1:[^ ,:]+]] = arith.minnumf %[[ARG4]], %[[ARG5]] : f32
// CHECK-NEXT:        scf.reduce.return %[[V1]] : f32
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]]#0, %[[V0]]#1, %[[V0]]#2 : i32, f32, f32
// CHECK-NEXT:  }
func.func @newer_reductions(%n: index, %k: i32, %x: f32) -> (i32, f32, f32) {
  %r:3 = affine.parallel (%i) = (0) to (%n) reduce ("xori", "maxnumf", "minnumf") -> (i32, f32, f32) {
    affine.yield %k, %x, %x : i32, f32, f32
  }
  return %r#0, %r#1, %r#2 : i32, f32, f32
}
