"""The module, and the cast that stands between two type systems."""

from collections.abc import Mapping, Sequence

from minimlir.ir import Block, IRError, Op, Region, Results, Value, prop, region
from minimlir.ir.codecs import STRING, SYMBOL_NAME
from minimlir.ir.traits import AffineScope, GraphRegions, Isolated, NoTerminator, Pure, Symbol, SymbolTable

Resources = Mapping[str, Mapping[str, Mapping[str, str]]]
"""A file's `{-# #-}` section: by section, owner and key, the text of each entry."""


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


class UnrealizedConversionCast(Op, name="builtin.unrealized_conversion_cast", traits=[Pure]):
    """Stands for a conversion between types that a later pass will make real or remove."""

    inputs: Sequence[Value]
    outputs = Results()

    syntax = "{?{inputs} : {inputs.type}?} to {outputs.type} {attrs}"

    def verify(self) -> None:
        if not self.outputs:
            raise IRError("needs at least one result")
