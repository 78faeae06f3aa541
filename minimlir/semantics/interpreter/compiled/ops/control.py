"""Branches, loops and calls."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from minimlir.analysis.dominance import reachable
from minimlir.dialects import cf, func, memref, scf, tensor
from minimlir.ir import Block, Operation, Region, Value
from minimlir.semantics.interpreter.bits import width_of
from minimlir.semantics.interpreter.compiled.arrays import Iteration
from minimlir.semantics.interpreter.compiled.code import Condition, Word
from minimlir.semantics.interpreter.compiled.compiler import Compiler, emitter
from minimlir.semantics.interpreter.compiled.formulas import Formula
from minimlir.semantics.interpreter.compiled.ops.memref import is_temporary
from minimlir.semantics.interpreter.compiled.ops.tensor import insert_into, slice_of
from minimlir.semantics.interpreter.compiled.values import Declined, Held, Scalar, Strided
from minimlir.semantics.interpreter.compiled.variables import Carried, Joined
from minimlir.semantics.interpreter.races import READ, WRITE, Access
from minimlir.semantics.interpreter.values import signed

Edge = tuple[Block, Sequence[Value]]

# Blocks.


def _edges(op: Operation, c: Compiler) -> list[tuple[Condition, Edge]]:
    """The first whose condition holds is taken."""
    if isinstance(op, cf.Br):
        return [(True, (op.dest, op.values))]
    if isinstance(op, cf.CondBr):
        taken = c.decide(c[op.condition])
        return [(taken, (op.true_dest, op.true_values)), (True, (op.false_dest, op.false_values))]
    if isinstance(op, cf.Switch):
        flag, width = c.index(op.flag), op.flag.type.width
        cases = [(c.code.compare("eq", flag, signed(case, width)), edge) for case, edge in op.cases]
        return [*cases, (True, op.default)]
    raise Declined(f"'{op.name}'")


def write_blocks(
    blocks: Sequence[Block],
    arguments: Sequence[Held],
    leave: Callable[[Operation, Edge | None], None],
    c: Compiler,
) -> None:
    """The blocks are in reverse post-order. `leave` ends the code at a return, or an edge out of them."""
    code = c.code
    labels = {block: code.label() for block in blocks}
    carried = {block: Carried.of_types(block.argument_types, c) for block in blocks}
    carried[blocks[0]].set(arguments)
    code.jump(labels[blocks[0]])
    for block in blocks:
        code.start(labels[block])
        last = c.body(block, carried[block].get())
        code.charge()
        if not last.successors:
            leave(last, None)
            continue
        for condition, (target, values) in c.within(last, partial(_edges, last, c)):
            code.branch(condition, taken := code.label(), other := code.label())
            code.start(taken)
            if target in labels:
                carried[target].set(c.all(values))
                code.jump(labels[target])
            else:
                leave(last, (target, values))
            code.start(other)
        code.jump("declined")


def _any_region(op: Operation, region: Region, arguments: Sequence[Held], c: Compiler) -> list[Held]:
    code, results, end = c.code, Joined(op.result_types, c), c.code.label()

    def leave(last: Operation, edge: Edge | None = None) -> None:
        if not isinstance(last, scf.Yield | func.Return):
            raise Declined(f"'{last.name}'")
        results.set_to_operands(last)
        code.jump(end)

    if len(region.blocks) == 1:
        leave(c.body(region.entry, arguments))
    else:
        write_blocks(reachable(region), arguments, leave, c)
    code.start(end)
    return results.get()


@emitter
def execute_region(op: scf.ExecuteRegion, c: Compiler) -> list[Held]:
    return _any_region(op, op.body, (), c)


@emitter
def call(op: func.Call, c: Compiler) -> list[Held]:
    """The callee is inlined."""
    callee = c.run.program.symbol(op, op.callee)
    if not isinstance(callee, func.Func) or not callee.body.blocks or callee in c.callees:
        raise Declined(f"the call of @{op.callee}")
    if not all(is_temporary(each) for each in callee.walk() if isinstance(each, memref.Alloca)):
        raise Declined("the call of a function that allocates on the stack")
    c.callees.append(callee)
    lent = [
        replace(each, is_owned=False) if isinstance(each, Strided) else each for each in c.all(op.arguments)
    ]
    results = _any_region(op, callee.body, lent, c)
    c.callees.pop()
    return results


@emitter
def assertion(op: cf.Assert, c: Compiler) -> None:
    c.require(c.decide(c[op.condition]))


# Conditionals.


def first_of(op: Operation, branches: Sequence[tuple[Condition, Region]], c: Compiler) -> list[Held]:
    code, results, end = c.code, Joined(op.result_types, c), c.code.label()
    for condition, region in branches:
        code.branch(condition, taken := code.label(), other := code.label())
        code.start(taken)
        if region.blocks:
            results.set_to_operands(c.body(region.entry))
        code.jump(end)
        code.start(other)
    code.jump("declined")
    code.start(end)
    return results.get()


@emitter
def conditional(op: scf.If, c: Compiler) -> list[Held]:
    return first_of(op, [(c.decide(c[op.condition]), op.then_region), (True, op.else_region)], c)


@emitter
def index_switch(op: scf.IndexSwitch, c: Compiler) -> list[Held]:
    selector = c.index(op.selector)
    tests = [c.code.compare("eq", selector, signed(case, c.run.index_bitwidth)) for case in op.cases]
    return first_of(op, [*zip(tests, op.case_regions), (True, op.default_region)], c)


# Loops.


@emitter
def for_loop(op: scf.For, c: Compiler) -> list[Held]:
    code, width = c.code, width_of(c.run.resolved(op.lower.type))
    formula, bounds = Formula(code, c.run.index_bitwidth), c.indices([op.lower, op.upper, op.step])
    lower, upper, step = [formula.unsigned(bound, width) for bound in bounds] if op.is_unsigned else bounds
    order = "ult" if op.is_unsigned else "slt"
    c.require(code.compare(order, 0, step))
    carried = Carried.starting_with(op.inits, op, c)
    with code.loop(lower, upper, step, order) as index:
        counter = formula.signed(index, width) if op.is_unsigned else index
        carried.set(c.region(op.body, [Scalar(counter), *carried.get()]))
    return carried.get()


@emitter
def while_loop(op: scf.While, c: Compiler) -> list[Held]:
    code, carried = c.code, Carried.starting_with(op.inits, op, c)
    code.jump(before := code.label())
    code.start(before)
    test = c.body(op.before.entry, carried.get())
    passed = [
        c.writable(value, test) if isinstance(c[value], Strided) else c[value] for value in test.operands[1:]
    ]
    passed = [c.typed(held, value.type) for held, value in zip(passed, test.operands[1:])]
    code.charge()
    c.decline_unless(code.compare("eq", c[test.operands[0]].state, 0))
    code.branch(code.compare("ne", c[test.operands[0]].bits, 0), after := code.label(), end := code.label())
    code.start(after)
    carried.set(c.region(op.after, passed))
    code.jump(before)
    code.start(end)
    return passed


def _axes(op: scf.Parallel | scf.Forall, c: Compiler) -> list[tuple[Word, Word, Word]]:
    lists: list[Sequence[Value | int]] = [op.lower_bounds, op.upper_bounds, op.steps]
    lower, upper, steps = map(c.indices, lists)
    c.require(c.code.all([c.code.compare("slt", 0, step) for step in steps]))
    return list(zip(lower, upper, steps))


@emitter
def parallel(op: scf.Parallel, c: Compiler) -> list[Held]:
    axes, reducers = _axes(op, c), op.body.entry.terminator.regions
    totals = Carried.starting_with(op.inits, op, c)
    with c.arrays.in_parallel(axes) as point:
        parts = c.region(op.body, list(map(Scalar, point)))
        if any(isinstance(part, Strided) and part.is_owned for part in parts):
            raise Declined("a reduction of tensors")
        totals.set([c.region(reducer, pair)[0] for reducer, *pair in zip(reducers, totals.get(), parts)])
    return totals.get()


@emitter
def forall(op: scf.Forall, c: Compiler) -> list[Held]:
    arrays, axes = c.arrays, _axes(op, c)
    starts = {value: replace(c[init], is_owned=False) for value, init in zip(op.carried, op.shared)}
    contents = {value: arrays.copied(start) for value, start in starts.items()}
    times = {value: [arrays.fresh(start.shape) for _ in (READ, WRITE)] for value, start in starts.items()}

    def touch(user: Any, shared: Value, access: Access, iteration: Iteration) -> None:
        if isinstance(user, tensor.Extract):
            parts = [arrays.part(each, c.indices(user.indices), (), ()) for each in times[shared]]
        else:
            parts = [slice_of(user, each, c) for each in times[shared]]
        with c.code.each(parts[0].shape) as index:
            addresses = [arrays.address(part, index) for part in parts]
            arrays.touch(addresses, access, [iteration], "an element of a shared tensor")

    def insert(insertion: Operation, iteration: Iteration) -> None:
        insert_into(contents[insertion.operands[1]], insertion, c)
        touch(insertion, insertion.operands[1], WRITE, iteration)

    with arrays.in_parallel(axes) as point:
        c.body(op.body.entry, [*map(Scalar, point), *starts.values()])
        for read in op.body.entry.ops:
            is_read = isinstance(read, tensor.ExtractSlice | tensor.Extract) and read.results[0].is_used
            if is_read and read.operands[0] in starts:
                touch(read, read.operands[0], READ, arrays.iterations[-1])
        for insertion in op.insertions:
            c.within(insertion, partial(insert, insertion, arrays.iterations[-1]))
    return list(contents.values())
