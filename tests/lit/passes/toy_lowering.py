"""One op gets its runtime checks from its family, and one from a rule of its own."""

from collections.abc import Sequence

from minimlir.dialects.access import IndexedAccess
from minimlir.ir import IndexType, MemRefType, Op, Value
from minimlir.rewrite import Rewriter, pattern
from minimlir.rewrite.runtime_checks import Checks


class Touch(IndexedAccess, name="toy.touch"):
    memref: Value[MemRefType]
    indices: Sequence[Value[IndexType]]

    starts_in_bounds = True


class Reserve(Op, name="toy.reserve"):
    count: Value[IndexType]


@pattern(labels=["generate-runtime-verification"])
def assert_count(op: Reserve, rw: Rewriter):
    """Reserving nothing is undefined."""
    if (checks := Checks.before(op, rw)) is None:
        return None
    checks.require(checks.compare("sgt", op.count, 0), "the count is not positive")
    return checks.finish()
