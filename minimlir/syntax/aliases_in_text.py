"""The aliases inside text that is kept as it was written. The output must define each one that it uses."""

import re
from collections.abc import Mapping

from minimlir.ir.declared import DialectAttr, DialectType, type_suffix
from minimlir.ir.interned import Attribute, Show, Spelled, Type
from minimlir.ir.limits import AliasGauge
from minimlir.syntax.lexer import TOKEN_PATTERNS

_ALIAS_IN_BODY = re.compile(rf"{TOKEN_PATTERNS['STRING']}|([#!][\w$.-]++)(?!<)")
# A type of at most this many parts and characters is spelled out in place, so that it equals that spelling.
_INLINED_PARTS, _INLINED_LENGTH = 100, 2000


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
    """What stands for the alias `name` in such text."""
    if not isinstance(value, Attribute) or value.alias:
        return value
    return KeptAlias(name[1:].rstrip("0123456789") or "attr", value)


class AttributeWithAliases(DialectAttr):
    parts: tuple[str | Spelled, ...] = ()

    def spell(self, show: Show) -> str:
        return f"#{self.name}{_joined(self.parts, show)}{type_suffix(self.type, show)}"


class TypeWithAliases(DialectType):
    parts: tuple[str | Spelled, ...] = ()

    def spell(self, show: Show) -> str:
        return f"!{self.name}{_joined(self.parts, show)}"


def with_aliases(
    item: DialectAttr | DialectType, aliases: Mapping[str, Spelled], gauge: AliasGauge
) -> Spelled:
    """A type or attribute that is kept as text, made to follow the aliases in its body."""
    parts: list[str | Spelled] = []
    end = 0
    for match in _ALIAS_IN_BODY.finditer(item.body):
        if match[1] in aliases:
            value = aliases[match[1]]
            is_small = isinstance(value, Type) and gauge.parts(value) <= _INLINED_PARTS
            is_inlined = is_small and len(text := str(value)) <= _INLINED_LENGTH and "distinct[" not in text
            parts += [item.body[end : match.start()], text if is_inlined else aliased(match[1], value)]
            end = match.end()
    parts.append(item.body[end:])
    if all(isinstance(part, str) for part in parts):
        return item.replace(body=_joined(tuple(parts), str))
    if isinstance(item, DialectAttr):
        return AttributeWithAliases(item.name, item.body, item.type, tuple(parts))
    return TypeWithAliases(item.name, item.body, tuple(parts))


def _joined(parts: tuple[str | Spelled, ...], show: Show) -> str:
    return "".join([part if isinstance(part, str) else show(part) for part in parts])
