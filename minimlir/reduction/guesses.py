"""What to change in an op so that it verifies again. A guess may be wrong: the op's verifier decides.

All but `_inferred` read only the op's declaration, so they serve the ops of plug-ins too.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, Final

from minimlir.dialects import memref, shaped, tensor
from minimlir.dialects.memref import inference
from minimlir.dialects.vector.shapes import part_type
from minimlir.ir import (
    INDEX,
    AffineMap,
    IntegerSet,
    IRError,
    MemRefType,
    Op,
    ShapedType,
    Size,
    Type,
    Value,
    VectorType,
    element_type,
    static_parts,
)
from minimlir.ir.fields import MANY, MixedField
from minimlir.ir.types import Container, with_element_type

Guess = Mapping[Any, Any]
"""New types for operands and results, and new contents for fields, by their names."""

_MAX_OPERANDS: Final = 32


def guesses(op: Op, was: Mapping[Value, Type], free: Sequence[Value]) -> Iterator[Guess]:
    """The likeliest first. `was` has the old type of each changed value; only the `free` ones may change."""
    for source in _restated, _inferred, _analogous, _operand_counts, _borrowed, _lists, _single_sizes:
        try:
            yield from source(op, was, free)
        except (IRError, AssertionError, LookupError, TypeError):
            continue  # The op is too far from valid for this kind of guess.


def analogous(type: Type, old: Type, new: Type) -> Type:
    """`type`, changed in the way that `old` became `new`."""
    if type is old:
        return new
    if element_type(type) is element_type(old):
        type = with_element_type(type, element_type(new))
    if not isinstance(old, Container) or not isinstance(new, Container):
        return with_element_type(new, element_type(type)) if _axes(type) == _axes(old) else type
    if not (isinstance(type, ShapedType) and isinstance(old, ShapedType) and isinstance(new, ShapedType)):
        return type
    axes, before, after = _axes(type), _axes(old), _axes(new)
    if axes == before:
        return _with_axes(type, after)
    if len(before) != len(after):
        return type
    for position, (first, second) in enumerate(zip(before, after)):
        nearest = [position + len(axes) - len(before), position, *range(len(axes))]
        twins = [at for at in nearest if 0 <= at < len(axes) and _axes(type)[at] == first]
        if first != second and twins:
            axes[twins[0]] = second
    return _with_axes(type, axes)


def _axes(type: Type) -> list[tuple[Size, bool]]:
    if isinstance(type, VectorType):
        return list(type.axes)
    return [(size, False) for size in type.shape] if isinstance(type, ShapedType) else []


def _with_axes(type: ShapedType, axes: Sequence[tuple[Size, bool]]) -> ShapedType:
    if isinstance(type, VectorType):
        return type.with_axes([(size or 1, is_scalable) for size, is_scalable in axes])
    return with_shape(type, [size for size, _ in axes])


def with_shape(type: ShapedType, shape: Sequence[Size]) -> ShapedType:
    """A change of rank loses the layout and the scalable axes."""
    if len(shape) != type.rank and isinstance(type, MemRefType):
        return type.replace(shape=tuple(shape), layout=None)
    if len(shape) != type.rank and isinstance(type, VectorType):
        return type.replace(shape=tuple(shape), scalable=())
    return type.with_shape(shape)


def _shaped(op: Op) -> list[ShapedType]:
    types = dict.fromkeys([value.type for value in (*op.results, *op.operands)])
    return [type for type in types if isinstance(type, ShapedType)]


def _restated(op: Op, was: Mapping[Value, Type], free: Sequence[Value]) -> Iterator[Guess]:
    """Where the type that a list of sizes spells out has changed, the list follows."""
    for value in was:
        is_whole = isinstance(op, shaped.Slice) and value.type is not op.part_type
        if (
            isinstance(value.type, ShapedType)
            and not is_whole
            and (value.producer is op or isinstance(op, shaped.Slice))
        ):
            yield from _sizes_of(op, value.type)


def _sizes_of(op: Op, type: ShapedType) -> Iterator[Guess]:
    for name in _list_fields(op):
        items = getattr(op, name)
        if len(items) == type.rank and ("size" in name or "shape" in name):
            yield {name: [_index(item) if size is None else size for item, size in zip(items, type.shape)]}


def _inferred(op: Op, was: Mapping[Value, Type], free: Sequence[Value]) -> Iterator[Guess]:
    """The types that the verifiers of built-in ops ask for, and their declarations do not give."""
    if isinstance(op, shaped.Slice):
        part = op.results[0] if isinstance(op, shaped.Extraction) else op.operands[0]
        yield from ({part: type} for type in _part_types(op) if part in free)
    elif op.results and op.results[0] in free and (type := _result_type(op)) is not None:
        yield {op.results[0]: type}


def _part_types(op: shaped.Slice) -> Iterator[ShapedType]:
    whole, sizes = op.whole_type, static_parts(op.sizes)
    units = [axis for axis, size in enumerate(sizes) if size == 1]
    for dropped in combinations(units, max(0, min(len(units), whole.rank - op.part_type.rank))):
        if isinstance(whole, MemRefType):
            yield inference.subview_type(whole, op.offsets, op.sizes, op.strides, dropped)
        else:
            yield whole.with_shape(shaped.without_axes(sizes, dropped))


def _result_type(op: Op) -> Type | None:
    match op:
        case tensor.Pad():
            return op.source.type.with_shape(tensor.padded_shape(op.source.type.shape, op.low, op.high))
        case tensor.Concat():
            return op.inputs[0].type.with_shape(op.joined_shape)
        case memref.CollapseShape():
            return inference.collapsed_type(op.source.type, op.groups)
        case shaped.CollapseShape():
            return op.source.type.with_shape(shaped.collapsed_shape(op.source.type.shape, op.groups))
        case memref.ExpandShape():
            return inference.expanded_type(op.source.type, op.groups, static_parts(op.output_shape))
        case shaped.ExpandShape():
            return op.source.type.with_shape(static_parts(op.output_shape))
        case memref.Transpose():
            return inference.transposed_type(op.source.type, op.order)
        case memref.ReinterpretCast():
            sizes, strides, (offset,) = map(static_parts, (op.sizes, op.strides, op.offsets))
            type = op.result.type.with_element(op.source.type.element)
            return inference.strided_type(type, sizes, strides, offset)
    return None


def _analogous(op: Op, was: Mapping[Value, Type], free: Sequence[Value]) -> Iterator[Guess]:
    for old, new in dict.fromkeys([(old, value.type) for value, old in was.items()]):
        types: dict[Value | str, Type] = {each: analogous(each.type, old, new) for each in free}
        types = {value: types[value] for value in free if types[value] is not value.type}
        yield from ({value: type} for value, type in types.items())
        if len(types) > 1:
            yield types
    if isinstance(op, shaped.ExpandShape) and op.source in free:
        shape = shaped.collapsed_shape(static_parts(op.output_shape), op.groups)
        yield {op.source: with_shape(op.source.type, shape)}
    if isinstance(op, shaped.ExpandShape) and op.source in was:
        yield from _regrouped(op)


def _regrouped(op: shaped.ExpandShape) -> Iterator[Guess]:
    """An expansion follows its source in the first axis of each group that changed."""
    sizes = list(op.output_shape)
    known = shaped.collapsed_shape(static_parts(sizes), op.groups)
    for group, old, new in zip(op.groups, known, op.source.type.shape):
        rest = shaped.collapsed_shape(static_parts(sizes), [group[1:]])[0]
        if old != new and new is None:
            sizes[group[0]] = Value(INDEX)
        elif old != new and new is not None and rest and new % rest == 0:
            sizes[group[0]] = new // rest
        elif old != new and new is not None:
            sizes[group[0] : group[-1] + 1] = [new] + [1] * len(group[1:])
    yield {"output_shape": sizes}


def _operand_counts(op: Op, was: Mapping[Value, Type], free: Sequence[Value]) -> Iterator[Guess]:
    counts = [each.num_inputs for each in op.properties if isinstance(each, AffineMap | IntegerSet)]
    for type in _shaped(op):
        counts += [len(type.dynamic_axes), type.rank, *([type.element_count] if type.is_static else [])]
    for field in op.schema().operands:
        if field.arity == MANY and field.derive is not None and not isinstance(field, MixedField):
            values = field.values(op)
            for count in dict.fromkeys(counts):
                if count != len(values) and count <= _MAX_OPERANDS:
                    yield {field.name: (values + (values[-1:] or [Value(INDEX)]) * count)[:count]}


def _borrowed(op: Op, was: Mapping[Value, Type], free: Sequence[Value]) -> Iterator[Guess]:
    """The element or the shape of another value, or a list as a shape."""
    elements = dict.fromkeys([element_type(value.type) for value in was])
    lists = [static_parts(getattr(op, name)) for name in _list_fields(op)]
    for value in free:
        type = value.type
        for whole in [each for each in _shaped(op) if isinstance(each, VectorType) and each is not type]:
            yield from ({value: part_type(whole, len(position))} for position in lists)
        yield from ({value: with_element_type(type, element)} for element in elements)
        if isinstance(type, ShapedType):
            yield from ({value: _with_axes(type, _axes(other))} for other in _shaped(op) if other is not type)
            for sizes in lists:
                may_be_dynamic = not isinstance(type, VectorType)
                if len(sizes) == type.rank and all(may_be_dynamic if n is None else n > 0 for n in sizes):
                    yield {value: type.with_shape(sizes)}


def _list_fields(op: Op) -> list[str]:
    """The fields that list integers, maybe with index values among them."""
    found = [field.name for field in op.schema().operands if isinstance(field, MixedField)]
    for field, value in zip(op.schema().properties, op.properties):
        if field.name in op.schema().fields and isinstance(value, tuple):
            found += [field.name] * all(type(item) is int for item in value)
    return found


def _lists(op: Op, was: Mapping[Value, Type], free: Sequence[Value]) -> Iterator[Guess]:
    """Lists that repeat a shape, or stay within one."""
    names = _list_fields(op)
    for type in _shaped(op):
        yield from _sizes_of(op, type)
        clamped: dict[str, Any] = {}
        for name in names:
            items = getattr(op, name)
            if "perm" in name and len(items) != type.rank:
                yield {name: range(type.rank)}
            limits = [*type.shape, *[None] * len(items)]
            clamped[name] = [_clamped(name, item, limit) for item, limit in zip(items, limits)]
        yield from ({name: items} for name, items in clamped.items())
        yield clamped
    for field, value in zip(op.schema().properties, op.properties):
        if isinstance(value, tuple) and all(isinstance(item, bool) for item in value):
            for type in _shaped(op):
                yield {field.name: (*value, *[False] * type.rank)[: type.rank]}


def _index(item: int | Value) -> Value:
    return item if isinstance(item, Value) else Value(INDEX)


def _clamped(name: str, item: int | Value, limit: Size) -> int | Value:
    if isinstance(item, Value) or limit is None or "stride" in name:
        return item
    return 0 if "offset" in name else min(item, limit if "size" in name or "bound" in name else limit - 1)


def _single_sizes(op: Op, was: Mapping[Value, Type], free: Sequence[Value]) -> Iterator[Guess]:
    """Room for what reaches too far, equally many elements, or another size for one axis."""
    others = _shaped(op)
    sizes = list(dict.fromkeys([axis for type in others for axis in _axes(type)]))
    counts = [type.element_count for type in others if type.is_static]
    for value in free:
        type, axes = value.type, _axes(value.type)
        if not isinstance(type, ShapedType):
            continue
        for at, (size, is_scalable) in enumerate(axes):
            rest = type.element_count // size if size and type.is_static else 0
            fitting = [(count // rest, is_scalable) for count in counts if rest and count % rest == 0]
            for axis in dict.fromkeys([*fitting, (size, not is_scalable), *sizes]):
                if axis != axes[at] and (guess := _with_axes(type, [*axes[:at], axis, *axes[at + 1 :]])):
                    yield {value: guess}
        for count in counts:
            yield {value: with_shape(type, [1] * (type.rank - 1) + [count])}
        for factor in 2, 4:
            yield {value: type.with_shape([size and factor * size + 1 for size in type.shape])}
