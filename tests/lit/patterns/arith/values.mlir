// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @wrapping_elements(
//  CHECK-NEXT:   arith.constant dense<[-56, -28]>
//  CHECK-NEXT:   return %cst
func.func @wrapping_elements() -> vector<2xi8> {
  %0 = arith.constant dense<[100, -128]> : vector<2xi8>
  %1 = arith.constant dense<100> : vector<2xi8>
  %2 = arith.addi %0, %1 : vector<2xi8>
  return %2 : vector<2xi8>
}

// CHECK-LABEL: @quotients_round_their_way(
//       CHECK:   return %c-3_i8, %c-4_i8, %c125_i8, %c-1_i8
func.func @quotients_round_their_way() -> (i8, i8, i8, i8) {
  %0 = arith.constant -7 : i8
  %1 = arith.constant 2 : i8
  %2 = arith.divsi %0, %1 : i8
  %3 = arith.floordivsi %0, %1 : i8
  %4 = arith.ceildivui %0, %1 : i8
  %5 = arith.remsi %0, %1 : i8
  return %2, %3, %4, %5 : i8, i8, i8, i8
}

// CHECK-LABEL: @undefined(
//       CHECK:   arith.divsi
//  CHECK-NEXT:   arith.remui
//  CHECK-NEXT:   arith.shli
//  CHECK-NEXT:   arith.ceildivsi
func.func @undefined() -> (i8, i8, i8, i8) {
  %least = arith.constant -128 : i8
  %minus_one = arith.constant -1 : i8
  %c0 = arith.constant 0 : i8
  %c8 = arith.constant 8 : i8
  %0 = arith.divsi %least, %minus_one : i8
  %1 = arith.remui %c8, %c0 : i8
  %2 = arith.shli %c8, %c8 : i8
  %3 = arith.ceildivsi %least, %minus_one : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

// CHECK-LABEL: @one_undefined_element(
//       CHECK:   arith.floordivsi
func.func @one_undefined_element() -> vector<2xi8> {
  %0 = arith.constant dense<[0, 2]> : vector<2xi8>
  %1 = arith.floordivsi %0, %0 : vector<2xi8>
  return %1 : vector<2xi8>
}

// CHECK-LABEL: @least_rounded_up(
//       CHECK:   return %c-42_i8
func.func @least_rounded_up() -> i8 {
  %least = arith.constant -128 : i8
  %c3 = arith.constant 3 : i8
  %0 = arith.ceildivsi %least, %c3 : i8
  return %0 : i8
}

// CHECK-LABEL: @poison_spreads(
//  CHECK-NEXT:   %0 = ub.poison : f32
//  CHECK-NEXT:   return %0
func.func @poison_spreads(%a: i32) -> f32 {
  %poison = ub.poison : i32
  %0 = arith.addi %a, %poison : i32
  %1 = arith.shli %0, %a : i32
  %2 = arith.sitofp %1 : i32 to f32
  return %2 : f32
}

// 2049 lies between two f16 numbers, and the tie goes to the even one.
// CHECK-LABEL: @sum_rounds_in_its_format(
//  CHECK-NEXT:   arith.constant 2.048000e+03 : f16
//  CHECK-NEXT:   return
func.func @sum_rounds_in_its_format() -> f16 {
  %0 = arith.constant 2048.0 : f16
  %1 = arith.constant 1.0 : f16
  %2 = arith.addf %0, %1 : f16
  return %2 : f16
}

// CHECK-LABEL: @remainder_has_sign_of_dividend(
//  CHECK-NEXT:   arith.constant 2.000000e+00
//  CHECK-NEXT:   return
func.func @remainder_has_sign_of_dividend() -> f32 {
  %0 = arith.constant 5.0 : f32
  %1 = arith.constant -3.0 : f32
  %2 = arith.remf %0, %1 : f32
  return %2 : f32
}

// CHECK-LABEL: @negated_zero(
//  CHECK-NEXT:   arith.constant -0.000000e+00
//  CHECK-NEXT:   return
func.func @negated_zero() -> f32 {
  %0 = arith.constant 0.0 : f32
  %1 = arith.negf %0 : f32
  return %1 : f32
}

// CHECK-LABEL: @carry(
//       CHECK:   return %c-112_i8, %true
func.func @carry() -> (i8, i1) {
  %0 = arith.constant 200 : i8
  %sum, %carry = arith.addui_extended %0, %0 : i8, i1
  return %sum, %carry : i8, i1
}

// CHECK-LABEL: @high_halves(
//       CHECK:   return %c-6_i8, %c-1_i8, %c2_i8
func.func @high_halves() -> (i8, i8, i8) {
  %0 = arith.constant -2 : i8
  %1 = arith.constant 3 : i8
  %2:2 = arith.mulsi_extended %0, %1 : i8
  %3:2 = arith.mului_extended %0, %1 : i8
  return %2#0, %2#1, %3#1 : i8, i8, i8
}

// CHECK-LABEL: @comparison_reads_the_sign(
//       CHECK:   return %true, %false
func.func @comparison_reads_the_sign() -> (i1, i1) {
  %0 = arith.constant -1 : i8
  %1 = arith.constant 1 : i8
  %2 = arith.cmpi slt, %0, %1 : i8
  %3 = arith.cmpi ult, %0, %1 : i8
  return %2, %3 : i1, i1
}

// CHECK-LABEL: @nan_is_unordered(
//       CHECK:   return %true, %false
func.func @nan_is_unordered(%x: f32) -> (i1, i1) {
  %nan = arith.constant 0x7FC00000 : f32
  %0 = arith.cmpf une, %x, %nan : f32
  %1 = arith.cmpf one, %x, %nan : f32
  return %0, %1 : i1, i1
}

// CHECK-LABEL: @compared_elements(
//  CHECK-NEXT:   arith.constant dense<[true, false]>
//  CHECK-NEXT:   return
func.func @compared_elements() -> vector<2xi1> {
  %0 = arith.constant dense<[-0.0, 1.0]> : vector<2xf32>
  %1 = arith.constant dense<0.0> : vector<2xf32>
  %2 = arith.cmpf oeq, %0, %1 : vector<2xf32>
  return %2 : vector<2xi1>
}

// CHECK-LABEL: @selected_elements(
//  CHECK-NEXT:   arith.constant dense<[9, 2]>
//  CHECK-NEXT:   return
func.func @selected_elements() -> vector<2xi8> {
  %mask = arith.constant dense<[false, true]> : vector<2xi1>
  %0 = arith.constant dense<[1, 2]> : vector<2xi8>
  %1 = arith.constant dense<9> : vector<2xi8>
  %2 = arith.select %mask, %0, %1 : vector<2xi1>, vector<2xi8>
  return %2 : vector<2xi8>
}

// CHECK-LABEL: @casts(
//       CHECK:   return %c255_i16, %c-1, %c-2_i8, %c-16000_i16
func.func @casts() -> (i16, index, i8, i16) {
  %0 = arith.constant -1 : i8
  %1 = arith.constant -2.75 : f16
  %2 = arith.extui %0 : i8 to i16
  %3 = arith.index_cast %0 : i8 to index
  %4 = arith.fptosi %1 : f16 to i8
  %5 = arith.bitcast %1 : f16 to i16
  return %2, %3, %4, %5 : i16, index, i8, i16
}

// CHECK-LABEL: @casts_that_lose_the_number(
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   arith.fptoui
//  CHECK-NEXT:   arith.truncf
func.func @casts_that_lose_the_number() -> (i8, f16) {
  %0 = arith.constant 300.1 : f32
  %1 = arith.fptoui %0 : f32 to i8
  %2 = arith.truncf %0 : f32 to f16
  return %1, %2 : i8, f16
}

// CHECK-LABEL: @infinity_has_no_narrow_form(
//  CHECK-NEXT:   arith.constant
//  CHECK-NEXT:   arith.truncf
func.func @infinity_has_no_narrow_form() -> f4E2M1FN {
  %inf = arith.constant 0x7F800000 : f32
  %0 = arith.truncf %inf : f32 to f4E2M1FN
  return %0 : f4E2M1FN
}
