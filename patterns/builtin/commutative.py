"""The order of operands where it does not matter."""

from minimlir.ir import Operation
from minimlir.ir.traits import Commutative
from minimlir.rewrite import fold


@fold(trait=Commutative)
def constants_right(op: Operation) -> Operation | None:
    """The constant operands of a commutative op move to the right, so that other rules need to look at one
    side only.
    """
    operands = op.operands
    if len(operands) == 2 and operands[0].constant is None:
        return None
    ordered = sorted(operands, key=lambda value: value.constant is not None)
    if ordered == operands or op.info.is_opaque:  # Text may list the operands' types in their order.
        return None
    op.splice_operands(0, len(operands), ordered)
    return op
