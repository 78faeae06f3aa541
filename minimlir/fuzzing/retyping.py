"""The mutations that change types: of one value, or wherever a type or a size occurs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from minimlir.fuzzing.palette import Palette
from minimlir.fuzzing.variation import Variation
from minimlir.ir import (
    INDEX,
    AffineMap,
    IntegerAttr,
    MemRefType,
    Op,
    ShapedType,
    StridedLayout,
    TensorType,
    Type,
    VectorType,
    element_type,
)
from minimlir.ir.affine import dim
from minimlir.ir.fields import MANY, MixedField
from minimlir.ir.traits import Elementwise
from minimlir.ir.types import with_element_type
from minimlir.reduction.guesses import with_shape
from minimlir.reduction.substitution import SIZE, is_number, substitute_numbers, substitute_types


def _shaped_types(variation: Variation) -> list[ShapedType]:
    return [value.type for value in variation.values if isinstance(value.type, ShapedType)]


def element_of_one(variation: Variation) -> None:
    value = variation.pick([value for value in variation.values if is_number(element_type(value.type))])
    others = [element for each in variation.values if is_number(element := element_type(each.type))]
    element = (
        variation.pick(others)
        if variation.chance(0.25)
        else variation.palette.element(element_type(value.type))
    )
    variation.retype(value, with_element_type(value.type, element))


def element_everywhere(variation: Variation) -> None:
    elements = [element for each in variation.values if is_number(element := element_type(each.type))]
    old = variation.pick([each for each in elements if each is not INDEX] or elements)
    replace_element(variation, old, variation.palette.element(old))


def widths(variation: Variation) -> None:
    """Types matter most to the ops that compute, and to those that convert."""
    op = variation.op(lambda op: op.info.has(Elementwise))
    old = element_type(variation.pick([*op.operands, *op.results]).type)
    replace_element(variation, old, variation.palette.element(old))


def all_sizes_alike(variation: Variation) -> None:
    """Where all sizes are equal or unknown, types tell no axis from another."""
    shapes = [type.shape for type in _shaped_types(variation)]
    variation.pick(shapes)
    size = variation.pick([2, 2, 3, 4, None, None])
    if size is None:
        substitute_types(
            variation.module,
            lambda type: (
                type.with_shape([None] * type.rank) if isinstance(type, TensorType | MemRefType) else type
            ),
        )
        return
    for value in variation.values:
        if isinstance(value.type, ShapedType):
            value.type = value.type.with_shape([size] * value.type.rank)


def replace_element(variation: Variation, old: Type, new: Type) -> None:
    substitute_types(
        variation.module, lambda type: with_element_type(type, new) if element_type(type) is old else type
    )


def shape_of_one(variation: Variation) -> None:
    value = variation.pick([value for value in variation.values if isinstance(value.type, ShapedType)])
    variation.retype(value, _reshaped(value.type, variation.palette))


def shape_of_equals(variation: Variation) -> None:
    """All values of one shape change alike."""
    old = variation.pick(_shaped_types(variation))
    new = _reshaped(old, variation.palette)
    for value in variation.values:
        if value.type is old:
            variation.retype(value, new)


def _reshaped(type: ShapedType, palette: Palette) -> ShapedType:
    shape, axis = list(type.shape), palette.random.randrange(type.rank or 1)
    if isinstance(type, MemRefType) and palette.chance(0.3):
        return _with_other_layout(type, palette)
    if not shape or palette.chance(0.15):
        shape.insert(palette.random.randint(0, type.rank), palette.pick([1, 1, 2, 3]))
    elif palette.chance(0.12):
        del shape[shape.index(1) if 1 in shape else axis]
    elif palette.chance(0.12):
        shape = palette.reordered(shape)
    elif isinstance(type, VectorType) and palette.chance(0.25):
        return type.replace(scalable=tuple([flag != (at == axis) for at, flag in enumerate(type.scalable)]))
    elif not isinstance(type, VectorType) and shape[axis] is not None and palette.chance(0.3):
        shape[axis] = None
    elif palette.chance(0.2):
        shape[axis] = palette.pick(shape)
    else:
        shape[axis] = palette.size(shape[axis])
    return with_shape(type, shape)


def _with_other_layout(type: MemRefType, palette: Palette) -> MemRefType:
    layout = type.strided
    if layout is None or (type.layout is not None and palette.chance(0.2)):
        return type.replace(layout=None)
    numbers = [*layout.strides, layout.offset]
    at = palette.random.randrange(len(numbers))
    old = numbers[at]
    if palette.chance(0.3):
        numbers = [None if position == at or palette.chance(0.5) else n for position, n in enumerate(numbers)]
    elif at < type.rank:
        # The outer strides grow along, so that no two elements share an address.
        numbers[: at + 1] = [stride and 2 * stride for stride in numbers[: at + 1]]
        numbers[at] = numbers[at] or palette.size(None) or 1
    else:
        numbers[at] = palette.size(old)
    return type.replace(layout=StridedLayout(tuple(numbers[:-1]), numbers[-1]))


def size_everywhere(variation: Variation) -> None:
    sizes = [size for type in _shaped_types(variation) for size in type.shape if size is not None]
    old = variation.pick(sizes or variation.palette.numbers)
    new, is_everywhere = variation.palette.size(old), variation.chance(0.5)
    substitute_numbers(
        variation.module,
        lambda number, role: new if number == old and (is_everywhere or role == SIZE) else number,
    )


def unknown_size_everywhere(variation: Variation) -> None:
    """One size becomes scalable in vectors and dynamic elsewhere, or the unknown ones become known."""
    old = variation.pick([size for type in _shaped_types(variation) for size in type.shape])
    new = variation.palette.size(None) if old is None else None
    has_vectors = any(isinstance(type, VectorType) and old in type.shape for type in _shaped_types(variation))
    in_vectors = has_vectors and variation.chance(0.7)

    def change(type: Type) -> Type:
        if isinstance(type, VectorType):
            return type.with_axes([(n, flag != (in_vectors and n == old)) for n, flag in type.axes])
        if isinstance(type, ShapedType) and not in_vectors:
            return type.with_shape([new if size == old else size for size in type.shape])
        return type

    substitute_types(variation.module, change)


def scalars_to_vectors(variation: Variation) -> None:
    is_affine = any(op.info.dialect == "affine" for op in variation.ops)  # They take no vectors in MLIR 22.
    variation.pick([] if is_affine or _shaped_types(variation) else variation.values)
    shape = variation.pick([(2,), (3,), (1,), (2, 2)])
    kind = variation.pick([VectorType, VectorType, TensorType])
    substitute_types(variation.module, lambda type: kind(shape, type) if is_number(type) else type)


def axis_everywhere(variation: Variation) -> None:
    """Each shape gets a new first or last axis, and each list that has an entry for each axis one more."""
    size, is_first = variation.pick([1, 2, 2, 3]), variation.chance(0.6)
    ranks = {
        op: {each.type.rank for each in (*op.operands, *op.results) if isinstance(each.type, ShapedType)}
        for op in variation.ops
    }

    def change(type: Type) -> Type:
        if isinstance(type, VectorType):
            return type.with_axes(_extended(type.axes, (size, False), is_first))
        return (
            with_shape(type, _extended(type.shape, size, is_first)) if isinstance(type, ShapedType) else type
        )

    substitute_types(variation.module, change)
    for op in variation.ops:
        if ranks[op]:
            _extend_fields(op, ranks[op], size, is_first, variation)


def _extended(items: Sequence[Any], item: Any, is_first: bool) -> list[Any]:
    return [item, *items] if is_first else [*items, item]


def _extend_fields(op: Op, ranks: set[int], size: int, is_first: bool, variation: Variation) -> None:
    """What an entry means is guessed from the name of its field."""
    for name, field in op.schema().fields.items():
        if field not in (*op.schema().operands, *op.schema().properties):
            continue
        old = field.get(op)
        is_list = isinstance(old, tuple) and (
            len(old) in ranks or (is_first and name in ("position", "offsets", "sizes", "strides"))
        )
        if isinstance(old, AffineMap) and old.num_dims in ranks and not old.num_symbols:
            moved = [
                result.substitute([dim(at + is_first) for at in range(old.num_dims)])
                for result in old.results
            ]
            added = dim(0 if is_first else old.num_dims)
            field.set(op, AffineMap.of(old.num_dims + 1, 0, _extended(moved, added, is_first)))
        elif (
            "dim" in name
            and isinstance(old, int | tuple)
            and all(type(n) is int for n in (old if isinstance(old, tuple) else [old]))
        ):
            field.set(op, old + is_first if isinstance(old, int) else [axis + is_first for axis in old])
        elif is_list and old and all(isinstance(group, tuple) for group in old):
            groups = [[axis + is_first for axis in group] for group in old]
            field.set(op, _extended(groups, [0 if is_first else max(ranks)], is_first))
        elif is_list and "perm" in name:
            field.set(op, _extended([axis + is_first for axis in old], 0 if is_first else len(old), is_first))
        elif is_list and old and all(isinstance(flag, bool) for flag in old):
            field.set(op, _extended(old, old[0], is_first))
        elif is_list and (isinstance(field, MixedField) or field.arity != MANY) and name != "mask":
            is_size = any(word in name for word in ("size", "shape", "bounds"))
            field.set(op, _extended(old, size if is_size else int("stride" in name), is_first))
        elif is_list and name == "indices":
            field.set(
                op,
                _extended(old, old[0] if old and variation.chance(0.3) else _zero(op, variation), is_first),
            )


def _zero(near: Op, variation: Variation) -> Any:
    zero = IntegerAttr(0, INDEX)
    known = [value for value in variation.visible_at(near) if value.constant is zero]
    return known[0] if known else variation.constant(zero, near)
