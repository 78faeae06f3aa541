// RUN: minimlir-opt %s --split-input-file --canonicalize | FileCheck %s

// CHECK-LABEL: @body_keeps_the_sizes
// CHECK-NEXT: %[[R:.*]] = scf.for {{.*}} = %arg0) -> (tensor<8xf32>)
// CHECK: tensor.cast %[[R]] : tensor<8xf32> to tensor<?xf32>
func.func @body_keeps_the_sizes(%t: tensor<8xf32>, %part: tensor<2xf32>, %n: index, %m: index) -> tensor<?xf32> {
  %vague = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %r = scf.for %i = %n to %m step %n iter_args(%a = %vague) -> tensor<?xf32> {
    %inner = scf.for %j = %n to %m step %n iter_args(%b = %a) -> tensor<?xf32> {
      %next = tensor.insert_slice %part into %b[%j] [2] [1] : tensor<2xf32> into tensor<?xf32>
      scf.yield %next : tensor<?xf32>
    }
    scf.yield %inner : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @body_changes_the_sizes
// CHECK: scf.for {{.*}} -> (tensor<?xf32>)
func.func @body_changes_the_sizes(%t: tensor<8xf32>, %n: index, %m: index) -> tensor<?xf32> {
  %vague = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %r = scf.for %i = %n to %m step %n iter_args(%a = %vague) -> tensor<?xf32> {
    %next = tensor.extract_slice %a[1] [%i] [1] : tensor<?xf32> to tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// The slices are inserted in another order than the tensors are listed in.
// CHECK-LABEL: @shared_tensor_behind_a_cast
// CHECK-NEXT: %[[R:.*]]:2 = scf.forall (%{{.*}}) in (4) shared_outs(%[[A:.*]] = %arg0, %[[B:.*]] = %arg1)
// CHECK: into %[[B]]{{.*}} into tensor<?xf32>
// CHECK: into %[[A]]{{.*}} into tensor<8xf32>
// CHECK: tensor.cast %[[R]]#0 : tensor<8xf32> to tensor<?xf32>
func.func @shared_tensor_behind_a_cast(%t: tensor<8xf32>, %u: tensor<?xf32>, %part: tensor<1xf32>)
    -> (tensor<?xf32>, tensor<?xf32>) {
  %vague = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %r:2 = scf.forall (%i) in (4) shared_outs(%a = %vague, %b = %u) -> (tensor<?xf32>, tensor<?xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %b[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
      tensor.parallel_insert_slice %part into %a[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return %r#0, %r#1 : tensor<?xf32>, tensor<?xf32>
}

// The loop is fine while it does not run, but would be invalid on the static type.
// CHECK-LABEL: @insertion_beyond_the_static_size
// CHECK: scf.forall {{.*}} -> (tensor<?xf32>)
func.func @insertion_beyond_the_static_size(%t: tensor<8xf32>, %part: tensor<1xf32>, %n: index) -> tensor<?xf32> {
  %vague = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %r = scf.forall (%i) in (%n) shared_outs(%a = %vague) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %a[9] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @sizes_from_any_operand_or_from_a_dim
// CHECK: scf.for {{.*}} -> (tensor<4xf32>, tensor<4xf32>, tensor<?xf32>)
func.func @sizes_from_any_operand_or_from_a_dim(%t: tensor<4xf32>, %u: tensor<?xf32>, %n: index, %x: f32)
    -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %vague = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r:3 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %vague, %b = %vague, %c = %vague)
      -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
    %sum = arith.addf %u, %a : tensor<?xf32>
    %size = tensor.dim %b, %c0 : tensor<?xf32>
    %same = tensor.splat %x[%size] : tensor<?xf32>
    %other = tensor.splat %x[%i] : tensor<?xf32>
    scf.yield %sum, %same, %other : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
  }
  return %r#0, %r#1, %r#2 : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}
