"""What a check found."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any, Final

PROVED: Final = "proved"
TESTED: Final = "tested"
DIFFERS: Final = "differs"
NOT_CHECKED: Final = "not checked"

_BEFORE_REASON: Final = {NOT_CHECKED: ":", PROVED: ""}


@dataclass(frozen=True)
class Counterexample:
    """An input on which two functions differ."""

    arguments: tuple[str, ...]
    """As `minimlir-run` takes them."""
    conditions: tuple[str, ...]
    """What else the run needs: a `vscale`, shared memory, the results of unknown ops."""
    subject: str
    """What differs: `result 0`, `the memory of %arg1`."""
    before: str
    after: str
    element: str = ""
    """If `before` and `after` are whole arrays, the first element that differs."""

    def __str__(self) -> str:
        given = [*[f"%arg{at} = {text}" for at, text in enumerate(self.arguments)], *self.conditions]
        setting = f"for {', '.join(given)}: " if given else ""
        first = f": the element {self.element}" if self.element else ""
        return f"{setting}{self.subject} was {self.before}, and is now {self.after}{first}"


@dataclass(frozen=True)
class Verdict:
    """How the second of two functions compares with the first. `str()` gives one line."""

    function: str
    status: str
    """`PROVED`, `TESTED`, `DIFFERS` or `NOT_CHECKED`."""
    inputs: int = 0
    """On how many inputs the first function was defined and the second agreed."""
    reason: str = ""
    """Why it was not checked, why a proof was given up, or for which types it holds."""
    counterexample: Counterexample | None = None
    advice: str = ""
    """The flag that would go further, or under which the difference would be none."""

    @property
    def differs(self) -> bool:
        return self.status == DIFFERS

    @property
    def passed(self) -> bool:
        return self.status in (PROVED, TESTED)

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        details = {
            TESTED: f" on {self.inputs} input{'s' * (self.inputs != 1)}",
            DIFFERS: f": {self.counterexample}",
        }
        reason = self.reason and f"{_BEFORE_REASON.get(self.status, ';')} {self.reason}"
        advice = self.advice and f"; {self.advice}"
        subject = f"@{self.function}: " if self.function else ""
        return f"{subject}{self.status}{details.get(self.status, '')}{reason}{advice}"


def summary(verdicts: Iterable[Verdict]) -> str:
    counts = Counter([verdict.status for verdict in verdicts])
    total, differing = counts.total(), counts[DIFFERS]
    return (
        f"{total} function{'s' * (total != 1)}: {counts[PROVED]} proved, {counts[TESTED]} tested, "
        f"{differing} differ{'s' * (differing == 1)}, {counts[NOT_CHECKED]} not checked"
    )
