"""The text of types and attributes, and the aliases that stand for some of them."""

from __future__ import annotations

from typing import Final

from minimlir.ir.attributes import UNIT, DialectAttr, DistinctAttr
from minimlir.ir.elements import DenseAttr, ElementsAttr, ResourceAttr, SparseAttr
from minimlir.ir.interned import Show, Spelled, Type
from minimlir.ir.locations import FileLocation, Location
from minimlir.ir.types import TupleType
from minimlir.syntax.printing_flags import PrintingFlags

_LONGEST_PLAIN_TUPLE: Final = 16
_DIALECT_STEMS: Final = {"sparse_tensor.encoding": "#sparse"}


class Speller:
    """Aliases are numbered as they are met, which is their final order unless they nest."""

    def __init__(self, uses_aliases: bool, flags: PrintingFlags) -> None:
        self.uses_aliases = uses_aliases
        self.flags = flags
        self.names: dict[Spelled, str] = {}
        self.stems: dict[Spelled, str] = {}
        self.counts: dict[str, int] = {}
        self.definitions: dict[Spelled, str] = {}
        # An alias is defined after those that it uses.
        self.depths: dict[Spelled, int] = {}
        self.texts: dict[Spelled, str] = {}
        # What only the locations of ops use is defined at the end of the file.
        self.trailing_texts: dict[Spelled, str] = {}
        self.distinct_numbers: dict[Spelled, int] = {}
        self.passed_over: list[Spelled] = []
        self.used_resources: dict[str, None] = {}

    def show(self, item: Spelled) -> str:
        text = self.texts.get(item)
        if text is None:
            text = self.texts[item] = self._spell_position(item) or self._spell(item, self.show)
        return text

    def show_trailing(self, item: Spelled) -> str:
        text = self.trailing_texts.get(item)
        if text is None:
            text = self._spell_position(item) or self._spell(item, self.show_trailing)
            self.trailing_texts[item] = text
        return text

    def show_in_full(self, item: Spelled) -> str:
        text = self.show(item)
        return self.definitions.get(item, text)

    def show_in_passing(self, item: Spelled) -> str:
        """With the aliases that other mentions give rise to."""
        if item in self.names:
            return self.names[item]
        self.passed_over.append(item)
        return self._text(item, self.show_in_passing)

    def _spell_position(self, item: Spelled) -> str:
        """A place in a file has no parts, and nearly every op has its own. Empty for anything else."""
        if type(item) is not FileLocation or self.flags.pretty_locations:
            return ""
        text = item.spell(str)
        if not self.uses_aliases:
            self.depths[item] = 0
            return text
        self.depths[item], self.definitions[item] = 1, text
        return self._alias(item, "#loc")

    def _alias(self, item: Spelled, stem: str) -> str:
        self.stems[item] = stem
        name = self.names.get(item)
        if name is None:
            name = self.names[item] = _next_name(stem, self.counts)
        return name

    def _spell(self, item: Spelled, show: Show) -> str:
        depths = [0]

        def nested(part: Spelled) -> str:
            text = show(part)
            depths.append(self.depths[part])
            return text

        stem = _stem(item) if self.uses_aliases else ""
        if stem:
            self._alias(item, stem)
        text = self._text(item, nested)
        self.depths[item] = max(depths) + 1 if stem or max(depths) else 0
        if not stem:
            return text
        self.definitions[item] = text
        return self.names[item]

    def _text(self, item: Spelled, show: Show) -> str:
        if isinstance(item, DistinctAttr):
            return item.spell_as(self.distinct_numbers.setdefault(item, len(self.distinct_numbers)), show)
        if isinstance(item, ElementsAttr) and self._is_elided(item):
            return f"dense_resource<__elided__> : {show(item.type)}"
        if isinstance(item, ResourceAttr):
            self.used_resources[item.key] = None
        elif isinstance(item, (DenseAttr, SparseAttr)):
            return item.spell(show, self.flags.hex_above)
        elif self.flags.pretty_locations and isinstance(item, Location):
            from minimlir.syntax.reading_aids import pretty_location

            return pretty_location(item, show)
        return item.spell(show)

    def _is_elided(self, item: ElementsAttr) -> bool:
        limit = self.flags.elide_above
        if limit is None or not item.type.is_static or (isinstance(item, DenseAttr) and item.is_splat):
            return False
        return item.type.element_count > limit and not isinstance(item, ResourceAttr)

    def _is_in_order(self) -> bool:
        """Whether the aliases of each stem were met by rising depth, so that they have their final names."""
        deepest: dict[str, int] = {}
        for item, stem in self.stems.items():
            depth, known = self.depths[item], deepest.get(stem, 0)
            if depth < known:
                return False
            if depth > known:
                deepest[stem] = depth
        return True

    def _final_order(self) -> list[Spelled]:
        groups: dict[tuple[int, str], list[Spelled]] = {}
        for item in self.names:
            groups.setdefault((self.depths[item], self.stems[item]), []).append(item)
        return [item for key in sorted(groups) for item in groups[key]]

    def _final_names(self) -> dict[Spelled, str]:
        counts: dict[str, int] = {}
        return {item: _next_name(self.stems[item], counts) for item in self._final_order()}

    def _final_distinct_numbers(self) -> dict[Spelled, int]:
        """They count in the order of the text, which starts with the aliases."""
        if not self.distinct_numbers:
            return {}
        aliased = [item for item in self._final_order() if item in self.distinct_numbers]
        ordered = dict.fromkeys([*aliased, *self.distinct_numbers])
        return {item: number for number, item in enumerate(ordered)}

    def is_final(self) -> bool:
        """Whether the text so far can stand; if not, `renumbered` writes it again."""
        if any(item in self.names for item in self.passed_over):
            return False
        return self._is_in_order() and self._final_distinct_numbers() == self.distinct_numbers

    def renumbered(self) -> Speller:
        speller = Speller(self.uses_aliases, self.flags)
        speller.names, speller.distinct_numbers = self._final_names(), self._final_distinct_numbers()
        return speller

    def definitions_texts(self) -> tuple[str, str]:
        """Those at the start of the file, and those at its end."""
        leading: list[str] = []
        trailing: list[str] = []
        for item in self._final_order():
            (leading if item in self.texts else trailing).append(
                f"{self.names[item]} = {self.definitions[item]}\n"
            )
        return "".join(leading), "".join(trailing)


def _stem(item: Spelled) -> str:
    if isinstance(item, TupleType):
        return "!tuple" if len(item.elements) > _LONGEST_PLAIN_TUPLE else ""
    if isinstance(item, DialectAttr) and not item.alias:
        return _DIALECT_STEMS.get(item.name, "")
    if not item.alias or (isinstance(item, DistinctAttr) and item.value is UNIT):
        return ""
    return f"{'!' if isinstance(item, Type) else '#'}{item.alias}"


def _next_name(stem: str, counts: dict[str, int]) -> str:
    count = counts.get(stem, 0)
    counts[stem] = count + 1
    return f"{stem}{count}" if count else stem
