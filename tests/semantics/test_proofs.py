"""The solver's formulas against the interpreter, which was written apart from them."""

from itertools import product

import pytest
import z3

import minimlir
from minimlir.checking import check
from minimlir.ir import Op, Result, Value, bit_width, same_as
from minimlir.ir.traits import Pure
from minimlir.semantics import POISON, Encoded, Machine, Undefined, scalar_formula, scalar_meaning
from minimlir.semantics.checker.options import Effort
from minimlir.semantics.interpreter.scalars import INTEGER_OPERATIONS
from minimlir.semantics.interpreter.values import signed
from minimlir.semantics.proofs.formulas import Context
from minimlir.semantics.proofs.paths import lifted, paths
from minimlir.semantics.proofs.theories import Bits, Numbers, Term

FLAGGED = [
    *[
        f"{name} %a, %b overflow<{flag}>"
        for name in ("addi", "subi", "muli", "shli")
        for flag in ("nsw", "nuw")
    ],
    *[f"{name} %a, %b exact" for name in ("divsi", "divui", "shrsi", "shrui")],
]
SMALL = [
    *[(f"%r = {op.op_name} %a, %b : T", "T") for op in INTEGER_OPERATIONS],
    *[(f"%r = arith.{op} : T", "T") for op in FLAGGED],
    *[(f"%r = arith.cmpi {name}, %a, %b : T", "i1") for name in ("ne", "slt", "sge", "ule", "ugt")],
    *[(f"%r = arith.{name} %a : T to i5", "i5") for name in ("extsi", "extui")],
    *[(f"%low, %r = arith.{name}_extended %a, %b : T", "T") for name in ("mulsi", "mului")],
    ("%low, %r = arith.addui_extended %a, %b : T, i1", "i1"),
    ("%c = arith.cmpi slt, %a, %b : T\n%r = arith.select %c, %a, %b : T", "T"),
]
TRUNCATIONS = [f"%r = arith.trunci %a {flags} : T to i2" for flags in ("", "overflow<nsw>", "overflow<nuw>")]
AFFINE = [
    *[
        f"%r = affine.apply affine_map<()[a, b] -> (a {name} b)>()[%a, %b]"
        for name in ("mod", "floordiv", "ceildiv", "*")
    ],
    "%r = affine.apply affine_map<()[a, b] -> (a floordiv -2 + a ceildiv -3)>()[%a, %b]",
    "%r = affine.apply affine_map<()[a, b] -> (a floordiv -1 + b)>()[%a, %b]",
    "%r = affine.apply affine_map<()[a, b] -> (a mod (b * 2 + 6 floordiv b))>()[%a, %b]",
    "%r = affine.min affine_map<()[a, b] -> (a, b + 1)>()[%a, %b]",
    "%r = affine.max affine_map<()[a, b] -> (a, b + 1)>()[%a, %b]",
    "%r, %s = affine.delinearize_index %a into (%b) : index, index",
    "%s, %r = affine.delinearize_index %a into (2, %b) : index, index",
    "%r = affine.linearize_index [%a, %b] by (%b) : index",
    "%r = affine.linearize_index disjoint [%a, %b] by (2, 3) : index",
    "%r = affine.if affine_set<()[a, b] : (a - b >= 0, a mod 2 == 0)>()[%a, %b] -> index"
    " { affine.yield %a : index } else { affine.yield %b : index }",
]


def assert_agreement(theory, body, type, result, numbers, is_target=False):
    text = f"func.func @f(%a: T, %b: T) -> {result} {{\n{body}\nreturn %r : {result}\n}}"
    function = minimlir.parse(text.replace("T", type)).body.entry.first_op
    (source, _), (target,) = function.function_type.inputs, function.function_type.results
    unknowns = [Term(theory.variable(n, bit_width(source)), z3.Bool(f"{n}?", theory.context)) for n in "ab"]
    ways = list(paths(Context(theory, is_target), function, unknowns))
    for arguments in product([*numbers, POISON], repeat=2):
        pairs = []
        for unknown, known in zip(unknowns, [lifted(theory, each, source) for each in arguments]):
            pairs += [(unknown.value, known.value), (unknown.is_poison, known.is_poison)]

        def evaluate(formula, pairs=pairs):
            return z3.simplify(z3.substitute(formula, *pairs))

        way = next(way for way in ways if z3.is_true(evaluate(way.is_taken)))
        if z3.is_true(evaluate(way.is_undefined)):
            with pytest.raises(Undefined):
                Machine(is_target=is_target).call(function, arguments)
            continue
        (term,) = way.ending
        is_poison = z3.is_true(evaluate(term.is_poison))
        found = POISON if is_poison else signed(evaluate(term.value).as_long(), bit_width(target))
        assert [found] == Machine(is_target=is_target).call(function, arguments), arguments


@pytest.mark.parametrize("theory", [Bits, Numbers])
@pytest.mark.parametrize(("body", "result"), SMALL)
def test_integer_ops_on_every_input(theory, body, result):
    assert_agreement(theory(), body, "i1", result, [-1, 0])
    assert_agreement(theory(), body, "i3", result, range(-4, 4))


@pytest.mark.parametrize("theory", [Bits, Numbers])
@pytest.mark.parametrize("body", TRUNCATIONS)
def test_truncations_on_every_input(theory, body):
    assert_agreement(theory(), body, "i3", "i2", range(-4, 4))


@pytest.mark.parametrize("body", AFFINE)
@pytest.mark.parametrize("is_target", [False, True])
def test_affine_ops_on_small_and_extreme_inputs(body, is_target):
    assert_agreement(
        Numbers(), body, "index", "index", [-(2**63), -5, -1, 0, 1, 2, 3, 7, 2**63 - 1], is_target
    )


class Distance(Op, name="proofs.distance", traits=[Pure]):
    lhs: Value
    rhs: Value
    result = Result(type=same_as("lhs"))


@scalar_meaning
def distance(op: Distance):
    return lambda a, b: POISON if a == b == 7 else signed(abs(a - b), bit_width(op.result.type))


@scalar_formula
def distance_formula(op: Distance):
    return lambda a, b: Encoded([z3.If(a < b, b - a, a - b)], is_poison=z3.And(a == 7, b == 7))


def test_a_plug_in_gives_its_op_a_formula():
    def function(body):
        return f"func.func @f(%a: T, %b: T) -> T {{\n{body}\nreturn %r : T }}".replace("T", "i8")

    declared = function('%r = "proofs.distance"(%a, %b) : (T, T) -> T')
    lowered = function("%p = arith.maxsi %a, %b : T\n%q = arith.minsi %a, %b : T\n%r = arith.subi %p, %q : T")
    assert str(check(declared, lowered)[0]) == "@f: proved"
    assert check(lowered, declared)[0].counterexample.arguments == ("7", "7")


def test_a_proof_that_is_given_up_names_its_limit():
    text = "func.func @f(%a: i64, %b: i64) -> i64 {\nBODY\nreturn %r : i64 }"
    sums = "%p = arith.andi %a, %b : i64\n%q = arith.ori %a, %b : i64\n%r = arith.addi %p, %q : i64"
    (found,) = check(
        *[text.replace("BODY", each) for each in (sums, "%r = arith.addi %a, %b : i64")], Effort(solver=10)
    )
    assert (found.status, found.advice) == ("tested", "raise --solver-limit")


def test_a_proof_is_for_the_width_of_the_index():
    text = "func.func @f(%a: i32) -> i1 {\n%z = arith.constant 0 : index\nBODY\nreturn %r : i1 }"
    compared = "%i = arith.index_castui %a : i32 to index\n%r = arith.cmpi sge, %i, %z : index"
    pair = [text.replace("BODY", each) for each in (compared, "%r = arith.constant true")]
    assert [check(*pair, index_bitwidth=width)[0].status for width in (64, 32)] == ["proved", "differs"]
