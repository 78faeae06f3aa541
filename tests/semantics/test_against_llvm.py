"""The interpreter against `mlir-runner`, on generated operands. `MINIMLIR_OPERANDS=50` tries more of them."""

import math
import os
import re
import shutil
import subprocess
from functools import cache, partial
from pathlib import Path
from random import Random

import numpy as np
import pytest

import minimlir
from minimlir.dialects.func import Func
from minimlir.ir import INDEX, FloatType, MemRefType, ShapedType, VectorType, element_type, registry
from minimlir.semantics import Machine, Undefined, Unsupported
from minimlir.semantics.interpreter.bits import from_bits, to_bits
from minimlir.semantics.interpreter.memory import MemRef, allocate
from minimlir.semantics.interpreter.ops.complex import APPROXIMATE_OPS as COMPLEX_FUNCTIONS
from minimlir.semantics.interpreter.ops.math import APPROXIMATE_OPS
from minimlir.semantics.interpreter.showing import show
from minimlir.semantics.interpreter.unspecified import refines
from minimlir.semantics.interpreter.values import array_of, as_array, signed

from .kernels import modules

OPERANDS = int(os.environ.get("MINIMLIR_OPERANDS", "3"))
PAGE = Path(__file__).parents[2] / "docs" / "meanings.md"
LOWERING = [
    "transform-interpreter",
    "one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}",
    "convert-bufferization-to-memref",
    "expand-realloc",
    "convert-linalg-to-loops",
    "func.func(lower-vector-multi-reduction)",
    "convert-vector-to-scf",
    "expand-strided-metadata",
    "memref-expand",
    "affine-expand-index-ops",
    "lower-affine",
    "arith-expand{include-f8e8m0}",
    "math-expand-ops{ops=clampf}",
    "convert-complex-to-standard",
    "convert-math-to-funcs",
    "convert-math-to-llvm{approximate-log1p=false}",
    "convert-vector-to-llvm{force-32bit-vector-indices=false}",
    "convert-math-to-libm",
    "convert-scf-to-cf",
    "convert-to-llvm",
    "reconcile-unrealized-casts",
]
# Some ops are lowered by no pass, only by the transform dialect.
SCHEDULE = """
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %packs = transform.structured.match ops{["linalg.pack"]} in %root
        : (!transform.any_op) -> !transform.op<"linalg.pack">
    transform.structured.lower_pack %packs : (!transform.op<"linalg.pack">)
        -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">,
            !transform.op<"linalg.transpose">)
    %unpacks = transform.structured.match ops{["linalg.unpack"]} in %root
        : (!transform.any_op) -> !transform.op<"linalg.unpack">
    transform.structured.lower_unpack %unpacks : (!transform.op<"linalg.unpack">)
        -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">,
            !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    %softmaxes = transform.structured.match ops{["linalg.softmax"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.structured.decompose_interface %softmaxes : (!transform.any_op) -> !transform.any_op
    %scans = transform.structured.match ops{["func.func"]} attributes{lower_scans} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %scans { transform.apply_patterns.vector.lower_scan } : !transform.any_op
    transform.yield
  }
}
"""


def number(type, random, is_small):
    if isinstance(type, FloatType):
        format = type.format
        edges = [format.zero(), format.one(), format.largest(), format.smallest(), format.infinity()]
        bits = random.choice(
            [
                format.with_sign(random.choice([*edges, format.nan()]), random.random() < 0.5),
                format.encode(random.randint(-9, 9) / 2),
                format.encode(random.uniform(-2, 2)),
                format.encode(random.uniform(-200, 200)),
                random.getrandbits(type.width),
            ]
        )
        return from_bits(format.nan() if format.is_nan(bits) else bits, type)
    half = 1 << type.width >> 1
    if type is INDEX and is_small:
        return random.randint(-2, 5)
    edge = random.choice([0, 1, -1, half, half - 1, type.width - 1])
    return signed(random.choice([edge, random.randint(-9, 9), random.getrandbits(type.width)]), type.width)


def operand(type, random, is_small):
    if not isinstance(type, ShapedType):
        return number(type, random, is_small)
    return array_of([number(type.element, random, is_small) for _ in range(type.element_count)], type.shape)


def interpreted(function, operands):
    """The results, and then what each memref holds."""
    arguments = list(operands)
    for at, type in enumerate(function.function_type.inputs):
        if isinstance(type, MemRefType):
            arguments[at] = allocate(type, type.element, type.shape)
            arguments[at].write(operands[at])
    results = Machine().call(function, arguments)
    return [*results, *[each.read() for each in arguments if isinstance(each, MemRef)]]


def is_complex_function(function):
    return any(op.name in COMPLEX_FUNCTIONS for op in function.walk())


def defined_runs(function, random):
    found = []
    for _ in range(400 * OPERANDS):
        is_small = random.random() < 0.7
        operands = [operand(type, random, is_small) for type in function.function_type.inputs]
        if is_complex_function(function) and not all(x == 0 or 1 / 16 <= abs(x) <= 5 for x in operands):
            continue  # Its lowering overflows on the way to a result that would fit.
        try:
            found.append((function, operands, interpreted(function, operands)))
        except (Undefined, Unsupported):
            continue
        if len(found) == OPERANDS:
            return found
    raise AssertionError(f"too few operands are defined for {function}")


def observed_types(function):
    type = function.function_type
    return [*type.results, *[each for each in type.inputs if isinstance(each, MemRefType)]]


def literal(value, type):
    if isinstance(value, np.ndarray):
        return (
            literal(value[()], type) if not value.ndim else f"[{', '.join(literal(v, type) for v in value)}]"
        )
    return hex(to_bits(value, type)) if isinstance(type, FloatType) else show(value, type)


def printer(name, type):
    """A function that prints the bits of each element on a line."""
    scalar, head, tail = element_type(type), [], []
    if isinstance(type, VectorType):
        flat = f"vector<{type.element_count}x{scalar}>"
        head = [
            f"%flat = vector.shape_cast %whole : {type} to {flat}",
            f"affine.for %i = 0 to {type.element_count} {{",
        ]
        head += [f"%x = vector.extract %flat[%i] : {scalar} from {flat}"]
        tail = ["}"]
    elif isinstance(type, ShapedType):
        indices = ", ".join(f"%i{axis}" for axis in range(type.rank))
        read = "memref.load" if isinstance(type, MemRefType) else "tensor.extract"
        head = [f"affine.for %i{axis} = 0 to {size} {{" for axis, size in enumerate(type.shape)]
        head += [f"%x = {read} %whole[{indices}] : {type}"]
        tail = ["}"] * type.rank
    value, bits = "%x" if head else "%whole", f"i{scalar.width}"
    cast = "arith.index_cast" if scalar is INDEX else "arith.bitcast"
    body = [f"%bits = {cast} {value} : {scalar} to {bits}", f"vector.print %bits : {bits}"]
    return "\n".join([f"func.func @{name}(%whole: {type}) {{", *head, *body, *tail, "return", "}"])


def caller(name, function, operands, printers):
    """The text of a function that makes one call and prints all that it gives, and of its globals."""
    type, lines, globals = function.function_type, [], []
    for at, (value, its) in enumerate(zip(operands, type.inputs)):
        text = literal(value, element_type(its))
        if isinstance(its, MemRefType):
            globals.append(f'memref.global "private" @{name}_{at} : {its} = dense<{text}>')
            lines.append(f"%a{at} = memref.get_global @{name}_{at} : {its}")
        elif isinstance(its, ShapedType):
            lines.append(f"%a{at} = arith.constant dense<{text}> : {its}")
        else:
            lines.append(f"%a{at} = arith.constant {text}" + f" : {its}" * (text not in ("true", "false")))
    results = [f"%r{at}" for at in range(len(type.results))]
    arguments = ", ".join(f"%a{at}" for at in range(len(operands)))
    lines.append(
        f"{', '.join(results)}{' = ' * bool(results)}call @{function.sym_name}({arguments}) : {type}"
    )
    buffers = [f"%a{at}" for at, its in enumerate(type.inputs) if isinstance(its, MemRefType)]
    for value, its in zip([*results, *buffers], observed_types(function)):
        lines.append(f"call @{printers.setdefault(its, f'print{len(printers)}')}({value}) : ({its}) -> ()")
    return "\n".join([*globals, f"func.func @{name}() {{", *lines, "return", "}"])


def program(text, runs):
    printers = {}
    callers = [caller(f"run{at}", function, given, printers) for at, (function, given, _) in enumerate(runs)]
    calls = [f"call @run{at}() : () -> ()" for at in range(len(runs))]
    main = ["func.func @main() {", *calls, "return", "}"]
    return "\n".join([text, *callers, *[printer(name, type) for type, name in printers.items()], *main])


def pipe(text, *command):
    done = subprocess.run(command, input=text, text=True, capture_output=True, timeout=120)
    assert done.returncode == 0, done.stderr[:2000]
    return done.stdout


def run_by_llvm(text, folder):
    (folder / "schedule.mlir").write_text(SCHEDULE)
    passes = [f"transform-preload-library{{transform-library-paths={folder / 'schedule.mlir'}}}", *LOWERING]
    lowered = pipe(
        text, "mlir-opt-22", "--mlir-disable-threading", f"--pass-pipeline=builtin.module({','.join(passes)})"
    )
    runner = Path(shutil.which("mlir-runner-22")).resolve()
    library = next(runner.parent.parent.glob("lib/libmlir_c_runner_utils.*"))
    return map(int, pipe(lowered, runner, "--entry-point-result=void", f"--shared-libs={library}").split())


def agrees(ours, theirs, type, names):
    if not isinstance(type, FloatType):
        return ours == theirs
    slack, least = 2.0 ** (4 - type.format.precision), type.format.decode(type.format.smallest())
    if "math.expm1" in names and abs(ours - theirs) < slack:  # It is lowered to `exp(x) - 1`.
        return True
    if str(type) == "bf16" and abs(ours) < 2.0**-126 and theirs == 0:  # Some processors flush denormals.
        return True
    if ours == theirs or ours != ours:
        return math.copysign(1, ours) == math.copysign(1, theirs) if ours == ours else theirs != theirs
    is_approximate = not names.isdisjoint([*APPROXIMATE_OPS, "linalg.softmax"])
    return is_approximate and math.isclose(ours, theirs, rel_tol=slack, abs_tol=16 * least)


def agrees_in_part(ours, theirs, type, parts):
    """The error of a complex function goes by its larger part."""
    return abs(ours - theirs) <= 2.0 ** (6 - type.format.precision) * max(map(abs, [*parts, 1]))


@cache
def parsed():
    return {name: (text, minimlir.parse(text)) for name, text in modules().items()}


@pytest.mark.skipif(
    not (shutil.which("mlir-opt-22") and shutil.which("mlir-runner-22")), reason="MLIR 22 is not installed"
)
@pytest.mark.parametrize("batch", list(modules()))
def test_llvm_computes_what_the_interpreter_does(batch, tmp_path):
    (text, module), random = parsed()[batch], Random(batch)
    functions = [op for op in module.body.entry.ops if isinstance(op, Func)]
    runs = [each for function in functions for each in defined_runs(function, random)]
    printed, faults = run_by_llvm(program(text, runs), tmp_path), {}
    for function, operands, values in runs:
        names = {op.name for op in function.walk()}
        for at, (value, type) in enumerate(zip(values, map(element_type, observed_types(function)))):
            for ours in as_array(value).flat:
                theirs = from_bits(next(printed) % (1 << type.width), type)
                test = partial(agrees, type=type, names=names)
                if is_complex_function(function):
                    test = partial(agrees_in_part, type=type, parts=values)
                if not refines(ours, theirs, test):
                    shown = ", ".join(map(show, operands, function.function_type.inputs))
                    faults[function] = f"{function}\nfor {shown}, value {at} is {ours}, but {theirs} in LLVM"
    assert not faults, "\n".join(faults.values())
    assert next(printed, None) is None


def test_the_manual_lists_the_ops_that_are_not_reached():
    reached = {op.name for _, module in parsed().values() for op in module.walk()}
    dialects = {name.partition(".")[0] for name in reached}
    others = {name for name in registry.all_ops() if name.partition(".")[0] in dialects} - reached
    section = PAGE.read_text(encoding="utf-8").partition("### Ops that this does not reach")[2]
    assert set(re.findall(r"`([a-z]+\.[\w.]+)`", section)) == others - {"vector.print"}
