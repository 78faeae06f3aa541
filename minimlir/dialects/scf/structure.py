"""What the ops with regions share: `scf.yield`, the syntax of a body, and checks on what flows through it."""

from collections.abc import Iterable, Sequence

from minimlir.ir import IRError, Op, Operation, Region, RegionBranchOpInterface, Type, Value
from minimlir.ir.traits import Pure, RecursiveEffects, Terminator
from minimlir.ir.typecheck import have_types
from minimlir.ir.types import types_text
from minimlir.syntax import Draft, Writer


class Yield(Op, name="scf.yield", traits=[Pure, Terminator]):
    """Ends a region, and hands values to the next region or to the results."""

    values: Sequence[Value] = ()

    syntax = "{attrs} {?{values} : {values.type}?}"
    parents = ("scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while")


class Structured(Op, RegionBranchOpInterface, traits=[RecursiveEffects]):
    """An op that does nothing but run its regions."""

    @classmethod
    def read_structured_body(cls, draft: Draft, body: Region) -> None:
        draft["body"] = body

    def write_structured_body(self, out: Writer) -> str:
        return out.region(self.regions[0], arguments=False)


def types_of(values: Iterable[Value]) -> list[Type]:
    return [value.type for value in values]


def require_arguments(region: Region, wanted: Sequence[Type], noun: str = "its body") -> None:
    if not have_types(region.entry.arguments, wanted):
        found = region.entry.argument_types
        raise IRError(f"expects {noun} to take {types_text(wanted)}, found {types_text(found)}")


def require_passed(terminator: Operation, values: Sequence[Value], wanted: Sequence[Type]) -> None:
    if not have_types(values, wanted):
        found = types_of(values)
        raise IRError(
            f"expects '{terminator.name}' to pass {types_text(wanted)}, found {types_text(found)}",
            notes=[(terminator.location, "the terminator is here")],
        )


def require_terminator(region: Region, kind: type[Op], noun: str = "its body") -> Operation:
    last = region.entry.last_op
    if last is None:
        raise IRError(f"expects {noun} to end with '{kind.op_name}', found an empty block")
    if not isinstance(last, kind):
        raise IRError(
            f"expects {noun} to end with '{kind.op_name}', found '{last.name}'",
            notes=[(last.location, "the terminator is here")],
        )
    return last


def require_yield(region: Region, wanted: Sequence[Type], noun: str = "its body") -> None:
    last = region.entry.last_op
    if not isinstance(last, Yield) or not have_types(last.operands, wanted):
        terminator = require_terminator(region, Yield, noun)
        require_passed(terminator, terminator.operands, wanted)


def bind(assignments: Sequence[Sequence[Value]], types: Sequence[Type]) -> list[Value]:
    """Gives both sides of each `%argument = %value` their type, and returns the values."""
    if len(assignments) != len(types):
        raise IRError(f"lists {len(types)} types for {len(assignments)} loop-carried values")
    for (argument, value), type in zip(assignments, types):
        argument.type = value.type = type
    return [value for _, value in assignments]
