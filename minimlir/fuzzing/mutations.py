"""The ways to vary a program. They read the ops' declarations, so they serve the ops of plug-ins too.

A mutation that does not apply raises; one that leaves the program invalid is mended, or dropped.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import Any, Final, NamedTuple

from minimlir.dialects import arith, memref, scf, tensor, vector
from minimlir.dialects.shaped import Extraction, Slice, without_axes
from minimlir.dialects.ub import Poison
from minimlir.fuzzing import retyping
from minimlir.fuzzing.programs import with_all_returned
from minimlir.fuzzing.properties import varied, varied_constant
from minimlir.fuzzing.variation import Variation
from minimlir.ir import (
    I1,
    INDEX,
    Block,
    FloatType,
    IntegerAttr,
    IRError,
    MemRefType,
    Op,
    Operation,
    Region,
    TensorType,
    Type,
    Value,
    VectorType,
    constant_int,
    element_type,
    ownership,
    static_parts,
)
from minimlir.ir.fields import MANY, OPTIONAL, REQUIRED, MixedField, ResultField
from minimlir.ir.registry import all_ops
from minimlir.reduction.boundary import returns_of
from minimlir.reduction.guesses import with_shape
from minimlir.reduction.substitution import NUMBER, is_number, substitute_numbers

Mutation = Callable[[Variation], None]


def _constant(variation: Variation) -> None:
    op = variation.op(lambda op: isinstance(op, arith.Constant) and op.is_used)
    value = op.results[0]
    changed = varied_constant(value.constant, value.type, variation.palette)
    if value.has_one_use or variation.chance(0.4):
        op.properties = (changed,)
    else:
        variation.pick(value.uses).set(variation.constant(changed, op))


def _equal_numbers(variation: Variation) -> None:
    """A rule often asks for two numbers to be equal, and is wrong for some such pairs."""
    palette = variation.palette
    old = variation.pick(palette.numbers)
    new, share = palette.integer(old), variation.pick([1, 0.6])
    substitute_numbers(
        variation.module,
        lambda number, role: new if number == old and role == NUMBER and palette.chance(share) else number,
    )


def _is_newer(op: Operation, field: str) -> bool:
    """Whether the field came after MLIR 22. A rule whose tests never use it need not know of it."""
    return field == "non_negative" or (field == "rounding" and isinstance(op, arith.FloatBinary))


def _property(variation: Variation) -> None:
    ops = [op for op in variation.ops if not op.info.is_constant]
    fields = [(op, each) for op in ops for each in op.schema().properties if each.name in op.schema().fields]
    present = {each.name for op, each in fields if each.get(op)}
    fields = [(op, each) for op, each in fields if each.name in present or not _is_newer(op, each.name)]
    op, field = variation.pick([each for each in fields if each[1].name != "alignment"] or fields)
    old = field.get(op)
    new = varied(old, field.codec, variation.palette)
    twins = [(other, each) for other, each in fields if each.name == field.name and each.get(other) == old]
    for other, each in twins if variation.chance(0.35) else [(op, field)]:
        each.set(other, new)
        variation.kept.add((other, each.name))


def _list_entry(variation: Variation) -> None:
    """An offset, size or stride becomes another number, a constant or any value."""
    fields = [
        (op, each) for op in variation.ops for each in op.schema().operands if isinstance(each, MixedField)
    ]
    op, field, at = variation.pick([(op, each, at) for op, each in fields for at in range(len(each.get(op)))])
    old = field.get(op)[at]
    number = constant_int(old)
    drawn = variation.palette.integer(number or 0, edginess=0.02)
    drawn = variation.pick([0, 1, 2, 2, 3]) if variation.chance(0.4) else drawn
    new: int | Value = drawn
    if variation.chance(0.15):
        new = variation.any_value(INDEX, op)
    elif variation.chance(0.15):
        new = variation.constant(IntegerAttr(variation.pick([drawn, number or 0]), INDEX), op)
    is_shared = variation.chance(0.35)
    for other, each in fields:
        items = list(each.get(other))
        is_twin = is_shared and (each.name == field.name or other is not op) and items[at : at + 1] == [old]
        if (other is op and each is field) or (
            is_twin and (each.name == field.name or variation.chance(0.5))
        ):
            items[at] = new
            each.set(other, items)
            variation.kept.add((other, each.name))


def _operand(variation: Variation) -> None:
    """One use gets an argument, a constant or another value."""
    use = variation.pick([use for op in variation.ops for use in op.operand_uses])
    use.set(variation.any_value(use.value.type, use.op, unlike=use.value))


def _value(variation: Variation) -> None:
    """All uses of a value get an argument, a constant or poison."""
    value = variation.pick(variation.values)
    near = value.users[0]
    if variation.chance(0.25) and not isinstance(value.type, MemRefType | TensorType):
        other = variation.function.body.entry.ops[0]
        value.replace_uses(variation.insert(Poison(to=value.type), other).results[0])
    elif value.producer is not None and variation.chance(0.65):
        value.replace_uses(variation.argument(value.type, near))
    else:
        value.replace_uses(variation.new_constant(value.type, near))


def _second_use(variation: Variation) -> None:
    value = variation.pick([each for each in variation.values if each.producer and each.constant is None])
    block = value.parent_block
    assert block is not None
    if block.parent_op is variation.function:
        for op in returns_of(variation.function):
            op.values = [*op.operands, value]
    else:
        buffer = variation.argument(MemRefType((), value.type), block.terminator)
        variation.insert(memref.Store(value, buffer), block.terminator)


def _optional_operand(variation: Variation) -> None:
    fields = [(op, each) for op in variation.ops for each in op.schema().operands if each.arity == OPTIONAL]
    op, field = variation.pick(fields)
    if field.values(op):
        field.set(op, None)
        return
    types = [*[value.type for value in (*op.operands, *op.results)], INDEX]
    type: Any = variation.pick(types) if field.derive is None else field.derive(op)
    is_mask = isinstance(type, VectorType) and type.element is I1
    field.set(op, _mask(variation, type, op) if is_mask else variation.any_value(type, op))


def _mask(variation: Variation, type: VectorType, near: Operation) -> Value:
    if variation.chance(0.2):
        bounds = [variation.any_value(INDEX, near) for _ in type.shape]
        return variation.insert(vector.CreateMask(bounds, to=type), near).results[0]
    if variation.chance(0.2):
        sizes = tuple([variation.palette.random.randint(1, size) for size in type.shape])
        return variation.insert(vector.ConstantMask(sizes, to=type), near).results[0]
    return variation.any_value(type, near)


def _operand_list(variation: Variation) -> None:
    fields = [(op, each) for op in variation.ops for each in op.schema().operands if each.arity == MANY]
    op, field = variation.pick([(op, each) for op, each in fields if each.get(op)])
    items = list(field.get(op))
    if len(items) > 1 and variation.chance(0.3):
        items = variation.palette.reordered(items)
    else:
        items = variation.pick([items[:-1], items[:-1], items[1:], [*items, variation.pick(items)]])
    field.set(op, items)
    variation.kept.add((op, field.name))


def _swapped_operands(variation: Variation) -> None:
    op = variation.op(lambda op: len(op.operands) > 1)
    first = variation.pick(op.operand_uses)
    second = variation.pick(
        [use for use in op.operand_uses if use.value.type is first.value.type and use is not first]
    )
    op.set_operand(first.index, second.value)
    op.set_operand(second.index, first.value)


def _masked(variation: Variation) -> None:
    op = variation.op(lambda op: isinstance(op, vector.Maskable) and op.masking_op is None)
    assert isinstance(op, vector.Maskable)
    has_passthru = op.takes_passthru and variation.chance(0.3)
    passthru = variation.any_value(op.results[0].type, op) if has_passthru else None
    body = Block()
    wrapper = vector.Mask(_mask(variation, op.mask_type, op), passthru, Region([body]), to=op.result_types)
    _wrap(variation, op, wrapper, body, vector.Yield)


def _wrap(variation: Variation, op: Operation, wrapper: Operation, body: Block, ending: Any) -> None:
    variation.insert(wrapper, op)
    for old, new in zip(op.results, wrapper.results):
        old.replace_uses(new)
    body.append(op, ending(op.results))


def _is_movable(op: Operation) -> bool:
    return not op.info.is_terminator and not op.info.is_constant


def _nested(variation: Variation) -> None:
    """An op runs under a condition, or in a loop."""
    op, body = variation.op(_is_movable), Block()
    others = [variation.any_value(type, op) for type in op.result_types]
    if variation.chance(0.6):
        otherwise = Block()
        otherwise.append(scf.Yield(others))
        regions = Region([body]), Region([otherwise])
        wrapper: Operation = scf.If(variation.argument(I1, op), *regions, to=op.result_types)
    else:
        body = Block([INDEX, *op.result_types])
        zero, one = (variation.constant(IntegerAttr(number, INDEX), op) for number in (0, 1))
        wrapper = scf.For(zero, variation.any_value(INDEX, op), one, others, Region([body]))
    _wrap(variation, op, wrapper, body, scf.Yield)


@cache
def _relatives(name: str) -> list[type[Op]]:
    """The ops of its dialect that take the same operands."""

    def outline(op: type[Op]) -> object:
        schema = op.schema()
        needed = [field for field in schema.properties if field.default is REQUIRED]
        return [
            (field.name, field.arity)
            for field in (*schema.operands, *schema.results, *schema.regions, *needed)
        ]

    ops, dialect = all_ops(), name.partition(".")[0] + "."
    kind = ops[name]
    same = [op for op in ops.values() if op.op_name.startswith(dialect) and outline(op) == outline(kind)]
    # Those whose names are alike, such as the signed and the unsigned one, are listed more often.
    alike = [op for op in same if op.op_name[: len(dialect) + 3] == kind.op_name[: len(dialect) + 3]]
    return [op for op in same + alike * (1 + len(same) // 4) if op is not kind]


ownership.on_change(_relatives.cache_clear)


def _other_op(variation: Variation) -> None:
    op = variation.op(lambda op: _is_movable(op) and op.operands and not op.regions and _relatives(op.name))
    kind = variation.pick(_relatives(op.name))
    for old in [each for each in variation.ops if type(each) is type(op)] if variation.chance(0.3) else [op]:
        fields = old.schema().fields
        names = [name for name, field in kind.schema().fields.items() if not isinstance(field, ResultField)]
        new = kind(**{name: fields[name].get(old) for name in names if name in fields}, to=old.result_types)
        variation.insert(new, old)
        for before, after in zip(old.results, new.results):
            before.replace_uses(after)
        old.erase()


def _later_place(variation: Variation, op: Operation) -> Operation:
    assert op.parent_block is not None
    return variation.pick([each for each in op.parent_block.ops if op.is_before(each)])


def _repeated(variation: Variation) -> None:
    """An op occurs once more, with one operand changed: after itself in a chain, or on its own."""
    op = variation.op(_is_movable)
    twin = op.clone()
    chained = [use for use in twin.operand_uses if op.results and use.value.type is op.results[0].type]
    if chained and op.next_op is not None and variation.chance(0.8):
        variation.insert(twin, op.next_op)
        op.results[0].replace_uses(twin.results[0])
        link = variation.pick(chained)
        link.set(op.results[0])
    else:
        variation.insert(twin, _later_place(variation, op))
    others = [use for use in twin.operand_uses if use.value.producer is not op]
    for use in others:
        if not isinstance(use.value.type, MemRefType) and variation.chance(1 / len(others) + 0.2):
            use.set(variation.any_value(use.value.type, twin))
    if variation.chance(0.3):
        buffers = [use for use in others if isinstance(use.value.type, MemRefType)]
        for use in buffers[:1]:
            use.set(variation.argument(use.value.type, twin))


def _store(variation: Variation) -> None:
    """Memory changes between two ops."""
    place = variation.pick([*variation.ops, *returns_of(variation.function)])
    buffer = variation.pick(
        [each for each in variation.visible_at(place) if isinstance(each.type, MemRefType)]
    )
    type = buffer.type
    lists = [op.indices for op in variation.ops if buffer in op.operands and hasattr(op, "indices")]
    if variation.chance(0.5):
        # Under another name, it is still the same memory.
        alias = variation.insert(memref.Cast(buffer, to=type.with_shape([None] * type.rank)), place)
        buffer = alias.results[0]
    if variation.chance(0.3):
        source = variation.argument(type.replace(layout=None), place)
        variation.insert(memref.Copy(source, buffer), place)
        return
    zeros = [variation.constant(IntegerAttr(0, INDEX), place)] * type.rank
    indices = variation.pick([*lists, *lists, zeros])
    if variation.chance(0.25):
        variation.insert(memref.Load(buffer, indices), place)
    else:
        variation.insert(memref.Store(variation.argument(type.element, place), buffer, indices), place)


def _moved(variation: Variation) -> None:
    op = variation.op(_is_movable)
    variation.insert(op, variation.pick([each for each in variation.ops if not op.contains(each)]))


def _erased(variation: Variation) -> None:
    op = variation.op(_is_movable)
    for result in op.results:
        same = [value for value in op.operands if value.type is result.type]
        result.replace_uses(variation.pick(same) if same else variation.argument(result.type, op))
    op.erase()


def _computed(variation: Variation) -> None:
    """An operand passes through one more op."""
    use = variation.pick([use for op in variation.ops for use in op.operand_uses])
    value, type = use.value, use.value.type
    if isinstance(type, TensorType | MemRefType):
        cast = tensor.Cast if isinstance(type, TensorType) else memref.Cast
        shape = [
            (size is None and variation.palette.size(None)) or None if variation.chance(0.6) else size
            for size in type.shape
        ]
        other: Type = type.with_shape(shape)
        if value.producer is None and variation.chance(0.5):
            new: Operation = cast(variation.argument(other, use.op), to=type)
        else:
            new = cast(value, to=other)
            variation.was[new.results[0]] = type
            variation.pinned.add(new.results[0])
    elif isinstance(element_type(type), FloatType):
        new = arith.NegF(value)
    elif is_number(element_type(type)):
        kind: Any = variation.pick([arith.AddI, arith.MulI, arith.SubI, arith.ShLI, arith.MaxSI, arith.AndI])
        new = kind(value, variation.any_value(type, use.op))
    else:
        raise IRError("no op takes it")
    use.set(variation.insert(new, use.op).results[0])


def _dropped_axis(variation: Variation) -> None:
    """A slice takes one element of an axis and leaves that axis out, or keeps all its axes again."""
    op = variation.op(lambda op: isinstance(op, Slice))
    assert isinstance(op, Slice)
    axis = variation.pick(range(op.whole_type.rank))
    dropped, sizes = op.dropped_axes ^ {axis}, [*op.sizes[:axis], 1, *op.sizes[axis + 1 :]]
    op.sizes = sizes
    variation.kept.add((op, "sizes"))
    part = op.results[0] if isinstance(op, Extraction) else op.operands[0]
    part.type = with_shape(op.part_type, without_axes(static_parts(sizes), dropped))


# How often each is tried, and how good a parent its variant is. One that adds ops which no rule looks at,
# or takes values away, tends to hide what later mutations would show.
_MUTATIONS: Final[dict[Mutation, tuple[int, float]]] = {
    _constant: (22, 1),
    _equal_numbers: (6, 1),
    _property: (22, 1),
    _list_entry: (22, 1),
    _dropped_axis: (6, 1),
    _operand: (10, 0.7),
    _value: (4, 0.3),
    _second_use: (3, 0.7),
    _optional_operand: (6, 1),
    _operand_list: (5, 1),
    _swapped_operands: (3, 0.7),
    _masked: (3, 0.7),
    _nested: (1, 0.1),
    _other_op: (6, 0.7),
    _repeated: (2, 0.3),
    _store: (6, 0.4),
    _moved: (2, 0.7),
    _erased: (1, 0.3),
    _computed: (2, 0.2),
    retyping.element_of_one: (3, 0.7),
    retyping.element_everywhere: (3, 0.7),
    retyping.widths: (8, 1),
    retyping.shape_of_one: (14, 1),
    retyping.shape_of_equals: (5, 1),
    retyping.size_everywhere: (5, 0.7),
    retyping.all_sizes_alike: (4, 2),
    retyping.unknown_size_everywhere: (4, 1),
    retyping.scalars_to_vectors: (2, 0.5),
    retyping.axis_everywhere: (2, 0.7),
}
_CHOICES: Final = [mutation for mutation, (weight, _) in _MUTATIONS.items() for _ in range(weight)]
_TRIES: Final = 12


class Variant(NamedTuple):
    program: Operation
    promise: float
    """How good a parent it is; 1 for a seed."""


def variant_of(
    parent: Variant, numbers: Sequence[int], random: Random, only: Mutation | None = None
) -> Variant | None:
    """A valid program that one mutation makes of this one; `None` if the attempt failed."""
    variation = Variation(parent.program, numbers, random)
    for _ in range(1 if only else _TRIES):
        mutation = only or random.choice(_CHOICES)
        try:
            mutation(variation)
        except IndexError:
            continue  # There was nothing to pick from.
        except (IRError, AssertionError, ArithmeticError, TypeError, ValueError):
            return None
        if not variation.finish() or _oddities(variation.module) > _oddities(parent.program):
            return None
        _, promise = _MUTATIONS.get(mutation, (0, 1))
        return Variant(with_all_returned(_without_leftovers(variation)), parent.promise * promise)
    return None


def _oddities(program: Operation) -> int:
    """How many insertions may have a stride of 0. MLIR does not say which of their elements stays."""
    insertions = [op for op in program.walk() if isinstance(op, tensor.SliceInsertion)]
    return sum([not all(map(constant_int, op.strides)) for op in insertions])


def _without_leftovers(variation: Variation) -> Operation:
    """Unused constants and arguments would make equal variants look different."""
    function = variation.function
    for op in function.body.walk():
        if op.info.is_constant and not op.is_used:
            op.erase()
    if function in variation.boundary.free and not function.arg_attrs:
        function.body.entry.erase_arguments(
            [each.index for each in function.body.arguments if not each.is_used]
        )
    return variation.module
