"""Checking the rewrites of a rule, and turning a fault into a finding."""

from __future__ import annotations

import os
import shlex
from dataclasses import replace
from typing import Final

from minimlir.checking import check
from minimlir.fuzzing.attempts import CYCLES, INVALID, MEDDLES, WRONG, Fault, Outcome, Subject
from minimlir.fuzzing.coverage import code_of
from minimlir.fuzzing.findings import Finding
from minimlir.fuzzing.programs import function_of, is_valid, reread
from minimlir.ir import IRError, Operation
from minimlir.passes.table import PASSES
from minimlir.reduction.search import Reduction
from minimlir.semantics.checker.options import Effort
from minimlir.semantics.checker.verdicts import NOT_CHECKED, Verdict
from minimlir.syntax.printer import to_text

# Many variants with few inputs each find more than few with many.
QUICK: Final = Effort(inputs=4, steps=1000, solver=0)
CAREFUL: Final = Effort(inputs=12, steps=2000, solver=30_000)
THOROUGH: Final = Effort(inputs=24, steps=6000, solver=100_000)
_SHRINKING_BUDGET: Final = 3000


def verdict_on(before: Operation, after: Operation, effort: Effort) -> Verdict:
    """That on the function under test, unless another one differs."""
    try:
        verdicts = check(before, after, effort)
    except Exception as error:  # The meaning of a plug-in's op may not expect every variant.
        return Verdict("", NOT_CHECKED, reason=f"running it raises {type(error).__name__}: {error}")
    missing = Verdict("", NOT_CHECKED, reason="there is no function")
    return next((each for each in verdicts if each.differs), verdicts[0] if verdicts else missing)


def text_of(program: Operation) -> str:
    """Without the module around it. Only the generic form can be relied on for IR that is not valid."""
    generic = not is_valid(program)
    try:
        return "\n".join(
            [to_text(op, generic=generic, local_scope=True) for op in program.regions[0].entry.ops]
        )
    except (IRError, LookupError, AttributeError):
        return "(it cannot be printed)"


def _fault_in(subject: Subject, program: Operation, kind: str, efforts: list[Effort]) -> Fault | None:
    if function_of(program) is None:
        return None
    outcome = subject.among_others(program) if kind == CYCLES else subject.alone(program)
    for before, after in outcome.rewrites if kind == WRONG else ():
        for effort in efforts:
            if (verdict := verdict_on(before, after, effort)).differs:
                return Fault(WRONG, f"counterexample: {verdict.counterexample}", before, after)
    return outcome.fault if outcome.fault is not None and outcome.fault.kind == kind else None


def finding_of(subject: Subject, fault: Fault, effort: Effort) -> Finding | None:
    """`None` if the fault does not outlast printing: then no file could hold the program."""
    efforts = [replace(THOROUGH, seed=effort.seed), effort]
    program = reread(text_of(fault.before))
    confirmed = None if program is None else _fault_in(subject, program, fault.kind, efforts)
    if confirmed is None:
        return None
    fault = smallest = confirmed
    is_exposed = _is_exposed(subject, fault)

    def is_still_at_fault(candidate: Operation) -> bool:
        nonlocal smallest
        copy = reread(text_of(candidate))
        found = None if copy is None else _fault_in(subject, copy, fault.kind, efforts[:1])
        if found is not None and is_exposed and not _is_exposed(subject, found):
            return False
        smallest = found or smallest
        return found is not None

    Reduction(fault.before, is_still_at_fault, budget=_SHRINKING_BUDGET).run()
    after = "" if smallest.after is None else text_of(smallest.after)
    run_line = _run_line(subject, smallest)
    return Finding(
        subject.rule.name, fault.kind, smallest.evidence, text_of(smallest.before), after, run_line
    )


def _is_exposed(subject: Subject, fault: Fault) -> bool:
    """Whether no other rule comes first. Such a program convinces more than a smaller one."""
    outcome = subject.among_others(fault.before)
    return outcome.fault is not None or (fault.kind == WRONG and _has_wrong_rewrite(outcome))


def _has_wrong_rewrite(outcome: Outcome) -> bool:
    return any(verdict_on(*rewrite, THOROUGH).differs for rewrite in outcome.rewrites)


def _run_line(subject: Subject, fault: Fault) -> str:
    words = ["minimlir-opt", "%s", *subject.loading]
    for rule in subject.company:
        if not rule.function.__module__.startswith("minimlir."):
            words.append(f"--load-plugin {shlex.quote(os.path.abspath(code_of(rule).co_filename))}")
    if any(not op.info.is_registered for op in fault.before.walk()):
        words.append("--allow-unregistered-dialect")
    if subject.folder is not None:
        name = subject.folder.replace("_", "-")
        words.append(f"--{name if name in PASSES else 'resolve-shaped-type-result-dims'}")
    else:
        options = ["region-simplify=aggressive"] * subject.merges_blocks
        if fault.kind == CYCLES:
            options.append("test-convergence")
        elif rivals := _rivals(subject, fault):
            options.append(f"disable-patterns={','.join(rivals)}")
        words.append(f"--canonicalize={shlex.quote(' '.join(options))}" if options else "--canonicalize")
    return " ".join(
        dict.fromkeys([*words, *["--verify-rewrites"] * (fault.kind in (WRONG, INVALID, MEDDLES))])
    )


def _rivals(subject: Subject, fault: Fault) -> list[str]:
    """The rules that hide the fault, as they come first."""
    rivals: list[str] = []
    while True:
        outcome = subject.among_others(fault.before, rivals)
        if outcome.fault is not None or _has_wrong_rewrite(outcome) or not outcome.others:
            return rivals
        rivals.append(
            next((name for name in outcome.others if name != "gather-constants"), outcome.others[0])
        )
