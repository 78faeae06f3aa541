"""What no compiled program can show: poison, undefined behaviour and limits."""

import pytest

import minimlir
from minimlir.ir import Op, Result, Value, same_as
from minimlir.ir.traits import Pure
from minimlir.semantics import Machine, OutOfSteps, Undefined, Unsupported, scalar_meaning
from minimlir.semantics.interpreter.arguments import read_argument
from minimlir.semantics.interpreter.showing import show


def result(parameters, body, type, *words, **settings):
    """The value of `%r`, as text."""
    module = minimlir.parse(f"func.func @f({parameters}) -> {type} {{\n{body}\nreturn %r : {type}\n}}")
    function, machine = module.body.entry.first_op, Machine(**settings)
    types = function.function_type
    arguments = [read_argument(word, type, "", machine) for word, type in zip(words, types.inputs)]
    return show(machine.call(function, arguments)[0], types.results[0])


@pytest.mark.parametrize(
    ("op", "lhs", "rhs", "wanted"),
    [
        ("addi %a, %b overflow<nsw>", "[127, -1]", "[1, -1]", "[poison, -2]"),
        ("addi %a, %b overflow<nuw>", "[127, -1]", "[1, -1]", "[-128, poison]"),
        ("subi %a, %b overflow<nuw>", "[0, -1]", "[1, 1]", "[poison, -2]"),
        ("muli %a, %b overflow<nsw>", "[64, -64]", "[2, 2]", "[poison, -128]"),
        ("shli %a, %b", "[1, 1]", "[8, 7]", "[poison, -128]"),
        ("shli %a, %b overflow<nsw>", "[1, -1]", "[7, 7]", "[poison, -128]"),
        ("shrsi %a, %b exact", "[3, -4]", "[1, 2]", "[poison, -1]"),
        ("divui %a, %b exact", "[7, 6]", "[2, 2]", "[poison, 3]"),
        ("andi %a, %b", "[poison, 3]", "[0, 1]", "[poison, 1]"),
    ],
)
def test_poison_is_tracked_for_each_element(op, lhs, rhs, wanted):
    type = "vector<2xi8>"
    assert result(f"%a: {type}, %b: {type}", f"%r = arith.{op} : {type}", type, lhs, rhs) == wanted


@pytest.mark.parametrize(
    ("parameters", "body", "type", "words", "wanted"),
    [
        ("%c: i1, %a: i8, %b: i8", "%r = arith.select %c, %a, %b : i8", "i8", ["true", "1", "poison"], "1"),
        ("%a: f32", "%r = arith.fptoui %a : f32 to i8", "i8", ["256"], "poison"),
        ("%a: f32", "%r = arith.addf %a, %a fastmath<ninf> : f32", "f32", ["3e38"], "poison"),
        ("%a: bf16, %b: bf16", "%r = arith.addf %a, %b : bf16", "bf16", ["256", "1"], "256.0"),
        ("%a: f32", "%r = arith.truncf %a : f32 to f8E4M3FN", "f8E4M3FN", ["19"], "20.0"),
        ("%a: i64", "%r = arith.sitofp %a : i64 to f32", "f32", [str(2**60 + 2**36 + 1)], "1.1529216e+18"),
        (
            "%i: index",
            "%m = memref.alloc() : memref<2xi8>\n%r = memref.load %m[%i] : memref<2xi8>",
            "i8",
            ["0"],
            "unspecified",
        ),
        (
            "%v: vector<2xi8>",
            "%r = vector.shuffle %v, %v [1, -1] : vector<2xi8>, vector<2xi8>",
            "vector<2xi8>",
            ["[4, 5]"],
            "[5, poison]",
        ),
        (
            "%x: index",
            "%d:2 = affine.delinearize_index %x into (2, 3) : index, index\n"
            "%r = arith.addi %d#0, %d#1 : index",
            "index",
            ["6"],
            "poison",
        ),
    ],
)
def test_values(parameters, body, type, words, wanted):
    assert result(parameters, body, type, *words) == wanted


@pytest.mark.parametrize(
    ("body", "words", "cause"),
    [
        ("%r = arith.divsi %i, %j : index", ["1", "0"], "division by zero"),
        ("%r = arith.divsi %i, %j : index", [str(-(2**63)), "-1"], "overflows"),
        ("%r = memref.load %m[%i] : memref<4xindex>", ["4", "0"], "index 4 is out of bounds for size 4"),
        ("%r = memref.load %m[%i] : memref<4xindex>", ["poison", "0"], "poison is used as an index"),
        (
            "memref.dealloc %m : memref<4xindex> %r = memref.load %m[%i] : memref<4xindex>",
            ["0", "0"],
            "freed",
        ),
        ("%t = tensor.empty(%i) : tensor<?xi8> %r = tensor.rank %t : tensor<?xi8>", ["-1", "0"], "negative"),
        (
            "%r = scf.for %k = %i to %i step %j iter_args(%a = %i) -> index { scf.yield %a : index }",
            ["0", "0"],
            "step 0",
        ),
    ],
)
def test_undefined_behaviour_has_a_cause_and_a_line(body, words, cause):
    with pytest.raises(Undefined, match=cause) as caught:
        result("%i: index, %j: index, %m: memref<4xindex>", body, "index", *words, "0")
    assert caught.value.location.position.line == 2


@pytest.mark.parametrize(("vscale", "wanted"), [(1, "[0, 1]"), (3, "[0, 1, 2, 3, 4, 5]")])
def test_scalable_vectors_grow_with_vscale(vscale, wanted):
    type = "vector<[2]xindex>"
    assert result("", f"%r = vector.step : {type}", type, vscale=vscale) == wanted


def test_packing_pads_and_unpacking_undoes_it():
    tiling = "outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]"
    plain, packed = "tensor<2x3xi8>", "tensor<2x2x2xi8>"
    parameters, words = f"%t: {plain}, %pad: i8, %d: {packed}", ["[[1, 2, 3], [4, 5, 6]]", "9", "0"]
    pack = f"linalg.pack %t padding_value(%pad : i8) {tiling} into %d : {plain} -> {packed}"
    assert result(parameters, f"%r = {pack}", packed, *words) == "[[[1, 2], [4, 5]], [[3, 9], [6, 9]]]"
    both = f"%p = {pack}\n%r = linalg.unpack %p {tiling} into %t : {packed} -> {plain}"
    assert result(parameters, both, plain, *words) == words[0]


def test_softmax_runs_along_its_axis():
    type = "tensor<2x2xf32>"
    body = f"%r = linalg.softmax dimension(0) ins(%t : {type}) outs(%t : {type}) -> {type}"
    assert result(f"%t: {type}", body, type, "[[5, 0], [5, -inf]]") == "[[0.5, 1.0], [0.5, 0.0]]"


def test_a_tensor_keeps_what_its_buffer_held():
    body = """%r = bufferization.to_tensor %m : memref<i8> to tensor<i8>
              memref.store %x, %m[] : memref<i8>"""
    assert result("%m: memref<i8>, %x: i8", body, "tensor<i8>", "1", "2") == "1"


def test_a_retained_buffer_is_not_freed():
    body = """%owned = bufferization.dealloc (%a, %b : memref<i8>, memref<i8>) if (%c, %c)
                retain (%a : memref<i8>)
              %r = memref.load %WHICH[] : memref<i8>"""
    parameters, words = "%a: memref<i8>, %b: memref<i8>, %c: i1", ["1", "2", "true"]
    assert result(parameters, body.replace("WHICH", "a"), "i8", *words) == "1"
    with pytest.raises(Undefined, match="freed"):
        result(parameters, body.replace("WHICH", "b"), "i8", *words)


@pytest.mark.parametrize(
    "body",
    [
        "cf.br ^spin\n^spin:\ncf.br ^spin\n^out(%r: i8):",
        "%r = func.call @f(%a) : (i8) -> i8",
        "%v = vector.broadcast %a : i8 to vector<99999x99999xi8>\n"
        "%r = vector.extract %v[0, 0] : i8 from vector<99999x99999xi8>",
    ],
)
def test_runs_end_at_the_step_limit(body):
    with pytest.raises(OutOfSteps):
        result("%a: i8", body, "i8", "0", steps=1000)


def test_an_unknown_op_is_refused():
    with pytest.raises(Unsupported, match=r"other\.op"):
        result("", '%r = "other.op"() : () -> i8', "i8")


class Twice(Op, name="meanings.twice", traits=[Pure]):
    source: Value
    result = Result(type=same_as("source"))


def test_a_plug_in_gives_its_op_a_meaning():
    @scalar_meaning
    def twice(op: Twice):
        return lambda number: 2 * number

    type = "tensor<2xi8>"
    body = f'%r = "meanings.twice"(%a) : ({type}) -> {type}'
    assert result(f"%a: {type}", body, type, "[4, poison]") == "[8, poison]"
