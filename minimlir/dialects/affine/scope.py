"""Which values may be the dimensions and symbols of a map.

A symbol is fixed throughout its affine scope. A dimension may also vary with the affine loops there.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from minimlir.ir import (
    INDEX,
    IRError,
    LoopLikeOpInterface,
    Operation,
    ShapedType,
    Value,
    constant_int,
    dynamic_parts,
    loop_counter,
)
from minimlir.ir.interfaces import is_pure_in_mlir
from minimlir.ir.memo import memo
from minimlir.ir.traits import AffineScope, Trait

MAX_SEARCH = 64
"""How many values a rewrite looks at to learn that one is a symbol or a dimension."""

AffineLoop = Trait("AffineLoop")
"""The counters of this loop are dimensions."""

KeepsDimensions = Trait("KeepsDimensions")
"""The results of this op are dimensions if its operands are."""

Needs = Sequence[Value] | None
"""The values that must qualify for one to qualify; `None` if it cannot."""


def is_symbol(value: Value, user: Operation | None = None) -> bool:
    """Whether `value` may be a symbol at `user`; with none, whether a short search shows that it may."""
    if is_top_level(value):
        return value.type is INDEX
    if user is None and value.producer is None:
        return False
    scope = None if user is None else _open_scope(user)
    known = None if user is None else memo(("affine symbol", scope))
    return _qualifies(value, lambda needed: _symbol_needs(needed, scope), known)


def is_dimension(value: Value, user: Operation | None = None) -> bool:
    """Likewise, whether `value` may be a dimension. Every symbol may."""
    if _is_counter(value) or is_top_level(value):
        return value.type is INDEX

    def needs(needed: Value) -> Needs:
        producer = needed.producer
        if _is_counter(needed) or (needed.type is INDEX and is_top_level(needed)):
            return ()
        if producer is not None and producer.info.has(KeepsDimensions):
            return producer.operands
        return () if is_symbol(needed, user) else None

    return _qualifies(value, needs, None if user is None else memo(("affine dimension", _open_scope(user))))


def is_top_level(value: Value) -> bool:
    block = value.parent_block
    owner = None if block is None else block.parent_op
    return owner is not None and AffineScope in owner.info.traits


def verify_inputs(op: Operation, inputs: Sequence[Value], num_dims: int) -> None:
    """Checks that the first inputs are dimensions, and the others symbols."""
    for position, value in enumerate(inputs):
        if position < num_dims:
            if not is_dimension(value, op):
                raise misused(value, f"dimension {position}", "a symbol, or follow from affine loop counters")
        elif not is_symbol(value, op):
            raise misused(value, f"symbol {position - num_dims}", "fixed throughout the affine scope")


def misused(value: Value, role: str, condition: str) -> IRError:
    return IRError(
        f"cannot use this value as {role}: it must be {condition}",
        notes=[(value.location, "the value is defined here")],
    )


def _qualifies(value: Value, needs: Callable[[Value], Needs], known: dict[Value, bool] | None) -> bool:
    """A depth-first search. It is exact if it has a table of answers to add to, and else gives up early."""
    answers = {} if known is None else known
    path: list[tuple[Value, Iterator[Value]]] = [(value, iter([value]))]
    while path:
        current = next(path[-1][1], None)
        if current is None:
            path.pop()
        elif not answers.get(current):
            is_hopeless = current in answers or (known is None and len(answers) == MAX_SEARCH)
            needed = None if is_hopeless else needs(current)
            if needed is None:
                answers |= {dependent: False for dependent, _ in path}
                return False
            answers[current] = True
            path.append((current, iter(needed)))
    return True


def _is_counter(value: Value) -> bool:
    loop = None if value.owner is None else value.owner.parent_op
    if not isinstance(loop, LoopLikeOpInterface) or AffineLoop not in loop.info.traits:
        return False
    return not loop.results or loop_counter(value) is not None


def _open_scope(user: Operation) -> Operation | None:
    """The affine scope around an op, if values from outside reach into it."""
    scope = user.parent_op
    while scope is not None and AffineScope not in scope.info.traits:
        scope = scope.parent_op
    return None if scope is None or scope.info.is_isolated else scope


def _symbol_needs(value: Value, scope: Operation | None) -> Needs:
    producer = value.producer
    if value.type is not INDEX:
        return None
    if is_top_level(value) or (scope is not None and not scope.defines(value)):
        return ()
    if producer is None:
        return None
    from minimlir.dialects.shaped import Dim

    if isinstance(producer, Dim):
        return _size_needs(producer.source, constant_int(producer.index))
    return producer.operands if is_pure_in_mlir(producer) else None


def _size_needs(shaped: Value, axis: int | None) -> Needs:
    if is_top_level(shaped):
        return ()
    from minimlir.dialects import memref

    while isinstance(shaped.producer, memref.Cast):
        shaped = shaped.producer.source
        if not isinstance(shaped.type, ShapedType):
            return None
    producer, type = shaped.producer, shaped.type
    # MLIR's verifier looks at these three ops and no others.
    if not isinstance(producer, (memref.Alloc, memref.View, memref.SubView)):
        return None
    if axis is None or not 0 <= axis < type.rank:
        return None
    if type.shape[axis] is not None:
        return ()
    sizes = producer.dynamic_sizes if isinstance(producer, memref.Alloc) else dynamic_parts(producer.sizes)
    return [sizes[type.dynamic_axes.index(axis)]]
