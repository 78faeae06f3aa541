"""Time the ways of running a loop nest: interpreted, compiled, and with its iterations batched in NumPy.

The batched forms are written by hand for each nest, keep a poison flag for each element, and check no bounds.
So they show the best that an interpreter which batches independent iterations could do.
"""

import time
from collections.abc import Callable
from typing import Any

import numpy as np

import minimlir
from minimlir.semantics.interpreter import nests

BODY = """
  %x = affine.load %a[{}] : {type}
  %y = affine.load %b[{}] : {type}
  %z = affine.load %c[{}] : {type}
  %p = arith.mulf %x, %y : f32
  %s = arith.addf %z, %p : f32
  affine.store %s, %c[{}] : {type}
"""


def program(loops: str, places: list[str], size: int) -> minimlir.Module:
    type = f"memref<{size}x{size}xf32>"
    body = f"{loops} {BODY.format(*places, type=type)} {'}' * loops.count('{')}"
    return minimlir.parse(f"func.func @main(%a: {type}, %b: {type}, %c: {type}) {{ {body} return }}")


def matmul(size: int, tile: int) -> minimlir.Module:
    outer = [f"affine.for %{name}0 = 0 to {size} step {tile} {{" for name in "ijk"]
    inner = [f"affine.for %{name} = 0 to {tile} {{" for name in "ijk"]
    i, j, k = (f"%{name}0 + %{name}" for name in "ijk")
    return program(" ".join(outer + inner), [f"{i}, {k}", f"{k}, {j}", f"{i}, {j}", f"{i}, {j}"], size)


def recurrence(size: int) -> minimlir.Module:
    loops = f"affine.for %i = 0 to {size} {{ affine.for %j = 0 to {size} {{"
    return program(loops, ["%i, %j", "%i, %j", "0, 0", "0, 0"], size)


def batched_matmul(tile: int, a: Any, b: Any, c: Any) -> None:
    """The parallel loops inside one tile are batched."""
    poison = [np.zeros(each.shape, bool) for each in (a, b, c)]
    starts = range(0, len(a), tile)
    for rows, columns in [(slice(i, i + tile), slice(j, j + tile)) for i in starts for j in starts]:
        for k in range(len(a)):
            c[rows, columns] += a[rows, k, None] * b[None, k, columns]
            poison[2][rows, columns] |= poison[0][rows, k, None] | poison[1][None, k, columns]


def seconds(run: Callable[..., Any], size: int, *leading: Any, **options: Any) -> float:
    arrays = [np.random.default_rng(seed).random((size, size), np.float32) for seed in range(3)]
    start = time.process_time()
    run(*leading, *arrays, **options)
    return time.process_time() - start


def main() -> None:
    seconds(minimlir.run, 2, matmul(2, 2))  # Imports the meanings.
    interpreted = seconds(minimlir.run, 12, matmul(12, 12), max_steps=nests.TRIAL_STEPS - 1)
    print(f"interpreted, scaled from 12^3 to 256^3: {interpreted * (256 / 12) ** 3:.0f} s")
    print(f"the first compiled nest, with the import: {seconds(minimlir.run, 32, matmul(32, 32)):.2f} s")
    for tile in 256, 32, 8:
        compiled, batched = seconds(minimlir.run, 256, matmul(256, tile)), seconds(batched_matmul, 256, tile)
        print(f"256^3 matmul in tiles of {tile}: compiled {compiled:.2f} s, batched {batched:.2f} s")
    compiled = seconds(minimlir.run, 256, recurrence(256))
    print(f"256^2 products summed into one cell, which cannot be batched: compiled {compiled:.2f} s")


if __name__ == "__main__":
    main()
