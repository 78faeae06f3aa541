"""Cutting one rewrite out of its function, as a pair of small functions.

The first holds the op that was matched, and the second what took its place. Both start with the same
copy of the ops that lead up to it, and take whatever else they use as arguments.
"""

from collections.abc import Iterator, Sequence
from typing import Any, Final, NamedTuple

from minimlir.analysis.effects import effects_of, is_removable
from minimlir.dialects.func import Func, Return
from minimlir.ir import AnyMemRefType, Block, FunctionType, Operation, Region, Value, bit_width
from minimlir.ir.traits import ALLOCATES
from minimlir.semantics.checker.snapshots import Snapshot, bounded_walk

MAX_CONTEXT: Final = 48
# How many producers deep the context reaches. With less of it, more can be proved and more repeats.
_DEPTHS: Final = (1, 2, 4, MAX_CONTEXT)
# These mean something only inside their parent.
_ROOTED: Final = ("linalg.index",)
_WRAPPERS: Final = ("vector.mask", "scf.forall.in_parallel")


def standalone(op: Operation) -> Operation:
    """The op, or the nearest around it that means something by itself."""
    while (outer := op.parent_op) is not None and (_ends_block(op) or outer.name in _WRAPPERS):
        op = outer
    return op


def _ends_block(op: Operation) -> bool:
    return op.info.is_terminator or bool(op.successors)


def outer_values(ops: Sequence[Operation]) -> list[Value]:
    """What these ops use and do not define."""
    inner = [each for op in ops for each in op.walk()]
    blocks = [block for op in inner for region in op.regions for block in region.blocks]
    defined = {*[v for op in inner for v in op.results], *[v for block in blocks for v in block.arguments]}
    return list(dict.fromkeys([value for op in inner for value in op.operands if value not in defined]))


class Excerpt(NamedTuple):
    before: Func
    after: Func
    doubtful: tuple[int, ...]
    """The arguments that stand for computed values, which may be poison."""
    is_closed: bool
    """Nothing that the rule could have known was cut away, so a difference is the rule's fault."""


class Site:
    """An op that is about to be rewritten. Its copy uses stand-ins, as a new use would sway the rules."""

    def __init__(self, op: Operation) -> None:
        assert op.parent_block is not None
        self.block, self.previous, self.following = op.parent_block, op.previous_op, op.next_op
        self.old_ops = op.walk()
        self.stand_ins = {value: Value(value.type) for value in outer_values([op])}
        self.copy: Operation = op.clone(dict(self.stand_ins))
        self.uses = {result: (use.op, use.index) for result in op.results if (use := result.first_use)}

    def change(self, snapshot: Snapshot, now: Sequence[Operation], limit: int) -> "Change | None":
        """What was put in the op's place; `None` if the rewrite did more, or made over `limit` ops."""
        span = self._span(limit)
        if span is None or any(index >= len(user.operands) for user, index in self.uses.values()):
            return None
        replaced = {result: user.operands[index] for result, (user, index) in self.uses.items()}
        if any(old.type is not new.type for old, new in replaced.items()):
            return None
        erased = [op for op in snapshot.ops if op.parent_block is None and not (op.regions or effects_of(op))]
        exempt = {*self.old_ops, *erased, *[each for op in span for each in op.walk()]}
        return Change(self, span, replaced) if snapshot.is_intact_outside(now, exempt, replaced) else None

    def _span(self, limit: int) -> list[Operation] | None:
        """The ops that now lie between the old neighbours."""
        if self.previous is not None and self.previous.parent_block is not self.block:
            return None
        span: list[Operation] = []
        op = self.block.first_op if self.previous is None else self.previous.next_op
        while op is not self.following:
            if (
                op is None
                or (inside := bounded_walk(op, limit)) is None
                or (limit := limit - len(inside)) < 0
            ):
                return None
            if not op.info.is_constant:
                span.append(op)
            op = op.next_op
        return span


class Change:
    """One op gave way to `span`, and the uses of its results to other values."""

    def __init__(self, site: Site, span: list[Operation], replaced: dict[Value, Value]) -> None:
        self.site, self.span, self.replaced = site, span, replaced
        self.new_outer = outer_values(span) + [v for v in replaced.values() if v.producer not in span]
        self.has_effects = any(effects_of(op) & ~ALLOCATES for op in [site.copy, *span])

    @property
    def is_trivial(self) -> bool:
        """Whether an op went that nothing can observe, or a constant was replaced with its equal."""
        constant = self.site.copy.properties[0] if self.site.copy.info.is_constant else None
        is_same = all(constant is not None and new.constant is constant for new in self.replaced.values())
        return is_same and not self.span and is_removable(self.site.copy)

    def excerpts(self, home: Block | None) -> Iterator[Excerpt]:
        """With more and more context. They look symbols up from `home`."""
        last = None
        for depth in _DEPTHS:
            context = self._context(depth)
            if context == last:
                return
            last = context
            yield self._excerpt(context, home)

    def _context(self, depth: int) -> set[Operation]:
        """Where memory is used, an allocation is left out: it would lack what was written to it."""
        harmless, room = 0 if self.has_effects else ALLOCATES, MAX_CONTEXT
        context: set[Operation] = set()
        values = list(self.site.stand_ins)
        for _ in range(depth):
            producers = dict.fromkeys([value.producer for value in values])
            values = []
            for op in producers:
                if (
                    op is None
                    or op in context
                    or op.info.is_constant
                    or op in self.span
                    or op.name in _ROOTED
                ):
                    continue
                inside = bounded_walk(op, room) if room > 0 else None
                if inside is not None and not effects_of(op) & ~harmless:
                    room -= len(inside)
                    context.add(op)
                    values += outer_values([op])
        return context

    def _excerpt(self, context: set[Operation], home: Block | None) -> Excerpt:
        site = self.site
        shared, inputs = in_order([*site.stand_ins, *self.new_outer], context)
        old_results = [site.copy.results[result.index] for result in self.replaced]
        aliases = {stand_in: value for value, stand_in in site.stand_ins.items()}
        before = function_of(inputs, shared, [site.copy], old_results, aliases)
        after = function_of(inputs, shared, self.span, list(self.replaced.values()), {})
        before.parent_block = after.parent_block = home
        function = site.block.parent_op
        is_at_top = isinstance(function, Func) and site.block is function.body.entry
        is_closed = is_at_top and not self.has_effects and all(value.owner is site.block for value in inputs)
        # The bounds of a thread's id may come from the attributes of its function.
        is_closed &= not any(op.info.dialect == "gpu" for op in before.walk())
        doubtful = [at for at, value in enumerate(inputs) if _may_be_poison(value)]
        return Excerpt(before, after, tuple(doubtful), is_closed)


def _may_be_poison(value: Value) -> bool:
    owner = None if value.owner is None else value.owner.parent_op
    is_argument = isinstance(owner, Func) and value.owner is owner.body.entry
    return not is_argument and not isinstance(value.type, AnyMemRefType) and bit_width(value.type) > 0


def in_order(wanted: Sequence[Value], context: set[Operation]) -> tuple[list[Operation], list[Value]]:
    """The constants and the ops of the context, each after those that it uses, and the remaining inputs."""
    ops: dict[Operation, None] = {}
    inputs: dict[Value, None] = {}
    entered: set[Operation] = set()

    def visit(value: Value) -> None:
        op = value.producer
        if op in ops:
            return
        if op is None or op in entered or not (op in context or op.info.is_constant):
            inputs[value] = None
            return
        entered.add(op)
        for used in outer_values([op]):
            visit(used)
        ops[op] = None

    for value in wanted:
        visit(value)
    return list(ops), list(inputs)


def function_of(
    inputs: Sequence[Value],
    shared: Sequence[Operation],
    own: Sequence[Operation],
    results: Sequence[Value],
    aliases: dict[Value, Value],
) -> Func:
    block = Block([value.type for value in inputs])
    copies: dict[Any, Any] = dict(zip(inputs, block.arguments))
    block.append(*[op.clone(copies) for op in shared])
    copies.update({alias: copies[value] for alias, value in aliases.items()})
    block.append(*[op.clone(copies) for op in own])
    block.append(Return([copies[value] for value in results]))
    type = FunctionType(tuple(block.argument_types), tuple([value.type for value in results]))
    return Func("excerpt", type, Region([block]))
