"""Inputs on which the work for one op could grow with the number of ops."""

import sys
import tracemalloc

import pytest

import minimlir
from minimlir.dialects import arith, cf, tensor, vector
from minimlir.dialects.scf import For
from minimlir.patterns.scf import conditionals, loop_casts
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


def test_one_rewrite_serves_the_dims_of_a_long_row_of_loops():
    """The loop in the middle yields a tensor of any size, so no dim after it may look through it."""
    type, lines = "tensor<?xi8>", ["%c0 = arith.constant 0 : index", "%c1 = arith.constant 1 : index"]
    update = f"tensor.insert %x into %old[%i] : {type}"
    for k in range(801):
        lines += [
            f"%t{k + 1} = scf.for %i = %c0 to %n step %c1 iter_args(%old = %t{k}) -> {type} {{",
            f"%size = tensor.dim %old, %c0 : {type}",
            '"toy.use"(%size) : (index) -> ()',
            f'%new = "toy.any"() : () -> {type}' if k == 400 else f"%new = {update}",
            f"scf.yield %new : {type}",
            "}",
        ]
    lines.append(f'"toy.use"(%t801) : ({type}) -> ()')
    module, report = canonical(f"%t0: {type}, %x: i8, %n: index", lines)
    first, middle = module.find(For)[0], module.find(For)[400]
    wanted = [*first.inits * 400, *middle.carried, *middle.results * 400]
    assert [dim.source for dim in module.find(tensor.Dim)] == wanted
    assert report.fired["dim-of-loop-carried-tensor"] < 400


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


def python_calls(action):
    count = 0

    def note(frame, event, argument):
        nonlocal count
        count += event == "call"

    sys.setprofile(note)
    try:
        action()
    finally:
        sys.setprofile(None)
    return count


def test_a_pass_on_each_function_does_not_scan_the_module_for_each():
    def work(count):
        body = "%z = arith.constant 0 : i8\n%b = arith.addi %a, %z : i8"
        module = minimlir.parse(
            "".join(
                f"func.func @f{k}(%a: i8) {{\n{body}\ncall @f{k // 2}(%b) : (i8) -> ()\nreturn\n}}\n"
                for k in range(count)
            )
        )
        return python_calls(lambda: minimlir.run_pipeline(module, "func.func(canonicalize,cse)"))

    work(1)
    assert work(200) < 11 * work(20)


def test_a_pass_that_renames_a_callee_is_caught_in_the_next_function():
    @pattern
    def rename(op: arith.MulI, rw: Rewriter) -> None:
        """Breaks the calls of `@g`."""
        op.parent_op.parent_op.regions[0].entry.first_op.sym_name = "other"

    module = minimlir.parse("""
        func.func private @g()
        func.func @first() { call @g() : () -> ()  return }
        func.func @second(%a: i8) -> i8 { call @g() : () -> ()  %b = arith.muli %a, %a : i8  return %b : i8 }
    """)
    with pytest.raises(minimlir.IRError, match="@g"):
        minimlir.run_pipeline(module, "func.func(canonicalize)", extra_patterns=[rename])


def row_of_ifs(count):
    lines = ["%true = arith.constant true", "%not = arith.xori %c, %true : i1"]
    for k in range(count):
        lines += [
            f"%r{k + 1} = scf.if {'%not' if k % 3 == 2 else '%c'} -> i8 {{",
            f'%v = "toy.then"(%r{k}, %r{k // 2}) : (i8, i8) -> i8\nscf.yield %v : i8',
            "} else {",
            f'%v = "toy.else"(%r{k}) : (i8) -> i8\nscf.yield %v : i8',
            "}",
        ]
    return "%r0: i8, %c: i1", [*lines, f'"toy.use"(%r{count}, %r{count // 2}) : (i8, i8) -> ()']


def loop_of_casts(count):
    vague, every = "tensor<?xi8>", range(count)
    types = ", ".join([vague] * count)
    carried = ", ".join(f"%x{k} = %c{k}" for k in every)
    return "%t: tensor<4xi8>, %n: index, %s: index, %e: i8", [
        *[f"%c{k} = tensor.cast %t : tensor<4xi8> to {vague}" for k in every],
        f"%r:{count} = scf.for %i = %s to %n step %s iter_args({carried}) -> ({types}) {{",
        *[f"%y{k} = tensor.insert %e into %x{k}[%i] : {vague}" for k in every],
        f"scf.yield {', '.join(f'%y{k}' for k in every)} : {types}",
        "}",
        *[f'"toy.use"(%r#{k}) : ({vague}) -> ()' for k in every],
    ]


@pytest.mark.parametrize(
    ("shape", "rules", "name"),
    [(row_of_ifs, conditionals, "merge-adjacent-ifs"), (loop_of_casts, loop_casts, "for-of-cast")],
)
def test_one_rewrite_gives_what_many_would(shape, rules, name, monkeypatch):
    at_once, report = canonical(*shape(140))
    assert report.fired[name] == 1
    monkeypatch.setattr(rules, "LONG_CHAIN", 1000)
    in_steps, report = canonical(*shape(140))
    assert report.fired[name] >= 139
    assert str(at_once) == str(in_steps)


def test_the_dims_of_a_long_chain_are_resolved_in_few_steps():
    def resolved(count, pipeline):
        type, lines = "tensor<?x?xf32>", ["%c0 = arith.constant 0 : index"]
        for k in range(count):
            step = "transpose" if k % 4 == 0 else "abs"
            end = "permutation = [1, 0]" if k % 4 == 0 else f"-> {type}"
            lines += [
                f"%t{k + 1} = linalg.{step} ins(%t{k} : {type}) outs(%out : {type}) {end}",
                f"%d{k} = tensor.dim %t{k + 1}, %c0 : {type}",
                f'"toy.use"(%d{k}) : (index) -> ()',
            ]
        module = minimlir.parse(
            "\n".join([f"func.func @f(%t0: {type}, %out: {type}) {{", *lines, "return }"])
        )
        return module, minimlir.run_pipeline(module, pipeline)

    name = "resolve-shaped-type-result-dims"
    module, report = resolved(300, name)
    assert report.converged and report.fired["resolve-dim-of-structured"] < 2 * 300
    assert [dim.source.producer for dim in module.find(tensor.Dim)] == [None] * 300
    in_steps, _ = resolved(20, name + "{disable-patterns=resolve-dims-of-long-chain}")
    assert str(resolved(20, name)[0]) == str(in_steps)


def test_a_wide_switch_is_not_read_or_changed_for_each_case(monkeypatch):
    uses = []
    edges, forward = cf.Switch.edges, cf.Switch.forward
    monkeypatch.setattr(cf.Switch, "edges", property(lambda op: uses.append(op) or edges.fget(op)))
    monkeypatch.setattr(cf.Switch, "forward", lambda *given: uses.append(given) or forward(*given))
    cases = ", ".join(f"{k}: ^b{k}(%x : i32)" for k in range(300))
    lines = [f"cf.switch %x : i32, [default: ^end, {cases}]"]
    for k in range(300):
        lines += [f"^b{k}(%a{k}: i32):", f'"toy.use"(%a{k}) : (i32) -> ()', "cf.br ^end"]
    module, _ = canonical("%x: i32", [*lines, "^end:"])
    assert len(module.find(cf.Switch)[0].operands) == 1
    assert len(uses) < 30


def test_the_constants_of_a_chain_of_folds_are_let_go():
    type = "vector<65536xi64>"
    lines = [f"%v0 = arith.constant dense<0> : {type}", "%c = arith.constant 1 : i64"]
    lines += [f"%v{k + 1} = vector.insert %c, %v{k}[{k}] : i64 into {type}" for k in range(300)]
    tracemalloc.start()
    try:
        module, _ = canonical("", [*lines, f'"toy.use"(%v300) : ({type}) -> ()'])
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert not module.find(vector.Insert)
    assert peak < 100 * 65536 * 8


def test_an_op_is_not_tried_again_if_nothing_has_changed_since():
    visits = []

    @pattern
    def count_visit(op: arith.MulI, rw: Rewriter) -> None:
        """Changes nothing."""
        visits.append(op)

    lines = ["%same = arith.andi %a, %a : i8", "%b = arith.muli %same, %a : i8", '"toy.use"(%b) : (i8) -> ()']
    _, report = canonical("%a: i8", lines, extra_patterns=[count_visit])
    assert (report.iterations, len(visits)) == (2, 1)
