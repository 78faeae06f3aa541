"""Sizes, overlap, signatures and unknown ops: what a check tries, and when it raises no alarm."""

from pathlib import Path

import pytest

from minimlir.checking import check
from minimlir.cli import check as command
from minimlir.semantics.checker.options import Effort

PAIRS = Path(__file__).parent / "pairs"
STATUSES = {"same": 0, "differs": 1, "unknown": 3}


@pytest.mark.parametrize(
    "path",
    [
        path
        for path in sorted(PAIRS.glob("*.mlir"))
        if not path.stem.startswith(("matmul", "convolution", "fusion"))
    ],
    ids=lambda path: path.stem,
)
def test_a_small_pair_gets_its_verdict(path, tmp_path):
    text = path.read_text()
    files = [tmp_path / "before.mlir", tmp_path / "after.mlir"]
    for file, part in zip(files, text.split("// -----")):
        file.write_text(part)
    notes = dict(
        [line[3:].split(": ", 1) for line in text.splitlines() if line.startswith(("// VERDICT", "// FLAGS"))]
    )
    assert (
        command.main([*map(str, files), "--strict", *notes.get("FLAGS", "").split()])
        == STATUSES[notes["VERDICT"]]
    )


def doubling(tile, first_of_tile, bound):
    """Doubles `bound` elements, in tiles. `first_of_tile` is right if it is `%t`."""
    return f"""func.func @f(%m: memref<?xi32>, %k: index) {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %tile = arith.constant {tile} : index
      %n = memref.dim %m, %c0 : memref<?xi32>
      scf.for %t = %c0 to {bound} step %tile {{
        %next = arith.addi %t, %tile : index
        %end = arith.minsi %next, {bound} : index
        %late = arith.minsi %t, %c1 : index
        %skip = arith.addi %t, %late : index
        scf.for %i = {first_of_tile} to %end step %c1 {{
          %v = memref.load %m[%i] : memref<?xi32>
          %w = arith.addi %v, %v : i32
          memref.store %w, %m[%i] : memref<?xi32>
        }}
      }}
      return
    }}"""


@pytest.mark.parametrize("bound", ["%n", "%k"])
@pytest.mark.parametrize("tile", [24, 50_000])
def test_sizes_reach_past_a_tile_of_any_size(tile, bound):
    plain = doubling(1, "%t", bound)
    assert check(plain, doubling(tile, "%skip", bound))[0].differs
    assert check(doubling(tile, "%t", bound), doubling(tile, "%skip", bound))[0].differs


def test_a_right_tiling_passes():
    assert check(doubling(1, "%t", "%n"), doubling(100, "%t", "%n"))[0].passed


def test_a_tile_that_no_run_gets_past_is_not_checked():
    (found,) = check(doubling(1, "%t", "%n"), doubling(50_000, "%skip", "%n"), Effort(steps=2000))
    assert (found.status, found.advice) == ("not checked", "raise --max-steps")


def stores(order, attribute=""):
    lines = ["affine.store %x, %a[0] : memref<4xi32>", "affine.store %y, %b[0, 0] : memref<2x2xi32>"][::order]
    signature = f"%a: memref<4xi32> {attribute}, %b: memref<2x2xi32>, %x: i32, %y: i32"
    return "\n".join([f"func.func @f({signature}) {{", *lines, "return }"])


def test_a_difference_that_needs_overlap_names_the_promise():
    (found,) = check(stores(1), stores(-1))
    assert found.differs
    assert "--distinct-arguments" in str(found)
    assert check(stores(1), stores(-1), distinct_arguments=True)[0].passed
    assert check(stores(1, "{llvm.noalias}"), stores(-1))[0].passed
    assert check(stores(1), stores(-1).replace("store %x", "store %y"))[0].advice == ""


TENSORS = """func.func private @show(tensor<?x3xf32>)
func.func @f(%t: tensor<?x3xf32>, %i: index, %x: f32) -> tensor<?x3xf32> {
  %c1 = arith.constant 1 : index
  %r = tensor.insert %x into %t[%i, %c1] : tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}"""
MEMREFS = """func.func @f(%t: TYPE, %i: index, %x: f32) -> TYPE {
  %c1 = arith.constant 1 : index
  memref.store %x, %t[%i, %c1] : TYPE
  return %t : TYPE
}"""


@pytest.mark.parametrize("layout", ["", ", strided<[?, ?], offset: ?>"])
def test_a_memref_stands_in_for_a_tensor(layout):
    bufferized = MEMREFS.replace("TYPE", f"memref<?x3xf32{layout}>")
    assert check(TENSORS, bufferized)[0].passed
    found = check(TENSORS, bufferized.replace("constant 1", "constant 2"))[0].counterexample
    assert (found.subject, found.element[:6]) == ("result 0", "[0, 1]")
    assert "freed" in str(
        check(TENSORS, bufferized.replace("return", f"memref.dealloc %t : memref<?x3xf32{layout}>\nreturn"))[
            0
        ]
    )


def test_a_bufferized_call_gets_the_same_elements():
    text = """func.func private @g(T) -> T
    func.func @f(%a: T, %b: T) -> T { %r = call @g(%a) : (T) -> T return %r : T }"""
    before, after = (text.replace("T", f"{kind}<4xi32>") for kind in ("tensor", "memref"))
    assert check(before, after)[0].passed
    assert check(before, after.replace("@g(%a)", "@g(%b)"))[0].differs


def with_unknown(line, other="%y"):
    return f"func.func @f(%x: i32, %y: i32) -> (i32, i32) {{\n{line}\nreturn %r, {other} : i32, i32 }}"


DOUBLED = '%r = "toy.double"(%x) : (i32) -> i32'
ADDED = "%r = arith.addi %x, %x : i32"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (DOUBLED, ADDED),
        (ADDED, DOUBLED),
        (DOUBLED, DOUBLED.replace("toy.double", "low.shift")),
        (f'"toy.double"(%x) : (i32) -> ()\n{ADDED}', ADDED),
        (f"{DOUBLED}\n{DOUBLED.replace('%r', '%again')}", DOUBLED),
    ],
)
def test_an_unknown_op_that_went_or_came_is_not_checked(before, after):
    (found,) = check(with_unknown(before), with_unknown(after))
    assert found.status == "not checked"
    assert "'toy.double'" in found.reason
    assert check(with_unknown(before), with_unknown(after, "%x"))[0].counterexample.subject == "result 1"


def test_an_unknown_op_that_stays_must_get_the_same_operands():
    assert check(with_unknown(DOUBLED), with_unknown(DOUBLED.replace("%x", "%y")))[0].differs


@pytest.mark.parametrize(
    "body",
    [
        "%w = arith.sitofp %k : i32 to f128\n%u = arith.fptosi %w : f128 to i32",
        "%u = scf.while (%a = %k) : (i32) -> i32 { scf.condition(%yes) %a : i32 }"
        " do {\n^b(%b: i32):\n%one = arith.constant 1 : i32\n%next = arith.subi %b, %one : i32\n"
        "scf.yield %next : i32 }",
    ],
)
def test_inputs_that_skip_what_cannot_be_run_are_no_pass(body):
    text = f"""func.func @f(%c: i1, %k: i32) -> i32 {{
      %yes = arith.constant true
      %r = scf.if %c -> i32 {{
        {body}
        %v = arith.addi %u, %k : i32
        scf.yield %v : i32
      }} else {{ scf.yield %k : i32 }}
      return %r : i32
    }}"""
    assert check(text, text.replace("addi", "subi"), Effort(steps=5000))[0].status == "not checked"


def test_a_counterexample_shows_no_python():
    text = """func.func @f(%v: vector<2xi8>) {
      vector.print %v : vector<2xi8> punctuation <comma>
      vector.print str "done"
      return
    }"""
    for old, new in ("comma", "open"), ("done", "other"):
        shown = str(check(text, text.replace(old, new))[0])
        assert old in shown
        assert not any(mark in shown for mark in ("'", "frozenset", "Attr(", "array("))


def test_the_first_input_of_a_large_function_has_both_signs():
    text = """func.func @f(%t: tensor<100x100xf16>) -> tensor<100x100xf16> {
      %r = math.absf %t : tensor<100x100xf16>
      return %r : tensor<100x100xf16>
    }"""
    assert check(text, text.replace("return %r", "return %t"))[0].inputs == 0


def test_a_clone_in_the_place_of_an_argument_is_no_alarm():
    text = """func.func @f(%a: memref<2xi8>, %b: memref<2xi8>) -> memref<2xi8> {
      %c = bufferization.clone %a : memref<2xi8> to memref<2xi8>
      return %c : memref<2xi8>
    }"""
    assert "returns a clone" in check(text.replace("return %c", "return %a"), text)[0].reason
    assert check(text.replace("return %c", "return %b"), text)[0].differs


def test_loops_with_constant_bounds_are_run_to_their_end():
    text = 'func.func @f() { affine.for %i = 0 to 14000 { "other.op"(%i) : (index) -> () } return }'
    found = check(text, text.replace("14000", "13999"))[0].counterexample
    assert (found.subject, found.after) == ("event 14000", "nothing")


def test_a_call_to_a_new_library_function_is_not_checked():
    text = "func.func @f(%x: f32) -> f32 { %r = math.exp %x : f32 return %r : f32 }"
    declaration = "func.func private @expf(f32) -> f32\n"
    lowered = declaration + text.replace("math.exp %x : f32", "call @expf(%x) : (f32) -> f32")
    assert "'@expf'" in check(text, lowered)[0].reason
    assert check(declaration + text, lowered)[0].differs


def test_sizes_that_must_all_be_large_are_found():
    program = """func.func @f(%m: memref<?x?xi32>, %a: index, %b: index, %c: index) -> i32 {
      %view = memref.subview %m[%a, %a] [%b, %c] [1, 1]
        : memref<?x?xi32> to memref<?x?xi32, strided<[?, 1], offset: ?>>
      affine.for %i = 0 to 90 {
        %x = affine.load %view[%i, %i] : memref<?x?xi32, strided<[?, 1], offset: ?>>
      }
      %r = arith.constant 1 : i32
      return %r : i32
    }"""
    assert check(program, program)[0].passed
    assert check(program, program.replace("constant 1", "constant 2"))[0].differs


def test_an_unrealized_cast_has_a_meaning_only_if_it_is_undone():
    before = """func.func @f(%x: i32, %y: i32) -> i32 {
      %wide = builtin.unrealized_conversion_cast %x : i32 to i64
      %back = builtin.unrealized_conversion_cast %wide : i64 to i32
      return %back : i32
    }"""
    after = "func.func @f(%x: i32, %y: i32) -> i32 { return %x : i32 }"
    assert check(before, after)[0].passed
    assert check(before, after.replace("return %x", "return %y"))[0].differs
    used = before.replace("return", "%sum = arith.addi %wide, %wide : i64\n return")
    assert check(used, after)[0].status == "not checked"


def test_a_long_function_that_gains_a_flag_does_not_pass():
    before = """func.func @f(%m: memref<64x64xf32>, %x: f32) -> f32 {
      %r = affine.for %i = 0 to 400000 iter_args(%sum = %x) -> f32 {
        %next = arith.addf %sum, %x : f32
        affine.yield %next : f32
      }
      return %r : f32
    }"""
    (verdict,) = check(before, before.replace("%sum, %x", "%sum, %x fastmath<reassoc>"), Effort(inputs=2))
    assert verdict.differs and "fastmath<reassoc>" in str(verdict)


def test_code_that_needs_a_negative_answer_is_reached_by_a_short_run():
    def program(factor):
        return f"""func.func @f() {{
          %start = "test.start"() : () -> index
          affine.for %i = %start to 0 {{
            %j = affine.apply affine_map<(d0) -> (d0 {factor})>(%i)
            "test.use"(%j) : (index) -> ()
          }}
          return
        }}"""

    for seed in range(4):
        assert check(program("floordiv 1"), program("ceildiv 1 + 1"), seed=seed)[0].differs


def test_sizes_that_must_be_equal_and_hold_a_scalable_vector_are_found():
    def program(op):
        return f"""func.func @f(%m: memref<?x?xi8>, %v: vector<[8]x[16]xi8>, %n: index) {{
          %c0 = arith.constant 0 : index
          %w = arith.{op} %v, %v : vector<[8]x[16]xi8>
          vector.transfer_write %w, %m[%c0, %c0] {{in_bounds = [true, true]}}
            : vector<[8]x[16]xi8>, memref<?x?xi8>
          %s = memref.subview %m[0, 0] [%n, %n] [1, 1] : memref<?x?xi8> to memref<?x?xi8, strided<[?, 1]>>
          %all = memref.cast %s : memref<?x?xi8, strided<[?, 1]>> to memref<64x64xi8>
          return
        }}"""

    assert check(program("addi"), program("muli"))[0].differs
