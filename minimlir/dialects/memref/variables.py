"""Buffers that live as long as the program."""

from collections.abc import Callable

from minimlir.dialects.memref.checks import require_alignment
from minimlir.ir import (
    UNIT,
    Attribute,
    ElementsAttr,
    IRError,
    MemRefType,
    Op,
    Result,
    SymbolUserOpInterface,
    TensorType,
    Type,
    prop,
)
from minimlir.ir.codecs import INT64, STRING, SYMBOL_NAME, SYMBOL_REFERENCE, Keyword, TypeOf
from minimlir.ir.symbols import lookup_symbol
from minimlir.ir.traits import Pure, Symbol
from minimlir.syntax import Draft, Writer


class Global(Op, name="memref.global", traits=[Symbol]):
    """A named buffer. Its initial value is elements, `UNIT` if undefined, or `None` in a declaration."""

    sym_name: str = prop(SYMBOL_NAME)
    type: MemRefType = prop(TypeOf(MemRefType))
    initial_value: Attribute | None = None
    sym_visibility: str | None = prop(STRING, default=None)
    constant: bool = prop(Keyword("constant"), default=False)
    alignment: int | None = prop(INT64, default=None)

    syntax = "{?{sym_visibility}?} {?{constant}?} {sym_name} : {variable(type, initial_value)} {attrs}"

    @classmethod
    def read_variable(
        cls, draft: Draft, type: Type, elements: Callable[[Type], Attribute] | list[str] | None
    ) -> None:
        draft["type"] = memref = _require_static(type)
        if callable(elements):
            draft["initial_value"] = elements(TensorType(memref.shape, memref.element))
        elif elements is not None:
            draft["initial_value"] = UNIT

    def write_variable(self, out: Writer) -> str:
        text, value = out.show(self.type), self.initial_value
        if isinstance(value, ElementsAttr):
            return f"{text} = {out.show(value).removesuffix(f' : {out.show(value.type)}')}"
        return text if value is None else f"{text} = uninitialized"

    def verify(self) -> None:
        type, value = _require_static(self.type), self.initial_value
        require_alignment(self.alignment)
        if isinstance(value, ElementsAttr):
            if (value.type.shape, value.type.element) != (type.shape, type.element):
                raise IRError(f"has the type '{type}', but an initial value of type '{value.type}'")
        elif value is not None and value is not UNIT:
            raise IRError(f"expects elements or a unit attribute as its initial value, found {value}")


class GetGlobal(Op, SymbolUserOpInterface, name="memref.get_global", traits=[Pure]):
    """The buffer of a `memref.global`."""

    symbol: str = prop(SYMBOL_REFERENCE, key="name")
    result = Result(MemRefType)

    syntax = "{symbol} : {result.type} {attrs}"

    def referenced_symbols(self) -> tuple[str]:
        return (self.symbol,)

    def verify_in_context(self) -> None:
        variable = lookup_symbol(self, self.symbol)
        if not isinstance(variable, Global):
            raise IRError(f"refers to @{self.symbol}, which is no memref.global in this module")
        if variable.type is not self.result.type:
            raise IRError(
                f"uses @{self.symbol} as '{self.result.type}', but it has the type '{variable.type}'",
                notes=[(variable.location, "the global is here")],
            )


def _require_static(type: Type) -> MemRefType:
    if not isinstance(type, MemRefType) or not type.is_static:
        raise IRError(f"expects a memref type with a static shape, found '{type}'")
    return type
