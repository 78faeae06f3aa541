"""Loops and conditions."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from minimlir.dialects.affine.scope import verify_inputs
from minimlir.dialects.affine.subscripts import (
    SubscriptReader,
    read_applied,
    verify_input_count,
    write_applied,
    write_subscripts,
)
from minimlir.ir import (
    I32,
    INDEX,
    AffineMap,
    Attribute,
    DenseAttr,
    FloatType,
    IndexType,
    IntegerSet,
    IntegerType,
    IRError,
    Op,
    Region,
    Results,
    TensorType,
    Type,
    Value,
    prop,
    region,
    same_as,
)
from minimlir.ir.affine import symbol
from minimlir.ir.codecs import INDEX_INT, INT64, ArrayOf, AttributeOf, Codec, Converted, Numbered
from minimlir.ir.traits import AllocationScope, Pure, RecursiveEffects, Terminator
from minimlir.ir.types import types_text
from minimlir.syntax import Draft, Writer, set_types

Limit = tuple[AffineMap, Sequence[Value]]
"""A map and its inputs. A lower limit is the greatest result, and an upper limit the least."""

_YIELD = "affine.yield"
_REDUCTIONS = Numbered(
    "addf addi andi assign maximumf maxnumf maxs maxu minimumf minnumf mins minu mulf muli ori xori".split()  # noqa: SIM905
)
_MAX_COUNTERS = 1 << 16


def _read_groups(sizes: DenseAttr) -> tuple[int, ...] | None:
    fits = sizes.type.element is I32 and sizes.type.element_count <= _MAX_COUNTERS
    return sizes.numbers if fits else None


_GROUPS: Codec[tuple[int, ...]] = Converted(
    AttributeOf(DenseAttr), _read_groups, lambda sizes: DenseAttr.of(TensorType((len(sizes),), I32), sizes)
)


class For(Op, name="affine.for", traits=[AllocationScope, RecursiveEffects]):
    """Counts from the lower limit up to, but not including, the upper one, and carries values along."""

    lower_map: AffineMap = prop(key="lowerBoundMap")
    lower_inputs: Sequence[Value[IndexType]]
    upper_map: AffineMap = prop(key="upperBoundMap")
    upper_inputs: Sequence[Value[IndexType]]
    step: int = prop(INDEX_INT)
    inits: Sequence[Value]
    body: Region = region(terminator=_YIELD)
    outputs = Results(type=same_as("inits"))

    syntax = "{affine_loop(lower_map, upper_map, step)} {attrs}"

    @property
    def counter(self) -> Value:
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
        text = f"{out.name(self.counter)} = {lower} to {upper}"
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
        _verify_arguments(self.body, [INDEX, *self.result_types])
        for map, inputs in self.lower, self.upper:
            verify_inputs(self, inputs, map.num_dims)


class Parallel(Op, name="affine.parallel", traits=[AllocationScope, RecursiveEffects]):
    """A nest of loops whose iterations may run in any order. Each result reduces a yielded value.

    Each map holds the limits of all counters; the groups say how many results belong to each.
    """

    lower_map: AffineMap = prop(key="lowerBoundsMap")
    lower_groups: tuple[int, ...] = prop(_GROUPS, key="lowerBoundsGroups")
    upper_map: AffineMap = prop(key="upperBoundsMap")
    upper_groups: tuple[int, ...] = prop(_GROUPS, key="upperBoundsGroups")
    inputs: Sequence[Value[IndexType]]
    steps: tuple[int, ...] = prop(ArrayOf(INT64))
    reductions: tuple[str, ...] = prop(ArrayOf(_REDUCTIONS))
    body: Region = region(terminator=_YIELD)
    outputs = Results()

    syntax = (
        "{affine_band(lower_map, lower_groups, upper_map, upper_groups, steps)}"
        " {?{affine_reductions(reductions)}?} {?{affine_band_results}?} {affine_band_body} {attrs}"
    )

    @property
    def lower(self) -> Limit:
        return self.lower_map, self.operands[: self.lower_map.num_inputs]

    @property
    def upper(self) -> Limit:
        return self.upper_map, self.operands[self.lower_map.num_inputs :]

    def limits_of(self, position: int) -> tuple[Limit, Limit]:
        """The lower and the upper limit of one counter."""
        lower, upper = _spans(self.lower_groups)[position], _spans(self.upper_groups)[position]
        return (self.lower_map.sub_map(lower), self.lower[1]), (self.upper_map.sub_map(upper), self.upper[1])

    @classmethod
    def read_affine_band(
        cls, draft: Draft, counters: list[Value], lower: list[Any], upper: list[Any], steps: list[Any] | None
    ) -> None:
        for counter in counters:
            counter.type = INDEX
        starts, ends = SubscriptReader(draft), SubscriptReader(draft)
        draft["lower_groups"] = tuple([_read_group("max", starts, *group) for group in lower])
        draft["upper_groups"] = tuple([_read_group("min", ends, *group) for group in upper])
        draft["lower_map"], draft["upper_map"] = starts.map, ends.map
        draft["inputs"] = starts.inputs + ends.inputs
        draft["steps"] = (
            (1,) * len(counters) if steps is None else SubscriptReader(draft).read(steps).map.constants
        )
        if draft["steps"] is None:
            raise IRError("expects steps that are constants")
        draft["reductions"], draft["outputs"] = (), []

    def write_affine_band(self, out: Writer) -> str:
        lower = _write_groups("max", write_subscripts(*self.lower, out), self.lower_groups)
        upper = _write_groups("min", write_subscripts(*self.upper, out), self.upper_groups)
        text = f"({out.names(self.body.arguments)}) = ({lower}) to ({upper})"
        return f"{text} step ({out.mixed(self.steps)})" if any(step != 1 for step in self.steps) else text

    @classmethod
    def read_affine_reductions(cls, draft: Draft, *kinds: str) -> None:
        draft["reductions"] = tuple([_REDUCTIONS.read([kind]) for kind in kinds])

    def write_affine_reductions(self, out: Writer) -> str:
        kinds = ", ".join([f'"{kind}"' for kind in self.reductions])
        return kinds and f"reduce ({kinds})"

    @classmethod
    def read_affine_band_results(cls, draft: Draft, types: list[Type]) -> None:
        draft["outputs"] = types

    def write_affine_band_results(self, out: Writer) -> str:
        return f"-> ({out.types(self.results)})" if self.results else ""

    @classmethod
    def read_affine_band_body(cls, draft: Draft, body: Region) -> None:
        draft["body"] = body

    def write_affine_band_body(self, out: Writer) -> str:
        return out.region(self.body, arguments=False, terminator=bool(self.results))

    def verify(self) -> None:
        sides = ("lower", self.lower, self.lower_groups), ("upper", self.upper, self.upper_groups)
        for side, (map, inputs), groups in sides:
            verify_input_count(map, len(inputs))
            if len(groups) != len(self.steps):
                raise IRError(f"has {len(self.steps)} steps, but {len(groups)} {side} limits")
            if min(groups, default=1) < 1:
                raise IRError(f"expects each {side} limit to have at least one result")
            if sum(groups) != len(map.results):
                raise IRError(f"expects {sum(groups)} results in its {side} map, found {len(map.results)}")
        if len(self.reductions) != len(self.results):
            raise IRError(f"has {len(self.results)} results, but {len(self.reductions)} reductions")
        for kind, type in zip(self.reductions, self.result_types):
            if not _can_reduce(kind, type):
                raise IRError(f"cannot reduce values of type '{type}' by \"{kind}\"")

    def verify_in_context(self) -> None:
        _verify_arguments(self.body, [INDEX] * len(self.steps))
        for map, inputs in self.lower, self.upper:
            verify_inputs(self, inputs, map.num_dims)


class If(Op, name="affine.if", traits=[RecursiveEffects]):
    """Runs the first region if the inputs lie in the set, else the second."""

    condition: IntegerSet
    inputs: Sequence[Value[IndexType]]
    then_region: Region = region(terminator=_YIELD)
    else_region: Region = region(blocks="optional", terminator=_YIELD, default=None)
    outputs = Results()

    syntax = "{applied_set(condition)} {?-> {outputs.type:result}?} {affine_branches} {attrs}"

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
            _verify_arguments(branch, [])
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


def _read_group(wanted: str, reader: SubscriptReader, first: Any, subscripts: Any = None) -> int:
    if subscripts is None:
        subscripts = [first]
    elif first != [wanted]:
        raise IRError(f"expects '{wanted}' in this limit, found '{first[0]}'")
    reader.read(subscripts)
    return len(subscripts)


def _write_groups(keyword: str, texts: list[str], groups: Sequence[int]) -> str:
    parts = [texts[span.start : span.stop] for span in _spans(groups)]
    return ", ".join([part[0] if len(part) == 1 else f"{keyword}({', '.join(part)})" for part in parts])


def _spans(groups: Sequence[int]) -> list[range]:
    return [range(end - size, end) for size, end in zip(groups, accumulate(groups))]


def _verify_arguments(body: Region, wanted: list[Type]) -> None:
    found = [argument.type for argument in body.arguments]
    if found != wanted:
        raise IRError(f"expects a region that takes {types_text(wanted)}, found {types_text(found)}")


def _can_reduce(kind: str, type: Type) -> bool:
    if kind in ("addf", "mulf", "maximumf", "minimumf"):
        return isinstance(type, FloatType)
    if kind in ("addi", "muli", "andi", "ori"):
        return isinstance(type, IntegerType)
    if kind in ("maxs", "mins", "maxu", "minu"):
        return isinstance(type, IntegerType) and type.sign == kind[-1]
    return kind == "assign"
