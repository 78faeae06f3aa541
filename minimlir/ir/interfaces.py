"""What analyses and passes ask of an op, in place of its name. `docs/interfaces.md` shows them in use.

An op inherits them beside `Op`. They declare no fields, and a rule may take one as its root.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar

from minimlir.ir.affine import AffineMap
from minimlir.ir.graph import Block, Operation, Region, Value
from minimlir.ir.interned import Attribute
from minimlir.ir.schema import Schema
from minimlir.ir.symbols import lookup_symbol
from minimlir.ir.traits import Pure, RecursivelySpeculatable

KnownConstants = Callable[[Value], Attribute | None]
"""Gives the constant that a value is known to be, or `None`."""

LoopBound = int | Value | tuple[AffineMap, Sequence[Value]]
"""A number, a value, or the results of a map: the greatest for a lower bound, the least for an upper one."""


def no_constants(value: Value) -> None:
    """The `KnownConstants` that knows none."""


class BranchOpInterface(Operation):
    """A terminator that jumps to one of its successors. It overrides `Op.forwarded` and `Op.forward`."""

    def taken_successor(self, known: KnownConstants) -> Block | None:
        """Where it jumps, if the constants tell."""
        return self.successors[0] if len(self.successors) == 1 else None

    def forward_all(self, values: Sequence[Sequence[Value]]) -> None:
        """Changes what it passes to each successor. A branch that may have many does that in one step."""
        for successor, passed in enumerate(values):
            self.info.op_class.forward(self, successor, passed)


class RegionBranchOpInterface(Operation):
    """An op that passes control and values to its regions, and gets its results from them.

    `None` in the place of a region stands for the op itself. By default, exactly one region runs, once.
    """

    simplifies_flows: ClassVar[bool] = True
    """Whether `--canonicalize` may drop and merge what is passed, and rebuild the op with fewer results."""

    def successor_regions(self, source: Region | None, known: KnownConstants) -> Sequence[Region | None]:
        """Where control may go when the op starts, or when the region `source` ends.

        With `no_constants` it names every target that the op's values must fit, whether it is taken or not.
        """
        if source is not None:
            return (None,)
        return [region if region.blocks else None for region in self.regions]

    def successor_inputs(self, target: Region | None) -> Sequence[Value]:
        """The arguments of `target`, or the results, that receive what is passed."""
        return self.results if target is None else target.arguments

    def successor_operands(self, sender: Operation) -> range:
        """The positions of the operands that are passed on by this op, or by one of its `region_exits`."""
        return range(0 if sender is self else len(sender.operands))

    def region_exits(self, region: Region) -> Sequence[Operation]:
        """The terminators that leave one of its regions."""
        return [block.terminator for block in region.blocks if not block.successors]


def takes_many_blocks(region: Region) -> bool:
    """Whether the op that owns `region` declares it with `blocks="any"`, and lets control flow through it."""
    owner = region.parent_op
    if not isinstance(owner, (CallableOpInterface, RegionBranchOpInterface)) or not isinstance(
        owner.info, Schema
    ):
        return False
    fields = owner.info.regions
    return fields[min(owner.regions.index(region), len(fields) - 1)].blocks == "any"


class LoopCounter:
    """An induction variable. It starts at `lower`, and grows by a positive `step` while below `upper`."""

    def __init__(
        self, value: Value, lower: LoopBound, upper: LoopBound, step: int | Value, is_unsigned: bool = False
    ) -> None:
        self.value = value
        self.lower = lower
        self.upper = upper
        self.step = step
        self.is_unsigned = is_unsigned


class CarriedValue:
    """`argument` is `init` in the first iteration, and then what the last one `yielded`, as `result` is.

    Nothing is yielded where the iterations update one value in place, as those of `scf.forall` do.
    """

    def __init__(self, init: Value, argument: Value, yielded: Value | None, result: Value | None) -> None:
        self.init = init
        self.argument = argument
        self.yielded = yielded
        self.result = result


class LoopLikeOpInterface(RegionBranchOpInterface):
    """An op that runs its regions any number of times.

    The defaults fit a loop like `scf.for`. It has one body and one carried value for each result: they start
    as its last operands, are the last arguments of the body, and are all that the terminator yields.
    """

    is_parallel: ClassVar[bool] = False
    """Whether the iterations may run in any order, or at once. Then no value passes from one to the next."""

    def loop_counters(self) -> Sequence[LoopCounter]:
        """The body runs once for each combination of their values."""
        return ()

    def loop_regions(self) -> Sequence[Region]:
        """The regions that are repeated."""
        return self.regions

    def carried_values(self) -> Sequence[CarriedValue]:
        if self.is_parallel or not self.results:
            return ()
        body = self.regions[0]
        inits = [self.operands[at] for at in self.successor_operands(self)]
        yielded = body.entry.terminator.operands
        return list(map(CarriedValue, inits, self.successor_inputs(body), yielded, self.results))

    def successor_regions(self, source: Region | None, known: KnownConstants) -> Sequence[Region | None]:
        return self.regions[0], None

    def successor_inputs(self, target: Region | None) -> Sequence[Value]:
        if self.is_parallel or not self.results:
            return ()
        return self.results if target is None else target.arguments[-len(self.results) :]

    def successor_operands(self, sender: Operation) -> range:
        end = len(sender.operands)
        return range(end if self.is_parallel else end - len(self.results), end)


def loop_counter(value: Value) -> LoopCounter | None:
    """The bounds and the step of `value`, if it is the induction variable of a loop."""
    loop = None if value.owner is None else value.owner.parent_op
    if isinstance(loop, LoopLikeOpInterface):
        for counter in loop.loop_counters():
            if counter.value is value:
                return counter
    return None


def carried_value(value: Value) -> CarriedValue | None:
    """The loop-carried value that `value` is the argument or the result of, if there is one."""
    loop = value.producer if value.owner is None else value.owner.parent_op
    if isinstance(loop, LoopLikeOpInterface):
        for carried in loop.carried_values():
            if value is carried.argument or value is carried.result:
                return carried
    return None


class SymbolUserOpInterface(Operation):
    """An op whose meaning depends on other ops, which it names."""

    def referenced_symbols(self) -> Sequence[str]:
        """Names in the nearest symbol table."""
        raise NotImplementedError


class CallableOpInterface(Operation):
    """An op that calls can run. Its region may have many blocks."""

    def callable_region(self) -> Region | None:
        """`None` for a declaration."""
        return self.regions[0] if self.regions[0].blocks else None

    def return_ops(self) -> Sequence[Operation]:
        """The terminators whose operands become the results of a call."""
        region = self.callable_region()
        return [block.terminator for block in region.blocks if not block.successors] if region else ()

    def allows_inlining(self) -> bool:
        return True


class CallOpInterface(SymbolUserOpInterface):
    """An op that runs a callable op, and whose results are what that returns."""

    def call_target(self) -> str | Value:
        """The name of the callee, or the value that holds it."""
        raise NotImplementedError

    def call_arguments(self) -> Sequence[Value]:
        return self.operands

    def allows_inlining(self) -> bool:
        return True

    def referenced_symbols(self) -> Sequence[str]:
        target = self.call_target()
        return (target,) if isinstance(target, str) else ()

    def resolve_callable(self) -> CallableOpInterface | None:
        """The callee, if it is known."""
        target = self.call_target()
        callee = lookup_symbol(self, target) if isinstance(target, str) else target.producer
        return callee if isinstance(callee, CallableOpInterface) else None


class ConditionallySpeculatable(Operation):
    """An op without effects that is undefined, or does not end, for some operands. This overrules `Pure`."""

    mlir_speculates: ClassVar[bool] = False
    """Whether MLIR 22 calls it pure all the same, so that an affine map may take its result as a symbol."""

    def is_speculatable(self) -> bool:
        """Whether it is defined and ends whatever its operands hold. The ops inside it are asked as well."""
        raise NotImplementedError


def is_safe_to_speculate(op: Operation) -> bool:
    """Whether `op` may run where it would not have run: it may move out of its guard, or out of a loop.

    Then neither it nor any op inside it touches memory, is undefined for some operands, or runs forever.
    """
    return not op.info.is_terminator and all(_is_speculatable(inner, False) for inner in op.walk())


def is_pure_in_mlir(op: Operation) -> bool:
    """What MLIR 22 answers to `is_safe_to_speculate`. It overlooks a remainder by zero, among others."""
    return all(_is_speculatable(inner, True) for inner in op.walk())


def _is_speculatable(op: Operation, trusts_mlir: bool) -> bool:
    info = op.info
    if info.op_class.effects(op) if info.computes_effects else info.effects:
        return False
    if isinstance(op, ConditionallySpeculatable):
        return (trusts_mlir and op.mlir_speculates) or op.is_speculatable()
    return info.is_constant or Pure in info.traits or RecursivelySpeculatable in info.traits


class PoisonOpInterface(Operation):
    """An op whose results may be poison if an operand is, as those of arithmetic are."""

    def can_create_poison(self) -> bool:
        """Whether a result may be poison although no operand is."""
        return False
