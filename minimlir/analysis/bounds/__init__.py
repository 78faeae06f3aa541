"""The values that an index can take at one place in a program. `docs/bounds.md` says what is known and how.

    facts = facts_at(op)
    if facts.proves(facts.of(a) + 4 <= facts.of(b)): ...

Most programs never ask, so the rest of this package is imported at the first question.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from minimlir.ir import INDEX, Operation, Value

if TYPE_CHECKING:
    from minimlir.analysis.bounds.facts import Facts


def facts_at(op: Operation, index_width: int = INDEX.width) -> Facts:
    """What holds whenever `op` runs. Ask only about values whose poison would spoil what `op` does."""
    from minimlir.analysis.bounds.facts import Facts

    return Facts(op, index_width)


def is_anything_known(op: Operation, values: Iterable[Value]) -> bool:
    """A glance that spares gathering the facts: false if those of the values that vary can be anything."""
    from minimlir.analysis.bounds.glance import glance

    return glance(op, values)
