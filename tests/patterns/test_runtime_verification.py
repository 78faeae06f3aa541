"""The assertions of `--generate-runtime-verification` stop exactly the runs that would be undefined.

Each generator writes one op with random types, and gives operands that mostly fit it.
`MINIMLIR_PROGRAMS=1000` tries more programs of each kind, and `pytest -s` prints the counts.
"""

import os
import random
from collections import Counter
from itertools import pairwise
from math import prod

import pytest

import minimlir
from minimlir import ir
from minimlir.dialects import memref
from minimlir.dialects.func import Func
from minimlir.semantics import Machine, Undefined
from minimlir.semantics.interpreter.faults import Aborted
from minimlir.semantics.interpreter.memory import Buffer, MemRef, Uniform, row_major
from minimlir.semantics.interpreter.values import filled

PROGRAMS = int(os.environ.get("MINIMLIR_PROGRAMS", "40"))
RUNS = 8
HUGE = [1 << 62, (1 << 63) - 1, -(1 << 63), (1 << 62) + 1, -(1 << 62)]


class Program:
    """A function in the making. Each argument has a type, and a way to draw its value."""

    def __init__(self, rng):
        self.rng, self.types, self.draws = rng, [], []

    def argument(self, type, draw):
        self.types.append(type)
        self.draws.append(draw)
        return f"%a{len(self.types) - 1}"

    def near(self, number, least=-2):
        return number if self.rng.random() < 0.85 else max(least, number + self.rng.randint(-3, 3))

    def index(self, number, may_be_huge=True):
        def draw():
            return self.rng.choice(HUGE) if may_be_huge and self.rng.random() < 0.04 else self.near(number)

        return self.argument("index", draw)

    def mixed(self, numbers, may_be_huge=True):
        return [str(n) if self.rng.random() < 0.4 else self.index(n, may_be_huge) for n in numbers]

    def sizes(self, least=0, most=3):
        return [
            self.rng.choice([0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 6]) for _ in range(self.rng.randint(least, most))
        ]

    def hide(self, numbers):
        return [n if self.rng.random() < 0.4 else "?" for n in numbers]

    def kind(self):
        return self.rng.choice(["tensor", "memref"])

    def layout(self, sizes):
        strides = self.hide([max(stride, 1) for stride in row_major(sizes)])
        return f", strided<{listed(strides)}, offset: {self.hide([0])[0]}>" if self.rng.random() < 0.6 else ""

    def array(self, kind, sizes, shape=None, is_ranked=True):
        """Returns its name and its type."""
        shape = self.hide(sizes) if shape is None else shape
        text = spelled(kind, shape, self.layout(sizes) if kind == "memref" else "")
        type = minimlir.parse(f"func.func private @f({text})").find(Func)[0].function_type.inputs[0]

        def draw():
            found = [self.near(size, 0) if known == "?" else size for size, known in zip(sizes, shape)]
            if not is_ranked and self.rng.random() < 0.1:
                found = [*found, 1]
            if kind == "tensor":
                return filled(found, 1.0)
            strides, offset = row_major(found), 0
            if type.layout is not None and len(found) == type.rank:
                stated = type.strided
                strides = [self.near(n, 1) if s is None else s for n, s in zip(strides, stated.strides)]
                offset = self.near(0, 0) if stated.offset is None else stated.offset
            return MemRef(Buffer(ir.F32, 1 << 20, Uniform(1.0)), ir.F32, tuple(found), tuple(strides), offset)

        text = text if is_ranked else f"{kind}<*xf32>"
        self.last_type = type
        return self.argument(text, draw), text

    def window(self, whole):
        """Returns the three lists, the sizes, and which of them are static."""
        sizes = [self.rng.randint(min(1, limit), max(1, limit // 2)) for limit in whole]
        offsets = [self.rng.randint(0, max(0, limit - size)) for limit, size in zip(whole, sizes)]
        strides = [self.rng.choice([1, 1, 1, 2, -1]) for _ in whole]
        lists = self.mixed(offsets), self.mixed(sizes), self.mixed(strides)
        dropped = [axis for axis, size in enumerate(lists[1]) if size == "1" and self.rng.random() < 0.6]
        return lists, sizes, dropped


def listed(items):
    return f"[{', '.join(map(str, items))}]"


def spelled(kind, shape, layout=""):
    return f"{kind}<{''.join(f'{size}x' for size in shape)}f32{layout}>"


def static(items):
    return ["?" if item.startswith("%") else int(item) for item in items]


def kept(items, dropped):
    return [item for axis, item in enumerate(items) if axis not in dropped]


def access(p):
    kind, sizes = p.kind(), p.sizes()
    (whole, type), value = p.array(kind, sizes), p.argument("f32", lambda: 2.0)
    place = f"{whole}{listed(p.index(p.rng.randint(0, max(size - 1, 0))) for size in sizes)}"
    if kind == "tensor":
        return p.rng.choice(
            [f"tensor.extract {place} : {type}", f"tensor.insert {value} into {place} : {type}"]
        )
    body = "{ ^bb0(%x: f32): memref.atomic_yield %x : f32 }"
    return p.rng.choice(
        [
            f"memref.load {place} : {type}",
            f"memref.store {value}, {place} : {type}",
            f"memref.atomic_rmw addf {value}, {place} : (f32, {type}) -> f32",
            f"memref.generic_atomic_rmw {place} : {type} {body}",
        ]
    )


def dim(p):
    kind = p.kind()
    whole, type = p.array(kind, p.sizes(1), is_ranked=p.rng.random() < 0.5)
    return f"{kind}.dim {whole}, {p.index(p.rng.randint(0, 2))} : {type}"


def cast(p):
    kind, sizes = p.kind(), p.sizes()
    source, type = p.array(kind, sizes, is_ranked=p.rng.random() < 0.7)
    result = spelled(kind, p.hide(sizes), p.layout(sizes) * (kind == "memref"))
    return f"{kind}.cast {source} : {type} to {result}"


def copy(p):
    sizes = p.sizes()
    (a, a_type), (b, b_type) = [p.array("memref", sizes, is_ranked=p.rng.random() < 0.7) for _ in range(2)]
    return f"memref.copy {a}, {b} : {a_type} to {b_type}"


def extract_slice(p):
    whole = p.sizes(1)
    (source, type), (lists, _, dropped) = p.array("tensor", whole), p.window(whole)
    part = spelled("tensor", kept(static(lists[1]), dropped))
    return f"tensor.extract_slice {source}{''.join(map(listed, lists))} : {type} to {part}"


def subview(p):
    whole = p.sizes(1)
    (source, type), (lists, _, dropped) = p.array("memref", whole), p.window(whole)
    window = [[ir.Value(ir.INDEX) if n == "?" else n for n in static(items)] for items in lists]
    part = memref.subview_type(p.last_type, *window, dropped)
    plain = ir.MemRefType(part.shape, ir.F32)
    part = plain if plain.strided is part.strided else part
    return f"memref.subview {source}{''.join(map(listed, lists))} : {type} to {part}"


def insert_slice(p):
    whole = p.sizes(1)
    (dest, type), (lists, sizes, dropped) = p.array("tensor", whole), p.window(whole)
    source, part = p.array("tensor", kept(sizes, dropped), kept(static(lists[1]), dropped))
    rest = f"{''.join(map(listed, lists))} : {part} into {type}"
    if p.rng.random() < 0.7:
        return f"tensor.insert_slice {source} into {dest}{rest}"
    body = f"scf.forall.in_parallel {{ tensor.parallel_insert_slice {source} into %o{rest} }}"
    return f"scf.forall (%i) in (1) shared_outs(%o = {dest}) -> {type} {{ {body} }}"


def grouped(p, rank):
    cuts = [0, *[at for at in range(1, rank) if p.rng.random() < 0.3], rank]
    return [list(range(start, end)) for start, end in pairwise(cuts)]


def merged(shape, groups):
    parts = [[shape[axis] for axis in group] for group in groups]
    return ["?" if "?" in part else prod(part) for part in parts]


def expand_shape(p):
    kind, sizes = p.kind(), p.sizes(2, 4)
    groups, output = grouped(p, len(sizes)), p.mixed(sizes, may_be_huge=kind == "tensor" and 0 not in sizes)
    source, type = p.array(kind, merged(sizes, groups), merged(static(output), groups))
    result = spelled(kind, static(output))
    if kind == "memref":
        result = memref.expanded_type(p.last_type, groups, [None if n == "?" else n for n in static(output)])
    return f"{kind}.expand_shape {source} {groups} output_shape {listed(output)} : {type} into {result}"


def collapse_shape(p):
    if p.rng.random() < 0.1:
        source, type = p.array("tensor", [1, 1])
        return f"tensor.collapse_shape {source} [] : {type} into tensor<f32>"
    sizes = p.sizes(2, 4)
    (source, type), groups = p.array("memref", sizes), grouped(p, len(sizes))
    return (
        f"memref.collapse_shape {source} {groups} : {type} into {memref.collapsed_type(p.last_type, groups)}"
    )


def reinterpret_cast(p):
    (source, type), sizes = p.array("memref", [4]), p.sizes(1)
    lists = p.mixed([0], False), p.mixed(sizes, False), p.mixed(row_major(sizes), False)
    layout = f", strided<{listed(static(lists[2]))}, offset: {static(lists[0])[0]}>"
    if p.rng.random() < 0.4:
        lists, layout = (["0"], lists[1], [*lists[2][:-1], "1"]), ""
    window = "offset: {}, sizes: {}, strides: {}".format(*map(listed, lists))
    result = spelled("memref", static(lists[1]), layout)
    return f"memref.reinterpret_cast {source} to {window} : {type} to {result}"


def creation(p):
    sizes = p.mixed(p.sizes(1), False)
    name = p.rng.choice(["memref.alloc", "memref.alloca", "tensor.empty"])
    return f"{name}({', '.join(n for n in sizes if n[0] == '%')}) : {spelled(name[:6], static(sizes))}"


def pad(p):
    sizes, value = p.sizes(1, 2), p.argument("f32", lambda: 2.0)
    (source, type), low, high = (
        p.array("tensor", sizes),
        *[[p.rng.randint(0, 2) for _ in sizes] for _ in "lh"],
    )
    body = (
        f"{{ ^bb0({', '.join(f'%i{at}: index' for at in range(len(sizes)))}): tensor.yield {value} : f32 }}"
    )
    result = spelled("tensor", p.hide(map(sum, zip(sizes, low, high))))
    padding = f"low{listed(p.mixed(low, False))} high{listed(p.mixed(high, False))}"
    return f"tensor.pad {source} {padding} {body} : {type} to {result}"


def concat(p):
    sizes = p.sizes(1)
    (a, a_type), (b, b_type) = p.array("tensor", sizes), p.array("tensor", sizes)
    result = spelled("tensor", p.hide([2 * sizes[0], *sizes[1:]]))
    return f"tensor.concat dim(0) {a}, {b} : ({a_type}, {b_type}) -> {result}"


INDICES = [
    "i",
    "j",
    "i + j",
    "2 * i + j",
    "3 - i",
    "i - j + 2",
    "0",
    "i floordiv 2",
    "(i + j) mod 3",
    "i mod 2 + j",
]


def generic(p):
    kind, (rows, columns), indices = p.kind(), p.sizes(2, 2), p.rng.sample(INDICES, 2)
    points = [{"i": i, "j": j} for i in range(rows) for j in range(columns)]
    formulas = [index.replace("floordiv", "//").replace("mod", "%") for index in indices]
    needed = [max([eval(formula, point) + 1 for point in points], default=0) for formula in formulas]
    needed = [{"i": rows, "j": columns}.get(index, size) for index, size in zip(indices, needed)]
    (a, a_type), (b, b_type) = p.array(kind, needed), p.array(kind, [rows, columns])
    maps = f"[affine_map<(i, j) -> ({', '.join(indices)})>, affine_map<(i, j) -> (i, j)>]"
    return (
        f'linalg.generic {{indexing_maps = {maps}, iterator_types = ["parallel", "parallel"]}}'
        f" ins({a} : {a_type}) outs({b} : {b_type}) {{ ^bb0(%x: f32, %y: f32): linalg.yield %x : f32 }}"
        + f" -> {b_type}"
        * (kind == "tensor")
    )


def named(p):
    kind, (m, n, k) = p.kind(), p.sizes(3, 3)
    name, shapes = p.rng.choice(
        [
            ("matmul", [[m, k], [k, n], [m, n]]),
            ("conv_1d", [[max(m + k - 1, 0)], [k], [m]]),
            ("add", [[m, n]] * 3),
        ]
    )
    (a, a_type), (b, b_type), (c, c_type) = [p.array(kind, shape) for shape in shapes]
    result = f" -> {c_type}" * (kind == "tensor")
    if name == "add" and p.rng.random() < 0.5:
        return f"linalg.softmax dimension(1) ins({a} : {a_type}) outs({c} : {c_type}){result}"
    return f"linalg.{name} ins({a}, {b} : {a_type}, {b_type}) outs({c} : {c_type}){result}"


def relayout(p):
    (rows, columns), tile = p.sizes(2, 2), p.rng.randint(1, 3)
    tiles, outer = p.mixed([tile], False), [columns, -(-rows // tile)]
    plain, plain_type = p.array("tensor", [rows, columns])
    packed, packed_type = p.array("tensor", [*outer, tile], [*p.hide(outer), *static(tiles)])
    tiling = f"outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = {listed(tiles)}"
    if p.rng.random() < 0.4:
        return f"linalg.unpack {packed} {tiling} into {plain} : {packed_type} -> {plain_type}"
    padding = f"padding_value({p.argument('f32', lambda: 2.0)} : f32)" * (p.rng.random() < 0.5)
    return f"linalg.pack {plain} {padding} {tiling} into {packed} : {plain_type} -> {packed_type}"


def ending(module, arguments):
    try:
        Machine().call(module.find(Func)[0], arguments)
    except Undefined:
        return "undefined"
    except Aborted:
        return "stopped"
    return "returned"


GENERATORS = [
    *[access, dim, cast, copy, extract_slice, subview, insert_slice, expand_shape, collapse_shape],
    *[reinterpret_cast, creation, pad, concat, generic, named, relayout],
]


@pytest.mark.parametrize("generator", GENERATORS)
def test_stops_exactly_the_undefined_runs(generator):
    counts = Counter()
    for seed in range(PROGRAMS):
        program = Program(random.Random(f"{generator.__name__} {seed}"))
        op = generator(program)
        arguments = ", ".join(f"%a{at}: {type}" for at, type in enumerate(program.types))
        try:
            plain = minimlir.parse(f"func.func @f({arguments}) {{\n{op}\nreturn\n}}")
        except ir.IRError:
            continue  # The types alone showed the fault.
        checked = plain.clone()
        minimlir.run_pipeline(checked, "generate-runtime-verification")
        counts["programs"] += 1
        for _ in range(RUNS):
            values = [draw() for draw in program.draws]
            before = ending(plain, values)
            assert ending(checked, values) == {"undefined": "stopped"}.get(before, before), f"{plain}{values}"
            counts[before] += 1
    print(generator.__name__, dict(counts))
    assert counts["programs"] > PROGRAMS / 3 and counts["undefined"] and counts["returned"]
