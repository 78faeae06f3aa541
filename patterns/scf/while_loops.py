"""`scf.while`."""

from minimlir.dialects import arith
from minimlir.dialects.scf import If, While
from minimlir.ir import FALSE, TRUE, Value
from minimlir.rewrite import DONE, Outcome, Rewriter, pattern

from ..builtin.regions import insert_around_old_regions
from .regions import nested_ops, only_yields, redirect, yielded

_OPPOSITES = ({"eq", "ne"}, {"slt", "sge"}, {"sle", "sgt"}, {"ult", "uge"}, {"ule", "ugt"})


@pattern
def condition_inside_while(op: While, rw: Rewriter) -> Outcome:
    """The `after` region runs only if the condition holds, so an argument that receives the condition is
    true.
    """
    test = op.test
    copies = [a for value, a in zip(test.values, op.after.arguments) if value is test.condition and a.is_used]
    if not copies:
        return None
    true = rw.constant(TRUE)
    for argument in copies:
        rw.replace_uses(argument, true)
    return DONE


@pattern
def comparison_inside_while(op: While, rw: Rewriter) -> Outcome:
    """In the `after` region, the comparison that continued the loop is known to be true, and its opposite to
    be false.
    """
    held = op.test.condition.producer
    if not isinstance(held, arith.CmpI):
        return None
    outcome = None
    for value, argument in zip(op.test.values, op.after.arguments):
        repeats = [[argument, held.rhs]] * (value is held.lhs) + [[held.lhs, argument]] * (value is held.rhs)
        for user in dict.fromkeys(argument.users) if repeats else ():
            if not isinstance(user, arith.CmpI) or user.operands not in repeats:
                continue
            if user.predicate == held.predicate or {user.predicate, held.predicate} in _OPPOSITES:
                rw.replace(user, [rw.constant(TRUE if user.predicate == held.predicate else FALSE)])
                outcome = DONE
    return outcome


@pattern
def while_align_arguments(op: While, rw: Rewriter) -> Outcome:
    """If the `before` region only passes on its arguments in another order, the `after` arguments and the
    results are reordered instead.
    """
    arguments, passed = op.before.arguments, list(op.test.values)
    if len(passed) != len(arguments) or passed == arguments or set(passed) != set(arguments):
        return None
    after = op.after.entry
    receivers, after.arguments = dict(zip(passed, after.arguments)), []
    for argument in arguments:
        after.adopt_argument(receivers[argument])
    op.test.values = arguments
    aligned = _with_results_of_test(op, rw)
    return [aligned.results[value.index] for value in passed]


@pattern
def while_move_if_down(op: While, rw: Rewriter) -> Outcome:
    """An `scf.if` on the loop's condition at the end of the `before` region moves to the start of the `after`
    region.
    """
    test, before, after = op.test, op.before.entry, op.after.entry
    guarded = test.previous_op
    if not isinstance(guarded, If) or guarded.condition is not test.condition:
        return None
    if not only_yields(guarded.else_region):
        return None
    captured: dict[Value, Value] = {}
    for user in nested_ops(guarded.then_region):
        for use in [use for use in user.operand_uses if use.value.parent_block is before]:
            if use.value not in captured:
                captured[use.value] = after.add_argument(use.value.type)
            redirect(use, captured[use.value], rw)
    if_false, passed = yielded(guarded.else_region), test.values
    rw.insert_at_start(after)
    if_true = rw.inline_region(guarded.then_region)
    for value, argument in zip(passed, after.arguments):
        if value.producer is guarded:
            rw.replace_uses(argument, if_true[value.index])
    test.values = [*[if_false[v.index] if v.producer is guarded else v for v in passed], *captured]
    rw.erase(guarded)
    return _with_results_of_test(op, rw).results[: len(passed)]


def _with_results_of_test(op: While, rw: Rewriter) -> While:
    """A new loop around the same regions, whose `scf.condition` has been changed."""
    rw.changed(op.test)
    types = [value.type for value in op.test.values]
    rw.insert_before(op)
    return insert_around_old_regions(While(op.inits, op.before.take(), op.after.take(), to=types), rw)
