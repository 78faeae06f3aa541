"""Compiled code gives the bits that the interpreter gives, and meets the same faults."""

import subprocess
import sys
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import minimlir
from minimlir.ir.symbols import symbols_in
from minimlir.semantics import Machine, OutOfSteps, Undefined
from minimlir.semantics.checker.fills import EDGES, MIXED, Fill, edges_of
from minimlir.semantics.interpreter.arguments import read_argument
from minimlir.semantics.interpreter.compiled.nest import CompiledNest
from minimlir.semantics.interpreter.nests import Nest
from minimlir.semantics.interpreter.values import POISON, array_of

sys.path.insert(0, str(Path(__file__).parent))
from tiers import compare, in_one_nest, spelled

MEMREF = minimlir.parse_type("memref<?xi32>")
PARTS = (Path(__file__).parent / "compiled/nests.mlir").read_text().split("// -----")
NESTS = {part.partition("func.func @")[2].partition("(")[0]: part for part in PARTS}


@pytest.mark.parametrize("name", NESTS)
def test_a_nest_gives_what_the_interpreter_gives(name):
    runs = list(compare(in_one_nest(NESTS[name], name), 30))
    for plain, compiled, _ in runs:
        assert compiled == plain
    assert any(is_decided and isinstance(plain, list) for plain, _, is_decided in runs)


def test_an_index_of_32_bits():
    for plain, compiled, _ in compare(in_one_nest(NESTS["indices"], "indices"), 60, index_bitwidth=32):
        assert compiled == plain


# Scalar ops, each on all pairs of the edges of its type, and on seeded numbers.

INTEGER_OPS = [
    *["addi", "subi", "muli", "andi", "ori", "xori", "maxsi", "minsi", "maxui", "minui"],
    *["shli", "shrsi", "shrui", "divui", "remui", "ceildivui"],
    *["divsi", "remsi", "ceildivsi", "floordivsi"],
]
FLOAT_OPS = ["addf", "subf", "mulf", "divf", "remf", "maximumf", "minimumf", "maxnumf", "minnumf"]
FUNCTIONS = [
    "absf",
    "ceil",
    "floor",
    "trunc",
    "round",
    "roundeven",
    "sqrt",
    "rsqrt",
    "exp",
    "log",
    "tanh",
    "erf",
]


def integer_lines(t):
    yield from [(f"arith.{op} %a, %b : {t}", t) for op in INTEGER_OPS]
    for op, flag in product(["addi", "subi", "muli", "shli"], ["nsw", "nuw"]):
        yield f"arith.{op} %a, %b overflow<{flag}> : {t}", t
    yield from [(f"arith.{op} %a, %b exact : {t}", t) for op in ("divsi", "divui", "shrsi", "shrui")]
    yield from [(f"arith.cmpi {order}, %a, %b : {t}", "i1") for order in ("slt", "uge", "ne")]
    yield from [(f"arith.trunci %a overflow<{flag}> : {t} to i3", "i3") for flag in ("nsw", "nuw")]
    for op, target in product(["sitofp", "uitofp"], ["bf16", "f32", "f64"]):
        yield f"arith.{op} %a : {t} to {target}", target
    yield from [(f"math.absi %a : {t}", t), (f"arith.index_castui %a : {t} to index", "index")]


def float_lines(t):
    yield from [(f"arith.{op} %a, %b : {t}", t) for op in FLOAT_OPS]
    yield from [(f"math.{op} %a : {t}", t) for op in FUNCTIONS]
    yield from [(f"math.{op} %a, %b : {t}", t) for op in ("copysign", "powf", "atan2")]
    promising = [f"arith.{op} %a, %b" for op in FLOAT_OPS] + [f"math.{op} %a" for op in FUNCTIONS]
    promising += ["arith.negf %a", "math.copysign %a, %b", "math.fma %a, %b, %a"]
    for flag in "nnan", "ninf":
        yield from [(f"{op} fastmath<{flag}> : {t}", t) for op in promising]
        yield f"arith.cmpf ult, %a, %b fastmath<{flag}> : {t}", "i1"
    yield f"math.fma %a, %b, %a : {t}", t
    yield from [(f"arith.cmpf {order}, %a, %b : {t}", "i1") for order in ("olt", "ueq", "uno")]
    yield from [(f"arith.{op} %a : {t} to {n}", n) for op, n in product(["fptosi", "fptoui"], ["i8", "i64"])]
    bits = f"i{minimlir.parse_type(t).width}"
    yield from [(f"arith.negf %a : {t}", t), (f"arith.bitcast %a : {t} to {bits}", bits)]
    if t in ("f32", "f64"):
        yield from [(f"arith.truncf %a : {t} to {n}", n) for n in ("f16", "f8E5M2", "f8E4M3FNUZ", "f6E2M3FN")]
        yield f"arith.truncf %a fastmath<nnan,ninf> : {t} to f16", "f16"
    if t == "f16":
        yield f"arith.extf %a fastmath<nnan,ninf> : {t} to f32", "f32"


@pytest.mark.parametrize("name", ["i7", "i32", "i64", "f8E4M3FN", "bf16", "f16", "f32", "f64"])
def test_scalar_ops(name):
    type = minimlir.parse_type(name)
    pairs = [*product({repr(each): each for each in edges_of(type)}.values(), repeat=2), (POISON, POISON)]
    pairs += [
        (Fill(MIXED, 1).element(type, at), Fill(style, 2).element(type, at))
        for at in range(60)
        for style in (MIXED, EDGES)
    ]
    if name.startswith("i"):  # Undefined for a division.
        pairs = [(a, b) for a, b in pairs if b not in (0, POISON) and (a, b) != (-1 << type.width - 1, -1)]
    lines = list((integer_lines if name.startswith("i") else float_lines)(name))
    tensors = [f"tensor<{len(pairs)}x{each}>" for each in (name, name, *[result for _, result in lines])]
    maps = ", ".join(["affine_map<(i) -> (i)>"] * len(tensors))
    arguments, results = [f"%t{at}" for at in range(len(tensors))], ", ".join(tensors[2:])
    module = minimlir.parse(f"""
      func.func @f({", ".join(map("{}: {}".format, arguments, tensors))}) {{
        linalg.generic {{indexing_maps = [{maps}], iterator_types = ["parallel"]}}
            ins(%t0, %t1 : {tensors[0]}, {tensors[1]}) outs({", ".join(arguments[2:])} : {results}) {{
        ^bb0(%a: {name}, %b: {name}, {", ".join(f"%o{at}: {t}" for at, (_, t) in enumerate(lines))}):
          {" ".join(f"%r{at} = {line}" for at, (line, _) in enumerate(lines))}
          linalg.yield {", ".join(f"%r{at}" for at in range(len(lines)))} : {", ".join(t for _, t in lines)}
        }} -> ({results})
        return
      }}""")
    function, run = symbols_in(module)["f"], Machine()
    given = [array_of(side, [len(pairs)]) for side in zip(*pairs)]
    run.values = dict(
        zip(function.body.arguments, [*given, *[run.poison(v.type) for v in function.body.arguments[2:]]])
    )
    generic = function.body.entry.ops[0]
    compiled = CompiledNest(generic, Nest(generic).captured, run).run(run, ())
    for (line, _), plain, fast in zip(lines, run.prepare(generic)(run), compiled):
        wrong = [(pair, a, b) for pair, a, b in zip(pairs, plain, fast) if spelled(a) != spelled(b)]
        assert not wrong[:3], line


# Real sizes, where the machine itself decides to compile.


def loop(body, header="scf.for %i = %c0 to %n step %c1"):
    return minimlir.parse(f"""func.func @main(%m: memref<?xi32>, %n: index) {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      {header} {{
        {body}
      }}
      return
    }}""")


INCREMENT = """%v = memref.load %m[%i] : memref<?xi32>
        %one = arith.constant 1 : i32
        %w = arith.addi %v, %one : i32
        memref.store %w, %m[%i] : memref<?xi32>"""


def test_what_the_trial_wrote_is_undone():
    numbers = np.arange(3_000_000, dtype=np.int32)
    minimlir.run(loop(INCREMENT), numbers, len(numbers), max_steps=1_000_000)
    assert np.array_equal(numbers, np.arange(3_000_000) + 1)


def test_a_late_fault_is_named_and_located():
    with pytest.raises(Undefined, match="index 100000 is out of bounds for size 100000") as caught:
        minimlir.run(loop(INCREMENT), np.zeros(100_000, np.int32), 100_001, max_steps=50_000)
    assert str(caught.value).startswith("<string>:5:14: error: undefined behaviour")


def test_a_late_race_is_found():
    body = """%last = arith.constant 99998 : index
        %at = arith.minsi %i, %last : index
        %v = arith.index_cast %i : index to i32
        memref.store %v, %m[%at] : memref<?xi32>"""
    program, numbers = loop(body, "scf.parallel (%i) = (%c0) to (%n) step (%c1)"), np.zeros(100_000, np.int32)
    minimlir.run(program, numbers, 99_999, max_steps=50_000)
    with pytest.raises(Undefined, match="a data race"):
        minimlir.run(program, numbers, 100_000, max_steps=50_000)


def test_an_endless_loop_ends():
    program = minimlir.parse("func.func @main() { cf.br ^again ^again: cf.br ^again }")
    with pytest.raises(OutOfSteps, match="the limit of 30000 steps"):
        minimlir.run(program, max_steps=30_000)


def test_a_loop_that_prints_does_so_once(capsys):
    inner = "scf.for %j = %c0 to %n step %c1 {\n" + INCREMENT.replace("%i]", "%j]") + "\n}"
    numbers = np.zeros(50_000, np.int32)
    program = loop(f"{inner}\n vector.print %i : index", "affine.for %i = 0 to 3")
    minimlir.run(program, numbers, len(numbers), max_steps=100_000)
    assert capsys.readouterr().out == "0\n1\n2\n"
    assert set(numbers) == {3}


def test_a_cycle_of_blocks_hands_on_its_values():
    program = minimlir.parse("""func.func @main(%n: i64) -> (i64, i64) {
      %zero = arith.constant 0 : i64
      %one = arith.constant 1 : i64
      cf.br ^head(%zero, %zero : i64, i64)
    ^head(%i: i64, %sum: i64):
      %next = arith.addi %i, %one : i64
      %more = arith.addi %sum, %next : i64
      %go = arith.cmpi slt, %next, %n : i64
      cf.cond_br %go, ^head(%next, %more : i64, i64), ^end(%i : i64)
    ^end(%last: i64):
      return %more, %last : i64, i64
    }""")
    assert minimlir.run(program, 10**7) == (10**7 * (10**7 + 1) // 2, 10**7 - 1)


def matmul(body):
    arguments = ", ".join(f"%{name}: memref<96x96xf32>" for name in "abc")
    return f"func.func @f({arguments}) {{ {body} return }}"


@pytest.mark.parametrize(("skipped", "status"), [(96, "tested"), (95, "differs")])
def test_one_missing_product_in_a_million_shows(skipped, status):
    whole = "linalg.matmul ins(%a, %b : memref<96x96xf32>, memref<96x96xf32>) outs(%c : memref<96x96xf32>)"
    loops = f"""affine.for %k = 0 to 96 {{ affine.for %i = 0 to 96 {{ affine.for %j = 0 to 96 {{
      affine.if affine_set<(i, j, k) : ({3 * skipped - 1} - i - j - k >= 0)>(%i, %j, %k) {{
        %x = affine.load %a[%i, %k] : memref<96x96xf32>
        %y = affine.load %b[%k, %j] : memref<96x96xf32>
        %z = affine.load %c[%i, %j] : memref<96x96xf32>
        %p = arith.mulf %x, %y : f32
        %s = arith.addf %z, %p : f32
        affine.store %s, %c[%i, %j] : memref<96x96xf32>
      }} }} }} }}"""
    effort = minimlir.semantics.checker.options.Effort(inputs=3, steps=20_000)
    (verdict,) = minimlir.check(matmul(whole), matmul(loops), effort, distinct_arguments=True)
    assert verdict.status == status
    assert not verdict.differs or verdict.counterexample.subject == "the memory of %arg2 at [95, 95]"


def test_a_small_function_imports_no_compiler():
    program = str(loop(INCREMENT))
    script = (
        f"import sys, minimlir; print(minimlir.check({program!r}, {program!r})[0], 'llvmlite' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "@main: proved False\n"


def test_a_nest_that_is_far_too_long_is_given_up_early():
    inner = "scf.for %j = %c0 to %n step %c1 {\n" + INCREMENT.replace("%i]", "%c0]") + "\n}"
    run = Machine()
    with pytest.raises(OutOfSteps, match="the loops are too long"):
        run.call(symbols_in(loop(inner))["main"], [read_argument("1:0", MEMREF, "", run), 10**6])
    assert run.work < run.work_limit // 100
