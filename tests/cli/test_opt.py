"""minimlir-opt's conventions: flags, files and exit statuses."""

import os
import re
import sys
from pathlib import Path

import pytest

import minimlir
from minimlir.cli.opt import FLAGS
from minimlir.passes.table import PASSES

GOOD = "func.func @f(%x: i32) -> i32 {\n  %0 = arith.andi %x, %x : i32\n  return %0 : i32\n}\n"
FOLDED = "module {\n  func.func @f(%arg0: i32) -> i32 {\n    return %arg0 : i32\n  }\n}\n\n"
BAD = "func.func @f() -> i32 {\n  return\n}\n"
RICH = """func.func @f(%i: index) -> (index, tensor<3xi8>) {
  %0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
  %1 = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  return %0, %1 : index, tensor<3xi8>
}
"""


@pytest.mark.parametrize(
    "line",
    [
        "minimlir-opt in.mlir --canonicalize",
        "minimlir-opt -canonicalize - < in.mlir",
        "minimlir-opt --canonicalize -o - < in.mlir",
        "minimlir-opt -o=out --canonicalize -- in.mlir && cat out",
        "minimlir-opt in.mlir --canonicalize -o in.mlir && cat in.mlir",
    ],
)
def test_ways_in_and_out(line, shell, folder):
    (folder / "in.mlir").write_text(GOOD)
    assert shell(line) == (0, FOLDED, "")


@pytest.mark.parametrize(
    ("flag", "shown"),
    [
        ("--mlir-print-op-generic", '"affine.apply"(%arg0)'),
        ("--mlir-print-op-generic=false", "affine.apply #map(%arg0)"),
        ("--mlir-print-local-scope", "affine.apply affine_map<(d0) -> (d0 + 1)>"),
        ("--mlir-print-debuginfo", 'loc("in.mlir":2:8)'),
        ("--mlir-print-skip-regions", "module {...}"),
        ("--mlir-elide-elementsattrs-if-larger=2", "dense_resource<__elided__>"),
        ("--mlir-elide-elementsattrs-if-larger=3", "dense<[1, 2, 3]>"),
    ],
)
def test_printing_flags(flag, shown, opt):
    assert shown in opt(RICH, flag).out


@pytest.mark.parametrize(
    "flag",
    [
        "--mlir-disable-threading",
        "--mlir-print-assume-verified",
        "--mlir-print-op-on-diagnostic=false",
        "--mlir-print-stacktrace-on-diagnostic",
        "--verify-each=0",
        "--verify-roundtrip",
        "--pass-pipeline=",
    ],
)
def test_flags_that_leave_the_output_alone(flag, opt):
    assert opt(GOOD, flag, "--canonicalize") == (0, FOLDED, "")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--canonicalise"], "did you mean '--canonicalize'?"),
        (["other.mlir"], "expected one input file, found 2"),
        (["-o"], "'-o' needs a value"),
        (["--verify-each=maybe"], "true or false, not 'maybe'"),
        (["--explain=xml"], "text or json, not 'xml'"),
        (["--mlir-elide-elementsattrs-if-larger=-1"], "needs a number"),
        (["--mlir-print-ir-after=csee"], "did you mean 'cse'?"),
        (["--canonicalize=topdown=true"], "did you mean 'top-down'?"),
        (["--canonicalize=max-iterations=many"], "cannot be 'many'"),
        (["--canonicalize=region-simplify=false"], "cannot be 'false'"),
        (["--canonicalize=disable-patterns=dead-opp"], "did you mean 'dead-op'?"),
        (["--canonicalize=enable-patterns=extra"], "did you mean 'extras'?"),
        (["--why-not=dead-opp"], "did you mean 'dead-op'?"),
        (["--list-patterns=arith.adi"], "did you mean 'arith.a"),
        (["--pass-pipeline=canonicalize"], "expected a pipeline such as"),
        (["--pass-pipeline=builtin.module(cse"], "balanced parentheses"),
        (["--pass-pipeline=builtin.module(inlne)"], "there is no pass 'inlne'"),
        (["--pass-pipeline=builtin.module(cse)", "--cse"], "cannot be combined"),
    ],
)
def test_a_wrong_call_gives_the_usage(words, cause, opt):
    status, out, err = opt(GOOD, *words)
    assert (status, out) == (2, "")
    assert err.startswith("usage: minimlir-opt") and cause in err


@pytest.mark.parametrize(
    ("pipeline", "cause"),
    [("func.func(cse)", "cannot run on 'builtin.module'"), ("any(func.func(symbol-dce))", "symbol table")],
)
def test_a_pipeline_on_the_wrong_op(pipeline, cause, opt):
    status, _, err = opt(GOOD, "-p", pipeline)
    assert status == 1 and cause in err


def test_limits_of_the_canonicalizer(opt):
    text = """func.func @f(%c: i1, %x: i32) -> i32 {
      cf.br ^a
    ^a:
      cf.br ^b
    ^b:
      return %x : i32
    }"""
    assert opt(text, "--canonicalize=max-iterations=1 max-num-rewrites=1").out.count("cf.br") == 1
    assert opt(text, "--canonicalize=test-convergence").status == 0
    status, _, err = opt(text, "--canonicalize=max-iterations=1 test-convergence=true")
    assert status == 1 and "did not converge" in err


def test_unknown_ops_need_a_flag(opt):
    assert opt('"toy.op"() : () -> ()').status == 1
    assert '"toy.op"' in opt('"toy.op"() : () -> ()', "--allow-unregistered-dialect").out
    assert "--keep-unknown-ops" in opt("toy.op 1 2").err
    assert "toy.op 1 2" in opt("toy.op 1 2", "--keep-unknown-ops").out


def test_a_part_that_fails_leaves_the_others(opt):
    status, out, err = opt("// -----\n".join([GOOD, BAD, GOOD]), "--split-input-file", "--canonicalize")
    assert (status, out) == (1, f"{FOLDED}// -----\n// -----\n{FOLDED}")
    assert err.startswith("in.mlir:7:3: error:")


def test_other_split_markers(opt):
    flags = ["--split-input-file=// cut", "--output-split-marker=// glue", "--canonicalize"]
    assert opt(f"{GOOD}// cut\n{GOOD}", *flags).out == f"{FOLDED}// glue\n{FOLDED}"


def test_a_failed_run_leaves_the_output_file(opt, folder):
    (folder / "out").write_text("old")
    assert opt(f"{GOOD}// -----\n{BAD}", "--split-input-file", "-o", "out").status == 1
    assert opt(BAD, "-o", "new").status == 1
    assert (folder / "out").read_text() == "old"
    assert sorted(os.listdir(folder)) == ["in.mlir", "out"]


def test_the_output_file_keeps_its_links_and_mode(opt, folder):
    (folder / "out").write_text("old")
    (folder / "out").chmod(0o600)
    (folder / "link").symlink_to("out")
    opt(GOOD, "--canonicalize", "-o", "link")
    assert (folder / "out").read_text() == FOLDED and (folder / "out").stat().st_mode & 0o777 == 0o600


def test_no_room_for_the_output(shell, folder):
    (folder / "in.mlir").write_text("".join([GOOD.replace("@f", f"@f{n}") for n in range(100)]))
    (folder / "out").write_text("old")
    done = shell("ulimit -f 1; PYTHONDONTWRITEBYTECODE=1 minimlir-opt in.mlir -o out")
    assert done == (1, "", "out: error: File too large\n")
    assert (folder / "out").read_text() == "old"
    assert sorted(os.listdir(folder)) == ["in.mlir", "out"]


def test_files_that_cannot_be_opened(shell):
    assert shell("minimlir-opt none.mlir") == (1, "", "none.mlir: error: No such file or directory\n")
    assert shell(": | minimlir-opt -o no/out") == (1, "", "no/out: error: No such file or directory\n")


def test_a_closed_pipe_ends_quietly(shell, folder):
    (folder / "in.mlir").write_text("".join([GOOD.replace("@f", f"@f{n}") for n in range(3000)]))
    assert shell("minimlir-opt in.mlir | true; echo ${PIPESTATUS[0]}") == (0, "141\n", "")
    line = "minimlir-opt in.mlir --canonicalize --explain 2>&1 | true; echo ${PIPESTATUS[0]}"
    assert shell(line) == (0, "141\n", "")


def test_information(command):
    assert re.fullmatch(
        rf"minimlir {minimlir.__version__} \((compiled|plain Python)\)\n", command("opt", "--version").out
    )
    assert "arith,bufferization" in command("opt", "--show-dialects").out
    assert "--symbol-dce" in command("opt", "--list-passes").out
    assert command("opt", "-h") == command("opt", "--help")


@pytest.mark.parametrize("name", ["check", "fuzz", "import_dialect", "reduce", "run", "update_checks"])
def test_each_other_command_tells_its_version(command, name):
    assert command(name, "--version") == (0, f"minimlir {minimlir.__version__}\n", "")
    assert "--version" in command(name, "--help").out


def test_every_flag_is_in_the_help_and_the_manual(command):
    manual = (Path(__file__).parents[2] / "docs/commands.md").read_text(encoding="utf-8")
    shown = command("opt", "--help").out
    for name in [*[flag.name for flags in FLAGS.values() for flag in flags], *PASSES]:
        assert re.search(rf"-{name}(?![\w-])", shown) and re.search(rf"`--?{name}(?![\w-])", manual), name


def test_the_plain_path_loads_nothing_for_watching(shell, folder):
    (folder / "in.mlir").write_text(GOOD)
    run = "opt.main(['in.mlir', '--canonicalize=disable-patterns=extras', '-o', 'out'])"
    script = f"import sys; from minimlir.cli import opt; {run}; print(*sys.modules)"
    loaded = shell(f'"{sys.executable}" -c "{script}"').out.split()
    assert "minimlir.cli.tool" in loaded
    unwanted = r"rich|networkx|json|.*\.(tracing|instruments|pattern_names|merging|semantics|vector)"
    assert [name for name in loaded if re.fullmatch(unwanted, name)] == []
