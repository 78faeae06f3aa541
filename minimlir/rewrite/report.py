"""What a run of the driver did."""

from __future__ import annotations


class Report:
    def __init__(self) -> None:
        self.fired: dict[str, int] = {}
        """How often each rule fired, by its name."""
        self.iterations = 0
        self.stop = "converged"
        """Why the run ended: `converged`, `max-iterations`, `cycle` or `growth`."""
        self.cycle: list[str] = []
        """After a `cycle` or `growth`: the rules that kept firing, in their order."""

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

    def __repr__(self) -> str:
        return f"<{sum(self.fired.values())} rewrites in {self.iterations} iterations: {self.stop}>"
