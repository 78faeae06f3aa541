"""Ops on single elements: those of arith, math and index, and any that has a `scalar_meaning`."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, Final, TypeVar

from minimlir.dialects import affine, arith, index, math, vector
from minimlir.ir import F32, F64, FloatType, MemRefType, Operation, ShapedType, Type
from minimlir.semantics.interpreter import meanings
from minimlir.semantics.interpreter.bits import width_of
from minimlir.semantics.interpreter.cells import ANY, PLAIN, POISONED, UNKNOWN
from minimlir.semantics.interpreter.compiled.code import Word
from minimlir.semantics.interpreter.compiled.compiler import (
    EMITTERS,
    Action,
    Compiler,
    emitter,
    interpreting,
    listed,
)
from minimlir.semantics.interpreter.compiled.formulas import SIGN, Formula, Rule, bits_of
from minimlir.semantics.interpreter.compiled.values import Declined, Held, Scalar, Strided
from minimlir.semantics.interpreter.elementwise import strict
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import Kernel, annotated_ops, is_built_in
from minimlir.semantics.interpreter.ops.affine import with_basis
from minimlir.semantics.interpreter.ops.arith import flags_of, float_type
from minimlir.semantics.interpreter.ops.index import ARITH_EQUIVALENTS
from minimlir.semantics.interpreter.ops.math import C_FUNCTIONS
from minimlir.semantics.interpreter.scalars import (
    FLOAT_OPERATIONS,
    INTEGER_OPERATIONS,
    combiner,
    combining_op,
    convert,
)

RuleMaker = Callable[[Any, Machine], Rule | None]
RuleMakerT = TypeVar("RuleMakerT", bound=RuleMaker)
_RULES: Final[dict[Any, RuleMaker]] = {}
_INVERTIBLE: Final = (arith.AddI, arith.SubI, arith.XOrI, arith.AddF, arith.SubF)


def rule(function: RuleMakerT) -> RuleMakerT:
    _RULES.update(dict.fromkeys(annotated_ops(function), function))
    return function


def computed(
    c: Compiler,
    rule: Rule | None,
    action: Action,
    operands: Sequence[Scalar],
    inputs: Sequence[Type],
    outputs: Sequence[Type],
    absorbing: int = 0,
) -> list[Scalar]:
    """By the rule where it applies, or else by the action.

    An operand in one of the `absorbing` states gives its state to the results, as `strict` has it.
    """
    code, formula = c.code, Formula(c.code, c.run.index_bitwidth)
    code.cost += 1
    states = code.fold("or", [each.state for each in operands])
    found = listed(rule(formula, *[each.bits for each in operands])) if rule else [0] * len(outputs)
    is_covered = code.all([rule is not None, code.compare("eq", states, PLAIN), *formula.assumptions])
    is_common = code.all([is_covered, *formula.promises])
    if is_common is True:
        return list(map(Scalar, found))
    results = [(code.variable(bits), code.variable(PLAIN)) for bits in found]
    with code.unless(is_common, is_rare=True):
        if absorbing and all(isinstance(type, FloatType) for type in outputs):
            absorbing |= UNKNOWN
        allowed: Word = absorbing
        if absorbing & ANY and isinstance(outputs[0], FloatType):
            is_finite = code.all([formula.is_finite(each.bits) for each in operands])
            allowed = code.select(is_finite, absorbing, absorbing & ~ANY)
        met = code.binary("and", states, allowed)
        if formula.promises:
            met = code.select(is_covered, POISONED, met)
        for bits, state in results:
            code.set(bits, 0)
            code.set(state, code.binary("and", met, code.sub(0, met)))  # The lowest state wins.
        with code.when(code.compare("eq", met, 0)):
            for (bits, state), answer in zip(results, c.ask(action, operands, inputs, outputs)):
                code.set(bits, answer.bits)
                code.set(state, answer.state)
    return [Scalar(code.get(bits), code.get(state)) for bits, state in results]


def applied(c: Compiler, rule: Rule, kernel: Kernel, operands: Sequence[Scalar], type: Type) -> Scalar:
    """A kernel of numbers of one type, as a part of a larger op."""
    extended, types = strict(kernel, [type] * len(operands), [type]), [type] * len(operands)
    return computed(c, rule, lambda run, given: [extended(*given)], operands, types, [type], POISONED)[0]


def combined(c: Compiler, kind: str, lhs: Scalar, rhs: Scalar, type: Type) -> Scalar:
    operation, kernel = combining_op(kind, type), combiner(kind, type)
    return computed(
        c,
        lambda formula, a, b: formula.binary(operation, a, b, type),
        lambda run, given: [kernel(*given)],
        [lhs, rhs],
        [type, type],
        [type],
        POISONED | ANY * (operation in _INVERTIBLE),
    )[0]


def converted(c: Compiler, number: Scalar, source: Type, target: Type) -> Scalar:
    if source is target:
        return number
    kernel = strict(lambda each: convert(each, source, target), [source], [target])
    return computed(
        c,
        lambda formula, word: formula.convert(word, source, target),
        lambda run, given: [kernel(*given)],
        [number],
        [source],
        [target],
        POISONED,
    )[0]


def across(c: Compiler, op: Operation, function: Callable[[list[Scalar]], list[Scalar]]) -> list[Held]:
    if any(isinstance(value.type, MemRefType) for value in op.operands):
        raise Declined(f"'{op.name}' on memrefs")
    operands, arrays = c.all(op.operands), c.arrays
    shapes = [each.shape for each in operands if isinstance(each, Strided)]
    if not shapes:
        if any(isinstance(type, ShapedType) for type in op.result_types):
            raise Declined(f"'{op.name}' on arrays")
        return function(operands)
    c.require(c.code.all([c.code.equal(shape, shapes[0]) for shape in shapes]))
    results = [arrays.fresh(shapes[0]) for _ in op.results]
    with c.code.each(shapes[0]) as point:
        elements = [arrays.load(each, point) if isinstance(each, Strided) else each for each in operands]
        for result, element in zip(results, function(elements)):
            arrays.store(result, point, element)
    return results


def _absorbing(op: Operation, run: Machine) -> int:
    make = meanings.find(op)[1]
    kernel = None if make is None else meanings.kernel_of(make, op, run)
    if kernel is None or getattr(kernel, "sees_poison", False):
        return 0
    return POISONED | ANY * (getattr(kernel, "is_invertible", False) and len(set(op.operands)) == 2)


@emitter
def elementwise(op: arith.Bitcast | math.CopySign, c: Compiler) -> list[Held]:
    inputs, outputs = (list(map(c.run.scalar_type, values)) for values in (op.operands, op.results))
    make = next((_RULES[kind] for kind in type(op).__mro__ if kind in _RULES), None)
    plain = make(op, c.run) if make and is_built_in(op) else None

    def with_flags(formula: Formula, *words: Word) -> list[Word]:
        assert plain is not None
        found = listed(plain(formula, *words))
        typed = zip([*words, *found], [*inputs, *outputs])
        formula.promised(getattr(op, "fastmath", None), [w for w, t in typed if isinstance(t, FloatType)])
        return found

    action, absorbing = interpreting(op, op.operands, c.run), _absorbing(op, c.run)
    return across(
        c, op, lambda each: computed(c, plain and with_flags, action, each, inputs, outputs, absorbing)
    )


EMITTERS["elementwise"] = elementwise


@emitter
def select(op: arith.Select, c: Compiler) -> Any:
    if any(isinstance(type, MemRefType) for type in op.result_types):
        is_true = c.decide(c[op.operands[0]])
        words = [c.code.select(is_true, a, b) for a, b in zip(*[c[value].words for value in op.operands[1:]])]
        return c.rebuilt(op.result.type, words)
    action, types = interpreting(op, op.operands, c.run), list(map(c.run.scalar_type, op.operands))

    def choose(operands: list[Scalar]) -> list[Scalar]:
        (condition, if_true, if_false), code = operands, c.code
        code.cost += 1
        is_true = code.compare("ne", condition.bits, 0)
        chosen = [code.variable(code.select(is_true, a, b)) for a, b in zip(if_true, if_false)]
        with code.unless(code.compare("eq", condition.state, PLAIN), is_rare=True):
            (answer,) = c.ask(action, operands, types, types[1:2])
            for variable, word in zip(chosen, answer):
                code.set(variable, word)
        return [Scalar(*map(code.get, chosen))]

    return across(c, op, choose)


# The rules. An op without one is computed by its meaning, element by element.


@rule
def binary(op: arith.IntegerBinary | arith.FloatBinary | index.Binary, run: Machine) -> Rule | None:
    kind, scalar = ARITH_EQUIVALENTS.get(type(op), type(op)), run.scalar_type(op.results[0])
    if kind not in INTEGER_OPERATIONS and kind not in FLOAT_OPERATIONS:
        return None
    if isinstance(op, arith.RoundedBinary) and not op.rounds_to_nearest_even:
        return None
    return lambda formula, lhs, rhs: formula.binary(kind, lhs, rhs, scalar, flags_of(op))


@rule
def negate(op: arith.NegF, run: Machine) -> Rule | None:
    has_sign = float_type(op.source).format.has_negative_zero
    return (lambda formula, word: formula.code.binary("xor", word, SIGN)) if has_sign else None


@rule
def compare_integers(op: arith.CmpI | index.Cmp, run: Machine) -> Rule:
    return lambda formula, lhs, rhs: formula.truth(formula.code.compare(op.predicate, lhs, rhs))


@rule
def compare_floats(op: arith.CmpF, run: Machine) -> Rule:
    return lambda formula, lhs, rhs: formula.truth(formula.order(op.predicate, lhs, rhs))


@rule
def cast(
    op: arith.ExtI | arith.IndexConversion | arith.IntegerToFloat | arith.FloatToInteger | index.Cast,
    run: Machine,
) -> Rule | None:
    if isinstance(op, arith.PossiblyNonNegative) and op.non_negative:
        return None
    is_unsigned = isinstance(op, arith.ExtUI | arith.IndexCastUI | arith.UIToFP | arith.FPToUI | index.CastU)
    source, target = run.scalar_type(op.source), run.scalar_type(op.result)
    return lambda formula, word: formula.convert(word, source, target, is_unsigned)


@rule
def truncate(op: arith.TruncI, run: Machine) -> Rule:
    old, new = (width_of(run.scalar_type(value)) for value in (op.source, op.result))

    def truncated(formula: Formula, word: Word) -> Word:
        with formula.promising():
            if "nsw" in op.overflow:
                formula.assume("eq", word, formula.signed(word, new))
            if "nuw" in op.overflow:
                formula.assume("eq", formula.unsigned(word, old), formula.unsigned(word, new))
        return formula.signed(word, new)

    return truncated


@rule
def convert_float(op: arith.ExtF | arith.RoundingCast, run: Machine) -> Rule | None:
    if getattr(op, "rounding", None) is not None:
        return None
    return lambda formula, word: formula.rounded(word, float_type(op.result))


@rule
def bitcast(op: arith.Bitcast, run: Machine) -> Rule | None:
    source, target = run.scalar_type(op.source), run.scalar_type(op.result)
    if not {source, target} & {F32, F64} or source is target:
        return None

    def reinterpreted(formula: Formula, word: Word) -> Word:
        code, found = formula.code, word
        if source is F32:
            found = code.value(
                f"sext i32 {code.value(f'bitcast float {formula.single(word)} to i32')} to i64"
            )
        elif target is F32:
            found = formula.widened(
                code.value(f"bitcast i32 {code.value(f'trunc i64 {word} to i32')} to float")
            )
        formula.assumptions.append(code.negated(formula.is_nan(word if source in (F32, F64) else found)))
        return found

    return reinterpreted


@rule
def magnitude(op: math.AbsF, run: Machine) -> Rule:
    return Formula.magnitude


@rule
def integer_magnitude(op: math.AbsI, run: Machine) -> Rule:
    width = width_of(run.scalar_type(op.source))
    return lambda f, word: f.signed(f.code.extreme("smax", [word, f.code.sub(0, word)]), width)


@rule
def copy_sign(op: math.CopySign, run: Machine) -> Rule:
    def signed(formula: Formula, word: Word, sign: Word) -> Word:
        formula.assumptions.append(formula.code.negated(formula.is_nan(sign)))
        return formula.with_sign(formula.magnitude(word), sign)

    return signed


@rule
def fused_multiply_add(op: math.Fma | vector.FMA, run: Machine) -> Rule:
    return lambda formula, *words: formula.fused_multiply_add(*words, float_type(op.result))


@rule
def reciprocal_root(op: math.Rsqrt, run: Machine) -> Rule:
    type = float_type(op.result)
    return lambda f, word: f.rounded(
        f.arithmetic("fdiv", bits_of(1.0), f.function("llvm.sqrt.f64", word)), type
    )


def _function(name: str) -> RuleMaker:
    return lambda op, run: lambda f, *words: f.rounded(f.function(name, *words), float_type(op.results[0]))


_INTRINSICS: Final[tuple[type[Operation], ...]] = (
    *(math.Ceil, math.Floor, math.Trunc, math.Round, math.RoundEven, math.Sqrt),
)
_RULES.update({kind: _function(f"llvm.{kind.__name__.lower()}.f64") for kind in _INTRINSICS})
_RULES.update({kind: _function(name) for kind, name in C_FUNCTIONS.items()})


@rule
def apply(op: affine.Apply | affine.Min | affine.Max, run: Machine) -> Rule | None:
    pick = "smax" if isinstance(op, affine.Max) else "smin"
    return (lambda f, *words: f.code.extreme(pick, f.affine(op.map, words))) if op.map.results else None


@rule
def delinearize(op: affine.DelinearizeIndex, run: Machine) -> Rule:
    def digits(formula: Formula, linear: Word, *dynamic: Word) -> list[Word]:
        basis, found = list(map(formula.divisor, with_basis(op, dynamic))), []
        total = reduce(lambda a, b: formula.exact("mul", a, b, run.index_bitwidth), [1, *basis])
        if len(basis) == len(op.results):
            formula.assume("ult", linear, total)
        for size in basis[::-1][: len(op.results) - 1]:
            linear, digit = formula.floor_division(linear, size)
            found.append(digit)
        return [linear, *found[::-1]]

    return digits


@rule
def linearize(op: affine.LinearizeIndex, run: Machine) -> Rule:
    count, width = len(op.indices), run.index_bitwidth

    def linear(formula: Formula, *words: Word) -> Word:
        basis = list(map(formula.divisor, with_basis(op, words[count:])))
        total: Word = 0
        stride: Word = 1
        for position, word in enumerate(words[:count][::-1]):
            formula.assume("sle", 0, word)
            total = formula.exact("add", total, formula.exact("mul", word, stride, width), width)
            if position < len(basis):
                if op.disjoint:
                    formula.assume("slt", word, basis[~position])
                stride = formula.exact("mul", stride, basis[~position], width)
        return total

    return linear
