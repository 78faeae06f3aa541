"""The extents of tensors and memrefs, traced to the op that decided them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from minimlir.analysis.bounds.linear import Linear
from minimlir.dialects.shaped import Cast, DestinationStyle, ExpandShape, Extraction
from minimlir.ir import Index, ShapedType, Value

if TYPE_CHECKING:
    from minimlir.analysis.bounds.facts import Facts

MAX_UPDATES = 32
"""How many ops that keep a shape are looked through."""

_SIZED = frozenset(["tensor.empty", "tensor.generate", "tensor.splat", "memref.alloc", "memref.alloca"])


def size(facts: Facts, shaped: Value, axis: int) -> Linear:
    origin = shaped if shaped.type.shape[axis] is not None else _Tracer().origin(shaped)
    key = "size", origin, axis
    if key not in facts.shared:
        stated = _stated_size(origin, axis)
        form = facts.shared[key] = facts.natural() if stated is None else facts.of(stated)
        facts.assume(form >= 0)
    return facts.shared[key]


def _stated_size(shaped: Value, axis: int) -> Index | None:
    type: ShapedType = shaped.type
    op: Any = shaped.producer
    if type.shape[axis] is not None or op is None:
        return type.shape[axis]
    if isinstance(op, Extraction):
        return op.sizes[op.kept_axes[axis]]
    if isinstance(op, ExpandShape):
        return op.output_shape[axis]
    return op.dynamic_sizes[type.dynamic_axes.index(axis)] if op.name in _SIZED else None


class _Tracer:
    def __init__(self) -> None:
        self.steps_left = MAX_UPDATES

    def origin(self, shaped: Value, stop: Value | None = None) -> Value:
        """The earliest value that is sure to have the same shape."""
        while self.steps_left > 0 and shaped is not stop:
            self.steps_left -= 1
            earlier = self._earlier(shaped)
            if earlier is None or not isinstance(earlier.type, ShapedType):
                break
            shaped = earlier
        return shaped

    def _earlier(self, shaped: Value) -> Value | None:
        op: Any = shaped.producer
        if isinstance(op, Cast):
            return op.source
        if isinstance(op, DestinationStyle):
            return op.tied_init(shaped)
        loop: Any = op if shaped.owner is None else shaped.owner.parent_op
        if loop is None or loop.name not in ("scf.forall", "scf.for", "affine.for"):
            return None
        arguments = loop.body.arguments
        first = len(arguments) - len(loop.results)
        position = shaped.index - first * (op is None)
        init: Value = loop.inits[position]
        if loop.name == "scf.forall":
            return init
        # An iteration may yield a tensor of another shape than it was given.
        carried, yielded = arguments[first + position], loop.body.entry.terminator.operands[position]
        return init if self.origin(yielded, carried) is carried else None
