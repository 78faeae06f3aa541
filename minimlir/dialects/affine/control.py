"""The sequential loop, and the condition."""

from collections.abc import Sequence
from typing import Any

from minimlir.dialects.affine.scope import AffineLoop, verify_inputs
from minimlir.dialects.affine.subscripts import (
    read_applied,
    verify_input_count,
    write_applied,
)
from minimlir.ir import (
    INDEX,
    AffineMap,
    Attribute,
    ConditionallySpeculatable,
    IndexType,
    IntegerSet,
    IRError,
    KnownConstants,
    LoopCounter,
    LoopLikeOpInterface,
    Op,
    Region,
    RegionBranchOpInterface,
    Results,
    Type,
    Value,
    prop,
    region,
    same_as,
)
from minimlir.ir.affine import symbol
from minimlir.ir.codecs import INDEX_INT
from minimlir.ir.interfaces import no_constants
from minimlir.ir.traits import AllocationScope, Pure, RecursiveEffects, RecursivelySpeculatable, Terminator
from minimlir.ir.types import types_text
from minimlir.syntax import Draft, Writer, set_types

Limit = tuple[AffineMap, Sequence[Value]]
"""A map and its inputs. A lower limit is the greatest result, and an upper limit the least."""

YIELD = "affine.yield"


class For(
    Op,
    LoopLikeOpInterface,
    ConditionallySpeculatable,
    name="affine.for",
    traits=[AffineLoop, AllocationScope, RecursiveEffects],
):
    """A loop from the lower bound to below the upper bound, which may have loop-carried values."""

    lower_map: AffineMap = prop(key="lowerBoundMap")
    lower_inputs: Sequence[Value[IndexType]]
    upper_map: AffineMap = prop(key="upperBoundMap")
    upper_inputs: Sequence[Value[IndexType]]
    step: int = prop(INDEX_INT)
    inits: Sequence[Value]
    body: Region = region(terminator=YIELD)
    outputs = Results(type=same_as("inits"))

    syntax = "{affine_loop(lower_map, upper_map, step)} {attrs}"
    simplifies_flows = False

    @property
    def induction_variable(self) -> Value:
        return self.body.arguments[0]

    @property
    def lower(self) -> Limit:
        return self.lower_map, self.lower_inputs

    @property
    def upper(self) -> Limit:
        return self.upper_map, self.upper_inputs

    @property
    def trip_count(self) -> int | None:
        """The number of iterations, if both limits are constants."""
        start, end = self.lower_map.single_constant, self.upper_map.single_constant
        return None if start is None or end is None else max(0, -((start - end) // self.step))

    def loop_counters(self) -> Sequence[LoopCounter]:
        return (LoopCounter(self.induction_variable, self.lower, self.upper, self.step),)

    def successor_regions(self, source: Region | None, known: KnownConstants) -> Sequence[Region | None]:
        trips = None if known is no_constants else self.trip_count
        if trips == 0 or (trips == 1 and source is not None):
            return (None,)
        return (self.body,) if trips and source is None else (self.body, None)

    def is_speculatable(self) -> bool:
        """A larger step may carry the counter past the greatest index."""
        return self.step == 1

    @classmethod
    def read_affine_loop(
        cls,
        draft: Draft,
        counter: Value,
        lower: list[Any],
        upper: list[Any],
        step: int | None,
        carried: list[Any] | None,
        body: Region,
    ) -> None:
        counter.type = INDEX
        draft["lower_map"], draft["lower_inputs"] = _read_limit("max", *lower)
        draft["upper_map"], draft["upper_inputs"] = _read_limit("min", *upper)
        assignments, types = carried or ([], [])
        set_types([argument for argument, _ in assignments], types)
        set_types([init for _, init in assignments], types)
        draft["inits"], draft["outputs"] = [init for _, init in assignments], types
        draft["step"], draft["body"] = 1 if step is None else step, body

    def write_affine_loop(self, out: Writer) -> str:
        lower, upper = _write_limit("max", *self.lower, out), _write_limit("min", *self.upper, out)
        text = f"{out.argument(self.induction_variable, typed=False)} = {lower} to {upper}"
        if self.step != 1:
            text += f" step {self.step}"
        if self.results:
            carried = out.assignments(self.body.arguments[1:], self.inits)
            text += f" iter_args{carried} -> ({out.types(self.results)})"
        return f"{text} {out.region(self.body, arguments=False, terminator=bool(self.results))}"

    def verify(self) -> None:
        if self.step < 1:
            raise IRError(f"expects a positive step, found {self.step}")
        for map, inputs in self.lower, self.upper:
            verify_input_count(map, len(inputs))
            if not map.results:
                raise IRError("expects each limit to have at least one result")

    def verify_in_context(self) -> None:
        verify_arguments(self.body, [INDEX, *self.result_types])
        for map, inputs in self.lower, self.upper:
            verify_inputs(self, inputs, map.num_dims)


class If(Op, RegionBranchOpInterface, name="affine.if", traits=[RecursiveEffects, RecursivelySpeculatable]):
    """Runs the `then` region if the operands satisfy the integer set, and otherwise the `else` region."""

    condition: IntegerSet
    inputs: Sequence[Value[IndexType]]
    then_region: Region = region(terminator=YIELD)
    else_region: Region = region(blocks="optional", terminator=YIELD, default=None)
    outputs = Results()

    syntax = "{applied_set(condition)} {?-> {outputs.type:result}?} {affine_branches} {attrs}"
    simplifies_flows = False

    @classmethod
    def read_applied_set(cls, draft: Draft, condition: Attribute, inputs: list[Any]) -> None:
        draft["condition"], draft["inputs"] = read_applied(IntegerSet, condition, inputs)

    def write_applied_set(self, out: Writer) -> str:
        return write_applied(self.condition, self.operands, out)

    @classmethod
    def read_affine_branches(cls, draft: Draft, then_region: Region, else_region: Region | None) -> None:
        draft["then_region"] = then_region
        if else_region is not None:
            draft["else_region"] = else_region

    def write_affine_branches(self, out: Writer) -> str:
        branches = [branch for branch in self.regions if branch.blocks]
        return " else ".join([out.region(branch, False, bool(self.results)) for branch in branches])

    def verify(self) -> None:
        verify_input_count(self.condition, len(self.operands))

    def verify_in_context(self) -> None:
        if self.results and not self.else_region.blocks:
            raise IRError("has results, so it needs an else region")
        for branch in self.regions:
            verify_arguments(branch, [])
        verify_inputs(self, self.operands, self.condition.num_dims)


class Yield(Op, name="affine.yield", traits=[Pure, Terminator]):
    """Ends the region of an affine loop or condition."""

    values: Sequence[Value] = ()

    syntax = "{attrs} {?{values} : {values.type}?}"
    parents = ("affine.for", "affine.if", "affine.parallel")

    def verify_in_context(self) -> None:
        parent = self.parent_op
        assert parent is not None
        found = [value.type for value in self.operands]
        if found != parent.result_types:
            raise IRError(
                f"yields {types_text(found)}, but the results are {types_text(parent.result_types)}",
                notes=[(parent.location, f"the {parent.name} is here")],
            )


def _read_limit(wanted: str, keyword: list[str] | None, limit: Any) -> Limit:
    if keyword not in (None, [wanted]):
        raise IRError(f"expects '{wanted}' or nothing before this limit")
    if isinstance(limit, int):
        return AffineMap.of(0, 0, [limit]), []
    if isinstance(limit, Value):
        limit.type = INDEX
        return AffineMap.of(0, 1, [symbol(0)]), [limit]
    map, inputs = read_applied(AffineMap, *limit)
    if keyword is None and len(map.results) > 1:
        raise IRError(f"expects '{wanted}' before a limit with several results")
    return map, inputs


def _write_limit(keyword: str, map: AffineMap, inputs: Sequence[Value], out: Writer) -> str:
    if len(map.results) != 1:
        return f"{keyword} {write_applied(map, inputs, out)}"
    if not inputs and map.single_constant is not None:
        return str(map.single_constant)
    if len(inputs) == 1 and map.results[0] is symbol(0):
        return out.name(inputs[0])
    return write_applied(map, inputs, out)


def verify_arguments(body: Region, wanted: list[Type]) -> None:
    found = [argument.type for argument in body.arguments]
    if found != wanted:
        raise IRError(f"expects a region that takes {types_text(wanted)}, found {types_text(found)}")
