"""What a run of the driver did."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from minimlir.rewrite.tracing import Rewrite


class Report:
    def __init__(self) -> None:
        self.fired: dict[str, int] = {}
        """How often each rule fired, by its name."""
        self.iterations = 0
        self.stop = "converged"
        """Why the run ended: `converged`, `max-iterations`, `cycle` or `growth`."""
        self.cycle: list[str] = []
        """After a `cycle` or `growth`: the rules that kept firing, in their order."""
        self.rewrites: list[Rewrite] = []
        """With `explain=True`: each rewrite, with the lines that it removed and added."""

    def add(self, later: Report) -> None:
        """Counts another run in. The first one that had to be stopped tells why."""
        for name, times in later.fired.items():
            self.fired[name] = self.fired.get(name, 0) + times
        self.iterations += later.iterations
        if self.converged:
            self.stop, self.cycle = later.stop, later.cycle

    @property
    def converged(self) -> bool:
        return self.stop == "converged"

    @property
    def changed(self) -> bool:
        return bool(self.fired)

    @property
    def warning(self) -> str | None:
        """What to tell the user about a run that had to be stopped."""
        if not self.cycle:
            return None
        chain = " -> ".join([*self.cycle, self.cycle[0]])
        fault = "undo each other" if self.stop == "cycle" else "grow the IR without end"
        return f"stopped rewrites that {fault}: {chain}"

    def _repr_html_(self) -> str:
        from minimlir.rewrite.tracing.diffs import to_html

        return to_html(self)

    def __repr__(self) -> str:
        return f"<{sum(self.fired.values())} rewrites in {self.iterations} iterations: {self.stop}>"
