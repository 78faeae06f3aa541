"""`affine.apply`, and the maps of loads and stores."""

from collections.abc import Sequence

from minimlir.dialects.affine import Access, Apply, Mapped
from minimlir.ir import NO_ATTRIBUTES, POISON, AffineExpr, AffineMap, Operation, Value, constant_int
from minimlir.ir.affine import BinaryExpr, ConstantExpr, DimExpr, SymbolExpr, wrap64
from minimlir.rewrite import Outcome, Rewriter, fold, pattern

from .compose import spell_out
from .counters import without_idle_divisions
from .inputs import Applied, normalized


@fold
def apply_of_one_input(op: Apply) -> Value | None:
    """An `affine.apply` whose map just returns one of its operands is that operand."""
    return selected_input(op, op.map.results[0])


@fold
def apply_of_constants(op: Apply) -> Outcome:
    """An `affine.apply` of constants is evaluated. If it divides by zero, the result is poison."""
    try:
        return _evaluate(op, op.map.results[0])
    except ZeroDivisionError:
        return POISON


@pattern
def compose_affine_map(op: Apply | Access, rw: Rewriter) -> Outcome:
    """The map of an `affine.apply` that produces an operand is composed into this op's map, which is then
    simplified.
    """
    simple = simplified(op)
    if simple is None:
        return None
    if simple[0].is_semi_affine:
        return with_map(op, *simple)
    return spell_out(rw, *simple) if isinstance(op, Apply) else None


def simplified(op: Mapped) -> Applied | None:
    """The op's map and inputs in normal form; `None` if they have it."""
    old = op.map, op.inputs
    map, inputs = normalized(*old)
    map = without_idle_divisions(map, inputs)
    return None if (map, inputs) == old else (map, inputs)


def with_map(op: Mapped, map: AffineMap, inputs: Sequence[Value]) -> Operation:
    """A new op in the place of this one. mlir-opt drops its attributes, so the rewriter decides on them."""
    twin = op.rebuilt(map=map, inputs=inputs)
    twin.attributes = NO_ATTRIBUTES
    return twin


def selected_input(op: Mapped, expr: AffineExpr) -> Value | None:
    """The input that the expression is, if it is one."""
    if isinstance(expr, DimExpr):
        return op.inputs[expr.position]
    return op.inputs[op.map.num_dims + expr.position] if isinstance(expr, SymbolExpr) else None


def _evaluate(op: Apply, expr: AffineExpr) -> int | None:
    """Goes from left to right, and stops at the first input that is no constant."""
    if isinstance(expr, ConstantExpr):
        return expr.value
    if isinstance(expr, BinaryExpr):
        lhs = _evaluate(op, expr.lhs)
        rhs = None if lhs is None else _evaluate(op, expr.rhs)
        return None if lhs is None or rhs is None else wrap64(expr.compute(lhs, rhs))
    value = selected_input(op, expr)
    return None if value is None else constant_int(value)
