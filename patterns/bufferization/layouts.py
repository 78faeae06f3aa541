"""A helper that tells when a buffer can serve under another type."""

from minimlir.ir import AnyMemRefType, MemRefType, compatible_shapes


def is_sure_cast(source: AnyMemRefType, wanted: AnyMemRefType) -> bool:
    """Whether a `memref.cast` is valid, and `source` promises the layout that `wanted` does."""
    if source.element is not wanted.element or source.memory_space is not wanted.memory_space:
        return False
    if source is wanted or not isinstance(wanted, MemRefType):
        return True
    if not isinstance(source, MemRefType) or not compatible_shapes(source.shape, wanted.shape):
        return False
    old, new = source.strided, wanted.strided
    if old is None or new is None or source.layout is wanted.layout:
        return source.layout is wanted.layout
    pairs = zip((old.offset, *old.strides), (new.offset, *new.strides))
    return all(after in (None, before) for before, after in pairs)
