"""A line that was seen before must mean what it would mean the first time."""

import pytest

import minimlir
from minimlir.dialects import affine, scf


def function(body):
    return f"func.func @f(%m: memref<8x8xf32>, %a: index, %b: index, %c: i1) {{\n{body}\nreturn\n}}\n"


def test_equal_and_unequal_subscripts_are_told_apart():
    lines = [f"%{k} = affine.load %m[%a, %{name}] : memref<8x8xf32>" for k, name in enumerate("abab")]
    loads = minimlir.parse(function("\n".join(lines))).find(affine.Load)
    assert [len(load.operands) for load in loads] == [2, 3, 2, 3]


def test_a_known_line_may_go_on_in_the_next():
    body = "scf.if %c {\n}\nscf.if %c {\n}\nelse {\n}\nscf.if %c {\n}\nscf.if %c {\n} else {\n}"
    conditionals = minimlir.parse(function(body)).find(scf.If)
    assert [len(op.regions[1].blocks) for op in conditionals] == [0, 1, 0, 1]


def test_percent_signs_in_strings_and_comments_are_no_values():
    lines = [f'"toy.print"(%a) {{format = "%{name}"}} : (index) -> () // %b' for name in "ds"]
    prints = minimlir.parse(function("\n".join(lines))).walk()[2:4]
    assert [op.attributes.get("format").value for op in prints] == ["%d", "%s"]


def test_the_types_after_a_region_belong_to_each_op():
    op = '"toy.wrap"(%{}) ({{\n"toy.end"() : () -> ()\n}}) : ({}) -> ()\n'
    module = minimlir.parse(
        function(op.format("a", "index") + op.format("c", "i1") + op.format("b", "index"))
    )
    assert [str(op.operands[0].type) for op in module.walk() if op.name == "toy.wrap"] == [
        "index",
        "i1",
        "index",
    ]


def test_an_error_in_a_repeated_line_points_at_that_line():
    with pytest.raises(minimlir.IRError, match=r"<string>:3:21: error: '%c' is used as 'index'"):
        minimlir.parse(function("%0 = arith.addi %a, %b : index\n%1 = arith.addi %a, %c : index"))


def test_line_breaks_may_stand_between_any_tokens():
    text = function(
        "%0 = scf.for %i = %a to %b step %b iter_args(%x = %a) -> (index) {\nscf.yield %x : index\n}"
    )
    assert minimlir.parse(text.replace(" ", "\n")).is_equivalent(minimlir.parse(text.replace("\n", " ")))
