"""What the older `expand_shape` of tensors and that of memrefs share."""

from math import prod

from minimlir.compat.forms import OlderForm
from minimlir.dialects import arith, shaped
from minimlir.ir import INDEX, Index, IntegerAttr, IRError, ShapedType, Value


class ExpandShape(OlderForm, shaped.Regroup):
    """Each group had at most one dynamic size, which follows from the size of the source."""

    syntax = shaped.CollapseShape.syntax
    until, found = 18, "expand_shape without output_shape"

    @property
    def expanded_type(self) -> ShapedType:
        return self.result.type

    @property
    def collapsed_type(self) -> ShapedType:
        return self.source.type

    def output_shape(self, dim: type[shaped.Dim]) -> list[Index]:
        self.verify()
        shape = self.result.type.shape
        sizes: dict[int, Index] = {axis: size for axis, size in enumerate(shape) if size is not None}
        for position, group in enumerate(self.groups):
            dynamic = [axis for axis in group if shape[axis] is None]
            known = prod(size for axis in group if (size := shape[axis]) is not None)
            if len(dynamic) > 1 or (dynamic and known == 0):
                raise IRError(
                    f"needs 'output_shape [...]', as the source does not tell the sizes of {list(group)}"
                )
            for axis in dynamic:
                whole: Value = self.put(dim(self.source, self._index(position))).result
                sizes[axis] = whole if known == 1 else self.put(arith.DivSI(whole, self._index(known))).result
        return [sizes[axis] for axis in range(len(shape))]

    def _index(self, number: int) -> Value:
        return self.put(arith.Constant(IntegerAttr(number, INDEX))).result
