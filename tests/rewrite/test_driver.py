"""The order in which the driver works, and that it always ends."""

import pytest

import minimlir
from minimlir import Rewriter, pattern
from minimlir.dialects import arith
from minimlir.ir import Operation

SUM = "func.func @f(%a: i32, %b: i32) -> i32 {\n%0 = arith.addi %a, %b : i32\nreturn %0 : i32\n}"


@pattern
def add_to_or(op: arith.AddI, rw: Rewriter):
    return arith.OrI(op.lhs, op.rhs)


@pattern
def or_to_xor(op: arith.OrI, rw: Rewriter):
    return arith.XOrI(op.lhs, op.rhs)


@pattern
def xor_to_add(op: arith.XOrI, rw: Rewriter):
    return arith.AddI(op.lhs, op.rhs)


@pattern(benefit=5)
def add_to_product(op: arith.AddI, rw: Rewriter):
    return arith.MulI(op.lhs, op.rhs)


@pattern
def pad_sum(op: arith.AddI, rw: Rewriter):
    op.rhs = rw.insert(arith.MulI(op.rhs, op.lhs)).result
    return op


def test_a_cycle_is_stopped_and_named_in_its_order():
    module = minimlir.parse(SUM)
    report = minimlir.canonicalize(module, extra_patterns=[xor_to_add, or_to_xor, add_to_or])
    assert (report.stop, report.cycle) == ("cycle", ["add-to-or", "or-to-xor", "xor-to-add"])
    assert "add-to-or -> or-to-xor -> xor-to-add -> add-to-or" in report.warning
    minimlir.verify(module)


def test_endless_growth_is_stopped():
    module = minimlir.parse(SUM)
    report = minimlir.canonicalize(module, extra_patterns=[pad_sum])
    assert (report.stop, report.cycle) == ("growth", ["pad-sum"])
    minimlir.verify(module)


def test_a_stopped_run_is_an_error_under_test_convergence():
    with pytest.raises(minimlir.IRError, match="add-to-or -> or-to-xor"):
        minimlir.canonicalize(
            minimlir.parse(SUM), extra_patterns=[add_to_or, or_to_xor, xor_to_add], test_convergence=True
        )


def test_the_higher_benefit_wins():
    report = minimlir.canonicalize(minimlir.parse(SUM), extra_patterns=[add_to_or, add_to_product])
    assert report.fired == {"add-to-product": 1}
    assert report.converged


def test_a_rule_that_raises_leaves_the_ops_fit_for_another_run():
    @pattern
    def broken(op: Operation, rw: Rewriter):
        raise KeyError(op.name)

    module = minimlir.parse(SUM)
    with pytest.raises(KeyError):
        minimlir.canonicalize(module, extra_patterns=[broken])
    assert minimlir.canonicalize(module, extra_patterns=[add_to_or]).fired == {"add-to-or": 1}


def test_a_later_iteration_sees_a_change_far_up_the_producers():
    """Nothing queues the comparison when the loop around it gets a constant bound."""
    module = minimlir.parse("""
        func.func @f(%m: memref<i1>, %c: i1) {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %c8 = arith.constant 8 : index
          %n = "toy.size"() : () -> index
          scf.for %i = %c0 to %n step %c1 {
            %inside = arith.cmpi slt, %i, %c8 : index
            memref.store %inside, %m[] : memref<i1>
          }
          "toy.size_is"(%n, %c8) : (index, index) -> ()
          return
        }""")

    @minimlir.pattern
    def use_known_size(op: Operation, rw):
        if op.name != "toy.size_is":
            return None
        op.operands[0].replace_uses(op.operands[1])  # Not through the rewriter.
        return ()

    minimlir.canonicalize(module, extra_patterns=[use_known_size])
    assert "arith.cmpi" not in str(module)
