// RUN: minimlir-opt %s --split-input-file --allow-unregistered-dialect --inline --verify-rewrites | FileCheck %s
// RUN: minimlir-opt %s --split-input-file --allow-unregistered-dialect --inline='default-pipeline=' | FileCheck %s --check-prefix=PLAIN
// RUN: minimlir-opt %s --split-input-file --allow-unregistered-dialect --inline='inlining-threshold=0' | FileCheck %s --check-prefix=NEVER

// A private function goes with its last call, and the caller is simplified.
// CHECK-NOT: @double
// CHECK-LABEL: @chain
// CHECK-NEXT: %[[C:.*]] = arith.constant 12
// CHECK-NEXT: return %[[C]]
// PLAIN-LABEL: @chain
// PLAIN-COUNT-2: arith.addi
// NEVER: call @quadruple
func.func private @double(%x: i32) -> i32 {
  %r = arith.addi %x, %x : i32
  return %r : i32
}
func.func private @quadruple(%x: i32) -> i32 {
  %a = call @double(%x) : (i32) -> i32
  %b = call @double(%a) : (i32) -> i32
  return %b : i32
}
func.func @chain() -> i32 {
  %c = arith.constant 3 : i32
  %r = call @quadruple(%c) : (i32) -> i32
  return %r : i32
}

// -----

// A body of many blocks is spliced into a function, but does not fit into a loop.
// CHECK-LABEL: func private @pick
// CHECK-LABEL: @branches
// CHECK: cf.cond_br
// CHECK: ^bb3(%{{.*}}: i32)
// CHECK: scf.for
// CHECK-NEXT: call @pick
func.func private @print(i32)
func.func private @pick(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^yes, ^no
^yes:
  call @print(%x) : (i32) -> ()
  return %x : i32
^no:
  %y = arith.muli %x, %x : i32
  return %y : i32
}
func.func @branches(%c: i1, %x: i32, %n: index) {
  %r = call @pick(%c, %x) : (i1, i32) -> i32
  %zero = arith.constant 0 : index
  scf.for %i = %zero to %n step %n {
    %s = func.call @pick(%c, %r) : (i1, i32) -> i32
  }
  return
}

// -----

// CHECK-LABEL: @declined
// CHECK-NEXT: call @recursive
// CHECK-NEXT: call @marked
// CHECK-NEXT: call @unknown
// CHECK-NEXT: call @empty() {no_inline}
func.func @recursive() {
  call @recursive() : () -> ()
  return
}
func.func @marked() attributes {no_inline} {
  return
}
func.func @unknown() {
  "my.op"() : () -> ()
  return
}
func.func @empty() {
  return
}
func.func @declined() {
  call @recursive() : () -> ()
  call @marked() : () -> ()
  call @unknown() : () -> ()
  call @empty() {no_inline} : () -> ()
  return
}

// -----

// A function that is still named stays, and one that nothing names goes.
// CHECK: func private @named
// CHECK-NOT: @forgotten
// CHECK-LABEL: @indirect
// CHECK-NEXT: constant @named
// CHECK-NEXT: return
func.func private @named(%x: i32) -> i32 {
  return %x : i32
}
func.func private @forgotten() {
  return
}
func.func @indirect(%x: i32) -> (i32, (i32) -> i32) {
  %f = constant @named : (i32) -> i32
  %r = call_indirect %f(%x) : (i32) -> i32
  return %r, %f : i32, (i32) -> i32
}

// -----

// A cycle of calls is unrolled no further than once.
// CHECK-LABEL: @first
// CHECK: call @
func.func private @note(i32)
func.func @first(%x: i32) {
  call @note(%x) : (i32) -> ()
  call @second(%x) : (i32) -> ()
  return
}
func.func @second(%x: i32) {
  call @first(%x) : (i32) -> ()
  return
}
func.func @outside(%x: i32) {
  call @first(%x) : (i32) -> ()
  return
}

// -----

// An argument is an affine symbol; a loaded value in a loop is none.
// CHECK-LABEL: @affine
// CHECK: affine.for
// CHECK-NEXT: affine.load
// CHECK-NEXT: affine.store
// CHECK-NEXT: call @clear
func.func @clear(%m: memref<?xindex>, %at: index) {
  affine.store %at, %m[symbol(%at)] : memref<?xindex>
  return
}
func.func @affine(%m: memref<?xindex>, %n: index) {
  affine.for %i = 0 to 8 {
    %at = affine.load %m[%i] : memref<?xindex>
    func.call @clear(%m, %n) : (memref<?xindex>, index) -> ()
    func.call @clear(%m, %at) : (memref<?xindex>, index) -> ()
  }
  return
}
