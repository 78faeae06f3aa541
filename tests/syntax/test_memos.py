"""The memos of the reader, the verifier, the driver and the printer change no result."""

import runpy
from pathlib import Path
from random import Random

import pytest

import minimlir
from minimlir.ir import IRError, Op, Value
from minimlir.ir.memo import without_memos

MUTANTS = runpy.run_path(str(Path(__file__).parents[1] / "fuzz/mutants.py"))


def outcome(text):
    try:
        module = minimlir.parse(text)
    except IRError as error:
        return str(error)
    return str(module), minimlir.to_text(module, generic=True, locations=True)


def test_results_are_the_same_without_memos():
    """A damaged copy follows each input, so that most of its lines have been seen in another context."""
    random = Random(0)
    seeds = [seed for seed in MUTANTS["seeds"]() if not seed.lstrip().startswith(("#", "!"))]
    accepted = 0
    for seed in random.sample(seeds, 300):
        twin = MUTANTS["mutate"](seed, random.choice(seeds), random) if random.random() < 0.6 else seed
        text = f"module {{\n{seed}\n}}\nmodule {{\n{twin}\n}}\n"
        remembered = outcome(text)
        with without_memos():
            assert outcome(text) == remembered, text
        accepted += isinstance(remembered, tuple)
    assert 75 < accepted < 275


@pytest.mark.parametrize("folder", ["affine", "cf", "memref", "scf", "tensor", "vector"])
def test_the_driver_skips_no_attempt_that_would_match(folder):
    def canonical(text):
        module = minimlir.parse(text)
        report = minimlir.canonicalize(module)
        return str(module), report.fired, report.iterations

    for path in sorted((Path(__file__).parents[1] / "lit/patterns" / folder).glob("*.mlir")):
        for text in path.read_text().split("// -----"):
            skipping = canonical(text)
            with without_memos():
                assert canonical(text) == skipping, path.name


def test_the_switch_shows_a_verifier_that_looks_too_far():
    class Nosy(Op, name="memos.nosy"):
        source: Value

        def verify(self):
            if self.source.producer.name != "toy.a":
                raise IRError("expects a toy.a")

    lines = [f'%{name} = "toy.{name}"() : () -> i1\n"memos.nosy"(%{name}) : (i1) -> ()' for name in "ab"]
    assert isinstance(outcome("\n".join(lines)), tuple)
    with without_memos():
        assert "expects a toy.a" in outcome("\n".join(lines))
