"""The class of one op: its traits and effects, around its fields and its syntax."""

from __future__ import annotations

import re
from collections.abc import Mapping

from minimlir.tablegen import upstream
from minimlir.tablegen.definitions import Definitions
from minimlir.tablegen.fields import Fields
from minimlir.tablegen.op_syntax import translate_format
from minimlir.tablegen.records import Record, Untranslatable, last_name
from minimlir.tablegen.source import call, class_text, quoted, syntax_lines

# Our trait for each C++ one that needs nothing else.
_TRAITS = {
    "IsCommutative": "Commutative",
    "IsIdempotent": "Idempotent",
    "IsInvolution": "Involution",
    "IsTerminator": "Terminator",
    "NoTerminator": "NoTerminator",
    "RegionKindInterface": "GraphRegions",
    "IsIsolatedFromAbove": "Isolated",
    "SymbolTable": "SymbolTable",
    "AffineScope": "AffineScope",
    "AutomaticAllocationScope": "AllocationScope",
    "AttrSizedOperandSegments": "AttrSizedOperandSegments",
    "SameVariadicOperandSize": "SameVariadicOperandSize",
    "RecursivelySpeculatableImplTrait": "RecursivelySpeculatable",
}
_EFFECTS = {"Read": "Reads", "Write": "Writes", "Allocate": "Allocates", "Free": "Frees"}
_DEFAULT_DIALECT = re.compile(r'getDefaultDialect\(\)\s*\{\s*return\s*"(\w+)"')


def op_name(op: Record) -> str:
    return f"{op['opDialect'].text('name')}.{op.text('opName')}"


def cpp_class(op: Record) -> str:
    """MLIR drops what stands before the first underscore of the record's name."""
    return op.name.partition("_")[2] or op.name


class ImportedOp:
    def __init__(self, op: Record, definitions: Definitions, op_names: Mapping[str, str]) -> None:
        """`op_names` has the name of each op by its C++ class."""
        self.op, self.name, self.op_names = op, op_name(op), op_names
        self.fields = Fields(op, definitions)
        lists = [each for each in self.fields.of("result") if each.arity != "one"]
        self.shares_results = len(lists) < 2 or "SameVariadicResultSize" in self.fields.trait_names
        self.syntax: str | None = None
        # Why its custom form is kept as text; empty if it is not.
        self.kept = ""
        try:
            self._translate_syntax(definitions.refused.get(self.name))
        except Untranslatable as error:
            self.kept, self.fields = str(error), Fields(op, definitions)
        # `None` if they are C++.
        self.effects = self._effects()
        computed = upstream.COMPUTED_EFFECTS.get(self.name, "")
        has_fields = set(re.findall(r"self\.(\w+)", computed)) <= {each.name for each in self.fields.all}
        self.computed_effects = computed if has_fields else ""
        partly = self.fields.unchecked
        self.unchecked = [f"part of the constraints of {', '.join(partly)}"] if partly else []
        if op.flag("hasVerifier") or op.flag("hasRegionVerifier"):
            self.unchecked.append("its verifier")
        self.unchecked += [f"'{t.text('summary')}'" for t in self.fields.traits if t.is_a("PredOpTrait")]

    def _translate_syntax(self, refusal: str | None) -> None:
        if refusal or (self.op.flag("hasCustomAssemblyFormat") and not self.op.text("assemblyFormat")):
            raise Untranslatable(refusal or "its syntax is C++")
        if self.op.text("assemblyFormat"):
            if self._terminator() is None:
                raise Untranslatable("the op that ends its regions is not among those imported")
            self.syntax = translate_format(self.fields, self.shares_results)

    def _parameters(self, trait: str) -> list[str | None]:
        """The ops that a trait such as `HasParent<FuncOp>` names."""
        texts = [each.text("trait") for each in self.fields.traits]
        found = [match[1] for text in texts if (match := re.match(rf"{trait}<(.*)>", text))]
        return [self._op_named(cpp.strip()) for cpp in found[0].split(",")] if found else []

    def _op_named(self, cpp: str) -> str | None:
        namespace, own = last_name(cpp.rpartition("::")[0]), last_name(self.op.text("cppNamespace"))
        return self.op_names.get(f"{namespace or own}::{last_name(cpp)}")

    def _terminator(self) -> str | None:
        """Empty if it has no implicit one."""
        return next(iter(self._parameters("SingleBlockImplicitTerminator")), "")

    def _effects(self) -> list[str] | None:
        fields = self.fields
        names, lists = fields.trait_names, [each for each in fields.traits if each.is_a("MemoryEffects")]
        interfaces = [
            each for each in fields.traits if each.text("trait").startswith("MemoryEffectOpInterface")
        ]
        has_own = any(each.is_a("DeclareInterfaceMethods") for each in interfaces)
        has_own |= "getEffects" in self.op.text("extraClassDeclaration")
        if self.name in upstream.READING_OPS or (names & upstream.READING_TRAITS and not has_own):
            return ["Reads", "Allocates"] if fields.of("result") else ["Reads"]
        stated = [(effect, False) for each in lists for effect in each["effects"]]
        stated += [(effect, each.kind == "result") for each in fields.all for effect in each.decorators]
        stated = [(effect, is_on_result) for effect, is_on_result in stated if effect.is_a("MemoryEffect")]
        is_recursive = "HasRecursiveMemoryEffects" in names
        if has_own or not (lists or stated or (is_recursive and not interfaces)):
            return None
        found = ["RecursiveEffects"] if is_recursive else []
        for effect, is_on_result in stated:
            found.append(_EFFECTS[last_name(effect.text("effect"))])
            if found[-1] == "Allocates" and not is_on_result:  # Only the memory of a result goes with the op.
                found.append("Writes")
        is_speculatable = "AlwaysSpeculatableImplTrait" in names
        return list(dict.fromkeys(found)) or ["Pure" if is_speculatable else "NoMemoryEffect"]

    def traits(self) -> list[str]:
        names, properties = self.fields.trait_names, self.fields.of("property")
        found = [*(self.effects or ()), *[ours for theirs, ours in _TRAITS.items() if theirs in names]]
        if "SymbolOpInterface" in names:
            if any(each.name == "sym_name" and each.holder.annotation == "str" for each in properties):
                found.append("Symbol")
            else:  # It must not be erased as dead.
                found = found[len(self.effects or ()) :]
        # The constant that it stands for is whatever its C++ fold gives, so only a plain `value` counts.
        is_plain = [(each.key, each.default, each.holder.codec) for each in properties]
        is_pure = not {"Pure", "NoMemoryEffect"}.isdisjoint(found)  # Ours implies that, and MLIR's does not.
        if "ConstantLike" in names and is_pure and is_plain in ([("value", "", "")], [("values", "", "")]):
            found.append("ConstantLike")
        return [*found, "CustomSyntaxAsText"] if self.kept else found

    def text(self, class_name: str) -> str:
        fields, names = self.fields, self.fields.trait_names
        traits = self.traits()
        arguments = [
            "Op",
            f"name={quoted(self.name)}",
            *([f"traits=[{', '.join(traits)}]"] if traits else []),
        ]
        blocks = "one" if "SymbolTable" in names else "optional" if "SingleBlock" in names else "any"
        settings = [] if self.syntax is None else syntax_lines(self.syntax)
        parents = self._parameters("HasParent")
        if parents and None not in parents:
            settings.append(f"    parents = ({', '.join(map(quoted, filter(None, parents)))},)")
        found = _DEFAULT_DIALECT.search(self.op.text("extraClassDeclaration"))
        if found and "OpAsmOpInterface" in names:
            settings.append(f"    default_dialect = {quoted(found[1])}")
        computed = self.computed_effects
        remarks = [f"Its custom form is kept as text: {self.kept}."] if self.kept else []
        if self.effects is None and not computed:
            remarks.append("TableGen does not state its effects, so it may do anything.")
        if self.unchecked:
            remarks.append(f"Not checked: {'; '.join(self.unchecked)}.")
        return class_text(
            call(f"class {class_name}", arguments, "", ":"),
            self.op.text("summary") or self.name,
            remarks,
            fields.lines(blocks, self._terminator() or "", self.shares_results),
            settings,
            ["    def effects(self) -> int:", f"        return {computed}"] if computed else [],
        )
