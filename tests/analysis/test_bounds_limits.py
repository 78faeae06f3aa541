"""Which stage of the analysis answers a question, and where it stops."""

import itertools
import random

import pytest

import minimlir
from minimlir.analysis.bounds import elimination, facts_at, solver
from minimlir.analysis.bounds.elimination import Problem, Search, value_at
from minimlir.analysis.bounds.facts import MAX_DEPTH
from minimlir.analysis.bounds.linear import equal
from minimlir.analysis.bounds.system import System
from minimlir.passes.canonicalize import canonicalize
from minimlir.rewrite.tracing.explain import Explainer


@pytest.fixture
def solver_calls(monkeypatch):
    calls, ask = [], solver.is_impossible
    monkeypatch.setattr(solver, "is_impossible", lambda problem: calls.append(problem) or ask(problem))
    elimination.is_impossible.cache_clear()
    return calls


def function(*lines):
    text = "\n".join(["func.func @f(%n: index, %s: index, %t: tensor<?xf32>) {", *lines, "return", "}"])
    return minimlir.parse(text, allow_unregistered=True)


def random_problem(rng):
    """Three variables from -3 to 3."""

    def row():
        return (*[rng.randint(-4, 4) for _ in range(3)], rng.randint(-6, 6))

    box = [(*[sign * (at == axis) for at in range(3)], 3) for axis in range(3) for sign in (1, -1)]
    clauses = [tuple((row(), row()) for _ in range(rng.randint(1, 2))) for _ in range(rng.randint(1, 3))]
    return Problem(3, ((tuple(box),), *clauses), ())


def test_elimination_and_the_solver_agree_with_enumeration():
    rng, seen = random.Random(0), set()
    for trial in range(150):
        problem = random_problem(rng)
        is_impossible = not any(
            all(
                any(all(value_at(row, point) >= 0 for row in case) for case in each)
                for each in problem.clauses
            )
            for point in map(list, itertools.product(range(-3, 4), repeat=3))
        )
        seen.add(is_impossible)
        assert Search(problem).is_impossible() is is_impossible
        if trial < 10:
            assert solver.is_impossible(problem) is is_impossible
    assert seen == {True, False}


def test_tiles_never_reach_the_solver(solver_calls):
    module = function(
        "scf.for %i = %n to %s step %n {",
        "%a = affine.min affine_map<(i)[n, s] -> (n, s - i)>(%i)[%n, %s]",
        "affine.for %j = 0 to affine_map<()[n] -> (n ceildiv 4)>()[%n] step 2 {",
        "%b = affine.min affine_map<(j)[n] -> (2, n ceildiv 4 - j)>(%j)[%n]",
        "%c = affine.min affine_map<(j, b)[n] -> (b * 4, n - j * 4)>(%j, %b)[%n]",
        '"test.use"(%a, %c) : (index, index) -> ()',
        "}",
        "}",
    )
    minimlir.canonicalize(module)
    assert str(module).count("affine.min") == 3
    assert not solver_calls


def test_the_solver_is_asked_once_about_a_product(solver_calls):
    for _ in range(2):
        system = System()
        a, b = system.bounded(1, 10**12), system.bounded(1, 10**12)
        assert system.proves(system.product(a, b) >= a)
    assert len(solver_calls) == 1


def test_a_question_past_the_resource_limit_stays_open(solver_calls):
    system = System()
    x, y, z = [system.bounded(1, 10**12) for _ in range(3)]
    cubes = [system.product(system.product(side, side), side) for side in (x, y, z)]
    assert not system.excludes([equal(cubes[0] + cubes[1], cubes[2])])
    assert len(solver_calls) == 1


@pytest.mark.parametrize(("links", "is_known"), [(MAX_DEPTH - 1, True), (MAX_DEPTH, False)])
def test_a_value_is_followed_only_so_far(links, is_known):
    module = function(
        "%v0 = tensor.dim %t, %n : tensor<?xf32>",
        *[f"%v{at + 1} = affine.apply affine_map<(x) -> (x + 1)>(%v{at})" for at in range(links)],
        f'"test.probe"(%v{links}) : (index) -> ()',
    )
    probe = next(op for op in module.walk() if op.name == "test.probe")
    facts = facts_at(probe)
    assert facts.proves(facts.of(probe.operands[0]) >= links) is is_known


def test_a_rewrite_gives_the_facts_that_bear_on_it():
    module = function(
        "%c0 = arith.constant 0 : index",
        "%c64 = arith.constant 64 : index",
        "%size = tensor.dim %t, %c0 : tensor<?xf32>",
        "%small = arith.cmpi sle, %size, %c64 : index",
        "affine.for %unrelated = 0 to %n {",
        "scf.if %small {",
        "affine.for %i = 0 to %size step 8 {",
        "%r = affine.min affine_map<(i) -> (56, i)>(%i)",
        '"test.use"(%r) : (index) -> ()',
        "}}}",
    )
    rewrites = []
    canonicalize(module, observers=[Explainer(rewrites.append)])
    (facts,) = [rewrite.facts for rewrite in rewrites if rewrite.rule.name == "extremum-by-bounds"]
    assert facts == [
        "%size >= 0 is the size of axis 0 of %t",
        "%size <= 64",
        "0 <= %i < %size, in steps of 8",
    ]
