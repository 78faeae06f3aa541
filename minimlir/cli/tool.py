"""What `minimlir-opt` does with a file: split, read, run passes, print, and report what went wrong."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from minimlir.analysis.verifier import Verifier
from minimlir.cli.flags import Arguments, UsageError
from minimlir.files import Buffer
from minimlir.ir.elements import HEX_ABOVE
from minimlir.ir.errors import IRError
from minimlir.ir.graph import Operation
from minimlir.ir.locations import Source
from minimlir.passes.base import Setting, is_cpp_name
from minimlir.passes.pipeline import Pipeline, Step, parse_pipeline, single_pass
from minimlir.passes.table import PASSES
from minimlir.reading import SPLIT_MARKER, read_module, split
from minimlir.syntax.printer import text_pieces
from minimlir.syntax.printing_flags import PrintingFlags
from minimlir.syntax.resources import Blob, Text

if TYPE_CHECKING:
    from minimlir.rewrite.observer import Observer

Stage = Step | str
"""A pass, or one of `read`, `verify` and `print`."""


class Instrument:
    """It is told of each stage of the work, and has the last word."""

    observer: Observer | None = None

    def before(self, stage: Stage, op: Operation | None) -> None:
        pass

    def after(self, stage: Stage, op: Operation, outcome: object) -> None:
        pass

    def failed(self, step: Step, op: Operation) -> None:
        """The pass gave up, or left IR that is not valid."""

    def finish(self) -> None:
        pass


class Output:
    """The bytes for the output file. Blobs become text only as they are written, and anew each time."""

    def __init__(self) -> None:
        self.pieces: list[Text | Buffer] = []

    def __iter__(self) -> Iterator[Buffer]:
        for piece in self.pieces:
            if isinstance(piece, Blob):
                yield from map(str.encode, piece.chunks())
            else:
                yield piece.encode("utf-8", "surrogateescape") if isinstance(piece, str) else piece


class Tool:
    def __init__(self, arguments: Arguments, instruments: list[Instrument]) -> None:
        self.arguments = arguments
        self.instruments = instruments
        self.pipeline = _pipeline(arguments)
        self.setting = Setting([each.observer for each in instruments if each.observer is not None])
        self.verifier = Verifier()
        self.verifies_each = arguments.is_on("verify-each", default=True)
        self.has_failed = False
        self.running: tuple[Step, Operation] | None = None
        # Those of the part at hand, and those about the text of the file, which are shown at its end.
        self.warnings: list[IRError] = []
        self.file_warnings: list[IRError] = []
        for name in _cpp_names(self.pipeline):
            advice = "--list-patterns shows the names here"
            self._show(IRError(f"ignoring '{name}', a pattern name of mlir-opt: {advice}"), None, "warning")

    def process(self, source: Source) -> Output:
        marker, output = self.arguments.value("split-input-file"), Output()
        for position, part in enumerate(split(source, None if marker is None else marker or SPLIT_MARKER)):
            if position:
                output.pieces.append(f"{self.arguments.value('output-split-marker') or SPLIT_MARKER}\n")
            self._process_part(part, output)
        for warning in _merged(self.file_warnings):
            self._show(warning, source, "warning")
        return output

    def _show(self, error: IRError, source: Source | None, severity: str) -> None:
        from minimlir.cli.diagnostics import report

        if severity == "error" or self.arguments.value("mlir-diagnostic-verbosity-level") != "errors":
            report(error, source, severity, notes=not self.arguments.is_on("mlir-disable-diagnostic-notes"))

    def _process_part(self, source: Source, output: Output) -> None:
        self.warnings, self.running, errors = [], None, []
        try:
            output.pieces += self._transform(source)
        except IRError as error:
            errors.append(error)
        if (mode := self.arguments.value("verify-diagnostics")) is not None:
            from minimlir.cli.expectations import mismatches

            errors = mismatches(source, self.warnings, errors, only_expected=mode == "only-expected")
        else:
            for warning in self.warnings:
                self._show(warning, source, "warning")
        for each in errors:
            self._show(each, source, "error")
            self.has_failed = True
        if self.running is not None:
            for instrument in self.instruments:
                instrument.failed(*self.running)

    def _transform(self, source: Source) -> Sequence[Text | Buffer]:
        is_on = self.arguments.is_on
        self._before("read")
        module, warnings = read_module(
            source,
            is_on("allow-unregistered-dialect"),
            is_on("keep-unknown-ops"),
            not is_on("no-implicit-module"),
            [name.strip() for names in self.arguments.values("assume-pure") for name in names.split(",")],
            self.verifier,
        )
        (self.warnings if self.arguments.has("verify-diagnostics") else self.file_warnings).extend(warnings)
        self._after("read", module, source)
        if is_on("verify-roundtrip"):
            from minimlir.cli.round_trip import verify_round_trip

            verify_round_trip(module, is_on("keep-unknown-ops") or self.arguments.has("assume-pure"))
        self.pipeline.run(module, self.setting, self._after_pass, self._before_pass)
        self._before("print", module)
        pieces = self._written(module)
        self._after("print", module)
        return pieces

    def _written(self, module: Operation) -> Sequence[Text | Buffer]:
        if not self.arguments.is_on("emit-bytecode"):
            return [*text_pieces(module, printing_flags(self.arguments)), "\n"]
        from minimlir.bytecode.writer import bytecode_pieces

        return bytecode_pieces(module)

    def _before_pass(self, step: Step, op: Operation) -> None:
        self.running = step, op
        self._before(step, op)

    def _after_pass(self, step: Step, op: Operation, outcome: object) -> None:
        self._after(step, op, outcome)
        if warning := getattr(outcome, "warning", None):
            self.warnings.append(IRError(warning, op.location))
        if self.verifies_each and getattr(outcome, "changed", True):
            self._before("verify", op)
            self.verifier.verify(op)
            self._after("verify", op)
        self.running = None

    def _before(self, stage: Stage, op: Operation | None = None) -> None:
        for instrument in self.instruments:
            instrument.before(stage, op)

    def _after(self, stage: Stage, op: Operation, outcome: object = None) -> None:
        for instrument in reversed(self.instruments):
            instrument.after(stage, op, outcome)


def printing_flags(arguments: Arguments) -> PrintingFlags:
    hex_above = arguments.number("mlir-print-elementsattrs-with-hex-if-larger")
    return PrintingFlags(
        generic=arguments.is_on("mlir-print-op-generic"),
        local_scope=arguments.is_on("mlir-print-local-scope"),
        skip_regions=arguments.is_on("mlir-print-skip-regions"),
        locations=arguments.is_on("mlir-print-debuginfo"),
        pretty_locations=arguments.is_on("mlir-pretty-debuginfo"),
        names_from_locations=arguments.is_on("mlir-use-nameloc-as-prefix"),
        unique_ids=arguments.is_on("mlir-print-unique-ssa-ids"),
        value_users=arguments.is_on("mlir-print-value-users"),
        hex_above=HEX_ABOVE if hex_above is None else None if hex_above == -1 else hex_above,
        elide_above=arguments.number("mlir-elide-elementsattrs-if-larger"),
        elide_resources_above=arguments.number("mlir-elide-resource-strings-if-larger"),
    )


def _merged(warnings: list[IRError]) -> Iterator[IRError]:
    """One for all that read `kind: this; that` with the same kind, at the place of the first."""
    kinds: dict[str, list[IRError]] = {}
    for warning in warnings:
        kinds.setdefault(warning.message.partition(": ")[0], []).append(warning)
    for kind, alike in kinds.items():
        items = [item for each in alike for item in each.message.partition(": ")[2].split("; ") if item]
        message = f"{kind}: {'; '.join(dict.fromkeys(items))}" if items else kind
        yield IRError(message, alike[0].location, alike[0].notes)


def _pipeline(arguments: Arguments) -> Pipeline:
    steps = [single_pass(name, options) for name, options in arguments.given if name in PASSES]
    text = arguments.value("pass-pipeline") or arguments.value("p")
    if text and steps:
        raise UsageError("'--pass-pipeline' cannot be combined with single passes")
    return parse_pipeline(text) if text else Pipeline("any", steps)


def _cpp_names(pipeline: Pipeline) -> list[str]:
    options = [option for step in pipeline.passes() for option in step.options.items()]
    lists = [value for key, value in options if key.endswith("_patterns") and isinstance(value, list)]
    return list(dict.fromkeys([name for names in lists for name in names if is_cpp_name(name)]))
