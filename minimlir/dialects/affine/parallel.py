"""The loop nest whose iterations run in any order."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from minimlir.dialects.affine.control import YIELD, Limit, verify_arguments
from minimlir.dialects.affine.scope import AffineLoop, verify_inputs
from minimlir.dialects.affine.subscripts import (
    SubscriptReader,
    verify_input_count,
    write_subscripts,
)
from minimlir.ir import (
    I32,
    INDEX,
    AffineMap,
    DenseAttr,
    FloatType,
    IndexType,
    IntegerType,
    IRError,
    LoopCounter,
    LoopLikeOpInterface,
    Op,
    Region,
    Results,
    TensorType,
    Type,
    Value,
    prop,
    region,
)
from minimlir.ir.codecs import INT64, ArrayOf, AttributeOf, Codec, Converted, Numbered
from minimlir.ir.traits import AllocationScope, RecursiveEffects, RecursivelySpeculatable
from minimlir.syntax import Draft, Writer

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


class Parallel(
    Op,
    LoopLikeOpInterface,
    name="affine.parallel",
    traits=[AffineLoop, AllocationScope, RecursiveEffects, RecursivelySpeculatable],
):
    """A nest of loops whose iterations may run in any order. Each result reduces a yielded value.

    Each map holds the bounds of all loops; the groups say how many results belong to each.
    """

    lower_map: AffineMap = prop(key="lowerBoundsMap")
    lower_groups: tuple[int, ...] = prop(_GROUPS, key="lowerBoundsGroups")
    upper_map: AffineMap = prop(key="upperBoundsMap")
    upper_groups: tuple[int, ...] = prop(_GROUPS, key="upperBoundsGroups")
    inputs: Sequence[Value[IndexType]]
    steps: tuple[int, ...] = prop(ArrayOf(INT64))
    reductions: tuple[str, ...] = prop(ArrayOf(_REDUCTIONS))
    body: Region = region(terminator=YIELD)
    outputs = Results()

    syntax = (
        "{affine_band(lower_map, lower_groups, upper_map, upper_groups, steps)}"
        " {?{affine_reductions(reductions)}?} {?{affine_band_results}?} {affine_band_body} {attrs}"
    )
    is_parallel = True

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

    def loop_counters(self) -> Sequence[LoopCounter]:
        counters = zip(self.body.arguments, self.steps)
        return [LoopCounter(value, *self.limits_of(value.index), step) for value, step in counters]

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
        verify_arguments(self.body, [INDEX] * len(self.steps))
        for map, inputs in self.lower, self.upper:
            verify_inputs(self, inputs, map.num_dims)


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


def _can_reduce(kind: str, type: Type) -> bool:
    if kind in ("addf", "mulf", "maximumf", "minimumf", "maxnumf", "minnumf"):
        return isinstance(type, FloatType)
    if kind in ("addi", "muli", "andi", "ori", "xori"):
        return isinstance(type, IntegerType)
    if kind in ("maxs", "mins", "maxu", "minu"):
        return isinstance(type, IntegerType) and type.sign == kind[-1]
    return kind == "assign"
