"""Running a user's command line, as lit would."""

from __future__ import annotations

import os
import signal
import subprocess
import sysconfig
from contextlib import suppress

_PRELUDE = 'not() { ! "$@"; }; '


def run_shell(command: str, timeout: float | None = None) -> subprocess.CompletedProcess[str]:
    """minimlir's own commands are found even if they are not on the path. A timeout ends all it began."""
    path = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    with subprocess.Popen(
        ["bash", "-c", _PRELUDE + command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"PATH": path},
        encoding="utf-8",
        errors="surrogateescape",
        start_new_session=True,
    ) as process:
        try:
            output, errors = process.communicate(timeout=timeout)
        except BaseException:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            raise
    return subprocess.CompletedProcess(command, process.returncode, output, errors)
