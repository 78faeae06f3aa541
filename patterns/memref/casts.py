"""Looking through `memref.cast` and its relatives."""

from minimlir.dialects import memref
from minimlir.dialects.shaped import keeps_static_sizes
from minimlir.ir import IRError, MemRefType, Op, Type, Value
from minimlir.rewrite import fold


def absorb_casts(op: Op, keep: Value | None = None, only_forgetful: bool = False) -> Op | None:
    """Lets an op use the ranked source of each `memref.cast` among its operands, but for `keep`.

    A cast stays if the op's `verify` needs what it tells. The answer is that of a fold: the op if it changed.
    """
    changed = False
    for position, value in enumerate(op.operands):
        cast = value.producer
        if isinstance(cast, memref.Cast) and value is not keep:
            source = sharper_source(value) if only_forgetful else cast.source
            if source and isinstance(source.type, MemRefType) and _is_valid_with(op, position, source):
                op.set_operand(position, source)
                changed = True
    return op if changed else None


def _is_valid_with(op: Op, position: int, value: Value) -> bool:
    # The use lists are left alone: their order decides that of later rewrites.
    original, op.operands[position] = op.operands[position], value
    try:
        op.verify()
    except IRError:
        return False
    finally:
        op.operands[position] = original
    return True


def sharper_source(value: Value) -> Value[MemRefType] | None:
    """The source of a cast between strided memrefs that only forgets sizes, strides or the offset."""
    match value.producer:
        case memref.Cast(operands=[source]) if _only_forgets(source.type, value.type):
            return source
    return None


def _only_forgets(source: Type, result: Type) -> bool:
    if not isinstance(source, MemRefType) or not isinstance(result, MemRefType):
        return False
    old, new = source.strided, result.strided
    if old is None or new is None or not keeps_static_sizes(result, source):
        return False
    pairs = zip((old.offset, *old.strides), (new.offset, *new.strides))
    return all(before is not None or after is None for before, after in pairs)


@fold
def memref_cast_of_cast(op: memref.Cast) -> Op | None:
    """Two casts in a row are one, if the first source and the last result have compatible types."""
    return absorb_casts(op)


@fold
def cast_to_same_memory_space(op: memref.MemorySpaceCast) -> Value | None:
    """A cast to the memory space that a memref is in changes nothing."""
    return op.source if op.source.type is op.result.type else None


@fold
def memory_space_cast_of_cast(op: memref.MemorySpaceCast) -> Op | None:
    """Two casts between memory spaces in a row are one cast to the last space."""
    match op.source.producer:
        case memref.MemorySpaceCast(source=source):
            op.source = source
            return op
    return None


@fold
def repeated_assume_alignment(op: memref.AssumeAlignment) -> Value | None:
    """Assuming the same alignment a second time adds nothing."""
    match op.memref.producer:
        case memref.AssumeAlignment(alignment=alignment) if alignment == op.alignment:
            return op.memref
    return None


@fold
def memref_access_of_cast(
    op: memref.Load | memref.AtomicRMW | memref.Prefetch | memref.DmaStart | memref.DmaWait | memref.Dealloc,
) -> Op | None:
    """An access to a `memref.cast` reaches the same element of the same buffer through its source."""
    return absorb_casts(op)


@fold
def memref_store_to_cast(op: memref.Store) -> Op | None:
    """A store to a `memref.cast` can write to its source.

    A cast that is itself the stored value must keep its type.
    """
    return absorb_casts(op, keep=op.value)
