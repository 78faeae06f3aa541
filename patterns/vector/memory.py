"""Loads and stores, with and without masks."""

from minimlir.dialects.vector import (
    CompressStore,
    ExpandLoad,
    Gather,
    Load,
    MaskedLoad,
    MaskedStore,
    Scatter,
    Step,
    Store,
    TransferRead,
    TransferWrite,
)
from minimlir.ir import DenseAttr, MemRefType, Op, Value
from minimlir.rewrite import EXTRAS, Outcome, Rewriter, fold, pattern

from .masking import uniform_mask


@fold
def vector_access_of_memref_cast(
    op: Load | Store | MaskedLoad | MaskedStore | TransferRead | TransferWrite,
) -> Op | None:
    """An access to a `memref.cast` reaches the same elements through its source."""
    producer = op.base.producer
    if producer is None or producer.name != "memref.cast":
        return None
    from ..memref.casts import absorb_casts  # Code on tensors never needs this dialect.

    return absorb_casts(op)


@pattern
def read_without_lanes(op: MaskedLoad | ExpandLoad | Gather, rw: Rewriter) -> Value | None:
    """With a mask that is all false, nothing is read and the result is the pass-through vector."""
    return op.pass_thru if uniform_mask(op.mask) is False else None


@pattern
def write_without_lanes(op: MaskedStore | CompressStore | Scatter, rw: Rewriter) -> Outcome:
    """With a mask that is all false, nothing is written."""
    return [op.base] * len(op.results) if uniform_mask(op.mask) is False else None


@pattern
def read_with_all_lanes(op: MaskedLoad | ExpandLoad, rw: Rewriter) -> Load | None:
    """A masked load or an expanding load whose mask is all true is a plain `vector.load`."""
    return Load(op.base, op.indices, to=op.result.type) if _is_plain(op) else None


@pattern
def write_with_all_lanes(op: MaskedStore | CompressStore, rw: Rewriter) -> Store | None:
    """A masked store or a compressing store whose mask is all true is a plain `vector.store`."""
    return Store(op.value, op.base, op.indices) if _is_plain(op) else None


@pattern
def contiguous_gather(op: Gather, rw: Rewriter) -> MaskedLoad | None:
    """A gather at the offsets 0, 1, 2, ... is a masked load."""
    base: Value = op.base
    if not _is_contiguous(op) or op.masking_op is not None:
        return None
    return MaskedLoad(base, op.indices, op.mask, op.pass_thru)


@pattern
def contiguous_scatter(op: Scatter, rw: Rewriter) -> MaskedStore | None:
    """A scatter at the offsets 0, 1, 2, ... is a masked store."""
    base: Value = op.base
    return MaskedStore(base, op.indices, op.mask, op.value) if _is_contiguous(op) else None


def _is_plain(op: MaskedLoad | MaskedStore | ExpandLoad | CompressStore) -> bool:
    """Whether an access without a mask does the same, and is valid."""
    if not uniform_mask(op.mask):
        return False
    base, vector = op.base.type, op.vector.type
    # Packed elements follow each other in memory, and the rows of a plain access do not.
    if isinstance(op, (ExpandLoad, CompressStore)) and vector.rank > 1:
        return False
    if base.rank < vector.rank or base.element is not vector.element:
        return False
    is_single = vector.element_count == 1 and not vector.is_scalable
    return is_single or (base.strided is not None and base.strided.strides[-1] == 1)


def _is_contiguous(op: Gather | Scatter) -> bool:
    offsets = op.index_vector
    if not isinstance(op.base.type, MemRefType) or offsets.type.scalable != (False,):
        return False
    if isinstance(offsets.producer, Step):
        return True
    constant = offsets.constant
    if not isinstance(constant, DenseAttr) or len(constant.stored) != offsets.type.element_count:
        return False
    return all(number == lane for lane, number in enumerate(constant.stored))


@pattern(labels=[EXTRAS], benefit=0)
def vector_load_of_constant_splat(op: Load | TransferRead, rw: Rewriter) -> DenseAttr | None:
    """Each lane that is read from a constant global whose elements are all equal is that element."""
    getter, type = op.operands[0].producer, op.result.type
    if getter is None or getter.name != "memref.get_global":
        return None
    from ..memref.constant_globals import constant_elements

    elements = constant_elements(op.base)
    if elements is None or not elements.is_splat or elements.type.element is not type.element:
        return None
    if isinstance(op, TransferRead):
        is_whole = op.mask is None and all(op.in_bounds)
        if op.masking_op is not None or not (is_whole or op.padding.constant is elements.element(0)):
            return None
    return DenseAttr(type, elements.data)
