"""Branches through a table."""

from minimlir.dialects.cf import Br, Switch
from minimlir.ir import constant_int
from minimlir.rewrite import Rewriter, pattern

from .edges import only_branch_into, skip_empty_blocks


@pattern
def switch_without_cases(op: Switch, rw: Rewriter) -> Br | None:
    """A switch without cases always branches to its default destination."""
    return Br(*op.default) if len(op.successors) == 1 else None


@pattern
def switch_case_like_default(op: Switch, rw: Rewriter) -> Switch | None:
    """A case with the same destination and operands as the default can be dropped."""
    if op.default_dest.branches[op] == 1:
        return None
    default, cases = op.default, op.cases
    # Of two cases with one number the first counts, and dropping it must not uncover the second.
    taken = dict(reversed(cases))
    kept = [(number, edge) for number, edge in cases if default not in (edge, taken[number])]
    return Switch.of(op.flag, default, kept) if len(kept) < len(cases) else None


@pattern
def switch_of_constant(op: Switch, rw: Rewriter) -> Br | None:
    """A constant flag always picks the same edge."""
    number = constant_int(op.flag)
    return None if number is None else _jump_for(op, number)


@pattern
def switch_past_empty_block(op: Switch, rw: Rewriter) -> Switch | None:
    """A branch to a block that holds only a `cf.br` can go straight to the destination of that `cf.br`."""
    edges = skip_empty_blocks(op, rw)
    return None if edges is None else Switch.of(op.flag, edges[0], list(zip(_numbers(op), edges[1:])))


@pattern
def switch_in_case_of_same_flag(op: Switch, rw: Rewriter) -> Br | None:
    """If this block is only entered through one case of a switch on the same flag, the value of the flag is
    known.
    """
    earlier = _earlier_switch(op)
    if earlier is None or earlier.default_dest is op.parent_block:
        return None
    return _jump_for(op, _numbers(earlier)[earlier.successors.index(op.parent_block) - 1])


@pattern
def switch_in_default_of_same_flag(op: Switch, rw: Rewriter) -> Switch | None:
    """If this block is only entered through the default of a switch on the same flag, the cases of that
    switch cannot occur.
    """
    earlier = _earlier_switch(op)
    if earlier is None or earlier.default_dest is not op.parent_block:
        return None
    ruled_out = set(_numbers(earlier))
    if ruled_out.isdisjoint(_numbers(op)):
        return None
    return Switch.of(op.flag, op.default, [case for case in op.cases if case[0] not in ruled_out])


def _numbers(op: Switch) -> tuple[int, ...]:
    return () if op.case_numbers is None else op.case_numbers.numbers


def _jump_for(op: Switch, flag: int) -> Br:
    return Br(*next((edge for number, edge in op.cases if number == flag), op.default))


def _earlier_switch(op: Switch) -> Switch | None:
    earlier = only_branch_into(op.parent_block)
    return earlier if isinstance(earlier, Switch) and earlier.flag is op.flag else None
