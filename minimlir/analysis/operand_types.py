"""Asking an op's verifier about other operands, before a rewrite commits to them."""

from collections.abc import Sequence

from minimlir.ir import IRError, Op, Type, Value
from minimlir.ir.graph import allocate, initialize


def is_valid_with(op: Op, types: Sequence[Type]) -> bool:
    """Whether `op.verify` would pass with operands of these types. It sees no results and no regions."""
    shell = allocate(op.info)
    assert isinstance(shell, Op)
    initialize(shell, op.info, [Value(type) for type in types], op.segments, op.properties, [], ())
    try:
        shell.verify()
    except IRError:
        return False
    return True
