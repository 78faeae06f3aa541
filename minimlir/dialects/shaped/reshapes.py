"""Reshapes that merge or split groups of neighbouring axes."""

from collections.abc import Sequence
from math import prod

from minimlir.dialects.shaped.basics import Sourced
from minimlir.dialects.shaped.speculation import NeedsFittingSizes
from minimlir.ir import IRError, Mixed, Result, ShapedType, Size, TensorType, Value, mixed, prop
from minimlir.ir.codecs import INT64, ArrayOf
from minimlir.ir.layouts import size_text
from minimlir.ir.traits import Pure

Groups = Sequence[Sequence[int]]
"""For each axis of the collapsed type, the axes of the expanded type that it stands for."""


class Regroup(Sourced, traits=[Pure]):
    """A collapse or an expansion. Its `verify` checks the groups and shapes, but no layout."""

    source: Value[ShapedType]
    groups: Groups = prop(ArrayOf(ArrayOf(INT64)), key="reassociation")
    result = Result(ShapedType)

    @property
    def expanded_type(self) -> ShapedType:
        raise NotImplementedError

    @property
    def collapsed_type(self) -> ShapedType:
        raise NotImplementedError

    def verify(self) -> None:
        expanded, collapsed, groups = self.expanded_type, self.collapsed_type, self.groups
        if expanded.rank < collapsed.rank:
            raise IRError(f"expects '{expanded}' to have at least as many axes as '{collapsed}'")
        if len(groups) != collapsed.rank:
            raise IRError(f"expects one group for each axis of '{collapsed}', found {len(groups)}")
        listed = [axis for group in groups for axis in group]
        if groups and (listed != list(range(expanded.rank)) or not all(groups)):
            found = [list(group) for group in groups]
            raise IRError(f"expects groups that list each axis of '{expanded}' in order, found {found}")
        if not groups and not may_hold_one_element(expanded):
            raise IRError(f"expects only unit axes opposite a type of rank 0, found '{expanded}'")
        for axis, size in enumerate(collapsed_shape(expanded.shape, groups)):
            if size != collapsed.shape[axis]:
                raise IRError(
                    f"expects axis {axis} of '{collapsed}' to have size {size_text(size)},"
                    f" the product of its group in '{expanded}'"
                )
        if expanded.element is not collapsed.element:
            raise IRError(f"expects one element type, found '{expanded}' and '{collapsed}'")


class CollapseShape(Regroup):
    """Merges each group of axes into one."""

    syntax = "{source} {groups} {attrs} : {source.type} into {result.type}"

    @property
    def expanded_type(self) -> ShapedType:
        return self.source.type

    @property
    def collapsed_type(self) -> ShapedType:
        return self.result.type


class ExpandShape(Regroup, NeedsFittingSizes):
    """Splits each axis into a group of axes."""

    output_shape: Mixed = mixed("static_output_shape")

    syntax = "{source} {groups} output_shape [{output_shape}] {attrs} : {source.type} into {result.type}"

    @property
    def expanded_type(self) -> ShapedType:
        return self.result.type

    @property
    def collapsed_type(self) -> ShapedType:
        return self.source.type

    def verify(self) -> None:
        super().verify()
        type, sizes = self.result.type, self.output_shape
        if len(sizes) != type.rank:
            raise IRError(f"expects one output size for each axis of '{type}', found {len(sizes)}")


def may_hold_one_element(type: ShapedType) -> bool:
    """Whether it can stand opposite a type of rank 0. Only a tensor may leave its unit axes dynamic."""
    return all(size == 1 or (size is None and isinstance(type, TensorType)) for size in type.shape)


def collapsed_shape(shape: Sequence[Size], groups: Groups) -> tuple[Size, ...]:
    """The product of each group, which is dynamic if any of its sizes is, or if no type can hold it."""
    merged: list[Size] = []
    for group in groups:
        known = [size for axis in group if (size := shape[axis]) is not None]
        merged.append(prod(known) if len(known) == len(group) and prod(known) < 1 << 63 else None)
    return tuple(merged)
