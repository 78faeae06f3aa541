// RUN: minimlir-opt %s --fold-tensor-subset-ops --mlir-print-local-scope --verify-rewrites | FileCheck %s

// CHECK-LABEL: func.func @read(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<8x8x8xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: index, %[[ARG3:[^ ,:]+]]: f32) -> vector<2xf32> {
// CHECK-NEXT:    %[[C3:[^ ,:]+]] = arith.constant 3 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[ARG2]]]
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%[[ARG1]], %[[ARG2]]]
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = vector.transfer_read %[[ARG0]][%[[V0]], %[[V1]], %[[C3]]], %[[ARG3]] {in_bounds = [true], permutation_map = affine_map<(d0, d1, d2) -> (d1)>} : tensor<8x8x8xf32>, vector<2xf32>
// CHECK-NEXT:    return %[[V2]] : vector<2xf32>
// CHECK-NEXT:  }
func.func @read(%t: tensor<8x8x8xf32>, %o: index, %i: index, %pad: f32) -> vector<2xf32> {
  %s = tensor.extract_slice %t[1, %o, 3] [4, 4, 1] [1, 1, 1] : tensor<8x8x8xf32> to tensor<4x4xf32>
  %v = vector.transfer_read %s[%i, %i], %pad {in_bounds = [true]} : tensor<4x4xf32>, vector<2xf32>
  return %v : vector<2xf32>
}

// CHECK-LABEL: func.func @read_in_mask(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<8xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: f32, %[[ARG3:[^ ,:]+]]: vector<2xi1>) -> vector<2xf32> {
// CHECK-NEXT:    %[[C2:[^ ,:]+]] = arith.constant 2 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = arith.addi %[[ARG1]], %[[C2]] : index
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = vector.mask %[[ARG3]] { vector.transfer_read %[[ARG0]][%[[V0]]], %[[ARG2]] {in_bounds = [true]} : tensor<8xf32>, vector<2xf32> } : vector<2xi1> -> vector<2xf32>
// CHECK-NEXT:    return %[[V1]] : vector<2xf32>
// CHECK-NEXT:  }
func.func @read_in_mask(%t: tensor<8xf32>, %i: index, %pad: f32, %mask: vector<2xi1>) -> vector<2xf32> {
  %s = tensor.extract_slice %t[2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %v = vector.mask %mask { vector.transfer_read %s[%i], %pad {in_bounds = [true]} : tensor<4xf32>, vector<2xf32> } : vector<2xi1> -> vector<2xf32>
  return %v : vector<2xf32>
}

// CHECK-LABEL: func.func @read_that_sticks_out(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<8xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: f32) -> vector<2xf32> {
// CHECK-NEXT:    %[[EXTRACTED_SLICE:[^ ,:]+]] = tensor.extract_slice %[[ARG0]][2] [4] [1] : tensor<8xf32> to tensor<4xf32>
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.transfer_read %[[EXTRACTED_SLICE]][%[[ARG1]]], %[[ARG2]] : tensor<4xf32>, vector<2xf32>
// CHECK-NEXT:    return %[[V0]] : vector<2xf32>
// CHECK-NEXT:  }
func.func @read_that_sticks_out(%t: tensor<8xf32>, %i: index, %pad: f32) -> vector<2xf32> {
  %s = tensor.extract_slice %t[2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %v = vector.transfer_read %s[%i], %pad : tensor<4xf32>, vector<2xf32>
  return %v : vector<2xf32>
}

// CHECK-LABEL: func.func @read_of_strided_slice(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<8xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: f32) -> vector<2xf32> {
// CHECK-NEXT:    %[[EXTRACTED_SLICE:[^ ,:]+]] = tensor.extract_slice %[[ARG0]][0] [4] [2] : tensor<8xf32> to tensor<4xf32>
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.transfer_read %[[EXTRACTED_SLICE]][%[[ARG1]]], %[[ARG2]] {in_bounds = [true]} : tensor<4xf32>, vector<2xf32>
// CHECK-NEXT:    return %[[V0]] : vector<2xf32>
// CHECK-NEXT:  }
func.func @read_of_strided_slice(%t: tensor<8xf32>, %i: index, %pad: f32) -> vector<2xf32> {
  %s = tensor.extract_slice %t[0] [4] [2] : tensor<8xf32> to tensor<4xf32>
  %v = vector.transfer_read %s[%i], %pad {in_bounds = [true]} : tensor<4xf32>, vector<2xf32>
  return %v : vector<2xf32>
}

// CHECK-LABEL: func.func @write(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<2x3xf32>, %[[ARG1:[^ ,:]+]]: tensor<2x3xf32>, %[[ARG2:[^ ,:]+]]: tensor<4x4x4xf32>, %[[ARG3:[^ ,:]+]]: index) -> tensor<4x4x4xf32> {
// CHECK-NEXT:    %[[C2:[^ ,:]+]] = arith.constant 2 : index
// CHECK-NEXT:    %[[C1:[^ ,:]+]] = arith.constant 1 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.transfer_write %[[ARG0]], %[[ARG2]][%[[ARG3]], %[[C2]], %[[C1]]] {in_bounds = [true, true], permutation_map = affine_map<(d0, d1, d2) -> (d0, d2)>} : vector<2x3xf32>, tensor<4x4x4xf32>
// CHECK-NEXT:    return %[[V0]] : tensor<4x4x4xf32>
// CHECK-NEXT:  }
func.func @write(%v: vector<2x3xf32>, %s: tensor<2x3xf32>, %t: tensor<4x4x4xf32>, %o: index) -> tensor<4x4x4xf32> {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %v, %s[%c0, %c0] {in_bounds = [true, true]} : vector<2x3xf32>, tensor<2x3xf32>
  %r = tensor.insert_slice %w into %t[%o, 2, 1] [2, 1, 3] [1, 1, 1] : tensor<2x3xf32> into tensor<4x4x4xf32>
  return %r : tensor<4x4x4xf32>
}

// CHECK-LABEL: func.func @write_of_a_part(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: vector<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<3xf32>, %[[ARG2:[^ ,:]+]]: tensor<8xf32>) -> tensor<8xf32> {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = vector.transfer_write %[[ARG0]], %[[ARG1]][%[[C0]]] {in_bounds = [true]} : vector<2xf32>, tensor<3xf32>
// CHECK-NEXT:    %[[INSERTED_SLICE:[^ ,:]+]] = tensor.insert_slice %[[V0]] into %[[ARG2]][1] [3] [1] : tensor<3xf32> into tensor<8xf32>
// CHECK-NEXT:    return %[[INSERTED_SLICE]] : tensor<8xf32>
// CHECK-NEXT:  }
func.func @write_of_a_part(%v: vector<2xf32>, %s: tensor<3xf32>, %t: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %v, %s[%c0] {in_bounds = [true]} : vector<2xf32>, tensor<3xf32>
  %r = tensor.insert_slice %w into %t[1] [3] [1] : tensor<3xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func.func @insert(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<3xf32>, %[[ARG1:[^ ,:]+]]: tensor<1x3xf32>, %[[ARG2:[^ ,:]+]]: tensor<4x4x4xf32>, %[[ARG3:[^ ,:]+]]: index) -> tensor<4x4x4xf32> {
// CHECK-NEXT:    %[[INSERTED_SLICE:[^ ,:]+]] = tensor.insert_slice %[[ARG0]] into %[[ARG2]][%[[ARG3]], 1, 2] [1, 3, 1] [1, 1, 1] : tensor<3xf32> into tensor<4x4x4xf32>
// CHECK-NEXT:    return %[[INSERTED_SLICE]] : tensor<4x4x4xf32>
// CHECK-NEXT:  }
func.func @insert(%a: tensor<3xf32>, %b: tensor<1x3xf32>, %t: tensor<4x4x4xf32>, %o: index) -> tensor<4x4x4xf32> {
  %s = tensor.insert_slice %a into %b[0, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<1x3xf32>
  %r = tensor.insert_slice %s into %t[%o, 1, 2] [1, 3, 1] [1, 1, 1] : tensor<1x3xf32> into tensor<4x4x4xf32>
  return %r : tensor<4x4x4xf32>
}

// CHECK-LABEL: func.func @insert_of_a_part(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<3xf32>, %[[ARG2:[^ ,:]+]]: tensor<8xf32>) -> tensor<8xf32> {
// CHECK-NEXT:    %[[INSERTED_SLICE:[^ ,:]+]] = tensor.insert_slice %[[ARG0]] into %[[ARG1]][1] [2] [1] : tensor<2xf32> into tensor<3xf32>
// CHECK-NEXT:    %[[INSERTED_SLICE_0:[^ ,:]+]] = tensor.insert_slice %[[INSERTED_SLICE]] into %[[ARG2]][4] [3] [1] : tensor<3xf32> into tensor<8xf32>
// CHECK-NEXT:    return %[[INSERTED_SLICE_0]] : tensor<8xf32>
// CHECK-NEXT:  }
func.func @insert_of_a_part(%a: tensor<2xf32>, %b: tensor<3xf32>, %t: tensor<8xf32>) -> tensor<8xf32> {
  %s = tensor.insert_slice %a into %b[1] [2] [1] : tensor<2xf32> into tensor<3xf32>
  %r = tensor.insert_slice %s into %t[4] [3] [1] : tensor<3xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func.func @parallel_insert(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: tensor<?xf32>, %[[ARG1:[^ ,:]+]]: tensor<?xf32>, %[[ARG2:[^ ,:]+]]: tensor<2x?xf32>, %[[ARG3:[^ ,:]+]]: index) -> tensor<2x?xf32> {
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = scf.forall (%[[ARG4:[^ ,:]+]]) in (2) shared_outs(%[[ARG5:[^ ,:]+]] = %[[ARG2]]) -> (tensor<2x?xf32>) {
// CHECK-NEXT:      scf.forall.in_parallel {
// CHECK-NEXT:        tensor.parallel_insert_slice %[[ARG0]] into %[[ARG5]][%[[ARG4]], 0] [1, %[[ARG3]]] [1, 1] : tensor<?xf32> into tensor<2x?xf32>
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[V0]] : tensor<2x?xf32>
// CHECK-NEXT:  }
func.func @parallel_insert(%a: tensor<?xf32>, %b: tensor<?xf32>, %t: tensor<2x?xf32>, %n: index) -> tensor<2x?xf32> {
  %r = scf.forall (%i) in (2) shared_outs(%out = %t) -> tensor<2x?xf32> {
    %s = tensor.insert_slice %a into %b[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %out[%i, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<2x?xf32>
    }
  }
  return %r : tensor<2x?xf32>
}
