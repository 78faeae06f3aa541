"""Runs that never end, and long ones that must not be taken for them."""

import pytest

import minimlir


def verdict(before, after):
    def function(body):
        return f"""func.func @f(%x: i8, %m: memref<i8>, %t: tensor<300xi8>) -> i8 {{
          %c1 = arith.constant 1 : i8
          %c100 = arith.constant 100 : i8
          %is_big = arith.cmpi sgt, %x, %c1 : i8
          {body}
        }}"""

    return minimlir.check(function(before), function(after), solver_limit=0)[0]


SPIN = "cf.br ^a ^a: cf.br ^b ^b: cf.br ^a"
SPIN_IF_BIG = """%r = scf.while (%y = %x) : (i8) -> i8 { scf.condition(%is_big) %y : i8 }
                 do { ^bb0(%z: i8): scf.yield %z : i8 }
                 return %r : i8"""
RETURN = "return %x : i8"


@pytest.mark.parametrize(
    ("before", "after", "status"),
    [
        (SPIN, "cf.br ^a ^a: cf.br ^a", "tested"),
        (SPIN, RETURN, "not checked"),
        (SPIN, f"vector.print %x : i8 {SPIN}", "not checked"),
        (SPIN, f"memref.store %x, %m[] : memref<i8> {SPIN}", "not checked"),
        (SPIN_IF_BIG, RETURN, "tested"),
        (SPIN_IF_BIG, "return %c1 : i8", "differs"),
        (RETURN, SPIN_IF_BIG, "differs"),
    ],
)
def test_a_loop_that_repeats_its_state(before, after, status):
    found = verdict(before, after)
    assert found.status == status
    assert found.passed or "it never ends" in str(found) or "result 0" in str(found)


COUNT_IN_MEMORY = """%cell = memref.alloca() : memref<i8>
    memref.store %c1, %cell[] : memref<i8>
    scf.while : () -> () {
      %n = memref.load %cell[] : memref<i8>
      %next = arith.addi %n, %c1 : i8
      memref.store %next, %cell[] : memref<i8>
      %goes_on = arith.cmpi slt, %n, %c100 : i8
      scf.condition(%goes_on)
    } do { scf.yield }"""
SAME_LOOP_FOR_EACH_ELEMENT = """%u = linalg.map outs(%t : tensor<300xi8>) (%unused: i8) {
      %never = arith.constant false
      scf.while : () -> () { scf.condition(%never) } do { scf.yield }
      linalg.yield %c1 : i8
    }"""
SAME_CALL_AGAIN = """affine.for %i = 0 to 300 {
      scf.execute_region { cf.br ^a ^a: scf.yield }
    }"""


@pytest.mark.parametrize("loop", [COUNT_IN_MEMORY, SAME_LOOP_FOR_EACH_ELEMENT, SAME_CALL_AGAIN])
def test_a_loop_that_ends_is_run_to_its_end(loop):
    assert verdict(f"{loop}\n{RETURN}", "return %c1 : i8").differs
