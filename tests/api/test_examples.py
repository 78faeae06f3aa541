"""Each example runs by the command in its docstring."""

import ast
import os
import subprocess
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run(name):
    docstring = ast.get_docstring(ast.parse((ROOT / "examples" / name).read_text()))
    command = docstring.splitlines()[-1].removeprefix("    ").removeprefix("pip install xdsl && ")
    environment = os.environ | {"PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])}
    return subprocess.run(command, shell=True, cwd=ROOT, env=environment, text=True, capture_output=True)


def test_the_wrong_pattern_is_caught():
    done = run("halve_wrong.py")
    assert done.returncode == 1
    assert "the pattern 'halve-by-shift' changes what @halve computes" in done.stderr
    assert "%arg0 = -1" in done.stderr


def test_the_right_pattern_is_proved():
    done = run("halve_right.py")
    assert done.returncode == 0
    assert "arith.shrui %arg0, %c1_i32" in done.stdout
    assert "0 not checked" in done.stderr


def test_the_dialect_joins_the_alias_pass():
    text = run("nvgpu.py").stdout
    assert "memref.subview" not in text
    assert "nvgpu.device_async_copy %arg0[%arg2, %arg3, %arg4], %arg1[%c0, %c0], 8 {bypassL1}" in text
    assert "nvgpu.ldmatrix %arg0[%arg1, %0, %c0] {numTiles = 4 : i32, transpose = false}" in text


def test_the_copy_indexes_the_axes_that_the_strides_name():
    text = (ROOT / "examples/nvgpu.mlir").read_text().replace("%row[%c0, %c0]", "%row[%j, %j]")
    flags = ["--load-plugin", ROOT / "examples/nvgpu.py", "--fold-memref-alias-ops"]
    tool = Path(sysconfig.get_path("scripts"), "minimlir-opt")
    assert "%arg0[%0, %arg3, %1]" in subprocess.check_output([tool, *flags], input=text, text=True)


def test_the_tool_embeds_the_rewriter():
    assert "return %c21_i32" in run("specialize.py").stdout


def test_ir_goes_to_xdsl_and_back():
    pytest.importorskip("xdsl")
    text = run("with_xdsl.py").stdout
    assert "affine.apply" in text
    assert "collapse_shape" not in text


def test_the_polynomial_dialect_is_checked_and_simplified():
    done = run("polynomial.py")
    assert "0 not checked" in done.stderr
    assert "poly.constant #poly.coefficients<1, 3, 4> : !poly.poly<3 x i32>" in done.stdout
    assert "return %c23_i32" in done.stdout
    assert "poly.add" not in done.stdout
    assert "affine.min" not in done.stdout
    assert len((ROOT / "examples/polynomial.py").read_text().splitlines()) <= 150


def polynomial_opt(plugin, *flags, text=None):
    tool = Path(sysconfig.get_path("scripts"), "minimlir-opt")
    text = text or (ROOT / "examples/polynomial.mlir").read_text()
    return subprocess.run([tool, "--load-plugin", plugin, *flags], input=text, text=True, capture_output=True)


def test_code_is_hoisted_out_of_the_polynomial_loop():
    plugin = ROOT / "examples/polynomial.py"
    text = polynomial_opt(plugin, "--loop-invariant-code-motion").stdout
    assert text.index("poly.evaluate") < text.index("poly.repeat") < text.index("affine.min")
    assert polynomial_opt(plugin, text=text).stdout == text


def test_a_wrong_fold_of_polynomials_is_caught(tmp_path):
    source = (ROOT / "examples/polynomial.py").read_text()
    (tmp_path / "wrong.py").write_text(source.replace("not any(known.values)", "not known.values[0]"))
    done = polynomial_opt(tmp_path / "wrong.py", "--canonicalize", "--verify-rewrites")
    assert done.returncode == 1
    assert "the fold 'add-zero-polynomial' changes what @fill computes" in done.stderr
