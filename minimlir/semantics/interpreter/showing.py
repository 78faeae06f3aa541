"""Values as text, in the form that `minimlir-run` takes its arguments."""

import math

import numpy as np

from minimlir.ir import I1, I64, ComplexType, FloatType, IntegerType, Operation, Type, bit_width, element_type
from minimlir.ir.attributes import integer_text
from minimlir.ir.symbols import symbol_name
from minimlir.semantics.interpreter import floats
from minimlir.semantics.interpreter.faults import Stopped
from minimlir.semantics.interpreter.memory import MemRef
from minimlir.semantics.interpreter.values import POISON, Array, Datum, Unspecified, unsigned

MAX_SHOWN = 64


def show(value: Datum, type: Type, limit: float = MAX_SHOWN) -> str:
    """An array of more than `limit` elements is cut short."""
    if isinstance(value, MemRef):
        layout = "" if value.is_contiguous and not value.offset else f" {_layout(value)}"
        return _elements(value, element_type(type), limit) + layout
    if isinstance(value, np.ndarray):
        return _elements(value, element_type(type), limit)
    if isinstance(value, Operation):
        return f"@{symbol_name(value)}"
    if isinstance(value, Unspecified) and value.is_complete:
        return " or ".join(dict.fromkeys([show(each, type) for each in value.samples]))
    if isinstance(value, complex) and isinstance(scalar := element_type(type), ComplexType):
        return f"({show(value.real, scalar.element)}, {show(value.imag, scalar.element)})"
    if value is POISON or not isinstance(value, int | float):
        return repr(value)
    type = element_type(type)
    if isinstance(type, FloatType):
        return _shortest(value, type)
    value = int(value)  # The parts of a complex integer are held as floats.
    is_unsigned = isinstance(type, IntegerType) and type.sign == "u"
    return integer_text(unsigned(value, bit_width(type)) if is_unsigned else value, I1 if type is I1 else I64)


def _layout(view: MemRef) -> str:
    return f"(strides {list(view.strides)}, offset {view.offset})"


def _shortest(number: float, type: FloatType) -> str:
    """The fewest digits that read back as the same number."""
    if not math.isfinite(number):
        return repr(number)
    candidates = (float(f"{number:.{digits}g}") for digits in range(1, 18))
    return repr(next((each for each in candidates if floats.rounding(type)(each) == number), number))


def _elements(whole: Array | MemRef, type: Type, limit: float) -> str:
    shape = whole.shape
    extents = "x".join(map(str, shape))
    if 0 in shape:
        return "[]" if len(shape) == 1 else f"{extents}:0"

    def element(place: tuple[int, ...]) -> str:
        try:
            return show(whole.load(place) if isinstance(whole, MemRef) else whole[place], type, limit)
        except Stopped:
            return "?"

    if math.prod(shape) > limit:
        first = [(*[0] * (len(shape) - 1), index) for index in range(min(shape[-1], 6))]
        return f"{extents} elements starting {', '.join(map(element, first))}, ..."

    def nested(place: tuple[int, ...]) -> str:
        if len(place) == len(shape):
            return element(place)
        return f"[{', '.join([nested((*place, index)) for index in range(shape[len(place)])])}]"

    return nested(())
