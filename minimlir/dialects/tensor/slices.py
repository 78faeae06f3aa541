"""Ops that take a box out of a tensor, or put one in."""

from minimlir.dialects.shaped import DestinationStyle, Extraction, Slice, Sourced, without_axes
from minimlir.ir import Mixed, Result, TensorType, Value, same_as, static_parts
from minimlir.ir.traits import Pure


class ExtractSlice(Extraction, name="tensor.extract_slice", traits=[Pure]):
    """The slice of `source` that has the given offsets, sizes and strides."""

    source: Value[TensorType]
    result = Result(TensorType, name="extracted_slice")

    def part_type_for(self, offsets: Mixed, sizes: Mixed, strides: Mixed) -> TensorType:
        return self.source.type.with_shape(without_axes(static_parts(sizes), self.dropped_axes))

    def verify(self) -> None:
        self.verify_slice()


class _IntoDest(Sourced):
    source: Value[TensorType]
    dest: Value[TensorType]


class SliceInsertion(Slice, _IntoDest):
    """It puts `source` into the box of `dest` that the offsets, sizes and strides pick."""

    syntax = "{source} into {dest}[{offsets}] [{sizes}] [{strides}] {attrs} : {source.type} into {dest.type}"

    @property
    def whole_type(self) -> TensorType:
        return self.dest.type

    @property
    def part_type(self) -> TensorType:
        return self.source.type

    def verify(self) -> None:
        self.verify_slice()


class InsertSlice(DestinationStyle, SliceInsertion, name="tensor.insert_slice", traits=[Pure]):
    """`dest` with one slice replaced by `source`."""

    result = Result(TensorType, type=same_as("dest"), name="inserted_slice")


class ParallelInsertSlice(SliceInsertion, name="tensor.parallel_insert_slice"):
    """Inserts the slice that one iteration of a parallel loop contributes to a shared result."""

    parents = ("scf.forall.in_parallel",)
