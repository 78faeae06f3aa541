"""Text with holes for what the printer renames: values, blocks, aliases and resources."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from minimlir.ir import Attribute, DialectAttr, DialectType, Operation
from minimlir.ir.elements import ResourceAttr
from minimlir.ir.interned import Show, Spelled
from minimlir.ir.traits import AffineScope, AllocationScope, OpInfo
from minimlir.syntax import Writer
from minimlir.syntax.lexer import TOKEN_PATTERNS

_ALIAS_IN_BODY = re.compile(rf"{TOKEN_PATTERNS['STRING']}|([#!][\w$.-]++)(?!<)")


class Hole(NamedTuple):
    kind: str
    """`operand`, `successor`, `region`, or `local` for a value that the text itself defines."""
    position: int


class OpaqueOp(Operation):
    """An op of an unknown dialect in its custom syntax. It may do anything.

    Its properties are the parts of its text. The values that this text defines are the arguments of its
    first region. A value has the type that a known op uses it with, or else none.
    """

    def write(self, out: Writer) -> str:
        has_locals = any(isinstance(part, Hole) and part.kind == "local" for part in self.properties)
        return self.name + "".join([self._write_part(part, out, has_locals) for part in self.properties])

    def _write_part(self, part: str | Hole | Spelled, out: Writer, has_locals: bool) -> str:
        match part:
            case str():
                return part.replace("\n", f"\n{out.indent}")
            case Hole("operand", position):
                return out.name(self.operands[position])
            case Hole("local", position):
                return out.name(self.regions[0].arguments[position])
            case Hole("successor", position):
                return out.label(self.successors[position])
            case Hole(_, position):
                return out.region(self.regions[position], arguments=not has_locals)
            case ResourceAttr():  # Its name is in the text; showing it keeps its data in the file.
                out.show(part)
                return ""
            case _:
                return out.show(part)


def opaque_info(name: str, is_function: bool) -> OpInfo:
    info = OpInfo(name, OpaqueOp, (AffineScope, AllocationScope) if is_function else (), is_registered=False)
    info.is_opaque = True
    return info


class KeptAlias(Attribute):
    """An attribute that stays behind an alias: in its place it might run into the text that follows."""

    stem: str
    value: Attribute

    @property
    def alias(self) -> str:  # type: ignore[override]
        return self.stem

    def spell(self, show: Show) -> str:
        return show(self.value)


def aliased(name: str, value: Spelled) -> Spelled:
    """What stands for the alias `name` in opaque text."""
    if not isinstance(value, Attribute) or value.alias:
        return value
    return KeptAlias(name[1:].rstrip("0123456789") or "attr", value)


class AttributeWithAliases(DialectAttr):
    parts: tuple[str | Spelled, ...] = ()

    def spell(self, show: Show) -> str:
        return DialectAttr(self.name, _joined(self.parts, show), self.type).spell(show)


class TypeWithAliases(DialectType):
    parts: tuple[str | Spelled, ...] = ()

    def spell(self, show: Show) -> str:
        return DialectType(self.name, _joined(self.parts, show)).spell(show)


def with_aliases(item: Any, aliases: Mapping[str, Spelled]) -> Any:
    """A dialect's type or attribute, made to follow the aliases in its body when they are renamed."""
    if type(item) not in (DialectAttr, DialectType):
        return item
    parts: list[str | Spelled] = []
    end = 0
    for match in _ALIAS_IN_BODY.finditer(item.body):
        if match[1] in aliases:
            parts += [item.body[end : match.start()], aliased(match[1], aliases[match[1]])]
            end = match.end()
    if not parts:
        return item
    parts.append(item.body[end:])
    if isinstance(item, DialectAttr):
        return AttributeWithAliases(item.name, item.body, item.type, tuple(parts))
    return TypeWithAliases(item.name, item.body, tuple(parts))


def _joined(parts: tuple[str | Spelled, ...], show: Show) -> str:
    return "".join([part if isinstance(part, str) else show(part) for part in parts])
