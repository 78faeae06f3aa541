"""Reading a whole file that has ops which are kept as text."""

from collections.abc import Collection

from minimlir.analysis.verifier import verify
from minimlir.compat.opaque.reader import Keeping, OpaqueReader
from minimlir.compat.opaque.traits import assume_pure
from minimlir.compat.record import Record
from minimlir.compat.upgrade import upgrade
from minimlir.ir import IRError, Operation
from minimlir.ir.dialect import loaded_dialects
from minimlir.ir.limits import deep_recursion
from minimlir.ir.locations import Source
from minimlir.syntax.parser import Parser

Reading = tuple[Operation, list[IRError]]
"""A verified module, and the warnings about its text."""


def read_keeping_unknown_ops(source: Source, implicit_module: bool, pure: Collection[str]) -> Reading:
    """Where an imported syntax is incomplete, or regions follow rules of their own, more stays text."""
    try:
        return _read(source, True, implicit_module, Keeping(), pure)
    except IRError as error:
        refusal = error
    if any(dialect.is_partial for dialect in loaded_dialects()):
        try:
            module, warnings = _read(source, True, implicit_module, Keeping(partial_dialects=True), pure)
            cause = f"kept the ops of imported dialects as text: {refusal.message}"
            return module, [*warnings, IRError(cause, refusal.location)]
        except IRError as error:
            refusal = error
    module, warnings = _read(
        source, True, implicit_module, Keeping(partial_dialects=True, regions=True), pure
    )
    cause = f"left the regions of unknown ops as they are: {refusal.message}"
    return module, [*warnings, IRError(cause, refusal.location)]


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
