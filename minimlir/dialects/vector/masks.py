"""Making masks, and putting an op under one."""

from collections.abc import Sequence
from typing import ClassVar

from minimlir.dialects.vector.shapes import BOOLEANS, MASK
from minimlir.ir import (
    Block,
    IndexType,
    IRError,
    Op,
    Operation,
    Region,
    Result,
    Results,
    Type,
    Value,
    VectorType,
    operand,
    prop,
    region,
)
from minimlir.ir.codecs import INT64_ARRAY
from minimlir.ir.traits import Pure, RecursiveEffects, Terminator
from minimlir.ir.types import types_text
from minimlir.syntax import Draft, Writer


class CreateMask(Op, name="vector.create_mask", traits=[Pure]):
    """True where each index is below its bound. A bound may be negative, or exceed its dimension."""

    bounds: Sequence[Value[IndexType]]
    result = Result(VectorType, where=BOOLEANS)

    syntax = "{bounds} {attrs} : {result.type}"

    def verify(self) -> None:
        _require_bound_count(len(self.operands), self.result.type)


class ConstantMask(Op, name="vector.constant_mask", traits=[Pure]):
    """True where each index is below its bound. The bound of a scalable dimension scales too."""

    bounds: tuple[int, ...] = prop(INT64_ARRAY, key="mask_dim_sizes")
    result = Result(VectorType, where=BOOLEANS)

    syntax = "{bounds} {attrs} : {result.type}"

    def verify(self) -> None:
        type = self.result.type
        _require_bound_count(len(self.bounds), type)
        for axis, (bound, (size, scalable)) in enumerate(zip(self.bounds, type.axes or [(1, False)])):
            if not 0 <= bound <= size:
                raise IRError(f"expects a bound from 0 to {size} on axis {axis}, found {bound}")
            if scalable and 0 < bound < size:
                raise IRError(f"expects the bound 0 or {size} on the scalable axis {axis}, found {bound}")
        if 0 in self.bounds and any(self.bounds):
            raise IRError(f"expects all bounds to be 0 if one is, found {list(self.bounds)}")


def _require_bound_count(count: int, type: VectorType) -> None:
    if count != max(type.rank, 1):
        raise IRError(f"expects {max(type.rank, 1)} bounds for '{type}', found {count}")


class Maskable(Op):
    """An op that may stand in a `vector.mask`."""

    takes_passthru: ClassVar[bool] = False

    @property
    def mask_type(self) -> VectorType:
        """The type that its mask must have."""
        raise NotImplementedError

    @property
    def masking_op(self) -> "Mask | None":
        parent = self.parent_op
        return parent if isinstance(parent, Mask) else None


class Yield(Op, name="vector.yield", traits=[Pure, Terminator]):
    """Ends a region with its results."""

    values: Sequence[Value] = ()

    syntax = "{attrs} {?{values} : {values.type}?}"


def _first_result_type(op: "Mask") -> Type | None:
    if op.passthru is not None and not op.results:
        raise IRError("expects a result for its passthru, found none")
    return op.results[0].type if op.results else None


class Mask(Op, name="vector.mask", traits=[RecursiveEffects]):
    """Runs one op on the lanes where the mask is true. The other lanes come from `passthru`."""

    mask: Value[VectorType] = operand(MASK)
    passthru: Value | None = operand(type=_first_result_type, default=None)
    body: Region = region(default=None)
    outputs = Results(Type)

    syntax = "{mask}{?, {passthru}?} {masked_body} {attrs} : {mask.type} {?-> {outputs.type:result}?}"

    @property
    def masked_op(self) -> Operation | None:
        """`None` if the region only yields."""
        block = self.body.entry
        return None if block.first_op is block.last_op else block.first_op

    @classmethod
    def read_masked_body(cls, draft: Draft, body: Region) -> None:
        draft["body"] = body

    def write_masked_body(self, out: Writer) -> str:
        return f"{{ {out.op(self.masked_op or self.body.entry.terminator)} }}"

    def complete(self) -> None:
        block = self.body.entry if self.body.blocks else self.body.append(Block())
        last = block.last_op
        if not isinstance(last, Yield):
            terminator = Yield(() if last is None else last.results)
            terminator.origin, terminator.origin_offset = self.origin, self.origin_offset
            block.append(terminator)

    def verify_in_context(self) -> None:
        block = self.body.entry
        ops = block.ops
        if block.arguments:
            raise IRError(f"expects a region without arguments, found {types_text(block.argument_types)}")
        if not ops or not isinstance(ops[-1], Yield):
            raise IRError("expects its region to end with 'vector.yield'")
        if len(ops) > 2:
            raise IRError(f"expects one op to mask, found {len(ops) - 1}")
        yielded = ops[-1].operands
        if [value.type for value in yielded] != self.result_types:
            raise IRError(
                f"has the results {types_text(self.result_types)}, "
                f"but its region yields {types_text(value.type for value in yielded)}"
            )
        if len(ops) == 2:
            self._verify_masked(ops[0], yielded)

    def _verify_masked(self, masked: Operation, yielded: list[Value]) -> None:
        notes = [(masked.location, "the masked op is here")]
        if not isinstance(masked, Maskable):
            raise IRError(f"expects an op that can be masked, found '{masked.name}'", notes=notes)
        if list(masked.results) != yielded:
            raise IRError("expects its region to yield the results of the masked op", notes=notes)
        if self.mask.type is not masked.mask_type:
            raise IRError(
                f"expects a mask of type '{masked.mask_type}', found '{self.mask.type}'", notes=notes
            )
        if self.passthru is not None and not masked.takes_passthru:
            raise IRError(f"expects no passthru for '{masked.name}', found one", notes=notes)
