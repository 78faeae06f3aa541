// RUN: minimlir-opt %s --allow-unregistered-dialect --canonicalize | FileCheck %s
// RUN: minimlir-opt %s --allow-unregistered-dialect --canonicalize="disable-patterns=dead-op,gather-constants" | FileCheck %s --check-prefix=OFF

// A constant stays if only constants come before it; any other moves to the very front.
// CHECK-LABEL: @constants
// CHECK-NEXT:  %c4 =
// CHECK-NEXT:  %c3 =
// CHECK-NEXT:  %c1 =
// CHECK-NEXT:  %c2 =
// CHECK-NEXT:  "toy.use"(%c1, %c2)
// CHECK-NEXT:  "toy.use"(%c3, %c4, %c1)
// OFF-LABEL:   @constants
// OFF:         "toy.use"(%c3, %c4, %c1_0)
func.func @constants() {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  "toy.use"(%one, %two) : (index, index) -> ()
  %three = arith.constant 3 : index
  %four = arith.constant 4 : index
  %again = arith.constant 1 : index
  "toy.use"(%three, %four, %again) : (index, index, index) -> ()
  return
}

// An unknown op may be isolated, so constants stay inside it.
// CHECK-LABEL: @unknown_region
// CHECK-NEXT:  "toy.region"
// CHECK-NEXT:    arith.constant
func.func @unknown_region() {
  "toy.region"() ({
    %c = arith.constant 1 : index
    "toy.use"(%c) : (index) -> ()
  }) : () -> ()
  return
}

// CHECK-LABEL: @dead
// CHECK-NEXT:  "toy.effect"
// CHECK-NEXT:  memref.store
// CHECK-NEXT:  return
// OFF-LABEL:   @dead
// OFF:         memref.load
func.func @dead(%m: memref<f32>, %x: f32) {
  %loaded = memref.load %m[] : memref<f32>
  %doubled = arith.addf %loaded, %loaded : f32
  %unused = "toy.effect"() : () -> f32
  memref.store %x, %m[] : memref<f32>
  return
}

// The counter only feeds itself; the flag decides a branch.
// CHECK-LABEL: @dead_loop_value
// CHECK-NOT:   arith.addi
// CHECK:       ^bb1(%{{[0-9]+}}: i1):
// CHECK-NOT:   arith.addi
// CHECK-NOT:   toy.never
// CHECK:       return
func.func @dead_loop_value(%start: i32, %flag: i1) {
  cf.br ^loop(%start, %flag : i32, i1)
^loop(%count: i32, %go: i1):
  %next = arith.addi %count, %start : i32
  %more = "toy.decide"(%go) : (i1) -> i1
  cf.cond_br %more, ^loop(%next, %more : i32, i1), ^end
^unreachable:
  "toy.never"() : () -> ()
  cf.br ^end
^end:
  return
}

// An unknown branch may fill arguments by their places, so only the last ones can go.
// CHECK-LABEL: @arguments_after_an_unknown_branch
// CHECK:       ^bb1(%{{[0-9]+}}: i8, %{{[0-9]+}}: i16):
func.func @arguments_after_an_unknown_branch() -> i16 {
  "toy.jump"()[^next] : () -> ()
^next(%first: i8, %second: i16, %third: i32):
  return %second : i16
}
