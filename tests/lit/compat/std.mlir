// RUN: minimlir-opt %s --split-input-file | FileCheck %s

// CHECK-LABEL: func.func @scalars
//  CHECK-NEXT:   %c7_i32 = arith.constant 7 : i32
//  CHECK-NEXT:   %0 = arith.divsi %arg0, %c7_i32
//  CHECK-NEXT:   %1 = arith.shrui %0, %arg0
//  CHECK-NEXT:   %2 = arith.cmpi slt, %0, %1
//  CHECK-NEXT:   %3 = arith.select %2, %0, %1
//  CHECK-NEXT:   %4 = arith.extui %3 : i32 to i64
//  CHECK-NEXT:   %5 = math.ceil %arg1
//  CHECK-NEXT:   %6 = math.absf %5
//  CHECK-NEXT:   %7 = arith.maximumf %5, %6
//  CHECK-NEXT:   %f = constant @scalars : (i32, f32) -> ()
func @scalars(%n: i32, %x: f32) {
  %c7 = constant 7 : i32
  %q = divi_signed %n, %c7 : i32
  %s = std.shift_right_unsigned %q, %n : i32
  %less = cmpi "slt", %q, %s : i32
  %least = select %less, %q, %s : i32
  %wide = zexti %least : i32 to i64
  %up = ceilf %x : f32
  %size = math.abs %up : f32
  %most = arith.maxf %up, %size : f32
  %self = constant @scalars : (i32, f32) -> ()
  return
}

// -----

// CHECK-LABEL: func.func @branches
//  CHECK-NEXT:   cf.assert %arg0, "holds"
//  CHECK-NEXT:   cf.cond_br %arg0, ^bb1, ^bb2(%arg1 : i32)
//       CHECK:   cf.br ^bb2(%arg1 : i32)
builtin.func @branches(%c: i1, %n: i32) -> i32 {
  assert %c, "holds"
  cond_br %c, ^a, ^b(%n : i32)
^a:
  br ^b(%n : i32)
^b(%r: i32):
  std.return %r : i32
}

// -----

// CHECK-LABEL: func.func @split_by_type
//  CHECK-NEXT:   tensor.dim %arg0, %arg2
//  CHECK-NEXT:   memref.dim %arg1, %arg2
//  CHECK-NEXT:   tensor.rank %arg0
//  CHECK-NEXT:   memref.rank %arg1
//  CHECK-NEXT:   %[[X:.+]] = memref.load %arg1[%arg2]
//  CHECK-NEXT:   vector.broadcast %[[X]] : f32 to vector<4xf32>
//  CHECK-NEXT:   tensor.splat %[[X]] {tag} : tensor<4xf32>
//  CHECK-NEXT:   %[[T:.+]] = bufferization.to_tensor %arg1 : memref<?xf32> to tensor<?xf32>
//  CHECK-NEXT:   bufferization.to_buffer %[[T]] : tensor<?xf32> to memref<?xf32>
//  CHECK-NEXT:   bufferization.materialize_in_destination %arg0 in writable %arg1
func @split_by_type(%t: tensor<?xf32>, %m: memref<?xf32>, %i: index) {
  %0 = dim %t, %i : tensor<?xf32>
  %1 = dim %m, %i : memref<?xf32>
  %2 = rank %t : tensor<?xf32>
  %3 = rank %m : memref<?xf32>
  %x = load %m[%i] : memref<?xf32>
  %4 = splat %x : vector<4xf32>
  %5 = splat %x {tag} : tensor<4xf32>
  %6 = tensor_load %m : memref<?xf32>
  %7 = memref.buffer_cast %6 : memref<?xf32>
  memref.tensor_store %t, %m : memref<?xf32>
  return
}
