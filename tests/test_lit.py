"""Runs the RUN lines of each file in tests/lit."""

import os
import re
import shlex
import subprocess
import sysconfig
from pathlib import Path

import pytest

LIT = Path(__file__).parent / "lit"
PRELUDE = 'set -o pipefail; FileCheck() { filecheck "$@"; }; not() { "$@"; [[ $? = [12] ]]; }; '


@pytest.mark.parametrize("path", sorted(LIT.rglob("*.mlir")), ids=lambda path: str(path.relative_to(LIT)))
def test_lit(path, tmp_path):
    text = re.sub(r"\\\n// RUN:", "", path.read_text(encoding="utf-8"))
    commands = re.findall(r"// RUN: (.*)", text)
    assert commands
    places = {"%s": path, "%S": path.parent, "%t": tmp_path / "t"}
    environment = os.environ | {"PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])}
    for command in commands:
        line = re.sub(r"%[sSt]", lambda match: shlex.quote(str(places[match[0]])), command)
        done = subprocess.run(["bash", "-c", PRELUDE + line], env=environment, capture_output=True, text=True)
        assert done.returncode == 0, f"{command}\n{done.stderr}"
