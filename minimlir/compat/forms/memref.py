"""Older forms of memref ops."""

from minimlir.compat.forms import OlderForm, reshapes
from minimlir.compat.forms.bufferization import tensor_like
from minimlir.compat.kinds import OLDER_WORDS, RENAMED_KINDS
from minimlir.dialects import bufferization, memref
from minimlir.ir import AnyMemRefType, MemRefType, Op, Value, operand, prop
from minimlir.ir.codecs import INT32


class ExpandShape(reshapes.ExpandShape, was="memref.expand_shape"):
    def upgrade(self) -> Op:
        return self.as_todays(memref.ExpandShape, output_shape=self.output_shape(memref.Dim))


class AssumeAlignment(OlderForm, was="memref.assume_alignment"):
    memref: Value[MemRefType]
    alignment: int = prop(INT32)

    syntax = "{memref}, {alignment} {attrs} : {memref.type}"
    until, found = 20, "memref.assume_alignment without a result"

    def upgrade(self) -> Op:
        return memref.AssumeAlignment(self.memref, self.alignment)


class AtomicRMW(OlderForm, memref.AtomicRMW, was="memref.atomic_rmw"):
    kind: str = prop(OLDER_WORDS)

    until, found, today = 17, "atomic maxf and minf", "maximumf and minimumf"

    def upgrade(self) -> Op:
        return self.as_todays(memref.AtomicRMW, kind=RENAMED_KINDS.get(self.kind, self.kind))


class TensorStore(OlderForm, was="memref.tensor_store"):
    source: Value = operand(type=lambda op: tensor_like(op.dest.type))
    dest: Value[AnyMemRefType] = operand()

    syntax = "{source}, {dest} {attrs} : {dest.type}"
    until, today = 17, "bufferization.materialize_in_destination"

    def upgrade(self) -> Op:
        return self.as_todays(bufferization.MaterializeInDestination, writable=True)
