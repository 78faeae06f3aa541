"""Collapses and expansions that cancel, or that one op can stand for."""

from math import prod

from minimlir.dialects.shaped import (
    CollapseShape,
    ExpandShape,
    Groups,
    Regroup,
    has_identity_layout,
    may_hold_one_element,
)
from minimlir.ir import Index, Mixed, Op, Value, constant_int
from minimlir.rewrite import Rewriter, fold, pattern

from .regrouping import collapse_between, is_determined, nested, quotient
from .sizes import cast_to, dialect_of


@fold
def regroup_to_same_type(op: Regroup) -> Value | None:
    """A `collapse_shape` or an `expand_shape` to the type of its source changes nothing."""
    return op.source if op.source.type is op.result.type else None


@fold
def collapse_undoes_expand(op: CollapseShape) -> Value | None:
    """A `collapse_shape` undoes an `expand_shape` if it restores the same sizes, since both keep the order of
    the elements.
    """
    match op.source.producer:
        case ExpandShape(source=source, groups=groups) if source.type is op.result.type:
            return source if groups == op.groups or is_determined(source.type.shape) else None
    return None


@fold
def expand_undoes_collapse(op: ExpandShape) -> Value | None:
    """An `expand_shape` back to the type in front of a `collapse_shape` undoes it, if no other run-time sizes
    of that type have the same products.
    """
    collapse, type = op.source.producer, op.result.type
    if not isinstance(collapse, CollapseShape) or collapse.source.type is not type:
        return None
    parts = op.groups if collapse.groups == op.groups else [range(type.rank)]
    return collapse.source if all(is_determined([type.shape[a] for a in part]) for part in parts) else None


def _are_row_major(*ops: Regroup) -> bool:
    return all(has_identity_layout(value.type) for op in ops for value in (op.source, op.result))


def _collapse(source: Value, groups: Groups, like: Regroup) -> Op | None:
    if not groups and not may_hold_one_element(source.type):
        return None
    op: Op = dialect_of(source.type).CollapseShape(source, groups, to=like.result.type)
    return op


def _expand(source: Value, groups: Groups, sizes: Mixed, like: Regroup) -> Op | None:
    if not groups and not may_hold_one_element(like.result.type):
        return None
    op: Op = dialect_of(source.type).ExpandShape(source, groups, sizes, to=like.result.type)
    return op


@pattern(benefit=2)
def collapse_of_collapse(op: CollapseShape, rw: Rewriter) -> Op | None:
    """Two `collapse_shape` ops in a row are one, with their reassociations composed."""
    match op.source.producer:
        case CollapseShape(source=source, groups=groups) as inner if _are_row_major(inner, op):
            return _collapse(source, nested(groups, op.groups), op)
    return None


@pattern(benefit=2)
def expand_of_expand(op: ExpandShape, rw: Rewriter) -> Op | None:
    """Two `expand_shape` ops in a row are one, with their reassociations composed."""
    match op.source.producer:
        case ExpandShape(source=source, groups=groups) as inner if _are_row_major(inner, op):
            return _expand(source, nested(op.groups, groups), op.output_shape, op)
    return None


@pattern(benefit=2)
def collapse_of_expand(op: CollapseShape, rw: Rewriter) -> Op | Value | None:
    """A `collapse_shape` of an `expand_shape` is one reshape or a cast, if each group of one op is a union of
    groups of the other.
    """
    expand = op.source.producer
    if not isinstance(expand, ExpandShape) or not _are_row_major(expand, op):
        return None
    source, type = expand.source, op.result.type
    if source.type.rank > type.rank:
        groups = quotient(expand.groups, op.groups)
        return None if groups is None else _collapse(source, groups, op)
    groups = quotient(op.groups, expand.groups)
    if groups is None:
        return None
    if source.type.rank == type.rank:
        return cast_to(rw, source, type)
    parts = expand.output_shape
    return _expand(
        source, groups, [_multiplied(rw, [parts[axis] for axis in group]) for group in op.groups], op
    )


def _multiplied(rw: Rewriter, factors: Mixed) -> Index:
    from minimlir.dialects.arith import MulI

    known = prod([number for number in map(constant_int, factors) if number is not None])
    unknown = [factor for factor in factors if constant_int(factor) is None]
    if not unknown:
        return known
    product = rw.value(unknown[0])
    for factor in unknown[1:] if known == 1 else [*unknown[1:], known]:
        product = rw.insert(MulI(product, rw.value(factor))).result
    return product


@pattern(benefit=2)
def expand_of_collapse(op: ExpandShape, rw: Rewriter) -> Op | None:
    """An `expand_shape` of a `collapse_shape` is one reshape, if the dimensions of one end merge into those
    of the other for all run-time sizes.
    """
    collapse = op.source.producer
    if not isinstance(collapse, CollapseShape) or not _are_row_major(collapse, op):
        return None
    source = collapse.source
    before, after = source.type.shape, op.result.type.shape
    if len(before) > len(after):
        groups = collapse_between(before, collapse.groups, after, op.groups)
        return None if groups is None else _collapse(source, groups, op)
    groups = collapse_between(after, op.groups, before, collapse.groups) if len(before) < len(after) else None
    return None if groups is None else _expand(source, groups, op.output_shape, op)
