"""The syntax string of a declared type or attribute, from which its reader and its printer follow.

The pieces are read in turn, and an optional one if the next token can start it. Only a codec's rule and a
clause have tables.
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any

from minimlir.ir.codecs import AttributeOf, TypeOf
from minimlir.ir.declared import Declared
from minimlir.ir.errors import IRError
from minimlir.ir.fields import REQUIRED
from minimlir.ir.interned import Attribute, Show
from minimlir.ir.layouts import size_text
from minimlir.ir.ownership import on_change
from minimlir.ir.parameters import Parameter, parameters_of
from minimlir.syntax.literals import read_int64
from minimlir.syntax.lr import Machine, Run
from minimlir.syntax.tables import table_for
from minimlir.syntax.template import SyntaxStringError, syntax_parts

Fields = dict[str, Any]

_SIZE = re.compile(r"\s*([0-9]+|\?)\s*x").match


class _Piece:
    spaced = False
    # The Lark rules of its table, if it has one.
    rules = ""

    def can_start(self, machine: Machine) -> bool:
        return machine.can_start(table_for(self.rules), "start")

    def read(self, machine: Machine, fields: Fields) -> None:
        raise NotImplementedError

    def write(self, item: Any, show: Show) -> str:
        raise NotImplementedError

    def _run(self, machine: Machine) -> list[Any]:
        run = Run(table_for(self.rules), "start")
        machine.run(run)
        parts: list[Any] = run.values[0]
        return parts


class _Literal(_Piece):
    def __init__(self, text: str) -> None:
        self.text = text

    def can_start(self, machine: Machine) -> bool:
        return machine.lexer.token == self.text

    def read(self, machine: Machine, fields: Fields) -> None:
        _expect(machine, self.text)

    def write(self, item: Any, show: Show) -> str:
        return self.text


class _Value(_Piece):
    """One parameter. A declared type or attribute may be written without its name."""

    def __init__(self, parameter: Parameter, is_stripped: bool) -> None:
        assert parameter.codec is not None
        self.parameter, self.codec, self.is_stripped = parameter, parameter.codec, is_stripped
        self.rules = f"start: {self.codec.rule}"
        kind = parameter.kind
        self.inner: Any = (
            kind if isinstance(kind, type) and issubclass(kind, Declared) and kind.syntax else None
        )
        # It decides whether its optional group is written.
        self.is_anchor = False

    def can_start(self, machine: Machine) -> bool:
        return super().can_start(machine) or (
            self.inner is not None and format_of(self.inner).pieces[0].can_start(machine)
        )

    def read(self, machine: Machine, fields: Fields) -> None:
        if not self.can_start(machine) and (self.parameter.is_list or self.parameter.default is not REQUIRED):
            if self.parameter.is_list:
                fields[self.parameter.name] = ()
            return
        values = [self._read_one(machine)]
        while self.parameter.is_list and _take(machine, ","):
            values.append(self._read_one(machine))
        fields[self.parameter.name] = tuple(values) if self.parameter.is_list else values[0]

    def _read_one(self, machine: Machine) -> Any:
        lexer, start = machine.lexer, machine.lexer.start
        try:
            if self.inner is not None and lexer.token[:1] not in "#!":
                return format_of(self.inner).read(machine)
            if type(self.codec) in (TypeOf, AttributeOf):  # The constructor checks their kind.
                return machine.read(self.codec.rule)
            return self.codec.read(self._run(machine))
        except IRError as error:
            error.location = error.location or lexer.source.location(start)
            raise

    def write(self, item: Any, show: Show) -> str:
        value = getattr(item, self.parameter.name)
        if value is None or (self.is_anchor and value == self.parameter.default):
            return ""
        return ", ".join(
            [
                (self.is_stripped and each.parameters_text(show).lstrip()) or self.codec.write(each, show)
                for each in (value if self.parameter.is_list else [value])
            ]
        )


class _Shape(_Piece):
    """`4x?x`, as in front of the element type of a tensor."""

    def __init__(self, name: str) -> None:
        self.name = name

    def can_start(self, machine: Machine) -> bool:
        return _SIZE(machine.lexer.text, machine.lexer.start) is not None

    def read(self, machine: Machine, fields: Fields) -> None:
        lexer, sizes = machine.lexer, []
        while found := _SIZE(lexer.text, lexer.start):
            sizes.append(None if found[1] == "?" else read_int64(found[1]))
            lexer.seek(found.end())
        fields[self.name] = tuple(sizes)

    def write(self, item: Any, show: Show) -> str:
        return "".join([f"{size_text(size)}x" for size in getattr(item, self.name)])


class _Struct(_Piece):
    """`a = 1, b = 2` in any order, without the parameters that have their default."""

    def __init__(self, values: list[_Value]) -> None:
        self.values = {value.parameter.key: value for value in values}
        # As in MLIR, the last list needs no brackets, since no further key can follow it.
        self.bracketed = [value for value in values[:-1] if value.parameter.is_list]

    def can_start(self, machine: Machine) -> bool:
        return machine.lexer.token in self.values

    def read(self, machine: Machine, fields: Fields) -> None:
        lexer, left = machine.lexer, dict(self.values)
        while lexer.kind in ("$NAME", "$SCALAR_TYPE") or len(left) < len(self.values):
            value = left.pop(lexer.token, None)
            if value is None:
                raise lexer.unexpected(f"one of {', '.join(left)}" if left else "no further parameter")
            lexer.advance()
            _expect(machine, "=")
            is_bracketed = value in self.bracketed and _take(machine, "[")
            value.read(machine, fields)
            if is_bracketed:
                _expect(machine, "]")
            if not _take(machine, ","):
                break

    def write(self, item: Any, show: Show) -> str:
        entries = []
        for key, value in self.values.items():
            if getattr(item, value.parameter.name) != value.parameter.default:
                text = value.write(item, show)
                entries.append(f"{key} = [{text}]" if value in self.bracketed else f"{key} = {text}")
        return ", ".join(entries)


class _Clause(_Piece):
    """A rule of the class's `grammar`, and its methods `read_<rule>` and `write_<rule>`."""

    def __init__(self, name: str, cls: Any) -> None:
        self.rules = f"start: {name}\n{cls.grammar}"
        self.reader, self.writer = getattr(cls, f"read_{name}"), getattr(cls, f"write_{name}")

    def read(self, machine: Machine, fields: Fields) -> None:
        self.reader(fields, *self._run(machine)[0])

    def write(self, item: Any, show: Show) -> str:
        text: str = self.writer(item, show)
        return text


class _Group(_Piece):
    """Written if its first piece that is no literal writes anything."""

    def __init__(self, pieces: list[_Piece], anchor: _Piece) -> None:
        self.pieces, self.anchor = pieces, anchor
        if isinstance(anchor, _Value):
            anchor.is_anchor = True

    def can_start(self, machine: Machine) -> bool:
        """Groups that start with the same literal are told apart by the piece after it."""
        lexer, first = machine.lexer, self.pieces[0]
        if not first.can_start(machine):
            return False
        if not isinstance(first, _Literal) or first.text != ",":
            return True
        resume = lexer.previous_end
        lexer.advance()
        found = self.pieces[1].can_start(machine)
        lexer.seek(resume)
        return found

    def read(self, machine: Machine, fields: Fields) -> None:
        for piece in self.pieces if self.can_start(machine) else ():
            piece.read(machine, fields)

    def write(self, item: Any, show: Show) -> str:
        return _write(self.pieces, item, show) if self.anchor.write(item, show) else ""


class Format:
    def __init__(self, cls: Any) -> None:
        self.cls = cls
        self.parameters = parameters_of(cls)
        self.placed: set[str] = set()
        self.rules: list[str] = []
        syntax: str = cls.syntax
        self.pieces = self._parse(syntax if syntax.startswith(("<", "{?<")) else f" {syntax}")
        # An attribute's `type`, if the syntax has no place for it, follows after a colon.
        self.has_trailing_type = issubclass(cls, Attribute) and "type" in self.parameters.keys() - self.placed
        for name in self.parameters.keys() - self.placed - ({"type"} if self.has_trailing_type else set()):
            raise self.error(f"it has no place for '{name}'")

    def read(self, machine: Machine, type: Any = None) -> Any:
        fields: Fields = {"type": type} if self.has_trailing_type and type is not None else {}
        for piece in self.pieces:
            piece.read(machine, fields)
        try:
            for name, parameter in self.parameters.items():
                default = () if parameter.is_list and parameter.default is REQUIRED else parameter.default
                if fields.setdefault(name, default) is REQUIRED:
                    raise IRError(f"needs its parameter '{parameter.key}'")
            return self.cls(**fields)
        except IRError as error:
            sign = "#" if issubclass(self.cls, Attribute) else "!"
            raise IRError(f"'{sign}{self.cls.name}' {error.message}", error.location, error.notes) from None

    def write(self, item: Any, show: Show) -> str:
        return _write(self.pieces, item, show)

    def _parse(self, syntax: str) -> list[_Piece]:
        groups: list[list[_Piece]] = [[]]
        spaces: list[bool] = []
        for space, name, _, style, covered, literal in syntax_parts(syntax):
            piece: _Piece
            spaced = bool(space)
            if literal == "{?":
                groups.append([])
                spaces.append(spaced)
                continue
            if literal == "?}" and spaces:
                pieces, spaced = groups.pop(), spaces.pop()
                anchors = [each for each in pieces if not isinstance(each, _Literal)]
                if not anchors:
                    raise self.error("an optional group needs a parameter")
                piece = _Group(pieces, anchors[0])
            elif literal in ("{", "}", "?}"):
                raise self.error(f"a stray '{literal}'; a literal brace is doubled")
            elif literal:
                piece = _Literal(literal[0] if literal in ("{{", "}}") else literal)
            else:
                piece = self._placeholder(name, style, covered.replace(",", " ").split())
            piece.spaced = spaced
            groups[-1].append(piece)
        if spaces:
            raise self.error("a '{?' is not closed")
        return groups[0]

    def _placeholder(self, name: str, style: str, covered: list[str]) -> _Piece:
        if hasattr(self.cls, f"read_{name}") and hasattr(self.cls, f"write_{name}"):
            self.placed.update([name, *covered])
            clause = _Clause(name, self.cls)
            self.rules.append(clause.rules)
            return clause
        if name == "struct":
            return _Struct([self._value(each, style) for each in covered or self.parameters])
        if style == "shape" and name in self.parameters:
            self.placed.add(name)
            return _Shape(name)
        return self._value(name, style)

    def _value(self, name: str, style: str) -> _Value:
        if name not in self.parameters:
            raise self.error(
                f"'{name}' is neither a parameter nor a clause with read_{name} and write_{name}"
            )
        if self.parameters[name].codec is None:
            raise self.error(f"the parameter '{name}' needs a codec: write `= prop(CODEC)`")
        if style not in ("", "stripped"):
            raise self.error(f"'{name}' has no style '{style}'")
        value = _Value(self.parameters[name], False)
        value.is_stripped = style == "stripped" and value.inner is not None
        self.placed.add(name)
        self.rules.append(value.rules)
        return value

    def error(self, cause: str) -> SyntaxStringError:
        return SyntaxStringError(f"the syntax of '{self.cls.name}' is wrong: {cause}")


@lru_cache(maxsize=1024)
def format_of(cls: Any) -> Format:
    return Format(cls)


on_change(format_of.cache_clear)


def _write(pieces: list[_Piece], item: Any, show: Show) -> str:
    texts = [(piece.spaced, piece.write(item, show)) for piece in pieces]
    return "".join([f" {text}" if spaced else text for spaced, text in texts if text])


def _take(machine: Machine, token: str) -> bool:
    is_next = machine.lexer.token == token
    if is_next:
        machine.lexer.advance()
    return is_next


def _expect(machine: Machine, token: str) -> None:
    if not _take(machine, token):
        raise machine.lexer.unexpected(f"'{token}'")
