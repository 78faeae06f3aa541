"""The parameters of a declared type or attribute, as their annotations state them."""

from __future__ import annotations

import sys
from functools import lru_cache
from typing import Any, Literal, NamedTuple, get_args, get_origin

from minimlir.ir.codecs import BOOL, INT64, STRING, AttributeOf, Codec, Numbered, TypeOf
from minimlir.ir.constraints import is_a
from minimlir.ir.declare import Declaration, split_arity
from minimlir.ir.errors import IRError
from minimlir.ir.fields import MANY, OPTIONAL, REQUIRED
from minimlir.ir.interned import Attribute, Type
from minimlir.ir.ownership import on_change

_PLAIN: dict[Any, Codec[Any]] = {int: INT64, bool: BOOL, str: STRING}


class Parameter(NamedTuple):
    name: str
    key: str
    """Its name in a `{struct}`."""
    kind: Any
    """The annotation of the value, or of each item of a list."""
    codec: Codec[Any] | None
    """`None` if only a clause can spell it."""
    is_list: bool
    default: Any


def take_declarations(cls: Any) -> None:
    """Leaves the default of each `prop(...)` in its place, where the constructor looks for it."""
    for name in cls.__match_args__:
        declared = getattr(cls, name, None)
        if isinstance(declared, Declaration):
            cls.declarations[name] = declared
            setattr(cls, name, declared.default)


@lru_cache(maxsize=1024)
def parameters_of(cls: Any) -> dict[str, Parameter]:
    return {name: _parameter(cls, name) for name in cls.__match_args__}


on_change(parameters_of.cache_clear)


def _parameter(cls: Any, name: str) -> Parameter:
    home = next(base for base in cls.__mro__ if name in vars(base).get("__annotations__", ()))
    annotation = home.__annotations__[name]
    if isinstance(annotation, str):
        annotation = eval(annotation, vars(sys.modules[home.__module__]))
    arity, kind = split_arity(annotation)
    details = cls.declarations[name].details if name in cls.declarations else {}
    codec = details.get("codec") or _codec_for(kind)
    default = getattr(cls, name) if name in vars(home) else None if arity == OPTIONAL else REQUIRED
    return Parameter(name, details.get("key") or name, kind, codec, arity == MANY, default)


def _codec_for(kind: Any) -> Codec[Any] | None:
    if get_origin(kind) is Literal:
        return Numbered(get_args(kind))
    for base, codec in (Type, TypeOf), (Attribute, AttributeOf):
        if all(isinstance(each, type) and issubclass(each, base) for each in get_args(kind) or [kind]):
            return codec(kind)
    return _PLAIN.get(kind)


def check_parameters(item: Any) -> None:
    for parameter in parameters_of(item.__class__).values():
        value, kind = getattr(item, parameter.name), parameter.kind
        if value is REQUIRED:
            raise TypeError(f"{item.name} needs its parameter '{parameter.name}'")
        if value is None and parameter.default is None:
            continue
        for each in value if parameter.is_list else [value]:
            if get_origin(kind) is Literal:
                wanted, holds = f"one of {', '.join(get_args(kind))}", each in get_args(kind)
            elif isinstance(parameter.codec, TypeOf):
                wanted, holds = is_a(kind).description, isinstance(each, kind)
            elif isinstance(parameter.codec, AttributeOf) or kind in _PLAIN:
                wanted, holds = f"of kind {getattr(kind, '__name__', kind)}", isinstance(each, kind)
            else:
                continue
            if not holds:
                raise IRError(f"expects its '{parameter.name}' to be {wanted}, found '{each}'")
