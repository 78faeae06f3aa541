"""Ops that combine many elements into fewer."""

from typing import Any, Final

from minimlir.dialects.arith import FASTMATH
from minimlir.dialects.vector.masks import Maskable
from minimlir.dialects.vector.shapes import (
    HAS_AXES,
    ONE_AXIS,
    Axis,
    axes_of,
    require_same_element,
    vector_type_of,
)
from minimlir.ir import (
    I1,
    AffineMap,
    ArrayAttr,
    DictionaryAttr,
    FloatType,
    IndexType,
    IntegerType,
    IRError,
    Op,
    Result,
    StringAttr,
    Type,
    Value,
    VectorType,
    element_of,
    element_type,
    operand,
    prop,
    same_as,
)
from minimlir.ir.attributes import entries_text
from minimlir.ir.codecs import BOOL, INT64, INT64_ARRAY, STRING, ArrayOf, AttributeOf, Choice
from minimlir.ir.traits import Pure
from minimlir.syntax import Draft, Writer

INTEGER_KINDS: Final = ("add", "mul", "minui", "minsi", "maxui", "maxsi", "and", "or", "xor")
FLOAT_KINDS: Final = ("add", "mul", "minnumf", "maxnumf", "minimumf", "maximumf")
KIND: Final = Choice("vector.kind", list(dict.fromkeys(INTEGER_KINDS + FLOAT_KINDS)))
ITERATOR: Final = Choice("vector.iterator_type", ["parallel", "reduction"])
_MAPS: Final = ArrayOf(AttributeOf(AffineMap))


def _require_kind(kind: str, type: Type) -> None:
    element = element_type(type)
    is_integer = isinstance(element, (IntegerType, IndexType))
    allowed = INTEGER_KINDS if is_integer else FLOAT_KINDS if isinstance(element, FloatType) else ()
    if kind not in allowed:
        raise IRError(f"cannot combine elements of type '{element}' by '{kind}'")


class Reduction(Maskable, name="vector.reduction", traits=[Pure]):
    """Combines all elements of a vector, and `acc` if it is given, into a scalar."""

    kind: str = prop(KIND)
    source: Value[VectorType] = operand()
    acc: Value | None = operand(type=element_of("source"), default=None)
    fastmath: frozenset[str] = prop(FASTMATH, default=frozenset())
    result = Result(Type, type=element_of("source"))

    syntax = (
        "{kind}, {source}{?{reduction_acc}?} {?fastmath{fastmath}?} {attrs}"
        " : {source.type} into {result.type}"
    )

    @classmethod
    def read_reduction_acc(cls, draft: Draft, acc: Value | None) -> None:
        draft["acc"] = acc

    def write_reduction_acc(self, out: Writer) -> str:
        return "" if self.acc is None else f", {out.name(self.acc)}"

    @property
    def mask_type(self) -> VectorType:
        return self.source.type.with_element(I1)

    def verify(self) -> None:
        if self.source.type.rank > 1:
            raise IRError(f"expects a vector with at most one axis, found '{self.source.type}'")
        _require_kind(self.kind, self.source.type)


def _reduced_type(op: "MultiReduction") -> Type:
    source = vector_type_of(op.source)
    kept = [axis for position, axis in enumerate(source.axes) if position not in op.reduction_dims]
    return source.with_axes(kept) if kept else source.element


class MultiReduction(Maskable, name="vector.multi_reduction", traits=[Pure]):
    """Combines the elements along some dimensions with `acc`."""

    kind: str = prop(KIND)
    source: Value[VectorType] = operand(HAS_AXES)
    acc: Value = operand(type=_reduced_type)
    reduction_dims: tuple[int, ...] = prop(INT64_ARRAY)
    result = Result(Type, type=_reduced_type)

    syntax = "{kind}, {source}, {acc} {attrs} {reduction_dims} : {source.type} to {result.type}"

    @property
    def mask_type(self) -> VectorType:
        return self.source.type.with_element(I1)


class Scan(Op, name="vector.scan", traits=[Pure]):
    """The running combination along one dimension, and its last value."""

    kind: str = prop(KIND)
    source: Value[VectorType] = operand(HAS_AXES)
    initial_value: Value[VectorType] = operand()
    reduction_dim: int = prop(INT64)
    inclusive: bool = prop(BOOL)
    result = Result(VectorType, type=same_as("source"), name="dest")
    accumulated = Result(VectorType, type=same_as("initial_value"), name="accumulated_value")

    syntax = "{kind}, {source}, {initial_value} {attrs} : {source.type}, {initial_value.type}"

    def verify(self) -> None:
        source, axis = self.source.type, self.reduction_dim
        if not 0 <= axis < source.rank:
            raise IRError(f"expects one of the {source.rank} axes of '{source}', found {axis}")
        expected = source.with_axes(source.axes[:axis] + source.axes[axis + 1 :])
        if self.initial_value.type.shape != expected.shape:
            raise IRError(f"expects an initial value like '{expected}', found '{self.initial_value.type}'")
        _require_kind(self.kind, source)


def _product_type(op: "OuterProduct") -> VectorType:
    lhs = vector_type_of(op.lhs)
    return lhs.with_axes(lhs.axes[:1] + axes_of(op.rhs.type)[:1])


class OuterProduct(Maskable, name="vector.outerproduct", traits=[Pure]):
    """Each element of `lhs` times a vector or a scalar, combined with `acc` if it is given."""

    lhs: Value[VectorType] = operand(ONE_AXIS)
    rhs: Value = operand()
    acc: Value[VectorType] | None = operand(type=_product_type, default=None)
    kind: str = prop(KIND, default="add", omit=None)
    result = Result(VectorType, type=_product_type)

    syntax = "{lhs}, {rhs}{?, {acc}?} {?{product_attributes}?} : {lhs.type}, {rhs.type}"

    @property
    def mask_type(self) -> VectorType:
        return self.result.type.with_element(I1)

    @classmethod
    def read_product_attributes(cls, draft: Draft, attributes: DictionaryAttr) -> None:
        draft.add_attributes(attributes)

    def write_product_attributes(self, out: Writer) -> str:
        return "" if self.acc is None else out.attributes(self, ())

    def verify(self) -> None:
        lhs, rhs = self.lhs.type, self.rhs.type
        require_same_element(lhs, rhs)
        if isinstance(rhs, VectorType):
            if rhs.rank != 1:
                raise IRError(f"expects a scalar or a vector with one axis on the right, found '{rhs}'")
            if lhs.is_scalable and not rhs.is_scalable:
                raise IRError(f"expects a scalable vector to the right of '{lhs}', found '{rhs}'")
        _require_kind(self.kind, lhs)


class Contract(Maskable, name="vector.contract", traits=[Pure]):
    """A nest of loops that combines products of elements of `lhs` and `rhs` into `acc`."""

    lhs: Value[VectorType] = operand(HAS_AXES)
    rhs: Value[VectorType] = operand(HAS_AXES)
    acc: Value = operand(type=lambda op: op.results[0].type if op.results else op.acc.type)
    indexing_maps: tuple[AffineMap, ...] = prop(_MAPS)
    iterator_types: tuple[str, ...] = prop(ArrayOf(ITERATOR))
    kind: str = prop(KIND, default="add")
    result = Result(Type, type=same_as("acc"))

    syntax = (
        "{contract_loops(indexing_maps, iterator_types, kind)} {lhs}, {rhs}, {acc} {attrs}"
        " : {lhs.type}, {rhs.type}{?{spare_types}?} into {result.type}"
    )

    @property
    def loop_axes(self) -> list[Axis]:
        """How far each loop runs."""
        found: dict[Any, Axis] = {}
        for value, indexing in zip((self.lhs, self.rhs), self.indexing_maps):
            found.update(zip(indexing.dim_positions, value.type.axes))
        return [found[loop] for loop in range(len(self.iterator_types))]

    @property
    def mask_type(self) -> VectorType:
        return self.lhs.type.with_axes(self.loop_axes).with_element(I1)

    @classmethod
    def read_contract_loops(cls, draft: Draft, loops: Any) -> None:
        if not isinstance(loops, DictionaryAttr):
            raise IRError(f"expects a dictionary of indexing maps and iterator types, found {loops}")
        entries = dict(loops.entries)
        if "iterator_types" in entries:
            words = ArrayOf(STRING).decode(entries.pop("iterator_types"))
            draft["iterator_types"] = tuple(ITERATOR.read([f"<{word}>"]) for word in words)
        draft.add_attributes(DictionaryAttr.of(entries))

    def write_contract_loops(self, out: Writer) -> str:
        entries = {
            "indexing_maps": _MAPS.encode(self.indexing_maps),
            "iterator_types": ArrayAttr(tuple(map(StringAttr, self.iterator_types))),
            "kind": KIND.encode(self.kind),
        }
        return entries_text(entries.items(), out.show)

    @classmethod
    def read_spare_types(cls, draft: Draft, *types: Type) -> None:
        """The accumulator's type is often listed too. As in mlir-opt, only the one after `into` counts."""

    def write_spare_types(self, out: Writer) -> str:
        return ""

    def verify(self) -> None:
        element = self.lhs.type.element
        require_same_element(self.lhs.type, self.rhs.type)
        if isinstance(element, IntegerType) and element.sign:
            raise IRError(f"expects signless integers, found '{element}'")
        if len(self.indexing_maps) != 3:
            raise IRError(f"expects 3 indexing maps, found {len(self.indexing_maps)}")
        self._verify_maps()
        self._verify_loops()
        _require_kind(self.kind, self.acc.type)

    def _verify_maps(self) -> None:
        loops = len(self.iterator_types)
        sizes: dict[Any, int] = {}
        for value, indexing in zip(self.operands, self.indexing_maps):
            axes = axes_of(value.type)
            if (indexing.num_dims, len(indexing.results)) != (loops, len(axes)):
                raise IRError(
                    f"expects a map from {loops} loops to the axes of '{value.type}', found {indexing}"
                )
            if not indexing.is_projected_permutation():
                raise IRError(f"expects a map to distinct loops, without symbols, found {indexing}")
            for loop, (size, _) in zip(indexing.dim_positions, axes):
                if sizes.setdefault(loop, size) != size:
                    raise IRError(f"expects one size for the loop d{loop}, found {sizes[loop]} and {size}")

    def _verify_loops(self) -> None:
        lhs, rhs, _ = [indexing.used_dims for indexing in self.indexing_maps]
        loops = set(range(len(self.iterator_types)))
        if unused := loops - lhs - rhs:
            raise IRError(f"expects each loop to index a factor, but d{min(unused)} does not")
        summed = {loop for loop in lhs & rhs if self.iterator_types[loop] == "reduction"}
        if not summed:
            raise IRError("expects a reduction loop that indexes both factors, found none")
        if isinstance(self.acc.type, VectorType) == (summed == loops):
            expected = "a scalar" if summed == loops else "a vector"
            raise IRError(f"expects {expected} to accumulate into, found '{self.acc.type}'")
