"""What a new user gets wrong is named, with the way to put it right."""

from pathlib import Path

import pytest

import minimlir
from minimlir.dialects import arith
from minimlir.ir import I32, IntegerAttr

TEXT = "func.func @f(%x: i32, %y: i32) -> i32 { %r = arith.remui %x, %y : i32  return %r : i32 }"


@pytest.mark.parametrize(
    ("outcome", "cause"),
    [
        (lambda op: True, "True; return None for no match"),
        (lambda op: False, "False; return None for no match"),
        (lambda op: "x", "'x' where a value, an attribute or an int is expected"),
        (lambda op: [op.lhs, op.rhs], "2 replacements for 'arith.remui', which needs 1"),
        (lambda op: (), "0 replacements"),
        (lambda op: op.result, "a result of the op that it is to replace"),
        (lambda op: arith.AndI(op.lhs, op.rhs).result, "a result of 'arith.andi', which is in no block"),
        (
            lambda op: arith.AndI(op.lhs, arith.Constant(IntegerAttr(7, I32)).result),
            "an op that uses a result of 'arith.constant', which is in no block",
        ),
    ],
)
def test_a_result_that_cannot_be_applied_names_the_rule(outcome, cause):
    @minimlir.pattern
    def mine(op: arith.RemUI, rw):
        return outcome(op)

    with pytest.raises(minimlir.IRError) as caught:
        minimlir.canonicalize(minimlir.parse(TEXT), extra_patterns=[mine])
    assert str(caught.value).startswith(f"<string>:1:46: error: the pattern 'mine' returned {cause}")
    assert __file__ in str(caught.value)


def test_a_bool_stands_for_an_i1():
    @minimlir.fold
    def always(op: arith.CmpI):
        return True

    module = minimlir.parse(
        "func.func @f(%x: i8, %y: i8) -> i1 { %r = arith.cmpi eq, %x, %y : i8  return %r : i1 }"
    )
    minimlir.canonicalize(module, extra_patterns=[always])
    assert "arith.constant true" in str(module)


def test_a_root_must_be_an_op_class():
    def mine(op: int, rw):
        return None

    with pytest.raises(TypeError, match="'op' of mine must be annotated with an op class"):
        minimlir.pattern(mine)
    with pytest.raises(TypeError, match="takes no op class"):
        minimlir.pattern(arith.RemUI)


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: minimlir.parse(Path("a.mlir")), TypeError, "parse_file takes a path"),
        (lambda: minimlir.parse("tests/a.mlir"), minimlir.IRError, "parse_file reads a file"),
        (lambda: minimlir.canonicalize(TEXT), TypeError, "such as parse returns, found str"),
        (lambda: minimlir.run_pipeline(TEXT, "cse"), TypeError, "such as parse returns, found str"),
        (lambda: minimlir.canonicalize(minimlir.parse(""), extra_patterns=[len]), TypeError, "@pattern"),
        (
            lambda: minimlir.canonicalize(minimlir.parse(""), region_simplify="x"),
            minimlir.PipelineError,
            "'normal'",
        ),
    ],
)
def test_a_wrong_argument_is_named(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()
