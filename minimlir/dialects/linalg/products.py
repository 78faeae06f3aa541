"""Sums of products whose maps can be chosen: the matrix products, and `linalg.contract`."""

from functools import cache
from typing import ClassVar, Final

from minimlir.dialects.linalg.named import CAST, Named, WithMaps
from minimlir.dialects.linalg.scalars import BINARY, Scalars
from minimlir.dialects.linalg.structured import MAPS, PARALLEL, REDUCTION
from minimlir.ir import AffineMap, IRError, Value, prop

_MULTIPLY_AND_ADD: Final = list(zip(BINARY["mul"], BINARY["add"]))


def add_product(scalars: Scalars, cast: str, lhs: Value, rhs: Value, total: Value) -> Value:
    factors = [scalars.cast(factor, total.type, cast != "cast_unsigned") for factor in (lhs, rhs)]
    return scalars.apply("add", total, scalars.apply("mul", *factors))


class Contraction(Named):
    """Adds the products of the elements of two inputs to those of the init."""

    formula = add_product
    input_count = 2

    def verify_in_context(self) -> None:
        super().verify_in_context()
        lhs, rhs, total = self.body.arguments
        adding, terms = _operation(self.yielded[0])
        if total in terms and len(terms) == 2:
            multiplying, factors = _operation(terms[terms[0] is total])
            if (multiplying, adding) in _MULTIPLY_AND_ADD and factors in ([lhs, rhs], [rhs, lhs]):
                return
        raise IRError("expects a body that adds the product of its first two arguments to the third")


def _operation(value: Value) -> tuple[str | None, list[Value]]:
    """The name and the operands of the op that gives a value, seen through casts."""
    op = _before_casts(value).producer
    return (None, []) if op is None else (op.name, [_before_casts(operand) for operand in op.operands])


def _before_casts(value: Value) -> Value:
    while (op := value.producer) is not None and len(op.operands) == 1 and not op.info.effects:
        value = op.operands[0]
    return value


class MappedContraction(Contraction, WithMaps):
    """Its maps say which axes are transposed or broadcast, and `cast` how the inputs are converted."""

    indexing_maps: tuple[AffineMap, ...] = prop(MAPS)
    cast: str | None = prop(CAST, default=None)

    syntax = WithMaps.syntax

    @property
    def variant(self) -> str:
        return self.cast or "cast_signed"

    def verify_properties(self) -> None:
        maps = self.indexing_maps
        if len(maps) != 3:
            raise IRError(f"expects 3 indexing maps, found {len(maps)}")
        for map in maps:
            if not map.is_projected_permutation():
                raise IRError(f"expects each map to list distinct loops, found {map.body}")


class Contract(MappedContraction, name="linalg.contract"):
    """Any sum of products over the loops that both inputs use and the init does not."""

    def verify_properties(self) -> None:
        super().verify_properties()
        lhs, rhs, total = [map.used_dims for map in self.indexing_maps]
        for loop in sorted((lhs ^ rhs) - total):
            raise IRError(f"expects d{loop}, which only one input uses, to index the init")
        if not (lhs & rhs) - total:
            raise IRError("expects a loop to sum over: one that both inputs use and the init does not")


@cache
def _maps(loops: str, *operands: str) -> tuple[AffineMap, ...]:
    return tuple([AffineMap.selecting(len(loops), map(loops.index, axes)) for axes in operands])


class MatrixProduct(MappedContraction):
    """Each letter names a loop: `b` for the batch, `m` and `n` for the result, `k` for the sum."""

    loops: ClassVar[str]
    axes: ClassVar[tuple[str, str, str]]
    """The usual axes of each operand. An input may swap its last two."""
    broadcasts: ClassVar[tuple[tuple[str, ...], tuple[str, ...]]]
    """The shorter lists of axes that each input may have."""

    @property
    def usual_maps(self) -> tuple[AffineMap, ...]:
        return _maps(self.loops, *self.axes)

    @property
    def iterator_types(self) -> tuple[str, ...]:
        return tuple([PARALLEL if loop in self.axes[2] else REDUCTION for loop in self.loops])

    def verify_properties(self) -> None:
        super().verify_properties()
        maps = self.indexing_maps
        for map, usual, broadcasts in zip(maps, self.usual_maps, self.broadcasts):
            if map.used_dims != usual.used_dims and map not in _maps(self.loops, *broadcasts):
                raise IRError(f"expects a transpose or a broadcast of the map {usual.body}, found {map.body}")
            if len(map.results) == 3 and map.dim_positions[0] != 0:
                raise IRError(f"expects the batch to be the first axis, found {map.body}")
        if "b" in self.loops and maps[2] is not self.usual_maps[2]:
            raise IRError(f"expects the map {self.usual_maps[2].body} for its init, found {maps[2].body}")


class Matmul(MatrixProduct, name="linalg.matmul"):
    """Adds the product of two matrices to a third."""

    loops, axes, broadcasts = "mnk", ("mk", "kn", "mn"), (("k",), ("k",))
    indexing_maps: tuple[AffineMap, ...] = prop(MAPS, default=_maps(loops, *axes))


class BatchMatmul(MatrixProduct, name="linalg.batch_matmul"):
    """A matrix product for each index of the first dimension."""

    loops, axes, broadcasts = "bmnk", ("bmk", "bkn", "bmn"), (("k", "bk", "mk"), ("k", "bk", "kn"))
    indexing_maps: tuple[AffineMap, ...] = prop(MAPS, default=_maps(loops, *axes))


class BatchReduceMatmul(MatrixProduct, name="linalg.batch_reduce_matmul"):
    """The sum of a batch of matrix products."""

    loops, axes, broadcasts = "bmnk", ("bmk", "bkn", "mn"), BatchMatmul.broadcasts
    indexing_maps: tuple[AffineMap, ...] = prop(MAPS, default=_maps(loops, *axes))
