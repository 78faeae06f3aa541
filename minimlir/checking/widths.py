"""`@src` and `@tgt` as a rule for every width."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence

from minimlir.dialects.func import Func
from minimlir.ir import I1, IRError, SymbolUserOpInterface, Type
from minimlir.ir.locations import Source
from minimlir.reading import read_module
from minimlir.semantics.checker.compare import judge_pair
from minimlir.semantics.checker.options import Options
from minimlir.semantics.checker.pairing import Pair
from minimlir.semantics.checker.verdicts import NOT_CHECKED, Verdict
from minimlir.semantics.checker.widths import (
    ALL_WIDTHS,
    MOST_INSTANCES,
    SOME_WIDTHS,
    Instance,
    distinct_widths,
    judge_instances,
)
from minimlir.syntax.printer import to_text

# An integer type, also as the element of a shape; or a string or a name, which stays as it is.
_INTEGER_TYPE = re.compile(r'"(?:[^"\\]|\\.)*"|[%@^][\w$.-]+|(?:\b|(?<=[\d?\]*]x))(i\d+)\b')


def check_each_width(pair: Pair, options: Options) -> Verdict:
    """Each integer type but `i1` stands for any width. One at which a constant does not fit is left out."""
    name, source, target = pair
    if source is None or target is None:
        return judge_pair(pair, options)
    texts = [to_text(function, local_scope=True) for function in (source, target)]
    written = [
        each for each in dict.fromkeys(_INTEGER_TYPE.findall("".join(texts))) if each not in ("", "i1")
    ]
    is_sampled = math.perm(len(ALL_WIDTHS) + 1, len(written)) > MOST_INSTANCES
    choices = distinct_widths(len(written), [*(SOME_WIDTHS if is_sampled else ALL_WIDTHS), I1.width])
    limitation = "there are too many types to try each width" * is_sampled
    if not written or any(isinstance(op, SymbolUserOpInterface) for op in [*source.walk(), *target.walk()]):
        reason = "it refers to other symbols" if written else "it has no integer type to vary"
        return Verdict(name, NOT_CHECKED, reason=reason, advice="leave out --each-width")
    return judge_instances(name, _instances(texts, written, choices), options, limitation)


def _instances(
    texts: Sequence[str], written: Sequence[str], choices: Iterator[tuple[Type, ...]]
) -> Iterator[Instance]:
    for types, _ in zip(choices, range(MOST_INSTANCES)):
        try:
            source, target = (_retyped(text, dict(zip(written, map(str, types)))) for text in texts)
        except IRError:
            continue
        yield Instance(types, source, target)


def _retyped(text: str, names: dict[str, str]) -> Func:
    module, _ = read_module(Source(_INTEGER_TYPE.sub(lambda found: names.get(found[1], found[0]), text), ""))
    return module.find(Func)[0]
