"""How a command ends."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Callable
from typing import NoReturn, TextIO

from minimlir.cli.flags import UsageError
from minimlir.ir.errors import IRError, printable
from minimlir.passes.base import PipelineError


def status_of(command: Callable[[list[str]], int], words: list[str], usage: str) -> int:
    """What the command returns; 1 for bad input, 2 for a wrong call. The usage's second word is its name."""
    try:
        return command(words)
    except (UsageError, PipelineError) as error:
        print(printable(f"{usage}\n{usage.split()[1]}: error: {error}"), file=sys.stderr)
        return 2
    except IRError as error:
        from minimlir.cli.diagnostics import report

        report(error)
        return 1


def exit_with(main: Callable[[list[str]], int]) -> NoReturn:
    """Runs `main`, and leaves without freeing the IR piece by piece. `MINIMLIR_TRACEBACK=1` shows crashes."""
    gc.disable()
    sys.stdout, sys.stderr = _buffered(sys.stdout, 1, os.O_RDONLY), _buffered(sys.stderr, 2, os.O_WRONLY)
    command, complaint = os.path.basename(sys.argv[0]), ""
    out_of_memory = f"{command}: error: out of memory\n"
    try:
        status = main(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        status = 141
    except KeyboardInterrupt:
        status = 130
    except OSError as error:
        status, complaint = 1, f"{error.filename or command}: error: {error.strerror or error}\n"
    except MemoryError:
        status, complaint = 1, out_of_memory
    except Exception as error:
        if os.environ.get("MINIMLIR_TRACEBACK"):
            raise
        status, complaint = 70, f"internal error: {error!r}; MINIMLIR_TRACEBACK=1 shows where\n"
    try:
        sys.stderr.write(printable(complaint))
        sys.stderr.flush()
        sys.stdout.flush()
    except OSError:
        status = status or 1
    os._exit(status)


def _buffered(stream: TextIO | None, descriptor: int, access_if_closed: int) -> TextIO:
    """Under `PYTHONUNBUFFERED`, Python drops the rest of a short write; a buffer retries it, or raises.

    A closed descriptor is filled, so that no file takes its number. Output to it fails; diagnostics vanish.
    """
    if stream is None:
        os.dup2(os.open(os.devnull, access_if_closed), descriptor)
        return open(descriptor, "w", encoding="utf-8", errors="backslashreplace", closefd=False)
    by_line = stream.line_buffering or getattr(stream, "write_through", False)
    return open(descriptor, "w", 1 if by_line else -1, stream.encoding, stream.errors, closefd=False)
