// RUN: minimlir-opt %s --mlir-print-op-generic --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: sym_name = "unsigned_product"
//       CHECK:   "linalg.matmul"
//  CHECK-NEXT:   ^bb0
//  CHECK-NEXT:     "arith.uitofp"
//  CHECK-NEXT:     "arith.mulf"
//  CHECK-NEXT:     "arith.addf"
//  CHECK-NEXT:     "linalg.yield"
func.func @unsigned_product(%q: tensor<2x2xi8>, %sq: tensor<2x2xf32>) {
  linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%q, %sq : tensor<2x2xi8>, tensor<2x2xf32>) outs(%sq : tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

// CHECK-LABEL: sym_name = "boolean_product"
//       CHECK:   "linalg.dot"
//  CHECK-NEXT:   ^bb0
//  CHECK-NEXT:     "arith.andi"
//  CHECK-NEXT:     "arith.ori"
func.func @boolean_product(%b: tensor<2xi1>, %bz: tensor<i1>) {
  linalg.dot ins(%b, %b : tensor<2xi1>, tensor<2xi1>) outs(%bz : tensor<i1>) -> tensor<i1>
  return
}

// CHECK-LABEL: sym_name = "complex_product"
//       CHECK:   "linalg.mul"
//  CHECK-NEXT:   ^bb0
//  CHECK-NEXT:     "complex.mul"
func.func @complex_product(%c: tensor<2x2xcomplex<f32>>) {
  linalg.mul ins(%c, %c : tensor<2x2xcomplex<f32>>, tensor<2x2xcomplex<f32>>) outs(%c : tensor<2x2xcomplex<f32>>) -> tensor<2x2xcomplex<f32>>
  return
}

// CHECK-LABEL: sym_name = "zero_points"
//       CHECK:   "linalg.quantized_matmul"
//  CHECK-NEXT:   ^bb0
//  CHECK-NEXT:     "arith.extsi"
//  CHECK-NEXT:     "arith.subi"
//  CHECK-NEXT:     "arith.extsi"
//  CHECK-NEXT:     "arith.subi"
//  CHECK-NEXT:     "arith.muli"
//  CHECK-NEXT:     "arith.addi"
func.func @zero_points(%q: tensor<2x2xi8>, %s: i32, %w: tensor<2x2xi32>) {
  linalg.quantized_matmul ins(%q, %q, %s, %s : tensor<2x2xi8>, tensor<2x2xi8>, i32, i32) outs(%w : tensor<2x2xi32>) -> tensor<2x2xi32>
  return
}

// CHECK-LABEL: sym_name = "reciprocal"
//       CHECK:   "linalg.reciprocal"
//  CHECK-NEXT:   ^bb0
//  CHECK-NEXT:     %[[ONE:.*]] = "arith.constant"() <{value = 1.000000e+00 : f32}>
//  CHECK-NEXT:     "arith.divf"(%[[ONE]], 
func.func @reciprocal(%v: tensor<2xf32>) {
  linalg.reciprocal ins(%v : tensor<2xf32>) outs(%v : tensor<2xf32>) -> tensor<2xf32>
  return
}

// CHECK-LABEL: sym_name = "window"
//       CHECK:   "linalg.pooling_nwc_min_unsigned"
//  CHECK-NEXT:   ^bb0
//  CHECK-NEXT:     "arith.extui"
//  CHECK-NEXT:     "arith.minui"
//  CHECK-NEXT:     "linalg.yield"
//  CHECK-NEXT:     linalg.memoized_indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1 * 2 + d3, d2)>,
func.func @window(%pi: tensor<1x5x1xi8>, %v3: tensor<3xf32>, %po: tensor<1x2x1xi32>) {
  linalg.pooling_nwc_min_unsigned {strides = dense<2> : tensor<1xi64>} ins(%pi, %v3 : tensor<1x5x1xi8>, tensor<3xf32>) outs(%po : tensor<1x2x1xi32>) -> tensor<1x2x1xi32>
  return
}
