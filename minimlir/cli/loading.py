"""Reading one module for a command that does not transform it."""

from collections.abc import Iterator
from contextlib import contextmanager

from minimlir import plugins
from minimlir.cli.diagnostics import report
from minimlir.cli.flags import Arguments, Flag
from minimlir.ir import IRError, Operation
from minimlir.ir.locations import Source
from minimlir.reading import read_module, read_source

LOAD_PLUGIN = Flag("load-plugin", "FILE.py", "Add the ops of a file, and their meanings; may be repeated")


@contextmanager
def using_plugins(arguments: Arguments) -> Iterator[None]:
    """Loads the installed and the named plug-ins, and turns a crash in their code into an `IRError`."""
    paths = arguments.values("load-plugin")
    plugins.load_installed()
    for path in paths:
        try:
            plugins.load(path)
        except OSError as error:
            raise IRError(f"cannot read '{path}': {error.strerror}") from None
    try:
        yield
    except Exception as error:
        plugins.blame(error, paths)
        raise


def load(path: str, keep_unknown_ops: bool = False) -> tuple[Operation, Source] | None:
    """The module and its text; `None` once the reason why there is none has been shown."""
    source = None
    try:
        source = read_source(path)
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
