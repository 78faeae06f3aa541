"""The greedy driver. Equal output needs equal order, so it visits ops and tries rules as mlir-opt does."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

from minimlir.analysis.cycles import fed_by_cycles
from minimlir.analysis.effects import observable_part
from minimlir.ir.graph import Block, Operation, Region, Value, context_reads, has_uses
from minimlir.ir.limits import deep_recursion
from minimlir.ir.memo import between_rewrites, uses_memos
from minimlir.ir.symbols import remembering_symbols
from minimlir.rewrite.cleanup import dead_op, dead_values, gather_constants, unreachable_blocks
from minimlir.rewrite.constants import ConstantPool, constant_op
from minimlir.rewrite.observer import Observer
from minimlir.rewrite.report import Report
from minimlir.rewrite.rewriter import Rewriter, folded_results
from minimlir.rewrite.rule import DONE, Rule
from minimlir.rewrite.ruleset import Entry, RuleSet
from minimlir.rewrite.trail import Trail
from minimlir.rewrite.worklist import WatchedWorklist, Worklist

# A run may make this many rewrites. The last few are recorded, to name the rules that would not stop.
_BUDGET: Final = 10_000
_BUDGET_PER_OP: Final = 20
_TRAIL: Final = 1_000

_ALL_RULES: Final = -1


class Driver:
    """A negative limit is none."""

    def __init__(
        self,
        root: Operation,
        rules: RuleSet,
        observers: Sequence[Observer] = (),
        top_down: bool = True,
        max_iterations: int = 10,
        max_num_rewrites: int = -1,
        region_simplify: str = "normal",
    ) -> None:
        self.root = root
        self.rules = rules
        self.observers = list(observers)
        self.top_down = top_down
        self.max_iterations = max_iterations
        self.max_num_rewrites = max_num_rewrites
        self.region_simplify = region_simplify
        self.worklist = WatchedWorklist(root, observers) if observers else Worklist(root)
        self.rewriter = Rewriter(rules, self.worklist)
        self.report = Report()
        self.fired: dict[str, int] = self.report.fired
        self.dead_op = rules.cleanup(dead_op)
        self.gather_constants = rules.cleanup(gather_constants)
        self.budget = 0
        self.trail: Trail | None = None
        self.changed = False
        # For an op with regions, the op inside it that last showed it to have an effect.
        self.witnesses: dict[Operation, Operation] = {}
        # The ops that have a region of several blocks, or a graph.
        self.irregular: list[Operation] = []
        # The worklist's time at the start of the last iteration, and once it was filled for this one.
        self.last_start = self.filled_at = 0
        # Whether every change so far has reached the worklist, which a plug-in's rule need not ensure.
        self.knows_changes = top_down and region_simplify != "aggressive" and uses_memos()
        # Rules follow chains of producers to their end, so they are not tried where there is none.
        self.cyclic: set[Operation] = set()

    def run(self) -> Report:
        for observer in self.observers:
            observer.start(self.root)
        with deep_recursion, remembering_symbols(), between_rewrites(self.worklist.answers):
            try:
                self._iterate()
            finally:
                self.worklist.clear()
        for observer in self.observers:
            observer.finish(self.report)
        return self.report

    def _iterate(self) -> None:
        report = self.report
        while report.iterations != self.max_iterations:
            report.iterations += 1
            start = self.worklist.clock
            self._fill_worklist()
            if report.iterations == 1:
                self.budget = _BUDGET + _BUDGET_PER_OP * len(self.worklist.stack)
            self.changed = False
            for op in self.irregular:
                self._clean(unreachable_blocks, op)
            self._drain()
            if self.trail is not None and self.budget <= 0:
                self.trail.conclude(report)
                return
            if self.region_simplify != "disabled" and (self.changed or self.irregular):
                self._simplify_regions(self.root)
            if not self.changed:
                return
            self.last_start = start
        report.stop = "max-iterations"

    def _fill_worklist(self) -> None:
        self.worklist.clear()
        self.rewriter.constants = ConstantPool()
        self.root.changed_at = 0
        for op in self.irregular:
            if not _is_irregular(op):
                op.changed_at = self.worklist.clock
        self.irregular = []
        self._queue_contents(self.root, self.report.iterations == 1)
        if self.top_down:
            self.worklist.reverse()
        self.filled_at = self.worklist.clock

    def _queue_contents(self, parent: Operation, is_first: bool) -> None:
        if _is_irregular(parent):
            self.irregular.append(parent)
        worklist = self.worklist
        for region in parent.regions:
            if is_first and parent.info.has_graph_regions and len(region.blocks) == 1:
                self.cyclic |= fed_by_cycles(region.entry)
            for block in region.blocks:
                for op in block.ops:
                    if is_first:
                        op.changed_at, op.tried_at = 0, -1
                    if op.info.is_constant:
                        self._try(self.gather_constants, op)
                        if op.parent_block is None:
                            continue
                    if self.top_down:
                        if not is_first:
                            worklist.inherit_changes(op, parent)
                        worklist.push(op)
                    if op.regions and not self._is_settled(op):
                        self._queue_contents(op, is_first)
                    if not self.top_down:
                        worklist.add(op)

    def _is_settled(self, op: Operation) -> bool:
        """An isolated op that the last iteration did not change would stay as it is again."""
        if not op.info.is_isolated or self.report.iterations == 1 or self.max_num_rewrites >= 0:
            return False
        return self.worklist.changed_inside.get(op, 0) <= self.last_start

    def _drain(self) -> None:
        rewrites, worklist, is_first = 0, self.worklist, self.report.iterations == 1
        while rewrites != self.max_num_rewrites and self.budget > 0:
            op = worklist.pop()
            if op is None:
                return
            if op.parent_block is None or (self._is_dead(op) and self._try(self.dead_op, op)):
                continue
            wanted = _ALL_RULES if op.tried_at < 0 else self._rules_to_repeat(op, is_first)
            if wanted and op not in self.cyclic:
                rule = self._first_match(op, wanted)
                if rule is not None and not rule.is_fold:
                    rewrites += 1

    def _rules_to_repeat(self, op: Operation, is_first: bool) -> int:
        """A bit for each rule of the op whose last attempt may have seen something that has changed since."""
        worklist, tried_at = self.worklist, op.tried_at
        inside = worklist.changed_inside.get(op, 0) if op.regions else 0
        if inside > tried_at:
            is_same = inside == worklist.clock and worklist.changed_outside[op] <= tried_at
        elif is_first:
            return _ALL_RULES
        else:
            latest = worklist.scope_changed_at(op)
            if latest <= tried_at:
                return 0
            is_same = latest <= self.filled_at
        return op.open_rules if is_same and self.knows_changes and op.changed_at <= tried_at else _ALL_RULES

    def _first_match(self, op: Operation, wanted: int) -> Entry | None:
        """Applies the first of the wanted rules that matches."""
        rewriter, open_rules, reads = self.rewriter, 0, context_reads.count
        rewriter.start_at(op)
        block = op.parent_block
        for rule in self.rules.of(op.info).ordered:
            if not wanted & rule.bit:
                continue
            if self.observers:
                if self._try(rule, op):
                    return rule
            else:
                function = rule.function
                outcome = function(op) if rule.is_fold else function(op, rewriter)
                if outcome is not None and self._conclude(rule, op, outcome, block):
                    return rule
                if rewriter.is_touched:
                    rewriter.start_at(op)
            if reads != context_reads.count:
                open_rules, reads = open_rules | rule.bit, context_reads.count
        op.tried_at, op.open_rules = self.worklist.clock, open_rules
        return None

    def _is_dead(self, op: Operation) -> bool:
        if op.info.is_terminator or has_uses(op) or op.info.is_symbol:
            return False
        if not op.info.has_recursive_effects:
            return observable_part(op) is None
        # Every change inside a loop queues the loop, which must not cost a scan of its body each time.
        witness = self.witnesses.get(op)
        if witness is None or not op.contains(witness) or observable_part(witness) is None:
            witness = observable_part(op)
        if witness is not None:
            self.witnesses[op] = witness
        return witness is None

    def _simplify_regions(self, parent: Operation) -> None:
        is_irregular = _is_irregular(parent)
        if is_irregular:
            self._clean(unreachable_blocks, parent)
        for region in parent.regions:
            self._sweep(region)
        if is_irregular:
            self._clean(dead_values, parent)
        if is_irregular and self.region_simplify == "aggressive":
            from minimlir.rewrite.merging import merge_blocks, redundant_arguments

            self._clean(merge_blocks, parent)
            self._clean(redundant_arguments, parent)

    def _sweep(self, region: Region) -> None:
        """Backwards, so that a chain of dead ops goes at once."""
        for block in region.blocks:
            for op in reversed(block.ops):
                is_gone = self._is_dead(op) and self._try(self.dead_op, op)
                if op.regions and not is_gone and not self._is_settled(op):
                    self._simplify_regions(op)

    def _clean(self, rule: Rule[Any], op: Operation) -> bool:
        return self._try(self.rules.cleanup(rule), op)

    def _try(self, rule: Entry, op: Operation) -> bool:
        if not rule.is_on:
            return False
        for observer in self.observers:
            observer.before(rule.rule, op)
        self.rewriter.start_at(op)
        block = op.parent_block
        outcome = rule.function(op) if rule.is_fold else rule.function(op, self.rewriter)
        fired = outcome is not None and self._conclude(rule, op, outcome, block)
        for observer in self.observers:
            if fired and self.rewriter.facts is not None:
                observer.because(self.rewriter.facts)
            observer.after(rule.rule, op, fired)
        return fired

    def _conclude(self, rule: Entry, op: Operation, outcome: object, block: Block | None) -> bool:
        """Carries out and counts what a rule has returned for an op that was in `block`."""
        if not self._apply(rule, op, outcome):
            return False
        self.worklist.touch(op if block is None or op.parent_block is not None else block.parent_op)
        op.tried_at = -1
        if not rule.is_cleanup or not op.regions:
            op.changed_at = self.worklist.clock
        self.changed = True
        self.knows_changes = self.knows_changes and rule.is_built_in
        self.fired[rule.name] = self.fired.get(rule.name, 0) + 1
        if rule is not self.dead_op and rule is not self.gather_constants:
            self.budget -= 1
            if self.budget < _TRAIL:
                self.trail = self.trail or Trail(self.root)
                self.trail.names.append(rule.name)
        return True

    def _apply(self, rule: Entry, op: Operation, outcome: Any) -> bool:
        rewriter = self.rewriter
        if outcome is op:
            self.worklist.add(op)
        elif isinstance(outcome, Operation):
            if outcome.parent_block is None:
                rewriter.insert(outcome)
            rewriter.replace(op, outcome.results)
        elif outcome is not DONE:
            return self._replace(op, folded_results(op, outcome), op.info.dialect if rule.is_fold else "")
        return True

    def _replace(self, op: Operation, items: list[Any], dialect: str) -> bool:
        """False if no op can stand for one of the constants."""
        made: list[Operation] = []
        values: list[Value] = []
        for position, item in enumerate(items):
            if isinstance(item, Value):
                values.append(item)
                continue
            constant = constant_op(item, op.results[position].type, dialect)
            if constant is None:
                return False
            made.append(constant)
            values.append(constant.results[0])
        self.rewriter.insert_before(op)
        for constant in made:
            self.rewriter.insert(constant)
        if values and any(value.producer is op for value in values):
            self._replace_some(op, values)
        else:
            self.rewriter.replace(op, values)
        return True

    def _replace_some(self, op: Operation, values: list[Value]) -> None:
        """A result that stands for itself is kept, and with it the op."""
        for position, result in enumerate(op.results):
            if values[position] is not result:
                self.rewriter.replace_uses(result, values[position])
        self.worklist.add(op)


def _is_irregular(op: Operation) -> bool:
    for region in op.regions:
        if len(region.blocks) > 1:
            return True
    return op.info.has_graph_regions and not op.info.is_symbol
