// RUN: minimlir-opt %s --split-input-file --verify-diagnostics

func.func @assertion_of_number(%a: i32) {
  // expected-error @+1 {{expects its 'condition' to have the type 'i1', found 'i32'}}
  "cf.assert"(%a) <{msg = "no"}> : (i32) -> ()
  return
}

// -----

func.func @missing_argument() {
  // expected-error @+1 {{passes () to successor 0, which takes (i32)}}
  cf.br ^next
^next(%0: i32):
  // expected-note @+1 {{the successor starts here}}
  return
}

// -----

func.func @argument_of_other_type(%a: i32, %x: f32, %p: i1) {
  // expected-error @+1 {{passes (f32) to successor 1, which takes (i32)}}
  cf.cond_br %p, ^next(%a : i32), ^next(%x : f32)
^next(%0: i32):
  // expected-note @+1 {{the successor starts here}}
  return
}

// -----

func.func @one_weight(%p: i1) {
  // expected-error @+1 {{expects one weight for each of its 2 successors, found 1}}
  cf.cond_br %p weights([1]), ^next, ^next
^next:
  return
}

// -----

func.func @zero_weights(%p: i1) {
  // expected-error @+1 {{expects a weight that is not zero}}
  cf.cond_br %p weights([0, 0]), ^next, ^next
^next:
  return
}

// -----

func.func @switch_on_index(%n: index) {
  // expected-error @+1 {{expects a flag of integer type, found 'index'}}
  cf.switch %n : index, [default: ^next]
^next:
  return
}

// -----

func.func @cases_of_other_type(%a: i32) {
  // expected-error @+1 {{expects cases of the flag's type 'i32', found 'i8'}}
  "cf.switch"(%a)[^next, ^next] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}

// -----

func.func @case_without_block(%a: i32) {
  // expected-error @+1 {{has 1 case successors, but 2 case values}}
  "cf.switch"(%a)[^next, ^next] <{case_operand_segments = array<i32: 0>, case_values = dense<[1, 2]> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}

// -----

func.func @case_operands_miscounted(%a: i32) {
  // expected-error @+1 {{has 0 operands for its cases, which cannot be split as [2]}}
  "cf.switch"(%a)[^next, ^next] <{case_operand_segments = array<i32: 2>, case_values = dense<1> : vector<1xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}

// -----

func.func @heavy_weight(%p: i1) {
  // expected-error @+1 {{expected an integer of type i32, found 4294967296}}
  cf.cond_br %p weights([1, 4294967296]), ^next, ^next
^next:
  return
}
