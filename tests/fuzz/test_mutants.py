"""Bad input raises nothing but `IRError`, and what is accepted reads back."""

from random import Random

import pytest

import minimlir
from minimlir.ir import UNIT, DictionaryAttr

from .mutants import check, mutate, seeds


@pytest.mark.parametrize("keep_unknown_ops", [False, True])
def test_mutants_of_the_lit_inputs(keep_unknown_ops):
    random, texts, accepted = Random(keep_unknown_ops), seeds(), 0
    for _ in range(300):
        mutant = mutate(random.choice(texts), random.choice(texts), random)
        print(mutant)
        accepted += check(mutant, keep_unknown_ops)
    assert 10 < accepted < 290


@pytest.mark.parametrize(
    "expression", ["{}", "d0 + {}", "d0 * {}", "d0 + d1 * {}", "d0 floordiv {}", "{} floordiv -1"]
)
def test_the_lowest_affine_constant_reads_back(expression):
    result = expression.format("(-9223372036854775807 - 1)")
    assert check(f'"toy.op"() {{map = affine_map<(d0, d1) -> ({result})>}} : () -> ()')


def test_a_very_wide_integer_is_printed_in_hexadecimal():
    text = '"toy.op"() {a = -0x1' + "0" * 30_000 + " : i200000} : () -> ()"
    assert text in str(minimlir.parse(text))


def test_a_location_that_is_an_unknown_ops_argument_stays():
    module = minimlir.parse("toy.mark at = loc(unknown)", keep_unknown_ops=True)
    assert "toy.mark at = loc(unknown)" in str(module)


def test_an_attribute_cannot_hide_a_property():
    module = minimlir.parse("%0 = arith.constant 1 : i8")
    module.body.entry.first_op.attributes = DictionaryAttr.of({"value": UNIT})
    with pytest.raises(minimlir.IRError, match="cannot have the attribute 'value'"):
        minimlir.verify(module)


def test_half_a_surrogate_pair_is_refused():
    with pytest.raises(minimlir.IRError, match=r"<string>:1:18: error: expected a character"):
        minimlir.parse('"toy.op"() {a = "\ud800"} : () -> ()')
