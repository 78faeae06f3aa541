import os
import subprocess
import sysconfig
from importlib import import_module
from typing import NamedTuple

import pytest


class Done(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test works in an empty folder, with the commands on its path."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    monkeypatch.delenv("MINIMLIR_TRACEBACK", raising=False)
    return tmp_path


@pytest.fixture
def command(capfd):
    """Runs a command in this process."""

    def run(name, *words):
        status = import_module(f"minimlir.cli.{name}").main(list(words))
        return Done(status, *capfd.readouterr())

    return run


@pytest.fixture
def opt(command, folder):
    """Runs minimlir-opt on a text, which it finds in `in.mlir`."""

    def run(text, *words):
        (folder / "in.mlir").write_text(text, encoding="utf-8")
        return command("opt", "in.mlir", *words)

    return run


@pytest.fixture
def shell():
    def run(line):
        done = subprocess.run(["bash", "-c", line], capture_output=True, text=True)
        return Done(done.returncode, done.stdout, done.stderr)

    return run


@pytest.fixture
def on_terminal():
    """What a command line shows on a terminal."""
    pty = pytest.importorskip("pty")

    def run(line):
        ours, theirs = pty.openpty()
        environment = {"PATH": os.environ["PATH"], "TERM": "xterm", "COLUMNS": "200", "PYTHONUTF8": "1"}
        shown = b""
        with subprocess.Popen(["bash", "-c", line], stdout=theirs, stderr=theirs, env=environment):
            os.close(theirs)
            with open(ours, "rb", buffering=0) as terminal:
                try:
                    while data := terminal.read(4096):
                        shown += data
                except OSError:  # This is how Linux tells of the end.
                    pass
        return shown.decode()

    return run
