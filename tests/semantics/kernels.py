"""Small functions that together use every op that LLVM can run. Most of those on scalars are generated."""

from itertools import product
from pathlib import Path

from minimlir.dialects import arith, complex, index, math
from minimlir.dialects.arith.conditions import FLOAT_PREDICATES, INTEGER_PREDICATES
from minimlir.dialects.linalg.named import ARITIES, Function
from minimlir.dialects.linalg.tables import Tabled
from minimlir.dialects.memref.access import ATOMIC_KINDS
from minimlir.dialects.vector.reductions import FLOAT_KINDS, INTEGER_KINDS
from minimlir.ir import registry

INTEGERS, FLOATS = ["i8", "i32", "i64", "i13"], ["f32", "f64", "f16"]
CASTS = {
    "arith.extsi arith.extui": ["i8 to i32", "i1 to i64"],
    "arith.trunci": ["i32 to i8", "i64 to i1"],
    "arith.extf": ["f16 to f32", "f32 to f64"],
    "arith.truncf": ["f64 to f32", "f32 to f16", "f32 to bf16"],
    "arith.sitofp arith.uitofp": ["i64 to f32", "i32 to f16", "i1 to f64"],
    "arith.fptosi arith.fptoui": ["f32 to i32", "f64 to i8"],
    "arith.index_cast arith.index_castui index.casts index.castu": ["i8 to index", "index to i16"],
    "arith.bitcast": ["f32 to i32", "i16 to f16"],
}


def named(family):
    """But for the ops that came after MLIR 22."""
    found = [name for name, kind in registry.all_ops().items() if issubclass(kind, family)]
    return [
        name
        for name in found
        if name.partition(".")[2] not in ("flush_denormals", "maximumnumf", "minimumnumf")
    ]


def kernel(op, inputs, outputs, setup=""):
    """`op` has its operands as `%a0`, `%a1` and so on."""
    parameters = ", ".join(f"%a{at}: {type}" for at, type in enumerate(inputs))
    results, types = ", ".join(f"%r{at}" for at in range(len(outputs))), ", ".join(outputs)
    body = f"{results} = {op}\nreturn {results} : {types}" if outputs else f"{op}\nreturn"
    return f"({parameters}) -> ({types}) {{\n{setup}\n{body}\n}}"


def integers():
    for type in INTEGERS:
        for name in named(arith.IntegerBinary):
            yield kernel(f"{name} %a0, %a1 : {type}", [type] * 2, [type])
        for name in named(math.IntegerUnary):
            yield kernel(f"{name} %a0 : {type}", [type], [type])
        for name in named(arith.MulExtended):
            yield kernel(f"{name} %a0, %a1 : {type}", [type] * 2, [type] * 2)
        yield kernel(f"arith.addui_extended %a0, %a1 : {type}, i1", [type] * 2, [type, "i1"])
    for name in named(index.Binary):
        yield kernel(f"{name} %a0, %a1", ["index"] * 2, ["index"])
    for predicate in INTEGER_PREDICATES:
        yield kernel(f"arith.cmpi {predicate}, %a0, %a1 : i3", ["i3"] * 2, ["i1"])
        yield kernel(f"index.cmp {predicate}(%a0, %a1)", ["index"] * 2, ["i1"])
    for names, pairs in CASTS.items():
        for name, pair in product(names.split(), pairs):
            source, result = pair.split(" to ")
            yield kernel(f"{name} %a0 : {pair}", [source], [result])


def floats():
    for type in FLOATS:
        for name in named(arith.FloatBinary):
            yield kernel(f"{name} %a0, %a1 : {type}", [type] * 2, [type])
        for name in named(arith.FloatUnary):
            yield kernel(f"{name} %a0 : {type}", [type], [type])
        for name in ("math.isfinite", "math.isnan"):
            yield kernel(f"{name} %a0 : {type}", [type], ["i1"])
    for type in FLOATS[:2]:
        for name in ("math.fma %a0, %a1, %a2", "math.clampf %a0 to [%a1, %a2]"):
            yield kernel(f"{name} : {type}", [type] * 3, [type])
        yield kernel(f"math.sincos %a0 : {type}", [type], [type] * 2)
        yield kernel(f"math.fpowi %a0, %a1 : {type}, i3", [type, "i3"], [type])
    for predicate in FLOAT_PREDICATES:
        yield kernel(f"arith.cmpf {predicate}, %a0, %a1 : f32", ["f32"] * 2, ["i1"])
    # The lowering takes a scale of 0 for 0, which its type does not hold.
    scale = "%tiny = arith.constant 1.0e-30 : f32\n%scale = arith.maxnumf %a1, %tiny : f32"
    yield kernel("arith.scaling_extf %a0, %scale : f16, f32 to f32", ["f16", "f32"], ["f32"], scale)
    yield kernel("arith.scaling_truncf %a0, %scale : f32, f32 to f16", ["f32", "f32"], ["f16"], scale)


def complex_numbers():
    """The operands and results are the parts."""
    for part in FLOATS[:2]:
        type = f"complex<{part}>"
        first, second = (f"%z{at} = complex.create %a{2 * at}, %a{2 * at + 1} : {type}" for at in (0, 1))
        one, two = [part] * 2, [part] * 4

        def in_parts(op, inputs, *setup, type=type, part=part):
            setup = "\n".join([*setup, f"%z = {op}", f"%real = complex.re %z : {type}"])
            body = f"{setup}\n%imaginary = complex.im %z : {type}\nreturn %real, %imaginary : {part}, {part}"
            parameters = ", ".join(f"%a{at}: {each}" for at, each in enumerate(inputs))
            return f"({parameters}) -> ({part}, {part}) {{\n{body}\n}}"

        yield from (in_parts(f"{name} %z0 : {type}", one, first) for name in named(complex.Unary))
        yield from (
            in_parts(f"{name} %z0, %z1 : {type}", two, first, second) for name in named(complex.Binary)
        )
        yield in_parts(f"complex.powi %z0, %a2 : {type}, i3", [*one, "i3"], first)
        yield in_parts(f"complex.constant [1.5 : {part}, -0.0 : {part}] : {type}", [])
        for name in named(complex.ToReal):
            yield kernel(f"{name} %z0 : {type}", one, [part], first)
        for name in named(complex.Comparison):
            yield kernel(f"{name} %z0, %z1 : {type}", two, ["i1"], f"{first}\n{second}")
            yield kernel(f"{name} %z0, %z0 : {type}", one, ["i1"], first)


def reductions():
    for kind, type in [*product(INTEGER_KINDS, ["i32"]), *product(FLOAT_KINDS, ["f32"])]:
        row, grid = f"vector<3x{type}>", f"vector<3x2x{type}>"
        yield kernel(f"vector.reduction <{kind}>, %a0 : {row} into {type}", [row], [type])
        yield kernel(f"vector.reduction <{kind}>, %a0, %a1 : {row} into {type}", [row, type], [type])
        yield kernel(f"vector.multi_reduction <{kind}>, %a0, %a1 [1] : {grid} to {row}", [grid, row], [row])
    for kind in [kind for kind in ATOMIC_KINDS if kind not in ("mulf", "muli")]:  # Those have no lowering.
        type = "f32" if kind.endswith("f") else "i32"
        op = f"memref.atomic_rmw {kind} %a0, %a1[] : ({type}, memref<{type}>) -> {type}"
        yield kernel(op, [type, f"memref<{type}>"], [type])


def structured(name, types, attributes=""):
    names = ", ".join(f"%a{at}" for at in range(len(types) - 1))
    operands = f"ins({names} : {', '.join(types[:-1])}) outs(%a{len(types) - 1} : {types[-1]})"
    return kernel(f"{name} {attributes} {operands}", types, [])


def named_linalg():
    """A letter of a row is a loop; its capital is the window that slides along it."""
    for name in named(Tabled):
        kind = registry.find_op(name)
        image, window, init = map(str.strip, kind.row.partition(":")[2].replace("->", ",").split(","))
        sliding = [axis for axis in image if axis.upper() in window and axis.islower() and axis in init]
        is_strided = bool(sliding) and "strides" in kind.schema().fields
        reach = 6 if is_strided else 3
        shapes = [[reach if axis in sliding else 2 for axis in image], [2] * len(window), [2] * len(init)]
        first, second, last = (
            f"memref<{''.join(f'{size}x' for size in shape)}{type}>"
            for shape, type in zip(shapes, ["i8", "i8", "i32"])
        )
        steps = f"tensor<{len(sliding)}xi64>"
        attributes = f"{{strides = dense<3> : {steps}, dilations = dense<2> : {steps}}}" * is_strided
        yield structured(name, [first, second, *["i32"] * (kind.input_count - 2), last], attributes)
    for name in named(Function):
        data = "memref<2xi32>" if name == "linalg.div_unsigned" else "memref<2xf32>"
        count = ARITIES[registry.find_op(name).variant]
        yield structured(name, ["memref<2xi1>", data, data, data] if count == 3 else [data] * (count + 1))


def generated(kernels):
    return "\n".join(f"func.func @kernel{at}{text}" for at, text in enumerate(kernels()))


def modules():
    """The text of each batch, by its name."""
    written = {path.stem: path.read_text() for path in sorted(Path(__file__).parent.glob("lowered/*.mlir"))}
    return written | {
        each.__name__: generated(each)
        for each in (integers, floats, complex_numbers, reductions, named_linalg)
    }
