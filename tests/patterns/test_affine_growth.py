"""Chains of maps that would double with each link stay within the stated limits, and keep their value."""

import minimlir
from minimlir.dialects.affine import Apply, Extremum
from minimlir.patterns.affine.extrema import MAX_RESULTS
from minimlir.patterns.affine.inputs import MAX_SIZE

LINKS = 40


def canonical_chain(link):
    lines = [f"%x{at + 1} = {link(at)}" for at in range(LINKS)]
    module = minimlir.parse(
        "\n".join(["func.func @f(%x0: index) -> index {", *lines, f"return %x{LINKS} : index", "}"])
    )
    minimlir.canonicalize(module, disable_patterns=["extras"])
    return [op for op in module.walk() if isinstance(op, Apply | Extremum)]


def test_applies_stop_composing():
    ops = canonical_chain(lambda at: f"affine.apply affine_map<(x) -> (x floordiv 2 + x mod 7)>(%x{at})")
    assert 1 < len(ops) < LINKS / 2
    assert max(op.map.size for op in ops) <= MAX_SIZE
    wanted = found = 10**15
    for _ in range(LINKS):
        wanted = wanted // 2 + wanted % 7
    for op in ops:
        (found,) = op.map.evaluate([found])
    assert found == wanted


def test_minima_stop_merging():
    def link(at):
        results = ", ".join([f"y * {at * 10 + factor}" for factor in range(10)])
        return f"affine.min affine_map<(x, y) -> (x, {results})>(%x{at}, %x0)"

    ops = canonical_chain(link)
    assert 1 < len(ops) < LINKS / 2
    assert max(len(op.map.results) for op in ops) <= MAX_RESULTS
