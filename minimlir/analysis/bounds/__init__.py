"""The values that an index can take at one place in a program. `docs/bounds.md` says what is known and how.

    facts = facts_at(op)
    if facts.proves(facts.of(a) + 4 <= facts.of(b)): ...

Most programs never ask, so the analysis itself is imported at the first question.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING, TypeVar

from minimlir.analysis.bounds.registry import branch_bounds, condition_bounds, size_bounds, value_bounds
from minimlir.analysis.bounds.screening import is_anything_known
from minimlir.analysis.bounds.sizes import earlier_tensor, traced_size
from minimlir.ir import INDEX, Operation
from minimlir.ir.dialect import load_module

if TYPE_CHECKING:
    from minimlir.analysis.bounds.facts import Facts
    from minimlir.analysis.bounds.intervals import Intervals
    from minimlir.analysis.bounds.linear import Linear
    from minimlir.analysis.bounds.wording import Fact

__all__ = [
    "Facts",
    "Intervals",
    "Linear",
    "at_every_index_width",
    "branch_bounds",
    "condition_bounds",
    "earlier_tensor",
    "facts_at",
    "is_anything_known",
    "size_bounds",
    "traced_size",
    "value_bounds",
]

T = TypeVar("T")


def __getattr__(name: str) -> object:
    if name not in ("Facts", "Intervals", "Linear"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(load_module(f"{__name__}.{name.lower()}"), name)


def facts_at(op: Operation, index_width: int = INDEX.width) -> Facts:
    """What holds whenever `op` runs. Ask only about values whose poison would spoil what `op` does."""
    facts: Facts = _facts_module().Facts(op, index_width)
    return facts


@cache
def _facts_module() -> ModuleType:
    return load_module(f"{__name__}.facts")


def at_every_index_width(
    op: Operation,
    question: Callable[[Facts], T | None],
    because: Callable[[Callable[[], list[Fact]]], None] | None = None,
) -> T | None:
    """The answer to `question` at `op`, if it is the same for indices of 64 and of 32 bits.

    The question must not change the IR. It is asked a second time only if it had an answer.
    Pass `rw.because`, and `--explain` shows the facts behind the answer.
    """
    gathered = _facts_module().gathered_facts
    facts = gathered(op, INDEX.width)
    answer = question(facts)
    if answer is None or question(gathered(op, 32)) != answer:
        return None
    if because is not None:
        because(facts.reasons)
    return answer
