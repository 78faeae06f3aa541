"""How a plug-in holds and spells the attributes, enums and parameters that TableGen describes."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from minimlir.tablegen.predicates import float_type, integer_type, without_namespaces
from minimlir.tablegen.records import Record, last_name
from minimlir.tablegen.source import listed, quoted


@dataclass(frozen=True)
class Holder:
    """The Python side of an attribute or a parameter."""

    annotation: str
    codec: str = ""
    """Empty if the annotation implies it."""
    is_spellable: bool = True
    """Whether it has the custom syntax that it has in MLIR."""
    words: dict[str, str] = field(default_factory=dict)
    """For an enum, the word for each C++ symbol."""
    is_strippable: bool = False
    """It is a declared class whose name MLIR leaves out."""


ANY_ATTRIBUTE = Holder("Attribute")
UNIT = Holder("bool", "Keyword")

# By the C++ class of the attribute.
BUILTIN_ATTRIBUTES = {
    "Attribute": ANY_ATTRIBUTE,
    "AffineMapAttr": Holder("AffineMap"),
    "ArrayAttr": Holder("ArrayAttr"),
    "BoolAttr": Holder("bool", "BOOL"),
    "DenseElementsAttr": Holder("ElementsAttr"),
    "DenseFPElementsAttr": Holder("ElementsAttr"),
    "DenseIntElementsAttr": Holder("ElementsAttr"),
    "DenseI32ArrayAttr": Holder("tuple[int, ...]", "INT32_ARRAY"),
    "DenseI64ArrayAttr": Holder("tuple[int, ...]", "INT64_ARRAY"),
    "DenseI16ArrayAttr": Holder("tuple[int, ...]", "DenseArray(I16)"),
    "DenseI8ArrayAttr": Holder("tuple[int, ...]", "DenseArray(I8)"),
    "DenseBoolArrayAttr": Holder("DenseArrayAttr", is_spellable=False),
    "DenseF32ArrayAttr": Holder("DenseArrayAttr", is_spellable=False),
    "DenseF64ArrayAttr": Holder("DenseArrayAttr", is_spellable=False),
    "DictionaryAttr": Holder("DictionaryAttr"),
    "ElementsAttr": ANY_ATTRIBUTE,
    "FlatSymbolRefAttr": Holder("str", "SYMBOL_REFERENCE"),
    "FloatAttr": Holder("FloatAttr"),
    "IntegerAttr": Holder("IntegerAttr"),
    "IntegerSetAttr": Holder("IntegerSet"),
    "LocationAttr": Holder("Location"),
    "StringAttr": Holder("str", "STRING"),
    "SymbolRefAttr": Holder("SymbolRefAttr"),
    "TypeAttr": Holder("Type", "TypeOf(Type)"),
    "TypedAttr": ANY_ATTRIBUTE,
    "UnitAttr": UNIT,
}

_BUILDER = re.compile(r"\$_builder\.get(?:Type<(\w+)Type>|(\w+?)Type)\(([^()]*)\)")


def buildable_type(constraint: Record | None) -> str | None:
    """The one builtin type that meets a constraint."""
    found = constraint and _BUILDER.fullmatch(without_namespaces(constraint.text("builderCall")))
    if not found:
        return None
    name, arguments = found[1] or found[2], re.sub(r"/\*.*?\*/", "", found[3]).split(",")
    if name == "Integer" and arguments[0].isdigit():
        sign = {"true": "s", "false": "u"}.get(arguments[-1], "")
        return integer_type(int(arguments[0]), sign)
    if re.fullmatch(r"I\d+", name):
        return integer_type(int(name[1:]))
    return "INDEX" if name == "Index" else float_type(name.replace("BFloat", "BF").replace("Float", "F"))


def integer_holder(type: str) -> Holder:
    named = {"I32": "INT32", "I64": "INT64", "INDEX": "INDEX_INT"}
    return Holder("int", named.get(type, f"Integer({type})"))


def builtin_holder(attribute: Record) -> Holder | None:
    """MLIR leaves out the type of an attribute whose constraint fixes it."""
    kind, type = without_namespaces(attribute.text("storageType")), buildable_type(attribute["valueType"])
    if attribute.name == "SymbolNameAttr":
        return Holder("str", "SYMBOL_NAME")
    if kind == "IntegerAttr" and type:
        return integer_holder(type)
    if kind == "FloatAttr" and type:
        return Holder("FloatAttr", f"Float({type})")
    holder = BUILTIN_ATTRIBUTES.get(kind)
    is_typed = holder is not None and holder.codec == "" and type is not None
    return replace(holder, is_spellable=False) if holder and is_typed else holder


class EnumCases:
    def __init__(self, enum: Record) -> None:
        self.record = enum
        self.is_bits = enum.is_a("BitEnumBase", "BitEnumAttr")
        cases: list[Record] = enum["enumerants"]
        self.words = {case.text("symbol"): case.text("str") for case in cases}
        self.numbers: dict[str, int] = {case.text("str"): case["value"] for case in cases}
        self.type = integer_type(enum["bitwidth"] or 32)

    def numbered(self) -> str:
        """The codec that stores a case as an integer."""
        numbers = self.numbers
        is_dense = list(numbers.values()) == list(range(len(numbers)))
        cases = listed(numbers) if is_dense else _dictionary({str(n): quoted(w) for w, n in numbers.items()})
        return f"{cases}, {self.type}"

    def flags(self) -> list[str]:
        """The arguments of `Flags` or `Bits` that follow the words."""
        bits = self.bits()
        groups = {word: number for word, number in self.numbers.items() if number and word not in bits}
        members = {
            quoted(word): listed(b for b in bits if bits[b] & number) for word, number in groups.items()
        }
        nothing = next((word for word, number in self.numbers.items() if not number), "")
        separator = self.record.fields.get("separator") or "|"
        arguments = [f"separator={quoted(separator)}", f"nothing={quoted(nothing)}"]
        return [*arguments, f"groups={_dictionary(members)}"] if groups else arguments

    def bits(self) -> dict[str, int]:
        return {word: number for word, number in self.numbers.items() if number.bit_count() == 1}

    def bit_numbers(self) -> str:
        return _dictionary({quoted(word): str(number) for word, number in self.bits().items()})


def _dictionary(entries: dict[str, str]) -> str:
    return f"{{{', '.join(f'{key}: {value}' for key, value in entries.items())}}}"


def default_value(cpp: str, holder: Holder) -> str:
    """`None` for a default that is no plain constant: then the attribute stays absent."""
    cpp = cpp.strip()
    if holder.words:
        word = holder.words.get(last_name(cpp))
        if holder.annotation.startswith("frozenset"):
            is_empty = cpp == "{}" or (word or "").lower() == "none"
            return "frozenset()" if is_empty else "None"
        return "None" if word is None else quoted(word)
    if holder.annotation == "bool":
        return {"true": "True", "false": "False"}.get(cpp, "None")
    if holder.annotation == "int" and re.fullmatch(r"-?(0|[1-9]\d*)", cpp):
        return cpp
    if holder.annotation == "str" and re.fullmatch(r'"[^"\\]*"', cpp):
        return cpp
    return "()" if cpp == "{}" and holder.annotation.startswith("tuple") else "None"
