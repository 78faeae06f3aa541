// RUN: minimlir-opt %s --split-input-file --verify-diagnostics | FileCheck %s

func.func @same_line() {
  return %x : i32 // expected-error {{%x}}
}

// -----

// expected-note @+2 {{the function is here}}
// expected-error@+2 {{returns}}
func.func @offsets() -> i32 {
  return
}

// -----

func.func @above() -> i32 {
  return
  // expected-error @above {{returns}}
}
// expected-note @-4 {{here}}

// -----

func.func @below_by_a_regular_expression() -> i32 {
  // expected-error-re @below {{but @{{[a-z_]+}} returns}}
  return
}

// -----

// CHECK: func.func private @older_spelling
// expected-warning @below {{upgraded older spellings}}
func private @older_spelling()
