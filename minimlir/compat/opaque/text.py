"""Text with holes for what the printer renames: values, blocks, aliases and resources."""

import re
from typing import NamedTuple

from minimlir.ir import Operation
from minimlir.ir.elements import ResourceAttr
from minimlir.ir.interned import Spelled
from minimlir.ir.registry import find_op
from minimlir.ir.traits import OpInfo, Trait
from minimlir.syntax import Writer
from minimlir.syntax.builtin_rules import symbol
from minimlir.syntax.lexer import TOKEN_PATTERNS


class Hole(NamedTuple):
    kind: str
    """`operand`, `successor`, `region`, or `local` for a value that the text itself defines."""
    position: int


class OpaqueOp(Operation):
    """An op in a custom syntax that is unknown. Unless a class states its traits, it may do anything.

    Its properties are the parts of its text. The values that this text defines are the arguments of its
    first region. A value has the type that a known op uses it with, or else none.
    """

    @property
    def sym_name(self) -> str | None:
        """For a symbol: the first one in its text."""
        found = re.match(rf'[^"@]*({TOKEN_PATTERNS["SYMBOL"]})', self._head())
        return None if found is None else symbol(found[1])

    @property
    def sym_visibility(self) -> str | None:
        """For an op with a linkage, a leading `private` is that, and says nothing about its visibility."""
        declared = find_op(self.name)
        has_keyword = declared is not None and "linkage" not in declared.schema().fields
        return "private" if has_keyword and re.match(r"\s*private\s+@", self._head()) else None

    def _head(self) -> str:
        return next((part for part in self.properties if isinstance(part, str)), "")

    def write(self, out: Writer) -> str:
        has_locals = any(isinstance(part, Hole) and part.kind == "local" for part in self.properties)
        return self.name + "".join([self._write_part(part, out, has_locals) for part in self.properties])

    def _write_part(self, part: str | Hole | Spelled, out: Writer, has_locals: bool) -> str:
        match part:
            case str():
                return part.replace("\n", f"\n{out.indent}")
            case Hole("operand", position):
                return out.name(self.operands[position])
            case Hole("local", position):
                return out.name(self.regions[0].arguments[position])
            case Hole("successor", position):
                return out.label(self.successors[position])
            case Hole(_, position):
                return out.region(self.regions[position], arguments=not has_locals)
            case ResourceAttr():  # Its name is in the text; showing it keeps its data in the file.
                out.show(part)
                return ""
            case _:
                return out.show(part)


def opaque_info(name: str, traits: frozenset[Trait]) -> OpInfo:
    info, declared = OpInfo(name, OpaqueOp, traits, is_registered=False), find_op(name)
    info.is_opaque = True
    if declared is not None:
        info.default_dialect, info.may_be_isolated = declared.schema().default_dialect, info.is_isolated
    return info
