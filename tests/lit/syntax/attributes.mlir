// RUN: minimlir-opt %s --allow-unregistered-dialect --split-input-file | FileCheck %s
// RUN: minimlir-opt %s --allow-unregistered-dialect --split-input-file | minimlir-opt --allow-unregistered-dialect --split-input-file | FileCheck %s

// CHECK: a = -1 : i8, b = 255 : ui8, c = true, d = 16 : i64, e = -170141183460469231731687303715884105728 : i128
"toy.integers"() {a = 255 : i8, b = 0xFF : ui8, c = -1 : i1, d = 0x10, e = 0x80000000000000000000000000000000 : i128} : () -> ()

// CHECK: a = -0.000000e+00 : f32, b = 0x7FC00001 : f32, c = 1.401300e-45 : f32, d = 0x7C00 : f16, e = 0.333333343 : f32
"toy.floats"() {a = -0.0 : f32, b = 0x7FC00001 : f32, c = 0x1 : f32, d = 70000.0 : f16, e = 0.33333333333 : f32} : () -> ()

// CHECK: {"a b" = "\0A\22\\\FF\C3\A9", c = [1, 2 : i32, 1.500000e+00, unit], d = @a::@"b c", flag}
"toy.words"() {flag = unit, d = @"a"::@"b c", c = [1 : i64, 2 : i32, 1.5, unit], "a b" = "\n\"\\\FFé"} : () -> ()

// CHECK: a = dense<7> : tensor<2xi8>, b = dense<[1, 2]> : tensor<2xi16>, c = dense<[true, false]> : tensor<2xui1>, d = dense<> : tensor<0xf32>
"toy.dense"() {a = dense<[7, 7]> : tensor<2xi8>, b = dense<"0x01000200"> : tensor<2xi16>, c = dense<[1, 0]> : tensor<2xui1>, d = dense<[]> : tensor<0xf32>} : () -> ()

// CHECK: a = dense<(1,-2)> : tensor<2xcomplex<i8>>
// CHECK-SAME: b = sparse<1, 5> : tensor<3xi32>, c = array<i8: -1, 3>
"toy.others"() {a = dense<(1, -2)> : tensor<2xcomplex<i8>>, b = sparse<[[1]], [5]> : tensor<3xi32>, c = array<i8: 255, 3>} : () -> ()

// CHECK: {a = #toy.pair<1,  "a>"> : i32, b = #toy.word, c = #toy<"x y">, d = #toy.typed : f32} : () -> !toy.box<(i1) -> [i2]>
%0 = "toy.foreign"() {a = #toy<pair<1,  "a>">> : i32, b = #toy<word>, c = #toy<"x y">, d = #toy.typed : f32} : () -> !toy.box<(i1) -> [i2]>

// -----

// Distinct attributes count in the order of the text, aliases first.
// CHECK: #distinct = distinct[0]<1 : i64>
// CHECK: a = [distinct[1]<>, #distinct, #distinct]
"toy.op"() {a = [distinct[9]<>, distinct[4]<1>, distinct[4]<1>]} : () -> ()

// -----

// Maps come before sets. The properties of an unknown op use aliases but make none.
// CHECK:      #map = affine_map<(d0) -> (d0 + 1)>
// CHECK-NEXT: #set = affine_set<(d0) : (-d0 + 3 >= 0)>
// CHECK:      <{p = [#map, affine_map<() -> (2)>]}> {a = #set, b = #map}
#next = affine_map<(i) -> (1 + i)>
"toy.op"() <{p = [#next, affine_map<() -> (2)>]}> {a = affine_set<(i) : (i <= 3)>, b = #next} : () -> ()

// -----

// CHECK:      dense_resource<used> : tensor<1xi32>
// CHECK:      dialect_resources: {
// CHECK-NEXT:   builtin: {
// CHECK-NEXT:     used: "0x04000000AB000000"
// CHECK-NEXT:   }
"toy.op"() {a = dense_resource<used> : tensor<1xi32>} : () -> ()
{-# dialect_resources: { builtin: { unused: "0x0400000001", used: "0x04000000ab000000" } } #-}

// -----

// An inherent attribute may stand among the others; the property wins.
// CHECK: %c1_i32 = arith.constant {note} 1 : i32
// CHECK: %c3_i32 = arith.constant {note} 3 : i32
%0 = "arith.constant"() <{value = 1 : i32}> {value = 2 : i32, note} : () -> i32
%1 = arith.constant {note} 3 : i32
