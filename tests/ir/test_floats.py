"""Float formats and their arithmetic, judged by numpy and ml_dtypes."""

import math
import operator
import random
from fractions import Fraction

import ml_dtypes
import numpy as np
import pytest

from minimlir.ir import float_arithmetic as arithmetic
from minimlir.ir.floats import DOWNWARD, FORMATS, NEAREST_AWAY, NEAREST_EVEN, TOWARD_ZERO, UPWARD

DTYPES = {"f16": np.float16, "bf16": ml_dtypes.bfloat16, "f32": np.float32, "f64": np.float64} | {
    name: getattr(ml_dtypes, f"float{name[1]}_{name[2:].lower()}") for name in FORMATS if "E" in name
}
SIGNED = [name for name in DTYPES if FORMATS[name].has_sign]
F16, F32, F64 = FORMATS["f16"], FORMATS["f32"], FORMATS["f64"]

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def samples(name, count=300):
    format, rng = FORMATS[name], random.Random(name)
    if format.width <= 8:
        return list(range(1 << format.width))
    specials = (format.zero, format.one, format.smallest, format.largest, format.infinity, format.nan)
    edges = [special(negative) for special in specials for negative in (False, True)]
    ordinary = [format.encode(rng.uniform(-100, 100)) for _ in range(count)]
    leading_bit = (name == "f80") << 63
    scattered = [rng.getrandbits(format.width) | leading_bit for _ in range(count)]
    return edges + ordinary + scattered


def to_numpy(name, bits):
    return np.array(bits, f"u{np.dtype(DTYPES[name]).itemsize}").view(DTYPES[name])


def assert_same(ours, theirs):
    assert list(map(repr, ours)) == list(map(repr, theirs.astype(np.float64).tolist()))


@pytest.mark.parametrize("name", DTYPES)
def test_bits_mean_what_numpy_says(name):
    bits = samples(name)
    assert_same(map(FORMATS[name].decode, bits), to_numpy(name, bits))


@pytest.mark.parametrize("name", SIGNED)
def test_encoding_rounds_like_numpy(name):
    format = FORMATS[name]
    # Values of f16 hit the ties of the narrower formats; ml_dtypes rounds through f32, so stay within it.
    values = [F16.decode(bits) for bits in samples("f16", 2000) if F16.is_finite(bits)]
    values += [F32.decode(bits) for bits in samples("f32") if F32.is_finite(bits)]
    assert_same([format.decode(format.encode(v)) for v in values], np.array(values).astype(DTYPES[name]))


@pytest.mark.parametrize("name", SIGNED)
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (arithmetic.add, operator.add),
        (arithmetic.subtract, operator.sub),
        (arithmetic.multiply, operator.mul),
        (arithmetic.divide, operator.truediv),
        (arithmetic.remainder, np.fmod),
    ],
)
def test_arithmetic_rounds_like_numpy(name, ours, theirs):
    format, rng, bits = FORMATS[name], random.Random(1), samples(name, 20)
    lhs, rhs = rng.choices(bits, k=1500), rng.choices(bits, k=1500)
    exact = theirs(to_numpy(name, lhs).astype(np.float64), to_numpy(name, rhs).astype(np.float64))
    results = np.array([format.decode(ours(format, a, b)) for a, b in zip(lhs, rhs)])
    defined = ~np.isnan(exact) | format.has_nan
    assert_same(results[defined].tolist(), exact[defined].astype(DTYPES[name]))


@pytest.mark.parametrize("name", ["f16", "f32", "f64"])
def test_roots_and_whole_numbers(name):
    format, bits = FORMATS[name], samples(name)
    values = to_numpy(name, bits)
    assert_same([format.decode(arithmetic.square_root(format, b)) for b in bits], np.sqrt(values))
    for mode, theirs in {NEAREST_EVEN: np.rint, UPWARD: np.ceil, DOWNWARD: np.floor}.items():
        rounded = [arithmetic.round_to_integral(format, b, mode) for b in bits]
        assert_same(map(format.decode, rounded), theirs(values))


@pytest.mark.parametrize("name", FORMATS)
def test_finite_numbers_survive_a_ratio_and_a_wider_format(name):
    format, widest = FORMATS[name], FORMATS["f128"]
    for bits in filter(format.is_finite, samples(name, 50)):
        if not format.is_zero(bits):
            assert format.from_ratio(*format.to_ratio(bits)) == (bits, False)
        assert widest.convert(format.convert(bits, widest)[0], format) == (bits, False)


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        (NEAREST_EVEN, [2048, -2048, math.inf]),
        (NEAREST_AWAY, [2050, -2050, math.inf]),
        (TOWARD_ZERO, [2048, -2048, 65504]),
        (UPWARD, [2050, -2048, math.inf]),
        (DOWNWARD, [2048, -2050, 65504]),
    ],
)
def test_rounding_modes(mode, expected):
    assert [F16.decode(F16.from_ratio(n, 1, mode)[0]) for n in (2049, -2049, 10**6)] == expected


def test_a_ratio_is_rounded_once():
    rng = random.Random(2)
    for _ in range(500):
        ratio = Fraction(rng.getrandbits(90) - 2**89, rng.getrandbits(rng.randint(1, 200)) + 1)
        assert F64.decode(F64.from_ratio(ratio.numerator, ratio.denominator)[0]) == float(ratio)


def test_nan_payloads_are_kept_and_made_quiet():
    assert arithmetic.add(F32, F32.one(), 0xFF800123) == 0xFFC00123
    assert arithmetic.subtract(F32, 0x7FC00001, 0x7FC00002) == 0x7FC00001
    assert F32.convert(0x7FA02000, F16) == (0x7F01, False)
    assert F32.convert(0x7FC00001, F16) == (0x7E00, True)


def test_ordering_of_zeros_and_nans():
    plus, minus, nan = F32.zero(), F32.zero(negative=True), F32.nan()
    assert arithmetic.compare(F32, plus, minus) == 0
    assert arithmetic.compare(F32, F32.infinity(), F32.largest()) == 1
    assert arithmetic.compare(F32, nan, nan) is None
    assert arithmetic.minimum(F32, plus, minus) == minus
    assert arithmetic.maximum(F32, minus, plus) == plus
    assert arithmetic.maximum(F32, plus, nan) == nan
    assert arithmetic.max_number(F32, nan, minus) == minus


@pytest.mark.parametrize(
    ("name", "value", "text"),
    [
        ("f32", 1.0, "1.000000e+00"),
        ("f32", -0.0, "-0.000000e+00"),
        ("f32", math.pi, "3.14159274"),
        ("f32", 1e-5, "9.99999974E-6"),
        ("f32", 16777216.0, "0x4B800000"),
        ("f32", math.nan, "0x7FC00000"),
        ("f16", 1e9, "0x7C00"),
        ("f64", 1 / 3, "0.33333333333333331"),
        ("f64", 1.7976931348623157e308, "1.7976931348623157E+308"),
        ("f128", 0.1, "0.100000000000000005551115123125782702"),
        ("f8E4M3FN", 1000.0, "0x7F"),
        ("f8E8M0FNU", 0.0, "5.877470e-39"),
    ],
)
def test_spelling(name, value, text):
    assert FORMATS[name].spell(FORMATS[name].encode(value)) == text
