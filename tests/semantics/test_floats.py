"""Which floats may differ, and that the inputs which show a difference are found."""

import re

import pytest

import minimlir
from minimlir.checking import check
from minimlir.semantics.checker.options import Effort


def program(types, body):
    """From lines such as `r = addf x, y reassoc`, in the first type unless they have their own."""
    *arguments, result = types.split()
    lines = []
    for line in filter(None, body.split("; ")):
        line, _, type = line.partition(" : ")
        name, op, rest = re.fullmatch(r"(\w+) = ([\w.]+) (.*)", line).groups()
        if op != "constant":
            rest = re.sub(r" ((?:reassoc|contract|nsz|arcp|afn|fast)\S*)$", r" fastmath<\1>", rest)
            rest = re.sub(r"\b([a-z])\b", r"%\1", rest)
        lines.append(f"%{name} = {op if '.' in op else f'arith.{op}'} {rest} : {type or arguments[0]}")
    signature = ", ".join([f"%{name}: {type}" for name, type in zip("xyz", arguments)])
    returned = f"return {'%r' if lines else '%x'} : {result}"
    return "\n".join([f"func.func @f({signature}) -> {result} {{", *lines, returned, "}"])


def verdict(types, before, after, solver=Effort.solver, **options):
    return check(program(types, before), program(types, after), Effort(solver=solver), **options)[0]


def every(type, count=2):
    return " ".join([type] * count)


SUM = "a = addf x, y FLAGS; r = addf a, z FLAGS", "a = addf y, z FLAGS; r = addf x, a FLAGS"
PERMITTED = [
    *[
        (every(type, 4), *[each.replace("FLAGS", "reassoc") for each in SUM])
        for type in ("f16", "bf16", "f32", "f64", "vector<4xf32>")
    ],
    (every("f32", 4), "a = mulf x, y contract; r = addf a, z contract", "r = math.fma x, y, z"),
    (every("f32", 4), "a = mulf x, y fast; r = mulf a, z fast", "a = mulf y, z fast; r = mulf a, x fast"),
    (
        every("f32", 4),
        "a = mulf x, y fast; b = mulf x, z fast; r = addf a, b fast",
        "a = addf y, z fast; r = mulf x, a fast",
    ),
    (every("f32", 3), "a = addf x, y reassoc,nsz; r = subf a, y reassoc,nsz", ""),
    (every("f32", 3), "r = divf x, y arcp", "c = constant 1.0; a = divf c, y; r = mulf x, a"),
    (every("f32"), "c = constant 0.0; r = addf x, c nsz", ""),
    (
        every("f32"),
        "c = constant 0.0; a = addf x, c nsz; d = constant 1.0; r = divf d, a",
        "d = constant 1.0; r = divf d, x",
    ),
    (every("f32"), "c = constant 4.0; a = mulf x, c fast; r = divf a, c fast", ""),
    (every("f32"), "c = constant 3.0; r = math.powf x, c fast", "a = mulf x, x; r = mulf a, x"),
    (every("f32"), "c = constant 2.0; r = math.powf x, c", "r = mulf x, x"),
    (every("f32"), "a = math.sqrt x fast; r = mulf a, a fast", ""),
    (
        "f32 f32 f32 i1",
        "a = mulf x, y contract; b = addf a, z contract; r = cmpf olt, b, z",
        "b = math.fma x, y, z; r = cmpf olt, b, z",
    ),
]
FORBIDDEN = [
    (every("f32", 4), SUM[0].replace(" FLAGS", ""), SUM[1].replace("FLAGS", "fast")),
    (every("f32", 4), SUM[0].replace("FLAGS", "nsz"), SUM[1].replace("FLAGS", "nsz")),
    (every("f32", 4), SUM[0].replace("FLAGS", "arcp"), SUM[1].replace("FLAGS", "arcp")),
    (every("f32", 4), *[f"d = mulf x, x fast; {each.replace(' FLAGS', '')}" for each in SUM]),
    (every("f32", 4), *[f"d = math.exp x; {each.replace(' FLAGS', '')}" for each in SUM]),
    (
        every("f32", 4),
        *[each.replace(" FLAGS", "").replace("r =", "b =") + "; r = mulf b, x fast" for each in SUM],
    ),
    (every("f32", 4), SUM[0].replace(" FLAGS", ""), SUM[0].replace("FLAGS", "reassoc")),
    (every("f32"), "c = constant 0.0; r = addf x, c reassoc", ""),
    (every("f32"), "c = constant 0.0; d = negf x nsz; r = addf x, c", ""),
    (every("f32"), "r = negf x", "r = negf x nsz"),
    *[
        (every(type), "c = constant 1.5; r = mulf x, c fast", "")
        for type in ("f64", "f32", "f16", "bf16", "f8E4M3FN")
    ],
    (
        every("f64"),
        *[
            f"c = constant {c}; h = truncf x contract : f64 to f16; r = mulf x, c contract"
            for c in (1.5, 1.50001)
        ],
    ),
    (
        every("f32", 3),
        "r = mulf x, y contract",
        "a = mulf x, y contract; c = constant 1.0e20; r = minimumf a, c",
    ),
    (every("f32", 3), "r = maximumf x, y reassoc", "r = maxnumf x, y reassoc"),
    (every("f32"), "r = math.exp x", "a = math.exp x; c = constant 1.0001; r = mulf a, c"),
]
RARE = [
    *[
        (every(type), f"c = constant {c}; a = mulf x, c; r = divf a, c", "")
        for type, c in (("f64", 2.0), ("f16", 4.0))
    ],
    (every("f64"), "c = constant 0.5; a = mulf x, c; r = addf a, a", ""),
    (every("f32"), "a = mulf x, x; r = math.sqrt a", "r = math.absf x"),
    (
        "f64 f32",
        "r = truncf x : f64 to f32",
        "a = truncf x : f64 to f32; c = constant 0.0 : f32; r = addf a, c : f32",
    ),
    ("f64 f16", "a = truncf x : f64 to f32; r = truncf a : f32 to f16", "r = truncf x : f64 to f16"),
    ("f64 bf16", "a = truncf x : f64 to f32; r = truncf a : f32 to bf16", "r = truncf x : f64 to bf16"),
    ("i64 f32", "a = sitofp x : i64 to f64; r = truncf a : f64 to f32", "r = sitofp x : i64 to f32"),
    ("i32 i32", "a = sitofp x : i32 to f32; r = fptosi a : f32 to i32", ""),
    (
        every("f32"),
        "r = math.round x",
        "c = constant 0.5; d = math.copysign c, x; a = addf x, d; r = math.trunc a",
    ),
    (every("f32"), "r = math.round x", "r = math.roundeven x"),
    *[
        (
            f"{wide} {wide} {result}",
            f"a = truncf x : {wide} to {narrow}; b = truncf y : {wide} to {narrow}; "
            f"r = cmpf {order}, a, b : {narrow}",
            f"r = cmpf {order}, x, y",
        )
        for wide, narrow, result in [
            ("f64", "f32", "i1"),
            ("vector<2xf32>", "vector<2xbf16>", "vector<2xi1>"),
        ]
        for order in ("ogt", "oeq")
    ],
    ("f32 i1", "c = constant 123.456; r = cmpf olt, x, c", "c = constant 123.456; r = cmpf ole, x, c"),
    (every("tensor<8xf32>"), "c = constant dense<2.0>; a = mulf x, c; r = divf a, c", ""),
]


@pytest.mark.parametrize(("types", "before", "after"), PERMITTED)
def test_an_op_of_the_first_program_permits(types, before, after):
    assert verdict(types, before, after).passed


@pytest.mark.parametrize(("types", "before", "after"), FORBIDDEN)
def test_no_other_op_permits(types, before, after):
    assert verdict(types, before, after).differs


@pytest.mark.parametrize(("types", "before", "after"), RARE)
def test_boundary_values_are_tried_without_the_solver(types, before, after):
    assert verdict(types, before, after, solver=0).differs


def test_the_solver_finds_a_float_that_is_no_boundary():
    before = "c = constant 3.25; d = constant 1234.5; a = addf x, c; r = cmpf oeq, a, d"
    after = "r = cmpf false, x, x"
    assert verdict("f32 i1", before, after, solver=0).passed
    assert verdict("f32 i1", before, after).counterexample.arguments == ("1231.25",)


def test_a_small_difference_names_the_tolerance_that_passes():
    pair = every("f32", 4), *[each.replace(" FLAGS", "") for each in SUM]
    rtol, atol = map(float, re.search(r"--rtol=(\S+) --atol=(\S+)", verdict(*pair).advice).groups())
    assert rtol <= 1e-5
    assert verdict(*pair, rtol=rtol, atol=atol).passed
    assert verdict(*pair, rtol=rtol / 100, atol=atol / 100).differs


def test_a_tolerance_excuses_no_large_difference():
    pair = every("f32"), "", "c = constant 6.0; r = minimumf x, c"
    assert verdict(*pair).advice == ""
    assert verdict(*pair, rtol=1e-3, atol=1e-3).differs


def test_permission_follows_each_element_through_memory():
    text = """func.func @f(%m: memref<2xf32>, %x: f32, %y: f32, %z: f32) {
      %a = arith.addf %x, %y fastmath<reassoc> : f32
      %loose = arith.addf %a, %z fastmath<reassoc> : f32
      %b = arith.addf %x, %y : f32
      %exact = arith.addf %b, %z : f32
      %c = arith.addf %y, %z : f32
      %other = arith.addf %x, %c : f32
      affine.store %loose, %m[0] : memref<2xf32>
      affine.store %exact, %m[1] : memref<2xf32>
      return
    }"""
    first = minimlir.parse(text)
    assert check(first, text.replace("store %loose", "store %other"))[0].passed
    assert check(first, text.replace("store %exact", "store %other"))[0].counterexample.element[:3] == "[1]"
