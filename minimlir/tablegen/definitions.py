"""The types, attributes, enums and constraints of a plug-in. Each is written before its first use."""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import replace

from minimlir.ir import DialectAttr
from minimlir.tablegen import predicates
from minimlir.tablegen.formats import Element, Spacing, parse_format
from minimlir.tablegen.predicates import BUILTIN_TYPES, integer_type, without_namespaces
from minimlir.tablegen.records import Record, Untranslatable, last_name
from minimlir.tablegen.source import (
    Source,
    call,
    class_text,
    listed,
    quoted,
    snake_case,
    syntax_lines,
    unused,
)
from minimlir.tablegen.values import (
    ANY_ATTRIBUTE,
    BUILTIN_ATTRIBUTES,
    UNIT,
    EnumCases,
    Holder,
    builtin_holder,
    default_value,
    integer_holder,
)

_RESERVED = {*dir(DialectAttr), "name", "struct", "prop", "int", "str", "bool", "tuple", "frozenset"} - {
    "type"
}
_NUMBERS = {"int": "int32_t", "unsigned": "uint32_t", "unsignedint": "uint32_t", "size_t": "uint64_t"}
_UNIONS = {
    ("isinstance(t, TensorType | UnrankedTensorType)", "AnyTensorType"),
    ("isinstance(t, MemRefType | UnrankedMemRefType)", "AnyMemRefType"),
}
_PROPERTIES = {
    "bool": Holder("bool", "BOOL"),
    "int32_t": integer_holder("I32"),
    "int64_t": integer_holder("I64"),
    "StringRef": Holder("str", "STRING"),
}


def full_name(definition: Record) -> str:
    return f"{definition['dialect'].text('name')}.{definition.text('mnemonic')}"


class Definitions:
    def __init__(self, source: Source, records: list[Record], enums: list[Record], refused: dict[str, str]):
        """`refused` has the reason for each declaration that an earlier try showed to be faulty."""
        self.source, self.refused = source, refused
        self.records = {each.text("cppClassName"): each for each in records}
        self.enums = {each.text("className"): each for each in enums}
        # By C++ class; `None` for one that is kept as text.
        self.holders: dict[str, Holder | None] = {}
        self.type_classes: dict[str, str] = {}
        self.constants: dict[str, str] = {}
        # Why each type or attribute is kept as text, by its spelling.
        self.kept: dict[str, str] = {}
        self.declared: list[str] = []

    def definition(self, cpp: str) -> Holder | None:
        """For the C++ class of a type or attribute of the imported dialects."""
        if cpp not in self.holders and cpp in self.records:
            record = self.records[cpp]
            spelled = ("!" if record.is_a("TypeDef") else "#") + full_name(record)
            self.holders[cpp] = None  # One that holds itself stays text.
            try:
                if spelled in self.refused:
                    raise Untranslatable(self.refused[spelled])
                self.holders[cpp] = self._declare(record)
                self.declared.append(spelled)
            except Untranslatable as error:
                self.kept[spelled] = str(error)
        return self.holders.get(cpp)

    def constant(self, name: str, function: str, arguments: list[str], prefix: str) -> str:
        """The name of a value at the top level; equal values share one."""
        key = f"{function}{arguments}"
        if key not in self.constants:
            self.constants[key] = self.source.name(snake_case(name).upper(), prefix)
            self.source.add(call(f"{self.constants[key]} = {function}", arguments))
        return self.constants[key]

    def constraint(self, record: Record) -> tuple[str, str, bool]:
        """The class of the types that meet it, a further `Constraint`, and whether the two say all of it."""
        cpp = without_namespaces(record.text("cppType") or record.text("cppClassName"))
        own = self.definition(last_name(cpp)) if "::" in cpp else None
        test = predicates.translate(record["predicate"], self.type_classes)
        kind = own.annotation if own else BUILTIN_TYPES.get(cpp, "") if cpp != "FloatType" else ""
        code = " and ".join(test.conditions)
        if code in ("", f"isinstance(t, {kind})") or (code, kind) in _UNIONS:
            return kind, "", test.is_exact
        summary = " ".join(record.text("summary").split()) or record.name
        name = "_".join(re.findall(r"[A-Za-z0-9]+", summary)[:6]) if record.is_anonymous else record.name
        arguments = [quoted(summary if len(summary) < 96 else f"{summary[:92]}..."), f"lambda t: {code}"]
        return kind, self.constant(name, "Constraint", arguments, "IS_"), test.is_exact

    def attribute(self, record: Record) -> Holder:
        """For the constraint of an op's attribute, or for a property."""
        if record.is_a("Property"):
            return self._property(record)
        if record.is_a("EnumAttrInfo", "EnumInfo"):
            return self._numbered(EnumCases(record))
        if record["baseAttr"] is not None:
            return self.attribute(record["baseAttr"])
        cpp = without_namespaces(record.text("storageType"))
        if not record.is_a("AttrDef") and (holder := builtin_holder(record)):
            return holder
        holder = self.definition(last_name(cpp))
        if holder is None:
            is_whole = record.is_a("AttrInterface") or cpp.endswith("Interface")
            return replace(ANY_ATTRIBUTE, is_spellable=is_whole)
        if not holder.is_strippable:
            return holder
        is_bracketed = self.records[last_name(cpp)].text("assemblyFormat").lstrip("( ").startswith("`<`")
        return Holder(holder.annotation, f"Stripped({holder.annotation})", is_bracketed, is_strippable=True)

    def _property(self, record: Record) -> Holder:
        if record.is_a("DefaultValuedProp", "ConfinedProp") and record["baseProperty"]:
            return self._property(record["baseProperty"])
        if record.name == "UnitProp":
            return UNIT
        if record.is_a("EnumProp") and (cases := EnumCases(record["enum"])):
            if record.is_a("NamedEnumProp", "NamedEnumPropWithAttrForm"):
                named = self._numbered(cases, record.text("mnemonic"))
                return replace(named, is_spellable=cases.is_bits)
            return self._numbered(cases)
        plain = _PROPERTIES.get(without_namespaces(record.text("interfaceType")))
        return plain or replace(ANY_ATTRIBUTE, is_spellable=False)

    def _numbered(self, cases: EnumCases, keyword: str = "") -> Holder:
        name = cases.record.text("className")
        if not cases.is_bits:
            return Holder(
                "str", self.constant(name, "Numbered", [cases.numbered()], "ENUM_"), True, cases.words
            )
        arguments = [cases.bit_numbers(), cases.type, *cases.flags()]
        arguments += [f"keyword={quoted(keyword)}"] if keyword else []
        codec = self.constant(f"{name}Bits", "Bits", arguments, "ENUM_")
        return Holder("frozenset[str]", codec, True, cases.words)

    def _declare(self, record: Record) -> Holder:
        if record.flag("hasCustomAssemblyFormat") or not record.text("mnemonic"):
            raise Untranslatable("its syntax is C++")
        elements = parse_format(record.text("assemblyFormat"))
        shape = "".join([each.text if each.kind == "literal" else "$" for each in elements])
        if record.is_a("EnumAttr") and shape in ("<$>", "$") and (shape != "$" or len(elements) == 1):
            return self._enum(record, shape == "$")
        is_type = record.is_a("TypeDef")
        names: dict[str, str] = {}
        holders: dict[str, Holder] = {}
        lines: list[str] = []
        optional: list[str] = []
        for parameter, key in record["parameters"]:
            is_self_type = isinstance(parameter, Record) and parameter.is_a("AttributeSelfTypeParameter")
            reserved = {*_RESERVED, *names.values(), *([] if is_type or is_self_type else ["type"])}
            names[key] = "type" if is_self_type else unused(snake_case(key), reserved)
            holders[key], default = self._parameter(parameter)
            default = "None" if is_self_type else default
            (optional if default else lines).append(_parameter_line(names[key], key, holders[key], default))
        # Those with a default come last, as a constructor needs it.
        lines += optional
        order = [line.split()[0].rstrip(":") for line in lines]
        syntax = _parameter_syntax(elements, names, holders, order)
        prefix = record["dialect"].text("name").title()
        cpp = record.text("cppClassName")
        name = self.source.name(cpp[0].upper() + cpp[1:], prefix)
        head = call(
            f"class {name}", ["Type" if is_type else "Attribute", f'name="{full_name(record)}"'], "", ":"
        )
        remarks = ["Not translated: its verifier."] if record.flag("genVerifyDecl") else []
        summary = record.text("summary") or full_name(record)
        self.source.add(class_text(head, summary, remarks, lines, syntax_lines(syntax) if syntax else []))
        if is_type:
            self.type_classes[cpp] = name
        return Holder(name, is_strippable=bool(syntax))

    def _enum(self, record: Record, is_bare: bool) -> Holder:
        cases = EnumCases(record["enum"])
        name, spelled = cases.record.text("className"), quoted(full_name(record))
        bare = ["bare=True"] if is_bare else []
        if not cases.is_bits:
            codec = self.constant(name, "Choice", [spelled, listed(cases.numbers), *bare], "ENUM_")
            return Holder("str", codec, True, cases.words)
        codec = self.constant(name, "Flags", [spelled, listed(cases.bits()), *cases.flags(), *bare], "ENUM_")
        return Holder(
            "frozenset[str]", codec, not is_bare or "," not in cases.record.text("separator"), cases.words
        )

    def _parameter(self, parameter: Record | str) -> tuple[Holder, str]:
        """With its default, which is empty if it has none."""
        if isinstance(parameter, str):
            return self._of_cpp(without_namespaces(parameter)), ""
        is_enum = parameter.is_a("EnumParameter")
        if parameter.text("parser") and not is_enum:
            raise Untranslatable("the syntax of a parameter is C++")
        holder = self._of_cpp(without_namespaces(parameter.text("cppType")))
        default = parameter.text("defaultValue")
        if default and holder.annotation.startswith("tuple") and default.endswith("()"):
            return holder, "()"
        return holder, default and default_value(default, holder)

    def _of_cpp(self, cpp: str) -> Holder:
        if found := re.fullmatch(r"(?:std::)?optional<(.*)>", cpp):
            return self._of_cpp(found[1])
        if found := re.fullmatch(r"(?:ArrayRef|SmallVector)<([^<]*)>", cpp):
            item = self._of_cpp(found[1])
            return replace(item, annotation=f"tuple[{item.annotation}, ...]", words={})
        if found := re.fullmatch(r"(u?)int(\d+)_t", _NUMBERS.get(cpp, cpp)):
            return integer_holder(integer_type(int(found[2]), found[1]))
        if cpp in ("bool", "StringRef", "std::string"):
            return Holder("bool" if cpp == "bool" else "str")
        if cpp == "Type" or cpp in BUILTIN_TYPES:
            return Holder(BUILTIN_TYPES.get(cpp, "Type") if cpp != "FloatType" else "Type")
        name = last_name(cpp)
        if name in self.enums and not (cases := EnumCases(self.enums[name])).is_bits:
            return self._numbered(cases)
        holder = BUILTIN_ATTRIBUTES.get(cpp) or self.definition(name)
        if holder is None or not holder.is_spellable or holder is UNIT:
            raise Untranslatable(f"the syntax of its parameter of type {cpp} is C++")
        if cpp.startswith("Dense") and "Array" in cpp:  # A tuple would be read as a list of parameters.
            return Holder("DenseArrayAttr", f"AsAttribute({holder.codec})")
        return holder


def _parameter_line(name: str, key: str, holder: Holder, default: str) -> str:
    codec = "" if holder.codec in ("INT64", "BOOL", "STRING", "TypeOf(Type)") else holder.codec
    annotation = holder.annotation + (" | None" if default == "None" else "")
    arguments = [each for each in [codec, f"key={quoted(key)}" if key != name else ""] if each]
    if not arguments:
        return f"    {name}: {annotation}" + (f" = {default}" if default else "")
    return call(f"{name}: {annotation} = prop", arguments + [f"default={default}"] * bool(default), "    ")


def _parameter_syntax(
    elements: list[Element], names: dict[str, str], holders: dict[str, Holder], order: list[str]
) -> str:
    out = Spacing()
    keys = [key for key in names if names[key] != "type" or key in _variables(elements)]

    def style(wanted: Container[str]) -> str:
        return ":stripped" if any(holders[key].is_strippable for key in holders if key in wanted) else ""

    def write(element: Element, is_qualified: bool = False) -> None:
        if element.kind == "literal":
            out.literal(element.text)
        elif element.kind == "variable":
            if is_qualified and holders[element.text].words:
                raise Untranslatable("its format has a qualified enum")
            out.piece(f"{{{names[element.text]}{'' if is_qualified else style([element.text])}}}")
        elif element.kind == "qualified":
            write(element.children[0], True)
        elif element.kind == "params":
            for position, key in enumerate(keys):
                if position:
                    out.literal(",")
                write(Element("variable", key))
        elif element.kind == "struct":
            inner = keys if element.children[0].kind == "params" else _variables(element.children)
            fields = [names[key] for key in inner]
            which = "" if fields == order else f"({', '.join(fields)})"
            out.piece(f"{{struct{style(inner)}{which}}}")
        elif element.kind == "group":
            first = next((each for each in element.children if each.kind != "literal"), None)
            if first is None or not any(each.is_anchor for each in first.walk()):
                raise Untranslatable("an optional group does not start with its anchor")
            out.open("{?")
            for child in element.children:
                write(child)
            out.close("?}")
        else:
            raise Untranslatable(f"its format has '{element.kind}'")

    for element in elements:
        write(element)
    return out.text.strip()


def _variables(elements: list[Element]) -> list[str]:
    return [each.text for element in elements for each in element.walk() if each.kind == "variable"]
