"""Ops whose bodies have changed."""

from minimlir.compat.forms import put_before
from minimlir.compat.record import Record
from minimlir.dialects import linalg, scf
from minimlir.dialects.linalg.scalars import Scalars
from minimlir.ir import Block, FloatType, IndexType, IntegerType

Number = IntegerType | IndexType | FloatType


def join_reductions(loop: scf.Parallel, record: Record) -> None:
    """The body had an `scf.reduce` for each result, anywhere in it, and ended with a plain `scf.yield`."""
    last = loop.body.entry.last_op if loop.body.blocks else None
    if not isinstance(last, (scf.Yield, scf.Reduce)) or last.operands or last.regions:
        return
    parts = [op for op in loop.body.entry.ops[:-1] if isinstance(op, scf.Reduce)]
    if parts or isinstance(last, scf.Yield):
        record.note("scf.yield in scf.parallel", "scf.reduce", 17, last.origin_offset)
        values = [value for part in parts for value in part.values]
        put_before(last, scf.Reduce(values, [region.take() for part in parts for region in part.regions]))
        for op in [*parts, last]:
            op.erase()


def add_init_argument(op: linalg.Map, record: Record) -> None:
    """The body took the elements of the inputs only."""
    if op.body.blocks and len(op.body.arguments) == len(op.inputs) and len(op.inits) == 1:
        record.note("linalg.map without an argument for its init", "", 21, op.origin_offset)
        op.body.entry.add_argument(linalg.scalar_type(op.inits[0]))


def convert_filling(op: linalg.Fill, record: Record) -> None:
    """The body converted the value to the type of the elements."""
    if op.segments != (1, 1) or op.value.type is (element := linalg.scalar_type(op.dest)):
        return
    if not isinstance(op.value.type, Number) or not isinstance(element, Number):
        return
    casts = Block()
    converted = Scalars(casts).cast(op.value, element)
    if casts.first_op is not None:
        record.note("linalg.fill that converts its value", "a cast in front", 21, op.origin_offset)
        put_before(op, casts.first_op)
        op.set_operand(0, converted)
        op.body.take()
        op.with_body()
