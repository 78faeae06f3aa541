"""What a run of the driver did."""

from __future__ import annotations


class Report:
    def __init__(self) -> None:
        self.fired: dict[str, int] = {}
        """How often each rule fired, by its name."""
        self.iterations = 0
        self.stop = "converged"
        """Why the run ended: `converged`, `max-iterations` or `budget`."""

    @property
    def converged(self) -> bool:
        return self.stop == "converged"

    @property
    def changed(self) -> bool:
        return bool(self.fired)

    def __repr__(self) -> str:
        return f"<{sum(self.fired.values())} rewrites in {self.iterations} iterations: {self.stop}>"
