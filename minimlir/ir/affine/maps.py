"""Affine maps and integer sets."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import ClassVar

from minimlir.ir.affine.expr import AffineExpr, as_expr, constant, dim, substitution, symbol
from minimlir.ir.affine.flatten import simplify
from minimlir.ir.caching import cached_property
from minimlir.ir.interned import Attribute, Show


class AffineMap(Attribute):
    """A function from dimensions and symbols to a tuple of integers."""

    num_dims: int
    num_symbols: int
    results: tuple[AffineExpr, ...]

    alias: ClassVar[str] = "map"

    def spell(self, show: Show) -> str:
        return f"affine_map<{self.body}>"

    @cached_property
    def body(self) -> str:
        """The text between the angle brackets."""
        return f"{_inputs_text(self.num_dims, self.num_symbols)} -> ({', '.join(map(str, self.results))})"

    @staticmethod
    def of(num_dims: int, num_symbols: int, results: Iterable[AffineExpr | int]) -> AffineMap:
        return AffineMap(num_dims, num_symbols, tuple([as_expr(result) for result in results]))

    @staticmethod
    def selecting(num_dims: int, positions: Iterable[int]) -> AffineMap:
        """The map whose results are the dimensions at these positions."""
        return AffineMap.of(num_dims, 0, map(dim, positions))

    @staticmethod
    def identity(rank: int) -> AffineMap:
        return AffineMap.selecting(rank, range(rank))

    @staticmethod
    def minor_identity(num_dims: int, num_results: int) -> AffineMap:
        """The identity on the last dimensions."""
        return AffineMap.selecting(num_dims, range(max(num_dims - num_results, 0), num_dims))

    @staticmethod
    def permutation(order: Sequence[int]) -> AffineMap:
        return AffineMap.selecting(len(order), order)

    @staticmethod
    def concatenate(maps: Sequence[AffineMap]) -> AffineMap:
        """All results in one map. The maps share their dimensions; each keeps its own symbols."""
        results: list[AffineExpr] = []
        num_symbols = 0
        for part in maps:
            results += part.shifted(symbols=num_symbols).results
            num_symbols += part.num_symbols
        return AffineMap.of(max([part.num_dims for part in maps], default=0), num_symbols, results)

    @cached_property
    def num_inputs(self) -> int:
        return self.num_dims + self.num_symbols

    @cached_property
    def dim_positions(self) -> tuple[int | None, ...]:
        """For each result, the dimension that it is, if it is one."""
        return tuple([result.as_dim for result in self.results])

    @cached_property
    def used_dims(self) -> frozenset[int]:
        return frozenset([position for result in self.results for position in result.dims])

    @cached_property
    def used_symbols(self) -> frozenset[int]:
        return frozenset([position for result in self.results for position in result.symbols])

    @cached_property
    def uses_all_inputs(self) -> bool:
        return len(self.used_dims) + len(self.used_symbols) == self.num_inputs

    @cached_property
    def is_semi_affine(self) -> bool:
        return all(result.is_semi_affine for result in self.results)

    @cached_property
    def divides(self) -> bool:
        """A `floordiv`, `ceildiv` or `mod` occurs in it."""
        return any(result.divides for result in self.results)

    @cached_property
    def size(self) -> int:
        """The number of nodes in all results."""
        return sum([result.size for result in self.results])

    @cached_property
    def constants(self) -> tuple[int, ...] | None:
        """The results, if all are constants."""
        values = [value for result in self.results if (value := result.as_constant) is not None]
        return tuple(values) if len(values) == len(self.results) else None

    @cached_property
    def single_constant(self) -> int | None:
        return self.results[0].as_constant if len(self.results) == 1 else None

    @cached_property
    def is_identity(self) -> bool:
        return self.dim_positions == tuple(range(self.num_dims))

    @cached_property
    def is_minor_identity(self) -> bool:
        return self is AffineMap.minor_identity(self.num_dims, len(self.results))

    @cached_property
    def is_permutation(self) -> bool:
        return len(self.results) == self.num_dims and self.is_projected_permutation()

    @cached_property
    def broadcast_results(self) -> tuple[int, ...]:
        """The positions of the results that are the constant 0."""
        return tuple([index for index, result in enumerate(self.results) if result.as_constant == 0])

    @cached_property
    def is_minor_identity_with_broadcasts(self) -> bool:
        first = self.num_dims - len(self.results)
        return first >= 0 and all(
            result.as_dim == first + index or result.as_constant == 0
            for index, result in enumerate(self.results)
        )

    def is_projected_permutation(self, allow_zeros: bool = False) -> bool:
        """Whether the results are distinct dimensions, or zeros where those are allowed."""
        if self.num_symbols or len(self.results) > self.num_dims:
            return False
        distinct = len(set(self.dim_positions) - {None})
        return distinct + (len(self.broadcast_results) if allow_zeros else 0) == len(self.results)

    def result_position(self, dimension: int) -> int | None:
        """The first result that is this dimension."""
        return self.dim_positions.index(dimension) if dimension in self.dim_positions else None

    def inverse_permutation(self) -> AffineMap | None:
        """Recovers each dimension from the first result that is it; None if one cannot be."""
        found = [at for index in range(self.num_dims) if (at := self.result_position(index)) is not None]
        return AffineMap.selecting(len(self.results), found) if len(found) == self.num_inputs else None

    def inverse_with_broadcasts(self) -> AffineMap:
        """The inverse of a projected permutation, with 0 for each dimension that it drops."""
        found = [self.result_position(index) for index in range(self.num_dims)]
        return AffineMap.of(len(self.results), 0, [0 if at is None else dim(at) for at in found])

    def with_results(self, results: Iterable[AffineExpr | int]) -> AffineMap:
        exprs = tuple([as_expr(result) for result in results])
        return self if exprs == self.results else AffineMap(self.num_dims, self.num_symbols, exprs)

    def sub_map(self, positions: Iterable[int]) -> AffineMap:
        return self.with_results([self.results[position] for position in positions])

    def drop_results(self, positions: Collection[int]) -> AffineMap:
        return self.sub_map([index for index in range(len(self.results)) if index not in positions])

    def rewrite(self, changes: Mapping[AffineExpr, AffineExpr], num_dims: int, num_symbols: int) -> AffineMap:
        return AffineMap.of(num_dims, num_symbols, [result.rewrite(changes) for result in self.results])

    def substitute(
        self, dims: Sequence[AffineExpr], symbols: Sequence[AffineExpr], num_dims: int, num_symbols: int
    ) -> AffineMap:
        """Replaces dimensions and symbols by position, giving a map with the stated inputs."""
        return self.rewrite(substitution(dims, symbols), num_dims, num_symbols)

    def shifted(self, dims: int = 0, symbols: int = 0) -> AffineMap:
        """The same with unused inputs put in front."""
        return self.substitute(
            [dim(index + dims) for index in range(self.num_dims)],
            [symbol(index + symbols) for index in range(self.num_symbols)],
            self.num_dims + dims,
            self.num_symbols + symbols,
        )

    def compose(self, inner: AffineMap) -> AffineMap:
        """This map applied to the results of `inner`, whose symbols follow this map's."""
        inner = inner.shifted(symbols=self.num_symbols)
        return self.substitute(inner.results, (), inner.num_dims, inner.num_symbols)

    def drop_dims(self, positions: Collection[int]) -> AffineMap:
        """Sets these dimensions to 0 and renumbers the others."""
        dims, count = _renumber(self.num_dims, positions)
        return self.substitute(
            [constant(0) if at is None else dim(at) for at in dims], (), count, self.num_symbols
        )

    def drop_symbols(self, positions: Collection[int]) -> AffineMap:
        """Sets these symbols to 0 and renumbers the others."""
        symbols, count = _renumber(self.num_symbols, positions)
        return self.substitute(
            (), [constant(0) if at is None else symbol(at) for at in symbols], self.num_dims, count
        )

    def compress_dims(self) -> AffineMap:
        return self.drop_dims(set(range(self.num_dims)) - self.used_dims)

    def compress_symbols(self) -> AffineMap:
        return self.drop_symbols(set(range(self.num_symbols)) - self.used_symbols)

    def simplified(self) -> AffineMap:
        return self.with_results(
            [simplify(result, self.num_dims, self.num_symbols) for result in self.results]
        )

    def evaluate(self, inputs: Sequence[int]) -> tuple[int, ...]:
        """The results for dimensions, then symbols. Raises `ZeroDivisionError` where one is undefined."""
        dims, symbols = inputs[: self.num_dims], inputs[self.num_dims :]
        return tuple([result.evaluate(dims, symbols) for result in self.results])

    def fold_constants(self, inputs: Sequence[int | None]) -> AffineMap:
        """The same, but that each defined result whose inputs are all known is a constant."""
        return _with_constants(self, tuple(inputs))


class IntegerSet(Attribute):
    """The points at which each constraint is zero (an equality) or not negative."""

    num_dims: int
    num_symbols: int
    constraints: tuple[AffineExpr, ...]
    equalities: tuple[bool, ...]

    alias: ClassVar[str] = "set"

    def spell(self, show: Show) -> str:
        tests = [
            f"{expr} {'==' if exact else '>='} 0" for expr, exact in zip(self.constraints, self.equalities)
        ]
        return f"affine_set<{_inputs_text(self.num_dims, self.num_symbols)} : ({', '.join(tests)})>"

    @property
    def num_inputs(self) -> int:
        return self.num_dims + self.num_symbols

    @property
    def as_map(self) -> AffineMap:
        """The map whose results are the constraints."""
        return AffineMap(self.num_dims, self.num_symbols, self.constraints)

    def with_map(self, constraints: AffineMap) -> IntegerSet:
        return IntegerSet(constraints.num_dims, constraints.num_symbols, constraints.results, self.equalities)

    def contains(self, inputs: Sequence[int]) -> bool:
        values = self.as_map.evaluate(inputs)
        return all(value == 0 if exact else value >= 0 for value, exact in zip(values, self.equalities))


def _inputs_text(num_dims: int, num_symbols: int) -> str:
    dims = ", ".join([f"d{index}" for index in range(num_dims)])
    symbols = ", ".join([f"s{index}" for index in range(num_symbols)])
    return f"({dims})[{symbols}]" if symbols else f"({dims})"


def _renumber(count: int, dropped: Collection[int]) -> tuple[list[int | None], int]:
    """The new position of each input, and how many are left."""
    kept = {old: new for new, old in enumerate([index for index in range(count) if index not in dropped])}
    return [kept.get(index) for index in range(count)], len(kept)


@lru_cache(maxsize=1 << 12)
def _with_constants(map: AffineMap, inputs: tuple[int | None, ...]) -> AffineMap:
    known = [value or 0 for value in inputs]
    dims, symbols = known[: map.num_dims], known[map.num_dims :]

    def folded(result: AffineExpr) -> AffineExpr | int:
        needed = [*result.dims, *[map.num_dims + position for position in result.symbols]]
        if any(inputs[position] is None for position in needed):
            return result
        try:
            return result.evaluate(dims, symbols)
        except ZeroDivisionError:
            return result

    return map.with_results([folded(result) for result in map.results])
