// RUN: minimlir-opt %s --split-input-file --allow-unregistered-dialect --sccp --verify-rewrites | FileCheck %s

// The value is 1 only if the branch that would change it is never taken.
// CHECK-LABEL: @hopeful
// CHECK: return %c1_i32
func.func @hopeful(%more: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^head(%one : i32)
^head(%x: i32):
  %same = arith.cmpi eq, %x, %one : i32
  cf.cond_br %same, ^latch(%x : i32), ^change
^change:
  %y = arith.addi %x, %one : i32
  cf.br ^latch(%y : i32)
^latch(%z: i32):
  cf.cond_br %more, ^head(%z : i32), ^exit
^exit:
  return %z : i32
}

// CHECK-LABEL: @switch
// CHECK: return %c7_i32
func.func @switch(%other: i32) -> i32 {
  %flag = arith.constant -2 : i8
  %seven = arith.constant 7 : i32
  cf.switch %flag : i8, [default: ^other, -2: ^end(%seven : i32)]
^other:
  cf.br ^end(%other : i32)
^end(%r: i32):
  return %r : i32
}

// CHECK-LABEL: @regions
// CHECK: %[[R:.*]]:2 = scf.for
// CHECK: return %c1, %[[R]]#1, %c1
func.func @regions(%n: index) -> (index, index, index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %true = arith.constant true
  %r:2 = scf.for %i = %zero to %n step %one iter_args(%a = %one, %b = %one) -> (index, index) {
    %square = arith.muli %a, %a : index
    %sum = arith.addi %b, %a : index
    scf.yield %square, %sum : index, index
  }
  %s = scf.if %true -> index {
    scf.yield %r#0 : index
  } else {
    scf.yield %n : index
  }
  return %r#0, %r#1, %s : index, index, index
}

// CHECK-LABEL: @while
// CHECK: return %c5_i32
func.func @while() -> i32 {
  %five = arith.constant 5 : i32
  %r = scf.while (%x = %five) : (i32) -> i32 {
    %go = arith.cmpi ne, %x, %five : i32
    scf.condition(%go) %x : i32
  } do {
  ^bb0(%y: i32):
    %next = arith.addi %y, %five : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// The result of a reduction is not what an iteration yields.
// CHECK-LABEL: @reduction
// CHECK: %[[R:.*]] = affine.parallel
// CHECK: return %[[R]]
func.func @reduction() -> i32 {
  %one = arith.constant 1 : i32
  %r = affine.parallel (%i) = (0) to (4) reduce ("addi") -> i32 {
    affine.yield %one : i32
  }
  return %r : i32
}

// -----

// Only a private function, and one that nothing else names, knows all of its callers.
// CHECK-LABEL: func private @hidden
// CHECK: return %c4_i32
// CHECK-LABEL: func @public
// CHECK: return %arg0
// CHECK-LABEL: func private @escaping
// CHECK: return %arg0
// CHECK-LABEL: @caller
// CHECK: return %c4_i32, %1, %2
func.func private @hidden(%x: i32) -> i32 {
  %r = arith.addi %x, %x : i32
  return %r : i32
}
func.func @public(%x: i32) -> i32 {
  return %x : i32
}
func.func private @escaping(%x: i32) -> i32 {
  return %x : i32
}
func.func @caller() -> (i32, i32, i32) {
  %two = arith.constant 2 : i32
  %a = call @hidden(%two) : (i32) -> i32
  %b = call @public(%two) : (i32) -> i32
  %c = call @escaping(%two) : (i32) -> i32
  "my.register"() {handler = @escaping} : () -> ()
  return %a, %b, %c : i32, i32, i32
}
