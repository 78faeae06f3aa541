"""Whole programs, each with the lines that it must print. Those are what LLVM's code for it prints."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

import minimlir
from minimlir.cli import run

HERE = Path(__file__).parent
PROGRAMS = sorted(HERE.glob("programs/*.mlir"))
TRAPS = sorted(HERE.glob("traps/*.mlir"))

LOWERING = [
    "lower-affine",
    "one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}",
    "convert-linalg-to-loops",
    "func.func(lower-vector-multi-reduction)",
    "convert-vector-to-scf",
    "expand-strided-metadata",
    "affine-expand-index-ops",
    "lower-affine",
    "arith-expand",
    "convert-vector-to-llvm",
    "convert-scf-to-cf",
    "convert-to-llvm",
    "reconcile-unrealized-casts",
]
MISCOMPILED_BY_MLIR_22 = {
    "addi-nsw-merge",
    "delinearize-whole-basis",  # For a negative row.
    "dim-of-rank-reduced-subview",
    "false-mod-pattern",
    "index-cast-narrowing",
    "masked-transfer-copy",
    "shape-cast-of-broadcast",
}

needs_llvm = pytest.mark.skipif(
    not (shutil.which("mlir-opt-22") and shutil.which("mlir-runner-22")), reason="MLIR 22 is not installed"
)


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def expected(path):
    return re.findall(r"(?m)^// EXPECT: (.*)$", path.read_text())


def pipe(text, *command):
    return subprocess.run(command, input=text, text=True, capture_output=True, check=True).stdout


@each(PROGRAMS + TRAPS)
def test_prints_what_is_expected(path, capfd):
    assert run.main([str(path)]) == 0
    assert capfd.readouterr().out.splitlines() == expected(path)


@each(PROGRAMS + TRAPS)
def test_prints_the_same_once_canonicalized(path, capfd, tmp_path):
    module = minimlir.parse_file(path)
    minimlir.canonicalize(module, verify=True)
    (tmp_path / "out.mlir").write_text(str(module))
    assert run.main([str(tmp_path / "out.mlir")]) == 0
    assert capfd.readouterr().out.splitlines() == expected(path)


@needs_llvm
@each(PROGRAMS)
def test_llvm_prints_what_is_expected(path):
    runner = Path(shutil.which("mlir-runner-22")).resolve()
    library = next(runner.parent.parent.glob("lib/libmlir_c_runner_utils.*"))
    lowered = pipe(path.read_text(), "mlir-opt-22", f"--pass-pipeline=builtin.module({','.join(LOWERING)})")
    printed = pipe(lowered, runner, "--entry-point-result=void", f"--shared-libs={library}")
    assert printed.splitlines() == expected(path)


@needs_llvm
@each([path for path in TRAPS if path.stem != "extract-slice-dropped-dim"])  # That one it makes invalid.
def test_the_faults_of_mlir_opt_are_found_without_a_main(path):
    kernel = path.read_text().partition("func.func @main")[0]
    (verdict,) = minimlir.check(
        minimlir.parse(kernel), minimlir.parse(pipe(kernel, "mlir-opt-22", "--canonicalize"))
    )
    assert verdict.differs if path.stem in MISCOMPILED_BY_MLIR_22 else verdict.passed
