"""Inputs on which the work for one op could grow with the number of ops."""

import minimlir
from minimlir.dialects import tensor, vector
from minimlir.dialects.scf import For
from minimlir.rewrite import Rewriter, pattern

COUNT = 1500


def canonical(arguments, lines, **options):
    module = minimlir.parse("\n".join([f"func.func @f({arguments}) {{", *lines, "return", "}"]))
    report = minimlir.canonicalize(module, **options)
    assert report.converged
    minimlir.verify(module)
    return module, report


def test_one_rewrite_serves_the_dims_of_a_long_chain():
    lines = []
    for k in range(COUNT):
        lines += [
            f"%t{k + 1} = tensor.insert %x into %t{k}[%i] : tensor<?xi8>",
            f"%d{k} = tensor.dim %t{k + 1}, %i : tensor<?xi8>",
            f'"toy.use"(%d{k}) : (index) -> ()',
        ]
    module, report = canonical("%t0: tensor<?xi8>, %x: i8, %i: index", lines)
    assert [dim.source.producer for dim in module.find(tensor.Dim)] == [None] * COUNT
    assert report.fired["dim-of-destination-style"] < COUNT / 10


def test_one_rewrite_serves_the_extracts_of_a_long_chain():
    type = f"vector<{COUNT + 1}xi32>"
    lines = []
    for k in range(COUNT):
        lines += [
            f"%c{k} = arith.constant {k} : i32",
            f"%v{k + 1} = vector.insert %c{k}, %v{k}[{k}] : i32 into {type}",
        ]
    for k in range(COUNT):
        lines += [
            f"%e{k} = vector.extract %v{COUNT}[{k}] : i32 from {type}",
            f'"toy.use"(%e{k}) : (i32) -> ()',
        ]
    module, report = canonical(f"%v0: {type}", lines)
    used = [op.operands[0].constant.value for op in module.walk() if op.name == "toy.use"]
    assert used == list(range(COUNT))
    assert not module.find(vector.Insert)
    assert report.fired["extracts-of-long-insert-chain"] == 1


def test_a_loop_is_not_visited_for_each_rewrite_inside_it():
    visits = []

    @pattern
    def count_visit(op: For, rw: Rewriter) -> None:
        """Changes nothing."""
        visits.append(op)

    lines = ["%zero = arith.constant 0 : index", "scf.for %i = %zero to %n step %m {"]
    for k in range(COUNT):
        lines += [f"%a{k} = arith.addi %i, %zero : index", f'"toy.use"(%a{k}) : (index) -> ()']
    canonical("%n: index, %m: index", [*lines, "}"], extra_patterns=[count_visit])
    assert 0 < len(visits) < COUNT / 10
