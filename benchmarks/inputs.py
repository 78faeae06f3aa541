"""Generated inputs. Each takes about the number of ops that it should have.

`python inputs.py NAME OPS` prints one.
"""

import random
import sys
from collections.abc import Callable

import minimlir


def _function(arguments: str, lines: list[str], name: str = "f") -> str:
    return "\n".join([f"func.func @{name}({arguments}) {{", *lines, "return", "}", ""])


def tiles(ops: int) -> str:
    """Many small functions of tiled loops, in which much is rewritten."""
    rng = random.Random(0)
    functions = []
    for number in range(max(ops // 12, 1)):
        tile, size = 2 ** rng.randrange(1, 6), rng.randrange(40, 400)
        view = "memref<?xf32, strided<[1], offset: ?>>"
        body = [
            "%c0 = arith.constant 0 : index",
            f"%tile = arith.constant {tile} : index",
            f"%size = memref.dim %m, %c0 : memref<{size}xf32>",
            "scf.for %i = %c0 to %size step %tile {",
            f"%left = affine.apply affine_map<(d0) -> ({size} - d0)>(%i)",
            f"%n = affine.min affine_map<(d0) -> (d0, {tile})>(%left)",
            f"%view = memref.subview %m[%i] [%n] [1] : memref<{size}xf32> to {view}",
            "%at = arith.addi %c0, %c0 : index",
            f"memref.store %x, %view[%at] : {view}",
            "}",
        ]
        functions.append(_function(f"%m: memref<{size}xf32>, %x: f32", body, f"f{number}"))
    return "".join(functions)


def chain(ops: int) -> str:
    """One block in which each op uses the one before it."""
    rng = random.Random(0)
    lines = []
    for k in range(ops // 2):
        kind = rng.choice(["addi", "muli", "xori", "subi"])
        lines += [
            f"%c{k} = arith.constant {rng.randrange(50)} : i32",
            f"%v{k + 1} = arith.{kind} %v{k}, %c{k} : i32",
        ]
        if k % 8 == 7:
            lines.append(f"memref.store %v{k + 1}, %m[] : memref<i32>")
    return _function("%v0: i32, %m: memref<i32>", lines)


def fan_out(ops: int) -> str:
    """One value that every op uses."""
    stores = ["memref.store %same, %m[] : memref<i32>"] * ops
    return _function("%v: i32, %m: memref<i32>", ["%same = arith.andi %v, %v : i32", *stores])


def blocks(ops: int) -> str:
    """Blocks in a row, each of which may jump back to the first; every second one can be merged away."""
    lines = ["cf.br ^a0"]
    for k in range(ops // 4):
        lines += [f"^a{k}:", f"%c{k} = memref.load %m[] : memref<i1>", f"cf.br ^b{k}"]
        lines += [f"^b{k}:", f"memref.store %c{k}, %m[] : memref<i1>", f"cf.cond_br %c{k}, ^a{k + 1}, ^a0"]
    return _function("%m: memref<i1>", [*lines, f"^a{ops // 4}:"])


def nests(ops: int) -> str:
    """Loops 200 deep."""
    loops = [f"affine.for %i{level} = 0 to %n {{" for level in range(200)]
    nest = [*loops, "affine.store %x, %m[%i0 + %i199] : memref<?xf32>", "}" * 200]
    return _function("%m: memref<?xf32>, %x: f32, %n: index", nest * max(ops // 400, 1))


def constant(ops: int) -> str:
    """One constant, with a thousand hex digits for each op asked for."""
    type = f"memref<{ops * 125}xf32>"
    digits = random.Random(0).randbytes(ops * 500).hex()
    return f'memref.global constant @weights : {type} = dense<"0x{digits}">\n'


def calls(ops: int) -> str:
    """Tiny functions that call earlier ones, for a pipeline that runs on each function."""
    rng = random.Random(0)
    functions = ["func.func private @f0(i64)\n"]
    for number in range(1, ops // 5 + 1):
        body = ["%one = arith.constant 1 : i64", "%same = arith.muli %n, %one : i64"]
        functions.append(
            _function(
                "%n: i64", [*body, f"call @f{rng.randrange(number)}(%same) : (i64) -> ()"], f"f{number}"
            )
        )
    return "".join(functions)


def ifs(ops: int) -> str:
    """An unrolled loop whose body is guarded, and passes a sum on."""
    lines = []
    for k in range(ops // 5):
        lines += [
            f"%sum{k + 1} = scf.if %guard -> f32 {{",
            "%x = memref.load %m[] : memref<f32>",
            f"%more = arith.addf %sum{k}, %x : f32",
            "scf.yield %more : f32",
            f"}} else {{ scf.yield %sum{k} : f32 }}",
        ]
    last = f"memref.store %sum{ops // 5}, %m[] : memref<f32>"
    return _function("%m: memref<f32>, %sum0: f32, %guard: i1", [*lines, last])


def switch(ops: int) -> str:
    """One wide switch that passes its flag to each case."""
    cases = range(ops // 2)
    edges = ["default: ^end", *[f"{k}: ^b{k}(%flag : i32)" for k in cases]]
    lines = [f"cf.switch %flag : i32, [{', '.join(edges)}]"]
    for k in cases:
        lines += [f"^b{k}(%n{k}: i32):", f"memref.store %n{k}, %m[] : memref<i32>", "cf.br ^end"]
    return _function("%m: memref<i32>, %flag: i32", [*lines, "^end:"])


def bounds(ops: int) -> str:
    """Loops that are tiled three times over a dynamic size, with a check that the bounds make needless."""
    rng = random.Random(0)
    functions = []
    for number in range(max(ops // 19, 1)):
        body = ["%zero = arith.constant 0 : index"]
        for level, tile in enumerate([rng.randrange(100, 500), rng.randrange(20, 60), rng.randrange(2, 9)]):
            body += [
                f"%tile{level} = arith.constant {tile} : index",
                f"scf.for %i{level} = %zero to %size{level} step %tile{level} {{",
                f"%size{level + 1} = affine.min affine_map<(i)[n] -> ({tile}, n - i)>"
                f"(%i{level})[%size{level}]",
            ]
        body += [
            "%at = affine.apply affine_map<(i) -> (i mod 64 + i floordiv 2)>(%i2)",
            "%fits = arith.cmpi sle, %size3, %size2 : index",
            "memref.store %fits, %m[%at] : memref<?xi1>",
        ]
        functions.append(_function("%m: memref<?xi1>, %size0: index", [*body, "}}}"], f"f{number}"))
    return "".join(functions)


def layers(ops: int) -> str:
    """Matrix products in a row, each of which asks the one before for its number of rows."""
    rows, weights, count = "tensor<?x8xf32>", "tensor<8x8xf32>", ops // 6
    lines = ["%zero = arith.constant 0 : index"]
    for k in range(count):
        lines += [
            f"%rows{k} = tensor.dim %x{k}, %zero : {rows}",
            f"%out{k} = tensor.empty(%rows{k}) : {rows}",
            f"%x{k + 1} = linalg.matmul ins(%x{k}, %w : {rows}, {weights}) outs(%out{k} : {rows}) -> {rows}",
        ]
    return _function(f"%x0: {rows}, %w: {weights}", [*lines, f'"bench.use"(%x{count}) : ({rows}) -> ()'])


def weights(ops: int) -> str:
    """Weights in decimal, ten for each op asked for, which a fold converts."""
    rng, shape = random.Random(0), f"tensor<{ops * 10}x"
    numbers = [rng.randrange(-100, 100) for _ in range(ops * 10)]
    lines = [
        f"%stored = arith.constant dense<{numbers}> : {shape}i8>",
        f"%real = arith.sitofp %stored : {shape}i8> to {shape}f32>",
        f'"bench.use"(%real) : ({shape}f32>) -> ()',
    ]
    return _function("", lines)


def kernels(ops: int) -> str:
    """A bufferized model: one long function of elementwise kernels on buffers of a few shapes."""
    rng, same = random.Random(0), "affine_map<(i, j) -> (i, j)>"
    last, lines = {size: f"%in{size}" for size in (64, 256, 1536)}, []
    arguments = ", ".join([f"{name}: memref<8x{size}xf32>" for size, name in last.items()])
    for k in range(ops // 4):
        size, kind = rng.choice(list(last)), rng.choice(["addf", "mulf", "divf", "maximumf"])
        type = f"memref<8x{size}xf32>"
        lines += [
            f"%m{k} = memref.alloc() : {type}",
            f'linalg.generic {{indexing_maps = [{same}, {same}], iterator_types = ["parallel", "parallel"]}}'
            f" ins({last[size]} : {type}) outs(%m{k} : {type}) {{",
            "^bb0(%x: f32, %old: f32):",
            f"%y = arith.{kind} %x, %x : f32",
            "linalg.yield %y : f32",
            "}",
        ]
        last[size] = f"%m{k}"
    lines += [f'"bench.use"({name}) : (memref<8x{size}xf32>) -> ()' for size, name in last.items()]
    return _function(arguments, lines)


def located(ops: int) -> str:
    """The kernels with a location of its own on each op, as a front end writes them."""
    return minimlir.to_text(minimlir.parse(kernels(ops)), locations=True)


def generic(ops: int) -> str:
    """The kernels in the generic form."""
    return minimlir.to_text(minimlir.parse(kernels(ops)), generic=True)


_SHAPES = [tiles, chain, fan_out, blocks, nests, constant, calls, ifs, switch, bounds, layers, weights]
GENERATORS: dict[str, Callable[[int], str]] = {
    each.__name__: each for each in [*_SHAPES, kernels, located, generic]
}

PIPELINES = {
    "calls": "func.func(canonicalize,cse)",
    "layers": "resolve-shaped-type-result-dims,canonicalize",
}
"""For the generators that are not about `canonicalize` alone."""

if __name__ == "__main__":
    sys.stdout.write(GENERATORS[sys.argv[1]](int(sys.argv[2])))
