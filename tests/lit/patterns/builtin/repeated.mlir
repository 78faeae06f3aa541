// RUN: minimlir-opt %s --load-plugin %S/repeated_ops.py --canonicalize | FileCheck %s

// CHECK-LABEL: @involution
// CHECK-NEXT: %0 = twice.flip %arg0 {axis = 1 : i64}
// CHECK-NEXT: %1 = twice.flip %0
// CHECK-NEXT: return %arg0, %1
func.func @involution(%x: i8) -> (i8, i8) {
  %a = twice.flip %x : i8
  %b = twice.flip %a : i8
  %c = twice.flip %x {axis = 1} : i8
  %d = twice.flip %c : i8
  return %b, %d : i8, i8
}

// CHECK-LABEL: @idempotent
// CHECK-NEXT: %0 = twice.sort %arg0
// CHECK-NEXT: %1 = twice.meet %arg0, %0
// CHECK-NEXT: return %0, %arg0, %1
func.func @idempotent(%x: i8) -> (i8, i8, i8) {
  %a = twice.sort %x : i8
  %b = twice.sort %a : i8
  %c = twice.meet %x, %x : i8, i8
  %d = twice.meet %x, %b : i8, i8
  return %b, %c, %d : i8, i8, i8
}
