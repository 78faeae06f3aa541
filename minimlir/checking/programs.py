"""Comparing two programs, or the two halves of one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Final

from minimlir.checking.widths import check_each_width
from minimlir.ir import IRError, Operation
from minimlir.ir.locations import Source
from minimlir.ir.symbols import remembering_symbols
from minimlir.reading import SPLIT_MARKER, read_module, split
from minimlir.semantics.checker.calls import ProgramJudge
from minimlir.semantics.checker.options import DEFAULT_EFFORT, Effort, Options
from minimlir.semantics.checker.pairing import Pair, pairs, selected
from minimlir.semantics.checker.verdicts import Verdict

_FILE: Final = "<string>"


def check(
    before: Operation | str,
    after: Operation | str | None = None,
    effort: Effort = DEFAULT_EFFORT,
    *,
    function: str | Iterable[str] = (),
    rtol: float = 0.0,
    atol: float = 0.0,
    distinct_arguments: bool = False,
    index_bitwidth: int = 64,
    split_input_file: bool | str = False,
    each_width: bool = False,
    keep_unknown_ops: bool = False,
    inputs: int | None = None,
    max_steps: int | None = None,
    solver_limit: int | None = None,
    seed: int | None = None,
) -> list[Verdict]:
    """One verdict for each function with a body in two valid modules or texts, which are left as they are.

    Wherever a function of `before` is defined, its namesake in `after` must give the same results,
    memory and calls, and no new poison. Without `after`, `@src` is compared with `@tgt`, or each
    `pdl.pattern` is checked. The keywords are the flags of `minimlir-check`; the last four override `effort`.
    """
    effort = effort.with_limits(inputs, max_steps, solver_limit, seed)
    options = Options(effort, rtol, atol, distinct_arguments, index_bitwidth)
    names = [function] if isinstance(function, str) else list(function)
    marker = SPLIT_MARKER if split_input_file is True else split_input_file or None
    given = [before] if after is None else [before, after]
    programs = [_parts(each, marker, keep_unknown_ops) for each in given]
    if after is None and marker is None and has_patterns(programs[0][0]):
        return list(pattern_verdicts(programs[0][0], _FILE, names, options))
    require_equal_parts(programs)
    found = [pair for modules in zip(*programs) for pair in pairs(*modules)]
    if after is None:
        require_common_function(found, files=1)
    with remembering_symbols():
        return list(map(judge_of(found, options, each_width), selected(found, names)))


def _parts(program: Operation | str, marker: str | None, keep_unknown_ops: bool) -> list[Operation]:
    if isinstance(program, Operation):
        return [program]
    if not isinstance(program, str):
        raise TypeError(f"check takes modules or MLIR text, found {type(program).__name__}")
    parts = split(Source(program, _FILE), marker)
    return [read_module(part, keep_unknown_ops=keep_unknown_ops)[0] for part in parts]


def judge_of(found: Iterable[Pair], options: Options, each_width: bool) -> Callable[[Pair], Verdict]:
    return partial(check_each_width, options=options) if each_width else ProgramJudge(found, options).verdict


def has_patterns(module: Operation) -> bool:
    return any(op.name == "pdl.pattern" for op in module.walk())


def pattern_verdicts(
    module: Operation, file: str, names: Iterable[str], options: Options
) -> Iterator[Verdict]:
    """Without names, of all its patterns."""
    from minimlir.declarative.proving import check_pattern
    from minimlir.declarative.rules import rules_of

    rules, wanted = rules_of(module, file), {name.removeprefix("@") for name in names}
    if missing := wanted - {rule.name for rule in rules}:
        raise IRError(f"there is no pattern @{min(missing)}")
    return (check_pattern(rule, options) for rule in rules if not wanted or rule.name in wanted)


def require_equal_parts(programs: Sequence[Sequence[Operation | Source]]) -> None:
    first, last = len(programs[0]), len(programs[-1])
    if first != last:
        raise IRError(f"the first program has {first} part{'s' * (first != 1)}, but the second has {last}")


def require_common_function(found: Iterable[Pair], files: int) -> None:
    if not any(pair.is_complete for pair in found):
        raise IRError(
            "expected the functions @src and @tgt, or a second program"
            if files == 1
            else "the two programs have no function with a body in common"
        )
