func.func @affine_maps(%i: index, %j: index) -> (index, index, index, index) {
  %0 = affine.apply affine_map<()[i, j] -> (i * 3 - j + i floordiv 4 + j ceildiv 3 + i mod 5)>()[%i, %j]
  %1 = affine.apply affine_map<()[i, j] -> (i floordiv j + (i ceildiv j) * 100 + (i mod j) * 10000)>()[%i, %j]
  %2 = affine.min affine_map<()[i, j] -> (i - j, 2, j)>()[%i, %j]
  %3 = affine.max affine_map<()[i, j] -> (i - j, 2, j)>()[%i, %j]
  return %0, %1, %2, %3 : index, index, index, index
}
func.func @delinearize(%i: index, %n: index) -> (index, index, index, index, index) {
  %0:3 = affine.delinearize_index %i into (%n, 2) : index, index, index
  %1:2 = affine.delinearize_index %i into (4, %n) : index, index
  return %0#0, %0#1, %0#2, %1#0, %1#1 : index, index, index, index, index
}
func.func @linearize(%i: index, %j: index, %n: index) -> (index, index) {
  %0 = affine.linearize_index [%i, %j, %i] by (%n, 3) : index
  %1 = affine.linearize_index disjoint [%i, %j] by (4, %n) : index
  return %0, %1 : index, index
}
func.func @affine_loop(%m: memref<8xi32>, %i: index, %j: index, %x: i32) -> i32 {
  %0 = affine.for %k = max affine_map<()[i] -> (0, i)>()[%i] to min affine_map<()[j] -> (7, j + 4)>()[%j] step 2
      iter_args(%sum = %x) -> i32 {
    affine.prefetch %m[%k], read, locality<3>, data : memref<8xi32>
    %old = affine.load %m[%k + 1] : memref<8xi32>
    affine.store %sum, %m[%k] : memref<8xi32>
    %new = affine.if affine_set<(k)[i] : (k - i - 1 >= 0, k mod 2 == 0)>(%k)[%i] -> i32 {
      %more = arith.addi %sum, %old : i32
      affine.yield %more : i32
    } else {
      affine.yield %old : i32
    }
    affine.yield %new : i32
  }
  return %0 : i32
}
func.func @affine_reductions(%m: memref<3x4xi32>, %f: memref<3x4xf32>, %n: index)
    -> (i32, i32, i32, i32, f32, f32, f32, f32) {
  %0:8 = affine.parallel (%i, %j) = (0, 0) to (3, symbol(%n)) step (1, 2)
      reduce ("addi", "muli", "andi", "ori", "addf", "mulf", "maximumf", "minimumf")
      -> (i32, i32, i32, i32, f32, f32, f32, f32) {
    %x = affine.load %m[%i, %j] : memref<3x4xi32>
    %y = affine.load %f[%i, %j] : memref<3x4xf32>
    affine.yield %x, %x, %x, %x, %y, %y, %y, %y
        : i32, i32, i32, i32, f32, f32, f32, f32
  }
  return %0#0, %0#1, %0#2, %0#3, %0#4, %0#5, %0#6, %0#7
      : i32, i32, i32, i32, f32, f32, f32, f32
}
func.func @affine_vectors(%m: memref<3x6xi16>, %i: index, %j: index) -> vector<2xi16> {
  %0 = affine.vector_load %m[symbol(%i), symbol(%j)] : memref<3x6xi16>, vector<2xi16>
  affine.vector_store %0, %m[1, symbol(%i) + 1] : memref<3x6xi16>, vector<2xi16>
  return %0 : vector<2xi16>
}
func.func @counted_loops(%from: i8, %to: i8, %x: i32) -> (i32, i32) {
  %step = arith.constant 1 : i8
  %0 = scf.for %i = %from to %to step %step iter_args(%sum = %x) -> i32 : i8 {
    %wide = arith.extsi %i : i8 to i32
    %more = arith.addi %sum, %wide : i32
    scf.yield %more : i32
  }
  %1 = scf.for unsigned %i = %from to %to step %step iter_args(%sum = %x) -> i32 : i8 {
    %wide = arith.extui %i : i8 to i32
    %more = arith.addi %sum, %wide : i32
    scf.yield %more : i32
  }
  return %0, %1 : i32, i32
}
func.func @halvings(%x: i16) -> i16 {
  %c0 = arith.constant 0 : i16
  %c1 = arith.constant 1 : i16
  %0:2 = scf.while (%rest = %x, %count = %c0) : (i16, i16) -> (i16, i16) {
    %goes_on = arith.cmpi ne, %rest, %c0 : i16
    scf.condition(%goes_on) %rest, %count : i16, i16
  } do {
  ^bb0(%rest: i16, %count: i16):
    %half = arith.shrui %rest, %c1 : i16
    %more = arith.addi %count, %c1 : i16
    scf.yield %half, %more : i16, i16
  }
  return %0#1 : i16
}
func.func @choices(%i: index, %c: i1, %x: i32, %y: i32) -> i32 {
  %0 = scf.index_switch %i -> i32
  case 1 { scf.yield %x : i32 }
  case 2 { scf.yield %y : i32 }
  default {
    %1 = scf.if %c -> i32 {
      %2 = scf.execute_region -> i32 {
        %3 = arith.subi %x, %y : i32
        scf.yield %3 : i32
      }
      scf.yield %2 : i32
    } else {
      %2 = arith.xori %x, %y : i32
      scf.yield %2 : i32
    }
    scf.yield %1 : i32
  }
  return %0 : i32
}
func.func @parallel_sum(%m: memref<8xi32>, %from: index, %to: index, %step: index, %x: i32) -> i32 {
  %0 = scf.parallel (%i) = (%from) to (%to) step (%step) init (%x) -> i32 {
    %old = memref.load %m[%i] : memref<8xi32>
    memref.store %x, %m[%i] : memref<8xi32>
    scf.reduce(%old : i32) {
    ^bb0(%a: i32, %b: i32):
      %sum = arith.addi %a, %b : i32
      scf.reduce.return %sum : i32
    }
  }
  return %0 : i32
}
func.func @forall(%t: tensor<12xi8>, %part: tensor<2xi8>, %n: index) -> tensor<12xi8> {
  %0 = scf.forall (%i) = (1) to (%n) step (2) shared_outs(%out = %t) -> tensor<12xi8> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [2] [1] : tensor<2xi8> into tensor<12xi8>
    }
  }
  return %0 : tensor<12xi8>
}
func.func @branches(%flag: i2, %c: i1, %x: i32, %y: i32) -> i32 {
  %true = index.bool.constant true
  cf.assert %true, "holds"
  cf.cond_br %true, ^start, ^never
^never:
  ub.unreachable
^start:
  cf.switch %flag : i2, [default: ^other, 1: ^end(%x : i32), -2: ^end(%y : i32)]
^other:
  %sum = arith.addi %x, %y : i32
  cf.cond_br %c, ^end(%sum : i32), ^again
^again:
  %product = arith.muli %x, %y : i32
  cf.br ^end(%product : i32)
^end(%result: i32):
  return %result : i32
}
func.func private @difference(%x: i32, %y: i32) -> i32 {
  %0 = arith.subi %x, %y : i32
  return %0 : i32
}
func.func @calls(%x: i32, %y: i32) -> (i32, i32) {
  %0 = func.call @difference(%x, %y) : (i32, i32) -> i32
  %f = func.constant @difference : (i32, i32) -> i32
  %1 = func.call_indirect %f(%y, %x) : (i32, i32) -> i32
  return %0, %1 : i32, i32
}
func.func @constants(%c: i1) -> (index, index, index) {
  %0 = index.constant -7
  %1 = index.sizeof
  %poison = ub.poison : index
  %2 = arith.select %c, %0, %poison : index
  %3 = builtin.unrealized_conversion_cast %0 : index to index
  return %1, %2, %3 : index, index, index
}
