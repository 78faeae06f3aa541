"""Comparing two programs, or the two halves of one."""

from collections.abc import Iterable, Sequence

from minimlir.ir import IRError, Operation
from minimlir.ir.locations import Source
from minimlir.ir.symbols import remembering_symbols
from minimlir.reading import SPLIT_MARKER, read_module, split
from minimlir.semantics.checker.calls import ProgramJudge
from minimlir.semantics.checker.options import DEFAULT_EFFORT, Effort, Options
from minimlir.semantics.checker.pairing import Pair, pairs, selected
from minimlir.semantics.checker.verdicts import Verdict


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
    split_input_file: bool = False,
) -> list[Verdict]:
    """One verdict for each function with a body in two valid modules or texts, which are left as they are.

    Wherever a function of `before` is defined, its namesake in `after` must give the same results,
    memory and calls, and no new poison. Without `after`, `@src` is compared with `@tgt`.
    The keywords are the flags of `minimlir-check`.
    """
    options = Options(effort, rtol, atol, distinct_arguments, index_bitwidth)
    programs = [_parts(each, split_input_file) for each in ([before] if after is None else [before, after])]
    require_equal_parts(programs)
    found = [pair for modules in zip(*programs) for pair in pairs(*modules)]
    if after is None:
        require_common_function(found, files=1)
    with remembering_symbols():
        names = [function] if isinstance(function, str) else list(function)
        return list(map(ProgramJudge(found, options).verdict, selected(found, names)))


def _parts(program: Operation | str, is_split: bool) -> list[Operation]:
    if isinstance(program, Operation):
        return [program]
    if not isinstance(program, str):
        raise TypeError(f"check takes modules or MLIR text, found {type(program).__name__}")
    return [
        read_module(part)[0]
        for part in split(Source(program, "<string>"), SPLIT_MARKER if is_split else None)
    ]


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
