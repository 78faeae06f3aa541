// RUN: minimlir-opt %s --canonicalize=disable-patterns=known-bits --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @counter_against_its_limits
//       CHECK:   %[[LAST:.+]] = arith.cmpi slt
//  CHECK-NEXT:   "test.use"(%true, %true, %false, %[[LAST]])
func.func @counter_against_its_limits(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %next = arith.addi %i, %c1 : index
    %0 = arith.cmpi ult, %i, %n : index
    %1 = arith.cmpi sle, %next, %n : index
    %2 = arith.cmpi eq, %n, %c0 : index
    %3 = arith.cmpi slt, %next, %n : index
    "test.use"(%0, %1, %2, %3) : (i1, i1, i1, i1) -> ()
  }
  return
}

// Near the greatest index, adding 2 wraps.
// CHECK-LABEL: @wrapping
//       CHECK:   %[[UNSURE:.+]] = arith.cmpi sgt
//  CHECK-NEXT:   "test.use"(%[[UNSURE]], %true)
func.func @wrapping(%n: index) {
  %c2 = arith.constant 2 : index
  affine.for %i = 0 to %n {
    %wraps = arith.addi %i, %c2 : index
    %exact = arith.addi %i, %c2 overflow<nsw> : index
    %0 = arith.cmpi sgt, %wraps, %i : index
    %1 = arith.cmpi sgt, %exact, %i : index
    "test.use"(%0, %1) : (i1, i1) -> ()
  }
  return
}

// Without a sign, a negative counter is huge.
// CHECK-LABEL: @unsigned
//       CHECK:   arith.cmpi ult
//       CHECK:   arith.cmpi sge
func.func @unsigned(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  affine.for %i = -1 to 4 {
    %0 = arith.cmpi ult, %i, %c4 : index
    "test.use"(%0) : (i1) -> ()
  }
  scf.for unsigned %i = %c0 to %n step %c1 {
    %0 = arith.cmpi sge, %i, %c0 : index
    "test.use"(%0) : (i1) -> ()
  }
  return
}

// CHECK-LABEL: @guards
//       CHECK:   "test.then"(%arg0, %c0)
//       CHECK:   arith.remui
//       CHECK:   "test.else"
func.func @guards(%x: index) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %above = arith.cmpi sge, %x, %c0 : index
  %below = arith.cmpi slt, %x, %c8 : index
  %inside = arith.andi %above, %below : i1
  scf.if %inside {
    %0 = arith.remui %x, %c8 : index
    %1 = arith.divsi %x, %c8 : index
    "test.then"(%0, %1) : (index, index) -> ()
  } else {
    %0 = arith.remui %x, %c8 : index
    "test.else"(%0) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @switch_cases
//       CHECK:   "test.three"(%true)
//       CHECK:   "test.other"(%false)
func.func @switch_cases(%x: index) {
  %c3 = arith.constant 3 : index
  scf.index_switch %x
  case 3 {
    %0 = arith.cmpi eq, %x, %c3 : index
    "test.three"(%0) : (i1) -> ()
    scf.yield
  }
  default {
    %0 = arith.cmpi eq, %x, %c3 : index
    "test.other"(%0) : (i1) -> ()
  }
  return
}

// CHECK-LABEL: @extrema
//       CHECK:   %[[UNSURE:.+]] = arith.minsi
//  CHECK-NEXT:   "test.use"(%arg1, %arg0, %[[UNSURE]])
func.func @extrema(%n: index) {
  %c4 = arith.constant 4 : index
  affine.for %i = 0 to %n {
    %0 = arith.minsi %n, %i : index
    %1 = arith.maxui %n, %i : index
    %2 = arith.minsi %i, %c4 : index
    "test.use"(%0, %1, %2) : (index, index, index) -> ()
  }
  return
}

// Below zero, `divsi` and `remsi` round the other way.
// CHECK-LABEL: @negative_dividends
//       CHECK:   %[[Q:.+]] = arith.divsi
//  CHECK-NEXT:   %[[R:.+]] = arith.remsi
//  CHECK-NEXT:   "test.use"(%c-1, %[[Q]], %[[R]])
//       CHECK:   "test.use"(%c1)
func.func @negative_dividends() {
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  affine.for %i = -7 to 0 step 2 {
    %0 = arith.floordivsi %i, %c8 : index
    %1 = arith.divsi %i, %c8 : index
    %2 = arith.remsi %i, %c2 : index
    "test.use"(%0, %1, %2) : (index, index, index) -> ()
  }
  affine.for %i = 1 to 8 step 2 {
    %0 = arith.remsi %i, %c2 : index
    "test.use"(%0) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @casts
//       CHECK:   %[[UNSURE:.+]] = arith.cmpi sge
//  CHECK-NEXT:   return %true, %true, %[[UNSURE]]
func.func @casts(%byte: i8) -> (i1, i1, i1) {
  %c0 = arith.constant 0 : index
  %c256 = arith.constant 256 : index
  %unsigned = arith.index_castui %byte : i8 to index
  %signed = arith.index_cast %byte : i8 to index
  %0 = arith.cmpi ult, %unsigned, %c256 : index
  %1 = arith.cmpi slt, %signed, %c256 : index
  %2 = arith.cmpi sge, %signed, %c0 : index
  return %0, %1, %2 : i1, i1, i1
}
