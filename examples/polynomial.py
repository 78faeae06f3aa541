"""A whole dialect as a plug-in: a type, an attribute, a constant, folds, meanings and a loop.

minimlir-opt examples/polynomial.mlir --load-plugin examples/polynomial.py --canonicalize --verify-rewrites
"""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from minimlir import fold, ir
from minimlir.dialects import arith
from minimlir.ir import Attribute, IRError, Op, Type, Value
from minimlir.ir.attributes import wrap
from minimlir.ir.traits import Commutative, ConstantLike, Pure, RecursiveEffects, Terminator
from minimlir.semantics import Machine, meaning, sample_value, scalar_meaning
from minimlir.syntax import Draft, Writer


class Polynomial(Type, name="poly.poly"):
    """A polynomial with `degree` coefficients, which wrap as their type does."""

    degree: int
    element: ir.IntegerType

    syntax = "<{degree} x {element}>"


class Coefficients(Attribute, name="poly.coefficients"):
    """A known polynomial, from the constant term up."""

    values: tuple[int, ...]
    type: Polynomial

    syntax = "<{values}>"

    @classmethod
    def normalize(cls, *fields: Any) -> tuple[Any, ...]:
        return tuple(wrap(value, fields[1].element) for value in fields[0]), fields[1]

    def verify(self) -> None:
        if len(self.values) != self.type.degree:
            raise IRError(f"expects {self.type.degree} coefficients, found {len(self.values)}")


class Constant(Op, name="poly.constant", traits=[ConstantLike]):
    value: Coefficients
    result = ir.Result(Polynomial, type=ir.same_as("value"))

    syntax = "{attrs} {value}"


class Add(Op, name="poly.add", traits=[Pure, Commutative]):
    lhs: Value[Polynomial]
    rhs: Value[Polynomial] = ir.operand(type=ir.same_as("lhs"))
    result = ir.Result(Polynomial, type=ir.same_as("lhs"))

    syntax = "{lhs}, {rhs} {attrs} : {lhs.type}"


class Evaluate(Op, name="poly.evaluate", traits=[Pure]):
    source: Value[Polynomial]
    point: Value = ir.operand(type=lambda op: op.source.type.element)
    result = ir.Result(ir.IntegerType, type=ir.same_as("point"))

    syntax = "{source} at {point} {attrs} : {source.type}"


class Yield(Op, name="poly.yield", traits=[Pure, Terminator]):
    syntax = "{attrs}"


class Repeat(Op, ir.LoopLikeOpInterface, name="poly.repeat", traits=[RecursiveEffects]):
    count: Value[ir.IndexType]
    body: ir.Region = ir.region(terminator="poly.yield")

    syntax = "{loop} {attrs}"
    grammar = 'loop: argument "below" VALUE region'

    @classmethod
    def read_loop(cls, draft: Draft, counter: Value, count: Value, body: ir.Region) -> None:
        counter.type, draft["count"], draft["body"] = ir.INDEX, count, body

    def write_loop(self, out: Writer) -> str:
        body = out.region(self.body, arguments=False, terminator=False)
        return f"{out.name(self.body.arguments[0])} below {out.name(self.count)} {body}"

    def verify_in_context(self) -> None:
        if self.body.entry.argument_types != [ir.INDEX]:
            raise IRError("expects its body to take one index")

    def loop_counters(self) -> Sequence[ir.LoopCounter]:
        return [ir.LoopCounter(self.body.arguments[0], 0, self.count, 1)]


def materialize_constant(attribute: Attribute, type: Type) -> Op:
    return Constant(attribute) if isinstance(attribute, Coefficients) else arith.Constant(attribute, to=type)


@fold
def add_zero_polynomial(op: Add) -> Value | None:
    """Adding zeros changes no coefficient."""
    return op.lhs if isinstance(known := op.rhs.constant, Coefficients) and not any(known.values) else None


@fold
def add_known_polynomials(op: Add) -> Attribute | None:
    """Polynomials are added term by term."""
    match op.lhs.constant, op.rhs.constant:
        case Coefficients(lhs, type), Coefficients(rhs):
            return Coefficients(tuple(a + b for a, b in zip(lhs, rhs)), type)
    return None


@fold
def evaluate_known_polynomial(op: Evaluate) -> int | None:
    """Wrapping once at the end gives what wrapping after each step gives."""
    known, point = op.source.constant, ir.constant_int(op.point)
    if not isinstance(known, Coefficients) or point is None:
        return None
    return sum(value * point**power for power, value in enumerate(known.values))


@sample_value
def any_polynomial(type: Polynomial, draw: Callable[[Type], int]) -> Coefficients:
    return Coefficients(tuple(draw(type.element) for _ in range(type.degree)), type)


@meaning
def constant(op: Constant, run: Machine) -> Coefficients:
    return op.value


@scalar_meaning
def add(op: Add) -> Callable[[Coefficients, Coefficients], Coefficients]:
    return lambda lhs, rhs: Coefficients(tuple(map(sum, zip(lhs.values, rhs.values))), lhs.type)


@scalar_meaning
def evaluate(op: Evaluate) -> Callable[[Coefficients, int], int]:
    return lambda p, x: wrap(reduce(lambda high, low: high * x + low, p.values[::-1], 0), op.result.type)


@meaning
def repeat(op: Repeat, run: Machine) -> None:
    for counter in range(run.index(op.count)):
        run.region(op.body, [counter])


POLY = ir.Dialect("poly", materialize_constant=materialize_constant)
