"""Functions that are defined only on sizes that fit together, and loops that few inputs enter."""

import pytest

from minimlir import check

MATRIX, IMAGE = "tensor<?x?xi32>", "tensor<?x?x?x?xi32>"


def function(type, count, body, result):
    parameters = ", ".join(f"%a{at}: {type}" for at in range(count))
    return f"func.func @f({parameters}) -> {result} {{\n{body.replace('T', type)}\nreturn %r : {result}\n}}"


PRODUCTS = function(
    MATRIX,
    7,
    """%x = linalg.matmul ins(%a0, %a1 : T, T) outs(%a2 : T) -> T
    %known = tensor.cast %x : T to tensor<9x17xi32>
    %y = linalg.matmul ins(%x, %a3 : T, T) outs(%a4 : T) -> T
    %z = linalg.matmul ins(%y, %a5 : T, T) outs(%a6 : T) -> T
    %r = tensor.cast %z : T to tensor<9x20xi32>""",
    "tensor<9x20xi32>",
)
CONVOLUTION = function(
    IMAGE,
    3,
    """%x = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>}
      ins(%a0, %a1 : T, T) outs(%a2 : T) -> T
    %r = tensor.cast %x : T to tensor<2x7x9x5xi32>""",
    "tensor<2x7x9x5xi32>",
)
PACK = function(
    MATRIX,
    1,
    """%fill = arith.constant 7 : i32
    %zeros = arith.subi %a0, %a0 : T
    %tiles = tensor.empty() : tensor<11x13x6xi32>
    %r = linalg.pack %a0 padding_value(%fill : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1]
      inner_tiles = [6] into %tiles : T -> tensor<11x13x6xi32>""",
    "tensor<11x13x6xi32>",
)


@pytest.mark.parametrize(
    ("program", "old", "new"),
    [
        (PRODUCTS, "cast %z", "cast %a6"),
        (CONVOLUTION, "dense<2>", "dense<1>"),
        (PACK, "pack %a0", "pack %zeros"),
    ],
    ids=["products", "convolution", "pack"],
)
def test_sizes_that_must_fit_together_are_found(program, old, new):
    assert check(program, program)[0].passed
    assert check(program, program.replace(old, new))[0].differs


def tiled(tile, value):
    view = f"memref<{tile}x{tile}xf32, strided<[?, 1], offset: ?>>"
    return f"""func.func @f(%a: memref<?x?xf32>, %b: memref<?x?xf32>) {{
      %c0 = arith.constant 0 : index
      %step = arith.constant {tile} : index
      %value = arith.constant {value} : f32
      %rows = memref.dim %a, %c0 : memref<?x?xf32>
      scf.for %i = %c0 to %rows step %step {{
        %x = memref.subview %a[%i, 0] [{tile}, {tile}] [1, 1] : memref<?x?xf32> to {view}
        %y = memref.subview %b[%i, 0] [{tile}, {tile}] [1, 1] : memref<?x?xf32> to {view}
        linalg.fill ins(%value : f32) outs(%y : {view})
        linalg.matmul ins(%x, %x : {view}, {view}) outs(%y : {view})
      }}
      return
    }}"""


def test_runs_that_skip_a_compiled_loop_do_not_cover_it():
    assert check(tiled(2000, 0.0), tiled(2000, 1.0))[0].status == "not checked"


def test_a_loop_that_needs_whole_tiles_is_entered():
    assert check(tiled(37, 0.0), tiled(37, 1.0), distinct_arguments=True)[0].differs


def test_a_verdict_tells_of_a_loop_that_is_undefined_whenever_it_runs():
    text = """func.func @f(%m: memref<?xi8>, %x: i8) -> i8 {
      %c0 = arith.constant 0 : index
      %n = memref.dim %m, %c0 : memref<?xi8>
      affine.for %i = 0 to %n { memref.store %x, %m[%n] : memref<?xi8> }
      %r = arith.maxsi %x, %x : i8
      return %r : i8
    }"""
    (verdict,) = check(text, text.replace("maxsi", "minsi"))
    assert (verdict.status, verdict.reason) == (
        "tested",
        "a loop was undefined on every input that entered it",
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_sum_of_nothing_shows_its_start(seed):
    body = """%zero = arith.constant 0.0 : f32
      %start = linalg.fill ins(%zero : f32) outs(%a2 : T) -> T
      %r = linalg.batch_matmul ins(%a0, %a1 : T, T) outs(%start : T) -> T"""
    text = function("tensor<?x?x?xf32>", 3, body, "tensor<?x?x?xf32>")
    assert check(text, text.replace("0.0", "-0.0"), inputs=5, seed=seed)[0].differs


def test_a_loop_whose_bounds_are_arguments_runs_more_than_once():
    bounds = ", ".join(f"%{name}{at}: index" for name in "lus" for at in range(4))
    loops = " ".join(f"scf.for %i{at} = %l{at} to %u{at} step %s{at} {{" for at in range(4))
    text = f"func.func @f({bounds}) {{ {loops} vector.print %i2 : index }} }} }} }} return }}"
    assert check(text, text.replace("print %i2", "print %l2"), inputs=3, solver_limit=0)[0].differs
