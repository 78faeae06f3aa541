// RUN: minimlir-opt %s --split-input-file --verify-diagnostics

func.func @float_sum_of_integers(%a: i32) {
  // expected-error @+1 {{expects its 'lhs' to be a float, or a vector or tensor of those, found 'i32'}}
  %0 = arith.addf %a, %a : i32
  return
}

// -----

func.func @integer_sum_of_floats(%x: f32) {
  // expected-error @+1 {{expects its 'lhs' to be a signless integer or an index, or a vector or tensor of those, found 'f32'}}
  %0 = arith.addi %x, %x : f32
  return
}

// -----

func.func @signed_operands(%s: si32) {
  // expected-error @+1 {{expects its 'lhs' to be a signless integer or an index, or a vector or tensor of those, found 'si32'}}
  %0 = arith.muli %s, %s : si32
  return
}

// -----

func.func @sum_of_memrefs(%buffer: memref<2xi32>) {
  // expected-error @+1 {{expects its 'lhs' to be a signless integer or an index, or a vector or tensor of those, found 'memref<2xi32>'}}
  %0 = arith.addi %buffer, %buffer : memref<2xi32>
  return
}

// -----

func.func @mixed_operands(%a: i32, %n: index) {
  // expected-error @+1 {{expects its 'rhs' to have the type 'i32', found 'index'}}
  %0 = "arith.subi"(%a, %n) : (i32, index) -> i32
  return
}

// -----

func.func @other_result_type(%x: f32) {
  // expected-error @+1 {{expects its 'result' to have the type 'f32', found 'f64'}}
  %0 = "arith.negf"(%x) : (f32) -> f64
  return
}

// -----

func.func @unknown_overflow_flag(%a: i32) {
  // expected-error @+1 {{expected #arith.overflow<nsw | nuw>, found #arith.overflow<wrap>}}
  %0 = arith.addi %a, %a overflow<wrap> : i32
  return
}

// -----

func.func @unknown_fastmath_flag(%x: f32) {
  // expected-error @+1 {{expected #arith.fastmath<reassoc | nnan | ninf | nsz | arcp | contract | afn>, found #arith.fastmath<quick>}}
  %0 = arith.mulf %x, %x fastmath<quick> : f32
  return
}

// -----

func.func @unknown_predicate(%a: i32) {
  // expected-error @+1 {{expected one of eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge, found 'olt'}}
  %0 = arith.cmpi olt, %a, %a : i32
  return
}

// -----

func.func @predicate_out_of_range(%a: i32) {
  // expected-error @+1 {{has a bad 'predicate': expected one of eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge, found 10 : i64}}
  %0 = "arith.cmpi"(%a, %a) <{predicate = 10}> : (i32, i32) -> i1
  return
}

// -----

func.func @missing_predicate(%x: f32) {
  // expected-error @+1 {{needs the attribute 'predicate'}}
  %0 = "arith.cmpf"(%x, %x) : (f32, f32) -> i1
  return
}

// -----

func.func @comparison_loses_shape(%v: vector<2xi32>) {
  // expected-error @+1 {{expects its 'result' to have the type 'vector<2xi1>', found 'i1'}}
  %0 = "arith.cmpi"(%v, %v) <{predicate = 0}> : (vector<2xi32>, vector<2xi32>) -> i1
  return
}

// -----

func.func @condition_of_other_shape(%mask: vector<3xi1>, %v: vector<2xi32>) {
  // expected-error @+1 {{expects a condition that is 'i1' or has the shape of 'vector<2xi32>', found 'vector<3xi1>'}}
  %0 = arith.select %mask, %v, %v : vector<3xi1>, vector<2xi32>
  return
}

// -----

func.func @condition_is_no_bit(%a: i32, %x: f32) {
  // expected-error @+1 {{expects its 'condition' to be i1, or a vector or tensor of those, found 'i32'}}
  %0 = arith.select %a, %x, %x : i32, f32
  return
}

// -----

func.func @constant_string() {
  // expected-error @+1 {{expects an integer, a float or the elements of a tensor or vector, found "one"}}
  %0 = "arith.constant"() <{value = "one"}> : () -> i32
  return
}

// -----

func.func @constant_of_other_type() {
  // expected-error @+1 {{expects its 'result' to have the type 'i32', found 'i64'}}
  %0 = "arith.constant"() <{value = 1 : i32}> : () -> i64
  return
}

// -----

func.func @constant_with_sign() {
  // expected-error @+1 {{expects a signless integer, found 'ui8'}}
  %0 = arith.constant 1 : ui8
  return
}

// -----

func.func @scalable_constant_list() {
  // expected-error @+1 {{expects one value for all elements of the scalable 'vector<[2]xi8>'}}
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}

// -----

func.func @extension_to_same_width(%a: i32) {
  // expected-error @+1 {{expects result elements wider than those of 'i32', found 'i32'}}
  %0 = arith.extsi %a : i32 to i32
  return
}

// -----

func.func @extension_of_index(%n: index) {
  // expected-error @+1 {{expects its 'source' to be a signless integer, or a vector or tensor of those, found 'index'}}
  %0 = arith.extui %n : index to i128
  return
}

// -----

func.func @truncation_to_wider(%a: i32) {
  // expected-error @+1 {{expects result elements narrower than those of 'i32', found 'i64'}}
  %0 = arith.trunci %a : i32 to i64
  return
}

// -----

func.func @float_extension_to_narrower(%x: f32) {
  // expected-error @+1 {{expects result elements wider than those of 'f32', found 'f16'}}
  %0 = arith.extf %x : f32 to f16
  return
}

// -----

func.func @float_truncation_to_same_width(%h: f16) {
  // expected-error @+1 {{expects result elements narrower than those of 'f16', found 'bf16'}}
  %0 = arith.truncf %h : f16 to bf16
  return
}

// -----

func.func @cast_changes_shape(%v: vector<2xi32>) {
  // expected-error @+1 {{can change only the type of the elements, but casts 'vector<2xi32>' to 'vector<3xf32>'}}
  %0 = arith.sitofp %v : vector<2xi32> to vector<3xf32>
  return
}

// -----

func.func @cast_changes_container(%v: vector<2xf32>) {
  // expected-error @+1 {{can change only the type of the elements, but casts 'vector<2xf32>' to 'tensor<2xi32>'}}
  %0 = arith.fptosi %v : vector<2xf32> to tensor<2xi32>
  return
}

// -----

func.func @cast_forgets_size(%v: tensor<2xi32>) {
  // expected-error @+1 {{can change only the type of the elements, but casts 'tensor<2xi32>' to 'tensor<?xi64>'}}
  %0 = arith.extui %v : tensor<2xi32> to tensor<?xi64>
  return
}

// -----

func.func @index_cast_without_index(%a: i32) {
  // expected-error @+1 {{expects one index and one integer type, found 'i32' and 'i64'}}
  %0 = arith.index_cast %a : i32 to i64
  return
}

// -----

func.func @bitcast_to_other_width(%a: i32) {
  // expected-error @+1 {{expects result elements as wide as those of 'i32', found 'f64'}}
  %0 = arith.bitcast %a : i32 to f64
  return
}

// -----

func.func @scale_of_other_shape(%v: vector<2xf16>, %scale: vector<3xf8E8M0FNU>) {
  // expected-error @+1 {{expects 'vector<2xf16>' and 'vector<3xf8E8M0FNU>' to have the same shape}}
  %0 = arith.scaling_extf %v, %scale : vector<2xf16>, vector<3xf8E8M0FNU> to vector<2xf32>
  return
}

// -----

func.func @carry_of_other_shape(%a: i32) {
  // expected-error @+1 {{expects both 'i32' and 'vector<2xi1>' to be scalars, vectors or tensors alike}}
  %0:2 = arith.addui_extended %a, %a : i32, vector<2xi1>
  return
}
