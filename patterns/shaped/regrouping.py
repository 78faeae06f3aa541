"""Arithmetic on the groups of a collapse or an expansion."""

from collections.abc import Sequence
from itertools import pairwise

from minimlir.dialects.shaped import Groups
from minimlir.ir import Size

Shape = Sequence[Size]


def nested(fine: Groups, coarse: Groups) -> Groups:
    """The groups of one collapse that does the work of `fine` and then `coarse`."""
    return [[axis for middle in group for axis in fine[middle]] for group in coarse]


def quotient(fine: Groups, coarse: Groups) -> Groups | None:
    """What must follow the collapse `fine` to give `coarse`; `None` if `coarse` cuts through a group."""
    ends = {group[-1]: position + 1 for position, group in enumerate(fine)}
    if not all(group[-1] in ends for group in coarse):
        return None
    return [range(*bounds) for bounds in pairwise([0, *[ends[group[-1]] for group in coarse]])]


def is_determined(shape: Shape) -> bool:
    """Whether the number of elements tells every size."""
    unknown = shape.count(None)
    return unknown == 0 or (unknown == 1 and 0 not in shape)


def collapse_between(long: Shape, long_groups: Groups, short: Shape, short_groups: Groups) -> Groups | None:
    """The groups that collapse `long` into `short`, if their own groups collapse both into one shape."""
    if not long_groups:
        return _grouping(long, short)
    groups: list[Sequence[int]] = []
    for long_group, short_group in zip(long_groups, short_groups):
        parts, merged = [long[axis] for axis in long_group], [short[axis] for axis in short_group]
        found = _grouping(parts, merged) if is_determined(merged) else None
        if found is None:
            return None
        groups += [[long_group[axis] for axis in group] for group in found]
    return groups


def _grouping(parts: Shape, merged: Shape) -> Groups | None:
    """The groups that collapse `parts` into `merged`, if only the places of unit axes are open to choice."""
    if len(parts) <= len(merged):
        return [[axis] for axis in range(len(parts))] if parts == merged else None
    if not merged:
        return []
    cuts, mirrored = _cuts(parts, merged), _cuts(parts[::-1], merged[::-1])
    if cuts is None or mirrored is None:
        return None
    for cut, from_end in zip(cuts, reversed(mirrored)):
        low, high = sorted([cut, len(parts) - from_end])
        if any(size != 1 for size in parts[low:high]):
            return None
    return [range(*bounds) for bounds in pairwise(cuts)]


def _cuts(parts: Shape, merged: Shape) -> list[int] | None:
    """Where each group starts and the last one ends, if each group ends as early as it can."""
    cuts = [0]
    for position, size in enumerate(merged):
        start = cuts[-1]
        if size is None:
            if None not in parts[start:]:
                return None
            cuts.append(parts.index(None, start) + 1)
            continue
        # A dynamic group before this one takes the axes that this one skips.
        may_skip = position > 0 and merged[position - 1] is None
        runs = (
            (first, _end_of_run(parts, first, size))
            for first in range(start, len(parts) if may_skip else start + 1)
        )
        run = next(((first, end) for first, end in runs if end is not None), None)
        if run is None:
            return None
        cuts[-1:] = run
    if merged[-1] is not None and any(size != 1 for size in parts[cuts[-1] :]):
        return None
    return [*cuts[:-1], len(parts)]


def _end_of_run(parts: Shape, start: int, size: int) -> int | None:
    """The end of the shortest run of static axes from `start` whose product is `size`."""
    product = 1
    for end, part in enumerate(parts[start:], start + 1):
        if part is None:
            return None
        product *= part
        if product == size:
            return end
    return None
