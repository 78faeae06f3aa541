// RUN: minimlir-opt %s --lower-affine --verify-rewrites | FileCheck %s

// CHECK-LABEL: func.func @linear(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index, %[[ARG1:[^ ,:]+]]: index) -> index {
// CHECK-NEXT:    %[[C3:[^ ,:]+]] = arith.constant 3 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.muli %[[ARG0]], %[[C3]] overflow<nsw> : index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.addi %[[V0]], %[[ARG1]] : index
// CHECK-NEXT:    %[[CM2:[^ ,:]+]] = arith.constant -2 : index
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.addi %[[V1]], %[[CM2]] : index
// CHECK-NEXT:    return %[[V2]] : index
// CHECK-NEXT:  }
func.func @linear(%i: index, %n: index) -> index {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 * 3 + s0 - 2)>(%i)[%n]
  return %0 : index
}

// CHECK-LABEL: func.func @divisions(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index, %[[ARG1:[^ ,:]+]]: index) -> (index, index, index) {
// CHECK-NEXT:    %[[C3:[^ ,:]+]] = arith.constant 3 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.remsi %[[ARG0]], %[[C3]] : index
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.cmpi slt, %[[V0]], %[[C0]] : index
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.addi %[[V0]], %[[C3]] : index
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.select %[[V1]], %[[V2]], %[[V0]] : index
// CHECK-NEXT:    %[[C0_0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[CM1:[^ ,:]+]] = arith.constant -1 : index
// CHECK-NEXT:    %[[V4:[^ ,:]+]] = arith.cmpi slt, %[[ARG0]], %[[C0_0]] : index
// CHECK-NEXT:    %[[V5:[^ ,:]+]] = arith.subi %[[CM1]], %[[ARG0]] : index
// CHECK-NEXT:    %[[V6:[^ ,:]+]] = arith.select %[[V4]], %[[V5]], %[[ARG0]] : index
// CHECK-NEXT:    %[[V7:[^ ,:]+]] = arith.divsi %[[V6]], %[[ARG1]] : index
// CHECK-NEXT:    %[[V8:[^ ,:]+]] = arith.subi %[[CM1]], %[[V7]] : index
// CHECK-NEXT:    %[[V9:[^ ,:]+]] = arith.select %[[V4]], %[[V8]], %[[V7]] : index
// CHECK-NEXT:    %[[C4:[^ ,:]+]] = arith.constant 4 : index
// CHECK-NEXT:    %[[C0_1:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C1:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[V10:[^ ,:]+]] = arith.cmpi sle, %[[ARG0]], %[[C0_1]] : index
// CHECK-NEXT:    %[[V11:[^ ,:]+]] = arith.subi %[[C0_1]], %[[ARG0]] : index
// CHECK-NEXT:    %[[V12:[^ ,:]+]] = arith.subi %[[ARG0]], %[[C1]] : index
// CHECK-NEXT:    %[[V13:[^ ,:]+]] = arith.select %[[V10]], %[[V11]], %[[V12]] : index
// CHECK-NEXT:    %[[V14:[^ ,:]+]] = arith.divsi %[[V13]], %[[C4]] : index
// CHECK-NEXT:    %[[V15:[^ ,:]+]] = arith.subi %[[C0_1]], %[[V14]] : index
// CHECK-NEXT:    %[[V16:[^ ,:]+]] = arith.addi %[[V14]], %[[C1]] : index
// CHECK-NEXT:    %[[V17:[^ ,:]+]] = arith.select %[[V10]], %[[V15]], %[[V16]] : index
// CHECK-NEXT:    return %[[V3]], %[[V9]], %[[V17]] : index, index, index
// CHECK-NEXT:  }
func.func @divisions(%i: index, %n: index) -> (index, index, index) {
  %0 = affine.apply affine_map<(d0) -> (d0 mod 3)>(%i)
  %1 = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%i)[%n]
  %2 = affine.apply affine_map<(d0) -> (d0 ceildiv 4)>(%i)
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: func.func @negative_divisors(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index) -> (index, index) {
// CHECK-NEXT:    %[[CM3:[^ ,:]+]] = arith.constant -3 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.floordivsi %[[ARG0]], %[[CM3]] : index
// CHECK-NEXT:    %[[CM3_0:[^ ,:]+]] = arith.constant -3 : index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.ceildivsi %[[ARG0]], %[[CM3_0]] : index
// CHECK-NEXT:    return %[[V0]], %[[V1]] : index, index
// CHECK-NEXT:  }
func.func @negative_divisors(%i: index) -> (index, index) {
  %0 = affine.apply affine_map<(d0) -> (d0 floordiv -3)>(%i)
  %1 = affine.apply affine_map<(d0) -> (d0 ceildiv -3)>(%i)
  return %0, %1 : index, index
}

// CHECK-LABEL: func.func @extrema(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index, %[[ARG1:[^ ,:]+]]: index) -> (index, index) {
// CHECK-NEXT:    %[[CM1:[^ ,:]+]] = arith.constant -1 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.muli %[[ARG0]], %[[CM1]] overflow<nsw> : index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.addi %[[V0]], %[[ARG1]] : index
// CHECK-NEXT:    %[[C8:[^ ,:]+]] = arith.constant 8 : index
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.minsi %[[V1]], %[[C8]] : index
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.minsi %[[V2]], %[[ARG0]] : index
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[V4:[^ ,:]+]] = arith.maxsi %[[ARG0]], %[[C0]] : index
// CHECK-NEXT:    return %[[V3]], %[[V4]] : index, index
// CHECK-NEXT:  }
func.func @extrema(%i: index, %n: index) -> (index, index) {
  %0 = affine.min affine_map<(d0)[s0] -> (s0 - d0, 8, d0)>(%i)[%n]
  %1 = affine.max affine_map<(d0) -> (d0, 0)>(%i)
  return %0, %1 : index, index
}

// An op is folded once, and sees its operands as they were.
// CHECK-LABEL: func.func @folds_one_step() -> index {
// CHECK-NEXT:    %[[C2:[^ ,:]+]] = arith.constant 2 : index
// CHECK-NEXT:    %[[C3:[^ ,:]+]] = arith.constant 3 : index
// CHECK-NEXT:    %[[C5:[^ ,:]+]] = arith.constant 5 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.muli %[[C3]], %[[C5]] overflow<nsw> : index
// CHECK-NEXT:    return %[[V0]] : index
// CHECK-NEXT:  }
func.func @folds_one_step() -> index {
  %c2 = arith.constant 2 : index
  %0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%c2)
  %1 = affine.apply affine_map<(d0) -> (d0 * 5)>(%0)
  return %1 : index
}

// CHECK-LABEL: func.func @digits(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index, %[[ARG1:[^ ,:]+]]: index) -> (index, index, index) {
// CHECK-NEXT:    %[[C3:[^ ,:]+]] = arith.constant 3 : index
// CHECK-NEXT:    %[[C3_0:[^ ,:]+]] = arith.constant 3 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.muli %[[ARG1]], %[[C3_0]] overflow<nsw, nuw> : index
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.floordivsi %[[ARG0]], %[[V0]] : index
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.remsi %[[ARG0]], %[[V0]] : index
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.cmpi slt, %[[V2]], %[[C0]] : index
// CHECK-NEXT:    %[[V4:[^ ,:]+]] = arith.addi %[[V2]], %[[V0]] overflow<nsw> : index
// CHECK-NEXT:    %[[V5:[^ ,:]+]] = arith.select %[[V3]], %[[V4]], %[[V2]] : index
// CHECK-NEXT:    %[[V6:[^ ,:]+]] = arith.divsi %[[V5]], %[[C3]] : index
// CHECK-NEXT:    %[[V7:[^ ,:]+]] = arith.remsi %[[ARG0]], %[[C3]] : index
// CHECK-NEXT:    %[[V8:[^ ,:]+]] = arith.cmpi slt, %[[V7]], %[[C0]] : index
// CHECK-NEXT:    %[[V9:[^ ,:]+]] = arith.addi %[[V7]], %[[C3]] overflow<nsw> : index
// CHECK-NEXT:    %[[V10:[^ ,:]+]] = arith.select %[[V8]], %[[V9]], %[[V7]] : index
// CHECK-NEXT:    return %[[V1]], %[[V6]], %[[V10]] : index, index, index
// CHECK-NEXT:  }
func.func @digits(%i: index, %n: index) -> (index, index, index) {
  %0:3 = affine.delinearize_index %i into (5, %n, 3) : index, index, index
  return %0#0, %0#1, %0#2 : index, index, index
}

// CHECK-LABEL: func.func @number(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: index, %[[ARG3:[^ ,:]+]]: index) -> (index, index) {
// CHECK-NEXT:    %[[C3:[^ ,:]+]] = arith.constant 3 : index
// CHECK-NEXT:    %[[C3_0:[^ ,:]+]] = arith.constant 3 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.muli %[[ARG3]], %[[C3_0]] overflow<nsw> : index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.muli %[[ARG0]], %[[V0]] overflow<nsw> : index
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.muli %[[ARG1]], %[[C3]] overflow<nsw> : index
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.addi %[[V1]], %[[V2]] overflow<nsw> : index
// CHECK-NEXT:    %[[V4:[^ ,:]+]] = arith.addi %[[V3]], %[[ARG2]] overflow<nsw> : index
// CHECK-NEXT:    %[[V5:[^ ,:]+]] = arith.muli %[[ARG3]], %[[ARG3]] overflow<nsw, nuw> : index
// CHECK-NEXT:    %[[V6:[^ ,:]+]] = arith.muli %[[ARG0]], %[[V5]] overflow<nsw> : index
// CHECK-NEXT:    %[[V7:[^ ,:]+]] = arith.muli %[[ARG1]], %[[ARG3]] overflow<nsw> : index
// CHECK-NEXT:    %[[V8:[^ ,:]+]] = arith.addi %[[V6]], %[[V7]] overflow<nsw> : index
// CHECK-NEXT:    %[[V9:[^ ,:]+]] = arith.addi %[[V8]], %[[ARG2]] overflow<nsw> : index
// CHECK-NEXT:    return %[[V4]], %[[V9]] : index, index
// CHECK-NEXT:  }
func.func @number(%a: index, %b: index, %c: index, %n: index) -> (index, index) {
  %0 = affine.linearize_index [%a, %b, %c] by (%n, 3) : index
  %1 = affine.linearize_index disjoint [%a, %b, %c] by (4, %n, %n) : index
  return %0, %1 : index, index
}

// CHECK-LABEL: func.func @invariant_terms_first(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: memref<4xindex>) {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C4:[^ ,:]+]] = arith.constant 4 : index
// CHECK-NEXT:    %[[C1:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:    scf.for %[[ARG3:[^ ,:]+]] = %[[C0]] to %[[C4]] step %[[C1]] {
// CHECK-NEXT:      %[[C3:[^ ,:]+]] = arith.constant 3 : index
// CHECK-NEXT:      %[[C12:[^ ,:]+]] = arith.constant 12 : index
// CHECK-NEXT:      %[[V0:[^ ,:]+]] = arith.muli %[[ARG0]], %[[C12]] overflow<nsw> : index
// CHECK-NEXT:      %[[V1:[^ ,:]+]] = arith.muli %[[ARG3]], %[[C3]] overflow<nsw> : index
// CHECK-NEXT:      %[[V2:[^ ,:]+]] = arith.addi %[[V0]], %[[ARG1]] : index
// CHECK-NEXT:      %[[V3:[^ ,:]+]] = arith.addi %[[V2]], %[[V1]] : index
// CHECK-NEXT:      memref.store %[[V3]], %[[ARG2]][%[[ARG3]]] : memref<4xindex>
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @invariant_terms_first(%a: index, %b: index, %m: memref<4xindex>) {
  affine.for %i = 0 to 4 {
    %0 = affine.linearize_index [%a, %i, %b] by (4, 3) : index
    affine.store %0, %m[%i] : memref<4xindex>
  }
  return
}

// CHECK-LABEL: func.func @disjoint_terms_never_overflow(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: memref<4xindex>) {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C4:[^ ,:]+]] = arith.constant 4 : index
// CHECK-NEXT:    %[[C1:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:    scf.for %[[ARG3:[^ ,:]+]] = %[[C0]] to %[[C4]] step %[[C1]] {
// CHECK-NEXT:      %[[C3:[^ ,:]+]] = arith.constant 3 : index
// CHECK-NEXT:      %[[C12:[^ ,:]+]] = arith.constant 12 : index
// CHECK-NEXT:      %[[V0:[^ ,:]+]] = arith.muli %[[ARG0]], %[[C12]] overflow<nsw> : index
// CHECK-NEXT:      %[[V1:[^ ,:]+]] = arith.muli %[[ARG3]], %[[C3]] overflow<nsw> : index
// CHECK-NEXT:      %[[V2:[^ ,:]+]] = arith.addi %[[V0]], %[[ARG1]] overflow<nsw> : index
// CHECK-NEXT:      %[[V3:[^ ,:]+]] = arith.addi %[[V2]], %[[V1]] overflow<nsw> : index
// CHECK-NEXT:      memref.store %[[V3]], %[[ARG2]][%[[ARG3]]] : memref<4xindex>
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @disjoint_terms_never_overflow(%a: index, %b: index, %m: memref<4xindex>) {
  affine.for %i = 0 to 4 {
    %0 = affine.linearize_index disjoint [%a, %i, %b] by (4, 3) : index
    affine.store %0, %m[%i] : memref<4xindex>
  }
  return
}

// CHECK-LABEL: func.func @maximum_that_is_a_counter(
//       CHECK:   scf.for %[[I:.+]] =
//  CHECK-NEXT:     arith.muli %[[I]], %[[I]]
func.func @maximum_that_is_a_counter() {
  affine.for %i = 0 to 8 {
    %0 = affine.max affine_map<()[s0] -> (s0)>()[%i]
    %1 = affine.apply affine_map<(d0)[s0] -> (d0 * s0)>(%i)[%0]
    vector.print %1 : index
  }
  return
}
