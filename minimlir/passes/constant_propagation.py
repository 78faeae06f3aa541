"""Which values are constant on all paths that can run. It starts by hoping so, as Wegman and Zadeck do.

A value is absent from `states` while nothing that defines it has run, and `None` once it is seen to vary.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from minimlir.analysis.flows import passed_by
from minimlir.analysis.symbol_uses import SymbolUses, is_hidden
from minimlir.ir import (
    Attribute,
    Block,
    BranchOpInterface,
    CallableOpInterface,
    CallOpInterface,
    Operation,
    Region,
    RegionBranchOpInterface,
    Value,
)
from minimlir.rewrite.constants import constant_op
from minimlir.rewrite.rewriter import folded_results
from minimlir.rewrite.rule import EXTRAS
from minimlir.rewrite.ruleset import RuleSet


class Constant(NamedTuple):
    attribute: Attribute
    dialect: str
    """That of the op that first gave it, which picks the op to stand for it."""


def find_constants(root: Operation) -> dict[Value, Constant]:
    solver = _Solver(root)
    solver.solve()
    return {value: state for value, state in solver.states.items() if state is not None}


def _only_called(root: Operation) -> set[Operation]:
    """The callables that only the calls in `root` can run."""
    ops = root.walk()
    hidden = {op for op in ops if isinstance(op, CallableOpInterface) and is_hidden(op, root)}
    uses = SymbolUses()
    for op in ops if hidden else ():
        if not op.info.is_registered and len(op.regions) == 1:  # It may be a symbol table.
            return set()
        mentioned = uses.used_by(op)
        if isinstance(op, CallOpInterface) and (callee := op.resolve_callable()) in mentioned:
            mentioned.remove(callee)
        hidden.difference_update(mentioned)
    return set(hidden)


class _Solver:
    def __init__(self, root: Operation) -> None:
        self.root = root
        self.rules = RuleSet(disabled=[EXTRAS], canonical=False)
        self.only_called = _only_called(root)
        self.states: dict[Value, Constant | None] = {}
        self.live: set[Block] = set()
        # Beside its users, the ops to look at again if a value changes, or if a callable returns.
        self.watchers: defaultdict[Value | Operation, dict[Operation, None]] = defaultdict(dict)
        self.reached_returns: defaultdict[Operation, dict[Operation, None]] = defaultdict(dict)
        self.queue: deque[Operation] = deque()
        self.queued: set[Operation] = set()

    def solve(self) -> None:
        self._enter_all(self.root)
        while self.queue:
            op = self.queue.popleft()
            self.queued.remove(op)
            if op.parent_block in self.live:
                self._visit(op)

    def _push(self, ops: Iterable[Operation]) -> None:
        for op in ops:
            if op not in self.queued:
                self.queued.add(op)
                self.queue.append(op)

    def _known(self, value: Value) -> Attribute | None:
        state = self.states.get(value)
        return None if state is None else state.attribute

    def _join(self, value: Value, state: Constant | None) -> None:
        if value in self.states:
            old = self.states[value]
            if old is None or (state is not None and state.attribute is old.attribute):
                return
            state = None
        self.states[value] = state
        self._push([*reversed(value.users), *self.watchers.get(value, ())])

    def _pass(self, sent: Sequence[Value], inputs: Sequence[Value], receivers: Sequence[Value]) -> None:
        """`inputs` get what is `sent`, and nothing is known of the other `receivers`."""
        for source, target in zip(sent, inputs):
            if source in self.states:
                self._join(target, self.states[source] if source.type is target.type else None)
        filled = set(inputs[: len(sent)])
        for value in receivers:
            if value not in filled:
                self._join(value, None)

    def _enter(self, block: Block, sent: Sequence[Value] = (), inputs: Sequence[Value] | None = None) -> None:
        if block not in self.live:
            self.live.add(block)
            self._push(block.ops)
        self._pass(sent, block.arguments if inputs is None else inputs, block.arguments)

    def _enter_all(self, op: Operation) -> None:
        for region in op.regions:
            if region.blocks:
                self._enter(region.entry)

    def _visit(self, op: Operation) -> None:
        is_ready = all(value in self.states for value in op.operands)
        if isinstance(op, RegionBranchOpInterface):
            if is_ready:
                self._branch(op, op, None)
        elif isinstance(op, CallOpInterface):
            self._call(op)
        elif op.regions:
            if op not in self.only_called:
                self._enter_all(op)
            self._pass((), (), op.results)
        elif is_ready and op.results:
            self._evaluate(op)
        if is_ready and op.next_op is None:
            self._leave_block(op)

    def _leave_block(self, op: Operation) -> None:
        owner, region = op.parent_op, op.parent_region
        assert region is not None
        if isinstance(op, BranchOpInterface):
            taken = op.taken_successor(self._known)
            for at, block in enumerate(op.successors):
                if taken in (None, block):
                    self._enter(block, [op.operands[each] for each in op.info.op_class.forwarded(op, at)])
        elif op.successors:
            for block in op.successors:
                self._enter(block)
        elif isinstance(owner, CallableOpInterface):
            self.reached_returns[owner][op] = None
            self._push(self.watchers.get(owner, ()))
        elif isinstance(owner, RegionBranchOpInterface) and op in owner.region_exits(region):
            for value in owner.operands:  # They may decide how often a loop runs.
                self.watchers[value][op] = None
            self._branch(owner, op, region)

    def _branch(self, op: RegionBranchOpInterface, sender: Operation, source: Region | None) -> None:
        for target in op.successor_regions(source, self._known):
            sent, inputs = passed_by(op, sender), op.successor_inputs(target)
            if target is None:
                self._pass(sent, inputs, op.results)
            else:
                self._enter(target.entry, sent, inputs)

    def _call(self, op: CallOpInterface) -> None:
        callee = op.resolve_callable()
        body = None if callee is None else callee.callable_region()
        if callee is None or body is None or callee is self.root or not self.root.contains(callee):
            self._pass((), (), op.results)
            return
        self._enter(body.entry, op.call_arguments())
        self.watchers[callee][op] = None
        returns = callee.return_ops()
        for terminator in self.reached_returns[callee]:
            self._pass(terminator.operands if terminator in returns else (), op.results, op.results)

    def _evaluate(self, op: Operation) -> None:
        if op.info.is_constant:
            self._join(op.results[0], Constant(op.properties[0], op.info.dialect))
            return
        for result, item in zip(op.results, self._simulate_fold(op) or op.results):
            if isinstance(item, Attribute):
                self._join(result, Constant(item, op.info.dialect))
            elif item.producer is op or item.type is not result.type:
                self._join(result, None)
            else:
                self.watchers[item][op] = None
                self._pass([item], [result], ())

    def _simulate_fold(self, op: Operation) -> list[Value | Attribute] | None:
        """What the folds make of a copy of `op` whose operands are the constants that they seem to be."""
        folds, block = self.rules.of(op.info).folds, op.parent_block
        if not folds or block is None:
            return None
        stand_ins: dict[Value, Value] = {}
        for value in op.operands:
            if (state := self.states[value]) is not None and value.constant is None:
                made = constant_op(state.attribute, value.type, state.dialect)
                stand_ins |= {value: made.results[0]} if made else {}
        originals = {new: old for old, new in stand_ins.items()}
        twin = op.clone(stand_ins)
        originals.update(zip(twin.results, op.results))
        block.insert(twin, op)
        try:
            outcome = next((found for rule in folds if (found := rule.function(twin)) is not None), twin)
            items = [] if outcome is twin else folded_results(twin, outcome)
        finally:
            twin.erase()
        return [originals.get(item, item) if isinstance(item, Value) else item for item in items]
