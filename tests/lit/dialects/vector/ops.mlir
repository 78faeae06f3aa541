// RUN: minimlir-opt %s --mlir-print-local-scope | FileCheck %s
// RUN: minimlir-opt %s --mlir-print-op-generic | minimlir-opt --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @basics
//  CHECK-NEXT: %0 = vector.step : vector<[4]xindex>
//  CHECK-NEXT: %vscale = vector.vscale
//  CHECK-NEXT: %1 = vector.fma %arg0, %arg0, %arg0 {tag} : vector<2x[4]xf32>
//  CHECK-NEXT: vector.print %arg0 : vector<2x[4]xf32>
//  CHECK-NEXT: vector.print %arg1 : index punctuation <comma>
//  CHECK-NEXT: vector.print punctuation <open>
//  CHECK-NEXT: vector.print str "done\0A"
func.func @basics(%v: vector<2x[4]xf32>, %i: index) {
  %0 = vector.step : vector<[4]xindex>
  %vscale = vector.vscale
  %1 = vector.fma %v, %v, %v {tag} : vector<2x[4]xf32>
  vector.print %v : vector<2x[4]xf32>
  vector.print %i : index punctuation <comma>
  vector.print punctuation <open>
  vector.print str "done\0A"
  return
}

// CHECK-LABEL: @elements
//  CHECK-NEXT: %0 = vector.extract %arg0[1] : vector<3xf32> from vector<2x3xf32>
//  CHECK-NEXT: %1 = vector.extract %arg0[%arg3, -1] : f32 from vector<2x3xf32>
//  CHECK-NEXT: %2 = vector.extract %arg0[1, 2] : vector<1xf32> from vector<2x3xf32>
//  CHECK-NEXT: %3 = vector.extract %arg1[] : f32 from vector<f32>
//  CHECK-NEXT: %4 = vector.insert %0, %arg0 [%arg3] : vector<3xf32> into vector<2x3xf32>
//  CHECK-NEXT: %5 = vector.insert %1, %arg1 [] : f32 into vector<f32>
//  CHECK-NEXT: %6:3 = vector.to_elements %0 : vector<3xf32>
//  CHECK-NEXT: %7 = vector.from_elements %6#2, %1 : vector<2x1xf32>
//  CHECK-NEXT: %8 = vector.scalable.extract %arg2[4] : vector<2xf32> from vector<[8]xf32>
//  CHECK-NEXT: %9 = vector.scalable.insert %8, %arg2[2] : vector<2xf32> into vector<[8]xf32>
func.func @elements(%v: vector<2x3xf32>, %point: vector<f32>, %s: vector<[8]xf32>, %i: index) {
  %0 = vector.extract %v[1] : vector<3xf32> from vector<2x3xf32>
  %1 = vector.extract %v[%i, -1] : f32 from vector<2x3xf32>
  %2 = vector.extract %v[1, 2] : vector<1xf32> from vector<2x3xf32>
  %3 = vector.extract %point[] : f32 from vector<f32>
  %4 = vector.insert %0, %v [%i] : vector<3xf32> into vector<2x3xf32>
  %5 = vector.insert %1, %point [] : f32 into vector<f32>
  %6:3 = vector.to_elements %0 : vector<3xf32>
  %7 = vector.from_elements %6#2, %1 : vector<2x1xf32>
  %8 = vector.scalable.extract %s[4] : vector<2xf32> from vector<[8]xf32>
  %9 = vector.scalable.insert %8, %s[2] : vector<2xf32> into vector<[8]xf32>
  return
}

// CHECK-LABEL: @layout
//  CHECK-NEXT: %0 = vector.broadcast %arg3 : f32 to vector<f32>
//  CHECK-NEXT: %1 = vector.broadcast %arg1 : vector<1x[4]xi8> to vector<2x[3]x[4]xi8>
//  CHECK-NEXT: %2 = vector.shape_cast %arg1 : vector<1x[4]xi8> to vector<2x[2]xi8>
//  CHECK-NEXT: %3 = vector.bitcast %arg0 : vector<2x4xf32> to vector<2x8xi16>
//  CHECK-NEXT: %4 = vector.bitcast %arg2 : vector<f32> to vector<i32>
//  CHECK-NEXT: %5 = vector.transpose %arg1, [1, 0] : vector<1x[4]xi8> to vector<[4]x1xi8>
//  CHECK-NEXT: %6 = vector.shuffle %arg0, %arg0 [3, -1, 0] : vector<2x4xf32>, vector<2x4xf32>
//  CHECK-NEXT: %7 = vector.shuffle %arg2, %0 [1, 0] : vector<f32>, vector<f32>
//  CHECK-NEXT: %8 = vector.interleave %arg1, %arg1 : vector<1x[4]xi8> -> vector<1x[8]xi8>
//  CHECK-NEXT: %9 = vector.interleave %arg2, %0 : vector<f32> -> vector<2xf32>
//  CHECK-NEXT: %res1, %res2 = vector.deinterleave %arg0 : vector<2x4xf32> -> vector<2x2xf32>
func.func @layout(%v: vector<2x4xf32>, %s: vector<1x[4]xi8>, %point: vector<f32>, %x: f32) {
  %0 = vector.broadcast %x : f32 to vector<f32>
  %1 = vector.broadcast %s : vector<1x[4]xi8> to vector<2x[3]x[4]xi8>
  %2 = vector.shape_cast %s : vector<1x[4]xi8> to vector<2x[2]xi8>
  %3 = vector.bitcast %v : vector<2x4xf32> to vector<2x8xi16>
  %4 = vector.bitcast %point : vector<f32> to vector<i32>
  %5 = vector.transpose %s, [1, 0] : vector<1x[4]xi8> to vector<[4]x1xi8>
  %6 = vector.shuffle %v, %v [3, -1, 0] : vector<2x4xf32>, vector<2x4xf32>
  %7 = vector.shuffle %point, %0 [1, 0] : vector<f32>, vector<f32>
  %8 = vector.interleave %s, %s : vector<1x[4]xi8> -> vector<1x[8]xi8>
  %9 = vector.interleave %point, %0 : vector<f32> -> vector<2xf32>
  %res1, %res2 = vector.deinterleave %v : vector<2x4xf32> -> vector<2x2xf32>
  return
}

// CHECK-LABEL: @slices
//  CHECK-NEXT: %0 = vector.extract_strided_slice %arg0 {offsets = [1], sizes = [2], strides = [1]} : vector<4x3x[2]xf32> to vector<2x3x[2]xf32>
//  CHECK-NEXT: %1 = vector.insert_strided_slice %arg1, %arg0 {offsets = [3, 1, 0], strides = [1, 1]} : vector<2x[2]xf32> into vector<4x3x[2]xf32>
func.func @slices(%v: vector<4x3x[2]xf32>, %row: vector<2x[2]xf32>) {
  %0 = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]} : vector<4x3x[2]xf32> to vector<2x3x[2]xf32>
  %1 = vector.insert_strided_slice %row, %v {offsets = [3, 1, 0], strides = [1, 1]} : vector<2x[2]xf32> into vector<4x3x[2]xf32>
  return
}

// CHECK-LABEL: @reductions
//  CHECK-NEXT: %0 = vector.reduction <maxui>, %arg2 : vector<2xi8> into i8
//  CHECK-NEXT: %1 = vector.reduction <add>, %arg0, %arg4 fastmath<reassoc,nnan> : vector<4xf32> into f32
//  CHECK-NEXT: %2 = vector.multi_reduction <minimumf>, %arg1, %arg0 [0] : vector<2x4xf32> to vector<4xf32>
//  CHECK-NEXT: %3 = vector.multi_reduction <mul>, %arg1, %arg4 [0, 1] : vector<2x4xf32> to f32
//  CHECK-NEXT: %dest, %accumulated_value = vector.scan <xor>, %arg2, %arg3 {inclusive = true, reduction_dim = 0 : i64} : vector<2xi8>, vector<i8>
func.func @reductions(%v: vector<4xf32>, %w: vector<2x4xf32>, %n: vector<2xi8>, %zero: vector<i8>, %x: f32) {
  %0 = vector.reduction <maxui>, %n : vector<2xi8> into i8
  %1 = vector.reduction <add>, %v, %x fastmath<reassoc,nnan> : vector<4xf32> into f32
  %2 = vector.multi_reduction <minimumf>, %w, %v [0] : vector<2x4xf32> to vector<4xf32>
  %3 = vector.multi_reduction <mul>, %w, %x [0, 1] : vector<2x4xf32> to f32
  %dest, %accumulated_value = vector.scan <xor>, %n, %zero {inclusive = true, reduction_dim = 0 : i64} : vector<2xi8>, vector<i8>
  return
}

// CHECK-LABEL: @products
//  CHECK-NEXT: %0 = vector.outerproduct %arg1, %arg0 : vector<2xf32>, vector<4xf32>
//  CHECK-NEXT: %1 = vector.outerproduct %arg1, %arg0, %arg2 {kind = #vector.kind<maxnumf>} : vector<2xf32>, vector<4xf32>
//  CHECK-NEXT: %2 = vector.outerproduct %arg0, %arg3, %arg0 {kind = #vector.kind<add>} : vector<4xf32>, f32
//  CHECK-NEXT: %3 = vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg2, %arg0, %arg1 : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
//  CHECK-NEXT: %4 = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<mul>} %arg0, %arg0, %arg4 {tag} : vector<4xf32>, vector<4xf32> into f64
func.func @products(%v: vector<4xf32>, %u: vector<2xf32>, %w: vector<2x4xf32>, %x: f32, %wide: f64) {
  %0 = vector.outerproduct %u, %v : vector<2xf32>, vector<4xf32>
  %1 = vector.outerproduct %u, %v, %w {kind = #vector.kind<maxnumf>} : vector<2xf32>, vector<4xf32>
  %2 = vector.outerproduct %v, %x, %v {kind = #vector.kind<add>} : vector<4xf32>, f32
  %3 = vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %w, %v, %u : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  %4 = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<mul>} %v, %v, %wide {tag} : vector<4xf32>, vector<4xf32> into f64
  return
}

// CHECK-LABEL: @masks
//  CHECK-NEXT: %0 = vector.create_mask %arg3 : vector<4xi1>
//  CHECK-NEXT: %1 = vector.create_mask %arg3 : vector<i1>
//  CHECK-NEXT: %2 = vector.constant_mask [1, 4] : vector<2x[4]xi1>
//  CHECK-NEXT: %3 = vector.mask %0 { vector.reduction <add>, %arg0 : vector<4xf32> into f32 } : vector<4xi1> -> f32
//  CHECK-NEXT: %4 = vector.mask %0, %arg0 { vector.transfer_read %arg1[%arg3], %arg4 : tensor<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
//  CHECK-NEXT: vector.mask %0 { vector.transfer_write %arg0, %arg2[%arg3] : vector<4xf32>, memref<?xf32> } {tag} : vector<4xi1>
//  CHECK-NEXT: %5 = vector.mask %0 { vector.yield %arg0 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
func.func @masks(%v: vector<4xf32>, %t: tensor<?xf32>, %b: memref<?xf32>, %i: index, %x: f32) {
  %0 = vector.create_mask %i : vector<4xi1>
  %1 = vector.create_mask %i : vector<i1>
  %2 = vector.constant_mask [1, 4] : vector<2x[4]xi1>
  %3 = vector.mask %0 { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %4 = vector.mask %0, %v { vector.transfer_read %t[%i], %x : tensor<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %0 { vector.transfer_write %v, %b[%i] : vector<4xf32>, memref<?xf32> } {tag} : vector<4xi1>
  %5 = vector.mask %0 { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// CHECK-LABEL: @memory
//  CHECK-NEXT: %0 = vector.load %arg0[%arg4, %arg4] {alignment = 16 : i64} : memref<4x?xf32>, vector<2x4xf32>
//  CHECK-NEXT: %1 = vector.load %arg1[%arg4] : memref<8xvector<4xf32>>, vector<4xf32>
//  CHECK-NEXT: vector.store %arg3, %arg0[%arg4, %arg4] {nontemporal = true} : memref<4x?xf32>, vector<4xf32>
//  CHECK-NEXT: %2 = vector.maskedload %arg0[%arg4, %arg4], %arg2, %arg3 : memref<4x?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
//  CHECK-NEXT: vector.maskedstore %arg0[%arg4, %arg4], %arg2, %arg3 : memref<4x?xf32>, vector<4xi1>, vector<4xf32>
//  CHECK-NEXT: %3 = vector.expandload %arg0[%arg4, %arg4], %arg2, %arg3 : memref<4x?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
//  CHECK-NEXT: vector.compressstore %arg0[%arg4, %arg4], %arg2, %arg3 : memref<4x?xf32>, vector<4xi1>, vector<4xf32>
//  CHECK-NEXT: %4 = vector.type_cast %arg1 : memref<8xvector<4xf32>> to memref<vector<8x4xf32>>
func.func @memory(%b: memref<4x?xf32>, %rows: memref<8xvector<4xf32>>, %m: vector<4xi1>, %v: vector<4xf32>, %i: index) {
  %0 = vector.load %b[%i, %i] {alignment = 16 : i64} : memref<4x?xf32>, vector<2x4xf32>
  %1 = vector.load %rows[%i] : memref<8xvector<4xf32>>, vector<4xf32>
  vector.store %v, %b[%i, %i] {nontemporal = true} : memref<4x?xf32>, vector<4xf32>
  %2 = vector.maskedload %b[%i, %i], %m, %v : memref<4x?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %b[%i, %i], %m, %v : memref<4x?xf32>, vector<4xi1>, vector<4xf32>
  %3 = vector.expandload %b[%i, %i], %m, %v : memref<4x?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %b[%i, %i], %m, %v : memref<4x?xf32>, vector<4xi1>, vector<4xf32>
  %4 = vector.type_cast %rows : memref<8xvector<4xf32>> to memref<vector<8x4xf32>>
  return
}

// CHECK-LABEL: @scattered
//  CHECK-NEXT: %0 = vector.gather %arg1[%arg5] [%arg2], %arg3, %arg4 : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
//  CHECK-NEXT: vector.scatter %arg0[%arg5] [%arg2], %arg3, %arg4 {alignment = 4 : i64} : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
//  CHECK-NEXT: %1 = vector.scatter %arg1[%arg5] [%arg2], %arg3, %arg4 : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<8xf32>
func.func @scattered(%b: memref<?xf32>, %t: tensor<8xf32>, %at: vector<4xi32>, %m: vector<4xi1>, %v: vector<4xf32>, %i: index) {
  %0 = vector.gather %t[%i] [%at], %m, %v : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %b[%i] [%at], %m, %v {alignment = 4 : i64} : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %1 = vector.scatter %t[%i] [%at], %m, %v : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<8xf32>
  return
}

// CHECK-LABEL: @transfers
//  CHECK-NEXT: %0 = vector.transfer_read %arg0[%arg5, %arg5], %arg6 : memref<?x?xf32>, vector<f32>
//  CHECK-NEXT: %1 = vector.transfer_read %arg1[%arg5, %arg5], %arg6, %arg3 {in_bounds = [false, true, true], permutation_map = affine_map<(d0, d1) -> (d1, 0, d0)>} : tensor<4x4xf32>, vector<4x3x2xf32>
//  CHECK-NEXT: %2 = vector.transfer_read %arg2[%arg5], %arg4 : memref<8xvector<4xf32>>, vector<2x4xf32>
//  CHECK-NEXT: vector.transfer_write %2, %arg0[%arg5, %arg5], %arg3 {in_bounds = [true, false]} : vector<2x4xf32>, memref<?x?xf32>
//  CHECK-NEXT: %3 = vector.transfer_write %arg4, %arg1[%arg5, %arg5] {permutation_map = affine_map<(d0, d1) -> (d0)>} : vector<4xf32>, tensor<4x4xf32>
func.func @transfers(%b: memref<?x?xf32>, %t: tensor<4x4xf32>, %rows: memref<8xvector<4xf32>>, %m: vector<2x4xi1>, %v: vector<4xf32>, %i: index, %x: f32) {
  %0 = vector.transfer_read %b[%i, %i], %x : memref<?x?xf32>, vector<f32>
  %1 = vector.transfer_read %t[%i, %i], %x, %m {in_bounds = [false, true, true], permutation_map = affine_map<(d0, d1) -> (d1, 0, d0)>} : tensor<4x4xf32>, vector<4x3x2xf32>
  %2 = vector.transfer_read %rows[%i], %v : memref<8xvector<4xf32>>, vector<2x4xf32>
  vector.transfer_write %2, %b[%i, %i], %m {in_bounds = [true, false]} : vector<2x4xf32>, memref<?x?xf32>
  %3 = vector.transfer_write %v, %t[%i, %i] {permutation_map = affine_map<(d0, d1) -> (d0)>} : vector<4xf32>, tensor<4x4xf32>
  return
}

// CHECK-LABEL: @contract_by_alias
//  CHECK-NEXT: kind = #vector.kind<add>} %arg0, %arg0, %arg1 : vector<4xf32>, vector<4xf32> into f32
#dot = {
  indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
  iterator_types = ["reduction"]
}
func.func @contract_by_alias(%v: vector<4xf32>, %x: f32) {
  %0 = vector.contract #dot %v, %v, %x : vector<4xf32>, vector<4xf32>, f32 into f32
  return
}
