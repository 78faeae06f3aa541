// RUN: minimlir-opt %s --allow-unregistered-dialect --split-input-file --verify-roundtrip --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @cases
// CHECK: -1: ^bb1,
// CHECK: 36893488147419103232: ^bb2
func.func @cases(%x: i64, %wide: i128) {
  cf.switch %x : i64, [default: ^next, 18446744073709551615: ^next, 1: ^next]
^next:
  cf.switch %wide : i128, [default: ^last, 36893488147419103232: ^last]
^last:
  return
}

// -----

func.func @too_wide(%x: i8) {
  // expected-error @below {{has a case that does not fit in 64 bits}}
  cf.switch %x : i8, [default: ^last, 18446744073709551615: ^last]
^last:
  return
}

// -----

// CHECK: a = sparse<{{\[}}[1, 1], [1, 1]], [1, 2]>
// CHECK-SAME: b = sparse<[0, 0], 3>
// CHECK-SAME: c = sparse<{{\[}}[]], 4>
// CHECK-SAME: d = sparse<0, 5>
"toy.op"() {
  a = sparse<[[1, 1], [1, 1]], [1, 2]> : tensor<2x2xi8>,
  b = sparse<[0, 0], [3, 3]> : tensor<2xi8>,
  c = sparse<[[]], [4]> : tensor<i8>,
  d = sparse<[[0, 0]], [5]> : tensor<2x2xi8>
} : () -> ()

// -----

// CHECK: %0 = "toy.same"() : () -> i32
// CHECK: "toy.same"(%0) : (i32) -> ()
%0 = "toy.same"() : () -> i32
"toy.same"(%0) : (i32) -> ()

// -----

// CHECK: vector.reduction <add>, %arg0 fastmath<fast> : vector<4xf32>
// CHECK: vector.reduction <add>, %arg0, %0 {note = #vector.kind<add>}
func.func @spellings(%v: vector<4xf32>) {
  %0 = vector.reduction <add>, %v, fastmath<fast> : vector<4xf32> into f32
  %1 = vector.reduction <add>, %v, %0 {note = #vector<kind <add>>} : vector<4xf32> into f32
  return
}

// -----

// expected-error @below {{the type 'f8E8M0FNU' has no sign, so it cannot hold -1.0}}
%0 = arith.constant -1.0 : f8E8M0FNU

// -----

// expected-error @below {{the type 'f8E8M0FNU' has no sign, so it cannot hold -2.0}}
%0 = arith.constant dense<[1.0, -2.0]> : tensor<2xf8E8M0FNU>
