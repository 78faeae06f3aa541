// RUN: minimlir-opt %s | FileCheck %s
// RUN: minimlir-opt %s --mlir-print-op-generic | minimlir-opt | FileCheck %s

// CHECK-LABEL: @constants
//  CHECK-NEXT:   %true = arith.constant true
//  CHECK-NEXT:   %c-1_i8 = arith.constant -1 : i8
//  CHECK-NEXT:   %c7 = arith.constant {tag} 7 : index
//  CHECK-NEXT:   %cst = arith.constant 0x7FC1 : bf16
//  CHECK-NEXT:   %cst_0 = arith.constant dense<1> : vector<[4]xi8>
//  CHECK-NEXT:   %cst_1 = arith.constant dense<[5.000000e-01, 2.000000e+00]> : tensor<2xf32>
func.func @constants() {
  %0 = arith.constant true
  %1 = arith.constant 255 : i8
  %2 = arith.constant {tag} 7 : index
  %3 = arith.constant 0x7FC1 : bf16
  %4 = arith.constant dense<1> : vector<[4]xi8>
  %5 = arith.constant dense<[0.5, 2.0]> : tensor<2xf32>
  return
}

// CHECK-LABEL: @scalable_size
//  CHECK-NEXT:   %c4 = arith.constant 4 : index
//  CHECK-NEXT:   %vscale = vector.vscale
//  CHECK-NEXT:   %c4_vscale = arith.muli %vscale, %c4 : index
func.func @scalable_size() {
  %c4 = arith.constant 4 : index
  %0 = vector.vscale
  %1 = arith.muli %0, %c4 : index
  return
}

// CHECK-LABEL: @flags
//  CHECK-NEXT:   %0 = arith.addi %arg0, %arg0 overflow<nsw, nuw> : i32
//  CHECK-NEXT:   %1 = arith.subi %arg0, %arg0 : i32
//  CHECK-NEXT:   %2 = arith.muli %arg0, %arg0 overflow<nsw> {tag} : i32
//  CHECK-NEXT:   %3 = arith.shli %arg1, %arg1 overflow<nuw> : index
//  CHECK-NEXT:   %4 = arith.divsi %arg0, %arg0 exact : i32
//  CHECK-NEXT:   %5 = arith.divui %arg0, %arg0 exact : i32
//  CHECK-NEXT:   %6 = arith.shrsi %arg0, %arg0 exact : i32
//  CHECK-NEXT:   %7 = arith.shrui %arg0, %arg0 exact : i32
func.func @flags(%a: i32, %n: index) {
  %0 = arith.addi %a, %a overflow<nuw, nsw> : i32
  %1 = arith.subi %a, %a overflow<none> : i32
  %2 = arith.muli %a, %a overflow<nsw> {tag} : i32
  %3 = arith.shli %n, %n overflow<nuw> : index
  %4 = arith.divsi %a, %a exact : i32
  %5 = arith.divui %a, %a exact : i32
  %6 = arith.shrsi %a, %a exact : i32
  %7 = arith.shrui %a, %a exact : i32
  return
}

// CHECK-LABEL: @integers
//  CHECK-NEXT:   %0 = arith.ceildivsi %arg0, %arg0 : vector<2xi8>
//  CHECK-NEXT:   %1 = arith.ceildivui %arg0, %arg0 : vector<2xi8>
//  CHECK-NEXT:   %2 = arith.floordivsi %arg0, %arg0 : vector<2xi8>
//  CHECK-NEXT:   %3 = arith.remsi %arg0, %arg0 : vector<2xi8>
//  CHECK-NEXT:   %4 = arith.remui %arg0, %arg0 : vector<2xi8>
//  CHECK-NEXT:   %5 = arith.andi %arg0, %arg0 : vector<2xi8>
//  CHECK-NEXT:   %6 = arith.ori %arg0, %arg0 : vector<2xi8>
//  CHECK-NEXT:   %7 = arith.xori %arg0, %arg0 : vector<2xi8>
//  CHECK-NEXT:   %8 = arith.maxsi %arg0, %arg0 : vector<2xi8>
//  CHECK-NEXT:   %9 = arith.maxui %arg0, %arg0 : vector<2xi8>
//  CHECK-NEXT:   %10 = arith.minsi %arg0, %arg0 : vector<2xi8>
//  CHECK-NEXT:   %11 = arith.minui %arg0, %arg0 : vector<2xi8>
func.func @integers(%v: vector<2xi8>) {
  %0 = arith.ceildivsi %v, %v : vector<2xi8>
  %1 = arith.ceildivui %v, %v : vector<2xi8>
  %2 = arith.floordivsi %v, %v : vector<2xi8>
  %3 = arith.remsi %v, %v : vector<2xi8>
  %4 = arith.remui %v, %v : vector<2xi8>
  %5 = arith.andi %v, %v : vector<2xi8>
  %6 = arith.ori %v, %v : vector<2xi8>
  %7 = arith.xori %v, %v : vector<2xi8>
  %8 = arith.maxsi %v, %v : vector<2xi8>
  %9 = arith.maxui %v, %v : vector<2xi8>
  %10 = arith.minsi %v, %v : vector<2xi8>
  %11 = arith.minui %v, %v : vector<2xi8>
  return
}

// CHECK-LABEL: @extended
//  CHECK-NEXT:   %sum, %overflow = arith.addui_extended %arg0, %arg0 : i32, i1
//  CHECK-NEXT:   %low, %high = arith.mulsi_extended %arg0, %arg0 : i32
//  CHECK-NEXT:   %low_0, %high_1 = arith.mului_extended %arg0, %arg0 : i32
func.func @extended(%a: i32) {
  %0:2 = arith.addui_extended %a, %a : i32, i1
  %1:2 = arith.mulsi_extended %a, %a : i32
  %2:2 = arith.mului_extended %a, %a : i32
  return
}

// CHECK-LABEL: @floats
//  CHECK-NEXT:   %0 = arith.negf %arg0 fastmath<fast> : f32
//  CHECK-NEXT:   %1 = arith.addf %arg0, %arg0 fastmath<nnan,contract> : f32
//  CHECK-NEXT:   %2 = arith.subf %arg1, %arg1 : tensor<?xf16>
//  CHECK-NEXT:   %3 = arith.mulf %arg1, %arg1 : tensor<?xf16>
//  CHECK-NEXT:   %4 = arith.divf %arg1, %arg1 : tensor<?xf16>
//  CHECK-NEXT:   %5 = arith.remf %arg1, %arg1 : tensor<?xf16>
//  CHECK-NEXT:   %6 = arith.maximumf %arg1, %arg1 : tensor<?xf16>
//  CHECK-NEXT:   %7 = arith.minimumf %arg1, %arg1 : tensor<?xf16>
//  CHECK-NEXT:   %8 = arith.maxnumf %arg1, %arg1 : tensor<?xf16>
//  CHECK-NEXT:   %9 = arith.minnumf %arg1, %arg1 : tensor<?xf16>
func.func @floats(%x: f32, %t: tensor<?xf16>) {
  %0 = arith.negf %x fastmath<fast> : f32
  %1 = arith.addf %x, %x fastmath<contract, nnan> : f32
  %2 = arith.subf %t, %t : tensor<?xf16>
  %3 = arith.mulf %t, %t : tensor<?xf16>
  %4 = arith.divf %t, %t : tensor<?xf16>
  %5 = arith.remf %t, %t : tensor<?xf16>
  %6 = arith.maximumf %t, %t : tensor<?xf16>
  %7 = arith.minimumf %t, %t : tensor<?xf16>
  %8 = arith.maxnumf %t, %t : tensor<?xf16>
  %9 = arith.minnumf %t, %t : tensor<?xf16>
  return
}

// CHECK-LABEL: @casts
//  CHECK-NEXT:   %0 = arith.extsi %arg0 : i32 to i64
//  CHECK-NEXT:   %1 = arith.extui %arg0 : i32 to i33
//  CHECK-NEXT:   %2 = arith.trunci %arg0 overflow<nsw> : i32 to i1
//  CHECK-NEXT:   %3 = arith.extf %arg1 fastmath<contract> : f32 to f64
//  CHECK-NEXT:   %4 = arith.truncf %arg1 toward_zero fastmath<afn> : f32 to f16
//  CHECK-NEXT:   %5 = arith.scaling_extf %arg1, %arg3 : f32, f8E8M0FNU to f64
//  CHECK-NEXT:   %6 = arith.scaling_truncf %arg1, %arg3 upward : f32, f8E8M0FNU to f4E2M1FN
//  CHECK-NEXT:   %7 = arith.sitofp %arg0 : i32 to f32
//  CHECK-NEXT:   %8 = arith.uitofp %arg0 : i32 to f32
//  CHECK-NEXT:   %9 = arith.fptosi %arg1 : f32 to i8
//  CHECK-NEXT:   %10 = arith.fptoui %arg1 : f32 to i8
//  CHECK-NEXT:   %11 = arith.index_cast %arg2 : memref<2xi32> to memref<2xindex>
//  CHECK-NEXT:   %12 = arith.index_castui %arg0 : i32 to index
//  CHECK-NEXT:   %13 = arith.bitcast %arg1 : f32 to i32
func.func @casts(%a: i32, %x: f32, %buffer: memref<2xi32>, %scale: f8E8M0FNU) {
  %0 = arith.extsi %a : i32 to i64
  %1 = arith.extui %a : i32 to i33
  %2 = arith.trunci %a overflow<nsw> : i32 to i1
  %3 = arith.extf %x fastmath<contract> : f32 to f64
  %4 = arith.truncf %x toward_zero fastmath<afn> : f32 to f16
  %5 = arith.scaling_extf %x, %scale : f32, f8E8M0FNU to f64
  %6 = arith.scaling_truncf %x, %scale upward : f32, f8E8M0FNU to f4E2M1FN
  %7 = arith.sitofp %a : i32 to f32
  %8 = arith.uitofp %a : i32 to f32
  %9 = arith.fptosi %x : f32 to i8
  %10 = arith.fptoui %x : f32 to i8
  %11 = arith.index_cast %buffer : memref<2xi32> to memref<2xindex>
  %12 = arith.index_castui %a : i32 to index
  %13 = arith.bitcast %x : f32 to i32
  return
}

// CHECK-LABEL: @conditions
//  CHECK-NEXT:   %0 = arith.cmpi uge, %arg0, %arg0 : i32
//  CHECK-NEXT:   %1 = arith.cmpf une, %arg1, %arg1 fastmath<ninf> : vector<2xf32>
//  CHECK-NEXT:   %2 = arith.select %0, %arg1, %arg1 : vector<2xf32>
//  CHECK-NEXT:   %3 = arith.select %1, %arg1, %arg1 : vector<2xi1>, vector<2xf32>
func.func @conditions(%a: i32, %v: vector<2xf32>) {
  %0 = arith.cmpi "uge", %a, %a : i32
  %1 = arith.cmpf une, %v, %v fastmath<ninf> : vector<2xf32>
  %2 = arith.select %0, %v, %v : i1, vector<2xf32>
  %3 = arith.select %1, %v, %v : vector<2xi1>, vector<2xf32>
  return
}
