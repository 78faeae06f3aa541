"""`minimlir-check` in CI and in a bug hunt: statuses, parts, and each pass of a pipeline."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import indent

import pytest

import minimlir
from minimlir.cli import check

needs_mlir = pytest.mark.skipif(shutil.which("mlir-opt-22") is None, reason="needs mlir-opt-22")
PAIRS = Path(__file__).parent.parent / "semantics" / "pairs"
DRIFT = (PAIRS / "tiling-across-diagonal.mlir").read_text().split("// -----")[0]
HOIST = """
from minimlir.dialects import arith, scf
from minimlir.plugins import Pass


def hoist(root, setting):
    for op in root.walk():
        if isinstance(op, HOISTED) and isinstance(loop := op.parent_op, scf.For):
            op.detach()
            loop.parent_block.insert(op, loop)


HOIST = Pass("hoist", "Hoist without asking", hoist)
"""
SHIFT = "%one = arith.constant 1 : i8\n  %r = arith.shli %a, %one"
LOOP = """func.func @f(%n: index, %a: i32, %b: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %a) -> i32 {
    %p = arith.muli %a, %b : i32
    %q = arith.divui %a, %b : i32
    %t = arith.addi %p, %q : i32
    %s = arith.addi %sum, %t : i32
    scf.yield %s : i32
  }
  return %r : i32
}
"""


def function(name, op="addi", visibility=""):
    body = f"  %r = arith.{op} %a, %a : i8\n  return %r : i8"
    return f"func.func {visibility} @{name}(%a: i8) -> i8 {{\n{body}\n}}\n"


def module(text):
    return f"module {{\n{indent(text, '  ')}}}\n"


def dump(title, text, moment="After"):
    return f"// -----// IR Dump {moment} {title} //----- //\n{text}\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)

    def run(*words, **files):
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        return check.main(list(words)), *capfd.readouterr()

    return run


def test_the_last_line_counts_and_strict_fails_on_what_was_not_checked(run):
    status, out, _ = run("a", "b", a=function("f") + function("g"), b=function("f"))
    assert (status, out.splitlines()[-1]) == (0, "2 functions: 1 proved, 0 tested, 0 differ, 1 not checked")
    assert run("a", "b", "--strict")[0] == 3
    assert run("a", "b", "--strict", "--function", "@f")[0] == 0
    assert run("a", "b", "--strict", b=function("f", "muli"))[0] == 1


def test_files_without_a_common_function_are_bad_input(run):
    status, out, err = run("a", "b", a=function("f"), b=function("g"))
    assert (status, out) == (2, "")
    assert "no function with a body in common" in err


def test_one_file_holds_source_and_target(run):
    text = function("src") + function("tgt") + function("src_b", "ori") + function("tgt_b", "xori")
    status, out, _ = run("a", "--json", a=text)
    found = [(each["function"], each["status"]) for each in json.loads(out)]
    assert (status, found) == (1, [("src", "proved"), ("src_b", "differs")])
    assert [each.status for each in minimlir.check(minimlir.parse(text), function="tgt_b")] == ["differs"]


def test_parts_are_compared_one_by_one(run):
    first, second = (f"{function('f')}// -----\n{function('f', op)}" for op in ("addi", "muli"))
    status, out, _ = run("a", "b", "--split-input-file", a=first, b=second)
    assert status == 1
    assert out.startswith("a:1: @f: proved\na:5: @f: differs")
    assert "has 2 parts, but the second has 1" in run("a", "b", "--split-input-file", b=function("f"))[2]
    status, out, err = run("a", "b", "--split-input-file", b=f"{function('f')}// -----\nfunc.func @f(")
    assert (status, out[:15], err[:4]) == (2, "a:1: @f: proved", "b:6:")


def test_python_takes_the_options_of_the_command():
    def statuses(*programs, **options):
        return [verdict.status for verdict in minimlir.check(*programs, **options)]

    doubled, shifted = function("src"), function("tgt").replace("%r = arith.addi %a, %a", SHIFT)
    assert statuses(doubled + shifted) == ["proved"]
    assert statuses(doubled + shifted, each_width=True) == ["differs"]  # One bit cannot be shifted by 1.
    (tested,) = minimlir.check(doubled + shifted, solver_limit=0, inputs=3, seed=7)
    assert (tested.status, tested.inputs) == ("tested", 3)
    assert statuses(LOOP, LOOP, max_steps=1) == ["not checked"]
    with pytest.raises(ValueError, match="negative"):
        minimlir.check(LOOP, LOOP, inputs=-1)
    parts = f"{LOOP}// cut\n{LOOP}"
    assert statuses(parts, parts, split_input_file="// cut") == ["proved"] * 2
    unknown = f"toy.thing @t\n{LOOP}"
    assert statuses(unknown, unknown, keep_unknown_ops=True) == ["proved"]
    patterns = (Path(__file__).parents[2] / "examples" / "identities.mlir").read_text()
    assert statuses(patterns, function="absorb_or") == ["proved"]


def test_a_pipeline_that_changes_nothing_says_so(run):
    files = {"a": function("f"), "log": dump("CSE (cse)", module(function("f")))}
    expected = 0, "no pass changed any function, so nothing was compared\n", ""
    assert run("--each-pass", "--strict", "a", "log", **files) == expected


def test_a_log_of_single_functions_is_followed(run):
    caller = "func.func @f(%a: i8) -> i8 {\n  %r = call @g(%a) : (i8) -> i8\n  return %r : i8\n}\n"
    log = [
        dump("First (first)", caller),
        dump("First (first)", function("g")) + "in.mlir:1:1: warning: between two dumps\n",
        dump("Harmless (harmless)", caller.replace("  %r", "  %dead = arith.ori %a, %a : i8\n  %r")),
        dump("Wrong (wrong)", function("g", "muli")),
        dump("Later (later)", function("g", "xori")) + "module {\n}\n",
    ]
    status, out, _ = run("--each-pass", "log", "--save-pair=found", log="".join(log))
    assert status == 1
    assert "First (first): @f: not checked: the log does not show it before this pass" in out
    assert "Harmless (harmless): @f: proved" in out
    assert out.splitlines()[-2] == "the first pass that differs is Wrong (wrong)"
    assert run("found/before.mlir", "found/after.mlir", "--function=g")[0] == 1
    assert (
        "differs is First (first)"
        in run("--each-pass", "in", "log", **{"in": caller + function("g", "ori")})[1]
    )


def test_a_dump_that_cannot_be_read_is_not_checked_and_hides_no_fault(run):
    texts = [function("f"), "other.func @f()\n", function("f", "muli")]
    log = "".join([dump(title, module(text)) for title, text in zip("ABC", texts)])
    status, out, _ = run("--each-pass", "log", log=log)
    assert status == 1
    assert "B: not checked: its dump cannot be read: log:" in out
    assert "the first pass that differs is B or C" in out


def test_a_private_function_may_be_fitted_to_its_calls(run):
    caller = """func.func @f() -> i8 {
      %c = arith.constant 2 : i8
      %r = call @g(%c) : (i8) -> i8
      return %r : i8
    }
"""

    def status_after(op):
        texts = [module(caller + function("g", each, "private")) for each in ("addi", op)]
        return run("--each-pass", "log", log=dump("P", texts[0], "Before") + dump("P", texts[1]))[0]

    assert (status_after("muli"), status_after("xori")) == (0, 1)


def test_our_own_command_is_followed_and_its_failure_is_shown(run):
    command = [sys.executable, "-c", "from minimlir.cli.opt import run; run()"]
    status, out, _ = run(
        "--each-pass", "--", *command, "a", "--cse", "--canonicalize", a=function("f", "subi")
    )
    assert (status, out.splitlines()[0]) == (0, "Canonicalizer (canonicalize): @f: proved")
    status, _, err = run("--each-pass", "--", *command, "a", "--cse", a="func.func @f(")
    assert status == 2
    assert "a:1:" in err
    assert "the command ended with status 1" in err


@needs_mlir
def test_the_pass_that_miscompiles_is_named(run):
    command = ["mlir-opt-22", "a", "--canonicalize", "--affine-loop-tile=tile-size=32", "--lower-affine"]
    status, out, _ = run("--each-pass", "--", *command, a=DRIFT)
    assert (status, out.splitlines()[-2]) == (
        1,
        "the first pass that differs is AffineLoopTiling (affine-loop-tile)",
    )
    done = subprocess.run(
        [*command, "--mlir-print-ir-after-all"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    assert "differs is AffineLoopTiling" in run("--each-pass", "log", log=done.stdout.decode())[1]


@pytest.mark.parametrize(
    ("hoisted", "status", "message"),
    [
        ("arith.DivUI", 1, "the pass 'hoist' changes what @f computes"),
        ("arith.MulI", 0, "1 rewrite: 0 proved, 1 tested"),
    ],
)
def test_a_pass_without_rules_is_verified(tmp_path, capfd, hoisted, status, message):
    (plugin := tmp_path / f"hoist_{status}.py").write_text(HOIST.replace("HOISTED", hoisted))
    (source := tmp_path / "loop.mlir").write_text(LOOP)
    program = "from minimlir.cli.opt import run; run()"
    words = [source, "--load-plugin", plugin, "--hoist", "--verify-rewrites"]
    done = subprocess.run([sys.executable, "-c", program, *words], capture_output=True, text=True)
    assert done.returncode == status
    assert message in done.stderr
