// RUN: minimlir-opt %s | FileCheck %s
// RUN: minimlir-opt %s --mlir-print-op-generic | minimlir-opt | FileCheck %s

// CHECK-LABEL: @creation
//  CHECK-NEXT:   %0 = tensor.empty(%arg0) {tag} : tensor<2x?xf32>
//  CHECK-NEXT:   %splat = tensor.splat %arg1 : tensor<3xf32>
//  CHECK-NEXT:   %splat_0 = tensor.splat %arg1[%arg0] : tensor<?x3xf32>
//  CHECK-NEXT:   %from_elements = tensor.from_elements %arg1, %arg1 : tensor<1x2xf32>
//  CHECK-NEXT:   %from_elements_1 = tensor.from_elements : tensor<0xf32>
//  CHECK-NEXT:   %generated = tensor.generate %arg0 {
//  CHECK-NEXT:   ^bb0(%arg2: index, %arg3: index):
//  CHECK-NEXT:     tensor.yield %arg3 : index
//  CHECK-NEXT:   } {tag} : tensor<?x2xindex>
func.func @creation(%n: index, %x: f32) {
  %0 = tensor.empty(%n) {tag} : tensor<2x?xf32>
  %1 = tensor.splat %x : tensor<3xf32>
  %2 = tensor.splat %x[%n] : tensor<?x3xf32>
  %3 = tensor.from_elements %x, %x : tensor<1x2xf32>
  %4 = tensor.from_elements : tensor<0xf32>
  %5 = tensor.generate %n {
  ^bb0(%i: index, %j: index):
    tensor.yield %j : index
  } {tag} : tensor<?x2xindex>
  return
}

// CHECK-LABEL: @elements
//  CHECK-NEXT:   %extracted = tensor.extract %arg0[%arg1, %arg1] : tensor<4x5xf32>
//  CHECK-NEXT:   %inserted = tensor.insert %extracted into %arg0[%arg1, %arg1] : tensor<4x5xf32>
//  CHECK-NEXT:   %gather = tensor.gather %arg0[%arg2] gather_dims([1]) : (tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>
//  CHECK-NEXT:   %gather_0 = tensor.gather %arg0[%arg2] gather_dims([0]) unique : {{.*}} -> tensor<3x1x5xf32>
//  CHECK-NEXT:   %scatter = tensor.scatter %gather into %arg0[%arg2] scatter_dims([1]) unique : {{.*}} -> tensor<4x5xf32>
func.func @elements(%t: tensor<4x5xf32>, %i: index, %at: tensor<3x1xi32>) {
  %0 = tensor.extract %t[%i, %i] : tensor<4x5xf32>
  %1 = tensor.insert %0 into %t[%i, %i] : tensor<4x5xf32>
  %2 = tensor.gather %t[%at] gather_dims([1]) : (tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<3x4xf32>
  %3 = tensor.gather %t[%at] gather_dims([0]) unique : (tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<3x1x5xf32>
  %4 = tensor.scatter %2 into %t[%at] scatter_dims([1]) unique : (tensor<3x4xf32>, tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<4x5xf32>
  return
}

// CHECK-LABEL: @shapes
//  CHECK-NEXT:   %cast = tensor.cast %arg0 : tensor<?x6xf32> to tensor<*xf32>
//  CHECK-NEXT:   %rank = tensor.rank %cast : tensor<*xf32>
//  CHECK-NEXT:   %dim = tensor.dim %cast, %rank : tensor<*xf32>
//  CHECK-NEXT:   %0 = tensor.bitcast %arg0 : tensor<?x6xf32> to tensor<?x6xui32>
//  CHECK-NEXT:   %reshape = tensor.reshape %arg0(%arg1) : (tensor<?x6xf32>, tensor<1xi32>) -> tensor<?xf32>
//  CHECK-NEXT:   %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0, 1]] : tensor<?x6xf32> into tensor<?xf32>
//  CHECK-NEXT:   %expanded = tensor.expand_shape %arg0 {{\[\[}}0], [1, 2]] output_shape [%dim, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
func.func @shapes(%t: tensor<?x6xf32>, %shape: tensor<1xi32>) {
  %0 = tensor.cast %t : tensor<?x6xf32> to tensor<*xf32>
  %1 = tensor.rank %0 : tensor<*xf32>
  %2 = tensor.dim %0, %1 : tensor<*xf32>
  %3 = tensor.bitcast %t : tensor<?x6xf32> to tensor<?x6xui32>
  %4 = tensor.reshape %t(%shape) : (tensor<?x6xf32>, tensor<1xi32>) -> tensor<?xf32>
  %5 = tensor.collapse_shape %t [[0, 1]] : tensor<?x6xf32> into tensor<?xf32>
  %6 = tensor.expand_shape %t [[0], [1, 2]] output_shape [%2, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
  return
}

// CHECK-LABEL: @parts
//  CHECK-NEXT:   %extracted_slice = tensor.extract_slice %arg0[%arg1, 0] [1, %arg1] [1, 2] : tensor<4x8xf32> to tensor<?xf32>
//  CHECK-NEXT:   %inserted_slice = tensor.insert_slice %extracted_slice into %arg0[0, 1] [%arg1, 1] [1, 1] : tensor<?xf32> into tensor<4x8xf32>
//  CHECK-NEXT:   %concat = tensor.concat dim(1) %arg0, %arg0 : (tensor<4x8xf32>, tensor<4x8xf32>) -> tensor<4x16xf32>
//  CHECK-NEXT:   %padded = tensor.pad %arg0 nofold low[1, %arg1] high[2, 0] {
//       CHECK:   } : tensor<4x8xf32> to tensor<7x?xf32>
//       CHECK:   tensor.parallel_insert_slice %extracted_slice into %arg4[%arg3, 0] [1, %arg1] [1, 1] : tensor<?xf32> into tensor<4x8xf32>
func.func @parts(%t: tensor<4x8xf32>, %n: index, %x: f32) {
  %0 = tensor.extract_slice %t[%n, 0] [1, %n] [1, 2] : tensor<4x8xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %0 into %t[0, 1] [%n, 1] [1, 1] : tensor<?xf32> into tensor<4x8xf32>
  %2 = tensor.concat dim(1) %t, %t : (tensor<4x8xf32>, tensor<4x8xf32>) -> tensor<4x16xf32>
  %3 = tensor.pad %t nofold low[1, %n] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<4x8xf32> to tensor<7x?xf32>
  %4 = scf.forall (%i) in (4) shared_outs(%out = %t) -> (tensor<4x8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %0 into %out[%i, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<4x8xf32>
    }
  }
  return
}
