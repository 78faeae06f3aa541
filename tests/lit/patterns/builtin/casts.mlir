// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @same_types(
//  CHECK-NEXT:   return %arg0, %arg1
func.func @same_types(%a: i32, %x: f32) -> (i32, f32) {
  %0:2 = builtin.unrealized_conversion_cast %a, %x : i32, f32 to i32, f32
  return %0#0, %0#1 : i32, f32
}

// CHECK-LABEL: @there_and_back(
//  CHECK-NEXT:   return %arg0
func.func @there_and_back(%a: i32) -> i32 {
  %0:2 = builtin.unrealized_conversion_cast %a : i32 to i16, i16
  %1 = builtin.unrealized_conversion_cast %0#0, %0#1 : i16, i16 to i32
  return %1 : i32
}

// CHECK-LABEL: @back_in_another_order(
//  CHECK-NEXT:   unrealized_conversion_cast
//  CHECK-NEXT:   unrealized_conversion_cast
func.func @back_in_another_order(%a: i32) -> i32 {
  %0:2 = builtin.unrealized_conversion_cast %a : i32 to i16, i16
  %1 = builtin.unrealized_conversion_cast %0#1, %0#0 : i16, i16 to i32
  return %1 : i32
}

// CHECK-LABEL: @on_to_another_type(
//  CHECK-NEXT:   unrealized_conversion_cast
//  CHECK-NEXT:   unrealized_conversion_cast
func.func @on_to_another_type(%a: i32) -> index {
  %0 = builtin.unrealized_conversion_cast %a : i32 to f32
  %1 = builtin.unrealized_conversion_cast %0 : f32 to index
  return %1 : index
}
