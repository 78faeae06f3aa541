"""Sums that a `vector.contract` can accumulate itself."""

from minimlir.dialects.arith import AddF, AddI
from minimlir.ir import Operation, Value, splat_float, splat_int
from minimlir.rewrite import Rewriter, pattern


@pattern
def add_into_contract(op: AddI | AddF, rw: Rewriter) -> Operation | None:
    """Adding a value to a `vector.contract` whose accumulator is zero makes that value the accumulator.

    A contraction adds its accumulator last, so floats round as they did.
    """
    lhs, rhs = op.operands
    for total, addend in (lhs, rhs), (rhs, lhs):
        contract = total.producer
        if contract is None or contract.info.name != "vector.contract":
            continue
        if isinstance(op, AddF) and not op.rounds_to_nearest_even:
            return None
        from minimlir.dialects.vector import Contract  # Already loaded, as one of its ops is here.

        assert isinstance(contract, Contract)
        if contract.kind == "add" and _is_zero(contract.acc):
            return contract.rebuilt(acc=addend)
    return None


def _is_zero(value: Value) -> bool:
    number = splat_float(value)
    return splat_int(value) == 0 if number is None else number.bits == 0
