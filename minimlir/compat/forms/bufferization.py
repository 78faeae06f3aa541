"""Older forms of bufferization ops."""

from minimlir.compat.forms import OlderForm
from minimlir.dialects import bufferization
from minimlir.dialects.bufferization.buffers import ANY_MEMREF
from minimlir.ir import (
    AnyMemRefType,
    AnyTensorType,
    MemRefType,
    Op,
    Result,
    TensorType,
    Type,
    UnrankedTensorType,
    Value,
    operand,
    prop,
    same_as,
)
from minimlir.ir.codecs import Keyword


def tensor_like(buffer: AnyMemRefType) -> Type:
    if isinstance(buffer, MemRefType):
        return TensorType(buffer.shape, buffer.element)
    return UnrankedTensorType(buffer.element)


class ToTensor(OlderForm, was="bufferization.to_tensor"):
    buffer: Value[AnyMemRefType]
    restrict: bool = prop(Keyword("restrict"), default=False)
    writable: bool = prop(Keyword("writable"), default=False)
    result = Result(Type, type=lambda op: tensor_like(op.buffer.type))

    syntax = "{buffer} {?{restrict}?} {?{writable}?} {attrs} : {buffer.type}"
    until, found = 19, "bufferization.to_tensor without a tensor type"

    def upgrade(self) -> Op:
        return self.as_todays(bufferization.ToTensor)


class ToMemRef(OlderForm, was="bufferization.to_memref"):
    tensor: Value = operand(type=lambda op: tensor_like(op.result.type))
    read_only: bool = prop(Keyword("read_only"), default=False)
    result = Result(where=ANY_MEMREF)

    syntax = "{tensor} {?{read_only}?} {attrs} : {result.type}"
    until, found = 19, "bufferization.to_memref without a tensor type"

    def upgrade(self) -> Op:
        return self.as_todays(bufferization.ToBuffer)


class CopyTensor(OlderForm, was="bufferization.copy_tensor"):
    source: Value[AnyTensorType]
    dest: Value = operand(type=same_as("source"))
    result = Result(Type, type=same_as("source"))

    syntax = "{source}, {dest} {attrs} : {source.type}"
    until, today = 17, "bufferization.materialize_in_destination"

    def upgrade(self) -> Op:
        return self.as_todays(bufferization.MaterializeInDestination)
