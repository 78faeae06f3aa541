"""Decides whether a loop nest is interpreted or compiled.

A nest is first interpreted on trial. If that takes long, all that it did is undone, and its compiled form
runs from the start. So a short loop never pays for a compiler.
"""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any, Final, NoReturn

from minimlir.analysis.dominance import DominatorTree, reachable
from minimlir.ir import Block, Operation, Region, ShapedType, Value
from minimlir.semantics.interpreter import work
from minimlir.semantics.interpreter.faults import OutOfSteps
from minimlir.semantics.interpreter.memory import MemRef
from minimlir.semantics.interpreter.values import Datum
from minimlir.semantics.interpreter.world import World

if TYPE_CHECKING:
    from minimlir.semantics.interpreter.compiled.nest import CompiledNest
    from minimlir.semantics.interpreter.machine import Machine, Outcome

TRIAL_STEPS = 20_000
"""Interpreting so many takes about as long as loading the compiler."""
_IMPATIENCE: Final = 8
"""Once it is loaded, trials are so many times shorter."""
_LARGE: Final = 1 << 15


def is_nest(op: Operation) -> bool:
    """Whether an op may do much work by itself."""
    if op.regions:
        return op.info.is_registered and not op.name.endswith((".if", ".mask"))
    types = [type for value in op.operands[:1] if isinstance(type := value.type, ShapedType)]
    is_large = any(type.is_static and type.element_count >= _LARGE for type in types)
    return is_large and (op.info.dialect in ("arith", "math") or op.name == "memref.copy")


def cycles_in(region: Region) -> "dict[Block, Nest]":
    """The natural loop that each block is the header of."""
    order, bodies = reachable(region), dict[Block, set[Block]]()
    position = {block: at for at, block in enumerate(order)}
    edges = [(b, header) for b in order for header in b.successors if position[header] <= position[b]]
    tree = DominatorTree(region) if edges else None
    for latch, header in edges:
        if tree is not None and (latch is header or tree.dominates(header, latch)):
            body, pending = bodies.setdefault(header, {header}), [latch]
            while pending:
                if (block := pending.pop()) not in body and block in position:
                    body.add(block)
                    pending += block.predecessors
    return {header: Nest(sorted(body, key=position.__getitem__)) for header, body in bodies.items()}


class _Irrevocable(Exception):
    """The nest is about to do something that cannot be undone."""


class _Sealed(World):
    def __init__(self, world: World) -> None:
        self._world, self.is_observed = world, world.is_observed

    def __getattr__(self, name: str) -> Any:
        return getattr(self._world, name)

    def contents(self, *arguments: Any) -> Any:
        return self._world.contents(*arguments)

    def _refuse(self, *arguments: Any, **named: Any) -> NoReturn:
        raise _Irrevocable

    print = event = choose = _refuse


class _Checkpoint:
    def __init__(self, captured: Sequence[Value], arguments: Sequence[Datum], run: "Machine") -> None:
        self._run, self._fields = run, dict(vars(run))
        self._lists = dict(run.globals), list(run.stack), list(run.races.loops)
        held = [*[run.values.get(value) for value in captured], *arguments, *run.globals.values()]
        buffers = {view.buffer for view in held if isinstance(view, MemRef)}
        self._buffers = [(buffer, dict(vars(buffer)), copy(buffer.written)) for buffer in buffers]

    def restore(self) -> None:
        run, spent = self._run, self._run.work
        vars(run).update(self._fields, work=spent, globals=dict(self._lists[0]))
        run.stack[:], run.races = self._lists[1], type(run.races)()
        for buffer, fields, written in self._buffers:
            vars(buffer).update(fields, written=copy(written), races=None)


class Nest:
    """An op, or the blocks of a cycle with its header first."""

    def __init__(self, root: Operation | Sequence[Block]) -> None:
        self.root = root
        self.blocks = frozenset(() if isinstance(root, Operation) else root)
        self.is_hot = False
        self.is_interpreted = False
        self._compiled: dict[tuple[int, bool], CompiledNest] = {}

    @cached_property
    def captured(self) -> list[Value]:
        """The values from outside that it uses."""
        tops = [self.root] if isinstance(self.root, Operation) else [op for b in self.root for op in b.ops]
        ops = [op for top in tops for op in top.walk()]
        blocks = [*self.blocks, *[block for op in ops for region in op.regions for block in region.blocks]]
        defined = {*[v for op in ops for v in op.results], *[v for block in blocks for v in block.arguments]}
        return [
            value for value in dict.fromkeys(v for op in ops for v in op.operands) if value not in defined
        ]

    def run(
        self, run: "Machine", interpret: Callable[["Machine"], "Outcome"], arguments: Sequence[Datum] = ()
    ) -> "Outcome":
        if self.is_interpreted or not run.may_compile or run.races.is_active:
            return interpret(run)
        checkpoint = _Checkpoint(self.captured, arguments, run)
        if not self.is_hot:
            try:
                return _on_trial(interpret, run)
            except _Irrevocable:
                self.is_interpreted = True
            except OutOfSteps:
                self.is_hot = run.program.has_hot_nests = True
            checkpoint.restore()
        if self.is_hot:
            from minimlir.semantics.interpreter.compiled.nest import Declined

            try:
                compiled = self._compile(run)
            except Declined:
                self.is_interpreted = True
            else:
                try:
                    return compiled.run(run, arguments)
                except Declined:
                    checkpoint.restore()
        return interpret(run)

    def _compile(self, run: "Machine") -> "CompiledNest":
        from minimlir.semantics.interpreter.compiled.nest import CompiledNest

        key = run.vscale, run.world.is_observed
        if key not in self._compiled:
            compiled = CompiledNest(self.root, self.captured, run)
            run.spend_work(compiled.cost)
            self._compiled[key] = compiled
        return self._compiled[key]


def _on_trial(interpret: Callable[["Machine"], "Outcome"], run: "Machine") -> "Outcome":
    """Some steps are always left over, for what comes between the nests."""
    outer = run.world, run.step_limit, run.work_limit
    run.world, run.may_compile = _Sealed(run.world), False
    steps = TRIAL_STEPS // (_IMPATIENCE if run.program.has_hot_nests else 1)
    run.step_limit = min(run.steps + steps, run.step_limit - run.step_limit // 8)
    run.work_limit = min(run.work + steps * work.PER_STEP // 4, run.work_limit)
    try:
        return interpret(run)
    finally:
        (run.world, run.step_limit, run.work_limit), run.may_compile = outer, True
