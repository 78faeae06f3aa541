"""The family of ops that reach into memrefs by indices."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from minimlir.ir import Op, Size
from minimlir.ir.traits import Trait

StoreLike = Trait("StoreLike")
"""All that the op does is to write elements of its memref, so it can go if nothing ever reads them."""


class IndexedAccess(Op):
    """An op that names an element of a memref by one index for each axis.

    `--fold-memref-alias-ops` turns its accesses to a view into accesses to the view's source, so the op
    must take any memref of the same element type and memory space there, whatever its rank.
    """

    accesses: ClassVar[Mapping[str, str]] = {"memref": "indices"}
    """Each operand field that holds an accessed memref, with the field that holds its indices."""

    starts_in_bounds: ClassVar[bool] = False
    """Whether an index outside its axis is undefined behaviour."""

    def accessed_shape(self, memref: str) -> Sequence[Size]:
        """The block that starts at the indices into this field: its sizes along the last axes.

        It is `()` for one element. `None` stands for a size that is not known.
        """
        return ()
