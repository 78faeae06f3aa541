"""Every lit test that rewrites is run again with each of its rewrites checked."""

import re
import shlex
from pathlib import Path

import pytest

from minimlir.cli import opt

LIT = Path(__file__).parent.parent / "lit"
_REWRITES = re.compile(r"canonicalize|fold-memref-alias-ops|expand-strided-metadata|shaped-type-result-dims")


def rewriting_runs():
    for path in sorted(LIT.rglob("*.mlir")):
        text = re.sub(r"\\\n// RUN:", "", path.read_text(encoding="utf-8"))
        commands = re.findall(r"(?m)// RUN: minimlir-opt %s ([^|>\n]*?)(?:-o %t|2>|[|>]|$)", text)
        for number, flags in enumerate(filter(_REWRITES.search, dict.fromkeys(commands))):
            words = [word.replace("%S", str(path.parent)) for word in shlex.split(flags)]
            yield pytest.param(path, words, id=f"{path.relative_to(LIT)}-{number}")


@pytest.mark.parametrize(("path", "flags"), list(rewriting_runs()))
def test_no_rewrite_is_at_fault(path, flags, capfd):
    status = opt.main([str(path), *flags, "--verify-rewrites"])
    err = capfd.readouterr().err
    assert status == 0, err
    assert re.search(r"\d+ proved, \d+ tested", err)
