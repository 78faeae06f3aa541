// RUN: minimlir-opt %s --split-input-file --verify-diagnostics

func.func @cast_without_results(%a: i32) {
  // expected-error @+1 {{needs at least one result}}
  "builtin.unrealized_conversion_cast"(%a) : (i32) -> ()
  return
}

// -----

// expected-note @+1 {{the value is defined here}}
func.func @value_from_outside(%a: i32) {
  builtin.module {
    // expected-error @+1 {{uses a value from outside 'builtin.module', which is isolated}}
    %0 = arith.addi %a, %a : i32
  }
  return
}

// -----

// expected-error @+1 {{can only have attributes with a dialect prefix, found 'plain'}}
module attributes {plain} {}

// -----

// expected-error @+1 {{must have a body without arguments}}
"builtin.module"() ({
^bb0(%a: i32):
}) : () -> ()

// -----

module {
  // expected-note @+1 {{it is here}}
  func.func private @twice()
  // expected-error @+1 {{the symbol @twice is already defined}}
  func.func private @twice()
}

// -----

// expected-error @+1 {{expects the visibility public, private or nested, found 'secret'}}
module @named attributes {sym_visibility = "secret"} {}
