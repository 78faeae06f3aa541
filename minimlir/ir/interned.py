"""Immutable values that exist once each, so that equality is identity."""

from __future__ import annotations

from _thread import RLock
from _weakref import ReferenceType, ref
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Self, dataclass_transform

if TYPE_CHECKING:
    from minimlir.ir.declare import prop
else:
    prop = None  # Only type checkers look at the field specifiers.

creating = RLock()


class _Signature:
    """The fields as parameters, for `inspect.signature` and `help`."""

    def __get__(self, instance: object, owner: Any) -> object:
        from inspect import Parameter, Signature

        kind = Parameter.POSITIONAL_OR_KEYWORD
        fields = [
            Parameter(name, kind, default=getattr(owner, name, Parameter.empty))
            for name in owner.__match_args__
        ]
        return Signature(fields, __validate_parameters__=False)


@dataclass_transform(eq_default=False, field_specifiers=(prop,))
class Interned:
    """Subclasses list their fields as annotations; equal fields give the same object.

    Fields must be hashable, but lists become tuples. An object is forgotten once nothing refers to it.
    """

    __match_args__: ClassVar[tuple[str, ...]] = ()
    __signature__ = _Signature()
    _table: ClassVar[dict[tuple[Any, ...], ReferenceType[Any]]]

    def __init_subclass__(cls) -> None:
        own = [name for name, kind in cls.__annotations__.items() if "ClassVar" not in str(kind)]
        names = tuple(dict.fromkeys([*cls.__match_args__, *own]))
        setattr(cls, "__match_args__", names)  # noqa: B010
        cls._table = {}

    def __new__(cls, *fields: Any, **named: Any) -> Self:
        if named:
            fields = cls._in_order(fields, named)
        try:
            known = cls._table.get(fields)
        except TypeError:
            return cls._intern(_frozen(fields))
        if known is not None:
            found: Self | None = known()
            if found is not None:
                return found
        return cls._intern(fields)

    @classmethod
    def normalize(cls, *fields: Any) -> tuple[Any, ...]:
        """The one spelling of these fields. May raise `IRError` for fields that make no sense."""
        return fields

    @classmethod
    def _in_order(cls, fields: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, ...]:
        rest = cls.__match_args__[len(fields) :]
        if named and (unknown := named.keys() - rest):
            raise TypeError(f"{cls.__name__} has no field {unknown.pop()!r}")
        if missing := [name for name in rest if name not in named and not hasattr(cls, name)]:
            raise TypeError(f"{cls.__name__} needs its field {missing[0]!r}")
        return (*fields, *[named[name] if name in named else getattr(cls, name) for name in rest])

    @classmethod
    def _intern(cls, given: tuple[Any, ...]) -> Self:
        names, table = cls.__match_args__, cls._table
        fields = cls.normalize(*(given if len(given) == len(names) else cls._in_order(given, {})))
        with creating:
            known = table.get(fields)
            found: Self | None = None if known is None else known()
            if found is None:
                found = object.__new__(cls)
                found.__dict__.update(zip(names, fields))
                remember(table, fields, found)
            if given != fields:
                remember(table, given, found)
            return found

    def replace(self, **changes: Any) -> Self:
        """The same with some fields changed."""
        return type(self)(**{name: getattr(self, name) for name in self.__match_args__} | changes)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple([getattr(self, name) for name in self.__match_args__])


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, (list, tuple)) else value


class _Entry(ref[Any]):
    """A weak reference that knows its place, so that it needs no closure to leave it."""

    __slots__ = ("key", "table")
    key: tuple[Any, ...]
    table: dict[tuple[Any, ...], ReferenceType[Any]]


def _forget(dead: Any, lock: RLock = creating) -> None:
    with lock:
        if dead.table.get(dead.key) is dead:
            del dead.table[dead.key]


def remember(table: dict[tuple[Any, ...], ReferenceType[Any]], key: tuple[Any, ...], value: object) -> None:
    entry = _Entry(value, _forget)
    entry.table, entry.key = table, key
    table[key] = entry


class Spelled(Interned):
    """A type or an attribute: something that has a spelling in MLIR's text."""

    alias: ClassVar[str] = ""
    """The printer names such an attribute at the top of the file: `#map`, `#map1`, ..."""

    syntax: ClassVar[str] = ""
    """For a class with a `name=`: the text that follows the name."""
    grammar: ClassVar[str] = ""
    """Lark rules for the clauses of `syntax`."""

    def __init_subclass__(cls, name: str = "") -> None:
        """With `name="dialect.mnemonic"` the class declares a type or attribute of that dialect."""
        super().__init_subclass__()
        if name:
            from minimlir.ir.declared import declare_class

            declare_class(cls, name)

    def verify(self) -> None:
        """For a class with a `name=`: raises `IRError` if the parameters do not go together."""

    def spell(self, show: Show) -> str:
        """The text, with `show` giving that of each nested type or attribute."""
        raise NotImplementedError

    def __str__(self) -> str:
        return self.spell(str)

    def __repr__(self) -> str:
        return self.spell(str)


Show = Callable[[Spelled], str]


class Type(Spelled):
    """The type of a value."""


class Attribute(Spelled):
    """A compile-time constant."""
