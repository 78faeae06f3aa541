"""What the type of a memref promises about its offset and strides."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from minimlir.dialects import memref
from minimlir.ir import Index, MemRefType, Value
from minimlir.rewrite.runtime_checks import Checks


class Layout(NamedTuple):
    offset: Index
    strides: Sequence[Index]


def layout_of(checks: Checks, view: Value) -> Layout:
    """Numbers where the type has them."""
    known = memref.layout_of(view.type)
    metadata = checks.rw.insert(memref.ExtractStridedMetadata(view))
    strides = [value if number is None else number for number, value in zip(known.strides, metadata.strides)]
    return Layout(metadata.offset if known.offset is None else known.offset, strides)


def implies_strides(type: MemRefType) -> bool:
    """Whether it has the identity layout, with strides that only its dynamic sizes tell."""
    return type.layout is None and None in type.shape[1:]


def require_layout(checks: Checks, type: MemRefType, shape: Sequence[Index], found: Layout) -> None:
    """An empty memref has no layout to speak of, and the stride of a unit axis never matters."""
    stated, is_empty = memref.layout_of(type), checks.is_empty(shape)
    if stated.offset is not None:
        checks.require(
            checks.any_of([is_empty, checks.compare("eq", found.offset, stated.offset)]), "offset mismatch"
        )
    for axis, stride in enumerate(found.strides):
        wanted: Index | None = stated.strides[axis]
        if wanted is None and type.layout is None:
            wanted = reduce(checks.multiply, shape[axis + 1 :])
        if wanted is not None and wanted != stride:
            excuses = [is_empty, checks.compare("eq", shape[axis], 1), checks.compare("eq", stride, wanted)]
            checks.require(checks.any_of(excuses), f"stride mismatch of dim {axis}")
