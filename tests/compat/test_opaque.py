"""The edges of `keep_unknown_ops`: where an op ends, and what cannot be told."""

import pytest

import minimlir
from minimlir.compat.opaque.text import OpaqueOp


def read(text):
    return minimlir.parse(text, keep_unknown_ops=True)


def in_function(body):
    return f"func.func @f(%a: i32) {{\n{body}\n  return\n}}"


@pytest.mark.parametrize(
    ("body", "names"),
    [
        ("toy.a %a %b = toy.b", ["toy.a", "toy.b"]),
        ("toy.a\ntoy.b", ["toy.a", "toy.b"]),
        ("toy.a %a\n  with %a\n  : i32", ["toy.a"]),
        ("toy.a applies toy.add across [0]", ["toy.a"]),
        ("toy.a kind =\n  toy.add", ["toy.a"]),
        ("toy.a [\n  toy.b\n]", ["toy.a"]),
        ('toy.a "}" // {\ntoy.b', ["toy.a", "toy.b"]),
        ('toy.a\n%b = "toy.b"() : () -> i32\ntoy.c %b', ["toy.a", "toy.c"]),
        ("toy.a (%i) { toy.end }", ["toy.a", "toy.end"]),
    ],
)
def test_where_an_op_ends(body, names):
    assert [op.name for op in read(in_function(body)).walk() if isinstance(op, OpaqueOp)] == names


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("toy.a %typo", "'%typo' is not defined"),
        ("toy.a #map", "the alias '#map' is not defined"),
        ("toy.a (%a]", "expected '\\)', found '\\]'"),
        ('toy.a "open', "this string is not closed"),
        ("toy.a ^nowhere", "the block '\\^nowhere' is not defined"),
        ("arith.addd %a, %a : i32", "did you mean 'arith.add"),
        ("%b = toy.b\n%c = arith.negf %b : f32\n%d = arith.negf %b : f64", "is used as 'f64'"),
    ],
)
def test_mistakes_are_still_found(body, cause):
    with pytest.raises(minimlir.IRError, match=cause):
        read(in_function(body))


def test_a_name_that_may_be_a_use_or_a_definition_is_refused():
    with pytest.raises(minimlir.IRError, match=r"cannot tell if 'toy\.on' defines '%clock'"):
        read("toy.on %clock {\n  toy.tick\n}\n%clock = toy.clock")


def test_a_region_that_breaks_our_rules_stays_text():
    text = """toy.module {
  func.func private @g()
  func.func @f() {
    call @g() : () -> ()
    return
  }
}"""
    module = read(text)
    (warning,) = module.warnings
    assert warning.message.startswith("left the regions of unknown ops as they are: 'func.call' op")
    assert str(module) == "module {\n  " + text.replace("\n", "\n  ") + "\n}\n"


def test_the_same_line_is_read_anew_inside_an_opaque_op():
    module = read("func.func @f() {\n  return\n}\ntoy.func @g() {\n  return\n}\n")
    assert [op.name for op in module.walk() if op.name.endswith("return")] == ["func.return", "return"]


def test_a_symbol_in_opaque_text_is_used():
    module = read("func.func private @used()\nfunc.func private @unused()\ntoy.launch @used")
    minimlir.run_pipeline(module, "builtin.module(symbol-dce)")
    assert "private @used" in str(module)
    assert "@unused" not in str(module)


def test_deep_nests_keep_their_values_apart():
    depth = 200
    opening = "".join(f"toy.loop (%i{level}) {{\n" for level in range(depth))
    text = str(read(opening + f"toy.use %i0, %i{depth - 1}\n" + "}\n" * depth))
    assert f"toy.use %arg0, %arg{depth - 1}\n" in text


@pytest.mark.parametrize("sign", "=<")
def test_an_op_cannot_end_in_a_sign_that_would_take_its_location(sign):
    with pytest.raises(minimlir.IRError, match=f"expected a value after '{sign}'"):
        minimlir.parse(f"toy.op name {sign} ", keep_unknown_ops=True)
