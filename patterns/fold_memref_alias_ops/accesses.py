"""Ops of the family `IndexedAccess` reach through views."""

from minimlir.dialects import memref
from minimlir.dialects.access import IndexedAccess
from minimlir.ir import INDEX, IRError, Op, Value
from minimlir.rewrite import Rewriter, pattern

from .indices import View, can_resolve, redirected, source_indices
from .masked_indices import always_resolves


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
            and (getattr(op, "mask", None) is None or always_resolves(view))
            and _takes(op, field, view.source)
        ):
            setattr(op, index_field, source_indices(rw, view, getattr(op, index_field), op.starts_in_bounds))
            setattr(op, field, view.source)
            changed = True
    return redirected(rw, op) if changed else None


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
