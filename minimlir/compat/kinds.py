"""The kinds of atomic update and of `affine.parallel` reduction, as they were named and numbered."""

from minimlir.dialects.memref.access import ATOMIC_KINDS
from minimlir.ir.codecs import Numbered

_BEFORE_22 = (
    *("addf", "addi", "assign", "maximumf", "maxs", "maxu", "minimumf", "mins", "minu", "mulf", "muli"),
    *("ori", "andi", "maxnumf", "minnumf"),
)

RENAMED_KINDS = {"maxf": "maximumf", "minf": "minimumf"}
OLDER_WORDS = Numbered([*ATOMIC_KINDS, *RENAMED_KINDS])

RENUMBERED_KINDS = dict(zip(ATOMIC_KINDS, _BEFORE_22))
"""By what MLIR 22 takes a number for, what every release before it did."""
