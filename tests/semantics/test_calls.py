"""Long chains of calls are cut, and no fault hides behind a cut."""

import minimlir
from minimlir.semantics.checker import calls
from minimlir.semantics.checker.options import Effort

LENGTH = 30
EFFORT = Effort(inputs=6, solver=0)


def chain(step=lambda at: "arith.addi %x, %c", leaf="arith.addi %x, %x"):
    text = f"func.func @f0(%x: i32) -> i32 {{ %r = {leaf} : i32 return %r : i32 }}"
    for at in range(1, LENGTH):
        text += f"""func.func @f{at}(%x: i32) -> i32 {{
          %c = arith.constant {at} : i32
          %y = {step(at)} : i32
          %r = call @f{at - 1}(%y) : (i32) -> i32
          return %r : i32
        }}"""
    return text


def statuses(before, after, **options):
    return [verdict.status for verdict in minimlir.check(before, after, EFFORT, **options)]


def test_the_top_of_a_chain_is_run_with_few_callees(monkeypatch):
    sizes, compare = {}, calls.compare

    def counting(name, before, *rest):
        sizes[name] = len(before.parent_block.ops)
        return compare(name, before, *rest)

    monkeypatch.setattr(calls, "compare", counting)
    assert statuses(chain(), chain(lambda at: "arith.addi %c, %x"))[1:] == ["tested"] * (LENGTH - 1)
    assert sizes[f"f{LENGTH - 1}"] == 5


def test_an_unchanged_chain_is_proved():
    assert statuses(chain(), chain()) == ["proved"] * LENGTH


def test_a_fault_at_the_bottom_shows_at_the_top():
    assert statuses(chain(), chain(leaf="arith.muli %x, %x"), function=f"f{LENGTH - 1}") == ["differs"]


def test_a_fault_near_the_top_shows_only_above_it():
    wrong = chain(lambda at: "arith.subi %x, %c" if at == LENGTH - 2 else "arith.addi %x, %c")
    assert statuses(chain(), wrong) == ["proved"] * (LENGTH - 2) + ["differs"] * 2


def test_another_argument_to_a_callee_that_ignores_it_is_no_fault():
    leaf = "arith.subi %x, %x"
    other = chain(lambda at: "arith.subi %x, %c" if at == LENGTH - 2 else "arith.addi %x, %c", leaf)
    assert statuses(chain(leaf=leaf), other)[-2:] == ["tested"] * 2
