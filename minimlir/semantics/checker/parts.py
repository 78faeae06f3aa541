"""Comparing two functions part by part, so that the sizes of their arrays do not matter.

The second may lack ops of the first whose results nothing uses, and may have other bodies in its structured
ops. If all else is the same, it refines the first as soon as each of those bodies does.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeGuard

from minimlir.analysis.effects import is_pure, is_removable
from minimlir.dialects import linalg
from minimlir.dialects.func import Func
from minimlir.ir import INDEX, AnyMemRefType, Operation, Value, bit_width, element_type
from minimlir.semantics.checker.excerpts import function_of, in_order, outer_values
from minimlir.semantics.checker.outline import outline
from minimlir.semantics.checker.survey import reachable, refers_outside
from minimlir.semantics.interpreter.meanings import is_built_in
from minimlir.semantics.interpreter.resources import blobs_of
from minimlir.semantics.interpreter.values import Datum


class Body(NamedTuple):
    """The two bodies of one structured op, as functions of one point of its loops."""

    before: Func
    after: Func
    doubtful: list[int]
    """The arguments that may be poison."""
    sources: list[Value]
    """The values in the first program from which the arguments come, up to the loop counters."""

    def numbers_for(self, function: Func, given: Sequence[Datum]) -> dict[int, int | float]:
        """A guess at what the function's arguments must be full of, for the body to be given this."""
        found: dict[int, int | float] = {}
        for source, number in zip(self.sources, given):
            leading = _leading_to(source)
            for position, argument in enumerate(function.body.arguments):
                is_alike = element_type(argument.type) is element_type(source.type)
                if is_alike and argument in leading and isinstance(number, int | float):
                    found[position] = number if argument is source else found.get(position, number)
        return found


def _leading_to(value: Value) -> set[Value]:
    found, pending = {value}, [value]
    while pending:
        producer = pending.pop().producer
        operands = set(producer.operands if producer else ()) - found
        found |= operands
        pending += operands
    return found


class _Frame(NamedTuple):
    """A function or a global, without some of its ops."""

    root: Operation
    omitted: set[Operation]

    @property
    def ops(self) -> list[Operation]:
        return [op for op in self.root.walk() if not (op.info.is_constant or op in self.omitted)]

    @property
    def values(self) -> list[Value]:
        blocks = [block for op in self.ops for region in op.regions for block in region.blocks]
        return [
            *[v for block in blocks for v in block.arguments],
            *[v for op in self.ops for v in op.results],
        ]


def changed_bodies(before: Func, after: Func) -> list[Body] | None:
    """`None` if the two differ in more than bodies and unused ops."""
    olds, news = reachable(before), reachable(after)
    if len(olds) != len(news) or blobs_of(before) != blobs_of(after):
        return None
    found: list[Body] = []
    for old, new in zip(olds, news):
        second, bodies = _Frame(new, _in_bodies(new)), _in_bodies(old)
        frames = (_Frame(old, bodies | unused) for unused in (set(), _unused(old)))
        first = next((frame for frame in frames if outline(*frame) == outline(*second)), None)
        if first is None:
            return None
        found += _bodies(first, second)
    return [each for each in found if outline(each.before) != outline(each.after)]


def _only_computes(op: Operation) -> bool:
    """Without a memref, it could change nothing even if it were wrong about its effects."""
    has_memory = any(isinstance(value.type, AnyMemRefType) for value in op.operands)
    is_known = op.info.is_registered and is_built_in(op)
    return is_known and is_pure(op) and not (has_memory or refers_outside(op))


def _unused(root: Operation) -> set[Operation]:
    found: set[Operation] = set()
    for op in reversed(root.walk()[1:]):
        is_unused = all(user in found for result in op.results for user in result.users)
        if is_unused and is_removable(op) and all(map(_only_computes, op.walk())):
            found.update(op.walk())
    return found


def _has_separable_body(op: Operation) -> TypeGuard[linalg.Structured]:
    return isinstance(op, linalg.Structured) and all(
        each.parent_op is op if isinstance(each, linalg.LoopIndex) else _only_computes(each)
        for each in op.body.walk()
    )


def _in_bodies(root: Operation) -> set[Operation]:
    return {each for op in root.walk() if _has_separable_body(op) for each in op.body.walk()}


def _bodies(first: _Frame, second: _Frame) -> Iterator[Body]:
    """The outlines of the frames are equal, so their ops and values correspond in order."""
    twins = dict(zip(second.values, first.values))
    for old, new in zip(first.ops, second.ops):
        if _has_separable_body(old) and _has_separable_body(new):
            used = [twins.get(value, value) for op in (old, new) for value in outer_values(op.body.entry.ops)]
            constants, inputs = in_order([*old.body.arguments, *used], set())
            counters = [Value(INDEX) for _ in old.iterator_types]
            before, after = (_function(op, constants, inputs, counters, twins) for op in (old, new))
            doubtful = [at for at, value in enumerate(inputs) if bit_width(value.type) > 0]
            operands = dict(zip(old.body.arguments, old.operands))
            yield Body(before, after, doubtful, [operands.get(value, value) for value in inputs])


def _function(
    op: linalg.Structured,
    constants: Sequence[Operation],
    inputs: Sequence[Value],
    counters: Sequence[Value],
    twins: dict[Value, Value],
) -> Func:
    *ops, last = op.body.entry.ops
    aliases = {value: twins[value] for value in outer_values([*ops, last]) if value in twins}
    aliases |= {each.result: counters[each.loop] for each in ops if isinstance(each, linalg.LoopIndex)}
    own = [each for each in ops if not isinstance(each, linalg.LoopIndex)]
    return function_of([*inputs, *counters], constants, own, last.operands, aliases)
