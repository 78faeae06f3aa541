"""Loop nests whose iterations run in any order, and the terminators that combine what they compute."""

from collections.abc import Sequence
from typing import Any

from minimlir.dialects.scf.structure import (
    Structured,
    bind,
    require_arguments,
    require_passed,
    require_terminator,
    types_of,
)
from minimlir.dialects.shaped import DestinationStyle
from minimlir.ir import (
    INDEX,
    ArrayAttr,
    Block,
    CarriedValue,
    DialectAttr,
    IndexType,
    IRError,
    LoopCounter,
    LoopLikeOpInterface,
    Mixed,
    Op,
    Operation,
    Region,
    Results,
    TensorType,
    Type,
    Value,
    constant_int,
    mixed,
    region,
    same_as,
    same_index,
)
from minimlir.ir.traits import AllocationScope, GraphRegions, NoTerminator, Pure, RecursiveEffects, Terminator
from minimlir.ir.types import result_types_text
from minimlir.syntax import Draft, Writer
from minimlir.syntax.draft import set_types

_INSERTION = "tensor.parallel_insert_slice"
_MAPPING_MASK = "gpu.mask"


class Parallel(Structured, LoopLikeOpInterface, name="scf.parallel", traits=[AllocationScope]):
    """Runs its body for each point of a grid, and reduces what the iterations pass to `scf.reduce`."""

    lower_bounds: Sequence[Value[IndexType]]
    upper_bounds: Sequence[Value[IndexType]]
    steps: Sequence[Value[IndexType]]
    inits: Sequence[Value]
    body: Region = region(terminator="scf.reduce")
    outputs = Results(type=same_as("inits"))

    syntax = "{parallel_header} {structured_body} {attrs}"
    is_parallel = True

    @property
    def induction_variables(self) -> list[Value]:
        return self.body.arguments

    def loop_counters(self) -> Sequence[LoopCounter]:
        return _counters(self)

    @classmethod
    def read_parallel_header(
        cls,
        draft: Draft,
        counters: list[Value],
        lower: list[Value],
        upper: list[Value],
        steps: list[Value],
        inits: list[Value] | None,
        types: list[Type] | None,
    ) -> None:
        _read_grid(draft, counters, lower, upper, steps)
        set_types(inits or [], types or [])
        draft["inits"] = inits or []

    def write_parallel_header(self, out: Writer) -> str:
        text = f"({out.names(self.induction_variables)}) {_write_grid(self, out)}"
        if self.results:
            text += f" init ({out.names(self.inits)}) -> {result_types_text(self.result_types, out.show)}"
        return text

    def verify(self) -> None:
        _verify_grid(self)
        if not self.steps:
            raise IRError("expects at least one induction variable")

    def verify_in_context(self) -> None:
        for step in map(constant_int, self.steps):
            if step is not None and step <= 0:
                raise IRError(f"expects positive steps, found {step}")
        require_arguments(self.body, types_of(self.steps))
        terminator = require_terminator(self.body, Reduce)
        require_passed(terminator, terminator.operands, self.result_types)


class Reduce(Op, name="scf.reduce", traits=[RecursiveEffects, Terminator]):
    """Ends an iteration of `scf.parallel`. Each value is combined with those of the others by its region."""

    values: Sequence[Value] = ()
    reducers: Sequence[Region] = region(default=None)

    syntax = "{?({values} : {values.type})?}{reducers} {attrs}"
    parents = ("scf.parallel",)

    @classmethod
    def read_reducers(cls, draft: Draft, regions: list[Region] | None) -> None:
        draft["reducers"] = regions or []

    def write_reducers(self, out: Writer) -> str:
        return " " + ", ".join([out.region(reducer) for reducer in self.regions])

    def verify_in_context(self) -> None:
        if len(self.regions) != len(self.operands):
            raise IRError(
                f"expects one region for each of its {len(self.operands)} values, found {len(self.regions)}"
            )
        for position, (value, reducer) in enumerate(zip(self.operands, self.regions)):
            noun = f"region {position}"
            require_arguments(reducer, [value.type] * 2, noun)
            terminator = require_terminator(reducer, ReduceReturn, noun)
            require_passed(terminator, terminator.operands, [value.type])


class ReduceReturn(Op, name="scf.reduce.return", traits=[Pure, Terminator]):
    """The combination of two values of a reduction."""

    value: Value

    syntax = "{value} {attrs} : {value.type}"
    parents = ("scf.reduce",)


class Forall(Structured, DestinationStyle, LoopLikeOpInterface, name="scf.forall", traits=[AllocationScope]):
    """Runs its body for each point of a grid. The iterations write slices of the `shared` tensors."""

    lower_bounds: Mixed = mixed("staticLowerBound")
    upper_bounds: Mixed = mixed("staticUpperBound")
    steps: Mixed = mixed("staticStep")
    shared: Sequence[Value[TensorType]]
    body: Region = region(terminator="scf.forall.in_parallel")
    mapping: ArrayAttr | None = None
    outputs = Results(type=same_as("shared"))

    syntax = "{forall_header(lower_bounds, upper_bounds, steps)} {structured_body} {attrs}"
    init_field = "shared"
    is_parallel = True

    @property
    def induction_variables(self) -> list[Value]:
        return self.body.arguments[: len(self.steps)]

    @property
    def carried(self) -> list[Value]:
        """The arguments of the body that stand for the `shared` tensors."""
        return self.body.arguments[len(self.steps) :]

    @property
    def insertions(self) -> list[Operation]:
        """The ops in the terminator, which write slices; the second operand of each is its destination."""
        return self.body.entry.terminator.regions[0].entry.ops

    def loop_counters(self) -> Sequence[LoopCounter]:
        return _counters(self)

    def carried_values(self) -> Sequence[CarriedValue]:
        parts = zip(self.shared, self.carried, self.results)
        return [CarriedValue(init, argument, None, result) for init, argument, result in parts]

    @classmethod
    def read_forall_header(
        cls, draft: Draft, counters: list[Value], bounds: list[Any], shared: list[Any] | None
    ) -> None:
        if len(bounds) == 1:
            bounds = [[0] * len(counters), bounds[0], [1] * len(counters)]
        _read_grid(draft, counters, *bounds)
        draft["shared"] = [] if shared is None else bind(*shared)

    def write_forall_header(self, out: Writer) -> str:
        is_normalized = all(same_index(lower, 0) for lower in self.lower_bounds) and all(
            same_index(step, 1) for step in self.steps
        )
        grid = f"in ({out.mixed(self.upper_bounds)})" if is_normalized else _write_grid(self, out)
        text = f"({out.names(self.induction_variables)}) {grid}"
        if self.results:
            text += f" shared_outs{out.assignments(self.carried, self.shared)} -> ({out.types(self.results)})"
        return text

    def write_structured_body(self, out: Writer) -> str:
        terminator = self.body.entry.terminator
        is_shown = bool(self.results) or terminator.regions[0].entry.first_op is not None
        return out.region(self.body, arguments=False, terminator=is_shown)

    def complete(self) -> None:
        terminator = self.body.entry.last_op
        if isinstance(terminator, InParallel):
            terminator.complete()

    def verify(self) -> None:
        _verify_grid(self)
        if self.mapping is not None and self.mapping.elements:
            _verify_mapping(self.mapping, len(self.steps))

    def verify_in_context(self) -> None:
        require_arguments(self.body, [*[INDEX] * len(self.steps), *self.result_types])
        require_terminator(self.body, InParallel)
        carried = set(self.carried)
        for insertion in self.insertions:
            if insertion.name != _INSERTION:
                raise IRError(
                    f"expects only '{_INSERTION}' in its terminator, found '{insertion.name}'",
                    notes=[(insertion.location, "it is here")],
                )
            if insertion.operands[1] not in carried:
                raise IRError(
                    "expects its terminator to insert only into the arguments of 'shared_outs'",
                    notes=[(insertion.location, "this inserts into another tensor")],
                )


class InParallel(Op, name="scf.forall.in_parallel", traits=[GraphRegions, NoTerminator, Pure, Terminator]):
    """Ends an iteration of `scf.forall` with the slices that it writes."""

    body: Region = region(default=None)

    syntax = "{body} {attrs}"
    parents = ("scf.forall",)

    def complete(self) -> None:
        if not self.body.blocks:
            self.body.append(Block())


def _counters(op: Parallel | Forall) -> list[LoopCounter]:
    grid = zip(op.body.arguments, op.lower_bounds, op.upper_bounds, op.steps)
    return [LoopCounter(*axis) for axis in grid]


def _read_grid(draft: Draft, counters: list[Value], lower: Mixed, upper: Mixed, steps: Mixed) -> None:
    for field, items in ("lower_bounds", lower), ("upper_bounds", upper), ("steps", steps):
        if len(items) != len(counters):
            noun = field.replace("_", " ")
            raise IRError(f"has {len(counters)} induction variables, but {len(items)} {noun}")
        draft[field] = items
    for counter in counters:
        counter.type = INDEX


def _write_grid(op: Parallel | Forall, out: Writer) -> str:
    return f"= ({out.mixed(op.lower_bounds)}) to ({out.mixed(op.upper_bounds)}) step ({out.mixed(op.steps)})"


def _verify_mapping(mapping: ArrayAttr, rank: int) -> None:
    units: list[DialectAttr] = []
    for element in mapping.elements:
        if not isinstance(element, DialectAttr):
            raise IRError(f"expects its mapping to name processing units, found {element}")
        if element.name != _MAPPING_MASK:
            units.append(element)
    if len(units) != rank:
        raise IRError(f"expects a mapping for each of its {rank} axes, found {len(units)}")
    masks = len(mapping.elements) - rank
    if masks > 1:
        raise IRError(f"expects at most one mask in its mapping, found {masks}")
    if masks and units and "linear_dim" not in units[0].body:
        raise IRError(f"expects a linear mapping beside a mask, found {units[0]}")


def _verify_grid(op: Parallel | Forall) -> None:
    counts = len(op.lower_bounds), len(op.upper_bounds), len(op.steps)
    if len(set(counts)) > 1:
        raise IRError(
            "expects as many lower bounds as upper bounds and steps, found {}, {} and {}".format(*counts)
        )
