// RUN: minimlir-opt %s --verify-roundtrip | FileCheck %s

// Syntax that came after MLIR 22.
// CHECK-LABEL: func.func @casts(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i8, %[[ARG1:[^ ,:]+]]: vector<2xf16>) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.extui %[[ARG0]] nneg : i8 to i32
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.uitofp %[[ARG0]] nneg : i8 to f32
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.index_castui %[[ARG0]] nneg : i8 to index
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.convertf %[[ARG1]] toward_zero fastmath<nnan> : vector<2xf16> to vector<2xbf16>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @casts(%n: i8, %h: vector<2xf16>) {
  %0 = arith.extui %n nneg : i8 to i32
  %1 = arith.uitofp %n nneg : i8 to f32
  %2 = arith.index_castui %n nneg : i8 to index
  %3 = arith.convertf %h toward_zero fastmath<nnan> : vector<2xf16> to vector<2xbf16>
  return
}

// CHECK-LABEL: func.func @arithmetic(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: f32, %[[ARG1:[^ ,:]+]]: i8) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.addf %[[ARG0]], %[[ARG0]] upward fastmath<nsz> : f32
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.flush_denormals %[[ARG0]] : f32
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.maximumnumf %[[ARG0]], %[[ARG0]] : f32
// CHECK-NEXT:    %[[DIFF:[^ ,:]+]], %[[BORROW:[^ ,:]+]] = arith.subui_extended %[[ARG1]], %[[ARG1]] : i8, i1
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @arithmetic(%x: f32, %n: i8) {
  %0 = arith.addf %x, %x upward fastmath<nsz> : f32
  %1 = arith.flush_denormals %x : f32
  %2 = arith.maximumnumf %x, %x : f32
  %3:2 = arith.subui_extended %n, %n : i8, i1
  return
}

// CHECK-LABEL: func.func @lanes(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<4xindex>, %[[ARG1:[^ ,:]+]]: index) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]]:2 = affine.delinearize_index %[[ARG0]] into (%[[ARG1]], 3) : vector<4xindex>, vector<4xindex>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = affine.linearize_index disjoint [%[[V0]]#1, %[[V0]]#0] by (3, %[[ARG1]]) : vector<4xindex>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @lanes(%v: vector<4xindex>, %base: index) {
  %0:2 = affine.delinearize_index %v into (%base, 3) : vector<4xindex>, vector<4xindex>
  %1 = affine.linearize_index disjoint [%0#1, %0#0] by (3, %base) : vector<4xindex>
  return
}

// The lists go back into the dictionary, where MLIR 22 has them.
// CHECK-LABEL: func.func @slices(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<4xi8>) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.extract_strided_slice %[[ARG0]] {offsets = [1], sizes = [2], strides = [1]} : vector<4xi8> to vector<2xi8>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = vector.insert_strided_slice %[[V0]], %[[ARG0]] {offsets = [2], strides = [1]} : vector<2xi8> into vector<4xi8>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @slices(%v: vector<4xi8>) {
  %0 = vector.extract_strided_slice %v offsets = [1], sizes = [2], strides = [1] : vector<4xi8> to vector<2xi8>
  %1 = vector.insert_strided_slice %0, %v offsets = [2], strides = [1] : vector<2xi8> into vector<4xi8>
  return
}

// CHECK-LABEL: func.func @memory(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<6xf32>, %[[ARG1:[^ ,:]+]]: memref<3x2xf32>, %[[ARG2:[^ ,:]+]]: vector<[2]xi1>, %[[ARG3:[^ ,:]+]]: vector<[2]xf32>) {
// CHECK-NEXT:    %[[C1:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:    linalg.pack %[[ARG0]] inner_dims_pos = [0] inner_tiles = [2] into %[[ARG1]] : memref<6xf32> -> memref<3x2xf32>
// CHECK-NEXT:    linalg.unpack %[[ARG1]] inner_dims_pos = [0] inner_tiles = [2] into %[[ARG0]] : memref<3x2xf32> -> memref<6xf32>
// CHECK-NEXT:    vector.compressstore %[[ARG0]][%[[C1]]], %[[ARG2]], %[[ARG3]] : memref<6xf32>, vector<[2]xi1>, vector<[2]xf32>
// CHECK-NEXT:    linalg.elementwise kind=#linalg.elementwise_kind<log1p> ins(%[[ARG0]] : memref<6xf32>) outs(%[[ARG0]] : memref<6xf32>)
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = affine.parallel (%[[ARG4:[^ ,:]+]]) = (0) to (6) reduce ("minnumf") -> (f32) {
// CHECK-NEXT:      %[[V1:[^ ,:]+]] = affine.load %[[ARG0]][%[[ARG4]]] : memref<6xf32>
// CHECK-NEXT:      affine.yield %[[V1]] : f32
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @memory(%plain: memref<6xf32>, %tiled: memref<3x2xf32>, %mask: vector<[2]xi1>, %v: vector<[2]xf32>) {
  %c1 = arith.constant 1 : index
  linalg.pack %plain inner_dims_pos = [0] inner_tiles = [2] into %tiled : memref<6xf32> -> memref<3x2xf32>
  linalg.unpack %tiled inner_dims_pos = [0] inner_tiles = [2] into %plain : memref<3x2xf32> -> memref<6xf32>
  vector.compressstore %plain[%c1], %mask, %v : memref<6xf32>, vector<[2]xi1>, vector<[2]xf32>
  linalg.elementwise kind=#linalg.elementwise_kind<log1p> ins(%plain : memref<6xf32>) outs(%plain : memref<6xf32>)
  %0 = affine.parallel (%i) = (0) to (6) reduce ("minnumf") -> f32 {
    %1 = affine.load %plain[%i] : memref<6xf32>
    affine.yield %1 : f32
  }
  return
}
