"""The flags of `minimlir-opt` that watch its work. All of them write to standard error."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator
from time import perf_counter

from minimlir.analysis.verifier import verify
from minimlir.cli.flags import Arguments
from minimlir.cli.terminal import write_table
from minimlir.cli.tool import Instrument, Stage, printing_flags
from minimlir.ir.errors import IRError
from minimlir.ir.graph import Operation
from minimlir.ir.strings import bare_or_quoted
from minimlir.ir.symbols import symbol_name
from minimlir.passes.base import words
from minimlir.passes.pipeline import Step, single_pass
from minimlir.syntax.printer import text_pieces


class _RewriteChecks(Instrument):
    def __init__(self) -> None:
        from minimlir.semantics.checker.watch import RewriteChecker

        self.observer = self.checker = RewriteChecker()

    def finish(self) -> None:
        print(self.checker.summary(), file=sys.stderr)


class _Dumps(Instrument):
    def __init__(self, arguments: Arguments) -> None:
        self.arguments = arguments
        self.only_failures = arguments.is_on("mlir-print-ir-after-failure")
        self.passes = {
            moment: {single_pass(name).name for name in words(",".join(arguments.values(flag)))}
            for moment, flag in (("before", "mlir-print-ir-before"), ("after", "mlir-print-ir-after"))
        }

    def before(self, stage: Stage, op: Operation | None) -> None:
        if isinstance(stage, Step) and op is not None and self._is_selected("before", stage):
            self._dump("Before", stage, op)

    def after(self, stage: Stage, op: Operation, outcome: object) -> None:
        is_wanted = getattr(outcome, "changed", True) or not self.arguments.is_on(
            "mlir-print-ir-after-change"
        )
        if (
            isinstance(stage, Step)
            and is_wanted
            and not self.only_failures
            and self._is_selected("after", stage)
        ):
            self._dump("After", stage, op)

    def failed(self, step: Step, op: Operation) -> None:
        if self.only_failures or self._is_selected("after", step):
            self._dump("After", step, op, " Failed")

    def _is_selected(self, moment: str, step: Step) -> bool:
        return step.name in self.passes[moment] or self.arguments.is_on(f"mlir-print-ir-{moment}-all")

    def _dump(self, moment: str, step: Step, op: Operation, outcome: str = "") -> None:
        flags = printing_flags(self.arguments)
        if outcome:
            try:
                verify(op)
            except IRError:
                flags.generic = True  # The custom forms rely on valid IR.
        title = f"IR Dump {moment} {_CLASS_NAMES.get(step.name, step.name)}{outcome} ({step.name})"
        if self.arguments.is_on("mlir-print-ir-module-scope"):
            name = symbol_name(op)
            title += f" ('{op.name}' operation{'' if name is None else f': @{bare_or_quoted(name)}'})"
            while op.parent_op is not None:
                op = op.parent_op
        print(f"// -----// {title} //----- //\n", *text_pieces(op, flags), "\n", sep="", file=sys.stderr)


# People's scripts look for these in mlir-opt's dumps.
_CLASS_NAMES = {"canonicalize": "Canonicalizer", "cse": "CSE", "symbol-dce": "SymbolDCE"}


class _Statistics(Instrument):
    def __init__(self) -> None:
        self.fired: dict[Step, Counter[str]] = {}

    def after(self, stage: Stage, op: Operation, outcome: object) -> None:
        if isinstance(stage, Step):
            self.fired.setdefault(stage, Counter()).update(getattr(outcome, "fired", {}))

    def finish(self) -> None:
        rows = [
            [step.name, rule, str(times)]
            for step, fired in self.fired.items()
            for rule, times in [*fired.most_common(), ("total", fired.total())]
        ]
        write_table(["pass", "rule", "fired"], rows, sys.stderr)


class _Timing(Instrument):
    def __init__(self) -> None:
        self.first_start = self.start = perf_counter()
        self.seconds: dict[Stage, float] = {}

    def before(self, stage: Stage, op: Operation | None) -> None:
        self.start = perf_counter()

    def after(self, stage: Stage, op: Operation, outcome: object) -> None:
        self.seconds[stage] = self.seconds.get(stage, 0) + perf_counter() - self.start

    def finish(self) -> None:
        total = perf_counter() - self.first_start
        times = [*self.seconds.items(), ("rest", total - sum(self.seconds.values())), ("total", total)]
        rows = [
            [stage.name if isinstance(stage, Step) else stage, f"{seconds:.4f}", f"{seconds / total:.1%}"]
            for stage, seconds in times
        ]
        write_table(["stage", "seconds", "share"], rows, sys.stderr)


def instruments(arguments: Arguments) -> Iterator[Instrument]:
    """In this order, a faulty rewrite is explained before it is refused, and no dump is timed."""
    if any(name.startswith("mlir-print-ir-") for name in arguments.last):
        yield _Dumps(arguments)
    if arguments.is_on("mlir-pass-statistics"):
        yield _Statistics()
    if arguments.has("explain") or arguments.has("why-not"):
        from minimlir.cli.explaining import Explanations, Refusals

        yield from [Refusals(name) for name in words(",".join(arguments.values("why-not")))]
        if arguments.has("explain"):
            yield Explanations(as_json=arguments.value("explain") == "json")
    if arguments.is_on("verify-rewrites"):
        yield _RewriteChecks()
    if arguments.is_on("mlir-timing"):
        yield _Timing()
