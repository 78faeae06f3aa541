"""Functions that are far too long to run, and are compared part by part."""

import pytest

import minimlir
from minimlir.dialects.func import Func
from minimlir.semantics.checker.splats import SplatMachine
from minimlir.semantics.interpreter.faults import Undefined
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import MEANINGS
from minimlir.semantics.interpreter.values import filled, signed

PRODUCT = "%p = arith.muli %x, %y : E\n%s = arith.addi %z, %p : E"
FLOAT_PRODUCT = "%p = arith.mulf %x, %y : E\n%s = arith.addf %z, %p : E"


def contraction(body=PRODUCT, setup="", rhs="(k, j)", element="i32", size=9_000):
    text = f"""func.func @f(%a: T, %b: T, %c: T, %u: E, %v: E) -> T {{
      {setup}
      %r = linalg.generic {{
        indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> {rhs}>,
                         affine_map<(i, j, k) -> (i, j)>],
        iterator_types = ["parallel", "parallel", "reduction"]
      }} ins(%a, %b : T, T) outs(%c : T) {{
      ^point(%x: E, %y: E, %z: E):
        {body}
        linalg.yield %s : E
      }} -> T
      return %r : T
    }}"""
    return text.replace("T", f"tensor<{size}x{size}xE>").replace("E", element)


def status(before, after, **options):
    return minimlir.check(before, after, **options)[0].status


def counting(loop):
    return f"""%n = linalg.index {loop} : index
      %p = arith.index_cast %n : index to E
      %s = arith.addi %z, %p : E"""


def test_the_same_ops_are_proved_at_any_size():
    assert status(contraction(), contraction()) == "proved"


def test_unused_ops_may_go_but_not_come():
    unused = "%q = arith.divsi %u, %v : E\n%t = tensor.splat %q : T"
    assert status(contraction(setup=unused), contraction()) == "proved"
    assert status(contraction(), contraction(setup=unused)) not in ("proved", "tested")


def test_an_op_with_an_effect_is_never_unused():
    assert status(contraction(setup="vector.print %u : E"), contraction()) == "not checked"


def test_a_body_may_be_replaced_with_an_equal_one():
    negated = "%p = arith.muli %x, %y : E\n%n = arith.subi %zero, %p : E\n%s = arith.subi %z, %n : E"
    assert status(contraction(), contraction(negated, "%zero = arith.constant 0 : E")) == "proved"


def test_a_body_that_is_only_tested_says_so():
    doubled = "%two = arith.constant 2.0 : E\n%p = arith.mulf %x, %two : E\n%s = arith.addf %z, %p : E"
    added = "%p = arith.addf %x, %x : E\n%s = arith.addf %z, %p : E"
    (verdict,) = minimlir.check(contraction(doubled, element="f32"), contraction(added, element="f32"))
    assert verdict.status == "tested"
    assert "linalg bodies" in verdict.reason


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({}, {"rhs": "(j, k)"}),
        ({}, {"body": PRODUCT.replace("%x, %y", "%x, %x")}),
        ({}, {"body": PRODUCT.replace("%x, %y", "%x, %y overflow<nsw>")}),
        ({"body": PRODUCT.replace("%y", "%u")}, {"body": PRODUCT.replace("%y", "%v")}),
        ({"body": counting(0)}, {"body": counting(1)}),
        (
            {"body": PRODUCT.replace("%y", "%k"), "setup": "%k = arith.constant 3 : E"},
            {"body": PRODUCT.replace("%y", "%k"), "setup": "%k = arith.constant 4 : E"},
        ),
        (
            {"body": PRODUCT.replace("%y", "%k"), "setup": "%k = arith.addi %u, %v : E"},
            {"body": PRODUCT.replace("%y", "%k"), "setup": "%k = arith.xori %u, %v : E"},
        ),
        (
            {"body": FLOAT_PRODUCT, "element": "f32"},
            {"body": FLOAT_PRODUCT.replace("%z, %p", "%z, %p fastmath<reassoc>"), "element": "f32"},
        ),
    ],
    ids=["transposed", "element", "poison", "captured", "counter", "constant", "outside", "flag"],
)
def test_a_fault_does_not_pass_at_any_size(before, after):
    assert status(contraction(**before), contraction(**after)) in ("not checked", "differs")
    assert status(contraction(**before, size=64), contraction(**after, size=64)) == "differs"


@pytest.mark.parametrize("size", [3, 100, 9000])
def test_the_one_element_on_which_a_body_is_wrong_is_tried(size):
    def keeping(predicate):
        body = f"""%p = arith.muli %x, %k : E
          %c1 = arith.cmpi {predicate}, %p, %one : E
          %s = arith.select %c1, %z, %y : E"""
        return contraction(body, "%k = arith.constant 40503 : E\n%one = arith.constant 1 : E", size=size)

    found = minimlir.check(keeping("ule"), keeping("ult"))[0].counterexample
    assert str(signed(pow(40503, -1, 2**32), 32)) in found.arguments[0]


def test_a_body_that_differs_on_elements_that_it_never_gets_is_no_alarm():
    setup = "%one = arith.constant dense<1> : T\n%low = arith.andi %a, %one : T"
    texts = [
        contraction(body, setup, size=5) for body in (PRODUCT, PRODUCT.replace("%y", "%y overflow<nsw>"))
    ]
    assert status(*[text.replace("ins(%a", "ins(%low") for text in texts]) == "tested"


def test_contents_on_which_only_the_second_function_is_slow_are_no_pass():
    # A shift by too much is left to the interpreter, and a new unused op rules out a check by parts.
    shifted = f"""%top = arith.constant 31 : E
      %sign = arith.shrsi %x, %top : E
      %same = arith.shli %x, %sign : E
      {PRODUCT.replace("%x", "%same")}"""
    after = contraction(shifted, "%unused = arith.addi %u, %v : E", size=128)
    assert status(contraction(size=128), after) in ("not checked", "differs")


def test_a_tolerance_is_not_for_one_point_of_a_sum():
    def scaled(factor):
        setup = f"%k = arith.constant {factor} : E"
        return contraction("%p = arith.mulf %z, %k : E\n%s = arith.addf %x, %p : E", setup, element="f32")

    assert status(scaled("1.0"), scaled("1.0001"), rtol=1e-3, atol=1e-3) in ("not checked", "differs")


def test_a_function_must_still_be_defined_on_some_input():
    def dividing(divisor):
        return contraction(
            PRODUCT.replace("muli %x, %y", f"divsi %x, {divisor}"), "%zero = arith.constant 0 : E"
        )

    assert status(dividing("%zero"), dividing("%zero")) == "not checked"
    assert status(dividing("%y"), dividing("%y")) == "proved"


@pytest.mark.parametrize("body", [FLOAT_PRODUCT, "%s = arith.maximumf %x, %z : E", "%s = arith.negf %z : E"])
def test_a_run_on_splats_computes_what_the_interpreter_does(body):
    (function,) = minimlir.parse(contraction(body, element="f16", size=7)).find(Func)
    arguments = [*[filled((7, 7), number) for number in (0.375, 301.0, 0.25)], 0.0, 0.0]
    (quick,), (plain,) = (machine().call(function, arguments) for machine in (SplatMachine, Machine))
    assert quick.tolist() == plain.tolist()
    assert not any(quick.strides)


def test_a_run_on_splats_checks_the_bounds_of_a_convolution():
    (function,) = minimlir.parse("""func.func @f(%a: tensor<?xi8>, %b: tensor<?xi8>, %c: tensor<?xi8>) {
      %r = linalg.conv_1d ins(%a, %b : tensor<?xi8>, tensor<?xi8>) outs(%c : tensor<?xi8>) -> tensor<?xi8>
      return
    }""").find(Func)
    assert SplatMachine().call(function, [filled([size], 1) for size in (12, 3, 10)]) == []
    with pytest.raises(Undefined, match="index 11 is out of bounds for size 11"):
        SplatMachine().call(function, [filled([size], 1) for size in (11, 3, 10)])


def test_an_op_to_which_a_plug_in_gives_another_meaning_is_never_unused(monkeypatch):
    def reporting(op, run):
        return run.world.event(run, "report", run.all(op.operands), op.result_types * 2, op.result_types)

    monkeypatch.setitem(MEANINGS, "arith.ori", reporting)
    before = contraction(setup="%q = arith.ori %u, %v : E", size=3)
    assert status(before, contraction(size=3)) == "differs"
