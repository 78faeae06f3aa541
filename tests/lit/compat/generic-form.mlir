// RUN: minimlir-opt %s --split-input-file | FileCheck %s

// CHECK-LABEL: func.func @llvm_13
//  CHECK-NEXT:   tensor.extract_slice %arg0[%arg1] [%arg1] [1]
//  CHECK-NEXT:   affine.for %{{.*}} = 0 to %arg1 {
//       CHECK:   memref.atomic_rmw maximumf
//  CHECK-NEXT:   vector.transfer_read %arg0[%arg1], %arg2 : tensor<8xf32>, vector<4xf32>
//  CHECK-NEXT:   cf.switch %arg4 : i32, [
//  CHECK-NEXT:     default: ^bb1,
//  CHECK-NEXT:     3: ^bb1,
//  CHECK-NEXT:     4: ^bb2(%arg2 : f32)
"module"() ({
  "func"() ({
  ^bb0(%t: tensor<8xf32>, %n: index, %x: f32, %m: memref<f32>, %k: i32):
    %0 = "tensor.extract_slice"(%t, %n, %n) {
      operand_segment_sizes = dense<[1, 1, 1, 0]> : vector<4xi32>,
      static_offsets = [-9223372036854775808], static_sizes = [-1], static_strides = [1]
    } : (tensor<8xf32>, index, index) -> tensor<?xf32>
    "affine.for"(%n) ({
    ^bb0(%i: index):
      "affine.yield"() : () -> ()
    }) {lower_bound = affine_map<() -> (0)>, step = 1 : index, upper_bound = affine_map<()[s] -> (s)>} : (index) -> ()
    %1 = "std.atomic_rmw"(%x, %m) {kind = 3 : i64} : (f32, memref<f32>) -> f32
    %2 = "vector.transfer_read"(%t, %n, %x) {
      operand_segment_sizes = dense<[1, 1, 1, 0]> : vector<4xi32>, permutation_map = affine_map<(d) -> (d)>
    } : (tensor<8xf32>, index, f32) -> vector<4xf32>
    "std.switch"(%k, %x)[^a, ^a, ^b] {
      case_operand_offsets = dense<0> : vector<2xi32>, case_values = dense<[3, 4]> : vector<2xi32>,
      operand_segment_sizes = dense<[1, 0, 1]> : vector<3xi32>
    } : (i32, f32) -> ()
  ^a:
    "std.return"() : () -> ()
  ^b(%y: f32):
    "std.return"() : () -> ()
  }) {sym_name = "llvm_13", type = (tensor<8xf32>, index, f32, memref<f32>, i32) -> ()} : () -> ()
}) : () -> ()

// -----

// CHECK-LABEL: func.func @llvm_17
//  CHECK-NEXT:   %0 = vector.transpose %arg0, [1, 0]
//  CHECK-NEXT:   %1 = vector.extract %0[2] : vector<2xf32>
//  CHECK-NEXT:   vector.shuffle %1, %1 [3, 0]
//  CHECK-NEXT:   affine.delinearize_index %arg1 into (%arg1, %arg1)
//  CHECK-NEXT:   memref.assume_alignment %arg2, 16
//  CHECK-NEXT:   output_shape [2, 2]
func.func @llvm_17(%v: vector<2x3xf32>, %i: index, %m: memref<4xf32>) {
  %0 = "vector.transpose"(%v) <{transp = [1, 0]}> : (vector<2x3xf32>) -> vector<3x2xf32>
  %1 = "vector.extract"(%0) <{position = [2]}> : (vector<3x2xf32>) -> vector<2xf32>
  %2 = "vector.shuffle"(%1, %1) <{mask = [3, 0]}> : (vector<2xf32>, vector<2xf32>) -> vector<2xf32>
  %3:2 = "affine.delinearize_index"(%i, %i, %i) : (index, index, index) -> (index, index)
  "memref.assume_alignment"(%m) <{alignment = 16 : i32}> : (memref<4xf32>) -> ()
  %4 = "memref.expand_shape"(%m) <{reassociation = [[0, 1]]}> : (memref<4xf32>) -> memref<2x2xf32>
  return
}

// -----

// Today 2 is `andi`, which no float can take.
// CHECK-LABEL: func.func @only_the_kind_tells
//  CHECK-NEXT:   memref.atomic_rmw assign
func.func @only_the_kind_tells(%x: f32, %m: memref<f32>) {
  %0 = "memref.atomic_rmw"(%x, %m) <{kind = 2 : i64}> : (f32, memref<f32>) -> f32
  return
}

// -----

// CHECK-LABEL: func.func @valid_today
//  CHECK-NEXT:   memref.atomic_rmw andi
func.func @valid_today(%n: i32, %m: memref<i32>) {
  %0 = "memref.atomic_rmw"(%n, %m) <{kind = 2 : i64}> : (i32, memref<i32>) -> i32
  return
}
