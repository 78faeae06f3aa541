"""What a check found."""

from dataclasses import asdict, dataclass
from typing import Any, Final

PROVED: Final = "proved"
TESTED: Final = "tested"
DIFFERS: Final = "differs"
NOT_CHECKED: Final = "not checked"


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

    def __str__(self) -> str:
        given = [*[f"%arg{at} = {text}" for at, text in enumerate(self.arguments)], *self.conditions]
        setting = f"for {', '.join(given)}: " if given else ""
        return f"{setting}{self.subject} was {self.before}, and is now {self.after}"


@dataclass(frozen=True)
class Verdict:
    """How the second of two functions compares with the first. `str()` gives one line."""

    function: str
    status: str
    """`PROVED`, `TESTED`, `DIFFERS` or `NOT_CHECKED`."""
    inputs: int = 0
    """On how many inputs the first function was defined and the second agreed."""
    reason: str = ""
    """Why it was not checked."""
    counterexample: Counterexample | None = None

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
            NOT_CHECKED: f": {self.reason}",
        }
        return f"@{self.function}: {self.status}{details.get(self.status, '')}"
