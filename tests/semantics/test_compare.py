"""The verdicts of `minimlir.check`."""

import pytest

import minimlir
from minimlir.semantics.checker.trials import Effort

DECLARED = "func.func private @g(i32) -> i32\nfunc.func private @use(memref<4xi32>)"


def verdict(signature, before, after, **effort):
    modules = [
        minimlir.parse(f"{DECLARED}\nfunc.func @f{signature} {{\n{body}\n}}") for body in (before, after)
    ]
    texts = list(map(str, modules))
    (found,) = minimlir.check(*modules, Effort(**effort))
    assert list(map(str, modules)) == texts
    return found


def test_integer_code_is_proved():
    found = verdict(
        "(%a: i32, %b: i32) -> i32",
        "%x = arith.xori %a, %b : i32\n%y = arith.andi %a, %b : i32\n"
        "%r = arith.addi %x, %y : i32\nreturn %r : i32",
        "%r = arith.ori %a, %b : i32\nreturn %r : i32",
    )
    assert str(found) == "@f: proved"


def test_the_solver_finds_the_one_input_that_tests_miss():
    signature, after = "(%a: i32) -> i1", "%r = arith.constant false\nreturn %r : i1"
    before = "%k = arith.constant 40503 : i32\n%c = arith.constant 1 : i32\n%p = arith.muli %a, %k : i32\n"
    before += "%r = arith.cmpi eq, %p, %c : i32\nreturn %r : i1"
    assert verdict(signature, before, after, solver=0).status == "tested"
    (argument,) = verdict(signature, before, after).counterexample.arguments
    assert int(argument) * 40503 % 2**32 == 1


def test_affine_code_is_proved_or_refuted():
    def applied(expression):
        return f"%r = affine.apply affine_map<(x) -> ({expression})>(%a)\nreturn %r : index"

    signature = "(%a: index) -> index"
    assert verdict(signature, applied("x ceildiv 4"), applied("(x + 3) floordiv 4")).status == "proved"
    found = verdict(signature, applied("x ceildiv 4"), applied("x floordiv 4 + 1"))
    assert str(found) == "@f: differs: for %arg0 = 0: result 0 was 0, and is now 1"


def test_branches_are_proved():
    found = verdict(
        "(%c: i1, %a: i8, %b: i8) -> i8",
        "cf.cond_br %c, ^out(%a : i8), ^out(%b : i8)\n^out(%r: i8):\nreturn %r : i8",
        "%r = arith.select %c, %a, %b : i8\nreturn %r : i8",
    )
    assert found.status == "proved"


def test_poison_may_go_but_not_come():
    plain = "%r = arith.addi %a, %a : i8\nreturn %r : i8"
    flagged = plain.replace("%a :", "%a overflow<nsw> :")
    assert verdict("(%a: i8) -> i8", flagged, plain).status == "proved"
    assert verdict("(%a: i8) -> i8", plain, flagged).counterexample.after == "poison"


def test_undefined_behaviour_may_go_but_not_come():
    divides = "%q = arith.divui %a, %a : i8\nreturn"
    assert verdict("(%a: i8)", divides, "return").passed
    assert "division by zero" in verdict("(%a: i8)", "return", divides).counterexample.after


@pytest.mark.parametrize(
    ("op", "argument"), [("arith.addf %a, %zero", "-0.0"), ("arith.maxnumf %a, %least", "nan")]
)
def test_floats_are_tried_at_their_edges(op, argument):
    constants = "%zero = arith.constant 0.0 : f32\n%least = arith.constant 0xFF800000 : f32"
    found = verdict("(%a: f32) -> f32", f"{constants}\n%r = {op} : f32\nreturn %r : f32", "return %a : f32")
    assert found.counterexample.arguments == (argument,)


def test_fast_math_flags_permit_other_floats():
    before = "%h = arith.truncf %a FLAGS : f32 to f16\n%r = arith.extf %h FLAGS : f16 to f32\nreturn %r : f32"
    assert verdict(
        "(%a: f32) -> f32", before.replace("FLAGS", "fastmath<contract>"), "return %a : f32"
    ).passed
    assert verdict("(%a: f32) -> f32", before.replace("FLAGS", ""), "return %a : f32").differs


def test_memory_is_compared_and_may_alias():
    signature = "(%m: memref<i32>, %n: memref<i32>, %a: i32, %b: i32)"
    first, second = "memref.store %a, %m[] : memref<i32>\n", "memref.store %b, %n[] : memref<i32>\n"
    assert verdict(signature, f"{first}return", "return").counterexample.subject == "the memory of %arg0"
    swapped = verdict(signature, f"{first}{second}return", f"{second}{first}return")
    assert swapped.counterexample.conditions == ("%arg1 in the memory of %arg0",)


def test_open_strides_are_varied():
    type = "memref<?xi32, strided<[?], offset: ?>>"
    before = (
        f"%b, %o, %n, %s = memref.extract_strided_metadata %m : {type} -> memref<i32>, index, index, index"
    )
    after = "%s = arith.constant 1 : index"
    assert verdict(
        f"(%m: {type}) -> index", *[f"{body}\nreturn %s : index" for body in (before, after)]
    ).differs


def test_calls_and_unknown_ops_are_events():
    call, unknown = "%r = func.call @g(%a) : (i32) -> i32\n", '"other.op"(%a) : (i32) -> ()\n'
    assert verdict("(%a: i32)", f"{call}return", "return").counterexample.after == "nothing"
    assert verdict("(%a: i32)", f"{call}{unknown}return", f"{unknown}{call}return").differs
    dead = "%d = arith.addi %a, %a : i32\n"
    assert str(verdict("(%a: i32)", f"{dead}{call}return", f"{call}return")).startswith("@f: tested on ")


def test_a_callee_may_write_to_the_memory_that_it_is_given():
    load, call = "%r = affine.load %m[0] : memref<4xi32>\n", "func.call @use(%m) : (memref<4xi32>) -> ()\n"
    bodies = f"{load}{call}return %r : i32", f"{call}{load}return %r : i32"
    assert verdict("(%m: memref<4xi32>) -> i32", *bodies).differs


def test_a_function_that_no_longer_ends_differs():
    assert "never ends" in verdict("()", "return", "cf.br ^spin\n^spin:\ncf.br ^spin").counterexample.after
    counts = """%one = arith.constant 1 : i64 cf.br ^spin(%one : i64)
        ^spin(%n: i64): %next = arith.addi %n, %one : i64 cf.br ^spin(%next : i64)"""
    assert "limit" in verdict("()", "return", counts).counterexample.after


@pytest.mark.parametrize(
    ("signature", "body"),
    [
        ("(%m: memref<4xi32>) -> i32", "%r = affine.load %m[4] : memref<4xi32>\nreturn %r : i32"),
        ("(%a: i32) -> i32", "%z = arith.constant 0 : i32\n%r = arith.divsi %a, %z : i32\nreturn %r : i32"),
    ],
)
def test_a_function_that_is_never_defined_does_not_pass(signature, body):
    assert str(verdict(signature, body, body)).startswith("@f: not checked: it is undefined on every input")


@pytest.mark.parametrize(
    ("type", "reason"),
    [
        (f"tensor<{'1x' * 70}i8>", "a rank above 24"),
        ("i100000", "more than 4096 bits"),
        (f"tensor<0x{2**63 - 1}xi8>", "too large"),
        ("tensor<9999x9999xi8>", "too many for the limit"),
    ],
)
def test_what_is_too_large_is_not_checked(type, reason):
    body = f"%r = arith.divsi %a, %a : {type}\nreturn %r : {type}"
    assert reason in verdict(f"(%a: {type}) -> {type}", body, f"return %a : {type}").reason


def test_functions_are_paired_by_name():
    before = minimlir.parse(
        "module @m { func.func @f() { return } }\nfunc.func @f() { return }\nfunc.func @h() { return }"
    )
    after = minimlir.parse("func.func @f(%a: i8) { return }\nmodule @m { func.func @f() { return } }")
    assert list(map(str, minimlir.check(before, after))) == [
        "@m::@f: proved",
        "@f: not checked: its type was '() -> ()', and is now '(i8) -> ()'; --function can leave it out",
        "@h: not checked: only the first program defines it; --function can leave it out",
    ]


def test_a_changed_callee_or_blob_changes_its_user():
    text = """func.func @f() -> tensor<1xi8> { %r = call @g() : () -> tensor<1xi8> return %r : tensor<1xi8> }
              func.func @g() -> tensor<1xi8> {
                %r = arith.constant dense_resource<b> : tensor<1xi8>
                return %r : tensor<1xi8>
              }
              {-# dialect_resources: { builtin: { b: "0x01000000BYTE" } } #-}"""
    found = minimlir.check(*[minimlir.parse(text.replace("BYTE", byte)) for byte in ("05", "06")])
    assert [(each.counterexample.before, each.counterexample.after) for each in found] == [("[5]", "[6]")] * 2


def test_complex_integers_are_shown_and_never_rounded():
    def constant(real):
        return (
            f"%c = arith.constant dense<({real}, 2)> : tensor<complex<i64>>\nreturn %c : tensor<complex<i64>>"
        )

    signature = "() -> tensor<complex<i64>>"
    assert str(verdict(signature, constant(1), constant(3))).endswith("was 1, and is now 3")
    assert verdict(signature, constant(2**60), constant(2**60 + 1)).status == "not checked"
