"""The ways in which a run can end early."""

from collections.abc import Sequence

from minimlir.ir import IRError

MAX_RANK = 24
"""NumPy iterates over at most 32 axes, and some ops need a few more than their operands have."""

Hint = tuple[int, int]
"""A number that was found, and one that would have done in its place."""


class Stopped(IRError):
    """The machine adds the location of the op that it was at."""


class Undefined(Stopped):
    """Undefined behaviour. The hints lead the search for inputs towards one that avoids it."""

    def __init__(self, message: str, hints: Sequence[Hint] = ()) -> None:
        super().__init__(message)
        self.hints = hints


class Aborted(Stopped):
    """The program stopped itself. That is defined behaviour, which a rewrite must keep."""


class Unsupported(Stopped):
    """The program may be fine, but there is no telling here what it does."""


class OutOfSteps(Stopped):
    """The step limit was reached."""


class TooLarge(OutOfSteps):
    """The steps would not be enough for the elements of an array."""


def require_modest_rank(rank: int) -> None:
    if rank > MAX_RANK:
        raise Unsupported(f"a rank above {MAX_RANK} is not supported")


def require_equal(found: int, wanted: int, what: str) -> None:
    if found != wanted:
        raise Undefined(f"{what} is {found}, but must be {wanted}", [(found, wanted), (wanted, found)])


def require_shape(found: Sequence[int], wanted: Sequence[int | None]) -> None:
    require_equal(len(found), len(wanted), "the rank")
    for axis, size in enumerate(wanted):
        if size is not None and size != found[axis]:
            require_equal(found[axis], size, f"the size of axis {axis}")


def require_within(index: int, size: int) -> None:
    if not 0 <= index < size:
        raise Undefined(
            f"index {index} is out of bounds for size {size}", [(index, size - 1), (size, index + 1)]
        )


def require_inside(indices: Sequence[int], shape: Sequence[int]) -> None:
    for index, size in zip(indices, shape):
        if not 0 <= index < size:
            require_within(index, size)


def require_sizes(sizes: Sequence[int]) -> None:
    for size in sizes:
        if size < 0:
            raise Undefined(f"the size {size} is negative", [(size, -size)])


def require_window(
    shape: Sequence[int], offsets: Sequence[int], sizes: Sequence[int], strides: Sequence[int]
) -> None:
    """A slice must lie within the whole. An empty one touches nothing, so it may lie past the end."""
    require_sizes(sizes)
    for limit, offset, size, stride in zip(shape, offsets, sizes, strides):
        last = offset + (size - 1) * stride
        if offset < 0 or not (0 in sizes or (offset < limit and 0 <= last < limit)):
            hints = [(limit, max(offset, last) + 1), (offset, 0), (size, 1), (stride, 1)]
            raise Undefined(f"the slice from {offset} to {last} is out of bounds for size {limit}", hints)
