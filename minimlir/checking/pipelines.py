"""Checking each pass of a pipeline against the one before, from the dumps that it left."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from minimlir.analysis.verifier import verify
from minimlir.checking.dumps import Dump
from minimlir.dialects.builtin import Module
from minimlir.ir import IRError, Operation
from minimlir.ir.symbols import symbol_name, symbols_in
from minimlir.reading import read_module
from minimlir.semantics.checker.options import Options
from minimlir.semantics.checker.pairing import named, pairs
from minimlir.semantics.checker.passes import judge_changes
from minimlir.semantics.checker.verdicts import NOT_CHECKED, Verdict
from minimlir.syntax.parser import parse


@dataclass(frozen=True)
class PassReport:
    """What one run of a pass did to the functions that it changed."""

    title: str
    verdicts: list[Verdict]
    before: Operation | None = None
    after: Operation | None = None

    @property
    def differs(self) -> bool:
        return any(verdict.differs for verdict in self.verdicts)


class PipelineChecker:
    """It follows the program through the dumps. One of a single function is put in that function's place."""

    def __init__(
        self, options: Options, functions: Sequence[str] = (), keep_unknown_ops: bool = False
    ) -> None:
        self.options, self.functions, self.keep_unknown_ops = options, functions, keep_unknown_ops
        self.missing_functions = set(functions)
        """Those that were asked for, and that no dump has had so far."""

    def reports(self, dumps: Sequence[Dump], input: Operation | None = None) -> Iterator[PassReport]:
        """Up to the first pass that differs. `input` is the program before the first dump, if it is known."""
        program, last_text = input, None
        running: list[str] = []
        unread: list[str] = []
        for dump in dumps:
            # A change that shows before a pass was made by the last one that began and has not ended.
            title = dump.title if dump.is_after else running[-1] if running else None
            running = running[:-1] if dump.is_after else [*running, dump.title]
            if dump.has_failed or dump.source.text == last_text:
                continue
            last_text = dump.source.text
            try:
                after, is_whole = self._read(dump, program or self._first_forms(dumps))
            except IRError as error:
                unread.append(title or dump.title)
                yield PassReport(unread[-1], [_unreadable(error)])
                continue
            self._note_functions(after)
            if program is None and title is not None:
                yield PassReport(title, _without_input(after, self.functions))
            elif program is not None and title is not None:
                verdicts = judge_changes(program, after, self.options, self.functions)
                report = PassReport(" or ".join(dict.fromkeys([*unread, title])), verdicts, program, after)
                yield report
                if report.differs:
                    return
            program, unread = after, [] if is_whole else unread

    def _note_functions(self, program: Operation) -> None:
        found = pairs(program, program) if self.missing_functions else []
        self.missing_functions = {name for name in self.missing_functions if not named(found, [name])}

    def _read(self, dump: Dump, program: Operation) -> tuple[Operation, bool]:
        """The whole program as it is at this dump, and whether the dump has all of it."""
        symbol = None if dump.has_module_scope else _lone_symbol(dump, program)
        if symbol is None:
            return read_module(dump.source, keep_unknown_ops=self.keep_unknown_ops)[0], True
        changed: Operation = program.clone()
        _put(symbol, changed)
        verify(symbol)
        return changed, False

    def _first_forms(self, dumps: Sequence[Dump]) -> Operation:
        """The single functions that a log starts with, as they are first seen: one may call another."""
        program = parse("")
        for dump in dumps:
            symbol = None if dump.has_module_scope else _lone_symbol(dump, program)
            if symbol is None:
                break
            if not _namesakes(symbol, program):
                _put(symbol, program)
        return program


def _lone_symbol(dump: Dump, program: Operation) -> Operation | None:
    """The op of a dump that shows only a part of the program."""
    source = dump.source
    try:
        module = parse(source.text, source.file, True, source.first_line)
    except IRError:
        return None
    if symbol_name(module) is not None:
        return module if _namesakes(module, program) else None
    ops = module.regions[0].entry.ops
    is_wrapped = not any(line.startswith(("module", '"builtin.module"')) for line in source.text.splitlines())
    if not (is_wrapped and len(ops) == 1 and symbol_name(ops[0]) is not None):
        return None
    ops[0].detach()
    return ops[0]


def _namesakes(symbol: Operation, program: Operation) -> list[Operation]:
    tables = [program]
    for table in tables:
        tables += [op for op in table.regions[0].entry.ops if isinstance(op, Module)]
    name = symbol_name(symbol) or ""
    return [found[name] for found in map(symbols_in, tables) if name in found]


def _put(symbol: Operation, program: Operation) -> None:
    namesakes = _namesakes(symbol, program)
    if len(namesakes) > 1:
        raise IRError(f"several modules have a @{symbol_name(symbol)}", symbol.location)
    old = namesakes[0] if namesakes else None
    block = program.regions[0].entry if old is None else old.parent_block
    assert block is not None
    block.insert(symbol, old)
    if old is not None:
        old.erase()


def _unreadable(error: IRError) -> Verdict:
    reason = f"its dump cannot be read: {error.location.prefix() if error.location else ''}{error.message}"
    advice = "dump with --mlir-print-ir-module-scope --mlir-print-op-generic, or give --keep-unknown-ops"
    return Verdict("", NOT_CHECKED, reason=reason, advice=advice)


def _without_input(program: Operation, functions: Sequence[str]) -> list[Verdict]:
    reason = "the log does not show it before this pass"
    advice = "give the input file before the log, or dump with --mlir-print-ir-before-all too"
    found = named(pairs(program, program), functions)
    return [Verdict(pair.name, NOT_CHECKED, reason=reason, advice=advice) for pair in found]
