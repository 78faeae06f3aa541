"""Plug-ins stay for the rest of their process, so each test starts one."""

import os
import subprocess
import sysconfig
from pathlib import Path

import pytest

OPT = Path(sysconfig.get_path("scripts"), "minimlir-opt")
HEADER = """
from minimlir import Rewriter, fold, pattern
from minimlir.ir import *
from minimlir.ir.traits import Pure
from minimlir.plugins import Pass, pattern_pass
"""
TOY = '''
class Twice(Op, name="toy.twice", traits=[Pure]):
    """Doubles a number."""
    value: Value[IntegerType]
    result = Result(type=same_as("value"))
    syntax = "{value} {attrs} : {value.type}"

@fold
def twice_a_constant(op: Twice):
    """Doubling is adding to itself."""
    number = constant_int(op.value)
    return None if number is None else number * 2

@pattern(labels=["lower-toy"])
def twice_to_sum(op: Twice, rw: Rewriter):
    """Doubling is adding to itself."""
    from minimlir.dialects import arith
    return arith.AddI(op.value, op.value)

LOWER = pattern_pass("lower-toy", "Turn toy ops into arith")
COUNT = Pass("count-ops", "Count", lambda op, setting, scale=1: print(len(op.walk()) * scale), {"scale": int})
'''
PROGRAM = """func.func @f(%a: i8) -> (i8, i8) {
  %c = arith.constant 100 : i8
  %0 = toy.twice %c : i8
  %1 = toy.twice %a : i8
  return %0, %1 : i8, i8
}"""


def opt(tmp_path, source, *flags, **options):
    (tmp_path / "plugin.py").write_text(HEADER + source)
    return subprocess.run(
        [OPT, *flags], input=PROGRAM, cwd=tmp_path, text=True, capture_output=True, **options
    )


def test_a_file_adds_a_dialect_and_its_rules(tmp_path):
    text = opt(tmp_path, TOY, "--load-plugin", "plugin.py", "--canonicalize").stdout
    assert "arith.constant -56 : i8" in text
    assert "toy.twice %arg0 : i8" in text


def test_a_file_adds_passes(tmp_path):
    text = opt(tmp_path, TOY, "--count-ops=scale=10", "--lower-toy", "--load-plugin=plugin.py").stdout
    assert "60\n" in text
    assert "arith.addi %arg0, %arg0 : i8" in text


def test_an_entry_point_needs_no_flag(tmp_path):
    info = tmp_path / "toy-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: toy\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[minimlir.plugins]\ntoy = plugin\n")
    done = opt(tmp_path, TOY, "--lower-toy", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert "arith.addi %arg0, %arg0 : i8" in done.stdout


@pytest.mark.parametrize(
    ("syntax", "cause"),
    [
        ("{valu} : {value.type}", "'valu' is neither a field"),
        ("{?{value} : {value.type}", "a '{?' is not closed"),
        ("{value} {attrs} {attrs} : {value.type}", "two of its optional parts"),
    ],
)
def test_a_wrong_syntax_string_is_reported_with_the_op(tmp_path, syntax, cause):
    source = TOY.replace("{value} {attrs} : {value.type}", syntax)
    done = opt(tmp_path, source, "--load-plugin", "plugin.py")
    assert done.returncode == 1
    assert f"the syntax of 'toy.twice' is wrong: {cause}" in done.stderr


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [("number * 2", "number // 0", 17), ("@fold", "@fold(", 13), ("@fold", "@fould", 13)],
)
def test_a_fault_in_a_plugin_is_reported_at_its_line(tmp_path, old, new, line):
    done = opt(tmp_path, TOY.replace(old, new), "--load-plugin", "plugin.py", "--canonicalize")
    assert done.returncode == 1
    assert done.stderr.startswith(f"plugin.py:{line}:1: error: the plug-in failed: ")


@pytest.mark.parametrize(
    ("field", "name", "expected"),
    [
        ("Sequence[Value]", "toy.end", '"toy.end"() : () -> ()'),
        ("Value", "toy.end", "1:1: error: 'toy.once' op expects its region to end with 'toy.end'"),
        ("Value", "toy.ned", "1:1: error: 'toy.once' op names the terminator 'toy.ned', which is not"),
    ],
)
def test_a_terminator_that_is_left_out(tmp_path, field, name, expected):
    source = f"""
from collections.abc import Sequence
from minimlir.ir.traits import Terminator

class End(Op, name="toy.end", traits=[Terminator]):
    values: {field}

class Once(Op, name="toy.once"):
    body: Region = region(blocks="one", terminator="{name}")
    syntax = "{{body}} {{attrs}}"
"""
    (tmp_path / "in.mlir").write_text("toy.once {}")
    done = opt(tmp_path, source, "in.mlir", "--load-plugin", "plugin.py", "--mlir-print-op-generic")
    assert expected in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("words", "body", "status", "expected"),
    [
        (["run", "--entry=f", "4"], "lambda x: wrap(x * 2, op.result.type)", 0, "-56\n8\n"),
        (["check", "in.mlir"], "lambda x: wrap(x * 2, op.result.type)", 0, "@f: proved"),
        (["run", "--entry=f", "4"], "missing", 1, "the plug-in failed: NameError"),
        (["check", "in.mlir"], "missing", 2, "the plug-in failed: NameError"),
        (["check", "in.mlir", "--load-plugin=none.py"], "abs", 2, "cannot read 'none.py'"),
    ],
)
def test_run_and_check_use_the_meanings_of_a_plugin(tmp_path, words, body, status, expected):
    meaning = f"""
from minimlir.ir.attributes import wrap
from minimlir.semantics import scalar_meaning

@scalar_meaning
def twice(op: Twice):
    return {body}
"""
    (tmp_path / "plugin.py").write_text(HEADER + TOY + meaning)
    (tmp_path / "in.mlir").write_text(PROGRAM)
    command = [OPT.with_name(f"minimlir-{words[0]}"), "in.mlir", *words[1:], "--load-plugin", "plugin.py"]
    done = subprocess.run(command, cwd=tmp_path, text=True, capture_output=True)
    assert done.returncode == status
    assert expected in done.stdout + done.stderr
