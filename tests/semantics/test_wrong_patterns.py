"""The check can fail: each of these rules is wrong, and must be caught and named."""

import pickle

import pytest

import minimlir
from minimlir.dialects import affine, arith, memref, scf, tensor, vector
from minimlir.ir import INDEX, MemRefType, TensorType, constant_int
from minimlir.passes.canonicalize import canonicalize
from minimlir.rewrite import DONE, Rewriter, fold, pattern
from minimlir.semantics.checker.watch import MAX_WHOLE, RewriteChecker, RewriteError

CASES = {}


def wrong_on(signature, *body):
    def register(rule):
        CASES[rule] = signature, "\n".join(body)
        return rule

    return register


def returned(op, type):
    return f"%r = {op}\nreturn %r : {type}"


# Equal types taken for equal values.


@wrong_on(
    "(%v: vector<2x2xf32>) -> vector<2x2xf32>",
    returned("vector.transpose %v, [1, 0] : vector<2x2xf32> to vector<2x2xf32>", "vector<2x2xf32>"),
)
@fold
def transpose_to_same_type(op: vector.Transpose):
    return op.source if op.source.type is op.result.type else None


@wrong_on(
    "(%t: tensor<?xf32>, %n: index) -> tensor<?xf32>",
    returned("tensor.extract_slice %t[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>", "tensor<?xf32>"),
)
@fold
def slice_to_same_type(op: tensor.ExtractSlice):
    return op.source if op.source.type is op.result.type else None


# Unit axes guessed again.


@wrong_on(
    "(%t: tensor<?x?x?xf32>, %a: index, %b: index) -> index",
    "%c1 = arith.constant 1 : index",
    "%s = tensor.extract_slice %t[0, 0, 0] [1, %a, %b] [1, 1, 1] : tensor<?x?x?xf32> to tensor<?x?xf32>",
    returned("tensor.dim %s, %c1 : tensor<?x?xf32>", "index"),
)
@fold(benefit=9)
def dim_as_if_no_axis_went(op: tensor.Dim):
    return op.source.producer.sizes[constant_int(op.index)]


# A mask, a padding or an offset ignored.


@wrong_on(
    "(%m: memref<4xi8>, %i: index, %on: vector<2xi1>, %v: vector<2xi8>)",
    "vector.maskedstore %m[%i], %on, %v : memref<4xi8>, vector<2xi1>, vector<2xi8>\nreturn",
)
@pattern
def store_without_mask(op: vector.MaskedStore, rw: Rewriter):
    return vector.Store(value=op.value, base=op.base, indices=op.indices)


@wrong_on(
    "(%m: memref<?xi8>, %i: index, %pad: i8) -> vector<4xi8>",
    returned("vector.transfer_read %m[%i], %pad : memref<?xi8>, vector<4xi8>", "vector<4xi8>"),
)
@pattern
def read_without_padding(op: vector.TransferRead, rw: Rewriter):
    return vector.Load(op.base, op.indices, to=op.result.type)


@wrong_on(
    "(%m: memref<8xi8>, %i: index) -> i8",
    "%s = memref.subview %m[2] [4] [1] : memref<8xi8> to memref<4xi8, strided<[1], offset: 2>>",
    returned("memref.load %s[%i] : memref<4xi8, strided<[1], offset: 2>>", "i8"),
)
@pattern
def load_without_offset(op: memref.Load, rw: Rewriter):
    view = op.memref.producer
    return view and memref.Load(view.source, op.indices)


# Flags carried over, and poison.


@wrong_on("(%a: i8, %b: i8) -> i8", returned("arith.subi %a, %b overflow<nsw> : i8", "i8"))
@pattern
def add_negation_with_flags(op: arith.SubI, rw: Rewriter):
    negation = rw.insert(arith.MulI(op.rhs, rw.value(-1, op.rhs.type)))
    return arith.AddI(op.lhs, negation.result, op.overflow)


@wrong_on("(%a: f32) -> f32", returned("arith.mulf %a, %a : f32", "f32"))
@pattern
def assume_no_nan(op: arith.MulF, rw: Rewriter):
    return None if op.fastmath else op.rebuilt(fastmath=frozenset(["nnan"]))


@wrong_on(
    "(%c: i1, %a: i8) -> i1",
    "%sum = arith.addi %a, %a overflow<nsw> : i8\n%square = arith.muli %sum, %sum : i8",
    "%less = arith.cmpi slt, %square, %a : i8\n%false = arith.constant false",
    returned("arith.select %c, %less, %false : i1", "i1"),
)
@pattern
def select_as_if_nothing_were_poison(op: arith.Select, rw: Rewriter):
    return arith.AndI(*op.operands[:2])


# Width and sign.


@wrong_on(
    "(%a: i32) -> i32", "%n = arith.trunci %a : i32 to i16", returned("arith.extsi %n : i16 to i32", "i32")
)
@fold
def extension_undoes_truncation(op: arith.ExtSI):
    return op.source.producer.source


@wrong_on("(%a: i64) -> i64", "%c4 = arith.constant 4 : i64", returned("arith.divsi %a, %c4 : i64", "i64"))
@pattern
def divide_by_shifting(op: arith.DivSI, rw: Rewriter):
    return arith.ShRSI(op.lhs, rw.value(2, op.lhs.type))


@wrong_on(
    "(%n: index, %a: f32, %b: f32) -> f32",
    "%c1 = arith.constant 1 : index",
    returned("scf.for %i = %c1 to %n step %c1 iter_args(%x = %a) -> f32 { scf.yield %b : f32 }", "f32"),
)
@pattern(benefit=9)
def every_loop_runs(op: scf.For, rw: Rewriter):
    return list(op.body.entry.terminator.operands)


# Floats.


@wrong_on(
    "(%a: f32) -> f32", "%zero = arith.constant 0.0 : f32", returned("arith.addf %a, %zero : f32", "f32")
)
@fold
def add_positive_zero(op: arith.AddF):
    return op.lhs


@wrong_on("(%a: bf16) -> i1", returned("arith.cmpf oeq, %a, %a : bf16", "i1"))
@fold
def float_equals_itself(op: arith.CmpF):
    return 1


# Affine identities that are nearly true.


@wrong_on("(%a: index) -> index", returned("affine.min affine_map<(a) -> (a, 0)>(%a)", "index"))
@fold
def min_with_zero(op: affine.Min):
    return 0


@wrong_on(
    "(%a: index) -> index", returned("affine.apply affine_map<(a) -> ((a floordiv 64) * 64)>(%a)", "index")
)
@fold
def product_undoes_quotient(op: affine.Apply):
    return op.inputs[0]


# Effects.


@wrong_on(
    "(%m: memref<i8>, %n: memref<i8>, %a: i8) -> i8",
    "memref.store %a, %m[] : memref<i8>",
    "%zero = arith.constant 0 : i8\nmemref.store %zero, %n[] : memref<i8>",
    returned("memref.load %m[] : memref<i8>", "i8"),
)
@fold
def arguments_never_alias(op: memref.Load):
    return next(user.value for user in op.memref.users if isinstance(user, memref.Store))


@wrong_on(
    "(%c: i1, %a: i8, %b: i8) -> i8",
    returned(
        "scf.if %c -> i8 { %q = arith.divui %a, %b : i8 scf.yield %q : i8 } else { scf.yield %a : i8 }", "i8"
    ),
)
@pattern(benefit=9)
def hoist_division(op: scf.If, rw: Rewriter):
    first = op.then_region.entry.first_op
    if not isinstance(first, arith.DivUI):
        return None
    rw.move(first, op)
    return DONE


# Broken IR, and broken promises.


@wrong_on("(%a: i8) -> i32", returned("arith.extui %a : i8 to i32", "i32"))
@pattern
def truncate_upwards(op: arith.ExtUI, rw: Rewriter):
    return arith.TruncI(op.source, to=op.result.type)


@wrong_on("(%a: i8, %b: i8) -> i8", returned("arith.maxsi %a, %b : i8", "i8"))
@pattern
def swap_silently(op: arith.MaxSI, rw: Rewriter):
    op.lhs, op.rhs = op.rhs, op.lhs


@wrong_on("(%a: i8, %b: i8) -> i8", returned("arith.minsi %a, %b : i8", "i8"))
@pattern
def build_and_give_up(op: arith.MinSI, rw: Rewriter):
    rw.value(1)


DEEDS = {truncate_upwards: "makes the IR invalid", swap_silently: "no match", build_and_give_up: "no match"}
PADDING = '"other.op"() : () -> ()\n' * MAX_WHOLE


def caught(rule, padding=""):
    signature, body = CASES[rule]
    module = minimlir.parse(f"func.func @f{signature} {{\n{padding}{body}\n}}")
    with pytest.raises(RewriteError) as raised:
        minimlir.canonicalize(module, extra_patterns=[rule], verify=True)
    return raised.value


@pytest.mark.parametrize("padding", ["", PADDING], ids=["small", "large"])
@pytest.mark.parametrize("rule", CASES, ids=lambda rule: rule.name)
def test_a_wrong_rule_is_named(rule, padding):
    error = caught(rule, padding)
    assert error.rule == rule.name
    assert f"'{rule.name}'" in error.message
    assert DEEDS.get(rule, "changes") in error.message
    assert (error.counterexample is None) == (rule in DEEDS)
    assert error.before != error.after


def test_the_error_shows_the_place_the_ir_and_the_input():
    error = caught(min_with_zero)
    assert str(error).startswith("<string>:2:6: error: the fold 'min-with-zero' changes what @f computes\n")
    assert "affine.min" in error.before
    assert "affine.min" not in error.after
    assert str(error).endswith("counterexample: for %arg0 = -1: result 0 was -1, and is now 0")
    assert pickle.loads(pickle.dumps(error)).counterexample == error.counterexample


def test_rules_that_undo_each_other_are_named():
    @pattern
    def swap_forever(op: arith.OrI, rw: Rewriter):
        return arith.OrI(op.rhs, op.lhs)

    module = minimlir.parse(
        f"func.func @f(%a: i8, %b: i8) -> i8 {{ {returned('arith.ori %a, %b : i8', 'i8')} }}"
    )
    with pytest.raises(minimlir.IRError, match="swap-forever"):
        minimlir.canonicalize(module, extra_patterns=[swap_forever], test_convergence=True)


def test_the_summary_counts_what_could_not_be_checked():
    checker = RewriteChecker()
    module = minimlir.parse("""func.func @f(%a: i8, %m: memref<4xf32>, %x: f128) -> (i8, f32, f128) {
      %zero = arith.constant 0 : i8
      %b = arith.addi %a, %zero : i8
      %c = memref.cast %m : memref<4xf32> to memref<?xf32>
      %d = affine.load %c[0] : memref<?xf32>
      %y = arith.negf %x : f128
      %z = arith.negf %y : f128
      return %b, %d, %z : i8, f32, f128
    }""")
    canonicalize(module, observers=[checker])
    assert checker.summary() == "6 rewrites: 4 proved, 1 tested, 1 not checked"
    assert [reason for _, reason in checker.unchecked] == ["values of type 'f128' are not supported"]


def verified(text, rule):
    return minimlir.run_pipeline(minimlir.parse(text), "canonicalize", extra_patterns=[rule], verify=True)


@pytest.mark.parametrize("labels", [[], ["extras"]])
def test_an_extra_must_hold_for_an_index_of_32_bits(labels):
    @fold(labels=labels, benefit=9)
    def round_trip_through_index(op: arith.IndexCast):
        return op.source.producer.source if op.result.type is not INDEX else None

    text = """func.func @f(%a: i48) -> i48 {
      %i = arith.index_castui %a : i48 to index
      %r = arith.index_cast %i : index to i48
      return %r : i48
    }"""
    if not labels:
        assert verified(text, round_trip_through_index).fired["round-trip-through-index"] == 1
        return
    with pytest.raises(RewriteError, match=r"'round-trip-through-index' changes .* with an index of 32 bits"):
        verified(text, round_trip_through_index)


@pytest.mark.parametrize("padding", ["", PADDING], ids=["small", "large"])
def test_a_lost_encoding_or_memory_space_is_a_fault(padding):
    @pattern(benefit=9)
    def bare_empty(op: tensor.Empty, rw: Rewriter):
        type = op.result.type
        if type.encoding is None:
            return None
        bare = rw.insert(tensor.Empty([], to=TensorType(type.shape, type.element)))
        return tensor.Cast(bare.result, to=type)

    @pattern(benefit=9)
    def bare_allocation(op: memref.Alloc, rw: Rewriter):
        type = op.result.type
        if type.memory_space is None:
            return None
        bare = rw.insert(memref.Alloc([], [], to=MemRefType(type.shape, type.element)))
        return memref.MemorySpaceCast(bare.result, to=type)

    for rule, op, type, lost in [
        (bare_empty, "tensor.empty", 'tensor<4xi8, "packed">', 'the tensor encoding "packed"'),
        (bare_allocation, "memref.alloc", "memref<4xi8, 3>", "the memory space 3"),
    ]:
        with pytest.raises(RewriteError, match=f"'{rule.name}' loses {lost}"):
            verified(f"func.func @f() -> {type} {{\n{padding}{returned(f'{op}() : {type}', type)} }}", rule)
