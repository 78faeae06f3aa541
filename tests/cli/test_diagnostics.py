"""How errors and warnings are shown, and `--verify-diagnostics` where it must fail."""

import pytest

BAD = "func.func @f() -> i32 {\n\treturn // [bold]\n}\n"
OLD = "func @f(%x: i32) {\n  %0 = OP %x, %x : i32\n  return\n}\n"


def test_an_error_shows_its_line_and_a_caret(opt):
    status, out, err = opt(BAD)
    head, line, caret, note, *_ = err.splitlines()
    assert (status, out, line, caret) == (1, "", "\treturn // [bold]", "\t^")
    assert head.startswith("in.mlir:2:2: error: 'func.return' op") and note.startswith("in.mlir:1:1: note:")
    assert "note:" not in opt(BAD, "--mlir-disable-diagnostic-notes").err


def test_a_long_line_is_cut_around_the_caret(opt):
    _, line, caret = opt(f"{' ' * 5000}nonsense{' ' * 5000}").err.splitlines()
    assert len(line) < 300 and line[len(caret) - 1 :].startswith("nonsense")


def test_colour_on_a_terminal_and_no_markup(on_terminal, folder):
    (folder / "in.mlir").write_text(BAD)
    shown = on_terminal("minimlir-opt in.mlir")
    assert "\x1b[1;31merror: " in shown and "return // [bold]" in shown


def test_one_warning_for_all_parts_of_a_file(opt):
    text = "// -----\n".join([OLD.replace("OP", name) for name in ("addi", "muli", "addi")])
    status, _, err = opt(text, "--split-input-file")
    assert status == 0 and err.count("warning:") == 1
    assert err.count("arith.addi") == err.count("arith.muli") == 1
    assert opt(text, "--split-input-file", "--mlir-diagnostic-verbosity-level=errors").err == ""


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (BAD, "in.mlir:2:2: error: unexpected error: 'func.return' op"),
        ("// expected-error {{gone}}", 'in.mlir:1:4: error: expected error "gone" was not produced'),
        (f"// expected-error @+1 {{{{returns}}}}\n{BAD}", "unexpected error"),
        (f"// expected-error @+2 {{{{ret.rns}}}}\n{BAD}", "unexpected error"),
        (f"// expected-warning @+2 {{{{returns}}}}\n{BAD}", 'expected warning "returns" was not produced'),
        ("// expected-error-re {{a{{(}}}}", "bad regular expression"),
        (OLD.replace("OP", "addi"), "unexpected warning: upgraded"),
    ],
)
def test_unmet_expectations(text, complaint, opt):
    status, _, err = opt(text, "--verify-diagnostics")
    assert status == 1 and complaint in err


def test_only_expected(opt):
    assert opt(BAD, "--verify-diagnostics=only-expected") == (0, "", "")
    assert opt("// expected-error {{gone}}", "--verify-diagnostics=only-expected").status == 1
