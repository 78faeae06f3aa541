"""Comparisons of the sequence 0, 1, 2, ... with a constant."""

from typing import Final

from minimlir.dialects import arith
from minimlir.dialects.vector import Step
from minimlir.ir import splat_int
from minimlir.rewrite import DONE, Outcome, Rewriter, pattern

# For each predicate: how far above the last element the constant must be, and the answer from there on.
_ANSWERS: Final = {
    "ult": (1, True),
    "uge": (1, False),
    "ule": (0, True),
    "ugt": (0, False),
    "ne": (1, True),
    "eq": (1, False),
}


@pattern
def compare_step_with_bound(op: Step, rw: Rewriter) -> Outcome:
    """A comparison of `vector.step` with a constant beyond its last element has the same outcome in every
    lane. The last element of a scalable step is not known.
    """
    type = op.result.type
    if type.is_scalable:
        return None
    for user in op.result.users:
        if isinstance(user, arith.CmpI) and user.lhs is op.result and user.predicate in _ANSWERS:
            (margin, answer), bound = _ANSWERS[user.predicate], splat_int(user.rhs)
            if bound is not None and bound >= type.element_count - 1 + margin:
                rw.insert_after(user)
                rw.replace(user, [rw.value(int(answer), user.result.type)])
                return DONE
    return None
