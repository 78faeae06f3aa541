// Each function is run by the interpreter and as compiled code, which must decide on at least one input.

func.func @tiled_matmul(%a: tensor<?x6xf32>, %b: tensor<6x4xf32>, %c: tensor<?x4xf32>) -> (tensor<?x4xf32>, tensor<?x4xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c6 = arith.constant 6 : index
  %n = tensor.dim %a, %c0 : tensor<?x6xf32>
  %r = scf.for %i = %c0 to %n step %c2 iter_args(%o = %c) -> tensor<?x4xf32> {
    %m = affine.min affine_map<(i)[n] -> (2, n - i)>(%i)[%n]
    %s = scf.for %k = %c0 to %c6 step %c3 iter_args(%p = %o) -> tensor<?x4xf32> {
      %x = tensor.extract_slice %a[%i, %k] [%m, 3] [1, 1] : tensor<?x6xf32> to tensor<?x3xf32>
      %y = tensor.extract_slice %b[%k, 0] [3, 4] [1, 1] : tensor<6x4xf32> to tensor<3x4xf32>
      %z = tensor.extract_slice %p[%i, 0] [%m, 4] [1, 1] : tensor<?x4xf32> to tensor<?x4xf32>
      %t = linalg.matmul ins(%x, %y : tensor<?x3xf32>, tensor<3x4xf32>) outs(%z : tensor<?x4xf32>) -> tensor<?x4xf32>
      %u = tensor.insert_slice %t into %p[%i, 0] [%m, 4] [1, 1] : tensor<?x4xf32> into tensor<?x4xf32>
      scf.yield %u : tensor<?x4xf32>
    }
    scf.yield %s : tensor<?x4xf32>
  }
  return %r, %c : tensor<?x4xf32>, tensor<?x4xf32>
}

// -----

// Values that are still needed must survive an update, a swap, and a branch.
func.func @old_values_survive(%t: tensor<4xi32>, %x: i32, %flag: i1) -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %own = arith.addi %t, %t : tensor<4xi32>
  %r:3 = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %own, %b = %own, %sum = %x) -> (tensor<4xi32>, tensor<4xi32>, i32) {
    %view = tensor.cast %a : tensor<4xi32> to tensor<?xi32>
    %new = tensor.insert %sum into %a[%i] : tensor<4xi32>
    %old = tensor.extract %view[%i] : tensor<?xi32>
    %outer = tensor.insert %old into %own[%i] : tensor<4xi32>
    %first = tensor.extract %outer[%c0] : tensor<4xi32>
    %maybe = scf.if %flag -> tensor<4xi32> {
      %changed = tensor.insert %first into %b[%c3] : tensor<4xi32>
      scf.yield %changed : tensor<4xi32>
    } else {
      scf.yield %b : tensor<4xi32>
    }
    %next = arith.addi %sum, %old : i32
    scf.yield %maybe, %new, %next : tensor<4xi32>, tensor<4xi32>, i32
  }
  return %r#0, %r#1, %own, %r#2 : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, i32
}

// -----

func.func @padded_convolution(%x: tensor<5x4xf16>, %w: tensor<3x2xf16>, %o: tensor<5x4xf16>, %p: f16) -> tensor<2x10xf16> {
  %padded = tensor.pad %x low[1, 0] high[1, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %p : f16
  } : tensor<5x4xf16> to tensor<7x5xf16>
  %r = linalg.conv_2d ins(%padded, %w : tensor<7x5xf16>, tensor<3x2xf16>) outs(%o : tensor<5x4xf16>) -> tensor<5x4xf16>
  %e = tensor.empty() : tensor<4x5xf16>
  %t = linalg.transpose ins(%r : tensor<5x4xf16>) outs(%e : tensor<4x5xf16>) permutation = [1, 0]
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<4x5xf16> into tensor<20xf16>
  %rows = tensor.expand_shape %flat [[0, 1]] output_shape [2, 10] : tensor<20xf16> into tensor<2x10xf16>
  return %rows : tensor<2x10xf16>
}

// -----

func.func @unspecified_and_poison(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %n: tensor<6xi8>) -> (tensor<2x2xf32>, tensor<6xi8>) {
  %e = tensor.empty() : tensor<2x2xf32>
  %r = linalg.matmul ins(%a, %b : tensor<2x3xf32>, tensor<3x2xf32>) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %s = arith.muli %n, %n overflow<nsw> : tensor<6xi8>
  %t = arith.addi %s, %n : tensor<6xi8>
  return %r, %t : tensor<2x2xf32>, tensor<6xi8>
}

// -----

// The compiled code calls the meaning of an op that it does not know.
func.func @softmax_rows(%x: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %e = tensor.empty() : tensor<3x5xf32>
  %r = linalg.softmax dimension(1) ins(%x : tensor<3x5xf32>) outs(%e : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// -----

func.func @views_and_copies(%m: memref<4x6xi16>, %n: memref<?x?xi16, strided<[?, ?], offset: ?>>, %at: index) -> memref<2x3xi16> {
  %tile = memref.subview %m[%at, 0] [2, 3] [1, 2] : memref<4x6xi16> to memref<2x3xi16, strided<[6, 2], offset: ?>>
  %own = memref.alloc() : memref<2x3xi16>
  %spare = memref.alloc() : memref<6xi16>
  memref.copy %tile, %own : memref<2x3xi16, strided<[6, 2], offset: ?>> to memref<2x3xi16>
  %flat = memref.collapse_shape %own [[0, 1]] : memref<2x3xi16> into memref<6xi16>
  linalg.add ins(%flat, %flat : memref<6xi16>, memref<6xi16>) outs(%spare : memref<6xi16>)
  affine.for %i = 0 to 6 {
    %v = affine.load %spare[5 - %i] : memref<6xi16>
    affine.store %v, %n[%i mod 2, %i floordiv 3] : memref<?x?xi16, strided<[?, ?], offset: ?>>
  }
  memref.dealloc %spare : memref<6xi16>
  return %own : memref<2x3xi16>
}

// -----

func.func @blocks(%m: memref<8xf64>, %n: index, %start: vector<2xf64>) -> (vector<2xf64>, index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  cf.br ^test(%c0, %start, %start : index, vector<2xf64>, vector<2xf64>)
^test(%i: index, %a: vector<2xf64>, %b: vector<2xf64>):
  %go = arith.cmpi slt, %i, %n : index
  cf.cond_br %go, ^body, ^end
^body:
  %v = vector.load %m[%i] : memref<8xf64>, vector<2xf64>
  %sum = vector.fma %v, %a, %b : vector<2xf64>
  vector.store %b, %m[%i] : memref<8xf64>, vector<2xf64>
  %next = arith.addi %i, %c2 : index
  cf.br ^test(%next, %sum, %a : index, vector<2xf64>, vector<2xf64>)
^end:
  return %b, %i : vector<2xf64>, index
}

// -----

func.func @while_and_switch(%n: i8, %t: tensor<3xi8>) -> (i8, tensor<3xi8>) {
  %one = arith.constant 1 : i8
  %zero = arith.constant 0 : i8
  %c1 = arith.constant 1 : index
  %r:2 = scf.while (%x = %n, %u = %t) : (i8, tensor<3xi8>) -> (i8, tensor<3xi8>) {
    %go = arith.cmpi ne, %x, %zero : i8
    scf.condition(%go) %x, %u : i8, tensor<3xi8>
  } do {
  ^bb0(%x: i8, %u: tensor<3xi8>):
    %case = arith.index_cast %x : i8 to index
    %v = scf.index_switch %case -> tensor<3xi8>
    case 1 {
      %w = tensor.insert %n into %u[%c1] : tensor<3xi8>
      scf.yield %w : tensor<3xi8>
    }
    default {
      %w = arith.muli %u, %t : tensor<3xi8>
      scf.yield %w : tensor<3xi8>
    }
    %half = arith.shrui %x, %one : i8
    scf.yield %half, %v : i8, tensor<3xi8>
  }
  return %r#0, %r#1 : i8, tensor<3xi8>
}

// -----

// With a stride of 0 the iterations race.
func.func @parallel_loops(%m: memref<16xf32>, %stride: index, %start: f32) -> (f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %sum = scf.parallel (%i) = (%c0) to (%c4) step (%c1) init (%start) -> f32 {
    %at = arith.muli %i, %stride : index
    %v = memref.load %m[%at] : memref<16xf32>
    %w = arith.negf %v : f32
    memref.store %w, %m[%at] : memref<16xf32>
    scf.reduce(%v : f32) {
    ^bb0(%a: f32, %b: f32):
      %c = arith.subf %a, %b : f32
      scf.reduce.return %c : f32
    }
  }
  %most = affine.parallel (%i, %j) = (0, 0) to (3, 2) reduce ("maximumf") -> f32 {
    %v = affine.load %m[%i + %j] : memref<16xf32>
    affine.yield %v : f32
  }
  return %sum, %most : f32, f32
}

// -----

// The inner loops are free of races. With a shift, the outer one reads what another iteration writes.
func.func @nested_races(%m: memref<8x2xi32>, %shift: index) {
  affine.parallel (%i) = (0) to (3) {
    affine.parallel (%j) = (0) to (2) {
      %v = affine.load %m[%i + symbol(%shift), %j] : memref<8x2xi32>
    }
    affine.parallel (%j) = (0) to (2) {
      %v = affine.load %m[%i, 1 - %j] : memref<8x2xi32>
      %w = arith.addi %v, %v : i32
      affine.store %w, %m[%i, 1 - %j] : memref<8x2xi32>
    }
  }
  return
}

// -----

func.func @forall(%t: tensor<12xbf16>, %stride: index) -> tensor<12xbf16> {
  %r = scf.forall (%i) in (3) shared_outs(%o = %t) -> tensor<12xbf16> {
    %at = arith.muli %i, %stride : index
    %part = tensor.extract_slice %o[%at] [2] [1] : tensor<12xbf16> to tensor<2xbf16>
    %square = arith.mulf %part, %part : tensor<2xbf16>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %square into %o[%at] [2] [1] : tensor<2xbf16> into tensor<12xbf16>
    }
  }
  return %r : tensor<12xbf16>
}

// -----

func.func @transfers(%m: memref<?x?xf32>, %t: tensor<3x4xf32>, %i: index, %n: index, %p: f32) -> (tensor<3x4xf32>, vector<[2]xf32>) {
  %c0 = arith.constant 0 : index
  %mask = vector.create_mask %n, %n : vector<3x2xi1>
  %v = vector.transfer_read %m[%i, %c0], %p, %mask {permutation_map = affine_map<(a, b) -> (b, a)>} : memref<?x?xf32>, vector<2x3xf32>
  %lanes = vector.create_mask %n, %i : vector<2x3xi1>
  %u = vector.mask %lanes { vector.transfer_write %v, %t[%i, %i] : vector<2x3xf32>, tensor<3x4xf32> } : vector<2x3xi1> -> tensor<3x4xf32>
  %s = vector.transfer_read %u[%c0, %i], %p : tensor<3x4xf32>, vector<[2]xf32>
  %row = vector.extract %v[1] : vector<3xf32> from vector<2x3xf32>
  %some = vector.create_mask %i : vector<3xi1>
  vector.maskedstore %m[%c0, %c0], %some, %row : memref<?x?xf32>, vector<3xi1>, vector<3xf32>
  return %u, %s : tensor<3x4xf32>, vector<[2]xf32>
}

// -----

func.func @reductions(%a: vector<2x3xf16>, %b: vector<3x4xf16>, %c: vector<4x2xf32>, %mask: vector<4x2xi1>, %s: f32)
    -> (vector<4x2xf32>, vector<2xf32>, f32, f32, vector<4x2xf32>) {
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (j, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x3xf16>, vector<3x4xf16> into vector<4x2xf32>
  %start = vector.broadcast %s : f32 to vector<2xf32>
  %columns = vector.mask %mask { vector.multi_reduction <add>, %c, %start [0] : vector<4x2xf32> to vector<2xf32> } : vector<4x2xi1> -> vector<2xf32>
  %turned = vector.transpose %c, [1, 0] : vector<4x2xf32> to vector<2x4xf32>
  %flat = vector.shape_cast %turned : vector<2x4xf32> to vector<8xf32>
  %sum = vector.reduction <add>, %flat : vector<8xf32> into f32
  %least = vector.reduction <minnumf>, %flat, %s : vector<8xf32> into f32
  %part = vector.extract_strided_slice %flat {offsets = [3], sizes = [4], strides = [1]} : vector<8xf32> to vector<4xf32>
  %picked = vector.shuffle %part, %start [5, 1] : vector<4xf32>, vector<2xf32>
  %outer = vector.outerproduct %part, %picked, %c : vector<4xf32>, vector<2xf32>
  %all = vector.insert %columns, %outer[2] : vector<2xf32> into vector<4x2xf32>
  return %r, %columns, %sum, %least, %all : vector<4x2xf32>, vector<2xf32>, f32, f32, vector<4x2xf32>
}

// -----

func.func @memory_of_vectors(%v: vector<2x3xi32>, %i: index) -> vector<3xi32> {
  %m = memref.alloc() : memref<vector<2x3xi32>>
  memref.store %v, %m[] : memref<vector<2x3xi32>>
  %rows = vector.type_cast %m : memref<vector<2x3xi32>> to memref<2xvector<3xi32>>
  %row = memref.load %rows[%i] : memref<2xvector<3xi32>>
  return %row : vector<3xi32>
}

// -----

func.func @indices(%a: index, %b: index, %c: index) -> (index, index, index, index, index) {
  %x = affine.apply affine_map<(a, b)[c] -> (a * 3 - b ceildiv 4 + a mod 5 + b floordiv c)>(%a, %b)[%c]
  %y = affine.linearize_index disjoint [%a, %b] by (9, %c) : index
  %z:3 = affine.delinearize_index %b into (2, %c, 3) : index, index, index
  return %x, %y, %z#0, %z#1, %z#2 : index, index, index, index, index
}
// -----
func.func @temporaries(%in: memref<4xf32>, %out: memref<4x2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  // Each iteration writes one cell, and must find the other blank. None races with another.
  scf.forall (%i) in (4) {
    %t = memref.alloca() : memref<2xf32>
    %x = memref.load %in[%i] : memref<4xf32>
    %k = arith.remui %i, %c2 : index
    memref.store %x, %t[%k] : memref<2xf32>
    %row = memref.subview %out[%i, 0] [1, 2] [1, 1] : memref<4x2xf32> to memref<2xf32, strided<[1], offset: ?>>
    memref.copy %t, %row : memref<2xf32> to memref<2xf32, strided<[1], offset: ?>>
  }
  // This one is read by the next iteration, so it cannot be used again.
  %first = memref.alloca() : memref<f32>
  %last = scf.for %i = %c0 to %c2 step %c1 iter_args(%old = %first) -> memref<f32> {
    %new = memref.alloc() : memref<f32>
    %x = memref.load %in[%i] : memref<4xf32>
    memref.store %x, %new[] : memref<f32>
    %y = memref.load %old[] : memref<f32>
    memref.store %y, %in[%i] : memref<4xf32>
    scf.yield %new : memref<f32>
  }
  return
}
// -----
func.func @freed_temporaries(%m: memref<4xi32>, %is_late: i1) {
  affine.for %i = 0 to 4 {
    %t = memref.alloc() : memref<4xi32>
    memref.copy %m, %t : memref<4xi32> to memref<4xi32>
    %x = affine.load %t[3 - %i] : memref<4xi32>
    memref.dealloc %t : memref<4xi32>
    %u = memref.alloc() : memref<i32>
    memref.store %x, %u[] : memref<i32>
    memref.dealloc %u : memref<i32>
    scf.if %is_late {
      memref.store %x, %u[] : memref<i32>
    }
    affine.store %x, %m[%i] : memref<4xi32>
  }
  return
}
// -----
func.func @promoted_temporaries(%m: memref<4xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 4 {
    %bytes = memref.alloc() : memref<12xi8>
    %tile = memref.view %bytes[%c0][%n] : memref<12xi8> to memref<?xf32>
    %x = affine.load %m[%i] : memref<4xf32>
    %k = affine.apply affine_map<(i) -> (i mod 2)>(%i)
    memref.store %x, %tile[%k] : memref<?xf32>
    %y = memref.load %tile[%c0] : memref<?xf32>
    affine.store %y, %m[3 - %i] : memref<4xf32>
    memref.dealloc %bytes : memref<12xi8>
  }
  return
}
