"""The normal form of a map and its inputs: no constant, repeated or unused input, and none from an apply."""

from collections.abc import Sequence
from functools import lru_cache

from minimlir.dialects.affine import Apply, DelinearizeIndex, is_dimension, is_symbol
from minimlir.ir import AffineExpr, AffineMap, Operation, Value, constant_int
from minimlir.ir.affine import AddExpr, BinaryExpr, DimExpr, constant, dim, symbol

Applied = tuple[AffineMap, Sequence[Value]]
"""A map and its inputs."""

MAX_SIZE, MAX_DEPTH = 1000, 100
"""No result grows beyond this many nodes or levels: a chain of maps can double in size with each link."""

# What an input is: a valid symbol, a valid dimension only, or neither.
_SYMBOL, _DIMENSION, _NEITHER = range(3)

_Role = tuple[int, int | None, int]
"""The kind of an input, its value if it is a constant, and the position where it first occurs."""


def canonical(map: AffineMap, inputs: Sequence[Value]) -> Applied:
    """Makes each input the kind that it can be, and drops those that are constant, repeated or unused."""
    if not inputs:
        return map, ()
    first: dict[Value, int] = {}
    roles = []
    for position, value in enumerate(inputs):
        if is_symbol(value):
            roles.append((_SYMBOL, constant_int(value), first.setdefault(value, position)))
        else:
            kind = _DIMENSION if position >= map.num_dims and is_dimension(value) else _NEITHER
            roles.append((kind, None, first.setdefault(value, position)))
    map, kept = _canonical(map, tuple(roles))
    return map, tuple([inputs[position] for position in kept])


@lru_cache(maxsize=1 << 12)
def _canonical(map: AffineMap, roles: tuple[_Role, ...]) -> tuple[AffineMap, list[int]]:
    dims, symbols = list(range(map.num_dims)), list(range(map.num_dims, map.num_inputs))
    promoted = [at for at in dims if roles[at][0] == _SYMBOL]
    demoted = [at for at in symbols if roles[at][0] == _DIMENSION]
    order = dims + symbols
    if promoted:
        dims, symbols = [at for at in dims if at not in promoted], symbols + promoted
        map, order = _renumbered(map, order, dims, symbols), dims + symbols
    if demoted:
        dims, symbols = dims + demoted, [at for at in symbols if at not in demoted]
        map = _renumbered(map, order, dims, symbols)

    kept_dims: dict[int, AffineExpr] = {}
    kept_symbols: dict[int, AffineExpr] = {}
    changes: dict[AffineExpr, AffineExpr] = {}
    for old in sorted(map.used_dims):
        changes[dim(old)] = kept_dims.setdefault(roles[dims[old]][2], dim(len(kept_dims)))
    for old in sorted(map.used_symbols):
        _, number, first = roles[symbols[old]]
        new = (
            kept_symbols.setdefault(first, symbol(len(kept_symbols))) if number is None else constant(number)
        )
        changes[symbol(old)] = new
    return map.rewrite(changes, len(kept_dims), len(kept_symbols)), [*kept_dims, *kept_symbols]


def _renumbered(map: AffineMap, order: list[int], dims: list[int], symbols: list[int]) -> AffineMap:
    """The map, whose inputs are `order`, over these dimensions and symbols."""
    names = {at: dim(new) for new, at in enumerate(dims)} | {
        at: symbol(new) for new, at in enumerate(symbols)
    }
    leaves = [names[at] for at in order]
    return map.substitute(leaves[: map.num_dims], leaves[map.num_dims :], len(dims), len(symbols))


def composed(map: AffineMap, inputs: Sequence[Value]) -> Applied:
    """Takes in the maps that compute the inputs, and simplifies."""
    for value in inputs:
        if isinstance(value.producer, Apply | DelinearizeIndex):
            map, inputs = _Composition(map, inputs).finish()
            break
    map, inputs = canonical(map, inputs)
    return _simplified(map), inputs


@lru_cache(maxsize=1 << 12)
def _simplified(map: AffineMap) -> AffineMap:
    simple = map.simplified()
    return simple if _is_manageable(simple.results, map.results) else map


def _is_manageable(results: Sequence[AffineExpr], before: Sequence[AffineExpr]) -> bool:
    return all(
        new.size <= max(old.size, MAX_SIZE) and new.depth <= max(old.depth, MAX_DEPTH)
        for new, old in zip(results, before)
    )


class _Composition:
    """Results over leaves that each stand for a value. New leaves get ever higher positions."""

    def __init__(self, map: AffineMap, inputs: Sequence[Value]) -> None:
        self.results = map.results
        self.dims = {dim(at): value for at, value in enumerate(inputs[: map.num_dims])}
        self.symbols = {symbol(at): value for at, value in enumerate(inputs[map.num_dims :])}
        self.num_dims, self.num_symbols = map.num_dims, map.num_symbols
        self.refused: set[Operation] = set()

    def finish(self) -> Applied:
        while any(self._expand(leaf, value) for leaf, value in [*self.dims.items(), *self.symbols.items()]):
            pass
        changes = {leaf: dim(at) for at, leaf in enumerate(self.dims)}
        changes |= {leaf: symbol(at) for at, leaf in enumerate(self.symbols)}
        results = [result.rewrite(changes) for result in self.results]
        map = AffineMap.of(len(self.dims), len(self.symbols), results)
        return map, [*self.dims.values(), *self.symbols.values()]

    def _expand(self, leaf: AffineExpr, value: Value) -> bool:
        producer = value.producer
        if isinstance(producer, DelinearizeIndex):
            return value is producer.results[-1] and self._join_digits(producer)
        if not isinstance(producer, Apply) or producer in self.refused:
            return False
        if any(leaf in result.walk() for result in self.results):
            inner, inputs = canonical(producer.map, producer.operands)
            expr = inner.shifted(self.num_dims, self.num_symbols).results[0]
            if not self._replace({leaf: expr}, inputs[: inner.num_dims], inputs[inner.num_dims :]):
                self.refused.add(producer)
                return False
        del (self.dims if isinstance(leaf, DimExpr) else self.symbols)[leaf]
        return True

    def _replace(
        self, changes: dict[AffineExpr, AffineExpr], dims: Sequence[Value], symbols: Sequence[Value]
    ) -> bool:
        """Makes the changes, which use the next leaves for these values, unless the outcome is unfit."""
        results = tuple([result.rewrite(changes) for result in self.results])
        if not _is_manageable(results, self.results) or not all(new.is_semi_affine for new in results):
            return False
        self.results = results
        self.dims |= {dim(self.num_dims + at): value for at, value in enumerate(dims)}
        self.symbols |= {symbol(self.num_symbols + at): value for at, value in enumerate(symbols)}
        self.num_dims += len(dims)
        self.num_symbols += len(symbols)
        return True

    def _join_digits(self, op: DelinearizeIndex) -> bool:
        """A sum of all digits of an index, each times its weight, is that index."""
        leaves = {value: leaf for leaf, value in [*self.dims.items(), *self.symbols.items()]}
        if len(op.operands) > 1 or not all(digit in leaves for digit in op.results):
            return False
        terms, weight = set(), 1
        for digit, bound in zip(op.results[::-1], op.bounds[::-1]):
            terms.add(leaves[digit] * weight)
            weight *= bound if isinstance(bound, int) else 1
        as_dim = all(isinstance(leaves[digit], DimExpr) for digit in op.results)
        whole = dim(self.num_dims) if as_dim else symbol(self.num_symbols)
        changes = {}
        for node in [node for result in self.results for node in result.walk() if isinstance(node, AddExpr)]:
            others = _without(node, terms)
            if others is not None:
                changes[node] = sum(others, whole)
        return bool(changes) and self._replace(changes, [op.linear] * as_dim, [op.linear] * (not as_dim))


def _without(total: BinaryExpr, terms: set[AffineExpr]) -> list[AffineExpr] | None:
    """The other terms of a sum, if it has all of these."""
    missing, others = set(terms), []
    for term in reversed(total.summands()):
        if term in missing:
            missing.remove(term)
        else:
            others.append(term)
    return None if missing else others[::-1]
