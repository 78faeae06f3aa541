"""The names of values and blocks while a file is read."""

from __future__ import annotations

from minimlir.ir.errors import IRError
from minimlir.ir.graph import Block, Region, Value
from minimlir.ir.interned import Type
from minimlir.ir.locations import Source
from minimlir.syntax.draft import UNRESOLVED


class Values:
    """`offset` is always the start of the statement that has the name."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.known: dict[str, Value] = {}
        # The names in `known`, oldest first.
        self.defined: list[str] = []
        # A stand-in for each value that was used before its definition.
        self.awaited: dict[str, Value] = {}
        # For a value whose definition has not given its type yet: each type it was used as, and where first.
        self.presumed: dict[Value, dict[Type, tuple[int, str]]] = {}

    def use(self, name: str, type: Type, offset: int) -> Value:
        value = self.known.get(name)
        if value is not None and value.type is type:
            return value
        key = _key(name)
        value = self.known.get(key) or self.awaited.get(key)
        if value is None:
            if "#" in key and key.partition("#")[0] in self.known:
                raise IRError(f"there is no result '{key}'", self.source.value_location(offset, name))
            value = self.awaited[key] = Value(UNRESOLVED)
            value.origin = (self.source, offset, name)
        if type is not UNRESOLVED and value.type is not type:
            if value.type is UNRESOLVED:
                value.type, self.presumed[value] = type, {}
            if value not in self.presumed:
                raise self._mismatch(value, type, offset, name)
            self.presumed[value].setdefault(type, (offset, name))
        return value

    def _mismatch(self, value: Value, type: Type, offset: int, name: str) -> IRError:
        return IRError(
            f"'{name}' is used as '{type}', but it has the type '{value.type}'",
            self.source.value_location(offset, name),
            [(value.location, "it is defined here")],
        )

    def define(self, name: str, value: Value, offset: int) -> None:
        if name in self.known:
            location = self.source.value_location(offset, name)
            raise IRError(
                f"'{name}' is already defined", location, [(self.known[name].location, "it is here")]
            )
        self.known[name] = value
        self.defined.append(name)
        if self.awaited and name in self.awaited:
            stand_in = self.awaited.pop(name)
            for type, (at, used_name) in self.presumed.pop(stand_in, {}).items():
                self.use(used_name, type, at)
            stand_in.replace_uses(value)

    def settle(self, argument: Value, type: Type) -> None:
        """The type of an argument that an op names is known only once its region has been read."""
        if type is not UNRESOLVED:
            argument.type = type
        for used_as, (offset, name) in self.presumed.pop(argument, {}).items():
            if used_as is not argument.type:
                raise self._mismatch(argument, used_as, offset, name)

    def forget(self, keep: int) -> None:
        """Ends a region, at whose start `keep` names were defined."""
        while len(self.defined) > keep:
            del self.known[self.defined.pop()]

    def require_defined(self, since: int) -> None:
        for name, stand_in in self.awaited.items():
            if stand_in.origin[1] >= since:
                raise IRError(f"'{name}' is not defined", stand_in.location)


def _key(name: str) -> str:
    """`%a#0` is `%a`."""
    if "#" not in name:
        return name
    group, _, number = name.partition("#")
    number = number.lstrip("0")
    return f"{group.rstrip()}#{number}" if number else group.rstrip()


class Blocks:
    """The labels of one region."""

    def __init__(self, source: Source, region: Region) -> None:
        self.source = source
        self.region = region
        self.known: dict[str, Block] = {}
        # Where each block that has not been defined yet was first named.
        self.awaited: dict[str, int] = {}

    def use(self, label: str, offset: int) -> Block:
        if label not in self.known:
            self.known[label], self.awaited[label] = Block(), offset
        return self.known[label]

    def define(self, label: str, offset: int) -> Block:
        block = self.use(label, offset)
        if label not in self.awaited:
            raise IRError(f"the block '{label}' is already defined", self.source.location(offset))
        del self.awaited[label]
        return self.region.append(block)

    def require_defined(self) -> None:
        for label, offset in self.awaited.items():
            raise IRError(f"the block '{label}' is not defined", self.source.value_location(offset, label))
