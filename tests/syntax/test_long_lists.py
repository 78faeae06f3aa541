"""Large constants are read and folded as a whole, with the bits and the errors of one number at a time."""

from functools import partial
from random import Random

import pytest

import minimlir
from minimlir.ir import IRError, float_arithmetic, map_rows
from minimlir.ir.floats import FORMATS
from minimlir.ir.memo import without_memos

COUNT = 1200
TYPES = [
    "i1",
    "i8",
    "ui8",
    "si16",
    "i13",
    "i128",
    "index",
    "f16",
    "bf16",
    "f32",
    "f64",
    "f80",
    "complex<f32>",
]
ODD = [
    "0",
    "-0",
    "255",
    "-129",
    "007",
    "1e5",
    "1.",
    "-0.0",
    "1.0e39",
    "1.0e999",
    "7.0e-46",
    "[1]",
    "[]",
    "",
    "1 1",
]


def outcome(text):
    try:
        return minimlir.parse_attribute(text)
    except IRError as error:
        return str(error)


@pytest.mark.parametrize("type", TYPES)
def test_a_long_list_reads_as_it_does_number_by_number(type):
    random, accepted = Random(0), 0
    for odd in [None, *random.sample(ODD, 6)]:
        for draw in (lambda: random.randrange(2)), (lambda: round(random.uniform(-9, 9), 4)):
            numbers = [str(draw()) for _ in range(COUNT)]
            if odd is not None:
                numbers[random.randrange(COUNT)] = odd
            rows = ", ".join(f"[{', '.join(numbers[at : at + 100])}]" for at in range(0, COUNT, 100))
            text = f"dense<[{rows}]> : tensor<12x100x{type}>"
            whole = outcome(text)
            with without_memos():
                assert outcome(text) == whole, odd
            accepted += not isinstance(whole, str)
    assert accepted or type.startswith("complex")


def test_a_long_list_must_have_its_shape():
    row = str([1] * COUNT)
    assert "the elements have the shape [1200]" in outcome(f"dense<{row}> : tensor<2x600xi8>")
    assert "differ in shape" in outcome(f"dense<[{row}, [1]]> : tensor<2x1200xi8>")


@pytest.mark.parametrize("name", ["f16", "bf16", "f32", "f64"])
@pytest.mark.parametrize("operation", ["add", "subtract", "multiply", "divide"])
def test_many_floats_give_the_bits_of_each_alone(name, operation):
    random, format = Random(0), FORMATS[name]
    function = partial(getattr(float_arithmetic, operation), format)
    ordinary = [
        [format.encode(random.choice((1, -1)) * random.uniform(0.1, 9)) for _ in range(COUNT)] for _ in "ab"
    ]
    subnormal = [random.getrandbits(format.precision) for _ in range(COUNT)]
    any_bits = [random.getrandbits(format.width) for _ in range(COUNT)]
    specials = [format.nan() | 1, format.infinity(), format.zero(True), format.largest()]
    for lhs in ordinary[0], subnormal, any_bits, *[[special, *ordinary[0][1:]] for special in specials]:
        assert list(map_rows(function, [lhs, ordinary[1]])) == list(map(function, lhs, ordinary[1]))
        assert list(map_rows(function, [ordinary[1][:1], lhs])) == [function(ordinary[1][0], b) for b in lhs]


def test_one_row_without_a_result_leaves_none():
    assert map_rows(lambda a, b: a // b if b else None, [[6], [1, 2, 0]]) is None
    assert map_rows(lambda a, b: a + b, [[], []]) == []
