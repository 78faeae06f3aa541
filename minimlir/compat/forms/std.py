"""The ops of the `std` dialect that were split by the type of their operand or result."""

from minimlir.compat.forms import OlderForm
from minimlir.dialects import arith, func, memref, tensor, vector
from minimlir.ir import (
    AnyMemRefType,
    AnyTensorType,
    ArrayAttr,
    Attribute,
    IndexType,
    IRError,
    Op,
    Result,
    ShapedType,
    SymbolRefAttr,
    Value,
    VectorType,
    element_of,
    operand,
)
from minimlir.syntax import Draft


class Constant(OlderForm, was="std.constant"):
    value: Attribute
    result = Result()

    syntax = "{attrs} {value} {?: {result.type}?}"
    until, found, today = 14, "constant", "arith.constant or func.constant"

    @classmethod
    def finish_reading(cls, draft: Draft) -> None:
        if "result" not in draft and getattr(draft["value"], "type", None) is not None:
            draft["result"] = draft["value"].type

    def upgrade(self) -> Op:
        if isinstance(self.value, ArrayAttr):
            raise IRError("of a complex number is now 'complex.constant'")
        return self.as_todays(func.Constant if isinstance(self.value, SymbolRefAttr) else arith.Constant)


class Dim(OlderForm, was="std.dim"):
    source: Value[AnyMemRefType | AnyTensorType]
    index: Value[IndexType]
    result = Result(IndexType)

    syntax = "{source}, {index} {attrs} : {source.type}"
    until, found, today = 12, "dim", "memref.dim or tensor.dim"

    def upgrade(self) -> Op:
        return self.as_todays(memref.Dim if isinstance(self.source.type, AnyMemRefType) else tensor.Dim)


class Rank(OlderForm, was="std.rank"):
    source: Value[AnyMemRefType | AnyTensorType]
    result = Result(IndexType)

    syntax = "{source} {attrs} : {source.type}"
    until, found, today = 13, "rank", "memref.rank or tensor.rank"

    def upgrade(self) -> Op:
        return self.as_todays(memref.Rank if isinstance(self.source.type, AnyMemRefType) else tensor.Rank)


class Splat(OlderForm, was="std.splat"):
    input: Value = operand(type=element_of("result"))
    result = Result(ShapedType)

    syntax = "{input} {attrs} : {result.type}"
    until, found, today = 14, "splat", "vector.broadcast or tensor.splat"

    def upgrade(self) -> Op:
        if isinstance(self.result.type, VectorType):
            return vector.Broadcast(self.input, to=self.result.type)
        return self.as_todays(tensor.Splat, dynamic_sizes=())
