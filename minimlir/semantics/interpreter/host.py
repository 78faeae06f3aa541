"""Running a function on Python's numbers and NumPy's arrays."""

import operator
from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np

from minimlir.dialects.func import Func
from minimlir.ir import (
    AnyMemRefType,
    FloatType,
    IRError,
    MemRefType,
    Operation,
    ShapedType,
    Type,
    element_type,
)
from minimlir.ir.arrays import dtype_of
from minimlir.ir.limits import deep_recursion
from minimlir.ir.symbols import remembering_symbols, symbols_in
from minimlir.ir.types import Container, types_text
from minimlir.semantics.interpreter import cells, floats
from minimlir.semantics.interpreter.bits import width_of
from minimlir.semantics.interpreter.faults import Stopped, Undefined, require_shape
from minimlir.semantics.interpreter.machine import DEFAULT_STEPS, Machine
from minimlir.semantics.interpreter.memory import MemRef, allocate
from minimlir.semantics.interpreter.runtime import Runtime
from minimlir.semantics.interpreter.values import POISON, Array, Datum, array_of, as_array, boxed, signed


def run(
    op: Operation,
    *arguments: Any,
    entry: str = "main",
    vscale: int = 1,
    max_steps: int = DEFAULT_STEPS,
    index_bitwidth: int = 64,
) -> Any:
    """Runs a function, or the function `entry` of a module. Gives its result, a tuple of several, or `None`.

    An array that is given for a memref is updated in place. An element that is poison or unspecified comes
    back masked, as in `numpy.ma`, and a masked argument is poison. Undefined behaviour raises `IRError`.
    """
    function = _function(op, entry.removeprefix("@"))
    inputs, outputs = function.function_type.inputs, function.function_type.results
    if len(arguments) != len(inputs):
        raise TypeError(f"@{function.sym_name} takes {types_text(inputs)}, but {len(arguments)} were given")
    if vscale < 1:
        raise ValueError(f"vscale must be at least 1, found {vscale}")
    for type in (*inputs, *outputs):
        if not cells.fits_cell(element_type(type)):
            raise TypeError(f"@{function.sym_name} takes or gives a '{type}', which NumPy cannot hold")
    machine = Machine(Runtime(lambda text: print(text, end="")), vscale, max_steps, None, index_bitwidth)
    given = _arguments(arguments, inputs, machine)
    try:
        with deep_recursion, remembering_symbols():
            results = machine.call(function, given)
            found = [_to_host(value, type, machine) for value, type in zip(results, outputs)]
    except Undefined as fault:
        error = Undefined(f"undefined behaviour: {fault.message}")
        error.location = fault.location or function.location
        raise error from None
    _write_back(arguments, given, inputs, machine)
    return tuple(found) if len(found) > 1 else found[0] if found else None


def _function(op: Operation, entry: str) -> Func:
    if not isinstance(op, Operation):
        raise TypeError(f"run takes a module or a function, found {type(op).__name__}; parse reads text")
    found = op if isinstance(op, Func) else symbols_in(op).get(entry) if op.regions else None
    if not isinstance(found, Func) or not found.body.blocks:
        raise IRError(
            f"there is no function @{found.sym_name if isinstance(found, Func) else entry} with a body"
        )
    return found


def _arguments(arguments: Sequence[Any], types: Sequence[Type], machine: Machine) -> list[Datum]:
    given = []
    for position, (argument, type) in enumerate(zip(arguments, types)):
        try:
            given.append(_from_host(argument, type, f"%arg{position}", machine))
        except (TypeError, ValueError, Stopped) as error:
            reason = error.message if isinstance(error, Stopped) else error
            kind = TypeError if isinstance(error, TypeError) else ValueError
            raise kind(f"argument {position} must be a '{type}', but {reason}") from None
    views = [at for at, each in enumerate(given) if isinstance(each, MemRef)]
    for first, second in combinations(views, 2):
        if arguments[first] is arguments[second] and types[first] is types[second]:
            given[second] = given[first]
        elif np.shares_memory(arguments[first], arguments[second]):
            raise ValueError(f"arguments {first} and {second} overlap, but are not one array of one type")
    return given


def _from_host(argument: Any, type: Type, name: str, machine: Machine) -> Datum:
    if isinstance(type, AnyMemRefType):
        wanted = dtype_of(type.element)
        if not isinstance(argument, np.ndarray) or argument.dtype != wanted:
            raise TypeError(f"it is not a NumPy array of {wanted}, which could be updated in place")
    elements = _elements(argument, machine.resolved(element_type(type)))
    if isinstance(type, ShapedType) or not isinstance(type, Container):
        sizes = (
            () if not isinstance(type, ShapedType) else machine.shape(type) if type.is_static else type.shape
        )
        require_shape(elements.shape, sizes)
    if not isinstance(type, AnyMemRefType):
        return elements if isinstance(type, Container) else elements[()]
    view = allocate(type, type.element, elements.shape)
    view.buffer.name = name
    view.write(elements)
    view.buffer.is_read_only = not argument.flags.writeable
    return view.typed(type) if isinstance(type, MemRefType) else view


def _elements(argument: Any, type: Type) -> Array:
    """Floats are rounded to the type. An integer may be given as signed or as unsigned."""
    if argument is np.ma.masked:
        return boxed(POISON)
    array = np.asarray(
        np.ma.filled(argument, 0) if hasattr(argument, "dtype") else np.array(argument, object)
    )
    if not isinstance(type, FloatType):
        elements = _integers(array, width_of(type))
    elif array.dtype == dtype_of(type) and array.dtype.itemsize * 8 == type.width:
        elements = array.astype(object)
    elif array.dtype.kind in "cSU" or any(isinstance(each, str) for each in array.flat[:1]):
        raise TypeError("it does not hold real numbers")
    else:
        elements = array_of(map(floats.rounding(type), map(float, array.flat)), array.shape)
    if np.ma.is_masked(argument):
        elements[np.ma.getmaskarray(argument)] = boxed(POISON)
    return elements


def _integers(array: Array, width: int) -> Array:
    if array.dtype.kind in "iu" and array.dtype.itemsize * 8 == width:
        return array.astype(f"i{width // 8}").astype(object)
    numbers = list(map(operator.index, array.ravel().tolist()))
    for number in min(numbers, default=0), max(numbers, default=0):
        if not -(1 << width >> 1) <= number < 1 << width:
            raise ValueError(f"{number} does not fit")
    return array_of((signed(number, width) for number in numbers), array.shape)


def _to_host(value: Datum, type: Type, machine: Machine) -> Any:
    element = element_type(type)
    if isinstance(value, MemRef | np.ndarray):
        machine.reserve(value.shape)
    packed = cells.pack(value.read() if isinstance(value, MemRef) else as_array(value), element, [])
    is_open, bits = packed["state"] != cells.PLAIN, packed["bits"]
    if not isinstance(element, FloatType) and dtype_of(element).kind == "u" and width_of(element) < 64:
        bits = bits & (1 << width_of(element)) - 1
    with np.errstate(invalid="ignore"):
        array = np.asarray(bits.view(float) if isinstance(element, FloatType) else bits).astype(
            dtype_of(element)
        )
    if not isinstance(value, MemRef | np.ndarray):
        return np.ma.masked if is_open else array.item()
    return np.ma.masked_array(array, is_open) if is_open.any() else array


def _write_back(
    arguments: Sequence[Any], given: Sequence[Datum], types: Sequence[Type], machine: Machine
) -> None:
    """No array is changed unless all can be."""
    updates = []
    for position, (argument, view, type) in enumerate(zip(arguments, given, types)):
        if isinstance(view, MemRef) and argument.flags.writeable and not view.buffer.is_freed:
            updates.append((argument, array := _to_host(view, type, machine)))
            if np.ma.is_masked(array) and not np.ma.isMaskedArray(argument):
                place = np.argwhere(array.mask)[0].tolist()
                raise IRError(
                    f"argument {position} is left with poison or an unspecified value at {place}, "
                    "which only an array of numpy.ma can hold"
                )
    for argument, array in updates:
        argument[...] = array
