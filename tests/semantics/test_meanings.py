"""Pairs of programs whose verdict turns on what is undefined, poison or unspecified."""

import pytest

import minimlir
from minimlir.cli import run
from minimlir.semantics import Machine, Undefined, Unsupported
from minimlir.semantics.interpreter.arguments import read_argument
from minimlir.semantics.interpreter.races import READ, WRITE, Races
from minimlir.semantics.interpreter.showing import show


def function(parameters, body, type):
    return minimlir.parse(f"func.func @f({parameters}) -> {type} {{\n{body}\nreturn %r : {type}\n}}")


def result(parameters, body, type, *words, **settings):
    entry, machine = function(parameters, body, type).body.entry.first_op, Machine(**settings)
    types = entry.function_type
    arguments = [read_argument(word, its, "", machine) for word, its in zip(words, types.inputs)]
    return show(machine.call(entry, arguments)[0], types.results[0])


def status(parameters, before, after, type):
    (verdict,) = minimlir.check(function(parameters, before, type), function(parameters, after, type))
    return "same" if verdict.passed else verdict.status


FRESH = """%m = memref.alloca() : memref<i32>
           %v = memref.load %m[] : memref<i32>
           %again = memref.load %m[] : memref<i32>
           %c0 = arith.constant 0 : i32
           %c2 = arith.constant 2 : i32
           %c77 = arith.constant 77 : i32
"""


@pytest.mark.parametrize(
    ("before", "after", "wanted"),
    [
        ("%r = arith.addi %v, %x : i32", "%r = arith.constant 77 : i32", "same"),
        ("%r = arith.addi %v, %x : i32", "%r = ub.poison : i32", "differs"),
        ("%r = arith.constant 77 : i32", "%r = arith.addi %v, %x : i32", "differs"),
        ("%r = arith.muli %v, %c0 : i32", "%r = arith.constant 0 : i32", "same"),
        ("%r = arith.muli %v, %c0 : i32", "%r = arith.constant 77 : i32", "differs"),
        ("%r = arith.muli %v, %c2 : i32", "%r = arith.constant 77 : i32", "differs"),
        ("%r = arith.muli %v, %c2 : i32", "%r = arith.addi %v, %v : i32", "same"),
        ("%r = arith.andi %v, %c2 : i32", "%r = arith.constant 2 : i32", "same"),
        ("%r = arith.andi %v, %c2 : i32", "%r = arith.andi %v, %c77 : i32", "differs"),
        ("%r = arith.subi %v, %again : i32", "%r = arith.constant 77 : i32", "differs"),
        (
            "%s = arith.addi %v, %x : i32 %r = arith.subi %s, %v : i32",
            "%r = arith.constant 7 : i32",
            "differs",
        ),
        ("%r = arith.constant 0 : i32", "%r = arith.xori %v, %again : i32", "same"),
        (
            "%r = arith.constant 0 : i32",
            "%is = arith.cmpi eq, %v, %c77 : i32 %r = arith.extui %is : i1 to i32",
            "differs",
        ),
        ("%r = arith.constant 0 : i32", "%r = arith.divui %c0, %v : i32", "differs"),
    ],
)
def test_fresh_memory_holds_some_value(before, after, wanted):
    assert status("%x: i32", FRESH + before, FRESH + after, "i32") == wanted


@pytest.mark.parametrize(
    ("before", "after", "wanted"),
    [
        ("minnumf %a, %b", "minnumf %b, %a", "same"),
        ("minnumf %a, %b", "maximumf %a, %b", "same"),
        ("minnumf %a, %b", "addf %a, %one", "differs"),
        ("minimumf %a, %b", "minnumf %a, %b", "differs"),
    ],
)
def test_the_least_of_two_zeros_is_either(before, after, wanted):
    zeros = "%a = arith.constant 0.0 : f32 %b = arith.constant -0.0 : f32 %one = arith.constant 1.0 : f32"
    assert status("", *[f"{zeros} %r = arith.{op} : f32" for op in (before, after)], "f32") == wanted


def test_the_bits_of_a_nan_are_those_of_some_nan():
    nan = "%z = arith.constant 0.0 : f32 %n = arith.divf %z, %z : f32 %r = arith.bitcast %n : f32 to i32"
    assert status("", nan, "%r = arith.constant 0xFFC00000 : i32", "i32") == "same"
    assert status("", nan, "%r = arith.constant 0 : i32", "i32") == "differs"


LOOPS = {
    "scf.parallel": "scf.parallel (%i) = (%c0) to (%c2) step (%c1) { BODY }",
    "scf.forall": "scf.forall (%i) in (2) { BODY }",
    "affine.parallel": "affine.parallel (%i) = (0) to (2) { BODY }",
}
ATOMIC = "%old = memref.atomic_rmw addi %x, %m[%c0] : (i8, memref<4xi8>) -> i8"


@pytest.mark.parametrize("loop", LOOPS)
@pytest.mark.parametrize(
    ("body", "races"),
    [
        ("memref.store %x, %m[%c0] : memref<4xi8>", True),
        ("%v = memref.load %m[%c1] : memref<4xi8> memref.store %v, %m[%i] : memref<4xi8>", True),
        ("%v = memref.load %m[%c2] : memref<4xi8> memref.store %v, %m[%i] : memref<4xi8>", False),
        ("linalg.fill ins(%x : i8) outs(%m : memref<4xi8>)", True),
        ("%own = memref.alloca() : memref<i8> memref.store %x, %own[] : memref<i8>", False),
        ("scf.forall (%j) in (2) { memref.store %x, %m[%j] : memref<4xi8> }", True),
        (ATOMIC, False),
        (f"{ATOMIC} %v = memref.load %m[%c0] : memref<4xi8>", True),
    ],
)
def test_iterations_must_not_race(loop, body, races):
    constants = " ".join(f"%c{n} = arith.constant {n} : index" for n in range(3))
    text = f"{constants} {LOOPS[loop].replace('BODY', body)} %r = memref.load %m[%c2] : memref<4xi8>"
    if races:
        with pytest.raises(Undefined, match="data race"):
            result("%m: memref<4xi8>, %x: i8", text, "i8", "5", "1")
    else:
        assert result("%m: memref<4xi8>, %x: i8", text, "i8", "5", "1") == "5"


@pytest.mark.parametrize(
    ("source", "target", "wanted"), [("3", "%i", "[4, 4, 3, 4]"), ("3", "0", ""), ("0", "%i", "")]
)
def test_the_outputs_of_a_forall_must_not_race(source, target, wanted):
    body = f"""%r = scf.forall (%i) in (2) shared_outs(%out = %t) -> tensor<4xi8> {{
      %part = tensor.extract_slice %out[{source}] [1] [1] : tensor<4xi8> to tensor<1xi8>
      scf.forall.in_parallel {{
        tensor.parallel_insert_slice %part into %out[{target}] [1] [1] : tensor<1xi8> into tensor<4xi8>
      }}
    }}"""
    if wanted:
        assert result("%t: tensor<4xi8>", body, "tensor<4xi8>", "[1, 2, 3, 4]") == wanted
    else:
        with pytest.raises(Undefined, match="data race"):
            result("%t: tensor<4xi8>", body, "tensor<4xi8>", "[1, 2, 3, 4]")


def test_a_barrier_orders_the_threads():
    races = Races()
    with races.parallel() as threads:
        threads.iteration = 0
        races.record("cell", WRITE)
        threads.barrier()
        threads.iteration = 1
        races.record("cell", READ)
        threads.iteration = 0
        with pytest.raises(Undefined, match="writes memory that another reads"):
            races.record("cell", WRITE)


@pytest.mark.parametrize(
    ("body", "words", "wanted"),
    [
        ("%r = affine.linearize_index disjoint [%i, %j] by (4, 8) : index", ["-1", "3"], "-5"),
        ("%r = affine.linearize_index disjoint [%i, %j] by (4, 8) : index", ["1", "-3"], "poison"),
        ("%r, %s = affine.delinearize_index %i into (4, 8) : index, index", ["-5", "0"], "-1"),
        ("%r, %s = affine.delinearize_index %i into (4, 8) : index, index", ["32", "0"], "poison"),
    ],
)
def test_only_the_first_index_may_be_negative(body, words, wanted):
    assert result("%i: index, %j: index", body, "index", *words) == wanted


@pytest.mark.parametrize("words", [["poison", "0"], ["1", "poison"]])
def test_a_bad_basis_is_undefined_whatever_the_index(words):
    body = "%r, %s = affine.delinearize_index %i into (%j) : index, index"
    with pytest.raises(Undefined, match="basis"):
        result("%i: index, %j: index", body, "index", *words)


@pytest.mark.parametrize(
    "body",
    [
        "%r = affine.apply affine_map<()[a, b] -> (a floordiv (b * 2))>()[%i, %j]",
        "affine.prefetch %m[symbol(%i) mod (symbol(%j) * 2)], read, locality<0>, data : memref<4xi8>",
        "affine.dma_wait %m[symbol(%i) ceildiv (symbol(%j) * 2)], %j : memref<4xi8>",
    ],
)
def test_a_bad_affine_divisor_is_undefined_even_if_the_quotient_is_poison_or_unused(body):
    def attempt(*words):
        whole = body if body.startswith("%r") else f"{body}\n%r = ub.poison : index"
        return result("%m: memref<4xi8>, %i: index, %j: index", whole, "index", "0", *words)

    assert attempt("poison", "1") == "poison"
    for words in [("poison", "0"), ("1", "poison"), ("poison", str(2**62)), ("1", "0")]:
        with pytest.raises(Undefined):
            attempt(*words)


def test_an_affine_overflow_is_undefined_but_for_the_target():
    body = "%r = affine.min affine_map<()[s] -> (s * 4, 7)>()[%i]"
    assert result("%i: index", body, "index", str(2**62), is_target=True) == "7"
    with pytest.raises(Undefined, match="overflows"):
        result("%i: index", body, "index", str(2**62))


@pytest.mark.parametrize(
    ("body", "type", "wide", "narrow"),
    [
        ("%r = index.sizeof", "index", "64", "32"),
        ("%r = arith.addi %i, %i : index", "index", str(2**31), str(-(2**31))),
        ("%r = index.mul %i, %i", "index", str(2**60), "0"),
        ("%r = arith.constant 4294967297 : index", "index", "4294967297", "1"),
        ("%c = index.constant 32 %r = index.shru %i, %c", "index", "0", "poison"),
        (
            "%c = arith.constant -1 : i32 %r = arith.index_castui %c : i32 to index",
            "index",
            "4294967295",
            "-1",
        ),
        ("%c = index.constant -1 %r = index.castu %c : index to i64", "i64", "-1", "4294967295"),
    ],
)
def test_an_index_has_the_width_of_the_machine(body, type, wide, narrow):
    found = [result("%i: index", body, type, str(2**30), index_bitwidth=width) for width in (64, 32)]
    assert found == [wide, narrow]


def test_minimlir_run_takes_the_width_of_an_index(tmp_path, capfd):
    (tmp_path / "in.mlir").write_text(str(function("", "%r = index.sizeof", "index")))
    assert run.main([str(tmp_path / "in.mlir"), "--entry=f", "--index-bitwidth=32"]) == 0
    assert capfd.readouterr().out == "32\n"
    assert run.main([str(tmp_path / "in.mlir"), "--entry=f", "--index-bitwidth=16"]) != 0
    assert "must be 32 or 64" in capfd.readouterr().err


HALVES = """%a = memref.subview %m[0] [2] [1] : memref<4xi8> to memref<2xi8, strided<[1]>>
            %b = memref.subview %m[%i] [2] [1] : memref<4xi8> to memref<2xi8, strided<[1], offset: ?>>
            %c0 = arith.constant 0 : index
"""
BOTH = "memref<2xi8, strided<[1]>> SEPARATOR memref<2xi8, strided<[1], offset: ?>>"


@pytest.mark.parametrize(
    "body",
    [
        f"%p, %q = memref.distinct_objects %a, %b : {BOTH.replace('SEPARATOR', ',')}",
        f"memref.copy %a, %b : {BOTH.replace('SEPARATOR', 'to')}\n"
        "%p = memref.assume_alignment %a, 1 : memref<2xi8, strided<[1]>>",
    ],
)
def test_some_ops_need_views_that_do_not_overlap(body):
    text = f"{HALVES} {body} %r = memref.load %p[%c0] : memref<2xi8, strided<[1]>>"
    assert result("%m: memref<4xi8>, %i: index", text, "i8", "[1, 2, 3, 4]", "2") == "1"
    with pytest.raises(Undefined):
        result("%m: memref<4xi8>, %i: index", text, "i8", "[1, 2, 3, 4]", "1")


def test_only_the_active_lanes_of_a_scatter_must_differ():
    parameters = "%m: memref<4xi8>, %i: index, %at: vector<2xi8>, %mask: vector<2xi1>"
    body = """vector.scatter %m[%i][%at], %mask, %at : memref<4xi8>, vector<2xi8>, vector<2xi1>, vector<2xi8>
              %r = memref.load %m[%i] : memref<4xi8>"""
    assert result(parameters, body, "i8", "5", "1", "[0, 0]", "[1, 0]") == "0"
    with pytest.raises(Undefined, match="same index"):
        result(parameters, body, "i8", "5", "1", "[0, 0]", "[1, 1]")


def test_a_lane_that_is_masked_off_may_lie_below_the_start():
    def load(mask):
        return f"""%i = arith.constant -1 : index %mask = arith.constant dense<{mask}> : vector<2xi1>
          %r = vector.maskedload %m[%i], %mask, %v
            : memref<4xi8>, vector<2xi1>, vector<2xi8> into vector<2xi8>"""

    parameters = "%m: memref<4xi8>, %v: vector<2xi8>"
    assert status(parameters, load("[false, true]"), load("[false, false]"), "vector<2xi8>") == "differs"


def test_a_masked_load_runs_on_from_the_row_before_the_first():
    parameters = "%m: memref<2x2xi8>, %i: index, %j: index, %mask: vector<2xi1>, %v: vector<2xi8>"
    body = """%r = vector.maskedload %m[%i, %j], %mask, %v
        : memref<2x2xi8>, vector<2xi1>, vector<2xi8> into vector<2xi8>"""
    words = ["[[1, 2], [3, 4]]", "-1", "1"]
    assert result(parameters, body, "vector<2xi8>", *words, "[false, true]", "9") == "[9, 1]"
    with pytest.raises(Undefined, match="out of bounds"):
        result(parameters, body, "vector<2xi8>", *words, "[true, true]", "9")


def test_padding_does_not_cover_an_axis_that_the_vector_lacks():
    parameters = "%m: memref<2x2xi8>, %i: index, %j: index, %pad: i8"
    body = "%r = vector.transfer_read %m[%i, %j], %pad : memref<2x2xi8>, vector<2xi8>"
    assert result(parameters, body, "vector<2xi8>", "0", "1", "2", "7") == "[7, 7]"
    with pytest.raises(Undefined, match="out of bounds"):
        result(parameters, body, "vector<2xi8>", "0", "2", "2", "7")


def test_an_affine_vector_load_runs_on_into_the_next_row():
    body = "%r = affine.vector_load %m[0, 1] : memref<2x2xi8>, vector<2xi8>"
    assert result("%m: memref<2x2xi8>", body, "vector<2xi8>", "[[1, 2], [3, 4]]") == "[2, 3]"


def test_a_contraction_adds_its_accumulator_last():
    maps = "[affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>]"
    body = f"""%r = vector.contract {{indexing_maps = {maps}, iterator_types = ["reduction"]}} %a, %b, %c
               : vector<2xf32>, vector<2xf32> into f32"""
    parameters = "%a: vector<2xf32>, %b: vector<2xf32>, %c: f32"
    assert result(parameters, body, "f32", "[1e30, -1e30]", "1", "1") == "1.0"


def test_the_remainder_of_the_least_integer_by_minus_one_is_undefined():
    with pytest.raises(Undefined, match="overflows"):
        result("%a: i8, %b: i8", "%r = arith.remsi %a, %b : i8", "i8", "-128", "-1")


@pytest.mark.parametrize(
    ("body", "type"),
    [
        ("%r = arith.constant dense_resource<blob> : tensor<?xi8>", "tensor<?xi8>"),
        (
            "%r = vector.maskedload %m[%i], %mask, %v : memref<4xi8>, vector<2xi1>, vector<[2]xi8>"
            " into vector<[2]xi8>",
            "vector<[2]xi8>",
        ),
        (
            "%r = vector.multi_reduction <add>, %v, %v [5] : vector<[2]xi8> to vector<[2]xi8>",
            "vector<[2]xi8>",
        ),
        (
            "%t = tensor.empty() : tensor<2xi8>"
            " %r = linalg.softmax dimension(0) ins(%t : tensor<2xi8>) outs(%t : tensor<2xi8>)"
            " -> tensor<2xi8>",
            "tensor<2xi8>",
        ),
        ("%r = vector.bitcast %v : vector<[2]xi8> to vector<1xi16>", "vector<1xi16>"),
        ("%r = vector.bitcast %v : vector<[2]xi8> to vector<2xf8E5M2>", "vector<2xf8E5M2>"),
    ],
)
def test_valid_ops_without_a_meaning_are_refused(body, type):
    parameters = "%m: memref<4xi8>, %i: index, %mask: vector<2xi1>, %v: vector<[2]xi8>"
    with pytest.raises(Unsupported):
        result(parameters, body, type, "0", "0", "true", "0", vscale=2)


def test_a_splat_that_is_too_large_is_not_checked():
    type = f"tensor<4x{2**61}xi8>"
    body = f"%r = arith.constant dense<1> : {type}"
    assert status("", body, body, type) == "not checked"


def test_a_parallel_loop_looks_at_nothing_after_an_empty_axis():
    parameters = "%i: index, %j: index, %one: index"
    body = "scf.parallel (%a, %b) = (%one, %one) to (%i, %j) step (%one, %one) {} %r = index.constant 7"
    assert result(parameters, body, "index", "1", "poison", "1") == "7"
    for words in ("2", "poison"), ("poison", "1"):
        with pytest.raises(Undefined, match="poison"):
            result(parameters, body, "index", *words, "1")


def test_an_affine_parallel_step_of_0_is_undefined():
    with pytest.raises(Undefined, match="step"):
        result("", "affine.parallel (%a) = (0) to (1) step (0) {} %r = index.constant 7", "index")


def test_a_masked_load_of_rank_0_may_have_one_active_lane():
    parameters = "%m: memref<i8>, %mask: vector<2xi1>, %v: vector<2xi8>"
    body = "%r = vector.maskedload %m[], %mask, %v : memref<i8>, vector<2xi1>, vector<2xi8> into vector<2xi8>"
    assert result(parameters, body, "vector<2xi8>", "1", "[true, false]", "9") == "[1, 9]"
    with pytest.raises(Undefined, match="more axes"):
        result(parameters, body, "vector<2xi8>", "1", "[true, true]", "9")
