"""Conversion casts that convert nothing."""

from collections.abc import Sequence

from minimlir.dialects.builtin import UnrealizedConversionCast
from minimlir.ir import Value
from minimlir.rewrite import fold


@fold
def conversion_to_same_types(op: UnrealizedConversionCast) -> Sequence[Value] | None:
    """Values that already have the wanted types need no conversion."""
    return op.inputs if [value.type for value in op.inputs] == op.result_types else None


@fold
def conversion_and_back(op: UnrealizedConversionCast) -> Sequence[Value] | None:
    """A conversion cast that turns all results of another back into their first types gives the inputs of
    that other.
    """
    first = op.inputs[0].producer if op.inputs else None
    if not isinstance(first, UnrealizedConversionCast) or first.results != op.inputs:
        return None
    return first.inputs if [value.type for value in first.inputs] == op.result_types else None
