"""How a command ends."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Callable
from typing import NoReturn

from minimlir.cli.flags import UsageError
from minimlir.ir.errors import IRError
from minimlir.passes.base import PipelineError


def status_of(command: Callable[[list[str]], int], words: list[str], usage: str) -> int:
    """What the command returns; 1 for bad input, 2 for a wrong call. The usage's second word is its name."""
    try:
        return command(words)
    except (UsageError, PipelineError) as error:
        print(f"{usage}\n{usage.split()[1]}: error: {error}", file=sys.stderr)
        return 2
    except IRError as error:
        from minimlir.cli.diagnostics import report

        report(error)
        return 1


def exit_with(main: Callable[[list[str]], int]) -> NoReturn:
    """Runs `main`, and leaves without freeing the IR piece by piece. `MINIMLIR_TRACEBACK=1` shows crashes."""
    gc.disable()
    try:
        status = main(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        status = 141
    except KeyboardInterrupt:
        status = 130
    except OSError as error:
        place = error.filename or os.path.basename(sys.argv[0])
        print(f"{place}: error: {error.strerror or error}", file=sys.stderr)
        status = 1
    except Exception as error:
        if os.environ.get("MINIMLIR_TRACEBACK"):
            raise
        print(f"internal error: {error!r}; MINIMLIR_TRACEBACK=1 shows where", file=sys.stderr)
        status = 70
    sys.stderr.flush()
    os._exit(status)
