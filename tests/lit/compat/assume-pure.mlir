// RUN: minimlir-opt %s --assume-pure='tt.splat,hlo.*' --cse | FileCheck %s
// RUN: not minimlir-opt %s 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: not minimlir-opt %s --keep-unknown-ops --pass-pipeline='builtin.module(func.func(hlo.map(cse)))' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NESTED
// REFUSED: unknown dialect 'tt'; pass --keep-unknown-ops {{.*}} minimlir-import-dialect
// NESTED: a pipeline cannot run on 'hlo.map', which uses a value from outside

// CHECK-LABEL: @merged
// CHECK-NEXT: %0 = tt.splat %arg0 : i32 -> tensor<4xi32>
// CHECK-NEXT: %1 = tt.load %0
// CHECK-NEXT: %2 = tt.load %0
// CHECK-NEXT: hlo.print %0
// CHECK-NEXT: return %0
func.func @merged(%x: i32) -> tensor<4xi32> {
  %a = tt.splat %x : i32 -> tensor<4xi32>
  %b = tt.splat %x : i32 -> tensor<4xi32>
  %dead = "hlo.add"(%x, %x) : (i32, i32) -> i32
  %c = tt.load %a
  %d = tt.load %b
  hlo.print %b
  return %b : tensor<4xi32>
}

// An op goes with its region only if nothing in that has effects, and a terminator stays.
// CHECK-LABEL: @regions
// CHECK-NEXT: hlo.map
// CHECK-NEXT: memref.store
// CHECK-NEXT: hlo.return %arg0
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @regions(%x: i32, %m: memref<i32>) {
  %dead = hlo.map %x {
    hlo.return %x : i32
  }
  %kept = hlo.map %x {
    memref.store %x, %m[] : memref<i32>
    hlo.return %x : i32
  }
  return
}
