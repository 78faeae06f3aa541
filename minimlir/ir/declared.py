"""The types and attributes of dialects: kept as text, or declared as a class with a `name=`."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, ClassVar

from minimlir.ir.dialect import declare, find
from minimlir.ir.interned import Attribute, Show, Spelled, Type


class DialectType(Type):
    """A type of a dialect: `!name<body>`. Unless a class declares it, it is kept as written."""

    name: str
    body: str = ""
    """With its angle brackets."""

    if not TYPE_CHECKING:

        def __new__(cls, *fields, **named):
            found = super().__new__(cls, *fields, **named)
            return _as_declared("type", found) if cls is DialectType else found

    def spell(self, show: Show) -> str:
        return f"!{self.name}{self.body}"


class DialectAttr(Attribute):
    """An attribute of a dialect: `#name<body>`. Unless a class declares it, it is kept as written."""

    name: str
    body: str = ""
    """With its angle brackets."""
    type: Type | None = None

    if not TYPE_CHECKING:

        def __new__(cls, *fields, **named):
            found = super().__new__(cls, *fields, **named)
            return _as_declared("attribute", found) if cls is DialectAttr else found

    def spell(self, show: Show) -> str:
        return f"#{self.name}{self.body}{type_suffix(self.type, show)}"


def type_suffix(type: Type | None, show: Show) -> str:
    return "" if type is None else f" : {show(type)}"


def split_name(name: str, body: str) -> tuple[str, str]:
    """The full name and the text after it, also of the form `gpu<dim x>`."""
    found = None if "." in name else re.match(r"<\s*([A-Za-z_][\w.$]*)", body)
    return (name, body) if found is None else (f"{name}.{found[1]}", body[found.end() : -1])


def join_name(name: str, text: str) -> tuple[str, str]:
    """The inverse of `split_name`: text that is not in angle brackets takes its mnemonic into them."""
    if not text or (text[0] == "<" and text[-1] == ">"):
        return name, text
    dialect, _, mnemonic = name.partition(".")
    return dialect, f"<{mnemonic}{text}>"


def _as_declared(kind: str, text: DialectType | DialectAttr) -> Spelled:
    if not isinstance(find(kind, split_name(text.name, text.body)[0]), type):
        return text
    from minimlir.syntax.statements import read_alone

    found: Spelled = read_alone(kind, str(text))
    return found


class Declared(Spelled):
    """What a class with a `name=` inherits, beside being a `DialectType` or a `DialectAttr`."""

    # The `prop(...)` of each parameter that has one.
    declarations: ClassVar[dict[str, Any]]

    @classmethod
    def _intern(cls, given: tuple[Any, ...]) -> Any:
        """An invalid one is never interned, so it is checked as an object apart."""
        if cls.__match_args__:
            from minimlir.ir.parameters import check_parameters

            probe = object.__new__(cls)
            fields = cls._in_order(given, {})
            vars(probe).update(zip(cls.__match_args__, fields))
            check_parameters(probe)
            vars(probe).update(zip(cls.__match_args__, cls.normalize(*fields)))
            probe.verify()
        return super()._intern(given)

    def parameters_text(self: Any, show: Show) -> str:
        """What follows the name."""
        if not self.syntax:
            return ""
        from minimlir.syntax.parameters import format_of

        return format_of(self.__class__).write(self, show)

    @property
    def body(self) -> str:
        return self.parameters_text(str)

    def spell(self: Any, show: Show) -> str:
        text = "".join(join_name(self.name, self.parameters_text(show)))
        if isinstance(self, Type):
            return f"!{text}"
        is_placed = "{type" in self.syntax
        return f"#{text}{type_suffix(None if is_placed else self.type, show)}"


def declare_class(cls: Any, name: str) -> None:
    """Makes `cls` a subclass of `DialectType` or `DialectAttr`, so that code for those takes it too."""
    kind, base = ("type", DialectType) if issubclass(cls, Type) else ("attribute", DialectAttr)
    if "." not in name:
        raise TypeError(f"the name of {cls.__name__} must be 'dialect.mnemonic', found '{name}'")
    for reserved in {"name", "body", "syntax", "grammar", "alias"}.intersection(cls.__match_args__):
        raise TypeError(f"{name}: no parameter may be called '{reserved}', which every {kind} has")
    if not issubclass(cls, Declared):
        cls.__bases__ = (*[each for each in cls.__bases__ if each not in (Type, Attribute)], Declared, base)
    cls.name, cls.declarations = name, dict(getattr(cls, "declarations", {}))
    if cls.__match_args__:
        from minimlir.ir.parameters import take_declarations

        take_declarations(cls)
    declare(kind, name, cls)
