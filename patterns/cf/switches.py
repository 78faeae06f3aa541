"""Branches through a table."""

from minimlir.dialects.cf import Br, Switch
from minimlir.ir import constant_int
from minimlir.rewrite import Rewriter, pattern

from .edges import only_branch_into, skip_empty_blocks


@pattern
def switch_without_cases(op: Switch, rw: Rewriter) -> Br | None:
    """Only the default edge is left to take."""
    return Br(*op.default) if len(op.successors) == 1 else None


@pattern
def switch_case_like_default(op: Switch, rw: Rewriter) -> Switch | None:
    """A case that does what the default does need not be listed."""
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
    """A block that only jumps on can be jumped over."""
    edges = skip_empty_blocks(op.edges, rw)
    return None if edges is None else Switch.of(op.flag, edges[0], list(zip(_numbers(op), edges[1:])))


@pattern
def switch_in_case_of_same_flag(op: Switch, rw: Rewriter) -> Br | None:
    """The only edge into this block is a case of a switch on the same flag, which therefore is known."""
    earlier = _earlier_switch(op)
    if earlier is None or earlier.default_dest is op.parent_block:
        return None
    return _jump_for(op, _numbers(earlier)[earlier.successors.index(op.parent_block) - 1])


@pattern
def switch_in_default_of_same_flag(op: Switch, rw: Rewriter) -> Switch | None:
    """The only edge here is the default of a switch on the same flag, which rules out that one's cases."""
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
