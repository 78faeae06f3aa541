"""Numbers in a mixed radix, as products and quotients."""

from functools import reduce
from itertools import pairwise

from minimlir.dialects import affine
from minimlir.dialects.arith import AddI, DivSI, FloorDivSI, MulI, RemSI
from minimlir.ir import INDEX, LoopLikeOpInterface, Operation, Value
from minimlir.rewrite import Rewriter, pattern

from .expressions import NSW, build, feeds_affine_op, made_non_negative


@pattern
def lower_affine_delinearize(op: affine.DelinearizeIndex, rw: Rewriter) -> list[Value] | None:
    """A digit is the index modulo the stride of the digit before it, divided by its own stride."""
    if feeds_affine_op(op.results) or op.linear.type is not INDEX:
        return None
    if len(op.results) <= 1:
        return [op.linear] * len(op.results)
    strides, zero = _strides(rw, op, is_non_negative=True), rw.value(0)

    def modulo(stride: Value) -> Value:
        return made_non_negative(rw, build(rw, RemSI(op.linear, stride)), stride, zero, NSW)

    first = build(rw, FloorDivSI(op.linear, strides[0]))
    middle = [build(rw, DivSI(modulo(outer), inner)) for outer, inner in pairwise(strides)]
    return [first, *middle, modulo(strides[-1])]


@pattern
def lower_affine_linearize(op: affine.LinearizeIndex, rw: Rewriter) -> Value | None:
    """It is the sum of each digit times its stride. Terms that can leave more loops are added first."""
    if feeds_affine_op(op.results) or op.result.type is not INDEX:
        return None
    if not op.indices:
        return rw.value(0)
    strides = _strides(rw, op, is_non_negative=op.disjoint)
    terms = [
        *[build(rw, MulI(digit, stride, NSW)) for digit, stride in zip(op.indices, strides)],
        op.indices[-1],
    ]
    order = sorted(range(len(terms)), key=lambda at: -_invariant_loops(op, op.indices[at]))
    # In another order, terms of both signs may overflow on the way to a sum that fits.
    flags = NSW if op.disjoint or order[2:] == list(range(2, len(order))) else frozenset()
    return reduce(lambda total, term: build(rw, AddI(total, term, flags)), [terms[at] for at in order])


def _strides(rw: Rewriter, op: affine.Radix, is_non_negative: bool) -> list[Value]:
    """For each digit but the last, the product of the bounds after it."""
    flags = NSW | {"nuw"} if is_non_negative else NSW
    static = 1
    dynamic: Value | None = None
    strides = []
    for bound in op.basis[op.has_outer_bound :][::-1]:
        if isinstance(bound, int):
            static *= bound
        else:
            dynamic = bound if dynamic is None else build(rw, MulI(dynamic, bound, flags))
        if dynamic is None:
            strides.append(rw.value(static))
        else:
            strides.append(dynamic if static == 1 else build(rw, MulI(dynamic, rw.value(static), flags)))
    return strides[::-1]


def _invariant_loops(op: Operation, value: Value) -> int:
    """The number of loops around `op` that `value` lies outside of."""
    count, parent = 0, op.parent_op
    while parent is not None and not parent.defines(value):
        count += isinstance(parent, LoopLikeOpInterface)
        parent = parent.parent_op
    return count
