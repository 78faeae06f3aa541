"""The inliner. It goes up the call graph, and simplifies each function before that is copied."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any

import networkx

from minimlir.analysis.symbol_uses import SymbolUses, is_hidden
from minimlir.ir import CallableOpInterface, CallOpInterface, IRError, Operation
from minimlir.ir.limits import deep_recursion
from minimlir.ir.symbols import remembering_symbols
from minimlir.ir.traits import SymbolTable
from minimlir.passes.base import Setting
from minimlir.passes.direct import apply_in_order
from minimlir.passes.inlining import can_inline, inline_call
from minimlir.passes.pipeline import Pipeline, parse_pipeline
from minimlir.passes.symbol_dce import dead_symbol
from minimlir.rewrite import Rule
from minimlir.rewrite.report import Report

Callee = CallableOpInterface

_LIKE_MLIR = "canonicalize{disable-patterns=extras}"


def _own_ops(holder: Operation) -> Iterator[Operation]:
    """The ops inside it, apart from what the callables and symbol tables among them hold."""
    for op in [each for region in holder.regions for block in region.blocks for each in block.ops]:
        yield op
        if op.regions and not isinstance(op, Callee) and not op.info.has(SymbolTable):
            yield from _own_ops(op)


def _calls_in(holder: Operation) -> list[CallOpInterface]:
    return [op for op in _own_ops(holder) if isinstance(op, CallOpInterface)]


class _Inliner:
    def __init__(self, root: Operation, setting: Setting, pipelines: list[Pipeline], threshold: int) -> None:
        self.root, self.setting, self.pipelines, self.threshold = root, setting, pipelines, threshold
        self.report = Report()
        ops = root.walk()
        # The calls as they were at the start: inlining makes no new cycle.
        self.graph: networkx.DiGraph[Callee] = networkx.DiGraph()
        self.graph.add_nodes_from([op for op in ops if isinstance(op, Callee) and op.callable_region()])
        for caller in list(self.graph):
            callees = [call.resolve_callable() for call in _calls_in(caller)]
            self.graph.add_edges_from([(caller, each) for each in callees if each and each in self.graph])
        self.discardable = {op for op in self.graph if is_hidden(op, root)}
        self.uses = SymbolUses()
        self.mentions: dict[Operation, Counter[Operation]] = {}
        self.use_counts: Counter[Operation] = Counter()
        for op in ops:
            if isinstance(op, Callee) or op.info.has(SymbolTable):
                self._recount(op)
        self.dead: dict[Operation, None] = {}

    def _recount(self, holder: Operation) -> None:
        if self.discardable:
            self.use_counts.subtract(self.mentions.get(holder, ()))
            self.mentions[holder] = Counter(
                [each for op in _own_ops(holder) for each in self.uses.used_by(op)]
            )
            self.use_counts.update(self.mentions[holder])

    def _discard_if_unused(self, callable: Operation) -> bool:
        if callable in self.discardable and not self.use_counts[callable]:
            self.dead[callable] = None
        return callable in self.dead

    def run(self, max_iterations: int) -> Report:
        order = {op: position for position, op in enumerate(self.graph)}
        # Each component comes after all that it calls.
        for component in networkx.strongly_connected_components(self.graph):
            members = sorted(component, key=order.__getitem__)
            for _ in range(max(max_iterations, 1)):
                for member in members:
                    self._optimize(member)
                live = [member for member in members if not self._discard_if_unused(member)]
                if not sum([self._inline_into(member) for member in live if member not in self.dead]):
                    break
        self.report.add(apply_in_order(self.root, self.setting, [(dead_symbol, op) for op in self.dead]))
        return self.report

    def _optimize(self, callable: Callee) -> None:
        if callable not in self.dead and callable.info.is_isolated:
            pipeline = next(each for each in self.pipelines if each.fits(callable))
            pipeline.run(callable, self.setting, self._note)
            self._recount(callable)

    def _note(self, step: object, op: Operation, outcome: object) -> None:
        if isinstance(outcome, Report):
            self.report.add(outcome)

    def _inline_into(self, caller: Callee) -> bool:
        calls = _calls_in(caller)
        if not calls:
            return False
        report = apply_in_order(caller, self.setting, self._steps(caller, calls))
        self.report.add(report)
        return report.changed

    def _steps(self, caller: Callee, calls: list[CallOpInterface]) -> Iterator[tuple[Rule[Any], Operation]]:
        """A call that a copied body brings along is inlined too, unless it leads back into that body."""
        # From the last, so that splitting a block at a call moves few ops.
        pending: list[tuple[CallOpInterface, frozenset[Callee]]] = [
            (call, frozenset()) for call in calls[::-1]
        ]
        seen = set(calls)
        for call, history in pending:
            callee = call.resolve_callable()
            if callee is None or callee in history or not self._should_inline(caller, call, callee):
                continue
            mentioned = self.uses.used_by(call)
            yield inline_call, call
            if call.parent_block is not None:
                continue
            if any(inner.resolve_callable() in self.graph for inner in _calls_in(callee)):
                pending += [(new, history | {callee}) for new in _calls_in(caller) if new not in seen]
                seen.update([new for new, _ in pending])
            if self.discardable:
                for counts in self.mentions[caller], self.use_counts:
                    counts.update(self.mentions.get(callee, ()))
                    counts.subtract(mentioned)
                # As in mlir-opt, only a function that goes by being inlined lets go of what it names.
                if self._discard_if_unused(callee):
                    self.use_counts.subtract(self.mentions.pop(callee, ()))

    def _should_inline(self, caller: Callee, call: CallOpInterface, callee: Callee) -> bool:
        if (
            callee not in self.graph
            or self.graph.has_edge(callee, callee)
            or self.graph.has_edge(callee, caller)
        ):
            return False
        if self.threshold >= 0:
            size, room = len(callee.walk()) - 1, len(caller.walk()) - 1
            if self.threshold == 0 or size * 100 // room > self.threshold:
                return False
        return can_inline(call, callee)


def run(
    root: Operation,
    setting: Setting,
    default_pipeline: str = _LIKE_MLIR,
    op_pipelines: str = "",
    max_iterations: int = 4,
    inlining_threshold: int = -1,
) -> Report:
    if not root.info.has(SymbolTable):
        raise IRError(f"inline needs a symbol table such as a module, not '{root.name}'", root.location)
    own = [each for each in parse_pipeline(f"any({op_pipelines})").steps if isinstance(each, Pipeline)]
    pipelines = [*own, parse_pipeline(f"any({default_pipeline})")]
    with deep_recursion, remembering_symbols():
        return _Inliner(root, setting, pipelines, inlining_threshold).run(max_iterations)
