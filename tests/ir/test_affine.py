"""Every affine identity is checked by evaluation."""

import random

import pytest

from minimlir.ir.affine import (
    AddExpr,
    AffineExpr,
    AffineMap,
    BinaryExpr,
    CeilDivExpr,
    FloorDivExpr,
    IntegerSet,
    ModExpr,
    MulExpr,
    combine,
    constant,
    dim,
    linear_strides,
    simplify,
    symbol,
)

d0, d1, d2 = dim(0), dim(1), dim(2)
s0, s1 = symbol(0), symbol(1)


def random_tree(rng: random.Random, depth: int, earlier: list[AffineExpr]) -> AffineExpr:
    """An unsimplified expression that repeats its parts, so that the identities get to fire."""
    if earlier and rng.random() < 0.25:
        return rng.choice(earlier)
    if depth == 0:
        return rng.choice([d0, d1, s0, s1, constant(rng.randint(-4, 4))])
    kind = rng.choice([AddExpr, AddExpr, MulExpr, MulExpr, FloorDivExpr, CeilDivExpr, ModExpr])
    lhs = random_tree(rng, depth - 1, earlier)
    if kind is AddExpr:
        rhs = random_tree(rng, depth - 1, earlier)
    else:
        rhs = rng.choice([s0, s0, *map(constant, [1, 2, 4, 6, *([-1, -2, -4] if kind is MulExpr else [])])])
    earlier.append(kind(lhs, rhs))
    return earlier[-1]


def rebuilt(expr: AffineExpr) -> AffineExpr:
    return combine(type(expr), rebuilt(expr.lhs), rebuilt(expr.rhs)) if isinstance(expr, BinaryExpr) else expr


@pytest.mark.parametrize("seed", range(8))
def test_building_and_simplifying_keep_the_value(seed: int) -> None:
    rng = random.Random(seed)
    for _ in range(400):
        tree = random_tree(rng, rng.randint(1, 5), [])
        built = rebuilt(tree)
        simple = simplify(built, 2, 2)
        for _ in range(6):
            point = [rng.randint(-20, 20), rng.randint(-20, 20)], [rng.randint(1, 7), rng.randint(-9, 9)]
            value = tree.evaluate(*point)
            assert built.evaluate(*point) == simple.evaluate(*point) == value, tree
            assert built.known_divisor == 0 or value % built.known_divisor == 0, tree


@pytest.mark.parametrize(
    ("expr", "text"),
    [
        (d0 - d1 * 2, "d0 - d1 * 2"),
        (d0 - (d1 + s0), "d0 - (d1 + s0)"),
        (3 - d0, "-d0 + 3"),
        (d1 + 2 + s0 - 5, "d1 + s0 - 3"),
        (d1 + d0, "d0 + d1"),
        (d0 - d0.floordiv(4) * 4, "d0 mod 4"),
        (d0 - d0.floordiv(s0) * s0, "d0 mod s0"),
        (s0 + (s0.floordiv(s1) * s1 - 1), "s0 + (s0 floordiv s1) * s1 - 1"),
        ((d0 * 8 + d1).floordiv(4), "d0 * 2 + d1 floordiv 4"),
        (constant(2**63 - 1) + 1, "9223372036854775807 + 1"),
        (constant(5) % 0, "5 mod 0"),
    ],
)
def test_text(expr: AffineExpr, text: str) -> None:
    assert str(expr) == text


@pytest.mark.parametrize(
    ("expr", "text"),
    [
        ((d0 * s0 + s0).floordiv(s0), "d0 + 1"),
        ((s0 - s0 % s1) % s1, "0"),
        (d0 % 4 + d0.floordiv(4) * 4, "d0"),
        (s1 + d1 * s0 + d0, "d0 + d1 * s0 + s1"),
    ],
)
def test_simplified_text(expr: AffineExpr, text: str) -> None:
    assert str(simplify(expr, 2, 2)) == text


def test_a_symbol_does_not_cancel_through_a_sum_of_roundings() -> None:
    expr = ((s0 * 3).ceildiv(8) + (s0 * 5).ceildiv(16)).ceildiv(s0)
    assert simplify(expr, 0, 1).evaluate((), [16]) == expr.evaluate((), [16]) == 1


def test_permutations() -> None:
    rotation = AffineMap.permutation([1, 2, 0])
    inverse = rotation.inverse_permutation()
    assert inverse is not None and rotation.compose(inverse).is_identity
    assert rotation.is_permutation and not rotation.is_minor_identity
    spread = AffineMap.of(3, 0, [d2, 0])
    assert spread.is_projected_permutation(allow_zeros=True) and not spread.is_projected_permutation()
    assert spread.inverse_permutation() is None
    assert spread.inverse_with_broadcasts().body == "(d0, d1) -> (0, 0, d0)"
    assert spread.compress_dims().body == "(d0) -> (d0, 0)"


def test_composition_keeps_symbols_apart() -> None:
    outer, inner = AffineMap.of(1, 1, [d0 * s0]), AffineMap.of(1, 1, [d0 + s0])
    assert outer.compose(inner).evaluate([2, 10, 3]) == (50,)
    assert AffineMap.concatenate([outer, inner]).body == "(d0)[s0, s1] -> (d0 * s0, d0 + s1)"


def test_folding_leaves_unknown_and_undefined_results() -> None:
    folded = AffineMap.of(2, 1, [d0 + 1, d0 + d1, d0 % s0]).fold_constants([4, None, 0])
    assert folded.body == "(d0, d1)[s0] -> (5, d0 + d1, d0 mod s0)"


def test_sets() -> None:
    evens = IntegerSet(1, 1, (d0 % 2, s0 - d0), (True, False))
    assert str(evens) == "affine_set<(d0)[s0] : (d0 mod 2 == 0, -d0 + s0 >= 0)>"
    assert evens.contains([-2, 0]) and not evens.contains([2, 0])


def test_strides() -> None:
    assert linear_strides(AffineMap.of(3, 2, [d0 * s0 + d1 * 4 + d2 + s1])) == ((None, 4, 1), None)
    assert linear_strides(AffineMap.of(2, 0, [(d0 + 1) * 8])) == ((8, 0), 8)
    assert linear_strides(AffineMap.of(1, 0, [d0 % 4])) is None
    assert linear_strides(AffineMap.permutation([1, 0])) is None
