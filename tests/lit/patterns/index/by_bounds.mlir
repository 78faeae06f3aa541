// RUN: minimlir-opt %s --canonicalize --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @counter
//       CHECK:   "test.use"(%true)
func.func @counter(%n: index) {
  affine.for %i = 0 to %n {
    %0 = index.cmp ult(%i, %n)
    "test.use"(%0) : (i1) -> ()
  }
  return
}

// The square wraps where an index has 32 bits.
// CHECK-LABEL: @depends_on_the_width
//       CHECK:   index.cmp sge
func.func @depends_on_the_width() {
  %zero = index.constant 0
  affine.for %i = 0 to 100000 {
    %square = index.mul %i, %i
    %0 = index.cmp sge(%square, %zero)
    "test.use"(%0) : (i1) -> ()
  }
  return
}
