"""Damaged bytecode raises nothing but `IRError`, and what is accepted can be written again."""

from random import Random

from .bytecode_mutants import EVERYTHING, check, encoded, mutate


def test_mutants_of_a_file_with_everything():
    random, files, accepted = Random(0), encoded([EVERYTHING.read_text(encoding="utf-8")]), 0
    for _ in range(400):
        accepted += check(mutate(random.choice(files), random))
    assert 10 < accepted < 350
