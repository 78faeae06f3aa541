"""`minimlir-run` and `minimlir-check`."""

import json
import subprocess
import sys

import pytest

from minimlir.cli import check, run

SCALE = """func.func @scale(%m: memref<?xf32, strided<[?], offset: ?>>, %i: index, %by: f32) -> f32 {
  %old = memref.load %m[%i] : memref<?xf32, strided<[?], offset: ?>>
  %new = arith.mulf %old, %by : f32
  memref.store %new, %m[%i] : memref<?xf32, strided<[?], offset: ?>>
  return %old : f32
}
"""


@pytest.fixture
def command(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.mlir").write_text(SCALE)
    (tmp_path / "b.mlir").write_text(SCALE.replace("return %old", "return %new"))
    (tmp_path / "bad.mlir").write_text("func.func @f( {")
    return lambda module, *words: (module.main(list(words)), *capfd.readouterr())


@pytest.mark.parametrize("memory", ["[1, 2.5]", "[1, 2.5] (strides [3], offset 1)"])
def test_run_takes_arguments_and_prints_results(command, memory):
    done = command(run, "a.mlir", "--entry", "scale", memory, "1", "-2", "--print-memory")
    assert done == (0, f"2.5\n%arg0 = {memory.replace('1, 2.5', '1.0, -5.0')}\n", "")


def test_run_shows_where_behaviour_is_undefined(command):
    status, _, err = command(run, "a.mlir", "--entry=scale", "3:0", "3", "1")
    assert status == 1
    assert err.startswith("a.mlir:2:10: error: undefined behaviour: index 3 is out of bounds for size 3\n")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "no function 'main'"),
        (["--entry=scale", "[1]"], "but 1 ARGs"),
        (["--entry=scale", "[[1], 2]", "0", "1"], "argument 0"),
        (["--entry=scale", "[[1]]", "0", "1"], "the rank is 2"),
        (["--entry=scale", "7", "0", "1"], "sizes are not given"),
        (["--entry=scale", "[1]", "0.5", "1"], "'0.5' is not a number of type 'index'"),
        (["--entry=scale", "[1]", str(2**64), "1"], "does not fit"),
        (["--entry=scale", "99999999999:0", "0", "1"], "too many"),
        (["--vscale=0"], "at least 1"),
    ],
)
def test_run_refuses_a_wrong_call(command, words, cause):
    status, out, err = command(run, "a.mlir", *words)
    assert (status, out) == (2, "")
    assert cause in err


def test_run_knows_the_printing_functions_of_the_runner(command, tmp_path):
    (tmp_path / "print.mlir").write_text("""
        memref.global @g : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
        func.func private @printMemrefI32(memref<*xi32>)
        func.func @main() {
          %g = memref.get_global @g : memref<2x2xi32>
          %u = memref.cast %g : memref<2x2xi32> to memref<*xi32>
          call @printMemrefI32(%u) : (memref<*xi32>) -> ()
          return
        }""")
    assert command(run, "print.mlir")[1].endswith("strides = [2, 1] data = \n[[1,   2], \n [3,   4]]\n")


def test_check_passes_with_0(command):
    assert command(check, "a.mlir", "a.mlir") == (
        0,
        "@scale: proved\n1 function: 1 proved, 0 tested, 0 differ, 0 not checked\n",
        "",
    )


def test_a_counterexample_can_be_run(command):
    status, out, _ = command(check, "a.mlir", "b.mlir", "--json")
    (verdict,) = json.loads(out)
    assert (status, verdict["function"], verdict["status"]) == (1, "scale", "differs")
    found = verdict["counterexample"]
    for file, side in ("a.mlir", "before"), ("b.mlir", "after"):
        assert command(run, file, "--entry=scale", *found["arguments"])[1] == f"{found[side]}\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["a.mlir", "bad.mlir"], "bad.mlir:1:"),
        (["missing.mlir", "a.mlir"], "cannot read 'missing.mlir'"),
        (["a.mlir"], "expected the functions @src and @tgt"),
        ([], "expected two input files"),
        (["a.mlir", "a.mlir", "--function=other"], "there is no function @other"),
        (["a.mlir", "a.mlir", "--rtol=small"], "need a number"),
        (["a.mlir", "a.mlir", "--atol=-1"], "not negative"),
        (["a.mlir", "a.mlir", "--index-bitwidth=16"], "32 or 64 bits"),
        (["--each-pass", "a.mlir"], "holds no dump"),
        (["--each-pass", "--", "./missing-opt"], "cannot run './missing-opt'"),
        (["a.mlir", "a.mlir", "--inputs=many"], "needs a number"),
    ],
)
def test_check_refuses_bad_input_with_2(command, words, cause):
    status, out, err = command(check, *words)
    assert (status, out) == (2, "")
    assert cause in err


def test_check_shows_progress_on_a_terminal(command, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    status, _, err = command(check, "a.mlir", "a.mlir")
    assert status == 0
    assert "checking" in err


def test_verdicts_do_not_depend_on_the_process(command, monkeypatch):
    def in_new_process(hash_seed):
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
        program = "from minimlir.cli.check import run; run()"
        return subprocess.run(
            [sys.executable, "-c", program, "a.mlir", "b.mlir"], capture_output=True, text=True
        ).stdout

    assert in_new_process("1") == in_new_process("2") == command(check, "a.mlir", "b.mlir")[1]
