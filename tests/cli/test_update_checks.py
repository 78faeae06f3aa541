import re

import pytest

from minimlir.filecheck.directives import directives

RUN = "// RUN: minimlir-opt %s --canonicalize | FileCheck %s\n"
FOLDS = "func.func @f(%x: i32) -> i32 {\n  %0 = arith.andi %x, %x : i32\n  return %0 : i32\n}\n"
AWKWARD = """#map = affine_map<(d0) -> (d0 + 1)>
memref.global constant @g : memref<1x2xi8> = dense<[[1, 2]]>
func.func @"odd name"(%i: index, %c: i1, %m: memref<?xf32>) -> index attributes {a = "{{ %x [[ #map"} {
  %0 = affine.apply #map(%i)
  %1:2 = scf.if %c -> (index, f32) {
    %v = memref.load %m[%0] : memref<?xf32>
    scf.yield %0, %v : index, f32
  } else {
    %v = arith.constant 1.0 : f32
    scf.yield %i, %v : index, f32
  }
  cf.br ^next(%1#0 : index)
^next(%r: index):
  return %r : index
}
"""


@pytest.fixture
def update(command, folder):
    def run(text, status=0):
        (folder / "t.mlir").write_bytes(text.encode())
        done = command("update_checks", "t.mlir")
        assert done.status == status, done.err
        return (folder / "t.mlir").read_bytes().decode(), done.err

    return run


def test_checks_go_between_a_comment_and_its_function(update):
    new, _ = update(f"{RUN}\n// Mine.\n// CHECK-NOT: old\n{FOLDS}".replace("i32\n}", "i32 // CHECK: old\n}"))
    assert new == (
        f"{RUN}\n// Mine.\n"
        "// CHECK-LABEL: func.func @f(\n"
        "// CHECK-SAME:      %[[ARG0:[^ ,:]+]]: i32) -> i32 {\n"
        "// CHECK-NEXT:    return %[[ARG0]] : i32\n"
        "// CHECK-NEXT:  }\n"
        f"{FOLDS}"
    )


@pytest.mark.parametrize("flags", ["", "--mlir-print-op-generic", "--mlir-print-debuginfo"])
def test_what_it_writes_passes_and_stays(flags, update, shell):
    tool = f"minimlir-opt --split-input-file {flags}"
    new, _ = update(f"// RUN: {tool} %s \\\n// RUN: | FileCheck %s\n{AWKWARD}// -----\n{AWKWARD}")
    assert shell(f"{tool} t.mlir | filecheck t.mlir") == (0, "", "")
    assert update(new)[0] == new
    assert (
        shell(f"{tool} t.mlir | sed 's/%arg/%other/g; s/#map\\([ (}}]\\)/#m\\1/' | filecheck t.mlir").status
        == 0
    )
    assert shell(f"{tool} t.mlir | sed 's/yield\\(.*\\)%arg0/yield\\1%arg1/' | filecheck t.mlir").status == 1


def test_a_name_is_captured_again_in_a_sibling_region():
    text = "%c = c\nscf.if %c {\n  %0 = a\n} else {\n  %0 = b\n  use %0, %c\n}"
    patterns = [re.sub(r":\[\^.*?\+", ":", each.pattern) for each in directives(text)]
    assert patterns[4:6] == ["  %[[V0:]] = b", "  use %[[V0]], %[[C]]"]


def test_runs_share_a_prefix_where_they_agree(update, shell):
    runs = [
        ("minimlir-opt --split-input-file --canonicalize", "--check-prefixes=CHECK,FOLD"),
        ("minimlir-opt --split-input-file", "--check-prefix CHECK --check-prefix=KEEP --check-prefix=SPARE"),
    ]
    head = "".join([f"// RUN: {tool} %s | FileCheck %s {prefixes}\n" for tool, prefixes in runs])
    new, _ = update(f"{head}{FOLDS}// -----\nfunc.func private @g()\n")
    assert re.findall(r"(\w+)-LABEL: .*@(\w)", new) == [("FOLD", "f"), ("KEEP", "f"), ("CHECK", "g")]
    assert shell(f"{runs[0][0]} t.mlir | filecheck t.mlir {runs[0][1]}").status == 0
    assert shell(f"{runs[1][0]} t.mlir | filecheck t.mlir --check-prefixes=CHECK,KEEP,SPARE").status == 0
    assert update(new)[0] == new


def test_a_temporary_file_carries_over(update):
    runs = "// RUN: minimlir-opt %s --canonicalize -o %t\n// RUN: cat %t | FileCheck %s\n"
    assert "return %[[ARG0]]" in update(runs + FOLDS)[0]


def test_line_ends_are_kept(update):
    assert update((RUN + FOLDS).replace("\n", "\r\n"))[0] == update(RUN + FOLDS)[0].replace("\n", "\r\n")


def test_checks_of_diagnostics_are_left_alone(update):
    run = "// RUN: minimlir-opt %s --explain 2>&1 | FileCheck %s --check-prefix=WHY\n// WHY: mine\n"
    new, err = update(RUN + run + FOLDS)
    assert re.findall("// WHY.*", new) == ["// WHY: mine"] and "CHECK-LABEL" in new
    assert "t.mlir:2:1: warning: leaving WHY alone" in err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FOLDS, "t.mlir:1:1: error: no RUN line"),
        (f"{RUN}// CHECK: old\nnonsense\n", "t.mlir:1:1: error: this command failed with status 1"),
        (f"{RUN}// RUN: minimlir-opt %s | FileCheck %s\n{FOLDS}", "shares the prefix CHECK"),
    ],
)
def test_a_file_that_cannot_be_updated_stays(text, cause, update):
    new, err = update(text, status=1)
    assert new == text and cause in err


def test_check_only_reports(command, folder):
    (folder / "t.mlir").write_text(RUN + FOLDS)
    assert command("update_checks", "--check", "t.mlir") == (1, "t.mlir: out of date\n", "")
    assert command("update_checks", "t.mlir") == (0, "t.mlir: updated\n", "")
    assert command("update_checks", "--check", "t.mlir") == (0, "", "")


def test_wrong_calls(command):
    assert command("update_checks").status == command("update_checks", "none.mlir").status == 2
    assert "--check" in command("update_checks", "--help").out


@pytest.mark.parametrize("flags", ["--match-full-lines", "--match-full-lines --strict-whitespace"])
@pytest.mark.parametrize("checker", ["filecheck", "FileCheck-22"])
def test_checks_of_full_lines(flags, checker, update, shell):
    if shell(f"command -v {checker}").status:
        pytest.skip(f"needs {checker}")
    new, _ = update(f"// RUN: minimlir-opt %s | {checker} %s {flags}\n{AWKWARD}")
    assert shell(f"minimlir-opt t.mlir | {checker} t.mlir {flags}") == (0, "", "")
    assert shell(f"minimlir-opt t.mlir | sed 's/return.*/& x/' | {checker} t.mlir {flags}").status == 1
    assert update(new)[0] == new


def test_a_directive_inside_a_string_is_part_of_the_program(update):
    text = RUN + 'func.func private @f() attributes {a.source = "x; // CHECK: x"} // CHECK: old\n'
    new, err = update(text, status=1)
    assert new == text and "t.mlir:1:1: error: the new checks would not pass" in err


def test_a_comment_after_a_string_is_one(update):
    line = 'func.func private @f() attributes {a.url = "a://b\\""}'
    assert update(f"{RUN}{line} // Mine. // CHECK: old\n")[0].endswith(f"{line} // Mine.\n")
