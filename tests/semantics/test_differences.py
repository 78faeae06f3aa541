"""The examples of docs/differences.md do what the page says."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

import minimlir
from minimlir.cli import opt

PAGE = Path(__file__).parents[2] / "docs" / "differences.md"


def examples():
    for group in re.split(r"(?m)^## ", PAGE.read_text(encoding="utf-8"))[1:]:
        for entry in re.split(r"(?m)^### ", group)[1:]:
            if code := re.search(r"(?s)```mlir\n(.*?)```", entry):
                flags = [*re.findall(r"`(--[a-z=().-]+)`", entry), "--canonicalize"][:1]
                words = [*flags, "--allow-unregistered-dialect"]
                yield pytest.param(group.partition("\n")[0], code[1], words, id=entry.partition("\n")[0])


each_example = pytest.mark.parametrize(("group", "code", "words"), list(examples()))


def differs(before, after):
    return any(verdict.differs for verdict in minimlir.check(minimlir.parse(before), minimlir.parse(after)))


@pytest.fixture
def ours(code, words, tmp_path, capfd):
    if words[0].startswith("--pass-pipeline"):  # It names a pass that only mlir-opt has.
        words = ["--canonicalize", *words[1:]]
    (tmp_path / "in.mlir").write_text(code, encoding="utf-8")
    assert opt.main([str(tmp_path / "in.mlir"), *words, "--verify-rewrites"]) == 0
    return capfd.readouterr().out


@each_example
def test_minimlir_keeps_the_meaning(group, code, ours):
    assert not differs(code, ours)


@pytest.mark.skipif(not shutil.which("mlir-opt-22"), reason="MLIR 22 is not installed")
@each_example
def test_mlir_opt_does_what_the_group_says(group, code, words, ours):
    theirs = subprocess.run(["mlir-opt-22", *words], input=code, text=True, capture_output=True)
    if group == "Wrong results":
        assert differs(code, theirs.stdout)
    elif group == "Other differences":
        assert theirs.stdout != ours
    elif theirs.returncode == 0:
        with pytest.raises(minimlir.IRError):
            minimlir.parse(theirs.stdout)
