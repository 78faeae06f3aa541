"""What the analysis says of a value must hold for each number that the value can be."""

import random
from itertools import product

import pytest

import minimlir
from minimlir.analysis.known_bits import KnownBits, arithmetic, bits_model, known_bits
from minimlir.dialects import func
from minimlir.ir import IntegerType, Op, Result, Value, same_as, to_signed
from minimlir.ir.traits import Pure

WIDTH = 4
SIZE = 1 << WIDTH


def signed(number):
    return to_signed(number, WIDTH)


def read(is_signed):
    return signed if is_signed else lambda number: number


def wrapping(function, flags):
    def exact(a, b):
        if "nsw" in flags and not -SIZE // 2 <= function(signed(a), signed(b)) < SIZE // 2:
            return None
        return None if "nuw" in flags and not 0 <= function(a, b) < SIZE else function(a, b)

    return exact


def division(function, is_signed):
    def exact(a, b):
        a, b = read(is_signed)(a), read(is_signed)(b)
        return None if b == 0 or (a, b) == (-SIZE // 2, -1) else function(a, b)

    return exact


def cases():
    """A transfer function, its options, and the operation on unsigned numbers; `None` is poison."""
    for flags in (), ["nsw"], ["nuw"]:
        yield arithmetic.add, [flags], wrapping(int.__add__, flags)
        yield arithmetic.subtract, [flags], wrapping(int.__sub__, flags)
        yield arithmetic.multiply, [flags], wrapping(int.__mul__, flags)
        shift = wrapping(lambda a, b: a << b, flags)
        yield arithmetic.shift_left, [flags], lambda a, b, shift=shift: shift(a, b) if b < WIDTH else None
    yield arithmetic.bitwise_and, [], int.__and__
    yield arithmetic.bitwise_or, [], int.__or__
    yield arithmetic.bitwise_xor, [], int.__xor__
    for sign in True, False:
        yield arithmetic.shift_right, [sign], lambda a, b, key=read(sign): key(a) >> b if b < WIDTH else None  # noqa: B008
        yield arithmetic.divide, [sign], division(lambda a, b: int(a / b), sign)
        yield arithmetic.divide, [sign, arithmetic.rounded_up], division(lambda a, b: -(-a // b), sign)
        yield arithmetic.divide, [sign, arithmetic.rounded_down], division(int.__floordiv__, sign)
        yield arithmetic.remainder, [sign], division(lambda a, b: a - int(a / b) * b, sign)
        for pick in min, max:
            yield (
                arithmetic.extreme,
                [sign, pick],
                lambda *pair, pick=pick, sign=sign: pick(pair, key=read(sign)),
            )


def some_set(rng):
    """A description, and all the numbers that it allows."""
    count = rng.choice([1, 1, 2, 2, 3, 6])
    bits = KnownBits.exactly(WIDTH, rng.randrange(SIZE))
    for _ in range(count - 1):
        bits = bits.union(KnownBits.exactly(WIDTH, rng.choice([rng.randrange(SIZE), bits.unsigned[1] + 1])))
    return bits, [number for number in range(SIZE) if bits.contains(number)]


@pytest.mark.parametrize(("transfer", "options", "exact"), list(cases()))
def test_a_result_is_among_those_foreseen(transfer, options, exact):
    rng = random.Random(0)
    for _ in range(150):
        (lhs, left), (rhs, right) = some_set(rng), some_set(rng)
        foreseen = transfer(lhs, rhs, *options)
        results = {exact(a, b) for a, b in product(left, right)} - {None}
        assert all(map(foreseen.contains, results)), (lhs, rhs, foreseen)
        if len(left) == len(right) == len(results) == 1:
            assert foreseen.constant == signed(results.pop()), (lhs, rhs, foreseen)


@pytest.mark.parametrize("predicate", ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"])
def test_a_decided_comparison_has_one_outcome(predicate):
    rng, key, decided = random.Random(0), read(predicate[0] == "s"), 0
    holds = getattr(int, f"__{predicate[-2:]}__")
    for _ in range(200):
        (lhs, left), (rhs, right) = some_set(rng), some_set(rng)
        if (outcome := lhs.compare(predicate, rhs)) is not None:
            decided += 1
            assert {holds(key(a), key(b)) for a, b in product(left, right)} == {outcome}, (lhs, rhs)
    assert decided > 50


@pytest.mark.parametrize(("width", "is_signed"), list(product([1, 3, 4, 9], [True, False])))
def test_a_cast_keeps_each_number(width, is_signed):
    rng = random.Random(0)
    for _ in range(100):
        source, numbers = some_set(rng)
        resized = arithmetic.resize(source, width, is_signed)
        assert all(resized.contains(read(is_signed)(number)) for number in numbers), (source, resized)


def returned(text):
    return minimlir.parse(text).find(func.Return)[0].operands[0]


def test_an_index_has_either_width():
    value = returned("""func.func @f(%x: i32) -> index {
      %0 = arith.index_castui %x : i32 to index
      return %0 : index
    }""")
    assert known_bits(value).signed == (0, 2**32 - 1)
    assert known_bits(value, 32).is_unknown


class Parity(Op, name="bitsdemo.parity", traits=[Pure]):
    source: Value[IntegerType]
    result = Result(type=same_as("source"))


@bits_model
def parity(op: Parity, result, known):
    return KnownBits(known.width(result), unsigned=(0, 1))


def test_an_op_of_a_plug_in_decides_a_mask():
    module = minimlir.parse("""func.func @f(%x: i8) -> i8 {
      %three = arith.constant 3 : i8
      %bit = "bitsdemo.parity"(%x) : (i8) -> i8
      %0 = arith.andi %bit, %three : i8
      return %0 : i8
    }""")
    assert minimlir.canonicalize(module).fired["mask-by-known-bits"] == 1
    assert isinstance(module.find(func.Return)[0].operands[0].producer, Parity)
