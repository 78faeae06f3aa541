"""The error that names a faulty rule."""

from collections.abc import Sequence
from typing import Any

from minimlir.analysis.verifier import verify
from minimlir.ir import IRError, Location, Operation
from minimlir.ir.errors import Note
from minimlir.semantics.checker.verdicts import Counterexample
from minimlir.syntax.printer import to_text


class RewriteError(IRError):
    """A rule broke the IR, or changed what it computes. The notes show the evidence."""

    rule: str = ""
    """Its name. Where a fault is found only at the end of a run, those of all suspects, with commas."""
    before: str = ""
    after: str = ""
    counterexample: Counterexample | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return *super().__reduce__(), vars(self)


class Fault(Exception):
    """Something is wrong with a rewrite; who made it is added by `blamed_on`."""

    def __init__(
        self, deed: str, before: Operation, after: Operation, evidence: Counterexample | IRError | None = None
    ) -> None:
        self.deed, self.before, self.after, self.evidence = deed, before, after, evidence

    def blamed_on(self, names: Sequence[str], kind: str, location: Location) -> RewriteError:
        evidence = self.evidence
        # Only the generic form can be relied on for IR that is not valid.
        before = to_text(self.before, local_scope=True)
        after = to_text(self.after, local_scope=True, generic=flaw_of(self.after) is not None)
        notes: list[Note] = [(None, f"before:\n{before}"), (None, f"after:\n{after}")]
        if isinstance(evidence, IRError):
            notes.insert(0, (evidence.location or location, evidence.message))
        elif evidence is not None:
            notes.append((None, f"counterexample: {evidence}"))
        subject = f"the {kind}" if len(names) == 1 else f"one of the {kind}s"
        error = RewriteError(f"{subject} {', '.join(map(repr, names))} {self.deed}", location, notes)
        error.rule, error.before, error.after = ", ".join(names), before, after
        error.counterexample = evidence if isinstance(evidence, Counterexample) else None
        return error


def flaw_of(op: Operation) -> IRError | None:
    """What the verifier objects to."""
    try:
        verify(op)
    except IRError as error:
        return error
    return None
