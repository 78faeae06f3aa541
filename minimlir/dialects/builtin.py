"""The module, and the cast that stands between two type systems."""

from collections.abc import Mapping, Sequence
from typing import Any

from minimlir.ir import Block, Dialect, IRError, Op, Operation, Region, Results, Value, prop, region
from minimlir.ir.codecs import STRING, SYMBOL_NAME
from minimlir.ir.symbols import symbols_in
from minimlir.ir.traits import AffineScope, GraphRegions, Isolated, NoTerminator, Pure, Symbol, SymbolTable

Resources = Mapping[str, Mapping[str, Mapping[str, Any]]]
"""A file's `{-# #-}` section: by section, owner and key, a `Blob` or the text of the entry."""

DIALECT = Dialect("builtin")


class Module(
    Op,
    name="builtin.module",
    traits=[AffineScope, GraphRegions, Isolated, NoTerminator, Symbol, SymbolTable],
):
    """A container of functions, globals and other modules."""

    body: Region = region()
    sym_name: str | None = prop(SYMBOL_NAME, default=None)
    sym_visibility: str | None = prop(STRING, default=None)

    syntax = "{sym_name} {attrs:keyword} {body}"
    default_dialect = "builtin"
    resources = {}  # type: Resources
    warnings = ()  # type: Sequence[IRError]
    # The built-in dialects that its text does not fit, and that count as unknown in it.
    _set_aside = ()  # type: tuple[str, ...]

    def clone(self, mapping: dict[Any, Any] | None = None) -> "Module":
        twin: Module = super().clone(mapping)
        twin.resources, twin._set_aside = self.resources, self._set_aside
        return twin

    def is_equivalent(self, other: Operation) -> bool:
        """Whether the two differ at most in their locations."""
        from minimlir.syntax.printer import to_text

        return to_text(self, generic=True) == to_text(other, generic=True)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the text, which every later release reads, and which no depth of IR overflows."""
        from minimlir.syntax.printer import to_text

        return _from_text, (to_text(self, generic=True, locations=True),)

    def lookup(self, name: str) -> Operation | None:
        """The function, global or module that is called `name` here; `inner::name` looks into a module."""
        found: Operation | None = self
        for part in name.split("::"):
            is_table = found is not None and found.info.has(SymbolTable)
            found = symbols_in(found).get(part.removeprefix("@")) if found and is_table else None
        return found

    def complete(self) -> None:
        if not self.body.blocks:
            self.body.append(Block())

    def verify(self) -> None:
        for key in self.attributes:
            if "." not in key:
                raise IRError(f"can only have attributes with a dialect prefix, found '{key}'")

    def verify_in_context(self) -> None:
        if self.body.arguments:
            raise IRError("must have a body without arguments")


def _from_text(text: str) -> Operation:
    """Stored pickles name this function."""
    import minimlir

    return minimlir.parse(text, keep_unknown_ops=True)


class UnrealizedConversionCast(Op, name="builtin.unrealized_conversion_cast", traits=[Pure]):
    """Stands for a conversion between types that a later pass will make real or remove."""

    inputs: Sequence[Value]
    outputs = Results()

    syntax = "{?{inputs} : {inputs.type}?} to {outputs.type} {attrs}"

    def verify(self) -> None:
        if not self.outputs:
            raise IRError("needs at least one result")
