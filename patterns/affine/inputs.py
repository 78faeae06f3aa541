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

MAX_STEPS = 64
"""A map waits while more applies than this lie behind its inputs: they merge first, or they form a cycle."""

_COMPOSABLE = Apply, DelinearizeIndex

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
        if isinstance(value.producer, _COMPOSABLE):
            map, inputs = _Composition(map, inputs).finish() or (map, inputs)
            break
    map, inputs = canonical(map, inputs)
    return _simplified(map), inputs


def normalized(map: AffineMap, inputs: Sequence[Value]) -> Applied:
    """Like `composed`, and without the inputs that simplifying has cancelled."""
    map, inputs = composed(map, inputs)
    return (map, inputs) if map.uses_all_inputs else canonical(map, inputs)


@lru_cache(maxsize=1 << 12)
def _simplified(map: AffineMap) -> AffineMap:
    simple = map.simplified()
    return simple if _is_manageable(simple.results, map.results) else map


def _is_manageable(results: Sequence[AffineExpr], before: Sequence[AffineExpr]) -> bool:
    return all(
        new.size <= max(old.size, MAX_SIZE) and new.depth <= max(old.depth, MAX_DEPTH)
        for new, old in zip(results, before)
    )


_Results = tuple[AffineExpr, ...]


def _changed(results: _Results, changes: dict[AffineExpr, AffineExpr]) -> _Results | None:
    """`None` if the outcome is too large, or could not be read again."""
    new = tuple([result.rewrite(changes) for result in results])
    return new if _is_manageable(new, results) and all(result.is_semi_affine for result in new) else None


@lru_cache(maxsize=1 << 12)
def _expanded(
    results: _Results, leaf: AffineExpr, inner: AffineMap, dims: int, symbols: int
) -> _Results | None:
    """With the result of `inner` for a leaf. Its inputs follow so many dimensions and symbols."""
    return _changed(results, {leaf: inner.shifted(dims, symbols).results[0]})


@lru_cache(maxsize=1 << 12)
def _over(results: _Results, dims: _Results, symbols: _Results) -> AffineMap:
    """The map whose inputs are these leaves."""
    changes = {leaf: dim(at) for at, leaf in enumerate(dims)}
    changes |= {leaf: symbol(at) for at, leaf in enumerate(symbols)}
    return AffineMap.of(len(dims), len(symbols), [result.rewrite(changes) for result in results])


class _Composition:
    """Results over leaves that each stand for a value. New leaves get ever higher positions."""

    def __init__(self, map: AffineMap, inputs: Sequence[Value]) -> None:
        self.dims: dict[AffineExpr, Value] = {}
        self.symbols: dict[AffineExpr, Value] = {}
        self.num_dims = self.num_symbols = 0
        self.refused: set[Operation] = set()
        self._adopt(map.results, inputs, map.num_dims)

    def finish(self) -> Applied | None:
        """`None` if it takes too many steps."""
        for _ in range(MAX_STEPS + self.num_dims + self.num_symbols):
            if not self._step():
                map = _over(self.results, tuple(self.dims), tuple(self.symbols))
                return map, [*self.dims.values(), *self.symbols.values()]
        return None

    def _adopt(self, results: _Results, values: Sequence[Value], num_dims: int) -> None:
        """Takes new results, which use the next leaves for these values."""
        self.results = results
        for value in values[:num_dims]:
            self.dims[dim(self.num_dims)] = value
            self.num_dims += 1
        for value in values[num_dims:]:
            self.symbols[symbol(self.num_symbols)] = value
            self.num_symbols += 1

    def _step(self) -> bool:
        for leaves in self.dims, self.symbols:
            for leaf, value in leaves.items():
                producer = value.producer
                if isinstance(producer, Apply) and self._expand(leaf, producer):
                    del leaves[leaf]
                    return True
                if isinstance(producer, DelinearizeIndex) and self._join_digits(producer, value):
                    return True
        return False

    def _expand(self, leaf: AffineExpr, producer: Apply) -> bool:
        if producer in self.refused:
            return False
        if any(leaf in result.leaves for result in self.results):
            inner, inputs = canonical(producer.map, producer.operands)
            results = _expanded(self.results, leaf, inner, self.num_dims, self.num_symbols)
            if results is None:
                self.refused.add(producer)
                return False
            self._adopt(results, inputs, inner.num_dims)
        return True

    def _join_digits(self, op: DelinearizeIndex, last: Value) -> bool:
        """A sum of all digits of an index, each times its weight, is that index."""
        if last is not op.results[-1]:
            return False
        leaves = {value: leaf for leaf, value in [*self.dims.items(), *self.symbols.items()]}
        if len(op.operands) > 1 or not all(digit in leaves for digit in op.results):
            return False
        terms, weight = set(), 1
        for digit, bound in zip(op.results[::-1], op.bounds[::-1]):
            terms.add(leaves[digit] * weight)
            weight *= bound if isinstance(bound, int) else 1
        as_dim = all(isinstance(leaves[digit], DimExpr) for digit in op.results)
        whole = dim(self.num_dims) if as_dim else symbol(self.num_symbols)
        changes: dict[AffineExpr, AffineExpr] = {}
        for node in [node for result in self.results for node in result.walk() if isinstance(node, AddExpr)]:
            others = _without(node, terms)
            if others is not None:
                changes[node] = sum(others, whole)
        results = _changed(self.results, changes) if changes else None
        if results is not None:
            self._adopt(results, [op.linear], int(as_dim))
        return results is not None


def _without(total: BinaryExpr, terms: set[AffineExpr]) -> list[AffineExpr] | None:
    """The other terms of a sum, if it has all of these."""
    missing, others = set(terms), []
    for term in reversed(total.summands()):
        if term in missing:
            missing.remove(term)
        else:
            others.append(term)
    return None if missing else others[::-1]
