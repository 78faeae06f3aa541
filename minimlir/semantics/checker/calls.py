"""Judging all functions of a program, in a time that grows with their number and no faster.

A function is normally run with all that it calls, which makes a long chain of calls quadratic. So callees
are judged first. One that has passed, lies some calls away and starts a long chain is then taken as a
declaration: both callers must call it alike. If they do not, they are compared with their whole chains.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Final, NamedTuple

from minimlir.dialects.builtin import Module
from minimlir.dialects.func import Call, Func
from minimlir.ir import AnyMemRefType, Block, Region
from minimlir.ir.limits import deep_recursion
from minimlir.ir.symbols import lookup_symbol
from minimlir.semantics.checker.compare import compare, judge_pair
from minimlir.semantics.checker.options import Options
from minimlir.semantics.checker.pairing import Pair
from minimlir.semantics.checker.survey import refers_outside
from minimlir.semantics.checker.verdicts import PROVED, TESTED, Verdict

# Callees so many calls away are always run, on the arguments that they really get.
_NEAR: Final = 3
_LONG_CHAIN: Final = 20


class _Node(NamedTuple):
    callees: list[Func]
    height: int
    """The length of the longest chain of calls that starts here."""
    is_closed: bool
    """Whether it and its callees use no global and no resource, and do not recurse."""


class ProgramJudge:
    """Of the `pairs`, only those that are asked for are judged, and some of their callees."""

    def __init__(self, pairs: Iterable[Pair], options: Options) -> None:
        self.options = options
        self._pairs = {
            function: pair for pair in pairs for function in pair[1:] if isinstance(function, Func)
        }
        self._nodes: dict[Func, _Node] = {}
        self._verdicts: dict[Pair, Verdict] = {}

    def verdict(self, pair: Pair) -> Verdict:
        if pair.before is not None and pair.after is not None:
            self._survey(pair.after)
            callees_first = self._survey(pair.before)
            if self._nodes[pair.before].height >= _LONG_CHAIN:
                for function in callees_first:
                    if self._is_worth_cutting(function):
                        self._judge(self._pairs[function])
        return self._judge(pair)

    def _survey(self, root: Func) -> list[Func]:
        """The functions that it leads to and that were not seen before, each after its callees."""
        order: list[Func] = []
        started: dict[Func, tuple[list[Func], bool]] = {}
        pending = [root]
        while pending:
            function = pending[-1]
            if function in self._nodes:
                pending.pop()
            elif function not in started:
                started[function] = _calls_of(function)
                pending += [callee for callee in started[function][0] if callee not in started]
            else:
                callees, only_calls = started[function]
                known = [self._nodes[callee] for callee in callees if callee in self._nodes]
                is_closed = (
                    only_calls and len(known) == len(callees) and all(each.is_closed for each in known)
                )
                height = 1 + max([each.height for each in known], default=0)
                self._nodes[function] = _Node(callees, height, is_closed)
                order.append(function)
        return order

    def _is_worth_cutting(self, function: Func) -> bool:
        """A memref that a declaration returns is a new one, which that of a real function need not be."""
        pair, node = self._pairs.get(function), self._nodes[function]
        if pair is None or pair.before is None or pair.after is None or node.height < _LONG_CHAIN:
            return False
        self._survey(pair.after)
        type = function.function_type
        is_alike = pair.before.sym_name == pair.after.sym_name and pair.after.function_type is type
        is_closed = node.is_closed and self._nodes[pair.after].is_closed
        return is_alike and is_closed and not any(isinstance(each, AnyMemRefType) for each in type.results)

    def _judge(self, pair: Pair) -> Verdict:
        if pair not in self._verdicts:
            with deep_recursion:
                self._verdicts[pair] = self._with_short_chains(pair) or judge_pair(pair, self.options)
        return self._verdicts[pair]

    def _with_short_chains(self, pair: Pair) -> Verdict | None:
        name, before, after = pair
        if before is None or after is None or self._nodes[before].height <= _NEAR + _LONG_CHAIN:
            return None
        if self._nodes[before].is_closed and self._nodes[after].is_closed:
            cut = {each.sym_name: self._pairs[each] for each in self._reached(before, None)[1]}
            if cut:
                verdict = compare(name, self._excerpt(before, cut), self._excerpt(after, cut), self.options)
                if verdict.passed:
                    is_proved = all(self._verdicts[each].status == PROVED for each in cut.values())
                    return verdict if is_proved else replace(verdict, status=TESTED)
        # Each function above a faulty one runs the whole chain, so it first tries with fewer steps.
        effort = replace(self.options.effort, steps=self.options.effort.steps // 8)
        verdict = judge_pair(pair, replace(self.options, effort=effort))
        return verdict if verdict.differs else None

    def _reached(self, root: Func, cut: dict[str, Pair] | None) -> tuple[list[Func], list[Func]]:
        """The functions that keep their bodies, and those that lose them. Without `cut`, it chooses those."""
        distances, kept, dropped = {root: 0}, [root], list[Func]()
        for function in kept:
            for callee in self._nodes[function].callees:
                if callee not in distances:
                    distances[callee] = distances[function] + 1
                    if cut is None:
                        is_cut = distances[callee] > _NEAR and self._has_passed(callee)
                    else:
                        is_cut = callee.sym_name in cut and callee in cut[callee.sym_name][1:]
                    (dropped if is_cut else kept).append(callee)
        return kept, dropped

    def _has_passed(self, function: Func) -> bool:
        verdict = self._verdicts.get(self._pairs[function]) if self._is_worth_cutting(function) else None
        return verdict is not None and verdict.passed

    def _excerpt(self, root: Func, cut: dict[str, Pair]) -> Func:
        kept, dropped = self._reached(root, cut)
        copies: list[Func] = [function.clone() for function in kept]
        block = Block()
        block.append(*copies, *[Func(f.sym_name, f.function_type, Region(), "private") for f in dropped])
        Module(Region([block]))
        return copies[0]


def _calls_of(function: Func) -> tuple[list[Func], bool]:
    """Its callees, and whether calls are all its uses of what lies outside it."""
    users = [op for op in function.walk() if refers_outside(op)]
    found = [lookup_symbol(op, op.callee) if isinstance(op, Call) else None for op in users]
    callees = [each for each in found if isinstance(each, Func) and each.parent_op is function.parent_op]
    return list(dict.fromkeys(callees)), len(callees) == len(found)
