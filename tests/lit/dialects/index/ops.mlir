// RUN: minimlir-opt %s | FileCheck %s
// RUN: minimlir-opt %s --mlir-print-op-generic | minimlir-opt | FileCheck %s

// CHECK-LABEL: @constants
//  CHECK-NEXT:   %idx-3 = index.constant -3
//  CHECK-NEXT:   %false = index.bool.constant {tag} false
//  CHECK-NEXT:   %0 = index.sizeof
func.func @constants() {
  %0 = index.constant -3
  %1 = index.bool.constant {tag} false
  %2 = index.sizeof
  return
}

// CHECK-LABEL: @arithmetic
//  CHECK-NEXT:   %0 = index.add %arg0, %arg1
//  CHECK-NEXT:   %1 = index.sub %arg0, %arg1
//  CHECK-NEXT:   %2 = index.mul %arg0, %arg1
//  CHECK-NEXT:   %3 = index.divs %arg0, %arg1
//  CHECK-NEXT:   %4 = index.divu %arg0, %arg1
//  CHECK-NEXT:   %5 = index.ceildivs %arg0, %arg1
//  CHECK-NEXT:   %6 = index.ceildivu %arg0, %arg1
//  CHECK-NEXT:   %7 = index.floordivs %arg0, %arg1
//  CHECK-NEXT:   %8 = index.rems %arg0, %arg1
//  CHECK-NEXT:   %9 = index.remu %arg0, %arg1
//  CHECK-NEXT:   %10 = index.maxs %arg0, %arg1
//  CHECK-NEXT:   %11 = index.maxu %arg0, %arg1
//  CHECK-NEXT:   %12 = index.mins %arg0, %arg1
//  CHECK-NEXT:   %13 = index.minu %arg0, %arg1
//  CHECK-NEXT:   %14 = index.shl %arg0, %arg1
//  CHECK-NEXT:   %15 = index.shrs %arg0, %arg1
//  CHECK-NEXT:   %16 = index.shru %arg0, %arg1
//  CHECK-NEXT:   %17 = index.and %arg0, %arg1
//  CHECK-NEXT:   %18 = index.or %arg0, %arg1
//  CHECK-NEXT:   %19 = index.xor %arg0, %arg1
func.func @arithmetic(%n: index, %m: index) {
  %0 = index.add %n, %m
  %1 = index.sub %n, %m
  %2 = index.mul %n, %m
  %3 = index.divs %n, %m
  %4 = index.divu %n, %m
  %5 = index.ceildivs %n, %m
  %6 = index.ceildivu %n, %m
  %7 = index.floordivs %n, %m
  %8 = index.rems %n, %m
  %9 = index.remu %n, %m
  %10 = index.maxs %n, %m
  %11 = index.maxu %n, %m
  %12 = index.mins %n, %m
  %13 = index.minu %n, %m
  %14 = index.shl %n, %m
  %15 = index.shrs %n, %m
  %16 = index.shru %n, %m
  %17 = index.and %n, %m
  %18 = index.or %n, %m
  %19 = index.xor %n, %m
  return
}

// CHECK-LABEL: @comparisons_and_casts
//  CHECK-NEXT:   %0 = index.cmp ule(%arg1, %arg2) {tag}
//  CHECK-NEXT:   %1 = index.casts %arg1 : index to si8
//  CHECK-NEXT:   %2 = index.castu %arg0 : i32 to index
func.func @comparisons_and_casts(%a: i32, %n: index, %m: index) {
  %0 = index.cmp ule(%n, %m) {tag}
  %1 = index.casts %n : index to si8
  %2 = index.castu %a : i32 to index
  return
}
