"""What affine accesses learn from the op that gives their memref."""

from minimlir.dialects.affine import Dma, Load, Prefetch, Store
from minimlir.ir import Attribute, DenseAttr, MemRefType, Operation
from minimlir.ir.symbols import lookup_symbol
from minimlir.rewrite import fold


@fold
def affine_access_of_cast(op: Load | Store | Prefetch | Dma) -> Operation | None:
    """A cast of a ranked memref names the same elements by the same subscripts."""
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
    """A constant global keeps its initial elements."""
    getter = op.memref.producer
    if getter is None or getter.name != "memref.get_global":
        return None
    from minimlir.dialects.memref import GetGlobal, Global

    assert isinstance(getter, GetGlobal)
    variable = lookup_symbol(getter, getter.symbol)
    elements = variable.initial_value if isinstance(variable, Global) and variable.constant else None
    if not isinstance(elements, DenseAttr):
        return None
    if elements.is_splat:
        return elements.element(0)
    if op.map.constants is None:
        return None
    position = 0
    for index, size in zip(op.map.constants, elements.type.static_shape):
        if not 0 <= index < size:
            return None
        position = position * size + index
    return elements.element(position)
