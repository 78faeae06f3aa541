"""Undefined values and undefined behaviour."""

from minimlir.ir import POISON, Attribute, Dialect, IRError, Op, Result
from minimlir.ir.traits import ConstantLike, Terminator

DIALECT = Dialect("ub")


class Poison(Op, name="ub.poison", traits=[ConstantLike]):
    """A value that may be replaced by any other."""

    value: Attribute = POISON
    result = Result()

    syntax = "{attrs} {?<{value}>?} : {result.type}"

    def verify(self) -> None:
        if self.value is not POISON:
            raise IRError(f"expects the attribute {POISON}, found {self.value}")


class Unreachable(Op, name="ub.unreachable", traits=[Terminator]):
    """Reaching it is undefined behaviour."""

    syntax = "{attrs}"
