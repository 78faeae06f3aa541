// Each kind of builtin attribute, type and location, and each part of an op.
#shift = affine_map<(d0)[s0] -> (d0 + s0)>
module @top attributes {toy.flag} {
  "toy.types"() {
    integers = [i0, i1, si8, ui16, i129, index],
    floats = [bf16, f16, tf32, f32, f64, f80, f128, f8E4M3FN, f4E2M1FN],
    others = [none, complex<f32>, tuple<>, tuple<i1, tuple<f32>>, (i1, i2) -> (), () -> (f32, f32), !toy.type<"x">],
    vectors = [vector<f32>, vector<2x3xi1>, vector<2x[4]xf16>],
    tensors = [tensor<f32>, tensor<?x0xi8>, tensor<*xf32>, tensor<2xf32, "encoded">],
    memrefs = [memref<f32>, memref<?x4xf32, strided<[?, 1], offset: ?>>, memref<4xf32, #shift, 3>,
               memref<*xf32>, memref<*xf32, 1 : i32>, memref<2xi8, "space">]
  } : () -> () loc(unknown)
  "toy.scalars"() {
    integers = [true, false, 0 : i0, -1 : i3, 255 : ui8, -300 : si16, -1 : i32, -9223372036854775808, 7 : index,
                18446744073709551615 : ui64, -1 : i65, 0 : i128, 36893488147419103232 : i200],
    floats = [1.5 : bf16, -2.0 : f16, 0.1 : tf32, 0x7FC00001 : f32, -0.0, 1.0 : f80, -1.0 : f128, 0.5 : f8E5M2],
    strings = ["", "a\00b\FF", "typed" : i32],
    symbols = [@a, @a::@"b c"::@d],
    nested = {unit, list = [[], [{}]]},
    affine = [#shift, affine_set<(d0) : (d0 >= 0)>],
    distinct = [distinct[0]<1>, distinct[1]<1>, distinct[0]<1>, distinct[2]<>],
    dialects = [#toy.attribute<[1]> : i8, #arith.fastmath<nnan, ninf>]
  } : () -> () loc("a.py":1:2 to 3:4)
  "toy.elements"() {
    arrays = [array<i1: true, false>, array<i8: -1>, array<i64>, array<f32: 1.0, -2.5>, array<f64: 1.0>],
    dense = [dense<1> : tensor<1000xi32>, dense<[[1, -2], [3, 4]]> : tensor<2x2xi4>, dense<> : tensor<0xf32>,
             dense<[1.0, 2.0]> : vector<2xbf16>, dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i16>>,
             dense<[1, 2]> : tensor<2xindex>, dense<[1.0, 2.0]> : tensor<2xf80>, dense<[1.0, 2.0]> : tensor<2xtf32>],
    bits = [dense<true> : tensor<20xi1>, dense<false> : tensor<3xi1>, dense<true> : tensor<1xi1>, dense<> : tensor<0xi1>,
            dense<[true, false, false, true, true, false, true, false, true]> : tensor<9xi1>,
            dense<[1, 0, 1]> : tensor<3xui1>],
    strings = [dense<"a"> : tensor<3x!toy.string>, dense<["a", "b"]> : tensor<2x!toy.string>],
    sparse = [sparse<[[0, 1], [1, 0]], [1.0, 2.0]> : tensor<2x2xf32>, sparse<> : tensor<2xi8>],
    resources = [dense_resource<wide> : tensor<2xi32>, dense_resource<__elided__> : tensor<2xi8>,
                 dense_resource<narrow> : tensor<1xi8>]
  } : () -> () loc("a.py":1:2 to :9)
  %first = "toy.graph"(%second#1) <{size = 1}> : (i8) -> i1 loc(callsite("f"("a.py":1:1) at "b.py":2:2))
  %second:2 = "toy.graph"(%first, %first) <[1]> : (i1, i1) -> (i1, i8) loc(fused<"why">["a", "b"])
  "undotted"() ({}, { ^empty: }) : () -> () loc(fused["a.py":1:1, "b"])

  func.func @parts(%m: memref<8x8xf32> {toy.argument} loc("m"), %i: index loc(unknown), %c: i32) -> index {
    %view = memref.subview %m[%i, 0] [2, 2] [1, 1] : memref<8x8xf32> to memref<2x2xf32, strided<[8, 1], offset: ?>>
    %new = memref.alloc(%i) {alignment = 16} : memref<?xf32>
    %flat = affine.linearize_index disjoint [%i, %i] by (4, %i) : index
    %sum = scf.for %k = %i to %flat step %i iter_args(%partial = %i) -> index {
      %next = arith.addi %partial, %i overflow<nsw> : index
      scf.yield %next : index
    }
    cf.switch %c : i32, [default: ^define, 1: ^define]
  ^use(%given: index):
    %twice = arith.addi %late, %given : index
    return %twice : index
  ^define:
    %late = arith.muli %sum, %i : index
    cf.br ^use(%late : index)
  }
}
{-#
  dialect_resources: {builtin: {narrow: "0x0100000007", wide: "0x100000000100000002000000"}},
  external_resources: {mlir_reproducer: {pipeline: "builtin.module(cse)", disable_threading: true}}
#-}
