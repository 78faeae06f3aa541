"""The operands, attributes, regions, successors and results of one op."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from minimlir.ir import Op
from minimlir.tablegen.definitions import Definitions
from minimlir.tablegen.predicates import without_namespaces
from minimlir.tablegen.records import Record, last_name, traits_of
from minimlir.tablegen.source import call, quoted, snake_case, unused
from minimlir.tablegen.values import ANY_ATTRIBUTE, UNIT, Holder, buildable_type, default_value

_RESERVED = {
    *dir(Op),
    "attributes",
    "attrs",
    "info",
    "operands",
    "properties",
    "regions",
    "results",
    "successors",
}
_RESERVED |= {"to", "operand", "prop", "region", "same_as", "element_of", "shaped_like", "origin", "segments"}
_RESERVED |= {
    "bool",
    "frozenset",
    "int",
    "str",
    "tuple",
    "next_op",
    "previous_op",
    "parent_block",
    "block_order",
}
_TRANSFORMERS = {
    r"\$_self": "same_as({})",
    r"cast<\w+>\(\$_self\)\.getElementType\(\)|getElementTypeOrSelf\(\$_self\)": "element_of({})",
    r"(::)?getI1SameShape\(\$_self\)": "shaped_like({}, I1)",
}


@dataclass
class Field:
    kind: str
    """`operand`, `result`, `property`, `region` or `successor`."""
    key: str
    name: str
    record: Record
    arity: str = "one"
    """Or `optional`, or `many`."""
    holder: Holder = ANY_ATTRIBUTE
    default: str = ""
    type: str = ""
    """What fixes the type of an operand or result."""
    is_nested: bool = False
    """It is a list of lists, which is held as one list."""
    type_class: str = ""
    constraint: str = ""
    decorators: list[Record] = field(default_factory=list)

    @property
    def is_value(self) -> bool:
        return self.kind in ("operand", "result")


class Fields:
    def __init__(self, op: Record, definitions: Definitions) -> None:
        self.op, self.definitions = op, definitions
        self.traits = list(traits_of(op))
        self.trait_names = {last_name(each.text("trait").removesuffix("::Trait")) for each in self.traits}
        self.all: list[Field] = []
        # The fields whose constraint is C++, wholly or in part.
        self.unchecked: list[str] = []
        for dag, kind in [("arguments", "operand"), ("results", "result"), ("regions", "region")]:
            for record, key in op[dag]:
                self._add(kind, key, record)
        for record, key in op["successors"]:
            self._add("successor", key, record)
        self.by_key = {each.key: each for each in self.all}

    def of(self, kind: str) -> list[Field]:
        return [each for each in self.all if each.kind == kind]

    def _add(self, kind: str, key: str, record: Record) -> None:
        decorators: list[Record] = []
        while record.is_a("OpVariable"):
            decorators, record = decorators + record["decorators"], record["constraint"]
        if record.is_a("AttrConstraint", "Property"):
            kind = "property"
        wanted = snake_case(key) or ("result" if kind == "result" else "value")
        name = unused(wanted if wanted[0].isalpha() else f"n{wanted}", _RESERVED | {f.name for f in self.all})
        new = Field(kind, key or f"${len(self.all)}", name, record, decorators=decorators)
        self.all.append(new)
        if kind == "property":
            self._describe_property(new)
        elif record.is_a("Variadic", "Optional", "VariadicRegion", "VariadicSuccessor"):
            new.arity = "optional" if record.is_a("Optional") else "many"
            new.record, new.is_nested = record["baseType"] or record, record.is_a("VariadicOfVariadic")
        if new.is_value:
            self._describe_value(new)

    def _describe_property(self, new: Field) -> None:
        record = new.record
        new.holder = self.definitions.attribute(record)
        if new.holder is UNIT:
            new.default = "False"
        elif record.text("defaultValue"):
            new.default = default_value(record.text("defaultValue"), new.holder)
        elif record.flag("isOptional") or (record.is_a("Property") and not new.holder.is_spellable):
            new.default = "None"
        while record is not None:
            if record.is_a("ConfinedAttr", "TypedArrayAttrBase", "TypeAttrOf", "AnyAttrOf"):
                self.unchecked.append(new.name)
                break
            record = record["baseAttr"]

    def _describe_value(self, new: Field) -> None:
        own = (
            self.definitions.definition(new.record.text("cppClassName"))
            if new.record.is_a("TypeDef")
            else None
        )
        fixed = f"{own.annotation}()" if own and not new.record["parameters"] else buildable_type(new.record)
        if fixed and (new.kind == "operand" or new.arity == "one"):
            new.type = fixed
            return
        new.type_class, new.constraint, is_exact = self.definitions.constraint(new.record)
        if not is_exact:
            self.unchecked.append(new.name)

    def derive_types(self, spelled: set[str]) -> list[Field]:
        """Derives the types that the syntax leaves out from those that it has. Returns the ones left over."""
        missing = [each for each in self.all if each.is_value and each.key not in spelled and not each.type]
        known = [each for each in self.all if each.key in spelled or each.kind == "property"]
        known += [each for each in self.all if each.type and each.kind == "operand"]
        relations = list(self._relations())
        # The reader finds the types in this order, so each may build on those before it.
        for target in sorted(missing, key=lambda each: each.kind == "result"):
            for source, derived, function in relations:
                is_usable = source in known and source.arity in (
                    "one",
                    "many" if target.arity == "many" else "",
                )
                is_counted = target.kind == "operand" or target.arity == source.arity
                if derived is target and is_usable and is_counted and not source.default:
                    if source.kind == "property" and (
                        source.holder.codec or not function.startswith("same_as")
                    ):
                        continue
                    if source.arity == "many" and not function.startswith("same_as"):
                        continue
                    target.type = function.format(quoted(source.name))
                    known.append(target)
                    break
        return [each for each in missing if not each.type]

    def _relations(self) -> Iterator[tuple[Field, Field, str]]:
        """Each source, a field whose type follows from it, and the function that gives that type."""
        operands, results = self.of("operand"), self.of("result")
        groups = [operands + results] if "SameOperandsAndResultType" in self.trait_names else []
        groups += [operands] if "SameTypeOperands" in self.trait_names else []
        for trait in self.traits:
            if trait.is_a("AllTypesMatch"):
                groups.append([self.by_key[key] for key in trait["values"] if key in self.by_key])
            elif (
                trait.is_a("TypesMatchWith") and {trait.text("lhs"), trait.text("rhs")} <= self.by_key.keys()
            ):
                source, target = self.by_key[trait.text("lhs")], self.by_key[trait.text("rhs")]
                cpp = without_namespaces(trait.text("transformer"))
                for pattern, function in _TRANSFORMERS.items():
                    if re.fullmatch(pattern, cpp):
                        yield source, target, function
                if cpp == "$_self":
                    groups.append([source, target])
        for group in groups:
            yield from [(source, target, "same_as({})") for source in group for target in group]

    def lines(self, blocks: str, terminator: str, shares_results: bool) -> list[str]:
        """The fields that have a default come last, as a constructor needs it."""
        properties = self.of("property")
        lines = [_operand_line(each) for each in self.of("operand")]
        lines += [_property_line(each) for each in properties if not each.default]
        for each in self.of("region"):
            is_single = each.record.is_a("SizedRegion") and each.record["blocks"] == 1
            count = "one" if is_single and each.arity == "one" else blocks
            arguments = [f'blocks="{count}"', *([f"terminator={quoted(terminator)}"] if terminator else [])]
            lines.append(call(f"{each.name}: {_sized('Region', each)} = region", arguments, "    "))
        lines += [f"    {each.name}: {_sized('Block', each)}" for each in self.of("successor")]
        lines += [_property_line(each) for each in properties if each.default]
        if shares_results:
            return [*lines, *[_result_line(each) for each in self.of("result")]]
        taken = {each.name for each in self.all}
        if "AttrSizedResultSegments" in self.trait_names:
            head = f"{unused('result_segments', taken)}: tuple[int, ...] | None = prop"
            lines.append(call(head, ["INT32_ARRAY", 'key="resultSegmentSizes"', "default=None"], "    "))
        return [*lines, f"    {unused('outputs', taken)} = Results()"]


def _sized(annotation: str, field: Field) -> str:
    return {"one": "{}", "optional": "{} | None", "many": "Sequence[{}]"}[field.arity].format(annotation)


def _operand_line(field: Field) -> str:
    if field.type == "INDEX":
        return f"    {field.name}: {_sized('Value[IndexType]', field)}"
    annotation = _sized(f"Value[{field.type_class}]" if field.type_class else "Value", field)
    arguments = [each for each in (field.constraint, field.type and f"type={field.type}") if each]
    head = f"{field.name}: {annotation}"
    return call(f"{head} = operand", arguments, "    ") if arguments else f"    {head}"


def _result_line(field: Field) -> str:
    kind = {"one": "Result", "optional": "OptionalResult", "many": "Results"}[field.arity]
    constraint = field.constraint and f"where={field.constraint}"
    is_class = field.type_class and not field.type_class.startswith("Any")
    if field.type_class and not is_class:  # A union is no class, so it becomes part of the constraint.
        constraint = f"where=is_a({field.type_class}){field.constraint and f' & {field.constraint}'}"
    arguments = [field.type_class if is_class else "", constraint, field.type and f"type={field.type}"]
    return call(f"{field.name} = {kind}", [each for each in arguments if each], "    ")


def _property_line(field: Field) -> str:
    holder = field.holder
    codec = f"Keyword({quoted(field.key)})" if holder is UNIT else holder.codec
    head = f"{field.name}: {holder.annotation}{' | None' if field.default == 'None' else ''}"
    arguments = [each for each in (codec, f"key={quoted(field.key)}" * (field.key != field.name)) if each]
    if not arguments:
        return f"    {head}" + (field.default and f" = {field.default}")
    return call(f"{head} = prop", arguments + [f"default={field.default}"] * bool(field.default), "    ")
