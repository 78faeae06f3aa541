"""A `gpu.func` is compared as a function that some one thread runs."""

from minimlir.dialects.func import Func, Return
from minimlir.ir import DictionaryAttr, FunctionType, Operation
from minimlir.ir.codecs import INT32_ARRAY
from minimlir.ir.symbols import symbol_name


def as_function(op: Operation) -> Operation:
    """For a `gpu.func`, a copy that takes its buffers as arguments. Any other op is itself."""
    if op.name != "gpu.func" or not op.info.is_registered:
        return op
    body = op.clone().regions[0].take()
    for last in [block.terminator for block in body.blocks if block.terminator.name == "gpu.return"]:
        assert last.parent_block is not None
        last.parent_block.append(Return(list(last.operands)))
        last.erase()
    type = FunctionType(tuple(body.entry.argument_types), getattr(op, "function_type").results)  # noqa: B009
    twin = Func(symbol_name(op) or "", type, body)
    keys = [f"known_{level}_size" for level in ("block", "grid", "cluster")]
    known = {f"gpu.{key}": INT32_ARRAY.encode(sizes) for key in keys if (sizes := getattr(op, key))}
    twin.attributes = DictionaryAttr.of(dict(op.attributes.entries) | known)
    twin.origin, twin.origin_offset = op.origin, op.origin_offset
    # It finds symbols through the original's block, and is not linked into it.
    twin.parent_block = op.parent_block
    return twin
