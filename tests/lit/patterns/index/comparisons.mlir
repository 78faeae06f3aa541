// RUN: minimlir-opt %s --canonicalize=disable-patterns=extras | FileCheck %s

// CHECK-LABEL: @constants(
//       CHECK:   return %true, %false
func.func @constants() -> (i1, i1) {
  %0 = index.constant -1
  %1 = index.constant 1
  %2 = index.cmp slt(%0, %1)
  %3 = index.cmp ult(%0, %1)
  return %2, %3 : i1, i1
}

// CHECK-LABEL: @widths_disagree(
//       CHECK:   index.cmp
func.func @widths_disagree() -> i1 {
  %0 = index.constant 0x100000000
  %1 = index.constant 0
  %2 = index.cmp eq(%0, %1)
  return %2 : i1
}

// CHECK-LABEL: @bounded(
//       CHECK:   %1 = index.cmp sgt
//  CHECK-NEXT:   return %true, %1
func.func @bounded(%n: index) -> (i1, i1) {
  %0 = index.constant 4
  %1 = index.maxs %n, %0
  %2 = index.cmp sge(%1, %0)
  %3 = index.cmp sgt(%1, %0)
  return %2, %3 : i1, i1
}

// CHECK-LABEL: @with_self(
//       CHECK:   %0 = index.cmp ugt(%arg0, %arg1)
//  CHECK-NEXT:   return %false, %0
func.func @with_self(%n: index, %m: index) -> (i1, i1) {
  %0 = index.cmp ugt(%n, %n)
  %1 = index.cmp ugt(%n, %m)
  return %0, %1 : i1, i1
}

// The difference may wrap, and as an unsigned number it is never below zero.
// CHECK-LABEL: @difference(
//       CHECK:   index.cmp ne(%arg0, %arg1)
//  CHECK-NEXT:   index.cmp ult(%0, %idx0)
func.func @difference(%n: index, %m: index) -> (i1, i1) {
  %zero = index.constant 0
  %0 = index.sub %n, %m
  %1 = index.cmp ne(%0, %zero)
  %2 = index.cmp ult(%0, %zero)
  return %1, %2 : i1, i1
}

// Two sizes are never negative, so their difference cannot wrap. As an unsigned number it can.
// CHECK-LABEL: @difference_of_sizes
// CHECK: index.cmp slt(%dim, %dim_0)
// CHECK: index.cmp ugt(%{{[0-9]+}}, %{{(idx|c)0}})
func.func @difference_of_sizes(%a: tensor<?xi8>, %b: tensor<?xi8>) -> (i1, i1) {
  %zero = index.constant 0
  %m = tensor.dim %a, %zero : tensor<?xi8>
  %n = tensor.dim %b, %zero : tensor<?xi8>
  %difference = index.sub %m, %n
  %0 = index.cmp slt(%difference, %zero)
  %1 = index.cmp ugt(%difference, %zero)
  return %0, %1 : i1, i1
}
