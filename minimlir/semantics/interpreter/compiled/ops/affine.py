"""The loops and accesses of the affine dialect."""

from collections.abc import Sequence

from minimlir.dialects import affine
from minimlir.dialects.affine.control import Limit
from minimlir.ir import AffineMap, ShapedType, Value
from minimlir.semantics.interpreter.compiled.code import Word
from minimlir.semantics.interpreter.compiled.compiler import Compiler, emitter
from minimlir.semantics.interpreter.compiled.formulas import Formula
from minimlir.semantics.interpreter.compiled.ops.control import first_of
from minimlir.semantics.interpreter.compiled.ops.elementwise import combined
from minimlir.semantics.interpreter.compiled.ops.memref import load_element, store_element
from minimlir.semantics.interpreter.compiled.ops.vector import load_block, store_block
from minimlir.semantics.interpreter.compiled.values import Declined, Held, Scalar
from minimlir.semantics.interpreter.compiled.variables import Carried
from minimlir.semantics.interpreter.ops.affine import risky_divisions
from minimlir.semantics.interpreter.scalars import neutral_element


def evaluated(map: AffineMap, inputs: Sequence[Word], c: Compiler) -> list[Word]:
    formula = Formula(c.code, c.run.index_bitwidth)
    found = formula.affine(map, inputs)
    c.require(c.code.all(formula.assumptions))
    return found


def _results(map: AffineMap, inputs: Sequence[Value], c: Compiler) -> list[Word]:
    return evaluated(map, c.indices(inputs), c)


def _axis(lower: Limit, upper: Limit, step: int, c: Compiler) -> tuple[Word, Word, Word]:
    if step <= 0:
        raise Declined("a step that is not positive")
    return c.code.extreme("smax", _results(*lower, c)), c.code.extreme("smin", _results(*upper, c)), step


@emitter
def for_loop(op: affine.For, c: Compiler) -> list[Held]:
    axis = _axis(op.lower, op.upper, op.step, c)
    carried = Carried.starting_with(op.inits, op, c)
    with c.code.loop(*axis) as index:
        carried.set(c.region(op.body, [Scalar(index), *carried.get()]))
    return carried.get()


@emitter
def parallel(op: affine.Parallel, c: Compiler) -> list[Held]:
    if "assign" in op.reductions or any(isinstance(type, ShapedType) for type in op.result_types):
        raise Declined("this reduction")
    axes = [_axis(*op.limits_of(axis), step, c) for axis, step in enumerate(op.steps)]
    kinds = list(zip(op.reductions, map(c.run.scalar_type, op.results)))
    totals = Carried.of_types(op.result_types, c)
    totals.set([c.constant(neutral_element(kind, type), type) for kind, type in kinds])
    with c.arrays.in_parallel(axes) as point:
        pairs = zip(kinds, totals.get(), c.region(op.body, list(map(Scalar, point))))
        totals.set([combined(c, kind, total, part, type) for (kind, type), total, part in pairs])
    return totals.get()


@emitter
def conditional(op: affine.If, c: Compiler) -> list[Held]:
    values = zip(_results(op.condition.as_map, op.inputs, c), op.condition.equalities)
    holds = c.code.all(
        [c.code.compare("eq" if is_equality else "sle", 0, value) for value, is_equality in values]
    )
    return first_of(op, [(holds, op.then_region), (True, op.else_region)], c)


@emitter
def load(op: affine.Load, c: Compiler) -> Held:
    return load_element(op.operands[0], _results(op.map, op.operands[1:], c), c)


@emitter
def store(op: affine.Store, c: Compiler) -> None:
    store_element(c[op.operands[1]], _results(op.map, op.operands[2:], c), c[op.operands[0]], c)


@emitter
def vector_load(op: affine.VectorLoad, c: Compiler) -> Held:
    return load_block(c[op.memref], _results(op.map, op.inputs, c), c.shape(op.result.type), c)


@emitter
def vector_store(op: affine.VectorStore, c: Compiler) -> None:
    store_block(c[op.memref], _results(op.map, op.inputs, c), c[op.value], c)


@emitter
def prefetch(op: affine.Prefetch, c: Compiler) -> None:
    """It does not change what is computed."""
    if risky_divisions(op.map):
        raise Declined("a prefetch whose map may trap")
