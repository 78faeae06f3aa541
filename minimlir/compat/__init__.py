"""Reading what is not plain MLIR 22: older spellings, and the custom syntax of unknown dialects."""

from minimlir.analysis.verifier import verify
from minimlir.compat.opaque.reading import Reading, read_declared_text, read_keeping_unknown_ops
from minimlir.compat.reader import OlderReader
from minimlir.compat.record import Record
from minimlir.compat.upgrade import upgrade
from minimlir.ir import IRError
from minimlir.ir.limits import deep_recursion
from minimlir.ir.locations import Source
from minimlir.syntax.parser import Parser

__all__ = ["Reading", "read_declared_text", "read_keeping_unknown_ops", "read_older"]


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
