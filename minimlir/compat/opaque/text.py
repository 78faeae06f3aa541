"""Text with holes for what the printer renames: values, blocks, aliases and resources."""

from typing import NamedTuple

from minimlir.ir import Operation
from minimlir.ir.elements import ResourceAttr
from minimlir.ir.interned import Spelled
from minimlir.ir.traits import AffineScope, AllocationScope, OpInfo
from minimlir.syntax import Writer


class Hole(NamedTuple):
    kind: str
    """`operand`, `successor`, `region`, or `local` for a value that the text itself defines."""
    position: int


class OpaqueOp(Operation):
    """An op of an unknown dialect in its custom syntax. It may do anything.

    Its properties are the parts of its text. The values that this text defines are the arguments of its
    first region. A value has the type that a known op uses it with, or else none.
    """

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


def opaque_info(name: str, is_function: bool) -> OpInfo:
    info = OpInfo(name, OpaqueOp, (AffineScope, AllocationScope) if is_function else (), is_registered=False)
    info.is_opaque = True
    return info
