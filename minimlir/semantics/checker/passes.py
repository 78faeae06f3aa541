"""Judging a whole pass, which may know more of a private function than its signature tells."""

from collections.abc import Sequence
from typing import Final

from minimlir.dialects.func import Func
from minimlir.ir import Operation
from minimlir.ir.limits import deep_recursion
from minimlir.ir.symbols import remembering_symbols
from minimlir.semantics.checker.calls import ProgramJudge
from minimlir.semantics.checker.options import Options
from minimlir.semantics.checker.outline import outline
from minimlir.semantics.checker.pairing import Pair, named, pairs
from minimlir.semantics.checker.survey import reachable
from minimlir.semantics.checker.verdicts import NOT_CHECKED, Verdict
from minimlir.semantics.interpreter.resources import blobs_of

_SPECIALIZED: Final = "it is private, and differs only on inputs that its callers were not seen to give it"


def judge_changes(
    before: Operation, after: Operation, options: Options, names: Sequence[str] = ()
) -> list[Verdict]:
    """A verdict for each function that is changed, or leads to a change. A private one may come and go."""
    with deep_recursion, remembering_symbols():
        found = [pair for pair in pairs(before, after) if pair.is_complete or not _is_private(pair)]
        outlines = _Outlines()
        has_same_blobs = blobs_of(before) == blobs_of(after)
        changed = [pair for pair in named(found, names) if not (has_same_blobs and outlines.agree(pair))]
        judge = ProgramJudge(found, options)
        verdicts = {pair: judge.verdict(pair) for pair in changed}
        return [_in_context(pair, verdicts) for pair in changed]


class _Outlines(dict[Operation, object]):
    def __missing__(self, symbol: Operation) -> object:
        self[symbol] = outline(symbol)
        return self[symbol]

    def agree(self, pair: Pair) -> bool:
        if pair.before is None or pair.after is None:
            return False
        return [self[each] for each in reachable(pair.before)] == [
            self[each] for each in reachable(pair.after)
        ]


def _is_private(pair: Pair) -> bool:
    return all(each.sym_visibility == "private" for each in pair[1:] if isinstance(each, Func))


def _in_context(pair: Pair, verdicts: dict[Pair, Verdict]) -> Verdict:
    """A pass such as `--sccp` may fit a private function to its calls. Then the callers decide."""
    verdict = verdicts[pair]
    if not (verdict.differs and _is_private(pair)):
        return verdict
    public = [each for each in verdicts if each.before is not None and not _is_private(each)]
    callers = [each for each in public if each.before is not None and pair.before in reachable(each.before)]
    if callers and all(verdicts[caller].passed for caller in callers):
        return Verdict(pair.name, NOT_CHECKED, reason=_SPECIALIZED, advice="--function shows those inputs")
    return verdict
