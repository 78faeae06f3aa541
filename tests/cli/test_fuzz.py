import re
import shutil
from pathlib import Path

import pytest

RULES = Path(__file__).parent.parent / "fuzzing/rules"
PLUG_IN = '''
from minimlir import fold
from minimlir.ir import Op, Result, Value, prop, same_as
from minimlir.ir.codecs import INT64
from minimlir.ir.traits import Pure
from minimlir.semantics import scalar_meaning


class Floor(Op, name="clamp.floor", traits=[Pure]):
    source: Value
    least: int = prop(INT64)
    result = Result(type=same_as("source"))

    syntax = "{source}, {least} {attrs} : {source.type}"


@scalar_meaning
def floor(op: Floor):
    return lambda number: max(number, op.least)


@fold
def floor_of_floor(op: Floor):
    """The inner one has done it all."""
    return op.source if isinstance(op.source.producer, Floor) else None
'''
# It takes `divsi` for `divui`, and can crash on an empty axis.
TOOL = """sed -e 's/arith.divsi/arith.divui/' "${@: -1}"
[[ $1 == --crash ]] && grep -q 'x0x\\|<0x' "${@: -1}" && kill -SEGV $$
exit 0
"""


@pytest.fixture(autouse=True)
def files(folder):
    right = (RULES / "min-with-zero.py").read_text()
    (folder / "right.py").write_text(right)
    (folder / "wrong.py").write_text(re.sub(r"(?m)^.*# needed\n", "", right))
    (folder / "tool.sh").write_text(TOOL)
    shutil.copy(RULES / "min-with-zero.mlir", "test.mlir")


def test_a_finding_comes_with_a_lit_test_that_fails_until_the_rule_is_mended(shell, folder):
    status, out, _ = shell("minimlir-fuzz test.mlir --load-plugin wrong.py --jobs 2 --save-tests found")
    assert status == 1 and "error: 'min-with-zero' changes a result\ncounterexample: for %arg0 = -1" in out
    test = (folder / "found/min-with-zero.mlir").read_text()
    line = test.splitlines()[0].removeprefix("// RUN: ").replace("%s", "found/min-with-zero.mlir")
    assert "tensor.dim" not in test and "%S/../wrong.py" in line
    assert shell(line.replace("%S", "found")).status == 1
    assert shell(line.replace("%S/../wrong", "right")).status == 0


def test_a_right_rule_is_counted(shell):
    status, out, err = shell("minimlir-fuzz test.mlir --load-plugin right.py --budget 200 --strict")
    assert (status, err) == (0, "")
    assert re.fullmatch(
        r"min-with-zero: fired \d+ times in \d+ variants: \d+ proved, .*; all lines ran\n", out
    )


def test_the_properties_of_a_plug_in_s_op_are_varied(shell, folder):
    (folder / "clamp.py").write_text(PLUG_IN)
    body = "%0 = clamp.floor %x, 7 : i64\n%1 = clamp.floor %0, 3 : i64\nreturn %1 : i64"
    (folder / "test.mlir").write_text(f"func.func @f(%x: i64) -> i64 {{\n{body}\n}}")
    status, out, _ = shell("minimlir-fuzz test.mlir --load-plugin clamp.py --jobs 1")
    inner, outer = map(int, re.findall(r"clamp.floor %\w+, (-?\d+)", out)[:2])
    assert status == 1 and inner < outer


def test_a_rule_that_never_fires_fails_only_if_strict(command):
    words = "test.mlir", "--rule", "add-zero", "--budget=20"
    status, _, err = command("fuzz", *words)
    assert status == 0 and "warning: 'add-zero' never fired" in err
    assert command("fuzz", *words, "--strict").status == 1


def test_a_fault_of_another_tool_is_reported_once(command):
    test = str(RULES / "quotient-of-product.mlir")
    status, out, _ = command("fuzz", test, "--opt", "bash tool.sh", "--budget=150", "--jobs=1")
    assert status == 1 and out.count("error: 'bash tool.sh' changes a result") == 1
    assert "// RUN: bash tool.sh %s | minimlir-check %s -" in out and "arith.muli" not in out


def test_a_crash_is_traced_to_its_variant(command):
    test = str(RULES / "slice-of-same-type.mlir")
    status, out, _ = command("fuzz", test, "--opt", "bash tool.sh --crash", "--budget=150", "--jobs=1")
    assert status == 1 and "error: 'bash tool.sh --crash' crashes" in out


@pytest.mark.skipif(not shutil.which("mlir-opt-22"), reason="needs mlir-opt-22")
def test_mlir_opt_takes_a_scalable_axis_for_a_unit_one(command):
    test = str(RULES / "reduction-of-one.mlir")
    status, out, _ = command("fuzz", test, "--opt", "mlir-opt-22 --canonicalize", "--budget=600", "--jobs=1")
    assert status == 1 and "vector<[1]x" in out


def test_progress_on_a_terminal(on_terminal):
    assert "━" in on_terminal("minimlir-fuzz test.mlir --load-plugin right.py --budget 20")


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ([], 2, "expected a test file"),
        (["test.mlir"], 2, "expected a plug-in with rules, --rule or --opt"),
        (["test.mlir", "--rule", "add-zeor"], 2, "did you mean 'add-zero'"),
        (["right.py", "--rule", "add-zero"], 1, "right.py:1:1: error:"),
        (["test.mlir", "--opt", "echo no such pass >&2; false"], 1, "note: no such pass"),
    ],
)
def test_refusals(words, status, cause, command):
    done = command("fuzz", *words)
    assert (done.status, done.out) == (status, "") and cause in done.err


def test_a_pdl_pattern_is_searched_and_named_in_the_lit_test(shell, folder):
    (folder / "wrong.mlir").write_text("""pdl.pattern @no_division : benefit(9) {
      %x = operand
      %y = operand
      %type = type
      %op = operation "arith.divsi"(%x, %y : !pdl.value, !pdl.value) -> (%type : !pdl.type)
      rewrite %op {
        replace %op with (%x : !pdl.value)
      }
    }""")
    body = "%c = arith.constant 1 : i8\n%0 = arith.divsi %x, %c : i8\nreturn %0 : i8"
    (folder / "test.mlir").write_text(f"func.func @f(%x: i8) -> i8 {{\n{body}\n}}")
    status, out, _ = shell("minimlir-fuzz test.mlir --load-patterns wrong.mlir --jobs 1")
    assert status == 1 and re.search(
        r"RUN: minimlir-opt %s --load-patterns \S+wrong.mlir --canonicalize", out
    )
