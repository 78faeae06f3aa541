// RUN: minimlir-opt %s --split-input-file --keep-unknown-ops --canonicalize > %t
// RUN: FileCheck %s < %t
// A second reading gives the same text.
// RUN: minimlir-opt %t --split-input-file --keep-unknown-ops | diff %t -

// CHECK-LABEL: func.func @neighbours
//  CHECK-NEXT:   %0 = tosa.add %arg0, %arg0 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
//  CHECK-NEXT:   %1 = tosa.negate %0 {note = "%sum stays"} : (tensor<4xi32>) -> tensor<4xi32>
//  CHECK-NEXT:   return %0
func.func @neighbours(%x: tensor<4xi32>) -> tensor<4xi32> {
  %zero = arith.constant dense<0> : tensor<4xi32>
  %same = arith.addi %x, %zero : tensor<4xi32>
  %sum = tosa.add %same, %x : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32> // of %same
  %unused = tosa.negate %sum {note = "%sum stays"} : (tensor<4xi32>) -> tensor<4xi32> loc("a.py":1:2)
  %again = arith.addi %sum, %zero : tensor<4xi32>
  return %again : tensor<4xi32>
}

// -----

// CHECK-LABEL: func.func @types_that_are_not_stated
//  CHECK-NEXT:   %0 = toy.thread_id x
//  CHECK-NEXT:   %1:2 = toy.pair %0
//  CHECK-NEXT:   toy.print %1#1, %0
//  CHECK-NEXT:   return %1#0 : f32
func.func @types_that_are_not_stated() -> f32 {
  %id = toy.thread_id x
  %c1 = arith.constant 1 : index
  %n = arith.muli %id, %c1 : index
  %a, %b = toy.pair %n
  toy.print %b, %id
  return %a : f32
}

// -----

// CHECK-LABEL: func.func @values_defined_in_the_text
//  CHECK-NEXT:   %c2 = arith.constant 2 : index
//  CHECK-NEXT:   toy.launch blocks(%arg1, %arg2, %arg3) in (%arg4 = %c2, %arg5 = %c2, %arg6 = %c2)
//  CHECK-NEXT:     threads(%arg7, %arg8, %arg9) in (%arg10 = %c2, %arg11 = %c2, %arg12 = %c2) {
//  CHECK-NEXT:     %cst = arith.constant 3.000000e+00 : f32
//  CHECK-NEXT:     memref.store %cst, %arg0[%arg7]
//  CHECK-NEXT:     toy.terminator
//  CHECK-NEXT:   } {tag}
//  CHECK-NEXT:   return
func.func @values_defined_in_the_text(%m: memref<?xf32>) {
  %c1 = arith.constant 1 : index
  %n = arith.addi %c1, %c1 : index
  toy.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    %i = arith.muli %tx, %c1 : index
    %half = arith.constant 1.5 : f32
    %x = arith.addf %half, %half : f32
    memref.store %x, %m[%i] : memref<?xf32>
    toy.terminator
  } {tag}
  %tx = arith.constant 5 : index
  return
}

// -----

// The maps change their numbers, and each alias that opaque text needs is defined.
//   CHECK-DAG: #map = affine_map<(d0) -> (d0 * 2)>
//   CHECK-DAG: #map1 = affine_map<(d0) -> (d0 + 7)>
//   CHECK-DAG: #layout = #hal.layout<order = #map>
// CHECK-LABEL: func.func @aliases(%arg0: !flow.tensor<#map>)
//  CHECK-NEXT:   %0 = hal.subspan layout(#layout) by #map1 : memref<4xf32>
#map = affine_map<(d0) -> (d0 + 7)>
#map1 = affine_map<(d0) -> (d0 * 2)>
#layout = #hal.layout<order = #map1>
!buffer = memref<4xf32>
func.func @aliases(%t: !flow.tensor<#map1>) -> !buffer {
  %0 = hal.subspan layout(#layout) by #map : !buffer
  return %0 : !buffer
}

// -----

// CHECK-LABEL: util.func private @declared(%arg0: i32) -> i32
//  CHECK-NEXT: util.func public @wrapper(%arg0: i32) -> i32 attributes {pure} {
//  CHECK-NEXT:   %0 = call @declared(%arg0)
//  CHECK-NEXT:   return %0 : i32
//  CHECK-NEXT: }
util.func private @declared(%x: i32) -> i32
util.func public @wrapper(%x: i32) -> i32 attributes {pure} {
  %c0 = arith.constant 0 : i32
  %y = arith.addi %x, %c0 : i32
  %z = call @declared(%y)
  return %z : i32
}

// -----

// Which region a name belongs to cannot be told, so all of them stay text.
// CHECK-LABEL: func.func @two_regions
//  CHECK-NEXT:   %0 = stablehlo.while(%arg1 = %arg0) : i32
//  CHECK-NEXT:   cond {
//  CHECK-NEXT:     %arg2 = arith.cmpi eq, %arg1, %arg1 : i32
//  CHECK-NEXT:     stablehlo.return %arg2 : i1
//  CHECK-NEXT:   } do {
//  CHECK-NEXT:     stablehlo.return %arg1 : i32
func.func @two_regions(%x: i32) -> i32 {
  %r = stablehlo.while(%it = %x) : i32
  cond {
    %0 = arith.cmpi eq, %it, %it : i32
    stablehlo.return %0 : i1
  } do {
    stablehlo.return %it : i32
  }
  return %r : i32
}

// -----

// CHECK-LABEL: func.func @branches
//  CHECK-NEXT:   llvm.cond_br %arg0, ^bb2(%arg1 : i32),
//  CHECK-NEXT:     ^bb1
//  CHECK-NEXT: ^bb1:
//  CHECK-NEXT:   llvm.br ^bb2(%arg1 : i32)
//  CHECK-NEXT: ^bb2(%0: i32):
func.func @branches(%c: i1, %x: i32) {
  llvm.cond_br %c, ^exit(%x : i32),
    ^detour
^unreachable:
  return
^detour:
  llvm.br ^exit(%x : i32)
^exit(%unused: i32):
  return
}

// -----

// CHECK-LABEL: func.func @resources
//       CHECK: weights: "0x040000000000803F"
func.func @resources() {
  %0 = stablehlo.constant dense_resource<weights> : tensor<1xf32>
  return
}
{-# dialect_resources: { builtin: { weights: "0x040000000000803F" } } #-}

// -----

// CHECK-LABEL: func.func @older_too
//  CHECK-NEXT:   %0 = toy.number
//  CHECK-NEXT:   %1 = arith.addi %0, %0 : i32
func @older_too() -> i32 {
  %0 = toy.number
  %1 = addi %0, %0 : i32
  return %1 : i32
}
