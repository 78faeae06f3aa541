// RUN: minimlir-opt %s --split-input-file --verify-diagnostics=only-expected

// expected-error @+2 {{must be used by another op}}
pdl.pattern : benefit(1) {
  %t = type
  %op = operation
  rewrite %op with "f"
}

// -----

// expected-error @+3 {{a type or a value, but not both}}
pdl.pattern : benefit(1) {
  %t = type
  %a = attribute : %t = 1
  %op = operation {"a" = %a}
  rewrite %op with "f"
}

// -----

// expected-error @+4 {{needs a value inside a rewrite}}
pdl.pattern : benefit(1) {
  %op = operation
  rewrite %op {
    %a = attribute
  }
}

// -----

// expected-error @+4 {{needs the name of the op}}
pdl.pattern : benefit(1) {
  %op = operation
  rewrite %op {
    %new = operation
  }
}

// -----

// expected-error @+3 {{either a region or the name}}
pdl.pattern : benefit(1) {
  %op = operation
  rewrite %op
}

// -----

// expected-error @+3 {{cannot give an op}}
pdl.pattern : benefit(1) {
  %op = operation
  %same = apply_native_constraint "f"(%op : !pdl.operation) : !pdl.operation
  rewrite %op with "f"
}

// -----

// expected-error @+1 {{ops that are connected}}
pdl.pattern : benefit(1) {
  %a = operation
  %b = operation
  rewrite {
    erase %a
    erase %b
  }
}

// -----

// expected-error @+1 {{at least one op}}
pdl.pattern : benefit(1) {
  rewrite with "f"
}

// -----

// expected-error @+6 {{cannot put a '!pdl.type'}}
pdl.pattern : benefit(1) {
  %t = type
  %v = operand : %t
  %op = operation(%v : !pdl.value)
  rewrite %op {
    %r = range %v, %t : !pdl.value, !pdl.type
  }
}
