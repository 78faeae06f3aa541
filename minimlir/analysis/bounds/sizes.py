"""The extents of tensors and memrefs, traced to the op that decided them."""

from __future__ import annotations

from minimlir.analysis.bounds.registry import size_bounds
from minimlir.analysis.flows import sources_in
from minimlir.ir import INDEX, Index, RegionBranchOpInterface, ShapedType, TensorType, Value, carried_value
from minimlir.ir.traits import Elementwise

MAX_UPDATES = 32
"""How many ops that keep a shape are looked through."""


def traced_size(shaped: Value, axis: int) -> Index:
    """The size as a number or an index; failing that, the earliest value whose axis is sure to have it."""
    return _Tracer(axis).origin(shaped)


def earlier_tensor(shaped: Value, axis: int) -> Value | None:
    """One step of `traced_size`, if it leads from one tensor to another and both leave this size dynamic."""
    earlier = _Tracer(axis).earlier(shaped, None) if _is_dynamic(shaped, axis) else None
    return earlier if isinstance(earlier, Value) and _is_dynamic(earlier, axis) else None


def _is_dynamic(value: Value, axis: int) -> bool:
    type = value.type
    return isinstance(type, TensorType) and axis < type.rank and type.shape[axis] is None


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
            earlier = self.earlier(shaped, stop)
            if isinstance(earlier, int) or (earlier is not None and earlier.type is INDEX):
                return earlier
            if earlier is None or not isinstance(earlier.type, ShapedType):
                break
            shaped = earlier
        return shaped

    def earlier(self, shaped: Value, stop: Value | None) -> Index | None:
        model = size_bounds.find(shaped.producer)
        if model is not None:
            stated: Index | None = model.state(shaped.producer, shaped, self.axis)
            return stated
        carried = carried_value(shaped)
        if carried is None:
            return self._passed_on(shaped, stop)
        # An iteration may yield a tensor of another shape than it was given.
        if carried.yielded is None or self.origin(carried.yielded, carried.argument) is carried.argument:
            return carried.init
        return None

    def _passed_on(self, shaped: Value, stop: Value | None) -> Index | None:
        """Through an elementwise op, or through regions whose paths all lead back to one size."""
        op = shaped.producer if shaped.owner is None else shaped.owner.parent_op
        if isinstance(op, RegionBranchOpInterface):
            origins = {self.origin(source, stop) for source in sources_in(op).get(shaped, ())}
            origin = origins.pop() if len(origins) == 1 else None
            is_hidden = isinstance(origin, Value) and origin is not stop and op.defines(origin)
            return None if is_hidden else origin
        if op is None or op is not shaped.producer or not op.info.has(Elementwise):
            return None
        # A select on one bit may choose between two sizes.
        if not op.operands or not all(isinstance(value.type, TensorType) for value in op.operands):
            return None
        return next(
            (stop for value in op.operands if stop and self.origin(value, stop) is stop), op.operands[0]
        )
