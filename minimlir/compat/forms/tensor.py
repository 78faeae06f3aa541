"""Older forms of tensor ops."""

from minimlir.compat.forms import reshapes
from minimlir.dialects import tensor
from minimlir.ir import Op


class ExpandShape(reshapes.ExpandShape, was="tensor.expand_shape"):
    def upgrade(self) -> Op:
        return self.as_todays(tensor.ExpandShape, output_shape=self.output_shape(tensor.Dim))
