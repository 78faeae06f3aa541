"""Which function is compared with which."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from minimlir.dialects import arith, cf
from minimlir.dialects.func import Func
from minimlir.ir import IRError, Operation
from minimlir.ir.symbols import symbol_name
from minimlir.semantics.checker.kernels import as_function


class Pair(NamedTuple):
    name: str
    before: Func | None
    after: Func | None

    @property
    def is_complete(self) -> bool:
        return self.before is not None and self.after is not None


def pairs(before: Operation, after: Operation | None = None) -> list[Pair]:
    """The functions of two programs by name. In one program, each `@src` goes with its `@tgt`."""
    old = dict(_functions(before))
    if after is None:
        return _sources_and_targets(old)
    new = dict(_functions(after))
    return [Pair(name, old.get(name), new.get(name)) for name in old | new]


def _functions(root: Operation) -> Iterator[tuple[str, Func]]:
    """With the names of the modules around them, and a number where that is not enough."""
    seen: Counter[str] = Counter()
    for op in map(as_function, root.walk()):
        if isinstance(op, Func) and op.body.blocks:
            name, outer = op.sym_name, op.parent_op
            while op is not root and outer is not None and outer is not root:
                name = name if (prefix := symbol_name(outer)) is None else f"{prefix}::@{name}"
                outer = outer.parent_op
            seen[name] += 1
            yield name if seen[name] == 1 else f"{name} ({seen[name]})", op


def _sources_and_targets(functions: dict[str, Func]) -> list[Pair]:
    """As in Alive2, what follows `src` and `tgt` tells several pairs apart."""
    found: dict[str, Pair] = {}
    for name in functions:
        scope, mark, own = name.rpartition("::@")
        if own.startswith(("src", "tgt")):
            source, target = (f"{scope}{mark}{side}{own[3:]}" for side in ("src", "tgt"))
            first = functions.get(source)
            found[source] = Pair(source, first and _with_preconditions(first), functions.get(target))
    return list(found.values())


def _with_preconditions(source: Func) -> Func:
    """A `cf.assert` in `@src` says for which arguments the rule is meant: any other run is undefined."""
    if not source.find(cf.Assert):
        return source
    outermost: Operation = source
    while outermost.parent_op is not None:
        outermost = outermost.parent_op
    # Calls and globals are looked up in the module around the copy.
    twin: Func = outermost.clone().walk()[outermost.walk().index(source)]
    for assertion in twin.find(cf.Assert):
        assert assertion.parent_block is not None
        trap = arith.DivUI(assertion.condition, assertion.condition)
        trap.location = assertion.location
        assertion.parent_block.insert(trap, assertion)
        assertion.erase()
    return twin


def _is_named(pair: Pair, name: str) -> bool:
    """The `@` and the modules around the function may be left out."""
    return name.removeprefix("@") in (
        pair.name,
        *[each.sym_name for each in pair[1:] if isinstance(each, Func)],
    )


def named(found: Sequence[Pair], names: Sequence[str]) -> list[Pair]:
    """Without names, all."""
    return [pair for pair in found if not names or any(_is_named(pair, name) for name in names)]


def selected(found: Sequence[Pair], names: Sequence[str]) -> list[Pair]:
    """Like `named`, but each name must be there."""
    for name in names:
        if not named(found, [name]):
            raise IRError(f"there is no function @{name.removeprefix('@')} with a body")
    return named(found, names)
