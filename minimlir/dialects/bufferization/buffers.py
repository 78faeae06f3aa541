"""Ops that manage who owns a buffer."""

from collections.abc import Sequence

from minimlir.ir import I1, AnyMemRefType, Constraint, IRError, Op, Result, Results, Value, operand
from minimlir.ir.traits import Allocates, Reads

ANY_MEMREF = Constraint("a memref", lambda type: isinstance(type, AnyMemRefType))


class Clone(Op, name="bufferization.clone", traits=[Reads, Allocates]):
    """A buffer with the same elements, which may be the same buffer: neither may be written afterwards."""

    source: Value[AnyMemRefType]
    result = Result(where=ANY_MEMREF)

    syntax = "{source} {attrs} : {source.type} to {result.type}"


class Dealloc(Op, name="bufferization.dealloc"):
    """Frees, once, each buffer whose condition holds and that no retained memref is a view of.

    There is a result for each retained memref: whether it is a view of a buffer whose condition holds.
    """

    memrefs: Sequence[Value[AnyMemRefType]]
    conditions: Sequence[Value] = operand(type=I1)
    retained: Sequence[Value[AnyMemRefType]] = ()
    owned = Results(type=lambda op: [I1] * len(op.retained))

    syntax = (
        " {?({memrefs} : {memrefs.type}) if ({conditions})?}"
        " {?retain ({retained} : {retained.type})?} {attrs}"
    )

    def verify(self) -> None:
        memrefs, conditions = len(self.memrefs), len(self.conditions)
        if memrefs != conditions:
            raise IRError(f"expects a condition for each of its {memrefs} memrefs, found {conditions}")
