"""Applying a function of scalars across arrays."""

import numpy as np

from minimlir.semantics.interpreter.faults import require_shape
from minimlir.semantics.interpreter.meanings import Kernel
from minimlir.semantics.interpreter.values import POISON, Array, Datum, as_array, filled


def strict(kernel: Kernel, arity: int, results: int = 1) -> Kernel:
    """The same function, but poison in any operand gives poison."""
    if getattr(kernel, "sees_poison", False):
        return kernel
    spoilt = POISON if results == 1 else (POISON,) * results
    if arity == 1:
        return lambda a: spoilt if a is POISON else kernel(a)
    if arity == 2:
        return lambda a, b: spoilt if a is POISON or b is POISON else kernel(a, b)
    return lambda *operands: spoilt if any(each is POISON for each in operands) else kernel(*operands)


def across(kernel: Kernel, *operands: Datum, results: int = 1) -> Datum:
    """Arrays must agree in shape; a scalar stands for a splat. With no array, the result is a scalar."""
    arrays = [operand for operand in operands if isinstance(operand, np.ndarray)]
    if not arrays:
        return kernel(*operands)
    shape = arrays[0].shape
    for array in arrays[1:]:
        if array.shape != shape:
            require_shape(array.shape, shape)
    with np.errstate(all="ignore"):  # NumPy would report the flags that Python's arithmetic leaves set.
        found = np.frompyfunc(kernel, len(operands), results)(*[_compact(each) for each in operands])
    return _spread(found, shape) if results == 1 else [_spread(each, shape) for each in found]


def _compact(operand: Datum) -> Array:
    """Without the repeats of a broadcast, so that the work on a splat is done once."""
    array = as_array(operand)
    if 0 not in array.strides:
        return array
    return array[tuple([slice(None) if stride else slice(1) for stride in array.strides])]


def _spread(found: Datum, shape: tuple[int, ...]) -> Array:
    if not isinstance(found, np.ndarray):
        return filled(shape, found)
    return found if found.shape == shape else np.broadcast_to(found, shape)


def work(operands: list[Datum]) -> int:
    """How many elements `across` computes, at most."""
    arrays = [operand for operand in operands if isinstance(operand, np.ndarray)]
    return max((array.size for array in arrays if any(array.strides)), default=0)
