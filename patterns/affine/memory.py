"""What affine accesses learn from the op that gives their memref."""

from minimlir.dialects.affine import Dma, Load, Prefetch, Store
from minimlir.ir import Attribute, MemRefType, Operation
from minimlir.rewrite import fold


@fold
def affine_access_of_cast(op: Load | Store | Prefetch | Dma) -> Operation | None:
    """An access to a `memref.cast` of a ranked memref reaches the same element of its source."""
    changed = None
    for position, value in enumerate(op.operands):
        cast = value.producer
        if cast is None or cast.name != "memref.cast" or (isinstance(op, Store) and value is op.value):
            continue
        if isinstance(cast.operands[0].type, MemRefType):
            op.set_operand(position, cast.operands[0])
            changed = op
    return changed


@fold
def affine_load_of_constant_global(op: Load) -> Attribute | None:
    """A load from a constant global gives its initial element, if the indices are constants or all elements
    are equal.
    """
    getter = op.memref.producer
    if getter is None or getter.name != "memref.get_global":
        return None
    from ..memref.constant_globals import constant_element

    return constant_element(op.memref, op.map.constants)
