"""Varying the value of a property, by its codec and by what it holds."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Final

from minimlir.fuzzing.palette import Palette
from minimlir.ir import (
    AffineMap,
    Attribute,
    DenseAttr,
    FloatAttr,
    IntegerAttr,
    IntegerSet,
    IRError,
    ShapedType,
    Type,
    element_type,
)
from minimlir.ir.affine import AffineExpr, BinaryExpr, ConstantExpr, constant, dim, operate, symbol
from minimlir.ir.codecs import BOOL, Integer
from minimlir.reduction.substitution import converted

_MAX_LISTED: Final = 64
_OPERATORS: Final = ("+", "+", "-", "*", "floordiv", "ceildiv", "mod")


def varied(value: Any, codec: Any, palette: Palette) -> Any:
    """Raises `IRError` for a kind of value that cannot be varied."""
    words = getattr(codec, "words", ())
    words = list(words.values() if isinstance(words, dict) else words)
    if isinstance(value, frozenset):
        word = palette.pick(words)
        return palette.pick(
            [value ^ {word}, value ^ {word}, frozenset([word]), frozenset(() if value else words)]
        )
    if words:
        return palette.pick([word for word in words if word != value])
    if isinstance(value, bool) or codec is BOOL:
        return not value
    if isinstance(value, int):
        return palette.integer(value, getattr(getattr(codec, "type", None), "width", 64), edginess=0.03)
    if isinstance(value, tuple):
        return _varied_list(value, getattr(codec, "element", None), palette)
    if isinstance(value, AffineMap):
        return _varied_map(value, palette)
    if isinstance(value, IntegerSet):
        return _varied_set(value, palette)
    if isinstance(value, IntegerAttr | FloatAttr | DenseAttr):
        return varied_constant(value, value.type, palette)
    if value is None and isinstance(codec, Integer):
        return palette.pick([1, 4, 64])
    raise IRError(f"{value} cannot be varied")


def varied_constant(old: Attribute | None, type: Type, palette: Palette) -> Attribute:
    element = element_type(type)
    if not isinstance(type, ShapedType):
        return converted(palette.scalar(element, old), type)
    first = old.element(0) if isinstance(old, DenseAttr) and type.element_count else None
    splat = converted(palette.scalar(element, first), type)
    if (
        getattr(type, "is_scalable", False)
        or not 1 < type.element_count <= _MAX_LISTED
        or palette.chance(0.4)
    ):
        return splat
    if isinstance(old, DenseAttr) and palette.chance(0.6):
        elements = [old.element(at) for at in range(type.element_count)]
        at = palette.random.randrange(len(elements))
        elements[at] = palette.scalar(element, elements[at])
        return DenseAttr.of_attributes(type, elements)
    return DenseAttr.of_attributes(type, [palette.scalar(element) for _ in range(type.element_count)])


def _varied_list(items: tuple[Any, ...], codec: Any, palette: Palette) -> tuple[Any, ...]:
    if items and all(isinstance(item, tuple) for item in items):
        return _regrouped(items, palette)
    is_permutation = all(type(item) is int for item in items) and sorted(items) == list(range(len(items)))
    if len(items) > 1 and palette.chance(0.8 if is_permutation else 0.2):
        return tuple(palette.reordered(items))
    at = palette.pick(range(len(items)))
    if palette.chance(0.12):
        return palette.pick([items[:at] + items[at + 1 :], (*items, items[at])])
    if palette.chance(0.15):
        return (varied(items[at], codec, palette),) * len(items)
    return (*items[:at], varied(items[at], codec, palette), *items[at + 1 :])


def _regrouped(groups: Sequence[tuple[Any, ...]], palette: Palette) -> tuple[Any, ...]:
    flat = [item for group in groups for item in group]
    count = max(1, min(len(flat), len(groups) + palette.pick([0, 0, 0, 1, -1])))
    ends = [0, *sorted(palette.random.sample(range(1, len(flat)), count - 1)), len(flat)]
    return tuple([tuple(flat[start:end]) for start, end in pairwise(ends)])


def _varied_map(map: AffineMap, palette: Palette) -> AffineMap:
    results = list(map.results)
    at = palette.pick(range(len(results)))
    if map.is_projected_permutation(allow_zeros=True) and map.num_dims and palette.chance(0.75):
        if palette.chance(0.6):
            order = palette.reordered([dim(position) for position in range(map.num_dims)])
            return map.with_results([result.substitute(order) for result in results])
        results[at] = palette.pick([constant(0), dim(palette.random.randrange(map.num_dims))])
        return map.with_results(results)
    if palette.chance(0.08):
        map = map.replace(num_symbols=map.num_symbols + 1)
        results[at] = results[at] + symbol(map.num_symbols - 1)
    elif palette.chance(0.08):
        results = palette.reordered(results)[: max(1, len(results) - 1)]
    elif palette.chance(0.1):
        results.append(_varied_expression(results[at], map, palette))
    else:
        results[at] = _varied_expression(results[at], map, palette)
    return map.with_results(results)


def _varied_set(condition: IntegerSet, palette: Palette) -> IntegerSet:
    at = palette.pick(range(len(condition.constraints)))
    if palette.chance(0.3):
        flags = [flag != (position == at) for position, flag in enumerate(condition.equalities)]
        return condition.replace(equalities=tuple(flags))
    constraints = list(condition.constraints)
    constraints[at] = _varied_expression(constraints[at], condition.as_map, palette)
    return condition.replace(constraints=tuple(constraints))


def _varied_expression(expression: AffineExpr, map: AffineMap, palette: Palette) -> AffineExpr:
    if isinstance(expression, BinaryExpr) and palette.chance(0.8):
        operator, lhs, rhs = expression.operator, expression.lhs, expression.rhs
        match palette.random.randrange(7):
            case 0:
                return operate(palette.pick(_OPERATORS), lhs, rhs)
            case 1:
                return lhs
            case 2 | 3:
                return operate(operator, _varied_expression(lhs, map, palette), rhs)
            case _:
                return operate(operator, lhs, _varied_expression(rhs, map, palette))
    if isinstance(expression, ConstantExpr) and palette.chance(0.8):
        return constant(palette.integer(expression.value))
    inputs = [dim(at) for at in range(map.num_dims)] + [symbol(at) for at in range(map.num_symbols)]
    other = palette.pick(inputs) if inputs and palette.chance(0.4) else constant(palette.integer(1))
    return other if palette.chance(0.3) else operate(palette.pick(_OPERATORS), expression, other)
