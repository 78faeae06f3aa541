"""Questions about a shape, casts, and ops that write into a destination.

An op of a family declares `source` and `result` again, to narrow them to tensors or memrefs.
"""

from collections.abc import Sequence
from typing import ClassVar

from minimlir.dialects.shaped.speculation import NeedsFittingSizes
from minimlir.ir import (
    ConditionallySpeculatable,
    IndexType,
    IRError,
    MemRefType,
    Op,
    Result,
    ShapedType,
    StridedLayout,
    Type,
    Value,
    constant_int,
)
from minimlir.ir.fields import OperandField
from minimlir.ir.traits import Pure


class Sourced(Op):
    """Its first operand is `source`. As the last base of a class, it puts that field before all others."""

    source: Value


class Dim(Sourced, ConditionallySpeculatable, traits=[Pure]):
    """The size of one axis."""

    index: Value[IndexType]
    result = Result(IndexType, name="dim")

    syntax = "{attrs} {source}, {index} : {source.type}"

    def is_speculatable(self) -> bool:
        type, axis = self.source.type, constant_int(self.index)
        return isinstance(type, ShapedType) and axis is not None and 0 <= axis < type.rank

    def verify(self) -> None:
        type = self.source.type
        if isinstance(type, ShapedType) and type.rank == 0:
            raise IRError(f"expects a source with at least one axis, found '{type}'")


class Rank(Sourced, traits=[Pure]):
    """The number of axes."""

    result = Result(IndexType)

    syntax = "{source} {attrs} : {source.type}"


class Cast(Sourced, NeedsFittingSizes, traits=[Pure]):
    """The same elements, under a type that tells more or less about them."""

    result = Result(name="cast")

    syntax = "{source} {attrs} : {source.type} to {result.type}"

    def is_speculatable(self) -> bool:
        """A cast that tells more than its source does is a promise."""
        source, result = self.source.type, self.result.type
        if isinstance(result, MemRefType) and result.layout is not getattr(source, "layout", None):
            return False
        return not isinstance(result, ShapedType) or keeps_static_sizes(result, source)


class DestinationStyle(Op):
    """An op that writes into its `inits`: in place for memrefs, and into one result for each tensor."""

    init_field: ClassVar[str] = "dest"
    """The operand field that holds the inits."""

    @property
    def init_positions(self) -> range:
        """Where the inits are among the operands."""
        field = self.schema().fields[self.init_field]
        assert isinstance(field, OperandField)
        start = field.start(self)
        return range(start, start + self.segments[field.position])

    @property
    def inits(self) -> Sequence[Value]:
        positions = self.init_positions
        return self.operands[positions.start : positions.stop]

    @property
    def inputs(self) -> Sequence[Value]:
        """Every operand that is no init."""
        positions = self.init_positions
        return self.operands[: positions.start] + self.operands[positions.stop :]

    def tied_init(self, result: Value) -> Value:
        """The tensor that `result` is an updated copy of."""
        return self.operands[self.init_positions[result.index]]


def has_identity_layout(type: Type) -> bool:
    """False only for a memref with a layout, other than `strided<[1]>`, which is the identity map."""
    if not isinstance(type, MemRefType) or type.layout is None:
        return True
    return type.layout is StridedLayout((1,), 0)


def keeps_static_sizes(source: Type, target: Type) -> bool:
    """Whether both are ranked, `target` knows each size that `source` knows, and their encodings agree."""
    return (
        isinstance(source, ShapedType)
        and isinstance(target, ShapedType)
        and source.element is target.element
        and source.rank == target.rank
        and getattr(source, "encoding", None) is getattr(target, "encoding", None)
        and all(old is None or new is not None for old, new in zip(source.shape, target.shape))
    )
