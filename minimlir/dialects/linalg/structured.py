"""What every structured op is: a nest of loops around a scalar body, told by maps instead of loop ops."""

from collections.abc import Sequence
from typing import Any, Final

from minimlir.dialects.shaped import DestinationStyle
from minimlir.dialects.shaped.speculation import NeedsFittingSizes
from minimlir.ir import (
    AffineMap,
    Constraint,
    IndexType,
    IRError,
    MemRefType,
    Op,
    Region,
    Result,
    Results,
    Size,
    TensorType,
    Type,
    UnrankedMemRefType,
    UnrankedTensorType,
    Value,
    operand,
    prop,
    region,
)
from minimlir.ir.codecs import INT64, ArrayOf, AttributeOf, Choice
from minimlir.ir.traits import READS, WRITES, Pure, RecursiveEffects, Terminator
from minimlir.ir.typecheck import have_types
from minimlir.ir.types import Shape, result_types_text, types_text
from minimlir.syntax import Draft, Writer

PARALLEL: Final = "parallel"
REDUCTION: Final = "reduction"
ITERATOR_TYPES: Final = ArrayOf(Choice("linalg.iterator_type", [PARALLEL, REDUCTION]))
MAPS: Final = ArrayOf(AttributeOf(AffineMap))

ArrayType = TensorType | MemRefType
"""What the loops index into. Any other operand, a vector too, is one scalar."""

ARRAY: Final = Constraint("a ranked tensor or memref", lambda type: isinstance(type, ArrayType))
_RANKED: Final = Constraint(
    "a scalar, or a ranked tensor or memref",
    lambda type: not isinstance(type, (UnrankedTensorType, UnrankedMemRefType)),
)


def shape_of(value: Value) -> Shape:
    type = value.type
    return type.shape if isinstance(type, ArrayType) else ()


def scalar_type(value: Value) -> Type:
    """The type under which the body sees an operand."""
    type = value.type
    return type.element if isinstance(type, ArrayType) else type


def updated_types(op: DestinationStyle) -> list[Type]:
    """One result for each init that is a tensor."""
    return [init.type for init in op.inits if isinstance(init.type, TensorType)]


class Structured(DestinationStyle, NeedsFittingSizes, traits=[RecursiveEffects]):
    """Runs `body` at each point of a box, which has one loop for each of `iterator_types`.

    The operands are `inputs`, then `inits`. Each has one of `indexing_maps`, which leads from the point to
    one of its elements, and one argument of the body, which is that element. What the body yields replaces
    the elements of the inits: in place for memrefs, and in the results for tensors.
    """

    inputs: Sequence[Value] = operand(_RANKED)
    inits: Sequence[Value] = operand(ARRAY)
    body: Region = region(default=None, kw_only=True)
    tensors = Results(type=updated_types)

    init_field = "inits"

    @property
    def indexing_maps(self) -> tuple[AffineMap, ...]:
        raise NotImplementedError

    @property
    def iterator_types(self) -> tuple[str, ...]:
        """Unless an op says otherwise, a loop reduces if it does not index the last init."""
        written = self.indexing_maps[-1]
        return tuple([PARALLEL if at in written.used_dims else REDUCTION for at in range(written.num_dims)])

    @property
    def loop_axes(self) -> list[tuple[Value, int]]:
        """For each loop, the operand and the axis that give its length: the first that it indexes alone."""
        found: dict[int | None, tuple[Value, int]] = {}
        for value, map in zip(self.operands, self.indexing_maps):
            for axis, loop in enumerate(map.dim_positions):
                found.setdefault(loop, (value, axis))
        return [found[loop] for loop in range(len(self.iterator_types))]

    @property
    def loop_sizes(self) -> list[Size]:
        return [shape_of(value)[axis] for value, axis in self.loop_axes]

    @property
    def is_on_tensors(self) -> bool:
        """The operands of a valid op include tensors or memrefs, never both."""
        if self.segments[1]:
            return bool(self.results)
        return any(isinstance(value.type, TensorType) for value in self.operands)

    @property
    def yielded(self) -> list[Value]:
        return self.body.entry.terminator.operands

    def effects(self) -> int:
        if self.results:
            return 0
        return READS | WRITES if self.segments[1] else READS

    @classmethod
    def read_linalg_operands(
        cls, draft: Draft, inputs: list[Value] | None, inits: list[Value] | None
    ) -> None:
        draft["inputs"], draft["inits"] = inputs or [], inits or []

    def write_linalg_operands(self, out: Writer) -> str:
        inputs, inits = out.typed(self.inputs), out.typed(self.inits)
        return f"{inputs and f'ins({inputs})'} {inits and f'outs({inits})'}".strip()

    @classmethod
    def read_linalg_results(cls, draft: Draft, types: list[Type] | None) -> None:
        draft["tensors"] = types or []

    def write_linalg_results(self, out: Writer) -> str:
        return f"-> {result_types_text(self.result_types, out.show)}" if self.results else ""

    def verify(self) -> None:
        """A subclass first checks whatever its maps and iterator types rely on."""
        kinds = {type(value.type) for value in self.operands} & {TensorType, MemRefType}
        if self.operands and len(kinds) != 1:
            found = types_text([value.type for value in self.operands])
            raise IRError(f"expects operands that are either tensors or memrefs, found {found}")
        self._verify_maps()
        sizes: list[Any] = self.loop_sizes
        if None not in sizes:
            for position, map in enumerate(self.indexing_maps):
                _verify_reach(position, self.operands[position], map, sizes)

    def _verify_maps(self) -> None:
        maps = self.indexing_maps
        if len(maps) != len(self.operands):
            raise IRError(
                f"expects an indexing map for each of {len(self.operands)} operands, found {len(maps)}"
            )
        loops = len(self.iterator_types)
        for position, (value, map) in enumerate(zip(self.operands, maps)):
            rank = len(shape_of(value))
            if (map.num_dims, map.num_symbols, len(map.results)) != (loops, 0, rank):
                raise IRError(
                    f"expects the map of operand #{position}, '{value.type}', to lead from {loops} loops "
                    f"and no symbols to {rank} indices, found {map.body}"
                )
        sized = {loop for map in maps for loop in map.dim_positions}
        for loop in range(loops):
            if loop not in sized:
                raise IRError(f"expects an axis that d{loop} alone indexes, to give that loop its length")

    def verify_in_context(self) -> None:
        block = self.body.entry
        last = block.terminator
        if not isinstance(last, Yield):
            raise IRError(f"expects a body that ends with 'linalg.yield', found '{last.name}'")
        wanted = list(map(scalar_type, self.operands))
        if not have_types(block.arguments, wanted):
            raise IRError(
                f"expects a body that takes {types_text(wanted)}, found {types_text(block.argument_types)}"
            )
        wanted = wanted[self.segments[0] :]
        if not have_types(last.operands, wanted):
            found = [value.type for value in last.operands]
            raise IRError(
                f"expects a body that yields {types_text(wanted)}, found {types_text(found)}",
                notes=[(last.location, "it yields here")],
            )


def _verify_reach(position: int, value: Value, map: AffineMap, sizes: list[int]) -> None:
    """The first and the last point of the loops must lie in the operand."""
    try:
        corners = map.evaluate([0] * len(sizes)), map.evaluate([size - 1 for size in sizes])
    except ZeroDivisionError:
        raise IRError(f"divides by zero in the map {map.body}") from None
    for axis, (size, *ends) in enumerate(zip(shape_of(value), *corners)):
        if not size:
            continue
        if min(ends) < 0:
            raise IRError(f"indexes axis {axis} of operand #{position} at {min(ends)}, by the map {map.body}")
        needed, is_exact = max(ends) + 1, map.dim_positions[axis] is not None
        if size < needed or (is_exact and size > needed):
            raise IRError(
                f"expects axis {axis} of operand #{position} to have {'' if is_exact else 'at least '}"
                f"the size {needed}, found '{value.type}'"
            )


def _structured_parent(op: Op) -> Structured:
    parent = op.parent_op
    if not isinstance(parent, Structured):
        found = "" if parent is None else f", not in '{parent.name}'"
        raise IRError(f"must lie directly in a structured op such as 'linalg.generic'{found}")
    return parent


class Yield(Op, name="linalg.yield", traits=[Pure, Terminator]):
    """Yields the new element of each init operand."""

    values: Sequence[Value] = ()

    syntax = "{values} {attrs} {?: {values.type}?}"

    def verify_in_context(self) -> None:
        _structured_parent(self)


class LoopIndex(Op, name="linalg.index", traits=[Pure]):
    """The induction variable of one loop of the enclosing structured op."""

    loop: int = prop(INT64, key="dim")
    result = Result(IndexType)

    syntax = "{loop} {attrs} : {result.type}"

    def verify_in_context(self) -> None:
        loops = len(_structured_parent(self).iterator_types)
        if not 0 <= self.loop < loops:
            raise IRError(f"expects one of the {loops} loops of its parent, found {self.loop}")
