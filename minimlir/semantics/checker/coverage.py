"""Which code the inputs that passed have run, and which only others have reached."""

import math
from collections.abc import Iterator
from typing import Final, NamedTuple

from minimlir.dialects.linalg import Structured
from minimlir.ir import Block, LoopLikeOpInterface, Operation
from minimlir.semantics.checker.inputs import Input
from minimlir.semantics.checker.judging import Trial
from minimlir.semantics.checker.laps import Endless
from minimlir.semantics.interpreter.faults import OutOfSteps, Stopped, TooLarge, Undefined

_SLOWDOWN: Final = 4


class _Blocked(NamedTuple):
    input: Input
    stop: Stopped
    blocks: set[Block]
    """Those that it needed, and that were not covered then."""


class Coverage:
    def __init__(self) -> None:
        self._covered: set[Block] = set()
        self.undefined: set[Block] = set()
        """Those that were entered by a run with undefined behaviour."""
        self._blocked: list[_Blocked] = []
        self._unfinished: list[tuple[Input, int]] = []
        """The inputs on which only the second function ran out of steps, and what it had spent."""
        self._costs: dict[tuple[int, ...], int] = {}
        """The most that the second function has spent on an input that passed, by `_extent`."""

    def add_passed(self, trial: Trial) -> None:
        if not isinstance(trial.first.stop, Endless):  # Nothing that it has computed was compared.
            self._covered |= trial.blocks
        if trial.second is not None:
            extent = _extent(trial.input)
            self._costs[extent] = max(self._costs.get(extent, 0), trial.second.cost)

    def add_stopped(self, trial: Trial, stop: Stopped) -> None:
        if trial.second is not None and isinstance(stop, OutOfSteps):
            self._unfinished.append((trial.input, trial.second.cost))
        if isinstance(stop, Undefined):
            self.undefined |= trial.blocks
        elif not _is_excused(trial) and (blocks := _needed_blocks(trial) - self._covered):
            self._blocked.append(_Blocked(trial.input, stop, blocks))

    @property
    def has_skipped_loops(self) -> bool:
        """Whether the body of some loop has run only on inputs that turned out to be undefined."""
        return any(_repeats(block.parent_op) for block in self.undefined - self._covered)

    def stuck(self) -> list[Input]:
        """The inputs that ran out of steps in code that no other has got through."""
        return [
            input
            for input, stop, blocks in self._blocked
            if isinstance(stop, OutOfSteps) and blocks - self._covered
        ]

    def gaps(self) -> list[Stopped]:
        """What has kept runs from code that is not covered. The last comes first: it had a full budget."""
        blocked = reversed(self._blocked)
        return [stop for _, stop, blocks in blocked if any(map(_does_anything, blocks - self._covered))]

    def slow_contents(self) -> Iterator[Input]:
        """The inputs on which only the second function is much slower than on others of the same sizes."""
        for input, cost in self._unfinished:
            if cost > _SLOWDOWN * self._costs.get(_extent(input), math.inf):
                yield input


def _is_excused(trial: Trial) -> bool:
    """Whether nothing is left to check, as a loop that it never leaves was erased."""
    is_silent = isinstance(trial.obstacle, Endless) and not trial.first.events
    return is_silent and trial.second is not None and trial.second.stop is None


def _repeats(op: Operation | None) -> bool:
    return isinstance(op, LoopLikeOpInterface | Structured)


def _needed_blocks(trial: Trial) -> set[Block]:
    """Loops that are plainly too long are refused before their bodies are entered."""
    found = trial.blocks
    pending = list(found) if isinstance(trial.obstacle, TooLarge) else []
    while pending:
        loops = filter(_repeats, pending.pop().ops)
        bodies = {block for op in loops for region in op.regions for block in region.blocks[:1]} - found
        found |= bodies
        pending += bodies
    return found


def _does_anything(block: Block) -> bool:
    """A cycle of bare jumps has nothing in it that could be wrong."""
    return any(op.operands or not op.successors for op in block.ops)


def _extent(input: Input) -> tuple[int, ...]:
    """What the length of a run mostly depends on."""
    return input.vscale, *[slot.number for slot in input.slots() if isinstance(slot.number, int)]
