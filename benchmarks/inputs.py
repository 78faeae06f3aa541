"""Generated inputs. Each takes about the number of ops that it should have."""

import random
from collections.abc import Callable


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


GENERATORS: dict[str, Callable[[int], str]] = {
    each.__name__: each for each in (tiles, chain, fan_out, blocks, nests, constant)
}
