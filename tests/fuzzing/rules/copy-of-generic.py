from minimlir import Rewriter, pattern
from minimlir.dialects import linalg


@pattern(benefit=10)
def copy_of_generic(op: linalg.Generic, rw: Rewriter):
    """A generic that yields its input under equal maps is a copy."""
    fits = len(op.inputs) == len(op.inits) == len(op.results) == 1 and op.inputs[0].type is op.results[0].type
    fits = fits and op.body.entry.first_op is op.body.entry.terminator and op.results[0].type.is_static
    fits = (
        fits
        and op.body.entry.terminator.operands[0] is op.body.arguments[0]
        and op.indexing_maps[1].is_permutation
    )
    fits = fits and op.indexing_maps[0] is op.indexing_maps[1]  # needed
    return op.inputs[0] if fits else None
