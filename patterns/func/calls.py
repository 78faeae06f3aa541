"""Calls of functions that are values."""

from minimlir.dialects.func import Call, CallIndirect
from minimlir.ir import SymbolRefAttr
from minimlir.rewrite import Rewriter, pattern


@pattern
def call_of_constant_function(op: CallIndirect, rw: Rewriter) -> Call | None:
    """A function that is a constant can be called by its name."""
    callee = op.callee.constant
    if not isinstance(callee, SymbolRefAttr):
        return None
    return Call(callee.root, op.arguments, op.arg_attrs, op.res_attrs, to=op.result_types)
