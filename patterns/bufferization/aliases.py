"""Helpers that tell which buffers may share memory, and which ops may change one."""

from collections.abc import Sequence

from minimlir.analysis import own_effects
from minimlir.dialects import func, memref
from minimlir.dialects.bufferization import Clone, ToBuffer
from minimlir.dialects.shaped import DestinationStyle, Extraction, Regroup
from minimlir.ir import AnyMemRefType, Operation, Value
from minimlir.ir.traits import ANY_EFFECT, FREES, WRITES

_View = (
    Extraction
    | Regroup
    | memref.AssumeAlignment
    | memref.Cast
    | memref.MemorySpaceCast
    | memref.ReinterpretCast
    | memref.Reshape
    | memref.Transpose
    | memref.View
)


def viewed_buffer(value: Value) -> Value:
    seen: set[Operation] = set()  # A graph region may hold a cycle of views.
    while (view := value.producer) is not None and view not in seen:
        seen.add(view)
        is_base = isinstance(view, memref.ExtractStridedMetadata) and value.index == 0
        if not is_base and not isinstance(view, _View):
            break
        value = view.operands[0]
    return value


def may_change(op: Operation, buffer: Value) -> bool:
    """Whether the op itself may write or free the memory of a buffer that is no view."""
    effects = own_effects(op)
    if effects == ANY_EFFECT:
        return True
    changed = _changed_operands(op) if effects & (WRITES | FREES) else ()
    views = [each for each in changed if isinstance(each.type, AnyMemRefType)]
    return any(_may_overlap(viewed_buffer(each), buffer) for each in views)


def _changed_operands(op: Operation) -> Sequence[Value]:
    if isinstance(op, DestinationStyle):
        return op.inits
    return [op.target] if isinstance(op, memref.Copy) else op.operands


def _may_overlap(first: Value, second: Value) -> bool:
    if first is second:
        return True
    if isinstance(first.producer, memref.GetGlobal) and isinstance(second.producer, memref.GetGlobal):
        return first.producer.properties == second.producer.properties
    pair = first, second
    is_known = all(
        _is_own(each) or _function_of(each) or isinstance(each.producer, memref.GetGlobal) for each in pair
    )
    return not (is_known and any(map(_is_own, pair)))


def _function_of(argument: Value) -> func.Func | None:
    block = argument.owner
    function = None if block is None else block.parent_op
    return function if isinstance(function, func.Func) and block is function.body.entry else None


def _is_own(buffer: Value) -> bool:
    """Whether it is new or promised to be distinct. A copy and its original must not be written."""
    function = _function_of(buffer)
    if function is not None and function.arg_attrs:
        return function.arg_attrs[buffer.index].get("llvm.noalias") is not None
    return isinstance(buffer.producer, (memref.Allocation, Clone, ToBuffer))
