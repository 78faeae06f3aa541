"""Applying a function of scalars across arrays."""

import math
from collections.abc import Sequence
from typing import Any, overload

import numpy as np

from minimlir.ir import Type
from minimlir.semantics.interpreter import unspecified
from minimlir.semantics.interpreter.faults import require_shape
from minimlir.semantics.interpreter.meanings import Kernel
from minimlir.semantics.interpreter.values import (
    POISON,
    UNSPECIFIED,
    Array,
    Datum,
    Indefinite,
    Unspecified,
    as_array,
    filled,
)


def strict(kernel: Kernel, inputs: Sequence[Type], outputs: Sequence[Type]) -> Kernel:
    """A function of numbers of these types, extended to poison and to unspecified values."""
    sees_poison, is_invertible = (getattr(kernel, mark, False) for mark in ("sees_poison", "is_invertible"))
    poison = POISON if len(outputs) == 1 else (POISON,) * len(outputs)

    def general(*operands: Datum) -> Any:
        if not sees_poison and any(each is POISON for each in operands):
            return poison
        if not any(isinstance(each, Unspecified) for each in operands):
            return kernel(*operands)
        if is_invertible and UNSPECIFIED in operands and all(map(_keeps_the_range, operands)):
            return UNSPECIFIED
        return unspecified.apply(kernel, operands, inputs, outputs)

    if len(inputs) == 1:
        return lambda a: general(a) if isinstance(a, Indefinite) else kernel(a)
    if len(inputs) == 2:
        return lambda a, b: (
            general(a, b) if isinstance(a, Indefinite) or isinstance(b, Indefinite) else kernel(a, b)
        )
    return general


def _keeps_the_range(operand: Datum) -> bool:
    return not isinstance(operand, float) or math.isfinite(operand)


@overload
def across(kernel: Kernel, *operands: Datum) -> Datum: ...
@overload
def across(kernel: Kernel, *operands: Datum, results: int) -> Datum | Sequence[Datum]: ...
def across(kernel: Kernel, *operands: Datum, results: int = 1) -> Any:
    """Arrays must agree in shape; a scalar stands for a splat. With no array, the result is a scalar."""
    arrays = [operand for operand in operands if isinstance(operand, np.ndarray)]
    if not arrays:
        return kernel(*operands)
    shape = arrays[0].shape
    for array in arrays[1:]:
        if array.shape != shape:
            require_shape(array.shape, shape)
    with np.errstate(all="ignore"):  # NumPy would report the flags that Python's arithmetic leaves set.
        found = np.frompyfunc(kernel, len(operands), results)(*[compact(each) for each in operands])
    return _broadcast(found, shape) if results == 1 else [_broadcast(each, shape) for each in found]


def compact(operand: Datum) -> Array:
    """Without the repeats of a broadcast, so that the work on a splat is done once."""
    array = as_array(operand)
    if 0 not in array.strides:
        return array
    return array[tuple([slice(None) if stride else slice(1) for stride in array.strides])]


def _broadcast(found: Any, shape: tuple[int, ...]) -> Array:
    if not isinstance(found, np.ndarray):
        return filled(shape, found)
    return found if found.shape == shape else np.broadcast_to(found, shape)


def work(operands: list[Datum]) -> int:
    """How many elements `across` computes, at most."""
    arrays = [operand for operand in operands if isinstance(operand, np.ndarray)]
    return max((array.size for array in arrays if any(array.strides)), default=0)
