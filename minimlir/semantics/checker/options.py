"""What a user can say about a check."""

import math
from dataclasses import astuple, dataclass
from typing import Final


@dataclass(frozen=True)
class Effort:
    """How hard a check tries. No limit is a time, so a verdict is the same on every machine."""

    inputs: int = 40
    steps: int = 100_000
    """For one run, and about as many for all the runs of one function."""
    solver: int = 300_000
    """z3's resource limit; with 0 nothing is proved."""
    seed: int = 0

    def with_limits(
        self, inputs: int | None, steps: int | None, solver: int | None, seed: int | None
    ) -> "Effort":
        """`None` keeps a field as it is."""
        given = inputs, steps, solver, seed
        if any(number is not None and number < 0 for number in given):
            raise ValueError("a limit or a seed must not be negative")
        return Effort(*[old if new is None else new for old, new in zip(astuple(self), given)])


DEFAULT_EFFORT: Final = Effort()


@dataclass(frozen=True)
class Options:
    effort: Effort = DEFAULT_EFFORT
    rtol: float = 0.0
    atol: float = 0.0
    distinct_arguments: bool = False
    index_bitwidth: int = 64
    knows_unknown_ops: bool = True
    """Whether the maker of the second program may know an op that has no meaning here, and so replace it."""

    def __post_init__(self) -> None:
        for name, number in ("rtol", self.rtol), ("atol", self.atol):
            if not 0 <= number < math.inf:
                raise ValueError(f"{name} must be a finite number that is not negative, found {number}")
        if self.index_bitwidth not in (32, 64):
            raise ValueError(f"an index has 32 or 64 bits, not {self.index_bitwidth}")

    @property
    def has_tolerance(self) -> bool:
        return bool(self.rtol or self.atol)

    def tolerates(self, old: float, new: float) -> bool:
        is_finite = self.has_tolerance and math.isfinite(old)
        return is_finite and abs(new - old) <= self.atol + self.rtol * abs(old)
