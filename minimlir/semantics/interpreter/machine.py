"""The interpreter: it walks blocks, and asks each op's meaning what to do."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import prod
from typing import Any, Final, NamedTuple

import numpy as np

from minimlir.dialects.func import Func
from minimlir.ir import (
    INDEX,
    Block,
    IntegerType,
    MemRefType,
    Operation,
    Region,
    ShapedType,
    TensorType,
    Type,
    Value,
    VectorType,
    element_type,
)
from minimlir.ir.symbols import lookup_symbol
from minimlir.semantics.interpreter import meanings, nests, packing
from minimlir.semantics.interpreter import work as costs
from minimlir.semantics.interpreter.elementwise import across, strict, work
from minimlir.semantics.interpreter.faults import (
    OutOfSteps,
    Stopped,
    TooLarge,
    Undefined,
    Unsupported,
    require_modest_rank,
    require_shape,
    require_sizes,
)
from minimlir.semantics.interpreter.memory import Buffer, MemRef, elements_of
from minimlir.semantics.interpreter.races import Races
from minimlir.semantics.interpreter.values import POISON, Array, Datum, Indefinite, Unspecified, filled, fits
from minimlir.semantics.interpreter.world import World

DEFAULT_STEPS: Final = 10_000_000
MAX_CALL_DEPTH: Final = 1000
INDEX_BITWIDTHS: Final = (32, 64)
# A step is one scalar op, or this many elements.
_COMPUTED_PER_STEP: Final = 3
_MOVED_PER_STEP: Final = 64
_ARRAY_OVERHEAD: Final = 9
_STEPS_PER_CALL: Final = 4

PreparedOp = Callable[["Machine"], "Outcome"]
Plan = list[tuple[Operation, PreparedOp]]


class Jump(NamedTuple):
    """What the meaning of a branch returns."""

    block: Block
    arguments: list[Datum]


Outcome = Datum | Sequence[Datum] | Jump | None
"""What running an op gives: its result, its results, a jump, or nothing."""


class Program:
    """What several runs of the same, unchanging IR share."""

    def __init__(self) -> None:
        # By the settings of the machine, on which a plan may depend.
        self.plans: dict[tuple[int, bool], dict[Block, Plan]] = {}
        self.cycles: dict[tuple[Region, int, bool], dict[Block, nests.Nest]] = {}
        self.has_hot_nests = False
        self.constants: dict[Operation, Datum] = {}
        self._symbols: dict[Operation, Operation | None] = {}

    def symbol(self, user: Operation, name: str) -> Operation | None:
        if user not in self._symbols:
            self._symbols[user] = lookup_symbol(user, name)
        return self._symbols[user]


class Machine:
    """One run. `run[value]` is what an SSA value holds.

    `is_target` is for the second program of a comparison. Its affine expressions are computed exactly, since
    MLIR reorders them at will; in any other run, one that overflows is undefined.

    `work` limits compiled loops and ops on large arrays, in the unit of `work.py`. With 0, all takes steps.
    """

    def __init__(
        self,
        world: World | None = None,
        vscale: int = 1,
        steps: int = DEFAULT_STEPS,
        program: Program | None = None,
        index_bitwidth: int = INDEX.width,
        is_target: bool = False,
        work: int | None = None,
    ) -> None:
        if index_bitwidth not in INDEX_BITWIDTHS:
            raise ValueError(f"an index has 32 or 64 bits, not {index_bitwidth}")
        self.index_bitwidth = index_bitwidth
        self.is_target = is_target
        self.races = Races()
        self.world = world or World()
        self.vscale = vscale
        self.step_limit = steps
        self.steps = 0
        self.work_limit = steps * costs.PER_STEP * (steps >= nests.TRIAL_STEPS) if work is None else work
        self.work = 0
        # Compiled code would not do what a subclass has prepared.
        self.may_compile = self.work_limit > 0 and type(self).prepare is Machine.prepare
        self.program = program or Program()
        self._plans = self.program.plans.setdefault((index_bitwidth, is_target), {})
        self.values: dict[Value, Datum] = {}
        self.globals: dict[str, MemRef] = {}
        # The mask that a `vector.mask` has put on the op inside it.
        self.masks: dict[Operation, Array] = {}
        # Where each running linalg op is in its loops.
        self.points: dict[Operation | None, Sequence[Datum]] = {}
        # By its `id`, each tensor that was read from a buffer, and that buffer.
        self.homes: dict[int, tuple[Array, Buffer]] = {}
        self.stack: list[Buffer] = []
        # The blocks that compiled code has entered. The checker adds those that are interpreted.
        self.entered: set[Block] = set()
        self._depth = 0

    # Types.

    def resolved(self, type: Type) -> Type:
        """For `index`, the integer type of its width on this machine. Any other type is itself."""
        return IntegerType(self.index_bitwidth) if type is INDEX else type

    def scalar_type(self, value: Value) -> Type:
        return self.resolved(element_type(value.type))

    def fits_index(self, number: int) -> bool:
        return fits(number, self.index_bitwidth)

    # Operands.

    def __getitem__(self, value: Value) -> Any:
        """A `Datum`, of the kind that the type of the value gives."""
        try:
            return self.values[value]
        except KeyError:
            raise Unsupported("a value is used before it is defined") from None

    def all(self, values: Iterable[Value]) -> list[Any]:
        return [self[value] for value in values]

    def index(self, item: Value | int) -> int:
        """An integer that addresses memory, gives a size or steers control, which poison must not do."""
        return item if isinstance(item, int) else self.known(self[item])

    def indices(self, items: Iterable[Value | int]) -> list[int]:
        return [self.index(item) for item in items]

    def numbers(self, values: Iterable[Value]) -> list[Datum]:
        """Integers or poison, to be computed with."""
        return self.all(values)

    def known(self, number: Datum) -> int:
        if type(number) is int:
            return number
        if number is POISON:
            raise Undefined("poison is used as an index, a size or a condition")
        if isinstance(number, Unspecified) and number.is_any:
            raise Undefined("an unspecified value is used as an index or a size")
        raise Unsupported("an index is not a known number")

    def decide(self, condition: Datum) -> bool:
        return condition != 0 if type(condition) is int else not self.equals(condition, 0)

    def equals(self, number: Datum, case: int) -> bool:
        if isinstance(number, Unspecified):
            raise Unsupported("a branch or a mask depends on an unspecified value")
        return self.known(number) == case

    def shaped(self, value: Value) -> Array | MemRef:
        """An array or a memref. Where the type does not give the shape, poison has none."""
        found: Array | MemRef | Indefinite = self[value]
        if found is POISON:
            raise Undefined(f"a '{value.type}' that is poison as a whole is used")
        if type(found) is MemRef:
            if self.races.loops:
                found.buffer.races = self.races
        elif isinstance(found, Indefinite):
            raise Undefined(f"a '{value.type}' that was never initialized is used")
        return found

    def array(self, value: Value) -> Array:
        """The elements of a vector, a tensor or a memref."""
        found = self.shaped(value)
        if isinstance(found, MemRef):
            cost = 2 * costs.BOXED if packing.is_dense(found) else costs.COMPUTED
            # An element that is pieced together from bytes costs more for each of them.
            pieces = 1 if found.lanes or found.element is found.buffer.cell else 4 * found.cells_per_element
            self._spend_on(prod(found.shape) * pieces, _COMPUTED_PER_STEP, cost)
        return elements_of(found)

    def memref(self, value: Value) -> MemRef:
        found = self.shaped(value)
        assert isinstance(found, MemRef)
        if found.element is not found.buffer.cell:
            self.compute(found.cells_per_element + _ARRAY_OVERHEAD)
        return found

    def shape(self, type: ShapedType, dynamic: Iterable[Value | int] = ()) -> tuple[int, ...]:
        """The sizes of a type, given those that it leaves open."""
        if isinstance(type, VectorType):
            return self.reserve([size * self.vscale if scalable else size for size, scalable in type.axes])
        given = iter(self.indices(dynamic))
        shape = tuple([next(given) if size is None else size for size in type.shape])
        require_sizes(shape)
        require_modest_rank(len(shape))
        if isinstance(type, TensorType) and prod(filter(None, shape)) >= 1 << 56:
            raise TooLarge(f"a tensor of shape {list(shape)} is too large")
        return shape

    def poison(self, type: Type) -> Datum:
        has_shape = isinstance(type, VectorType | TensorType) and type.is_static
        return filled(self.shape(type), POISON) if has_shape and isinstance(type, ShapedType) else POISON

    # The step limit.

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self.step_limit:
            raise OutOfSteps(f"the limit of {self.step_limit} steps is reached")

    def spend_work(self, amount: int, elements: int = 0) -> None:
        """Pays before the work is done. `elements` is the size of the largest array that it makes."""
        if elements > costs.MAX_PACKED or self.work + amount > self.work_limit:
            what = f"{elements} elements are too many" if elements else "the loops are too long"
            raise TooLarge(f"{what} for the limit of {self.step_limit} steps")
        self.work += amount

    def compute(self, elements: int) -> None:
        self._spend_on(elements, _COMPUTED_PER_STEP, costs.COMPUTED)

    def afford(self, elements: int, per_step: int = 1) -> None:
        """Refuses work before it is begun, which costs nothing."""
        if elements > costs.MAX_PACKED or self.steps + elements // per_step > self.step_limit:
            limit = f"the limit of {self.step_limit} steps"
            is_large = elements >= costs.BULK
            raise TooLarge(
                f"{elements} elements are too many for {limit}" if is_large else f"{limit} is reached"
            )

    def _spend_on(self, elements: int, per_step: int, cost: int) -> None:
        if elements >= costs.BULK and self.work + elements * cost <= self.work_limit:
            self.spend_work(elements * cost, elements)
        else:
            self.afford(elements, per_step)
            self.steps += elements // per_step

    def reserve(self, shape: Sequence[int]) -> tuple[int, ...]:
        """Pays for an array before it is made."""
        require_sizes(shape)
        require_modest_rank(len(shape))
        self._spend_on(prod(filter(None, shape)), _MOVED_PER_STEP, costs.MOVED)
        return tuple(shape)

    def copy(self, array: Array) -> Array:
        self.reserve(array.shape)
        return array.copy()

    # Control.

    def trips(self, lower: int, upper: int, step: int) -> range:
        if step <= 0:
            raise Undefined(f"the step {step} is not positive", [(step, 1)])
        return range(lower, upper, step)

    def call(self, function: Func, arguments: Sequence[Datum]) -> list[Datum]:
        if not function.body.blocks:
            type = function.function_type
            return self.world.event(self, f"@{function.sym_name}", arguments, type.inputs, type.results)
        if self._depth >= MAX_CALL_DEPTH:
            raise OutOfSteps(f"calls are nested more than {MAX_CALL_DEPTH} deep")
        self.spend(_STEPS_PER_CALL)
        caller, self.values = self.values, {}
        self._depth += 1
        try:
            with self.allocation_scope():
                results = self.region(function.body, arguments)
        except RecursionError:
            raise OutOfSteps("calls and regions are nested too deeply") from None
        self._depth -= 1
        self.values = caller
        return results

    @contextmanager
    def allocation_scope(self) -> Iterator[None]:
        outer, self.stack = self.stack, []
        yield
        for buffer in self.stack:
            buffer.is_freed = True
        self.stack = outer

    def region(self, region: Region, arguments: Sequence[Datum] = ()) -> list[Datum]:
        """Runs a region, and returns the operands of the terminator that leaves it."""
        if not region.blocks:
            return []
        outcome = self._block(region.blocks[0], arguments)
        if type(outcome) is Jump:
            key = region, self.index_bitwidth, self.is_target
            if self.may_compile and key not in self.program.cycles:
                self.program.cycles[key] = nests.cycles_in(region)
            outcome = self._follow(outcome, self.program.cycles[key] if self.may_compile else {}, None)
        return outcome if isinstance(outcome, list) else []

    def _follow(
        self, outcome: Outcome, cycles: dict[Block, nests.Nest], within: nests.Nest | None
    ) -> Outcome:
        """Runs blocks until the region is left, or the cycle that they are `within`."""
        while type(outcome) is Jump and (within is None or outcome.block in within.blocks):
            cycle = cycles.get(outcome.block)
            if cycle is None or cycle is within:
                outcome = self._block(*outcome)
            else:
                interpret = partial(Machine._follow, outcome=outcome, cycles=cycles, within=cycle)
                outcome = cycle.run(self, interpret, outcome.arguments)
        return outcome

    def _block(self, block: Block, arguments: Sequence[Datum]) -> Outcome:
        values = self.values
        outcome: Any = None
        values.update(zip(block.arguments, arguments))
        plan = self._plans.get(block)
        if plan is None:
            plan = self._plans[block] = [(op, self._prepare_or_fail(op)) for op in block.ops]
        op = block.first_op
        try:
            self.spend(len(plan) + 1)
            for op, step in plan:
                outcome = step(self)
                if results := op.results:
                    if type(outcome) is list or type(outcome) is tuple:
                        values.update(zip(results, outcome))
                    else:
                        values[results[0]] = outcome
        except Stopped as stop:
            if stop.location is None and op is not None:
                stop.location = op.location
            raise
        last: Outcome = outcome
        return last

    # Preparing an op, once for all runs.

    def _prepare_or_fail(self, op: Operation) -> PreparedOp:
        """An op that is not supported matters only if it is reached."""
        try:
            step = self.prepare(op)
            return partial(nests.Nest(op).run, interpret=step) if nests.is_nest(op) else step
        except Unsupported as refusal:
            message = refusal.message

        def fail(run: Machine) -> None:
            raise Unsupported(message)

        return fail

    def prepare(self, op: Operation) -> PreparedOp:
        require_modest_rank(max([getattr(type, "rank", 0) for type in op.result_types], default=0))
        function, make_kernel = meanings.find(op)
        if function is not None:
            if any(isinstance(type, TensorType | MemRefType) for type in op.result_types):
                return lambda run: _as_typed(function(op, run), op)
            return lambda run: function(op, run)
        if make_kernel is not None:
            return elementwise_step(op, self.extended(meanings.kernel_of(make_kernel, op, self), op))
        if not op.info.is_registered and op.info.effects:
            name = describe_unknown(op)
            return lambda run: run.unknown(op, name)
        if op.info.is_terminator and not op.successors:
            return lambda run: run.all(op.operands)
        raise Unsupported(f"the meaning of '{op.name}' is not known")

    def extended(self, kernel: meanings.Kernel, op: Operation) -> meanings.Kernel:
        """A function of the op's elements, made fit for poison and for unspecified values."""
        operands, outputs = list(op.operands), list(map(self.scalar_type, op.results))
        if len(operands) != 2 or operands[0] is not operands[1]:
            return strict(kernel, list(map(self.scalar_type, operands)), outputs)

        # An unspecified value is the same on both sides of `%x - %x`.
        def twice(number: Datum) -> Any:
            return kernel(number, number)

        once = meanings.sees_poison(twice) if getattr(kernel, "sees_poison", False) else twice
        extended = strict(once, [self.scalar_type(operands[0])], outputs)
        return lambda number, same: extended(number)

    def unknown(self, op: Operation, name: str) -> Outcome:
        """An op that may do anything. One thing that it may do is to run each of its regions once."""
        world, types = self.world, [operand.type for operand in op.operands]
        results = world.event(self, name, self.all(op.operands), types, op.result_types)
        for region in op.regions:
            if region.blocks:
                arguments = world.event(self, f"entry to {name}", (), (), region.entry.argument_types)
                yielded, last = self.region(region, arguments), region.blocks[-1].last_op
                if len(region.blocks) == 1 and last is not None and last.info.is_terminator:
                    world.event(self, f"exit from {name}", yielded, [v.type for v in last.operands], ())
        if not op.successors:
            return results
        if op.results:
            raise Unsupported(f"{name} is a branch with results")
        block = op.successors[world.choose(len(op.successors))]
        return Jump(block, world.event(self, f"jump of {name}", (), (), block.argument_types))


def describe_unknown(op: Operation) -> str:
    properties = "".join([f" <{each}>" for each in op.properties if each is not None])
    return f'"{op.name}"{properties}' + (f" {op.attributes}" if op.attributes else "")


def elementwise_step(op: Operation, kernel: meanings.Kernel) -> PreparedOp:
    operands, results = list(op.operands), len(op.results)

    def general(run: Machine) -> Any:
        given = run.all(operands)
        if any(each is POISON and isinstance(value.type, ShapedType) for each, value in zip(given, operands)):
            return [POISON] * results
        run.compute(work(given) + _ARRAY_OVERHEAD)
        return across(kernel, *given, results=results)

    if len(operands) != 2 or isinstance(op.results[0].type, ShapedType):
        return general
    lhs, rhs = operands

    def binary(run: Machine) -> Any:
        a, b = run[lhs], run[rhs]
        # The body of a linalg op is run on whole arrays.
        return general(run) if type(a) is np.ndarray or type(b) is np.ndarray else kernel(a, b)

    return binary


def _as_typed(outcome: Any, op: Operation) -> list[Datum]:
    """A result whose sizes or layout belie its type is undefined behaviour."""
    found = list(outcome) if isinstance(outcome, list | tuple) else [outcome]
    for position, (value, type) in enumerate(zip(found, op.result_types)):
        if isinstance(value, MemRef) and isinstance(type, MemRefType):
            found[position] = value.typed(type)
        elif isinstance(value, np.ndarray) and isinstance(type, TensorType):
            require_shape(value.shape, type.shape)
    return found
