"""Random programs, canonicalized with each rewrite checked. `MINIMLIR_SEEDS=5000` tries more of them."""

import math
import os
from itertools import pairwise
from random import Random

import pytest

import minimlir
from minimlir.passes.canonicalize import canonicalize
from minimlir.semantics.checker.watch import RewriteChecker

SEEDS = range(int(os.environ.get("MINIMLIR_SEEDS", "25")))
ARITHMETIC = ["addi", "subi", "muli", "andi", "ori", "xori", "shli", "shrsi", "shrui", "maxsi", "minui"]
DIVISIONS = ["divsi", "divui", "remsi", "remui", "ceildivsi", "floordivsi"]


def spelled(kind, shape, layout=""):
    return f"{kind}<{''.join(f'{size}x' for size in shape)}i16{layout}>"


class Program:
    """A function under construction. A step takes recent values, so that chains form for the rules."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.parameters, self.lines, self.values = [], [], []

    def text(self):
        names, types = (", ".join(part) for part in zip(*self.values[-3:]))
        head = f"func.func @f({', '.join(self.parameters)}) -> ({types}) {{"
        return "\n".join([head, *self.lines, f"return {names} : {types}", "}"])

    def parameter(self, type):
        self.parameters.append(f"%p{len(self.parameters)}: {type}")
        return f"%p{len(self.parameters) - 1}"

    def emit(self, op, type):
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {op}")
        self.values.append((name, type))
        return name

    def constant(self, number, type="index"):
        name = self.emit(f"arith.constant {number} : {type}", type)
        self.values.pop()
        return name

    def pick(self, type):
        known = [name for name, its in self.values if its == type][-2:]
        return self.random.choice(known) if known and self.random.random() < 0.85 else self.parameter(type)

    def listed(self, numbers):
        return f"[{', '.join(self.constant(n) if self.random.random() < 0.2 else str(n) for n in numbers)}]"

    def shape(self):
        return [self.random.choice([1, 1, 2, 3, 4]) for _ in range(self.random.randint(1, 3))]

    def regrouped(self, shape):
        """Another shape with as many elements."""
        left, sizes = math.prod(shape), []
        for _ in range(self.random.randint(0, 2)):
            sizes.append(self.random.choice([size for size in range(1, left + 1) if left % size == 0]))
            left //= sizes[-1]
        return [*sizes, left]

    def window(self, shape):
        sizes = [self.random.choice([size, self.random.randint(1, size)]) for size in shape]
        steps = [
            2 if 2 * size - 1 <= whole and self.random.random() < 0.3 else 1
            for size, whole in zip(sizes, shape)
        ]
        starts = [
            self.random.randint(0, whole - 1 - (n - 1) * step) for whole, n, step in zip(shape, sizes, steps)
        ]
        return starts, sizes, steps

    def reduced(self, sizes):
        """The axes that are left when some of size 1 are dropped."""
        kept = [axis for axis, size in enumerate(sizes) if size > 1 or self.random.random() < 0.5]
        return kept or [0]

    def groups(self, rank):
        cuts = [0, *[axis for axis in range(1, rank) if self.random.random() < 0.4], rank]
        return [list(range(start, end)) for start, end in pairwise(cuts)]


def integers(p, steps=7):
    random, type = p.random, p.random.choice(["i1", "i4", "i8", "i8", "i32"])
    for _ in range(steps):
        width, lhs = int(type[1:]), p.pick(type)
        number = random.choice([0, 1, -1, 2, 3, 100, 1 << width - 1, (1 << width - 1) - 1]) % (1 << width)
        rhs = p.constant(number, type) if random.random() < 0.6 else p.pick(type)
        match random.randrange(8):
            case 0:
                other = random.choice([each for each in (1, 4, 8, 16, 32) if each != width])
                name = "trunci" if other < width else random.choice(["extsi", "extui"])
                p.emit(f"arith.{name} {lhs} : {type} to i{other}", type := f"i{other}")
            case 1:
                predicate = random.choice(["eq", "ne", "slt", "sge", "ult", "uge"])
                condition = p.emit(f"arith.cmpi {predicate}, {lhs}, {rhs} : {type}", "i1")
                p.emit(f"arith.select {condition}, {p.pick(type)}, {rhs} : {type}", type)
            case 2:
                p.emit(
                    f"arith.{random.choice(DIVISIONS)} {lhs}, {p.constant(number or 1, type)} : {type}", type
                )
            case _:
                name = random.choice(ARITHMETIC[: random.choice([3, None])])
                flag = random.choice(["", "overflow<nsw>", "overflow<nuw>"]) * (name in ARITHMETIC[:3])
                p.emit(f"arith.{name} {', '.join(random.sample([lhs, rhs], 2))} {flag} : {type}", type)


def expression(random, depth):
    if depth == 0:
        return random.choice(["a", "a", "b", str(random.randint(-4, 8))])
    left, name = expression(random, depth - 1), random.choice(["+", "-", "*", "mod", "floordiv", "ceildiv"])
    return (
        f"({left} {name} {expression(random, depth - 1) if name in '+-' else random.choice([1, 2, 3, 4, 8])})"
    )


def affine_maps(p, steps=4):
    for _ in range(steps):
        name = p.random.choice(["apply", "apply", "min", "max"])
        results = [expression(p.random, p.random.randint(0, 3)) for _ in range(1 if name == "apply" else 2)]
        inputs = (
            p.pick("index"),
            p.constant(p.random.randint(-3, 9)) if p.random.random() < 0.3 else p.pick("index"),
        )
        p.emit(f"affine.{name} affine_map<(a, b) -> ({', '.join(results)})>({', '.join(inputs)})", "index")


def loops(p):
    random, start = p.random, p.parameter("index")
    lower, upper, step = random.randint(-3, 3), random.randint(-2, 9), random.randint(1, 4)
    if is_affine := random.random() < 0.5:
        head = f"affine.for %i = {lower} to {upper} step {step}"
    else:
        head = f"scf.for %i = {p.constant(lower)} to {p.constant(upper)} step {p.constant(step)}"
    p.lines.append(f"%loop:2 = {head} iter_args(%x = {start}, %y = {p.constant(5)}) -> (index, index) {{")
    p.values = [("%i", "index")]
    affine_maps(p, 2)
    total = p.emit(f"arith.addi {p.values[-1][0]}, {random.choice(['%x', '%y'])} : index", "index")
    yielded = [random.choice([total, total, "%x", "%y", "%i", start]) for _ in range(2)]
    p.lines.append(f"{'affine' if is_affine else 'scf'}.yield {', '.join(yielded)} : index, index }}")
    p.values = [("%loop#0", "index"), ("%loop#1", "index")][: random.randint(1, 2)]


def vectors(p):
    random, shape = p.random, p.shape()
    value = p.parameter(spelled("vector", shape))
    for _ in range(5):
        old, (starts, sizes, _) = spelled("vector", shape), p.window(shape)
        match random.randrange(7):
            case 0:
                order = random.sample(range(len(shape)), len(shape))
                op, shape = f"transpose {value}, {order} : {old} to NEW", [shape[axis] for axis in order]
            case 1:
                op, shape = f"shape_cast {value} : {old} to NEW", p.regrouped(shape)
            case 2 if math.prod(shape) < 20:
                stretched = [random.choice([1, 2]) if size == 1 else size for size in shape]
                op, shape = f"broadcast {value} : {old} to NEW", [random.randint(1, 2), *stretched][-4:]
            case 3 if len(shape) > 1:
                op, shape = f"extract {value}[{starts[0]}] : NEW from {old}", shape[1:]
            case 4:
                mask = [random.randrange(-1, 2 * shape[0]) for _ in range(random.randint(1, 4))]
                op, shape = f"shuffle {value}, {p.pick(old)} {mask} : {old}, {old}", [len(mask), *shape[1:]]
            case 5:
                part, box = spelled("vector", sizes), f"offsets = {starts}, strides = {[1] * len(shape)}"
                op = f"insert_strided_slice {p.pick(part)}, {value} {{{box}}} : {part} into {old}"
            case _:
                box = f"offsets = {starts}, sizes = {sizes}, strides = {[1] * len(shape)}"
                op, shape = f"extract_strided_slice {value} {{{box}}} : {old} to NEW", sizes
        value = p.emit(f"vector.{op.replace('NEW', spelled('vector', shape))}", spelled("vector", shape))
    p.values = p.values[-1:]


def tensors(p):
    random, shape = p.random, p.shape()
    value = p.parameter(type := spelled("tensor", shape))
    for _ in range(5):
        (starts, sizes, steps), old = p.window(shape), spelled("tensor", shape)
        value = value if type == old else p.emit(f"tensor.cast {value} : {type} to {old}", old)
        box, part = (
            f"{p.listed(starts)} {sizes} {p.listed(steps)}",
            [sizes[axis] for axis in p.reduced(sizes)],
        )
        match random.randrange(5):
            case 0 if len(groups := p.groups(len(shape))) < len(shape):
                shape = [math.prod(shape[axis] for axis in group) for group in groups]
                op = f"collapse_shape {value} {groups} : {old} into NEW"
            case 1 if len(shape) < 4 and len(sizes := [p.regrouped([size]) for size in shape]) < sum(
                map(len, sizes)
            ):
                shape, axes = [size for group in sizes for size in group], iter(range(9))
                groups = [[next(axes) for _ in group] for group in sizes]
                op = f"expand_shape {value} {groups} output_shape {shape} : {old} into NEW"
            case 2:
                small = spelled("tensor", part)
                op = f"insert_slice {p.pick(small)} into {value}{box} : {small} into NEW"
            case 3:
                op, shape = f"extract_slice {value}{box} : {old} to NEW", part
            case _:
                loose = spelled("tensor", [random.choice([size, "?"]) for size in shape])
                value = p.emit(f"tensor.cast {value} : {old} to {loose}", type := loose)
                p.emit(f"tensor.dim {value}, {p.constant(random.randrange(len(shape)))} : {type}", "index")
                continue
        value = p.emit(f"tensor.{op.replace('NEW', type := spelled('tensor', shape))}", type)


def views(p):
    random, shape = p.random, [size + 1 for size in p.shape()]
    value = p.parameter(type := spelled("memref", shape))

    def open_type(shape):
        return spelled("memref", shape, f", strided<[{', '.join('?' * len(shape))}], offset: ?>")

    value = p.emit(f"memref.cast {value} : {type} to {open_type(shape)}", type := open_type(shape))
    for _ in range(3):
        starts, sizes, steps = p.window(shape)
        kept, is_open = p.reduced(sizes), [size > 1 and random.random() < 0.4 for size in sizes]
        given = ", ".join(p.constant(size) if flag else str(size) for size, flag in zip(sizes, is_open))
        shape, new = (
            [sizes[axis] for axis in kept],
            open_type(["?" if is_open[at] else sizes[at] for at in kept]),
        )
        op = f"memref.subview {value}{p.listed(starts)} [{given}] {p.listed(steps)} : {type} to {new}"
        value = p.emit(op, type := new)
    place = ", ".join(p.constant(random.randrange(size)) for size in shape)
    p.emit(f"memref.dim {value}, {p.constant(random.randrange(len(shape)))} : {type}", "index")
    p.emit(f"memref.load {value}[{place}] : {type}", "i16")
    p.lines.append(f"memref.store {p.parameter('i16')}, {value}[{place}] : {type}")


@pytest.mark.parametrize("family", [integers, affine_maps, loops, vectors, tensors, views])
def test_generated_programs_keep_their_meaning(family):
    checker, passed = RewriteChecker(), 0
    for seed in SEEDS:
        family(program := Program(seed))
        before, after = minimlir.parse(program.text()), minimlir.parse(program.text())
        canonicalize(after, observers=[checker], test_convergence=True)
        (verdict,) = minimlir.check(before, after)
        assert not verdict.differs, f"{verdict}\n{before}"
        passed += verdict.passed
    assert checker.counts.total() >= len(SEEDS)
    assert passed >= 0.9 * len(SEEDS)
