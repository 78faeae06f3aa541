"""Ops of the family `IndexedAccess` reach through views."""

from minimlir.dialects import memref
from minimlir.dialects.access import IndexedAccess
from minimlir.ir import INDEX, IRError, Op, Value
from minimlir.rewrite import Rewriter, pattern

from .indices import View, can_resolve, redirected, source_indices
from .masked_indices import always_resolves, wrapping_indices


@pattern
def access_through_subview(op: IndexedAccess, rw: Rewriter) -> Op | None:
    """An element of a subview lies in its source at the offset plus the index times the stride."""
    return _bypass(op, rw, memref.SubView)


@pattern
def access_through_expand_shape(op: IndexedAccess, rw: Rewriter) -> Op | None:
    """An access to an `expand_shape` uses its source, with the indices of each group linearized into one."""
    return _bypass(op, rw, memref.ExpandShape)


@pattern
def access_through_collapse_shape(op: IndexedAccess, rw: Rewriter) -> Op | None:
    """An access to a `collapse_shape` uses its source, with the index of each group delinearized.

    That divides by the inner sizes, which under a mask must be known not to be 0.
    """
    return _bypass(op, rw, memref.CollapseShape)


def _bypass(op: IndexedAccess, rw: Rewriter, kind: type[View]) -> Op | None:
    changed = False
    for field, index_field in op.accesses.items():
        view = getattr(op, field).producer
        if (
            isinstance(view, kind)
            and can_resolve(view, op.accessed_shape(field))
            and (always_resolves(view) or not _may_break_basis(op, view))
            and _takes(op, field, view.source)
        ):
            indices = getattr(op, index_field)
            if _may_break_basis(op, view):
                setattr(op, index_field, wrapping_indices(rw, view, indices))
            else:
                setattr(op, index_field, source_indices(rw, view, indices, op.starts_in_bounds))
            setattr(op, field, view.source)
            changed = True
    return redirected(rw, op) if changed else None


def _may_break_basis(op: IndexedAccess, view: View) -> bool:
    """Under a mask, a size may be 0, or an index negative where an outer bound of 1 rules that out."""
    if getattr(op, "mask", None) is None or not isinstance(view, memref.CollapseShape):
        return False
    bases = [[view.source.type.shape[axis] for axis in group] for group in view.groups]
    if any(None in basis for basis in bases if len(basis) > 1):
        return True
    if not bases or len(bases[-1]) == 1 or bases[-1][0] != 1:
        return False
    from ..affine.delinearization import is_natural

    return not all(is_natural(getattr(op, field)[-1], op) for field in op.accesses.values())


def _takes(op: IndexedAccess, field: str, source: Value) -> bool:
    """Whether the op would be valid with this memref."""
    trial = op.clone()
    setattr(trial, field, source)
    setattr(trial, op.accesses[field], [Value(INDEX) for _ in source.type.shape])
    try:
        trial.verify()
    except IRError:
        return False
    finally:
        trial.erase()
    return True
