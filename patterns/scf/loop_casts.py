"""Moving a `tensor.cast` that forgets sizes from the start of a loop-carried tensor to its end."""

from itertools import islice

from minimlir.dialects.scf import For, Forall
from minimlir.dialects.shaped import Cast, Slice, keeps_static_sizes, out_of_bounds
from minimlir.ir import NO_ATTRIBUTES, Block, Operation, TensorType, Type, Value
from minimlir.rewrite import Outcome, Rewriter, pattern

from ..builtin.regions import insert_around_old_regions
from ..shaped.chains import LONG_CHAIN
from .carried_sizes import has_sizes_of
from .regions import set_yielded, yielded


@pattern
def for_of_cast(op: For, rw: Rewriter) -> Outcome:
    """A `tensor.cast` that only makes static sizes dynamic moves from an initial value to the result, if no
    iteration changes those sizes.
    """
    if not op.results:
        return None
    inits, carried, terminator = list(op.inits), op.carried, op.body.entry.terminator
    movable = (
        (at, cast)
        for at, init in enumerate(inits)
        if (cast := _forgetful_cast(init)) is not None
        and cast.source.type is not init.type
        and op.results[at].has_one_use
        and has_sizes_of(terminator.operands[at], carried[at], cast.source.type)
    )
    casts = dict(movable if len(inits) >= LONG_CHAIN else islice(movable, 1))
    if not casts:
        return None
    for position, cast in casts.items():
        _narrow(carried[position], cast, rw)
        inits[position] = cast.source
    values = yielded(op.body)
    rw.insert_before(terminator)
    for position, cast in casts.items():
        values[position] = _cast_like(cast, values[position], cast.source.type, rw)
    set_yielded(op.body.entry, values, rw)
    return _cast_back(op, op.rebuilt(inits=inits), dict(reversed(casts.items())), rw)


@pattern(benefit=2)
def forall_of_cast(op: Forall, rw: Rewriter) -> Outcome:
    """A `tensor.cast` that only makes static sizes dynamic moves from a shared output to the result, as no
    iteration can change those sizes.
    """
    casts = {at: cast for at, init in enumerate(op.shared) if (cast := _forgetful_cast(init)) is not None}
    if not casts:
        return None
    carried, insertions = op.carried, op.insertions
    dests = [insertion.operands[1] for insertion in insertions]
    precise = {carried[position]: cast.source.type for position, cast in casts.items()}
    if not all(_fits(insertion, precise.get(dest)) for insertion, dest in zip(insertions, dests)):
        return None
    for position, cast in reversed(casts.items()):
        _narrow(carried[position], cast, rw)
    for insertion, dest in zip(insertions, dests):
        insertion.set_operand(1, dest)
    shared = [casts[at].source if at in casts else init for at, init in enumerate(op.shared)]
    twin = op.rebuilt(shared=shared)
    twin.attributes = NO_ATTRIBUTES  # They may describe the old types.
    return _cast_back(op, twin, casts, rw)


def _forgetful_cast(value: Value) -> Cast | None:
    cast = value.producer
    if not isinstance(cast, Cast):
        return None
    source, target = cast.source.type, value.type
    if not isinstance(source, TensorType) or not isinstance(target, TensorType):
        return None
    return cast if source.encoding is target.encoding and keeps_static_sizes(target, source) else None


def _fits(insertion: Operation, dest: Type | None) -> bool:
    """Whether the verifier would still take the insertion, once it knows more sizes of the destination."""
    if not isinstance(insertion, Slice) or not isinstance(dest, TensorType):
        return True
    return out_of_bounds(dest.shape, insertion.offsets, insertion.sizes, insertion.strides) is None


def _cast_like(cast: Cast, value: Value, type_: Type, rw: Rewriter) -> Value:
    return rw.insert(type(cast)(value, to=type_)).result


def _narrow(argument: Value, cast: Cast, rw: Rewriter) -> None:
    """Gives a block argument the type of the cast's source, and its users a cast back."""
    assert isinstance(argument.owner, Block)
    rw.insert_at_start(argument.owner)
    vague, argument.type = argument.type, cast.source.type
    widened = _cast_like(cast, argument, vague, rw)
    rw.replace_uses(argument, widened, lambda use: use.op is not widened.producer)


def _cast_back(op: Operation, twin: Operation, casts: dict[int, Cast], rw: Rewriter) -> list[Value]:
    rw.insert_before(op)
    results = list(insert_around_old_regions(twin, rw).results)
    for position, cast in casts.items():
        results[position] = _cast_like(cast, results[position], cast.result.type, rw)
    return results
