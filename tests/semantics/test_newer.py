"""What the syntax that came after MLIR 22 means."""

import numpy as np
import pytest

import minimlir

ULP = 2.0**-23


def run(op, types, result, *arguments):
    names = ", ".join([f"%{name}: {type}" for name, type in zip("abc", types)])
    text = f"func.func @main({names}) -> {result} {{\n{op}\nreturn %r : {result}\n}}"
    return minimlir.run(minimlir.parse(text), *arguments)


@pytest.mark.parametrize(
    ("op", "a", "b", "expected"),
    [
        ("addf %a, %b upward", 1.0, 2.0**-40, 1 + ULP),
        ("addf %a, %b downward", -1.0, -(2.0**-40), -1 - ULP),
        ("addf %a, %b toward_zero", 1.0, -(2.0**-40), 1 - ULP / 2),
        ("addf %a, %b to_nearest_away", 1.0, ULP / 2, 1 + ULP),
        ("subf %a, %b downward", 1.0, 1.0, -0.0),
        ("addf %a, %b downward", 0.0, 0.0, 0.0),
        ("subf %a, %b upward", 1.0, 1.0, 0.0),
        ("mulf %a, %b toward_zero", 2.0**127, 4.0, 2.0**128 * (1 - ULP / 2)),
        ("mulf %a, %b upward", 2.0**-149, 0.25, 2.0**-149),
        ("divf %a, %b downward", 1.0, 3.0, 11184810 * 2.0**-25),
        ("divf %a, %b downward", -1.0, 0.0, -np.inf),
        ("flush_denormals %a", -(2.0**-127), 0.0, -0.0),
        ("flush_denormals %a", 2.0**-126, 0.0, 2.0**-126),
        ("maximumnumf %a, %b", -0.0, 0.0, 0.0),
        ("minimumnumf %a, %b", np.nan, 2.0, 2.0),
    ],
)
def test_floats(op, a, b, expected):
    assert float(run(f"%r = arith.{op} : f32", ["f32"] * 2, "f32", a, b)).hex() == float(expected).hex()


def test_a_conversion_between_formats_of_one_width():
    assert run("%r = arith.convertf %a upward : f16 to bf16", ["f16"], "bf16", 1 + 2.0**-10) == 1 + 2.0**-7


def test_lanes_are_delinearized_one_by_one():
    type = "vector<3xindex>"
    op = f"%q, %r = affine.delinearize_index %a into (%b) : {type}, {type}"
    assert run(op, [type, "index"], type, np.array([7, -1, 3]), 3).tolist() == [1, 2, 0]


def test_packing_memrefs():
    text = """func.func @main(%plain: memref<3xi8>, %tiled: memref<2x2xi8>, %back: memref<3xi8>, %pad: i8) {
      linalg.pack %plain padding_value(%pad : i8) inner_dims_pos = [0] inner_tiles = [2] into %tiled
          : memref<3xi8> -> memref<2x2xi8>
      linalg.unpack %tiled inner_dims_pos = [0] inner_tiles = [2] into %back : memref<2x2xi8> -> memref<3xi8>
      return
    }"""
    module, tiled, back = minimlir.parse(text), np.zeros((2, 2), np.int8), np.zeros(3, np.int8)
    minimlir.run_pipeline(module, "canonicalize, cse")
    minimlir.run(module, np.array([1, 2, 3], np.int8), tiled, back, 9)
    assert (tiled.tolist(), back.tolist()) == ([[1, 2], [3, 9]], [1, 2, 3])


@pytest.mark.parametrize(
    ("before", "after", "status"),
    [
        ("%r = arith.extui %a nneg : i8 to i16", "%r = arith.extsi %a : i8 to i16", "proved"),
        ("%r = arith.extui %a : i8 to i16", "%r = arith.extui %a nneg : i8 to i16", "differs"),
        (
            "%d, %w = arith.subui_extended %a, %b : i8, i1\n%r = arith.extui %w : i1 to i16",
            "%w = arith.cmpi ult, %a, %b : i8\n%r = arith.extui %w : i1 to i16",
            "proved",
        ),
        (
            "%s = arith.addf %x, %y : f16\n%r = arith.bitcast %s : f16 to i16",
            "%s = arith.addf %x, %y upward : f16\n%r = arith.bitcast %s : f16 to i16",
            "differs",
        ),
        (
            "%s = arith.convertf %x : f16 to bf16\n%r = arith.bitcast %s : bf16 to i16",
            "%r = arith.bitcast %x : f16 to i16",
            "differs",
        ),
    ],
)
def test_verdicts(before, after, status):
    head = "func.func @f(%a: i8, %b: i8, %x: f16, %y: f16) -> i16"
    [verdict] = minimlir.check(
        *[minimlir.parse(f"{head} {{\n{ops}\nreturn %r : i16\n}}") for ops in (before, after)]
    )
    assert verdict.status == status
