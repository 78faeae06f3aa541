"""A line that was seen before must mean what it would mean the first time."""

from itertools import product

import pytest

import minimlir
from minimlir.dialects import affine, scf
from minimlir.ir.memo import without_memos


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


def same_without_memos(text, **options):
    def printed():
        try:
            return minimlir.to_text(minimlir.parse(text, **options), locations=True)
        except minimlir.IRError as error:
            return str(error)

    remembered = printed()
    with without_memos():
        assert printed() == remembered
    return remembered


PLACES = [
    '"a//b.py":1:2',
    '"a.py":3:4 to :9',
    "#loc1",
    "#loc2",
    "unknown",
    '"x)"("a.py":5:6)',
    "callsite(#loc1 at #loc2)",
    'fused<"m">[#loc1, "%b":1:1]',
    r'"\41":1:1',
]
ALIASES = '#loc1 = loc("b.py":7:8)\n#loc2 = loc("name"(#loc1))\n'


def test_each_op_and_argument_has_its_own_location():
    text = ""
    for k, (first, second) in enumerate(product(PLACES, repeat=2)):
        text += f"""func.func @f{k}(%a: i32 loc({first}), %b: i32 loc({second})) {{
          cf.br ^b{k}(%a, %b : i32, i32) loc({second})
        ^b{k}(%c: i32 loc({second}), %d: i32 loc({first})):  // pred: ^bb0
          "toy.op"() {{at = loc({first}), text = " loc({k})"}} : () -> () loc({second})
          return loc({first})
        }} loc({first})\n"""
    assert same_without_memos(text + ALIASES).count("func.func") == len(PLACES) ** 2


@pytest.mark.parametrize(
    "place", ["#nowhere", "#loc9", "#map", '"a":99999999999999999999:1', '"a":1:', "unknown // )\n"]
)
def test_a_bad_location_in_a_repeated_line_is_refused(place):
    lines = [f'"toy.op"() : () -> () loc({each})\n' for each in ("unknown", place)]
    text = f"#map = affine_map<() -> ()>\n{''.join(lines)}#loc9 = loc(#loc9)\n"
    assert "error: " in same_without_memos(text)


def test_a_location_alias_is_defined_once():
    assert "3:1: error: the alias '#loc1' is already defined" in same_without_memos(ALIASES * 2)


def test_each_line_has_its_own_symbols():
    names = ["f", "g", "ff", "gg", '"h h"', "private"]
    text = "".join(f"func.func private @{name}() attributes {{a.b = @ff}}\n" for name in names)
    for name in names:
        text += f"func.func @of_{len(text)}() {{\ncall @{name}() : () -> ()\n"
        text += f'"toy.op"() {{s = @{name}}} : () -> ()\nreturn\n}}\n'
    printed = same_without_memos(text)
    assert all(f"call @{name}()" in printed and f"s = @{name}}}" in printed for name in names)


def test_a_known_line_may_take_the_values_of_the_next():
    text = "func.func @f() {\nreturn\n}\nfunc.func @g() {\nreturn\n%0 = arith.constant 0 : i8\n}\n"
    assert "expected ',' or ':', found '='" in same_without_memos(text)


def test_labels_in_strings_are_no_successors():
    lines = [f'"toy.br"()[^{to}] {{s = "^{to}"}} : () -> ()\n^{to}:' for to in "abc"]
    assert '"toy.br"()[^bb3] {s = "^c"}' in same_without_memos(function("\n".join(lines)))


def test_a_known_line_of_an_unknown_op_may_go_on_in_the_next():
    body = 'toy.op %a\ntoy.op %b loc("a":1:1)\ntoy.op %a loc("a":2:2)\ntoy.op %b\n"more"\ntoy.op %a\ntoy.end'
    assert '"more" loc(' in same_without_memos(function(body), keep_unknown_ops=True)


@pytest.mark.parametrize("last", ["255", "-128", "007", "256", "-0", "9" * 30])
def test_each_constant_has_its_own_integer(last):
    lines = [f"%{k} = arith.constant {number} : i8" for k, number in enumerate(["1", "2", "1", last, "3"])]
    printed = same_without_memos(function("\n".join(lines)))
    fitted = {"255": -1, "-128": -128, "007": 7}
    assert (f"constant {fitted[last]} : i8" if last in fitted else "5:21: error: this integer") in printed
