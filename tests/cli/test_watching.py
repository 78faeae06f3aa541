"""The flags that show what the driver did, and plug-ins on the command line."""

import json
import re

import pytest

TEXT = """func.func @f(%x: i32, %y: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  %sum = arith.addi %same, %y : i32
  return %sum : i32
}
"""
PLUGIN = '''from minimlir import Rewriter, pattern
from minimlir.dialects import arith
from minimlir.passes.base import Pass


@pattern(labels=["mine"])
def add_to_sub(op: arith.AddI, rw: Rewriter):
    """It is [red]wrong[/red]."""
    return arith.SubI(op.lhs, op.rhs)


hello = Pass("hello", "Greet", lambda op, setting, name: print("hello", name), {"name": str})
'''
UNDO = """
@pattern
def sub_to_add(op: arith.SubI, rw: Rewriter):
    return arith.AddI(op.lhs, op.rhs)
"""


@pytest.fixture
def with_plugin(shell, folder):
    """A plug-in stays for the life of a process, so it gets its own."""

    def run(flags, source=PLUGIN):
        (folder / "in.mlir").write_text(TEXT)
        (folder / "mine.py").write_text(source)
        return shell(f"minimlir-opt in.mlir {flags} --load-plugin mine.py")

    return run


def test_explain(opt):
    status, out, err = opt(TEXT, "--canonicalize", "--explain")
    assert (status, out) == opt(TEXT, "--canonicalize")[:2]
    assert err.splitlines() == [
        "in.mlir:3:11: rewrite 1: add-zero on 'arith.addi'",
        "  - %same = arith.addi %x, %zero : i32",
        "  - %sum = arith.addi %same, %y : i32",
        "  + %sum = arith.addi %x, %y : i32",
        "in.mlir:2:11: rewrite 2: dead-op on 'arith.constant'",
        "  - %zero = arith.constant 0 : i32",
    ]


def test_explain_as_json(opt):
    text = TEXT.replace("%y : i32", '%y {tag = "\\"é\\n"} : i32')
    first, second = map(json.loads, opt(text, "--canonicalize", "--explain=json").err.splitlines())
    assert (first["step"], first["rule"], first["kind"], first["op"]) == (1, "add-zero", "fold", "arith.addi")
    assert first["location"] == {"file": "in.mlir", "line": 3, "column": 11}
    assert first["added"] == ['%sum = arith.addi %x, %y {tag = "\\22\\C3\\A9\\0A"} : i32']
    assert (second["rule"], second["added"], second["facts"]) == ("dead-op", [], [])


def test_explain_shortens_a_long_diff(opt):
    uses = "".join([f"  %u{n} = arith.muli %same, %y : i32\n" for n in range(30)])
    err = opt(TEXT.replace("  return", f"{uses}  return"), "--canonicalize", "--explain").err
    assert "  + ... and 19 more\n" in err


def test_explain_covers_other_passes(opt):
    text = TEXT.replace("%same, %y", "%same, %twin").replace(
        "  %sum", "  %twin = arith.addi %zero, %x : i32\n  %sum"
    )
    err = opt(text, "--cse", "--explain").err
    assert "common-subexpression" in err and "+ %sum = arith.addi %same, %same : i32" in err


def test_why_not(opt):
    fired, declined, line = opt(TEXT, "--canonicalize", "--why-not=add-zero").err.splitlines()
    assert fired == "in.mlir:3:11: remark: 'add-zero' fired on 'arith.addi'"
    assert declined == "in.mlir:4:10: remark: 'add-zero' declined 'arith.addi'"
    assert ".py:" in line and ": note: " in line
    assert "never tried" in opt(TEXT, "--canonicalize=disable-patterns=add-zero", "--why-not=add-zero").err


@pytest.mark.parametrize(
    ("subject", "lines"), [("arith.addi", {"3", "4"}), ("4", {"4"}), ("in.mlir:4:10", {"4"})]
)
def test_why_not_on_an_op_or_a_line(subject, lines, opt):
    remarks = [
        line
        for line in opt(TEXT, "--canonicalize", f"--why-not={subject}").err.splitlines()
        if "remark" in line
    ]
    assert {line.split(":")[1] for line in remarks} == lines
    assert "in.mlir:4:10: remark: 'add-zero' declined 'arith.addi'" in remarks and len(remarks) > 3


def test_why_not_counts_lines_of_the_input_and_not_of_locations(opt):
    text = re.sub(r"(arith.addi .*)", r'\1 loc("model.py":70:1)', TEXT)
    assert "model.py:70:1: remark: 'add-zero' declined" in opt(text, "--canonicalize", "--why-not=4").err


def test_why_not_where_nothing_was_tried(opt):
    assert "no rule was tried at line 99" in opt(TEXT, "--canonicalize", "--why-not=99").err
    assert "no rule was tried on 'arith.muli'" in opt(TEXT, "--canonicalize", "--why-not=arith.muli").err
    assert "did you mean 'arith.a" in opt(TEXT, "--canonicalize", "--why-not=arith.adi").err


def test_statistics_add_up_over_parts(opt):
    flags = ["--split-input-file", "--canonicalize", "--cse", "--mlir-pass-statistics"]
    assert [line.split("\t") for line in opt(f"{TEXT}// -----\n{TEXT}", *flags).err.splitlines()] == [
        ["pass", "rule", "fired"],
        ["canonicalize", "add-zero", "2"],
        ["canonicalize", "dead-op", "2"],
        ["canonicalize", "total", "4"],
        ["cse", "total", "0"],
    ]


def test_timing(opt):
    rows = [line.split("\t") for line in opt(TEXT, "--canonicalize", "--mlir-timing").err.splitlines()[1:]]
    assert [row[0] for row in rows] == ["read", "canonicalize", "verify", "print", "rest", "total"]
    assert sum([float(row[1]) for row in rows[:-1]]) == pytest.approx(float(rows[-1][1]), abs=0.001)


def test_dumps_before_all_and_after_one(opt):
    err = opt(TEXT, "--cse", "--canonicalize", "--mlir-print-ir-before-all", "--mlir-print-ir-after=cse").err
    titles = [line.split()[4:6] for line in err.splitlines() if "IR Dump" in line]
    assert titles == [["Before", "CSE"], ["After", "CSE"], ["Before", "Canonicalizer"]]


def test_list_patterns(command):
    head, *rows = [line.split("\t") for line in command("opt", "--list-patterns").out.splitlines()]
    assert head == ["name", "kind", "root op", "labels", "reason"]
    rules = {row[0]: row[1:] for row in rows}
    assert rules["dead-op"][:2] == rules["merge-blocks"][:2] == ["pattern", "any"]
    assert rules["dim-of-collapse-shape"][1:3] == ["memref.dim, tensor.dim", "extras, shaped"]
    assert any("fold-memref-alias-ops" in labels for _, _, labels, _ in rules.values())
    some = command("opt", "--list-patterns=arith.addi").out
    assert "add-zero" in some and "dim-of-collapse-shape" not in some


def test_a_cpp_name_is_ignored_with_one_warning(opt):
    flag = "--canonicalize=disable-patterns=FoldIt,(anonymous::Other,FoldIt"
    status, out, err = opt(f"{TEXT}// -----\n", flag, "--split-input-file")
    assert status == 0 and "arith.constant" not in out
    assert err.count("warning: ignoring") == 2


def test_verify_rewrites_sums_up(opt):
    status, _, err = opt(TEXT, "--canonicalize", "--verify-rewrites")
    assert status == 0 and err.startswith("2 rewrites: 2 proved")


def test_erasing_a_function_is_no_fault(opt):
    assert opt(TEXT.replace("@f", "private @f"), "--symbol-dce", "--verify-rewrites").status == 0


def test_a_gathered_constant_is_explained_at_its_place(opt):
    text = TEXT.replace("  %zero", "  %first = arith.muli %x, %y : i32\n  %zero").replace(
        "%same, %y", "%same, %first"
    )
    assert "in.mlir:3:11: rewrite 3: dead-op" in opt(text, "--canonicalize", "--explain").err


def test_a_plugin_adds_a_pattern_and_a_flag(with_plugin):
    assert "arith.subi" in with_plugin("--canonicalize").out
    assert with_plugin("--hello=name=you --canonicalize=disable-patterns=mine -o out") == (
        0,
        "hello you\n",
        "",
    )


def test_a_wrong_rewrite_is_explained_and_then_refused(with_plugin):
    status, out, err = with_plugin("--canonicalize --explain --verify-rewrites")
    assert (status, out) == (1, "")
    assert err.index("+ %new0 = arith.subi %x, %y") < err.index("error: the pattern 'add-to-sub'")


def test_a_cycle_is_a_warning_or_an_error(with_plugin):
    status, out, err = with_plugin("--canonicalize", PLUGIN + UNDO)
    assert status == 0 and "func.func @f" in out
    assert "warning: stopped rewrites that undo each other: add-to-sub -> sub-to-add" in err
    status, _, err = with_plugin("--canonicalize=test-convergence", PLUGIN + UNDO)
    assert status == 1 and "add-to-sub -> sub-to-add" in err


def test_a_crash_in_a_plugin_is_located_there(with_plugin):
    status, _, err = with_plugin("--canonicalize", PLUGIN.replace("op.rhs", "op.right"))
    assert status == 1 and err.startswith("mine.py:9:") and "AttributeError" in err


def test_styles_on_a_terminal_and_no_markup(with_plugin, on_terminal):
    with_plugin("")
    assert "\x1b[32m  + %sum = " in on_terminal("minimlir-opt in.mlir --canonicalize --explain")
    assert "It is [red]wrong[/red]." in on_terminal("minimlir-opt --load-plugin mine.py --list-patterns=mine")
