// RUN: minimlir-opt %s --strip-debuginfo --generate-runtime-verification=verbose-level=0 --verify-rewrites --cse | FileCheck %s

// CHECK-LABEL: func.func @elements(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<?xf32>, %[[ARG1:[^ ,:]+]]: tensor<4xf32>, %[[ARG2:[^ ,:]+]]: index) {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C4:[^ ,:]+]] = arith.constant 4 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.cmpi sge, %[[ARG2]], %[[C0]] : index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.cmpi slt, %[[ARG2]], %[[C4]] : index
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.andi %[[V0]], %[[V1]] : i1
// CHECK-NEXT:    cf.assert %[[V2]], "ERROR: Runtime op verification failed\0A^ out-of-bounds access\0ALocation: loc(unknown)"
// CHECK-NEXT:    %[[EXTRACTED:[^ ,:]+]] = tensor.extract %[[ARG1]][%[[ARG2]]] : tensor<4xf32>
// CHECK-NEXT:    %[[DIM:[^ ,:]+]] = memref.dim %[[ARG0]], %[[C0]] : memref<?xf32>
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.cmpi slt, %[[ARG2]], %[[DIM]] : index
// CHECK-NEXT:    %[[V4:[^ ,:]+]] = arith.andi %[[V0]], %[[V3]] : i1
// CHECK-NEXT:    cf.assert %[[V4]], "ERROR: Runtime op verification failed\0A^ out-of-bounds access\0ALocation: loc(unknown)"
// CHECK-NEXT:    memref.store %[[EXTRACTED]], %[[ARG0]][%[[ARG2]]] : memref<?xf32>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @elements(%m: memref<?xf32>, %t: tensor<4xf32>, %i: index) {
  %x = tensor.extract %t[%i] : tensor<4xf32>
  memref.store %x, %m[%i] : memref<?xf32>
  return
}

// CHECK-LABEL: func.func @axis(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<?x?xf32>, %[[ARG1:[^ ,:]+]]: index) -> index {
// CHECK-NEXT:    %[[RANK:[^ ,:]+]] = tensor.rank %[[ARG0]] : tensor<?x?xf32>
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.cmpi sge, %[[ARG1]], %[[C0]] : index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.cmpi slt, %[[ARG1]], %[[RANK]] : index
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.andi %[[V0]], %[[V1]] : i1
// CHECK-NEXT:    cf.assert %[[V2]], "ERROR: Runtime op verification failed\0A^ index is out of bounds\0ALocation: loc(unknown)"
// CHECK-NEXT:    %[[DIM:[^ ,:]+]] = tensor.dim %[[ARG0]], %[[ARG1]] : tensor<?x?xf32>
// CHECK-NEXT:    return %[[DIM]] : index
// CHECK-NEXT:  }
func.func @axis(%t: tensor<?x?xf32>, %i: index) -> index {
  %0 = tensor.dim %t, %i : tensor<?x?xf32>
  return %0 : index
}

// CHECK-LABEL: func.func @copy(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<?x2xf32>, %[[ARG1:[^ ,:]+]]: memref<4x2xf32>) {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[DIM:[^ ,:]+]] = memref.dim %[[ARG0]], %[[C0]] : memref<?x2xf32>
// CHECK-NEXT:    %[[C4:[^ ,:]+]] = arith.constant 4 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.cmpi eq, %[[DIM]], %[[C4]] : index
// CHECK-NEXT:    cf.assert %[[V0]], "ERROR: Runtime op verification failed\0A^ size of 0-th source/target dim does not match\0ALocation: loc(unknown)"
// CHECK-NEXT:    memref.copy %[[ARG0]], %[[ARG1]] : memref<?x2xf32> to memref<4x2xf32>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @copy(%a: memref<?x2xf32>, %b: memref<4x2xf32>) {
  memref.copy %a, %b : memref<?x2xf32> to memref<4x2xf32>
  return
}

// CHECK-LABEL: func.func @cast(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<?x?xf32, strided<[?, 1], offset: ?>>) -> memref<2x?xf32> {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[DIM:[^ ,:]+]] = memref.dim %[[ARG0]], %[[C0]] : memref<?x?xf32, strided<[?, 1], offset: ?>>
// CHECK-NEXT:    %[[C2:[^ ,:]+]] = arith.constant 2 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.cmpi eq, %[[DIM]], %[[C2]] : index
// CHECK-NEXT:    cf.assert %[[V0]], "ERROR: Runtime op verification failed\0A^ size mismatch of dim 0\0ALocation: loc(unknown)"
// CHECK-NEXT:    %[[C1:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[DIM_0:[^ ,:]+]] = memref.dim %[[ARG0]], %[[C1]] : memref<?x?xf32, strided<[?, 1], offset: ?>>
// CHECK-NEXT:    %[[BASE_BUFFER:[^ ,:]+]], %[[OFFSET:[^ ,:]+]], %[[SIZES:[^ ,:]+]]:2, %[[STRIDES:[^ ,:]+]]:2 = memref.extract_strided_metadata %[[ARG0]] : memref<?x?xf32, strided<[?, 1], offset: ?>> -> memref<f32>, index, index, index, index, index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.cmpi eq, %[[DIM_0]], %[[C0]] : index
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.cmpi eq, %[[OFFSET]], %[[C0]] : index
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.ori %[[V1]], %[[V2]] : i1
// CHECK-NEXT:    cf.assert %[[V3]], "ERROR: Runtime op verification failed\0A^ offset mismatch\0ALocation: loc(unknown)"
// CHECK-NEXT:    %[[V4:[^ ,:]+]] = arith.cmpi eq, %[[STRIDES]]#0, %[[DIM_0]] : index
// CHECK-NEXT:    %[[V5:[^ ,:]+]] = arith.ori %[[V1]], %[[V4]] : i1
// CHECK-NEXT:    cf.assert %[[V5]], "ERROR: Runtime op verification failed\0A^ stride mismatch of dim 0\0ALocation: loc(unknown)"
// CHECK-NEXT:    %[[CAST:[^ ,:]+]] = memref.cast %[[ARG0]] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<2x?xf32>
// CHECK-NEXT:    return %[[CAST]] : memref<2x?xf32>
// CHECK-NEXT:  }
func.func @cast(%m: memref<?x?xf32, strided<[?, 1], offset: ?>>) -> memref<2x?xf32> {
  %0 = memref.cast %m : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<2x?xf32>
  return %0 : memref<2x?xf32>
}

// CHECK-LABEL: func.func @reinterpret(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<8xf32>, %[[ARG1:[^ ,:]+]]: index) -> memref<?xf32> {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.cmpi sge, %[[ARG1]], %[[C0]] : index
// CHECK-NEXT:    cf.assert %[[V0]], "ERROR: Runtime op verification failed\0A^ size 0 is negative\0ALocation: loc(unknown)"
// CHECK-NEXT:    %[[REINTERPRET_CAST:[^ ,:]+]] = memref.reinterpret_cast %[[ARG0]] to offset: [0], sizes: [%[[ARG1]]], strides: [1] : memref<8xf32> to memref<?xf32>
// CHECK-NEXT:    return %[[REINTERPRET_CAST]] : memref<?xf32>
// CHECK-NEXT:  }
func.func @reinterpret(%m: memref<8xf32>, %n: index) -> memref<?xf32> {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [%n], strides: [1] : memref<8xf32> to memref<?xf32>
  return %0 : memref<?xf32>
}

// CHECK-LABEL: func.func @subview(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: index) -> memref<2xf32, strided<[?], offset: ?>> {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[DIM:[^ ,:]+]] = memref.dim %[[ARG0]], %[[C0]] : memref<?xf32>
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.cmpi slt, %[[ARG1]], %[[DIM]] : index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.cmpi sge, %[[ARG1]], %[[C0]] : index
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.andi %[[V1]], %[[V0]] : i1
// CHECK-NEXT:    cf.assert %[[V2]], "ERROR: Runtime op verification failed\0A^ offset 0 is out-of-bounds\0ALocation: loc(unknown)"
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.cmpi slt, %[[ARG2]], %[[C0]] : index
// CHECK-NEXT:    %[[V4:[^ ,:]+]] = arith.subi %[[DIM]], %[[ARG1]] : index
// CHECK-NEXT:    %[[CM1:[^ ,:]+]] = arith.constant -1 : index
// CHECK-NEXT:    %[[V5:[^ ,:]+]] = arith.addi %[[V4]], %[[CM1]] : index
// CHECK-NEXT:    %[[V6:[^ ,:]+]] = arith.select %[[V3]], %[[ARG1]], %[[V5]] : index
// CHECK-NEXT:    %[[V7:[^ ,:]+]] = arith.subi %[[C0]], %[[ARG2]] : index
// CHECK-NEXT:    %[[V8:[^ ,:]+]] = arith.select %[[V3]], %[[V7]], %[[ARG2]] : index
// CHECK-NEXT:    %[[C1:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[V9:[^ ,:]+]] = arith.maxui %[[V8]], %[[C1]] : index
// CHECK-NEXT:    %[[V10:[^ ,:]+]] = arith.divui %[[V6]], %[[V9]] : index
// CHECK-NEXT:    %[[V11:[^ ,:]+]] = arith.cmpi uge, %[[V10]], %[[C1]] : index
// CHECK-NEXT:    %[[V12:[^ ,:]+]] = arith.cmpi eq, %[[ARG2]], %[[C0]] : index
// CHECK-NEXT:    %[[V13:[^ ,:]+]] = arith.ori %[[V12]], %[[V11]] : i1
// CHECK-NEXT:    cf.assert %[[V13]], "ERROR: Runtime op verification failed\0A^ subview runs out-of-bounds along dimension 0\0ALocation: loc(unknown)"
// CHECK-NEXT:    %[[SUBVIEW:[^ ,:]+]] = memref.subview %[[ARG0]][%[[ARG1]]] [2] [%[[ARG2]]] : memref<?xf32> to memref<2xf32, strided<[?], offset: ?>>
// CHECK-NEXT:    return %[[SUBVIEW]] : memref<2xf32, strided<[?], offset: ?>>
// CHECK-NEXT:  }
func.func @subview(%m: memref<?xf32>, %o: index, %s: index) -> memref<2xf32, strided<[?], offset: ?>> {
  %0 = memref.subview %m[%o] [2] [%s] : memref<?xf32> to memref<2xf32, strided<[?], offset: ?>>
  return %0 : memref<2xf32, strided<[?], offset: ?>>
}

// The one axis of the source is the second of the slice.
// CHECK-LABEL: func.func @dropped_axes(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<?xf32>, %[[ARG1:[^ ,:]+]]: tensor<4x8x4xf32>, %[[ARG2:[^ ,:]+]]: index) -> tensor<4x8x4xf32> {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.cmpi sge, %[[ARG2]], %[[C0]] : index
// CHECK-NEXT:    cf.assert %[[V0]], "ERROR: Runtime op verification failed\0A^ size 1 is negative\0ALocation: loc(unknown)"
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.cmpi eq, %[[ARG2]], %[[C0]] : index
// CHECK-NEXT:    %[[C6:[^ ,:]+]] = arith.constant 6 : index
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.cmpi sle, %[[ARG2]], %[[C6]] : index
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.ori %[[V1]], %[[V2]] : i1
// CHECK-NEXT:    cf.assert %[[V3]], "ERROR: Runtime op verification failed\0A^ insert_slice runs out-of-bounds along dimension 1\0ALocation: loc(unknown)"
// CHECK-NEXT:    %[[DIM:[^ ,:]+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?xf32>
// CHECK-NEXT:    %[[V4:[^ ,:]+]] = arith.cmpi eq, %[[DIM]], %[[ARG2]] : index
// CHECK-NEXT:    cf.assert %[[V4]], "ERROR: Runtime op verification failed\0A^ size mismatch of dim 0 of the source\0ALocation: loc(unknown)"
// CHECK-NEXT:    %[[INSERTED_SLICE:[^ ,:]+]] = tensor.insert_slice %[[ARG0]] into %[[ARG1]][1, 2, 3] [1, %[[ARG2]], 1] [1, 1, 1] : tensor<?xf32> into tensor<4x8x4xf32>
// CHECK-NEXT:    return %[[INSERTED_SLICE]] : tensor<4x8x4xf32>
// CHECK-NEXT:  }
func.func @dropped_axes(%a: tensor<?xf32>, %t: tensor<4x8x4xf32>, %n: index) -> tensor<4x8x4xf32> {
  %0 = tensor.insert_slice %a into %t[1, 2, 3] [1, %n, 1] [1, 1, 1] : tensor<?xf32> into tensor<4x8x4xf32>
  return %0 : tensor<4x8x4xf32>
}

// CHECK-LABEL: func.func @sizes(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index) -> tensor<?xf32> {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.cmpi sge, %[[ARG0]], %[[C0]] : index
// CHECK-NEXT:    cf.assert %[[V0]], "ERROR: Runtime op verification failed\0A^ dynamic size 0 is negative\0ALocation: loc(unknown)"
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = tensor.empty(%[[ARG0]]) : tensor<?xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<?xf32>
// CHECK-NEXT:  }
func.func @sizes(%n: index) -> tensor<?xf32> {
  %0 = tensor.empty(%n) : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func.func @expand(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<?xf32>, %[[ARG1:[^ ,:]+]]: index) -> tensor<2x?xf32> {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.cmpi sge, %[[ARG1]], %[[C0]] : index
// CHECK-NEXT:    cf.assert %[[V0]], "ERROR: Runtime op verification failed\0A^ size 1 is negative\0ALocation: loc(unknown)"
// CHECK-NEXT:    %[[DIM:[^ ,:]+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?xf32>
// CHECK-NEXT:    %[[C2:[^ ,:]+]] = arith.constant 2 : index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.remsi %[[DIM]], %[[C2]] : index
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.cmpi eq, %[[V1]], %[[C0]] : index
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.divsi %[[DIM]], %[[C2]] : index
// CHECK-NEXT:    %[[V4:[^ ,:]+]] = arith.cmpi eq, %[[V3]], %[[ARG1]] : index
// CHECK-NEXT:    %[[V5:[^ ,:]+]] = arith.andi %[[V2]], %[[V4]] : i1
// CHECK-NEXT:    %[[V6:[^ ,:]+]] = arith.cmpi eq, %[[ARG1]], %[[C0]] : index
// CHECK-NEXT:    %[[V7:[^ ,:]+]] = arith.cmpi eq, %[[DIM]], %[[C0]] : index
// CHECK-NEXT:    %[[V8:[^ ,:]+]] = arith.andi %[[V6]], %[[V7]] : i1
// CHECK-NEXT:    %[[V9:[^ ,:]+]] = arith.ori %[[V5]], %[[V8]] : i1
// CHECK-NEXT:    cf.assert %[[V9]], "ERROR: Runtime op verification failed\0A^ the result dims in reassoc group 0 do not multiply to the src dim\0ALocation: loc(unknown)"
// CHECK-NEXT:    %[[EXPANDED:[^ ,:]+]] = tensor.expand_shape %[[ARG0]] {{\[\[}}0, 1]] output_shape [2, %[[ARG1]]] : tensor<?xf32> into tensor<2x?xf32>
// CHECK-NEXT:    return %[[EXPANDED]] : tensor<2x?xf32>
// CHECK-NEXT:  }
func.func @expand(%t: tensor<?xf32>, %n: index) -> tensor<2x?xf32> {
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [2, %n] : tensor<?xf32> into tensor<2x?xf32>
  return %0 : tensor<2x?xf32>
}

// CHECK-LABEL: func.func @collapse(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<2x?xf32, strided<[?, 1]>>) -> memref<?xf32, strided<[?]>> {
// CHECK-NEXT:    %[[C1:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[DIM:[^ ,:]+]] = memref.dim %[[ARG0]], %[[C1]] : memref<2x?xf32, strided<[?, 1]>>
// CHECK-NEXT:    %[[BASE_BUFFER:[^ ,:]+]], %[[OFFSET:[^ ,:]+]], %[[SIZES:[^ ,:]+]]:2, %[[STRIDES:[^ ,:]+]]:2 = memref.extract_strided_metadata %[[ARG0]] : memref<2x?xf32, strided<[?, 1]>> -> memref<f32>, index, index, index, index, index
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.cmpi eq, %[[DIM]], %[[C0]] : index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.cmpi eq, %[[DIM]], %[[C1]] : index
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.cmpi eq, %[[STRIDES]]#0, %[[DIM]] : index
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.ori %[[V0]], %[[V1]] : i1
// CHECK-NEXT:    %[[V4:[^ ,:]+]] = arith.ori %[[V3]], %[[V2]] : i1
// CHECK-NEXT:    cf.assert %[[V4]], "ERROR: Runtime op verification failed\0A^ dim 0 is not contiguous with the next\0ALocation: loc(unknown)"
// CHECK-NEXT:    %[[COLLAPSE_SHAPE:[^ ,:]+]] = memref.collapse_shape %[[ARG0]] {{\[\[}}0, 1]] : memref<2x?xf32, strided<[?, 1]>> into memref<?xf32, strided<[?]>>
// CHECK-NEXT:    return %[[COLLAPSE_SHAPE]] : memref<?xf32, strided<[?]>>
// CHECK-NEXT:  }
func.func @collapse(%m: memref<2x?xf32, strided<[?, 1]>>) -> memref<?xf32, strided<[?]>> {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x?xf32, strided<[?, 1]>> into memref<?xf32, strided<[?]>>
  return %0 : memref<?xf32, strided<[?]>>
}

// CHECK-LABEL: func.func @pad(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: f32) -> tensor<4xf32> {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.cmpi sge, %[[ARG1]], %[[C0]] : index
// CHECK-NEXT:    cf.assert %[[V0]], "ERROR: Runtime op verification failed\0A^ high padding 0 is negative\0ALocation: loc(unknown)"
// CHECK-NEXT:    %[[DIM:[^ ,:]+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?xf32>
// CHECK-NEXT:    %[[C4:[^ ,:]+]] = arith.constant 4 : index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.subi %[[C4]], %[[DIM]] : index
// CHECK-NEXT:    %[[C1:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.cmpi sge, %[[V1]], %[[C1]] : index
// CHECK-NEXT:    %[[CM1:[^ ,:]+]] = arith.constant -1 : index
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.addi %[[V1]], %[[CM1]] : index
// CHECK-NEXT:    %[[V4:[^ ,:]+]] = arith.cmpi eq, %[[ARG1]], %[[V3]] : index
// CHECK-NEXT:    %[[V5:[^ ,:]+]] = arith.andi %[[V2]], %[[V4]] : i1
// CHECK-NEXT:    cf.assert %[[V5]], "ERROR: Runtime op verification failed\0A^ size mismatch of dim 0\0ALocation: loc(unknown)"
// CHECK-NEXT:    %[[PADDED:[^ ,:]+]] = tensor.pad %[[ARG0]] low[1] high[%[[ARG1]]] {
// CHECK-NEXT:    ^bb0(%[[ARG3:[^ ,:]+]]: index):
// CHECK-NEXT:      tensor.yield %[[ARG2]] : f32
// CHECK-NEXT:    } : tensor<?xf32> to tensor<4xf32>
// CHECK-NEXT:    return %[[PADDED]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @pad(%t: tensor<?xf32>, %n: index, %x: f32) -> tensor<4xf32> {
  %0 = tensor.pad %t low[1] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @concat(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<1x?xf32>, %[[ARG1:[^ ,:]+]]: tensor<2x?xf32>) -> tensor<3x?xf32> {
// CHECK-NEXT:    %[[C1:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[DIM:[^ ,:]+]] = tensor.dim %[[ARG0]], %[[C1]] : tensor<1x?xf32>
// CHECK-NEXT:    %[[DIM_0:[^ ,:]+]] = tensor.dim %[[ARG1]], %[[C1]] : tensor<2x?xf32>
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.cmpi eq, %[[DIM_0]], %[[DIM]] : index
// CHECK-NEXT:    cf.assert %[[V0]], "ERROR: Runtime op verification failed\0A^ size mismatch of dim 1 of input 1\0ALocation: loc(unknown)"
// CHECK-NEXT:    %[[CONCAT:[^ ,:]+]] = tensor.concat dim(0) %[[ARG0]], %[[ARG1]] : (tensor<1x?xf32>, tensor<2x?xf32>) -> tensor<3x?xf32>
// CHECK-NEXT:    return %[[CONCAT]] : tensor<3x?xf32>
// CHECK-NEXT:  }
func.func @concat(%a: tensor<1x?xf32>, %b: tensor<2x?xf32>) -> tensor<3x?xf32> {
  %0 = tensor.concat dim(0) %a, %b : (tensor<1x?xf32>, tensor<2x?xf32>) -> tensor<3x?xf32>
  return %0 : tensor<3x?xf32>
}

// CHECK-LABEL: func.func @convolution(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<?xf32>, %[[ARG1:[^ ,:]+]]: memref<2xf32>, %[[ARG2:[^ ,:]+]]: memref<?xf32>) {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[DIM:[^ ,:]+]] = memref.dim %[[ARG2]], %[[C0]] : memref<?xf32>
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.cmpi eq, %[[DIM]], %[[C0]] : index
// CHECK-NEXT:    %[[DIM_0:[^ ,:]+]] = memref.dim %[[ARG0]], %[[C0]] : memref<?xf32>
// CHECK-NEXT:    %[[CM1:[^ ,:]+]] = arith.constant -1 : index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.addi %[[DIM]], %[[CM1]] : index
// CHECK-NEXT:    %[[C1:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.addi %[[V1]], %[[C1]] : index
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.cmpi slt, %[[V2]], %[[DIM_0]] : index
// CHECK-NEXT:    %[[V4:[^ ,:]+]] = arith.ori %[[V0]], %[[V3]] : i1
// CHECK-NEXT:    cf.assert %[[V4]], "ERROR: Runtime op verification failed\0A^ dimension #0 of input/output operand #0 is indexed out of bounds\0ALocation: loc(unknown)"
// CHECK-NEXT:    linalg.conv_1d ins(%[[ARG0]], %[[ARG1]] : memref<?xf32>, memref<2xf32>) outs(%[[ARG2]] : memref<?xf32>)
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @convolution(%a: memref<?xf32>, %b: memref<2xf32>, %c: memref<?xf32>) {
  linalg.conv_1d ins(%a, %b : memref<?xf32>, memref<2xf32>) outs(%c : memref<?xf32>)
  return
}

// CHECK-LABEL: func.func @pack(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<?xf32>, %[[ARG1:[^ ,:]+]]: tensor<?x2xf32>) -> tensor<?x2xf32> {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[DIM:[^ ,:]+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?xf32>
// CHECK-NEXT:    %[[C2:[^ ,:]+]] = arith.constant 2 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.remui %[[DIM]], %[[C2]] : index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = arith.cmpi eq, %[[V0]], %[[C0]] : index
// CHECK-NEXT:    cf.assert %[[V1]], "ERROR: Runtime op verification failed\0A^ the tile does not divide dim 0\0ALocation: loc(unknown)"
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = arith.ceildivui %[[DIM]], %[[C2]] : index
// CHECK-NEXT:    %[[DIM_0:[^ ,:]+]] = tensor.dim %[[ARG1]], %[[C0]] : tensor<?x2xf32>
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = arith.cmpi eq, %[[DIM_0]], %[[V2]] : index
// CHECK-NEXT:    cf.assert %[[V3]], "ERROR: Runtime op verification failed\0A^ size mismatch of dim 0 of the packed operand\0ALocation: loc(unknown)"
// CHECK-NEXT:    %[[PACK:[^ ,:]+]] = linalg.pack %[[ARG0]] inner_dims_pos = [0] inner_tiles = [2] into %[[ARG1]] : tensor<?xf32> -> tensor<?x2xf32>
// CHECK-NEXT:    return %[[PACK]] : tensor<?x2xf32>
// CHECK-NEXT:  }
func.func @pack(%a: tensor<?xf32>, %b: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %b : tensor<?xf32> -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}

// CHECK-LABEL: func.func @softmax(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<?xf32>, %[[ARG1:[^ ,:]+]]: tensor<?xf32>) -> tensor<?xf32> {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[DIM:[^ ,:]+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?xf32>
// CHECK-NEXT:    %[[DIM_0:[^ ,:]+]] = tensor.dim %[[ARG1]], %[[C0]] : tensor<?xf32>
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.cmpi eq, %[[DIM]], %[[DIM_0]] : index
// CHECK-NEXT:    cf.assert %[[V0]], "ERROR: Runtime op verification failed\0A^ size mismatch of dim 0\0ALocation: loc(unknown)"
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = linalg.softmax dimension(0) ins(%[[ARG0]] : tensor<?xf32>) outs(%[[ARG1]] : tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT:    return %[[V1]] : tensor<?xf32>
// CHECK-NEXT:  }
func.func @softmax(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %0 = linalg.softmax dimension(0) ins(%a : tensor<?xf32>) outs(%b : tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// The types show all that these ops assume.
// CHECK-LABEL: func.func @nothing_to_check(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<8xf32>, %[[ARG1:[^ ,:]+]]: memref<f32>) -> (tensor<?xf32>, f32) {
// CHECK-NEXT:    %[[EXTRACTED_SLICE:[^ ,:]+]] = tensor.extract_slice %[[ARG0]][2] [4] [1] : tensor<8xf32> to tensor<4xf32>
// CHECK-NEXT:    %[[CAST:[^ ,:]+]] = tensor.cast %[[EXTRACTED_SLICE]] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = memref.load %[[ARG1]][] : memref<f32>
// CHECK-NEXT:    return %[[CAST]], %[[V0]] : tensor<?xf32>, f32
// CHECK-NEXT:  }
func.func @nothing_to_check(%t: tensor<8xf32>, %m: memref<f32>) -> (tensor<?xf32>, f32) {
  %0 = tensor.extract_slice %t[2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %1 = tensor.cast %0 : tensor<4xf32> to tensor<?xf32>
  %2 = memref.load %m[] : memref<f32>
  return %1, %2 : tensor<?xf32>, f32
}

// No op with effects may stand in an atomic update.
// CHECK-LABEL: func.func @in_atomic_update(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<f32>, %[[ARG1:[^ ,:]+]]: tensor<?xf32>, %[[ARG2:[^ ,:]+]]: index) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = memref.generic_atomic_rmw %[[ARG0]][] : memref<f32> {
// CHECK-NEXT:    ^bb0(%[[ARG3:[^ ,:]+]]: f32):
// CHECK-NEXT:      %[[EXTRACTED:[^ ,:]+]] = tensor.extract %[[ARG1]][%[[ARG2]]] : tensor<?xf32>
// CHECK-NEXT:      memref.atomic_yield %[[EXTRACTED]] : f32
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @in_atomic_update(%m: memref<f32>, %t: tensor<?xf32>, %i: index) {
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%old: f32):
    %x = tensor.extract %t[%i] : tensor<?xf32>
    memref.atomic_yield %x : f32
  }
  return
}

// CHECK-LABEL: func.func @more_indices_than_axes(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: memref<f32>, %[[ARG1:[^ ,:]+]]: index) {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = memref.generic_atomic_rmw %[[ARG0]][%[[ARG1]]] : memref<f32> {
// CHECK-NEXT:    ^bb0(%[[ARG2:[^ ,:]+]]: f32):
// CHECK-NEXT:      memref.atomic_yield %[[ARG2]] : f32
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @more_indices_than_axes(%m: memref<f32>, %i: index) {
  %0 = memref.generic_atomic_rmw %m[%i] : memref<f32> {
  ^bb0(%old: f32):
    memref.atomic_yield %old : f32
  }
  return
}
