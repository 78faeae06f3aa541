"""Reading what is not plain MLIR 22: older spellings, and the custom syntax of unknown dialects."""

from minimlir.analysis.verifier import verify
from minimlir.compat.opaque.reader import OpaqueReader
from minimlir.compat.reader import OlderReader
from minimlir.compat.record import Record
from minimlir.compat.upgrade import upgrade
from minimlir.ir import IRError, Operation
from minimlir.ir.limits import deep_recursion
from minimlir.ir.locations import Source
from minimlir.syntax.parser import Parser

Reading = tuple[Operation, list[IRError]]
"""A verified module, and the warnings about its text."""


def read_older(source: Source, allow_unregistered: bool, implicit_module: bool, refusal: IRError) -> Reading:
    """`refusal` is why the text is no MLIR 22. It stands unless the text shows an older spelling."""
    record, parser = Record(source), Parser(source, allow_unregistered)
    parser.reader = OlderReader(parser.lexer, allow_unregistered, record)
    try:
        with deep_recursion:
            module = parser.read_file(implicit_module)
            upgrade(module, record)
        if record.offsets:
            verify(module)
            return module, record.warnings()
    except IRError:
        if record.offsets:
            raise
    raise refusal


def read_keeping_unknown_ops(source: Source, implicit_module: bool) -> Reading:
    """The regions of unknown ops may follow rules of their own. If they break ours, they stay text too."""
    try:
        return _read_opaque(source, implicit_module, opens_regions=True)
    except IRError as error:
        module, warnings = _read_opaque(source, implicit_module, opens_regions=False)
        cause = f"left the regions of unknown ops as they are: {error.message}"
        return module, [*warnings, IRError(cause, error.location)]


def _read_opaque(source: Source, implicit_module: bool, opens_regions: bool) -> Reading:
    record, parser = Record(source), Parser(source, True)
    parser.reader = reader = OpaqueReader(parser, record, opens_regions)
    with deep_recursion:
        module = parser.read_file(implicit_module)
        reader.settle_types()
        reader.settle_locals(module)
        upgrade(module, record)
    verify(module)
    return module, record.warnings()
