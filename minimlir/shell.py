"""Running a user's command line, as lit would."""

from __future__ import annotations

import os
import subprocess
import sysconfig

# Told to end, the shell takes along all that it began: it leads a session of its own.
_PRELUDE = 'trap "kill -KILL 0" TERM; not() { ! "$@"; }; '


def run_shell(command: str, timeout: float | None = None) -> subprocess.CompletedProcess[str]:
    """minimlir's own commands are found even if they are not on the path. A timeout ends all it began."""
    path = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    with subprocess.Popen(
        ["bash", "-c", f"{_PRELUDE}{{ :; {command}\n}} & wait $!"],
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
            process.terminate()
            raise
    return subprocess.CompletedProcess(command, process.returncode, output, errors)
