"""Moving a vector to or from a box of a memref or tensor, which it may stick out of."""

from typing import Any

from minimlir.dialects.shaped import DestinationStyle
from minimlir.dialects.shaped.speculation import NeedsFittingSizes, is_inside
from minimlir.dialects.vector.masks import Maskable
from minimlir.dialects.vector.memory import Access, Storing
from minimlir.dialects.vector.shapes import MASK, UNIT_AXIS, axes_of, row_bits
from minimlir.ir import (
    I1,
    AffineMap,
    DictionaryAttr,
    IRError,
    MemRefType,
    OptionalResult,
    Result,
    ShapedType,
    TensorType,
    Type,
    Value,
    VectorType,
    element_of,
    operand,
    prop,
)
from minimlir.ir.codecs import BOOL, ArrayOf
from minimlir.ir.traits import READS, WRITES
from minimlir.syntax import Draft, Writer


def default_permutation_map(base: ShapedType, vector: VectorType) -> AffineMap:
    """The map that lays the vector along the trailing axes of `base`."""
    rank = vector.rank - len(axes_of(base.element))
    if not 0 <= rank <= base.rank:
        raise IRError(f"expects a permutation_map, as '{vector}' does not fit the last axes of '{base}'")
    return AffineMap.minor_identity(base.rank, rank)


def transfer_mask_type(vector: VectorType, permutation_map: AffineMap) -> VectorType:
    """A mask has the vector's axes in the order of the base, less those that are broadcast."""
    moved = [pair for pair in zip(permutation_map.dim_positions, vector.axes) if pair[0] is not None]
    return vector.with_axes([axis for _, axis in sorted(moved)] or [UNIT_AXIS]).with_element(I1)


class Transfer(Access, Maskable, NeedsFittingSizes):
    """Axis `i` of the vector runs along the axis of `base` that is result `i` of `permutation_map`.

    `in_bounds` promises, for each such axis, that the vector does not stick out.
    """

    permutation_map: AffineMap
    in_bounds: tuple[bool, ...] = prop(ArrayOf(BOOL))
    mask: Value[VectorType] | None = operand(MASK, type=lambda op: op.mask_type, default=None)

    def is_speculatable(self) -> bool:
        """Only the start must lie inside, unless `in_bounds` promises more."""
        return not any(self.in_bounds) and is_inside(self.indices, self.base.type)

    @property
    def mask_type(self) -> VectorType:
        return transfer_mask_type(self.vector.type, self.permutation_map)

    @classmethod
    def read_transfer_attributes(cls, draft: Draft, attributes: DictionaryAttr) -> None:
        draft.add_attributes(attributes)

    def write_transfer_attributes(self, out: Writer) -> str:
        implied = {
            "permutation_map": self.permutation_map.is_minor_identity,
            "in_bounds": not any(self.in_bounds),
        }
        return out.attributes(self, [field for field, is_implied in implied.items() if is_implied])

    @classmethod
    def finish_reading(cls, draft: Draft) -> None:
        base = draft["base"].type
        vector = draft["value"].type if "value" in draft else draft["result"][0]
        if not isinstance(base, (MemRefType, TensorType)):
            raise IRError(f"expects a ranked memref or tensor, found '{base}'")
        if not isinstance(vector, VectorType):
            raise IRError(f"expects a vector, found '{vector}'")
        if "permutation_map" not in draft:
            draft["permutation_map"] = default_permutation_map(base, vector)
        if "in_bounds" not in draft:
            draft["in_bounds"] = (False,) * len(draft["permutation_map"].results)

    def verify(self) -> None:
        super().verify()
        base, vector, indexing = self.base.type, self.vector.type, self.permutation_map
        if "masked" in self.attributes.mapping:
            raise IRError("expects 'in_bounds' in place of the attribute 'masked'")
        if row_bits(vector) % (row_bits(base.element) or 1):
            raise IRError(f"expects the last axis of '{vector}' to hold whole elements of '{base}'")
        if self.mask is not None and isinstance(base.element, VectorType):
            raise IRError(f"expects no mask where the elements are vectors, as in '{base}'")
        rank = vector.rank - len(axes_of(base.element))
        if (indexing.num_dims, indexing.num_symbols, len(indexing.results)) != (base.rank, 0, rank):
            raise IRError(f"expects a map from the axes of '{base}' to those of '{vector}', found {indexing}")
        if len(set(indexing.dim_positions) - {None}) + len(indexing.broadcast_results) != rank:
            raise IRError(f"expects a map to distinct axes or to 0, found {indexing}")
        if len(self.in_bounds) != rank:
            raise IRError(f"expects {rank} flags in 'in_bounds', found {len(self.in_bounds)}")


class _Padded(Access):
    padding: Value = operand(type=element_of("base"))


class TransferRead(Transfer, _Padded, name="vector.transfer_read"):
    """Reads a vector. Lanes that are out of bounds or masked off are `padding`; a 0 in the map broadcasts."""

    result = Result(VectorType)

    syntax = "{base}[{indices}], {padding}{?, {mask}?} {?{transfer_attributes}?} : {base.type}, {result.type}"
    takes_passthru = True

    def effects(self) -> int:
        return READS if isinstance(self.base.type, MemRefType) else 0

    def verify(self) -> None:
        super().verify()
        if not isinstance(self.padding.type, VectorType):
            self.vector.type.with_element(self.padding.type)  # Refuses what no vector can hold.


def _updated_type(op: Any) -> Type | None:
    return op.base.type if isinstance(op.base.type, TensorType) else None


class TransferWrite(Transfer, DestinationStyle, Storing, name="vector.transfer_write"):
    """Writes the lanes that are in bounds and not masked off, to a memref or to a copy of a tensor."""

    result = OptionalResult(TensorType, type=_updated_type)

    syntax = "{value}, {base}[{indices}]{?, {mask}?} {?{transfer_attributes}?} : {value.type}, {base.type}"
    init_field = "base"

    def effects(self) -> int:
        return WRITES if isinstance(self.base.type, MemRefType) else 0

    def verify(self) -> None:
        super().verify()
        if isinstance(self.base.type, TensorType) and not self.results:
            raise IRError(f"expects a result, the changed copy of '{self.base.type}', found none")
        if self.permutation_map.broadcast_results:
            raise IRError(f"expects a map without broadcasts, found {self.permutation_map}")
