"""Older forms of memref ops."""

from minimlir.compat.forms import OlderForm, reshapes
from minimlir.compat.kinds import OLDER_WORDS, RENAMED_KINDS
from minimlir.dialects import memref
from minimlir.ir import MemRefType, Op, Value, prop
from minimlir.ir.codecs import INT32


class ExpandShape(reshapes.ExpandShape, was="memref.expand_shape"):
    def upgrade(self) -> Op:
        return self.as_todays(memref.ExpandShape, output_shape=self.output_shape(memref.Dim))


class AssumeAlignment(OlderForm, was="memref.assume_alignment"):
    memref: Value[MemRefType]
    alignment: int = prop(INT32)

    syntax = "{memref}, {alignment} {attrs} : {memref.type}"
    until, found, today = 20, "memref.assume_alignment without a result", "with one"

    def upgrade(self) -> Op:
        return memref.AssumeAlignment(self.memref, self.alignment)


class AtomicRMW(OlderForm, memref.AtomicRMW, was="memref.atomic_rmw"):
    kind: str = prop(OLDER_WORDS)

    until, found, today = 17, "atomic maxf and minf", "maximumf and minimumf"

    def upgrade(self) -> Op:
        return self.as_todays(memref.AtomicRMW, kind=RENAMED_KINDS.get(self.kind, self.kind))
