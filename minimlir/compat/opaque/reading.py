"""Reading a whole file that has ops which are kept as text."""

import re
from collections.abc import Collection, Iterator

from minimlir.analysis.verifier import verify
from minimlir.compat.opaque.reader import Keeping, OpaqueReader
from minimlir.compat.opaque.traits import assume_pure
from minimlir.compat.record import Record
from minimlir.compat.upgrade import upgrade
from minimlir.ir import IRError, Operation
from minimlir.ir.dialect import REPLACEABLE_DIALECTS, loaded_dialects, set_aside
from minimlir.ir.limits import deep_recursion
from minimlir.ir.locations import Source
from minimlir.syntax.parser import Parser

Reading = tuple[Operation, list[IRError]]
"""A verified module, and the warnings about its text."""


def read_keeping_unknown_ops(source: Source, implicit_module: bool, pure: Collection[str]) -> Reading:
    """Where a declared syntax is incomplete, or regions follow rules of their own, more stays text."""
    try:
        return _read(source, True, implicit_module, Keeping(), pure)
    except IRError as error:
        refusal = error
    for keeping, dialects, outcome in _retreats(source.text):
        before = set_aside.set(dialects)
        try:
            module, warnings = _read(source, True, implicit_module, keeping, pure)
            vars(module)["_set_aside"] = dialects
            return module, [*warnings, IRError(f"{outcome}: {refusal.message}", refusal.location)]
        except IRError as error:
            last = error
        finally:
            set_aside.reset(before)
    raise last


def _retreats(text: str) -> Iterator[tuple[Keeping, tuple[str, ...], str]]:
    """Each keeps more as text. Files from before a dialect was built in may hold anything under its name."""
    if any(dialect.is_partial for dialect in loaded_dialects()):
        yield Keeping(partial_dialects=True), (), "kept the ops of imported dialects as text"
    used = tuple([name for name in REPLACEABLE_DIALECTS if re.search(rf"\b{name}\.|[#!]{name}<", text)])
    for dialects in dict.fromkeys([*[(name,) for name in used], used] if used else []):
        yield Keeping(partial_dialects=True), dialects, f"kept the ops of {' and '.join(dialects)} as text"
    for dialects in dict.fromkeys([(), used]):
        outcome = "left the regions of unknown ops as they are"
        yield Keeping(partial_dialects=True, regions=True), dialects, outcome


def read_declared_text(source: Source, allow_unregistered: bool, implicit_module: bool) -> Reading:
    """Only the ops whose class asks for it are kept as text."""
    return _read(source, allow_unregistered, implicit_module, Keeping(unknown_ops=False), ())


def _read(
    source: Source, allow_unregistered: bool, implicit_module: bool, keeping: Keeping, pure: Collection[str]
) -> Reading:
    record, parser = Record(source), Parser(source, allow_unregistered)
    parser.reader = reader = OpaqueReader(parser, allow_unregistered, record, keeping)
    with deep_recursion:
        module = parser.read_file(implicit_module)
        reader.settle_types()
        reader.settle_locals(module)
        upgrade(module, record)
        if pure:
            assume_pure(module, pure, reader.doubtful)
    verify(module)
    return module, record.warnings()
