// RUN: minimlir-opt %s --canonicalize | FileCheck %s

// CHECK:       memref.global "private" constant @sevens : memref<4xi8> = dense<7>
memref.global "private" constant @sevens : memref<4xi8> = dense<7>
// CHECK-NEXT:  memref.global "private" constant @table : memref<2xi8> = dense<[3, 5]>
memref.global "private" constant @table : memref<2xi8> = dense<[3, 5]>
// CHECK-NEXT:  memref.global "private" @variable : memref<4xi8> = dense<7>
memref.global "private" @variable : memref<4xi8> = dense<7>

// CHECK-LABEL: func.func @loads(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index) -> (i8, i8, vector<2xi8>, vector<3xi8>) {
// CHECK-NEXT:    %[[C7_I8:[^ ,:]+]] = arith.constant 7 : i8
// CHECK-NEXT:    %[[C5_I8:[^ ,:]+]] = arith.constant 5 : i8
// CHECK-NEXT:    %[[CST:[^ ,:]+]] = arith.constant dense<7> : vector<2xi8>
// CHECK-NEXT:    %[[CST_0:[^ ,:]+]] = arith.constant dense<7> : vector<3xi8>
// CHECK-NEXT:    return %[[C7_I8]], %[[C5_I8]], %[[CST]], %[[CST_0]] : i8, i8, vector<2xi8>, vector<3xi8>
// CHECK-NEXT:  }
func.func @loads(%i: index) -> (i8, i8, vector<2xi8>, vector<3xi8>) {
  %c1 = arith.constant 1 : index
  %c7_i8 = arith.constant 7 : i8
  %sevens = memref.get_global @sevens : memref<4xi8>
  %table = memref.get_global @table : memref<2xi8>
  %0 = memref.load %sevens[%i] : memref<4xi8>
  %1 = memref.load %table[%c1] : memref<2xi8>
  %2 = vector.load %sevens[%c1] : memref<4xi8>, vector<2xi8>
  %3 = vector.transfer_read %sevens[%i], %c7_i8 : memref<4xi8>, vector<3xi8>
  return %0, %1, %2, %3 : i8, i8, vector<2xi8>, vector<3xi8>
}

// CHECK-LABEL: func.func @unknown_elements(
// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: index) -> (i8, i8, vector<3xi8>) {
// CHECK-NEXT:    %[[C0:[^ ,:]+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[C0_I8:[^ ,:]+]] = arith.constant 0 : i8
// CHECK-NEXT:    %[[V0:[^ ,:]+]] = memref.get_global @sevens : memref<4xi8>
// CHECK-NEXT:    %[[V1:[^ ,:]+]] = memref.get_global @table : memref<2xi8>
// CHECK-NEXT:    %[[V2:[^ ,:]+]] = memref.get_global @variable : memref<4xi8>
// CHECK-NEXT:    %[[V3:[^ ,:]+]] = memref.load %[[V1]][%[[ARG0]]] : memref<2xi8>
// CHECK-NEXT:    %[[V4:[^ ,:]+]] = memref.load %[[V2]][%[[C0]]] : memref<4xi8>
// CHECK-NEXT:    %[[V5:[^ ,:]+]] = vector.transfer_read %[[V0]][%[[ARG0]]], %[[C0_I8]] : memref<4xi8>, vector<3xi8>
// CHECK-NEXT:    return %[[V3]], %[[V4]], %[[V5]] : i8, i8, vector<3xi8>
// CHECK-NEXT:  }
func.func @unknown_elements(%i: index) -> (i8, i8, vector<3xi8>) {
  %c0 = arith.constant 0 : index
  %c0_i8 = arith.constant 0 : i8
  %sevens = memref.get_global @sevens : memref<4xi8>
  %table = memref.get_global @table : memref<2xi8>
  %variable = memref.get_global @variable : memref<4xi8>
  %0 = memref.load %table[%i] : memref<2xi8>
  %1 = memref.load %variable[%c0] : memref<4xi8>
  %2 = vector.transfer_read %sevens[%i], %c0_i8 : memref<4xi8>, vector<3xi8>
  return %0, %1, %2 : i8, i8, vector<3xi8>
}
