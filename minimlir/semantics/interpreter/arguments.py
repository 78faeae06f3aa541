"""Arguments from text, in the form in which a counterexample shows them."""

import json
import math
import re
from dataclasses import replace
from fractions import Fraction

import numpy as np

from minimlir.ir import AnyMemRefType, FloatType, IRError, MemRefType, ShapedType, Type, element_type
from minimlir.ir.types import Container
from minimlir.semantics.interpreter import floats
from minimlir.semantics.interpreter.bits import from_bits, width_of
from minimlir.semantics.interpreter.faults import require_equal, require_shape
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.memory import UNBOUNDED, allocate, lanes_of
from minimlir.semantics.interpreter.values import POISON, UNSPECIFIED, Array, Datum, array_of, filled, signed

_WORD = re.compile(r"[^\[\],\s]+")
_SPLAT = re.compile(r"((?:\d+x)*\d+):(.+)")
_LAYOUT = re.compile(r"(.*)\(strides \[((?:-?\d+(?:, *)?)*)\], *offset (\d+)\)")


def read_argument(text: str, type: Type, name: str, run: Machine) -> Datum:
    """`5`, `[[1, 2], [3, 4]]`, or `2x3:0.5` for a splat. A memref may end in `(strides [4, 1], offset 2)`."""
    text = text.strip()
    if not isinstance(type, Container):
        return _scalar(text, type, run)
    if lanes_of(type.element):
        raise IRError("elements that are vectors cannot be written down")
    layout = _LAYOUT.fullmatch(text) if isinstance(type, AnyMemRefType) else None
    array = _array(layout[1].strip() if layout else text, type, run)
    if isinstance(type, ShapedType):
        require_shape(array.shape, run.shape(type) if type.is_static else type.shape)
    if not isinstance(type, AnyMemRefType):
        return array
    view = allocate(type, type.element, array.shape)
    view.buffer.name = name
    if layout:
        strides = tuple(map(int, re.findall(r"-?\d+", layout[2])))
        require_equal(len(strides), array.ndim, "the number of strides")
        view, view.buffer.size = replace(view, strides=strides, offset=int(layout[3])), UNBOUNDED
    view = view.typed(type) if isinstance(type, MemRefType) else view
    run.compute(array.size)
    view.write(array)
    return view


def _array(text: str, type: Type, run: Machine) -> Array:
    element = element_type(type)
    if splat := _SPLAT.fullmatch(text):
        return filled(
            run.reserve([int(size) for size in splat[1].split("x")]), _scalar(splat[2], element, run)
        )
    if not text.startswith("["):
        if isinstance(type, ShapedType) and not type.is_static:
            raise IRError("its sizes are not given, as in '[1, 2]' or '2:0'")
        return filled(run.shape(type) if isinstance(type, ShapedType) else (), _scalar(text, element, run))
    try:
        words = np.array(json.loads(_WORD.sub(lambda word: json.dumps(word[0]), text)), str)
    except (ValueError, RecursionError):
        raise IRError("it is not a list in brackets whose rows are equally long") from None
    run.reserve(words.shape)
    return array_of([_scalar(str(word), element, run) for word in words.flat], words.shape)


def _scalar(text: str, type: Type, run: Machine) -> Datum:
    width = width_of(run.resolved(type))
    if text == "poison":
        return POISON
    if text == "unspecified":
        return UNSPECIFIED
    try:
        if isinstance(type, FloatType):
            return from_bits(int(text, 16), type) if text.startswith("0x") else _float(text, type)
        number = {"true": 1, "false": 0}[text] if width == 1 and text in ("true", "false") else int(text, 0)
    except ValueError:
        raise IRError(f"'{text}' is not a number of type '{type}'") from None
    if not -(1 << width >> 1) <= number < 1 << width:
        raise IRError(f"{text} does not fit the type '{type}'")
    return signed(number, width)


def _float(text: str, type: FloatType) -> float:
    number = float(text)
    if math.isnan(number):
        return floats.from_bits(type.format.nan(), type)
    is_plain = math.isfinite(number) and number != 0
    return floats.round_exact(Fraction(text), type) if is_plain else floats.rounding(type)(number)
