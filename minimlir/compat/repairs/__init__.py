"""Ops that read as today's, but were held to other rules. A repair leaves valid MLIR 22 alone."""

from typing import Any

from minimlir.ir import IRError
from minimlir.ir.typecheck import check_types


def is_valid(op: Any) -> bool:
    """Going by its types and properties."""
    try:
        check_types(op, op.schema())
        op.verify()
    except IRError:
        return False
    return True
