// RUN: minimlir-opt %s --split-input-file --verify-diagnostics

func.func @yield_in_function() {
  // expected-error @+1 {{must lie directly in 'scf.execute_region' or 'scf.for' or 'scf.if' or 'scf.index_switch' or 'scf.while', not in 'func.func'}}
  scf.yield
}

// -----

func.func @result_without_else(%a: i32, %p: i1) {
  // expected-error @+1 {{has results, so it expects an 'else' region}}
  %0 = scf.if %p -> i32 {
    scf.yield %a : i32
  }
  return
}

// -----

func.func @branch_yields_other_type(%a: i32, %x: f32, %p: i1) {
  // expected-error @+1 {{expects 'scf.yield' to pass (i32), found (f32)}}
  %0 = scf.if %p -> i32 {
    scf.yield %a : i32
  } else {
    // expected-note @+1 {{the terminator is here}}
    scf.yield %x : f32
  }
  return
}

// -----

func.func @branch_with_argument(%p: i1) {
  // expected-error @+1 {{expects its 'then' region to take (), found (i32)}}
  "scf.if"(%p) ({
  ^bb0(%0: i32):
    scf.yield
  }, {}) : (i1) -> ()
  return
}

// -----

func.func @repeated_case(%n: index) {
  // expected-error @+1 {{expects distinct cases, found 1 2 times}}
  scf.index_switch %n
  case 1 {
    scf.yield
  }
  case 1 {
    scf.yield
  }
  default {}
  return
}

// -----

func.func @case_without_region(%n: index) {
  // expected-error @+1 {{has 1 cases, but 0 regions for them}}
  "scf.index_switch"(%n) <{cases = array<i64: 1>}> ({
    scf.yield
  }) : (index) -> ()
  return
}

// -----

func.func @default_yields_nothing(%n: index) {
  // expected-error @+2 {{expects 'scf.yield' to pass (i32), found ()}}
  // expected-note @+1 {{the terminator is here}}
  %0 = scf.index_switch %n -> i32
  default {}
  return
}

// -----

func.func @region_without_blocks() {
  // expected-error @+1 {{expects its body to have at least one block}}
  "scf.execute_region"() ({}) : () -> ()
  return
}

// -----

func.func @region_yields_too_much(%a: i32) {
  // expected-error @+1 {{expects 'scf.yield' to pass (), found (i32)}}
  scf.execute_region {
    // expected-note @+1 {{the terminator is here}}
    scf.yield %a : i32
  }
  return
}

// -----

func.func @float_counter(%x: f32) {
  // expected-error @+1 {{expects its 'lower' to be a signless integer or an index, found 'f32'}}
  scf.for %i = %x to %x step %x : f32 {}
  return
}

// -----

func.func @more_types_than_values(%a: i32, %n: index) {
  // expected-error @+1 {{lists 2 types for 1 loop-carried values}}
  %0:2 = scf.for %i = %n to %n step %n iter_args(%sum = %a) -> (i32, i32) {}
  return
}

// -----

func.func @loop_yields_nothing(%a: i32, %n: index) {
  // expected-error @+2 {{expects 'scf.yield' to pass (i32), found ()}}
  // expected-note @+1 {{the terminator is here}}
  %0 = scf.for %i = %n to %n step %n iter_args(%sum = %a) -> i32 {}
  return
}

// -----

func.func @counter_of_other_type(%n: index) {
  // expected-error @+1 {{expects its body to take (index), found (i32)}}
  "scf.for"(%n, %n, %n) ({
  ^bb0(%i: i32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @while_without_condition() {
  // expected-error @+1 {{expects its 'before' region to end with 'scf.condition', found 'scf.yield'}}
  scf.while : () -> () {
    // expected-note @+1 {{the terminator is here}}
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----

func.func @condition_passes_too_little(%p: i1) {
  // expected-error @+1 {{expects 'scf.condition' to pass (i32), found ()}}
  %0 = scf.while : () -> i32 {
    // expected-note @+1 {{the terminator is here}}
    scf.condition(%p)
  } do {
  ^bb0(%1: i32):
    scf.yield
  }
  return
}

// -----

func.func @after_takes_too_little(%a: i32, %p: i1) {
  // expected-error @+1 {{expects its 'after' region to take (i32), found ()}}
  %0 = scf.while : () -> i32 {
    scf.condition(%p) %a : i32
  } do {
    scf.yield
  }
  return
}

// -----

func.func @while_without_function_type() {
  // expected-error @+1 {{expects a function type, found 'i32'}}
  scf.while : i32 {} do {}
  return
}

// -----

func.func @parallel_with_few_bounds(%n: index) {
  // expected-error @+1 {{has 2 induction variables, but 1 lower bounds}}
  scf.parallel (%i, %j) = (%n) to (%n, %n) step (%n, %n) {}
  return
}

// -----

func.func @parallel_without_axes() {
  // expected-error @+1 {{expects at least one induction variable}}
  scf.parallel () = () to () step () {}
  return
}

// -----

func.func @parallel_with_zero_step(%n: index) {
  %c0 = arith.constant 0 : index
  // expected-error @+1 {{expects positive steps, found 0}}
  scf.parallel (%i) = (%n) to (%n) step (%c0) {}
  return
}

// -----

func.func @nothing_to_reduce(%a: i32, %n: index) {
  // expected-error @+2 {{expects 'scf.reduce' to pass (i32), found ()}}
  // expected-note @+1 {{the terminator is here}}
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%a) -> i32 {}
  return
}

// -----

func.func @reducer_with_one_argument(%a: i32, %n: index) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%a) -> i32 {
    // expected-error @+1 {{expects region 0 to take (i32, i32), found (i32)}}
    scf.reduce(%a : i32) {
    ^bb0(%lhs: i32):
      scf.reduce.return %lhs : i32
    }
  }
  return
}

// -----

func.func @reducer_returns_other_type(%a: i32, %x: f32, %n: index) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%a) -> i32 {
    // expected-error @+1 {{expects 'scf.reduce.return' to pass (i32), found (f32)}}
    scf.reduce(%a : i32) {
    ^bb0(%lhs: i32, %rhs: i32):
      // expected-note @+1 {{the terminator is here}}
      scf.reduce.return %x : f32
    }
  }
  return
}

// -----

func.func @mapping_for_one_axis() {
  // expected-error @+1 {{expects a mapping for each of its 2 axes, found 1}}
  scf.forall (%i, %j) in (2, 2) {} {mapping = [#gpu.thread<x>]}
  return
}

// -----

func.func @mapping_of_numbers() {
  // expected-error @+1 {{expects its mapping to name processing units, found 0 : i64}}
  scf.forall (%i) in (2) {} {mapping = [0]}
  return
}

// -----

func.func @two_mapping_masks() {
  // expected-error @+1 {{expects at most one mask in its mapping, found 2}}
  scf.forall (%i) in (2) {} {mapping = [#gpu.thread<linear_dim_0>, #gpu.mask<1>, #gpu.mask<2>]}
  return
}

// -----

func.func @mask_without_linear_mapping() {
  // expected-error @+1 {{expects a linear mapping beside a mask, found #gpu.thread<x>}}
  scf.forall (%i) in (2) {} {mapping = [#gpu.thread<x>, #gpu.mask<1>]}
  return
}

// -----

func.func @computation_in_terminator(%a: i32) {
  // expected-error @+1 {{expects only 'tensor.parallel_insert_slice' in its terminator, found 'arith.addi'}}
  scf.forall (%i) in (2) {
    scf.forall.in_parallel {
      // expected-note @+1 {{it is here}}
      %0 = arith.addi %a, %a : i32
    }
  }
  return
}

// -----

func.func @insertion_into_outer_tensor(%t: tensor<2xf32>) {
  // expected-error @+1 {{expects its terminator to insert only into the arguments of 'shared_outs'}}
  %0 = scf.forall (%i) in (2) shared_outs(%out = %t) -> tensor<2xf32> {
    scf.forall.in_parallel {
      // expected-note @+1 {{this inserts into another tensor}}
      tensor.parallel_insert_slice %t into %t[0] [2] [1] : tensor<2xf32> into tensor<2xf32>
    }
  }
  return
}
