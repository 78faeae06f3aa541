"""The questions that a user's own pass asks before it moves an op."""

import pytest

import minimlir
from minimlir.analysis import Dominance
from minimlir.ir import is_safe_to_speculate

FUNCTION = """func.func @f(
  %x: i32, %n: index, %c: i1, %t: tensor<4xi32>, %d: tensor<?xi32>, %m: memref<i32>) {{
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %minus = arith.constant -1 : i32
  %one = arith.constant 1 : index
  %four = arith.constant 4 : index
  %huge = arith.constant 4294967296 : index
  {}
  return
}}"""


@pytest.mark.parametrize(
    ("text", "is_safe"),
    [
        ("%r = arith.addi %x, %x overflow<nsw> : i32", True),
        ("%r = arith.divsi %x, %two : i32", True),
        ("%r = arith.divui %x, %minus : i32", True),
        ("%r = arith.divsi %x, %minus : i32", False),
        ("%r = arith.divsi %x, %x : i32", False),
        ("%r = arith.remui %x, %zero : i32", False),
        ("%r = arith.floordivsi %x, %x : i32", False),
        ("%r = index.divu %n, %four", True),
        ("%r = index.divu %n, %huge", False),
        ("%r = affine.apply affine_map<()[s0] -> (s0 mod 4)>()[%n]", True),
        ("%r = affine.apply affine_map<()[s0] -> (4 mod s0)>()[%n]", False),
        ("%r = tensor.extract %t[%one] : tensor<4xi32>", True),
        ("%r = tensor.extract %t[%four] : tensor<4xi32>", False),
        ("%r = tensor.dim %d, %n : tensor<?xi32>", False),
        ("%r = tensor.cast %t : tensor<4xi32> to tensor<?xi32>", True),
        ("%r = tensor.cast %d : tensor<?xi32> to tensor<4xi32>", False),
        ("%r = memref.load %m[] : memref<i32>", False),
        ("scf.if %c { %r = arith.muli %x, %x : i32 }", True),
        ("scf.if %c { %r = arith.divui %x, %x : i32 }", False),
        ("scf.while : () -> () { scf.condition(%c) } do { scf.yield }", False),
    ],
)
def test_what_may_leave_its_guard(text, is_safe):
    function = minimlir.parse(FUNCTION.format(text)).walk()[1]
    assert is_safe_to_speculate(function.body.entry.terminator.previous_op) is is_safe


def test_dominance_across_blocks_and_regions():
    module = minimlir.parse("""func.func @f(%c: i1) {
      %first = arith.constant 1 : i32
      cf.cond_br %c, ^side, ^join
    ^side:
      %side = arith.constant 2 : i32
      cf.br ^join
    ^join:
      scf.if %c {
        %inner = arith.constant 3 : i32
      }
      return
    }""")
    first, side, inner = [op for op in module.walk() if op.name == "arith.constant"]
    guard, dominance = inner.parent_op, Dominance()
    ops = [first, side, guard, inner]
    pairs = {(a, b) for a in ops for b in ops if dominance.properly_dominates(a, b)}
    assert pairs == {(first, side), (first, guard), (first, inner), (guard, inner)}
    assert dominance.dominates(first.result, inner) and not dominance.dominates(side.result, inner)
    assert dominance.block_dominates(first.parent_block, inner.parent_block)
    assert not dominance.block_dominates(side.parent_block, inner.parent_block)
    assert not dominance.block_dominates(inner.parent_block, guard.parent_block)
