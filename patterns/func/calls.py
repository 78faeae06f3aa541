"""Calls of functions that are values."""

from minimlir.dialects.func import Call, CallIndirect
from minimlir.ir import SymbolRefAttr
from minimlir.rewrite import Rewriter, pattern


@pattern
def call_of_constant_function(op: CallIndirect, rw: Rewriter) -> Call | None:
    """An indirect call of a `func.constant` is a direct call."""
    match op.callee.constant:
        case SymbolRefAttr(root=name):
            return Call(name, op.arguments, op.arg_attrs, op.res_attrs, to=op.result_types)
    return None
