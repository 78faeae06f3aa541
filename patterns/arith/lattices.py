"""The laws that minima and maxima share with `and` and `or`, in `arith` and in `index`."""

from minimlir.ir import Operation, Value, either_order


def absorbed(op: Operation, opposite: type | None) -> Value | None:
    """The operand that `op` equals. Take `op` for a minimum, and `opposite` for the class of a maximum."""
    for nested, other in either_order(op):
        inner, twin = nested.producer, other.producer
        if inner is None:
            continue
        if inner.info is op.info:
            if other in inner.operands:
                return nested
            if twin is not None and twin.info.op_class is opposite and {*twin.operands} == {*inner.operands}:
                return nested
        elif inner.info.op_class is opposite and other in inner.operands:
            return other
    return None
