// RUN: minimlir-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{is a declaration, which cannot be public: write `func.func private`}}
func.func @public_declaration(i32)

// -----

// expected-error @+1 {{must name all of its arguments or none}}
func.func private @some_names(%a: i32, i32)

// -----

// expected-error @+1 {{can only have argument attributes with a dialect prefix, found 'noalias'}}
func.func private @plain_attribute(i32 {noalias})

// -----

// expected-error @+1 {{can only have result attributes with a dialect prefix, found 'signext'}}
func.func private @plain_result_attribute() -> (i32 {signext})

// -----

// expected-error @+1 {{has attributes for 1 arguments, but 2 arguments}}
"func.func"() <{sym_name = "few_attributes", function_type = (i32, i32) -> (), arg_attrs = [{}], sym_visibility = "private"}> ({}) : () -> ()

// -----

// expected-error @+1 {{takes (i32), but its entry block takes (f32)}}
"func.func"() <{sym_name = "other_arguments", function_type = (i32) -> ()}> ({
^bb0(%x: f32):
  func.return
}) : () -> ()

// -----

// expected-note @+1 {{the function is here}}
func.func @other_result(%a: i32) -> f32 {
  // expected-error @+1 {{returns (i32), but @other_result returns (f32)}}
  return %a : i32
}

// -----

// expected-error @+1 {{is a declaration, which cannot be public: write `func.func private`}}
func.func @empty_body() {}

// -----

// expected-error @+1 {{must lie directly in 'func.func', not in 'builtin.module'}}
func.return

// -----

func.func @unknown_callee() {
  // expected-error @+1 {{refers to @nowhere, which is no function in this module}}
  call @nowhere() : () -> ()
  return
}

// -----

// expected-note @+1 {{the function is here}}
func.func @other_signature(%a: i32) {
  // expected-error @+1 {{uses @other_signature as '(i32, i32) -> ()', but it has the type '(i32) -> ()'}}
  call @other_signature(%a, %a) : (i32, i32) -> ()
  return
}

// -----

// expected-note @+1 {{the function is here}}
func.func @constant_of_other_type() {
  // expected-error @+1 {{uses @constant_of_other_type as '(i32) -> ()', but it has the type '() -> ()'}}
  %0 = func.constant @constant_of_other_type : (i32) -> ()
  return
}

// -----

func.func @nested_reference() {
  // expected-error @+1 {{expects the name of a function in this module, found @nested_reference::@inner}}
  %0 = func.constant @nested_reference::@inner : () -> ()
  return
}

// -----

func.func @indirect_call_of_number(%a: i32) {
  // expected-error @+1 {{expects its 'callee' to be of function type, found 'i32'}}
  "func.call_indirect"(%a) : (i32) -> ()
  return
}

// -----

func.func @indirect_call_with_other_arguments(%x: f32, %f: (i32) -> ()) {
  // expected-error @+1 {{expects its 'arguments' to have the type 'i32', found 'f32'}}
  "func.call_indirect"(%f, %x) : ((i32) -> (), f32) -> ()
  return
}
