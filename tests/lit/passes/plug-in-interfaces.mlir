// RUN: minimlir-opt %s --load-plugin %S/toy_interfaces.py --canonicalize --explain 2> %t | FileCheck %s --check-prefix=CANON
// RUN: FileCheck %s --check-prefix=WHY < %t
// RUN: minimlir-opt %s --load-plugin %S/toy_interfaces.py --loop-invariant-code-motion | FileCheck %s --check-prefix=HOIST
// RUN: minimlir-opt %s --load-plugin %S/toy_interfaces.py --sccp | FileCheck %s --check-prefix=SCCP
// RUN: minimlir-opt %s --load-plugin %S/toy_interfaces.py --inline | FileCheck %s --check-prefix=INLINE

// A modulus of zero is undefined, and the loop may never run.
// HOIST-LABEL: @hoisting
// HOIST-NEXT: modulus = 8
// HOIST-NEXT: toy.repeat
// HOIST-NEXT: ^bb0
// HOIST-NEXT: modulus = 0
func.func @hoisting(%m: memref<?xindex>, %n: index) {
  "toy.repeat"(%n) ({
  ^bb0(%i: index):
    %safe = "toy.wrap"(%n) <{modulus = 8}> : (index) -> index
    %unsafe = "toy.wrap"(%n) <{modulus = 0}> : (index) -> index
    memref.store %safe, %m[%unsafe] : memref<?xindex>
    "toy.yield"() : () -> ()
  }) : (index) -> ()
  return
}

// CANON-LABEL: @bounds
// CANON: ^bb0(%[[I:.*]]: index):
// CANON-NEXT: %[[W:.*]] = "toy.wrap"
// CANON-NEXT: memref.store %[[W]], %arg0[%[[I]]]
// CANON: toy.if_positive
// CANON-NEXT: toy.yield"(%arg1)
// CANON: toy.yield"(%c0)
// WHY: because 0 <= %i < %n
// WHY: because %w = wrap(%n)
// WHY: because region 0 of toy.if_positive(%n) runs
func.func @bounds(%m: memref<?xindex>, %n: index) -> index {
  "toy.repeat"(%n) ({
  ^bb0(%i: index):
    %at = affine.min affine_map<(d0)[s0] -> (d0, s0)>(%i)[%n]
    %w = "toy.wrap"(%n) <{modulus = 8}> : (index) -> index
    %small = affine.min affine_map<()[s0] -> (s0, 7)>()[%w]
    memref.store %small, %m[%at] : memref<?xindex>
    "toy.yield"() : () -> ()
  }) : (index) -> ()
  %r = "toy.if_positive"(%n) ({
    %a = affine.max affine_map<()[s0] -> (s0, 0)>()[%n]
    "toy.yield"(%a) : (index) -> ()
  }, {
    %b = affine.max affine_map<()[s0] -> (s0, 0)>()[%n]
    "toy.yield"(%b) : (index) -> ()
  }) : (index) -> index
  return %r : index
}

// Of four values, one is unused, one only feeds itself, and one never changes.
// CANON-LABEL: @carried
// CANON: %[[R:.*]] = "toy.repeat"(%arg0, %c1) ({
// CANON-NEXT: ^bb0(%{{[a-z0-9]*}}: index, %{{[a-z0-9]*}}: index):
// CANON-NEXT: arith.addi
// CANON-NEXT: toy.yield
// CANON: return %[[R]], %c1
// SCCP-LABEL: @carried
// SCCP: return %0#0, %c1
func.func @carried(%n: index) -> (index, index) {
  %one = arith.constant 1 : index
  %r:4 = "toy.repeat"(%n, %one, %n, %n, %one) ({
  ^bb0(%i: index, %sum: index, %unused: index, %power: index, %same: index):
    %next = arith.addi %sum, %i : index
    %square = arith.muli %power, %power : index
    "toy.yield"(%next, %i, %square, %same) : (index, index, index, index) -> ()
  }) : (index, index, index, index, index) -> (index, index, index, index)
  return %r#0, %r#3 : index, index
}

// CANON-LABEL: @fixed_arity
// CANON: = "toy.accumulate"(%arg1)
func.func @fixed_arity(%m: memref<index>, %n: index) {
  %r = "toy.accumulate"(%n) ({
  ^bb0(%x: index):
    memref.store %n, %m[] : memref<index>
    "toy.yield"(%n) : (index) -> ()
  }) : (index) -> index
  return
}

// SCCP-LABEL: @calling
// SCCP: return %c9
// INLINE-NOT: toy.routine
// INLINE-LABEL: @calling
// INLINE-NEXT: arith.constant 9
// INLINE-NEXT: return
"toy.routine"() <{sym_name = "square", sym_visibility = "private"}> ({
^bb0(%x: index):
  %r = arith.muli %x, %x : index
  "toy.yield"(%r) : (index) -> ()
}) : () -> ()
func.func @calling() -> index {
  %three = arith.constant 3 : index
  %r = "toy.invoke"(%three) <{routine = @square}> : (index) -> index
  return %r : index
}
