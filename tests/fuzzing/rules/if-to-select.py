from minimlir import Rewriter, pattern
from minimlir.dialects import arith, scf


@pattern(benefit=10)
def if_to_select(op: scf.If, rw: Rewriter):
    """A branch that only computes may run in any case."""
    if len(op.results) != 1 or not op.else_region.blocks or len(op.else_region.entry.ops) != 1:
        return None
    *body, last = op.then_region.entry.ops
    fits = all(each.name.startswith("arith.") for each in body)
    fits = fits and not any(hasattr(value.type, "element") for each in body for value in each.operands)
    fits = fits and not any("div" in each.name or "rem" in each.name for each in body)  # needed
    if not fits:
        return None
    for each in body:
        rw.move(each, op)
    return arith.Select(op.condition, last.operands[0], op.else_region.entry.terminator.operands[0])
