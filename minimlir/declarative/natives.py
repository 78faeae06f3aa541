"""The Python functions that a pattern calls by name."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

from minimlir.dialects import pdl
from minimlir.dialects.pdl.types import ATTRIBUTE, OPERATION, TYPE, VALUE, RangeType, element_of_range
from minimlir.ir import Attribute, IRError, Operation, Type, Value
from minimlir.ir.ownership import register

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])
Caller = pdl.ApplyNativeConstraint | pdl.ApplyNativeRewrite | pdl.Rewrite

_FUNCTIONS: dict[tuple[str, str], Callable[..., Any]] = {}
_CLASSES: dict[Type, type] = {ATTRIBUTE: Attribute, OPERATION: Operation, TYPE: Type, VALUE: Value}


def native_constraint(name: str) -> Callable[[FunctionT], FunctionT]:
    """Makes `f(*arguments)` a condition. One with results returns them, or `None` to fail."""
    return _registrar("constraint", name)


def native_rewrite(name: str) -> Callable[[FunctionT], FunctionT]:
    """Makes `f(rw, *arguments)` a step of a rewrite. It returns the results that the pattern expects."""
    return _registrar("rewrite", name)


def _registrar(kind: str, name: str) -> Callable[[FunctionT], FunctionT]:
    if not isinstance(name, str):
        raise TypeError(f'the decorator takes the name that patterns use: @native_{kind}("Name")')

    def decorate(function: FunctionT) -> FunctionT:
        register(_FUNCTIONS, (kind, name), cast(Any, function))
        return function

    return decorate


def native(call: Caller) -> Callable[..., Any]:
    kind = "constraint" if isinstance(call, pdl.ApplyNativeConstraint) else "rewrite"
    if (kind, call.function) not in _FUNCTIONS:
        advice = f'a plug-in defines it with @native_{kind}("{call.function}")'
        raise IRError(f"there is no native {kind} '{call.function}'; {advice}", call.location)
    return _FUNCTIONS[kind, call.function or ""]


def entities(call: Caller, returned: Any) -> Sequence[Any]:
    """What a function returned, as one entity for each result of its call."""
    found = [returned] if len(call.results) == 1 else returned if call.results else []
    is_right = isinstance(found, list | tuple) and len(found) == len(call.results)
    if not is_right or not all(map(_is_of_type, found, call.result_types)):
        wanted = ", ".join(map(str, call.result_types))
        raise IRError(f"'{call.function}' returned {returned!r}, which is no {wanted}", call.location)
    return [tuple(each) if isinstance(each, list) else each for each in found]


def _is_of_type(entity: object, handle: Type) -> bool:
    kind = _CLASSES[element_of_range(handle)]
    if isinstance(handle, RangeType):
        return isinstance(entity, list | tuple) and all(isinstance(each, kind) for each in entity)
    return isinstance(entity, kind)
