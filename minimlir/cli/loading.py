"""Reading one module for a command that does not transform it."""

from minimlir.cli.diagnostics import report
from minimlir.files import display_name, read_text
from minimlir.ir import IRError, Operation
from minimlir.ir.locations import Source
from minimlir.reading import read_module


def load(path: str, keep_unknown_ops: bool = False) -> tuple[Operation, Source] | None:
    """The module and its text; `None` once the reason why there is none has been shown."""
    source = None
    try:
        source = Source(read_text(path), display_name(path))
        module, warnings = read_module(source, keep_unknown_ops=keep_unknown_ops)
    except IRError as error:
        report(error, source)
        return None
    except OSError as error:
        report(IRError(f"cannot read '{path}': {error.strerror}"))
        return None
    for warning in warnings:
        report(warning, source, "warning")
    return module, source
