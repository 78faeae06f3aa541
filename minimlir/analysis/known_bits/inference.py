"""Following a value back through the ops that compute it. Values are followed on demand, and only so far."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import TYPE_CHECKING, TypeVar

from minimlir.analysis.bounds.registry import Registry
from minimlir.analysis.known_bits.arithmetic import one_of
from minimlir.analysis.known_bits.domain import KnownBits
from minimlir.ir import (
    INDEX,
    DenseAttr,
    IntegerAttr,
    IntegerType,
    LoopCounter,
    LoopLikeOpInterface,
    RegionBranchOpInterface,
    Value,
    bit_width,
    element_type,
    loop_counter,
)
from minimlir.ir.attributes import to_signed
from minimlir.ir.interfaces import LoopBound, no_constants

if TYPE_CHECKING:
    from minimlir.analysis.bounds.wording import Fact

T = TypeVar("T")

MAX_DEPTH, MAX_VALUES = 8, 16
"""How far back a value is followed, and how many values are followed for one question."""

MAX_ELEMENTS = 256
"""Nothing is known of a constant with more elements than this, unless it is a splat."""

MAX_WIDTH = 1 << 16
"""Nothing is known of a wider integer, as one product of its bounds would take too long."""

bits_model = Registry(
    "`f(op, result, known)` gives the `KnownBits` of an integer result, or `None` if nothing is known of it.",
    "minimlir.value_bounds.known_bits",
)


class Inference:
    """The known bits of values, for one width of an index. Make a new one when the IR has changed."""

    def __init__(self, index_width: int = INDEX.width) -> None:
        self.index_width = index_width
        self.has_met_index = False
        self.found: dict[Value, KnownBits] = {}
        self.depth = 0

    def width(self, value: Value) -> int:
        """That of an integer or an index, or of each element."""
        type = element_type(value.type)
        if isinstance(type, IntegerType):
            return max(type.width, 1)  # An integer without bits passes for an unknown bit.
        self.has_met_index = True
        return self.index_width

    def of(self, value: Value) -> KnownBits:
        bits = self.found.get(value)
        if bits is None:
            width = self.width(value)
            bits = self.found[value] = KnownBits.unknown(width)
            if 0 < bit_width(value.type) <= MAX_WIDTH:
                bits = self.found[value] = self._follow(value, width) or bits
        return bits

    def compare(self, predicate: str, lhs: Value, rhs: Value) -> bool | None:
        """The outcome of an integer comparison, such as `ult`, if it is always the same."""
        left = self.of(lhs)
        return (
            None if left.is_unknown and predicate in ("eq", "ne") else left.compare(predicate, self.of(rhs))
        )

    def _follow(self, value: Value, width: int) -> KnownBits | None:
        op, constant = value.producer, value.constant
        if isinstance(constant, IntegerAttr):
            return KnownBits.exactly(width, constant.value)
        if isinstance(constant, DenseAttr):
            return _of_elements(constant, width)
        if self.depth >= MAX_DEPTH or len(self.found) > MAX_VALUES:
            return None
        self.depth += 1
        bits: KnownBits | None = None
        if op is None:
            counter = loop_counter(value)
            bits = None if counter is None else self._of_counter(counter, width)
        elif (model := bits_model.find(op)) is not None:
            bits = model.state(op, value, self)
        elif isinstance(op, RegionBranchOpInterface) and not isinstance(op, LoopLikeOpInterface):
            bits = self._of_branches(op, value)
        self.depth -= 1
        return bits

    def _of_counter(self, counter: LoopCounter, width: int) -> KnownBits:
        """It lies between its bounds, and has the low bits of its start that no step changes."""
        lower, upper, step = [
            self._of_bound(each, width) for each in (counter.lower, counter.upper, counter.step)
        ]
        kept, is_signed = (1 << step.trailing_zeros) - 1, not counter.is_unsigned
        span = lower.range(is_signed)[0], upper.range(is_signed)[1] - 1
        ranges = (span, None) if is_signed else (None, span)
        return KnownBits(width, lower.zeros & kept, lower.ones & kept, *ranges)

    def _of_bound(self, bound: LoopBound, width: int) -> KnownBits:
        if isinstance(bound, Value):
            return self.of(bound)
        number = bound if isinstance(bound, int) else bound[0].single_constant
        return KnownBits.unknown(width) if number is None else KnownBits.exactly(width, number)

    def _of_branches(self, op: RegionBranchOpInterface, result: Value) -> KnownBits | None:
        """A result is one of the values that the regions yield."""
        inputs = list(op.successor_inputs(None))
        if result not in inputs or None in op.successor_regions(None, no_constants):
            return None
        exits = [
            exit
            for region in op.regions
            if None in op.successor_regions(region, no_constants)
            for exit in op.region_exits(region)
        ]
        passed = [[exit.operands[at] for at in op.successor_operands(exit)] for exit in exits]
        if not passed or any(
            [value.type for value in each] != [value.type for value in inputs] for each in passed
        ):
            return None
        return reduce(KnownBits.union, [self.of(each[inputs.index(result)]) for each in passed])

    def reasons(self) -> list[Fact]:
        """What was found out about the values that are not constants."""
        return [
            (f"{{}} {bits}", [value])
            for value, bits in reversed(self.found.items())
            if value.constant is None and not bits.is_unknown
        ]


def _of_elements(constant: DenseAttr, width: int) -> KnownBits | None:
    if constant.is_splat:
        return KnownBits.exactly(width, constant.stored[0])
    if not 0 < constant.type.element_count <= MAX_ELEMENTS:
        return None
    return one_of(width, [to_signed(number, width) for number in constant.stored])


def known_bits(value: Value, index_width: int = INDEX.width) -> KnownBits:
    """What is known of an integer or an index, or of each element of a vector or a tensor of them."""
    return Inference(index_width).of(value)


def agreed(
    question: Callable[[Inference], T | None],
    because: Callable[[Callable[[], list[Fact]]], None] | None = None,
) -> T | None:
    """The answer to `question`, if it is the same for indices of 64 and of 32 bits.

    The question must not change the IR. Pass `rw.because`, and `--explain` shows the facts behind the answer.
    """
    known = Inference()
    answer = question(known)
    if answer is None or (known.has_met_index and question(Inference(32)) != answer):
        return None
    if because is not None:
        because(known.reasons)
    return answer
