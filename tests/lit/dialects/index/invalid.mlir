// RUN: minimlir-opt %s --split-input-file --verify-diagnostics

func.func @sum_of_integers(%a: i32) {
  // expected-error @+1 {{expects its 'lhs' to be of index type, found 'i32'}}
  %0 = "index.add"(%a, %a) : (i32, i32) -> i32
  return
}

// -----

func.func @cast_without_index(%a: i32) {
  // expected-error @+1 {{expects one index and one integer type, found 'i32' and 'i64'}}
  %0 = index.casts %a : i32 to i64
  return
}

// -----

func.func @cast_of_float(%x: f32) {
  // expected-error @+1 {{expects its 'source' to be an integer or an index, found 'f32'}}
  %0 = index.castu %x : f32 to index
  return
}

// -----

func.func @unknown_predicate(%n: index) {
  // expected-error @+1 {{expected one of eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge, found 'lt'}}
  %0 = index.cmp lt(%n, %n)
  return
}

// -----

func.func @constant_of_fixed_width() {
  // expected-error @+1 {{has a bad 'value': expected a constant of type index, found 1 : i32}}
  %0 = "index.constant"() <{value = 1 : i32}> : () -> index
  return
}

// -----

func.func @constant_too_great() {
  // expected-error @+1 {{this integer does not fit in 64 bits}}
  %0 = index.constant 18446744073709551616
  return
}

// -----

func.func @number_for_a_bit() {
  // expected-error @+1 {{has a bad 'value': expected a constant of type i1, found 1 : i32}}
  %0 = "index.bool.constant"() <{value = 1 : i32}> : () -> i1
  return
}
