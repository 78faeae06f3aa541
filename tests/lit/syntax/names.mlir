// RUN: minimlir-opt %s --allow-unregistered-dialect | FileCheck %s
// RUN: minimlir-opt %s --allow-unregistered-dialect --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// Sibling regions share numbers and names; the generic form uses each number once.
// CHECK-LABEL: @siblings
// CHECK:       %c1 = arith.constant 1 : index
// CHECK:       %0:2 = "toy.pair"
// CHECK:         %c1_0 = arith.constant 1 : index
// CHECK:         %1 = "toy.use"(%0#1, %c1_0)
// CHECK:       } else {
// CHECK:         %c1_0 = arith.constant 1 : index
// CHECK:         %1 = "toy.use"(%0#0, %c1_0)
// GENERIC:     %7 = "toy.use"(%3#1, %6)
// GENERIC:     %5 = "toy.use"(%3#0, %4)
func.func @siblings(%c: i1) {
  %one = arith.constant 1 : index
  %a, %b = "toy.pair"() : () -> (i1, i1)
  scf.if %c {
    %x = arith.constant 1 : index
    %y = "toy.use"(%b, %x) : (i1, index) -> i1
  } else {
    %x = arith.constant 1 : index
    %y = "toy.use"(%a#0, %x) : (i1, index) -> i1
  }
  return
}

// CHECK-LABEL: @forward
// CHECK:       ^bb1(%0: i1):  // 2 preds: ^bb2, ^bb2
// CHECK-NEXT:    return %1 : i32
// CHECK:       ^bb2:  // pred: ^bb0
// CHECK:       ^bb3:  // no predecessors
func.func @forward(%c: i1) -> i32 {
  cf.br ^second
^first(%unused: i1):
  return %late : i32
^second:
  %late = "toy.make"() : () -> i32
  cf.cond_br %c, ^first(%c : i1), ^first(%c : i1)
^never:
  cf.br ^end
^end:
  return %late : i32
}
