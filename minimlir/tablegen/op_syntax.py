"""An op's `assemblyFormat` as a syntax string."""

from __future__ import annotations

from dataclasses import replace

from minimlir.tablegen.fields import Field, Fields
from minimlir.tablegen.formats import Element, Spacing, parse_format
from minimlir.tablegen.predicates import without_namespaces
from minimlir.tablegen.records import Untranslatable, last_name
from minimlir.tablegen.source import quoted
from minimlir.tablegen.values import ANY_ATTRIBUTE, UNIT, Holder

# Lark spells out every combination of the optional pieces of a rule.
_MOST_OPTIONAL = 9


class _Translation:
    def __init__(self, fields: Fields, shares_results: bool) -> None:
        self.fields, self.shares_results = fields, shares_results
        self.out = Spacing()
        # The operands and results whose types the syntax has.
        self.spelled: set[str] = set()
        # The properties that the syntax spells in another way than their constraint does.
        self.holders: dict[str, Holder] = {}

    def write(self, element: Element, is_qualified: bool = False) -> None:
        out, children = self.out, element.children
        match element.kind:
            case "literal":
                out.literal(element.text)
            case "variable":
                out.piece(f"{{{self._variable(self._field(element), is_qualified)}}}")
            case "qualified":
                self.write(children[0], True)
            case "type":
                out.piece(f"{{{self._types(children[0], not is_qualified)}}}")
            case "functional-type":
                out.piece(f"({{{self._types(children[0])}}}) -> {{{self._types(children[1])}:result}}")
            case "attr-dict" | "attr-dict-with-keyword":
                out.attributes("{attrs}" if element.kind == "attr-dict" else "{attrs:keyword}")
            case "operands":
                if "AttrSizedOperandSegments" in self.fields.trait_names:
                    raise Untranslatable("its format lists operands of several lengths as one")
                out.piece("{operands}")
            case "regions" | "successors":
                listed = self.fields.of(element.kind[:-1])
                if len(listed) > 1 and listed[-1].arity != "one":
                    raise Untranslatable(f"its format lists {element.kind} of several lengths as one")
                out.piece(", ".join([f"{{{each.name}}}" for each in listed]))
            case "group":
                self._group(children)
            case "oilist":
                out.open("{*")
                for clause in children:
                    self._clause(clause.children)
                out.close("*}")
            case _:
                raise Untranslatable(f"its format has '{element.kind}'")

    def _field(self, element: Element) -> Field:
        found = self.fields.by_key.get(element.text) if element.kind == "variable" else None
        if found is None:
            raise Untranslatable(f"its format has '{element.text or element.kind}' in an unusual place")
        if found.is_nested:
            raise Untranslatable(f"'{found.name}' is a list of lists")
        return found

    def _variable(self, field: Field, is_qualified: bool) -> str:
        holder = field.holder
        if field.kind != "property":
            return field.name
        if is_qualified and (holder.is_strippable or holder.annotation == "Attribute"):
            self.holders[field.key] = replace(ANY_ATTRIBUTE, annotation=holder.annotation)
        elif is_qualified and holder.words:
            self.holders[field.key] = replace(holder, codec=f"Qualified({holder.codec})")
        elif holder is UNIT or not holder.is_spellable or (is_qualified and "ARRAY" in holder.codec):
            raise Untranslatable(f"the syntax of its '{field.name}' is C++")
        return field.name

    def _types(self, element: Element, may_strip: bool = False) -> str:
        if element.kind == "qualified":
            return self._types(element.children[0])
        if element.kind in ("operands", "results"):
            self.spelled.update([each.key for each in self.fields.of(element.kind[:-1])])
            if element.kind == "results" and "AttrSizedResultSegments" in self.fields.trait_names:
                raise Untranslatable("its format lists results of several lengths as one")
            return f"{element.kind}.type"
        field = self._field(element)
        if field.kind == "result" and not self.shares_results:
            raise Untranslatable("it has several lists of results")
        self.spelled.add(field.key)
        is_stripped = may_strip and field.arity == "one" and self._is_stripped(field)
        return f"{field.name}.type" + (":stripped" if is_stripped else "")

    def _is_stripped(self, field: Field) -> bool:
        """MLIR leaves out the name of a dialect's type that the constraint fixes."""
        cpp = without_namespaces(field.record.text("cppType") or field.record.text("cppClassName"))
        if "::" not in cpp or field.record.is_a("TypeInterface") or cpp.endswith("Interface"):
            return False
        definitions = self.fields.definitions
        holder, record = definitions.definition(last_name(cpp)), definitions.records.get(last_name(cpp))
        if holder is not None and not holder.is_strippable:
            return False
        if (
            holder is None
            or record is None
            or not record.text("assemblyFormat").lstrip("( ").startswith("`<`")
        ):
            raise Untranslatable(f"the syntax of the type of its '{field.name}' is C++")
        return True

    def _clause(self, children: list[Element]) -> None:
        """A clause of an `oilist` is there if its first variable is."""
        variables = [each for each in children if each.kind != "literal"]
        kinds = [self._field(each).kind for each in variables if each.kind == "variable"]
        others = [each for each in variables if each.kind not in ("variable", "type")]
        if not variables or (len(others) + len(kinds) > 1 and (others or set(kinds) != {"operand"})):
            raise Untranslatable("a clause of its oilist has several parts that may be absent")
        variables[0].is_anchor = True
        self._group(children)

    def _group(self, children: list[Element]) -> None:
        anchors = [
            each for each in children if each.kind != "group" and any(part.is_anchor for part in each.walk())
        ]
        if len(anchors) != 1 or anchors[0].kind not in ("variable", "type", "qualified", "operands"):
            raise Untranslatable("an optional group has an unusual anchor")
        anchor = anchors[0]
        at = next(position for position, each in enumerate(children) if each is anchor)
        is_unit = anchor.kind == "variable" and self._field(anchor).holder is UNIT
        if is_unit and (at == 0 or children[at - 1].kind != "literal" or not children[at - 1].text.strip()):
            raise Untranslatable("a unit attribute has no keyword")
        self.out.open("{?")
        for position, child in enumerate(children):
            if is_unit and position == at - 1:
                field = self._field(anchor)
                self.holders[field.key] = replace(UNIT, codec=f"Keyword({quoted(child.text)})")
                self.out.literal(child.text, f"{{{field.name}}}")
            elif not (is_unit and position == at):
                self.write(child)
            if position == at and any(each.kind != "literal" for each in children[:at]):
                self.out.close("^")
        self.out.close("?}")


def translate_format(fields: Fields, shares_results: bool) -> str:
    """It also gives the fields the codecs and the derived types that this syntax needs."""
    translation = _Translation(fields, shares_results)
    elements = parse_format(fields.op.text("assemblyFormat"))
    if len([each for each in elements if each.kind == "group"]) > _MOST_OPTIONAL:
        raise Untranslatable("its format has too many optional groups")
    for element in elements:
        translation.write(element)
    for field in fields.derive_types(translation.spelled):
        raise Untranslatable(f"the type of its '{field.name}' is inferred in C++")
    for key, holder in translation.holders.items():
        fields.by_key[key].holder = holder
    return translation.out.text.strip()
