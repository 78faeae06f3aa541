// RUN: minimlir-opt %s --canonicalize --verify-rewrites | FileCheck %s

// Where an index has 32 bits, an unsigned i32 can be a negative index, but an unsigned i16 cannot.
// CHECK-LABEL: @is_natural
// CHECK: %[[R:.*]] = arith.cmpi sge
// CHECK: return %[[R]], %true
func.func @is_natural(%wide: i32, %narrow: i16) -> (i1, i1) {
  %zero = arith.constant 0 : index
  %i = arith.index_castui %wide : i32 to index
  %j = arith.index_castui %narrow : i16 to index
  %r = arith.cmpi sge, %i, %zero : index
  %s = arith.cmpi sge, %j, %zero : index
  return %r, %s : i1, i1
}

// There, the product of two 16-bit numbers can wrap.
// CHECK-LABEL: @product
// CHECK: affine.max
func.func @product(%a: i16, %b: i16) -> index {
  %i = arith.index_castui %a : i16 to index
  %j = arith.index_castui %b : i16 to index
  %p = arith.muli %i, %j : index
  %r = affine.max affine_map<()[s0] -> (s0, 0)>()[%p]
  return %r : index
}
