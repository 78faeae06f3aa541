"""A constant global keeps its initial elements."""

from collections.abc import Sequence

from minimlir.dialects.memref import GetGlobal, Global, Load
from minimlir.ir import Attribute, DenseAttr, Value, constant_ints, lookup_symbol
from minimlir.rewrite import EXTRAS, fold

from ..shaped.sizes import row_major_position


def constant_elements(buffer: Value) -> DenseAttr | None:
    """What a buffer holds, if it is a constant global."""
    getter = buffer.producer
    variable = lookup_symbol(getter, getter.symbol) if isinstance(getter, GetGlobal) else None
    elements = variable.initial_value if isinstance(variable, Global) and variable.constant else None
    return elements if isinstance(elements, DenseAttr) else None


def constant_element(buffer: Value, indices: Sequence[int] | None) -> Attribute | None:
    """One element of a constant global. The indices need not be known if it is a splat."""
    elements = constant_elements(buffer)
    if elements is None or elements.is_splat:
        return None if elements is None else elements.element(0)
    position = None if indices is None else row_major_position(elements.type.static_shape, indices)
    return None if position is None else elements.element(position)


@fold(labels=[EXTRAS])
def load_of_constant_global(op: Load) -> Attribute | None:
    """A constant global keeps its initial elements. In a splat, the indices do not matter."""
    buffer = op.operands[0]
    return (
        constant_element(buffer, constant_ints(op.indices))
        if isinstance(buffer.producer, GetGlobal)
        else None
    )
