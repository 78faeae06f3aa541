"""The ways to make a module smaller. A cut may leave it invalid: the search checks."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from minimlir.analysis.dominance import reachable
from minimlir.dialects.cf import Br
from minimlir.dialects.func import Func
from minimlir.dialects.ub import Poison
from minimlir.ir import DictionaryAttr, Operation, Region, Value
from minimlir.reduction.boundary import Boundary, returns_of
from minimlir.rewrite.cleanup import passed_along


class Cut(NamedTuple):
    """`places` lists where it could be made, in an order that holds for clones too; `make` takes some."""

    name: str
    places: Callable[[Operation], Sequence[Any]]
    make: Callable[[Sequence[Any], Boundary], None]


def _ops_at(depth: int, module: Operation) -> list[Operation]:
    ops = [module]
    for _ in range(depth):
        ops = [inner for op in ops for region in op.regions for block in region.blocks for inner in block.ops]
    return ops


def _erasable(depth: int, module: Operation) -> list[Operation]:
    ops = [op for op in _ops_at(depth, module) if not op.info.is_terminator and not op.successors]
    return [op for op in ops if not (isinstance(op, Poison) and op.is_used)]


def _erase(ops: Sequence[Operation], boundary: Boundary) -> None:
    inputs = [value for op in ops for inner in op.walk() for value in inner.operands]
    # Users go first, so that only the values which survivors need get a stand-in.
    for op in reversed(ops):
        for result in op.results:
            if result.is_used:
                result.replace_uses(boundary.stand_in(result, op))
        op.erase()
    boundary.keep_alive(inputs)


def _wrappers(module: Operation) -> list[Region]:
    ops = [op for op in module.walk()[1:] if not isinstance(op, Func)]
    return [region for op in ops for region in op.regions if len(region.blocks) == 1]


def _unwrap(regions: Sequence[Region], boundary: Boundary) -> None:
    """Puts the ops of a region in the place of the op that holds it."""
    for op, region in {region.parent_op: region for region in reversed(regions)}.items():
        assert op is not None and op.parent_block is not None
        for argument in region.arguments:
            argument.replace_uses(boundary.stand_in(argument, op))
        last = region.entry.last_op
        yielded = last.operands if last is not None and last.info.is_terminator else []
        for result, value in zip(op.results, yielded):
            if result.type is value.type:
                result.replace_uses(value)
        for inner in region.entry.ops:
            if not inner.info.is_terminator:
                op.parent_block.insert(inner, op)
        _erase([op], boundary)


def _shortcuts(module: Operation) -> list[tuple[Value, int]]:
    results = [(op, result) for op in module.walk() for result in op.results if len(op.results) == 1]
    return [(r, at) for op, r in results for at, value in enumerate(op.operands) if value.type is r.type]


def _bypass(shortcuts: Sequence[tuple[Value, int]], boundary: Boundary) -> None:
    """Lets an operand stand for the result."""
    for result, position in dict(shortcuts).items():
        assert result.producer is not None
        result.replace_uses(result.producer.operands[position])
        result.producer.erase()


def _forks(module: Operation) -> list[tuple[Operation, int]]:
    branches = [op for op in module.walk() if len(op.successors) > 1 and op.info.is_registered]
    return [(op, edge) for op in branches for edge in range(len(op.successors))]


def _take_edges(forks: Sequence[tuple[Operation, int]], boundary: Boundary) -> None:
    regions = {op.parent_region: None for op, _ in forks if op.parent_region is not None}
    for op, edge in dict(forks).items():
        assert op.parent_block is not None
        op.parent_block.append(Br(op.successors[edge], passed_along(op, edge)))
        op.erase()
    for region in regions:
        live = set(reachable(region))
        for op in [op for block in region.blocks if block not in live for op in block.ops]:
            op.erase()
        region.blocks = [block for block in region.blocks if block in live]


def _jumps(module: Operation) -> list[Br]:
    jumps = [op for op in module.walk() if isinstance(op, Br)]
    return [op for op in jumps if op.dest.predecessors == [op.parent_block] != [op.dest]]


def _join_blocks(jumps: Sequence[Br], boundary: Boundary) -> None:
    for jump in jumps:
        block, target = jump.parent_block, jump.dest
        assert block is not None and target.parent_region is not None
        for argument, value in zip(target.arguments, jump.operands):
            argument.replace_uses(value)
        jump.erase()
        block.append(*target.ops)
        target.parent_region.blocks.remove(target)


def _results(module: Operation) -> list[tuple[Func, int]]:
    return [(f, at) for f in Boundary(module).free for at in range(len(f.function_type.results))]


def _drop_results(results: Sequence[tuple[Func, int]], boundary: Boundary) -> None:
    gone = set(results)
    for function in dict(results):
        for op in returns_of(function):
            op.values = [value for at, value in enumerate(op.operands) if (function, at) not in gone]
        kept = [each for at, each in enumerate(function.res_attrs or ()) if (function, at) not in gone]
        function.res_attrs = tuple(kept) or None


def _unused_arguments(module: Operation) -> list[tuple[Func, int]]:
    return [(f, each.index) for f in Boundary(module).free for each in f.body.arguments if not each.is_used]


def _drop_arguments(arguments: Sequence[tuple[Func, int]], boundary: Boundary) -> None:
    gone = set(arguments)
    for function in dict(arguments):
        function.body.entry.erase_arguments([at for owner, at in gone if owner is function])
        kept = [each for at, each in enumerate(function.arg_attrs or ()) if (function, at) not in gone]
        function.arg_attrs = tuple(kept) or None


def _attributes(module: Operation) -> list[tuple[Operation, str]]:
    return [(op, name) for op in module.walk() for name in op.attributes]


def _drop_attributes(attributes: Sequence[tuple[Operation, str]], boundary: Boundary) -> None:
    for op, name in attributes:
        op.attributes = DictionaryAttr(tuple([each for each in op.attributes.entries if each[0] != name]))


def cuts(current: Callable[[], Operation]) -> Iterator[Cut]:
    """The coarse ones come first: functions, the ops in them, the ops in those."""
    for depth in count(1):
        if not _ops_at(depth, current()):
            break
        yield Cut(f"erasing ops at depth {depth}", partial(_erasable, depth), _erase)
    yield Cut("dropping results", _results, _drop_results)
    yield Cut("dropping arguments", _unused_arguments, _drop_arguments)
    yield Cut("unwrapping regions", _wrappers, _unwrap)
    yield Cut("deciding branches", _forks, _take_edges)
    yield Cut("joining blocks", _jumps, _join_blocks)
    yield Cut("bypassing ops", _shortcuts, _bypass)
    yield Cut("dropping attributes", _attributes, _drop_attributes)
