"""The extents of tensors and memrefs, traced to the op that decided them."""

from __future__ import annotations

from minimlir.analysis.bounds.registry import size_bounds
from minimlir.ir import INDEX, Index, ShapedType, Value, carried_value

MAX_UPDATES = 32
"""How many ops that keep a shape are looked through."""


def traced_size(shaped: Value, axis: int) -> Index:
    """The size as a number or an index; failing that, the earliest value whose axis is sure to have it."""
    return _Tracer(axis).origin(shaped)


class _Tracer:
    def __init__(self, axis: int) -> None:
        self.axis = axis
        self.steps_left = MAX_UPDATES

    def origin(self, shaped: Value, stop: Value | None = None) -> Index:
        """With a `stop`, a size that a type states is passed over, as it may be that of `stop`."""
        while self.steps_left > 0 and shaped is not stop:
            self.steps_left -= 1
            size: int | None = shaped.type.shape[self.axis]
            if size is not None and stop is None:
                return size
            earlier = self._earlier(shaped)
            if isinstance(earlier, int) or (earlier is not None and earlier.type is INDEX):
                return earlier
            if earlier is None or not isinstance(earlier.type, ShapedType):
                break
            shaped = earlier
        return shaped

    def _earlier(self, shaped: Value) -> Index | None:
        model = size_bounds.find(shaped.producer)
        if model is not None:
            stated: Index | None = model.state(shaped.producer, shaped, self.axis)
            return stated
        carried = carried_value(shaped)
        if carried is None:
            return None
        # An iteration may yield a tensor of another shape than it was given.
        if carried.yielded is None or self.origin(carried.yielded, carried.argument) is carried.argument:
            return carried.init
        return None
