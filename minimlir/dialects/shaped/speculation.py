"""Ops without effects that are undefined if a size or an index does not fit. MLIR 22 speculates them all."""

from collections.abc import Sequence

from minimlir.ir import (
    INDEX,
    ConditionallySpeculatable,
    ShapedType,
    Type,
    UnrankedMemRefType,
    UnrankedTensorType,
    Value,
    constant_ints,
)


class NeedsFittingSizes(ConditionallySpeculatable):
    """The verifier has seen that the sizes fit if the types tell them all."""

    mlir_speculates = True

    def is_speculatable(self) -> bool:
        types = [value.type for value in (*self.operands, *self.results)]
        return all(type.is_static if isinstance(type, ShapedType) else _hides_no_size(type) for type in types)


def _hides_no_size(type: Type) -> bool:
    return type is not INDEX and not isinstance(type, (UnrankedMemRefType, UnrankedTensorType))


def is_inside(indices: Sequence[Value], type: ShapedType) -> bool:
    """Whether the indices are constants that name an element."""
    numbers = constant_ints(indices)
    return numbers is not None and all(0 <= at < (size or 0) for at, size in zip(numbers, type.shape))
