// RUN: minimlir-opt %s --split-input-file --verify-diagnostics

func.func @other_attribute() {
  // expected-error @+1 {{expects the attribute #ub.poison, found 1 : i64}}
  %0 = ub.poison <1> : i32
  return
}

// -----

func.func @code_after_unreachable() {
  // expected-error @+1 {{must be the last op of its block}}
  ub.unreachable
  return
}
