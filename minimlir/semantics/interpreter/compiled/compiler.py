"""Walks the ops of a loop nest, and has each write its code."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Final, NamedTuple, TypeVar, cast

from minimlir.analysis.effects import is_pure
from minimlir.dialects import affine, memref, scf, tensor, vector
from minimlir.ir import Block, MemRefType, Operation, Region, ShapedType, TensorType, Type, Value, VectorType
from minimlir.semantics.interpreter import meanings
from minimlir.semantics.interpreter.cells import CELL, PLAIN, pack
from minimlir.semantics.interpreter.compiled.arrays import Arrays
from minimlir.semantics.interpreter.compiled.code import Code, Condition, Word
from minimlir.semantics.interpreter.compiled.values import (
    Declined,
    Held,
    Scalar,
    Strided,
    View,
    from_words,
    static_shape,
    word_count,
)
from minimlir.semantics.interpreter.faults import OutOfSteps, Stopped, Unsupported
from minimlir.semantics.interpreter.machine import Machine, Outcome
from minimlir.semantics.interpreter.meanings import annotated_ops, is_built_in
from minimlir.semantics.interpreter.ops.tensor import insert_slice
from minimlir.semantics.interpreter.values import Datum, boxed

Emitter = Callable[[Any, "Compiler"], Any]
EmitterT = TypeVar("EmitterT", bound=Emitter)
Action = Callable[[Machine, list[Datum]], Any]

EMITTERS: Final[dict[Any, Emitter]] = {}
_MAX_LINES: Final = 60_000
# Ops that touch memory, but whose meanings need no cell of it.
_BOOKKEEPING: Final = (memref.Allocation, memref.Dealloc, memref.GetGlobal)
# Ops that run at most one of their regions, once.
_CONDITIONALS: Final = (scf.If, affine.If, scf.IndexSwitch, vector.Mask)


def emitter(function: EmitterT) -> EmitterT:
    """Makes `f(op, compiler)` write the code of the ops that the annotation of `op` names.

    It returns as a meaning does, or `NotImplemented` to have the code call the meaning.
    """
    EMITTERS.update(dict.fromkeys(annotated_ops(function), function))
    return function


class Site(NamedTuple):
    """A place where the code hands values to Python. With no action, it asks for so many cells."""

    op: Operation | None
    inputs: Sequence[Type]
    action: Action | None
    outputs: Sequence[Type] = ()


def listed(outcome: Any) -> list[Any]:
    return [] if outcome is None else list(outcome) if type(outcome) in (list, tuple) else [outcome]


def interpreting(op: Operation, inputs: Sequence[Value], run: Machine) -> Action:
    # A forall applies its insertions itself, so they have no meaning of their own.
    step = (
        partial(insert_slice, cast(Any, op))
        if isinstance(op, tensor.ParallelInsertSlice)
        else run.prepare(op)
    )

    def interpret(run: Machine, given: list[Datum]) -> list[Datum]:
        run.values = dict(zip(inputs, given))
        return listed(step(run))

    return interpret


class Compiler:
    """`compiler[value]` is what an SSA value holds. Of `run` it uses only the settings."""

    def __init__(self, run: Machine) -> None:
        self.run, self.code = run, Code()
        self.arrays = Arrays(self)
        self.values: dict[Value, Held] = {}
        self.sites: list[Site] = []
        self.constants: list[Operation] = []
        """Ops without operands. Their results are sent to the code after the values that it captures."""
        self.masks: dict[Operation, Strided] = {}
        self.points: dict[Operation | None, Sequence[Word]] = {}
        self.callees: list[Operation] = []
        self.marks: dict[Block, int] = {}
        """For each block, the scratch cell that is set when it is entered."""
        self.reaches_beyond_views = False
        self.op: Operation | None = None
        self._replay: str | None = None
        self._replays: list[tuple[str, int, list[Word]]] = []

    def text(self) -> str:
        for label, site, words in self._replays:
            self.code.start(label)
            self.code.send(words)
            self.code.leave(site)
        return self.code.text()

    # Operands.

    def __getitem__(self, value: Value) -> Held:
        if value not in self.values:
            raise Declined("a value that is used before it is defined")
        return self.values[value]

    def all(self, values: Iterable[Value]) -> list[Held]:
        return [self[value] for value in values]

    def known(self, scalar: Scalar) -> Word:
        self.require(self.code.compare("eq", scalar.state, PLAIN))
        return scalar.bits

    def index(self, item: Value | int) -> Word:
        return item if isinstance(item, int) else self.known(self[item])

    def indices(self, items: Iterable[Value | int]) -> list[Word]:
        return [self.index(item) for item in items]

    def decide(self, scalar: Scalar) -> Condition:
        return self.code.compare("ne", self.known(scalar), 0)

    def shape(self, type: Any, dynamic: Iterable[Value | int] = ()) -> list[Word]:
        given = iter(self.indices(dynamic))
        return [next(given) if size is None else size for size in static_shape(type, self.run.vscale)]

    def constant(self, element: Datum, type: Type) -> Scalar:
        boxes: list[Datum] = []
        cell = pack(boxed(element), type, boxes)
        if boxes:
            raise Declined("a constant that is no number")
        return Scalar(int(cell["bits"]), int(cell["state"]))

    # Ownership.

    def is_last_use(self, value: Value, op: Operation) -> bool:
        """Whether nothing can read the value once the op has run, not even that op again."""
        users = value.users
        if sum(operand is value for operand in op.operands) > 1:
            return False
        users = [user for user in users if user is not op]
        if any(op.contains(user) for user in users):
            return False
        while True:
            block = op.parent_block
            inside = {user: ancestor_in(block, user) for user in users}
            if any(ancestor is not None and not ancestor.is_before(op) for ancestor in inside.values()):
                return False
            users = [user for user, ancestor in inside.items() if ancestor is None]
            if block is value.parent_block:
                return not users
            parent = op.parent_op
            if not isinstance(parent, _CONDITIONALS):
                return False
            op, users = parent, [user for user in users if not parent.contains(user)]

    def writable(self, value: Value, op: Operation) -> Strided:
        """The array itself if the op may overwrite it, or else a copy."""
        array: Strided = self[value]
        return array if array.is_owned and self.is_last_use(value, op) else self.arrays.copied(array)

    def taken(self, value: Value, op: Operation) -> Strided:
        """The array for a result that has the same elements: itself, unless a later user may overwrite it."""
        array: Strided = self[value]
        return self.writable(value, op) if array.is_owned else array

    # Python's part.

    def site(self, inputs: Sequence[Type], action: Action | None, outputs: Sequence[Type] = ()) -> int:
        self.sites.append(Site(self.op, inputs, action, outputs))
        return len(self.sites) - 1

    def rebuilt(self, type: Type, words: Sequence[Word]) -> Held:
        return from_words(type, words, self.run.vscale)

    def receive(self, types: Sequence[Type]) -> list[Held]:
        counts = list(map(word_count, types))
        words = iter(self.code.receive(sum(counts)))
        parts = [[next(words) for _ in range(count)] for count in counts]
        return list(map(self.rebuilt, types, parts))

    def ask(
        self, action: Action, given: Sequence[Held], inputs: Sequence[Type], outputs: Sequence[Type]
    ) -> list[Held]:
        self.code.send([word for each in given for word in each.words])
        self.code.call_back(self.site(inputs, action, outputs))
        return self.receive(outputs)

    def allocate(self, count: Word) -> Word:
        self.code.send([count])
        self.code.call_back(self.site((), None))
        return self.code.receive(1)[0]

    def finish(self, action: Action, given: Sequence[Held], types: Sequence[Type]) -> None:
        """Leaves the code. The action gives the outcome of the nest."""
        self.code.send([word for each in given for word in each.words])
        self.code.leave(self.site(types, action))

    def require(self, condition: Condition) -> None:
        """Where it does not hold, the op's meaning is run to name the fault. Without one, it declines."""
        if condition is True:
            return
        if self._replay is None:
            assert self.op is not None
            op = self.op.parent_op if self.op in self.masks else self.op
            assert op is not None
            inputs = [*op.operands, *self.op.operands]
            site = self.site([value.type for value in inputs], _replaying(op, inputs, self.run))
            self._replay = self.code.label()
            self._replays.append((self._replay, site, [w for each in self.all(inputs) for w in each.words]))
        self.code.guard(condition, self._replay)

    def decline_unless(self, condition: Condition) -> None:
        self.code.guard(condition, "declined")

    def fail_if(self, condition: Condition, fault: Callable[[], Stopped]) -> None:
        def fail(run: Machine, given: list[Datum]) -> None:
            raise fault()

        self._replays.append((label := self.code.label(), self.site((), fail), []))
        self.code.guard(self.code.negated(condition), label)

    # Ops.

    def capture(self, captured: Sequence[Value], ops: Iterable[Operation]) -> None:
        """Receives what the nest uses. Scalar constants are written into the code."""
        producers = [value.producer for value in captured if value.producer is not None]
        sources = [op for op in dict.fromkeys(ops) if _is_constant(op)]
        self.constants = [op for op in sources if isinstance(op.results[0].type, ShapedType)]
        inputs = [*captured, *[op.results[0] for op in self.constants]]
        self.values.update(zip(inputs, self.receive([value.type for value in inputs])))
        for op in [*sources, *filter(_is_constant, producers)]:
            if not isinstance(type := op.results[0].type, ShapedType):
                word_count(type)
                self.values[op.results[0]] = self.constant(listed(self._prepared(op)(self.run))[0], type)

    def _prepared(self, op: Operation) -> Callable[[Machine], Outcome]:
        try:
            return self.run.prepare(op)
        except Unsupported as refusal:
            raise Declined(refusal.message) from None

    def body(self, block: Block, arguments: Sequence[Held] = ()) -> Operation:
        """Writes all of a block but its terminator, which it returns."""
        self.values.update(zip(block.arguments, arguments))
        if block not in self.marks:
            self.marks[block] = self.arrays.scratch_cells
            self.arrays.scratch_cells += 1
        self.code.store(1, self.code.scratch, self.marks[block] * CELL.itemsize)
        *ops, terminator = block.ops
        if not terminator.info.is_terminator:
            raise Declined("a block without a terminator")
        for op in ops:
            if not _is_constant(op):
                self.emit(op)
        return terminator

    def region(self, region: Region, arguments: Sequence[Held] = ()) -> list[Held]:
        """For a region of one block."""
        return self.all(self.body(region.entry, arguments).operands) if region.blocks else []

    def within(self, op: Operation, write: Callable[[], Any]) -> Any:
        """Faults in the code that `write` writes are this op's."""
        outer, self.op, self._replay = (self.op, self._replay), op, None
        outcome = write()
        self.op, self._replay = outer
        return outcome

    def emit(self, op: Operation) -> list[Held]:
        if len(self.code.lines) > _MAX_LINES:
            raise Declined("so much code")
        for type in op.result_types:
            word_count(type)
        self._prepared(op)
        results: list[Held] = self.within(
            op, lambda: list(map(self.typed, self._results(op), op.result_types))
        )
        self.values.update(zip(op.results, results))
        return results

    def _results(self, op: Operation) -> list[Held]:
        if is_built_in(op):
            for kind in type(op).__mro__:
                if kind in EMITTERS and (outcome := EMITTERS[kind](op, self)) is not NotImplemented:
                    return listed(outcome)
        if meanings.find(op)[1] is not None:
            return listed(EMITTERS["elementwise"](op, self))
        types = [value.type for value in op.operands]
        has_memrefs = any(isinstance(type, MemRefType) for type in [*types, *op.result_types])
        is_plain = not (has_memrefs or op.regions or op in self.masks) and is_pure(op) and is_built_in(op)
        if not is_plain and not isinstance(op, _BOOKKEEPING):
            raise Declined(f"'{op.name}'")
        return self.ask(
            interpreting(op, op.operands, self.run), self.all(op.operands), types, op.result_types
        )

    def typed(self, held: Held, type: Type) -> Held:
        """As `MemRef.typed` does, for tensors too. Only a tensor is ever overwritten."""
        if isinstance(held, Scalar):
            return held
        assert isinstance(type, TensorType | VectorType | MemRefType)
        code, found = self.code, self.rebuilt(type, held.words)
        self.require(code.equal(held.shape, found.shape))
        if isinstance(held, Strided):
            if held.is_owned and isinstance(type, TensorType):
                return replace(found, strides=self.arrays.row_major(found.shape), is_owned=True)
            return found
        assert isinstance(held, View) and isinstance(type, MemRefType)
        wanted = self.arrays.row_major(found.shape) if type.layout is None else found.strides
        fits = [
            code.any([code.compare("eq", old, new), code.compare("eq", size, 1)])
            for size, old, new in zip(found.shape, held.strides, wanted)
        ]
        is_empty = code.any([code.compare("eq", size, 0) for size in found.shape])
        self.require(code.any([is_empty, code.all([*fits, code.compare("eq", held.offset, found.offset)])]))
        self.arrays.require_modest(found.words[2:])
        return found


def _is_constant(op: Operation) -> bool:
    if op.operands or op.regions or len(op.results) != 1 or isinstance(op.results[0].type, MemRefType):
        return False
    is_fixed = (tensor.Empty, vector.ConstantMask, vector.Step, vector.VScale)
    return op.info.is_constant or isinstance(op, is_fixed)


def ancestor_in(block: Block | None, op: Operation | None) -> Operation | None:
    while op is not None and op.parent_block is not block:
        op = op.parent_op
    return op


def _replaying(op: Operation, inputs: Sequence[Value], run: Machine) -> Action:
    interpret = interpreting(op, inputs, run)

    def replay(run: Machine, given: list[Datum]) -> None:
        # Memory is as it was before the nest, so only the checks that precede a region may run.
        if op.regions and not isinstance(op, vector.Mask):
            run.step_limit = 0
        with suppress(OutOfSteps):
            interpret(run, given)
        raise Declined(f"an unusual case of '{op.name}'")

    return replay
