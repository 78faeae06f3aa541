"""Facts about vector types that the ops' checks and their rewrites share."""

from collections.abc import Callable
from typing import Any, Final

from minimlir.ir import I1, ComplexType, Constraint, IRError, Type, Value, VectorType, bit_width, element_type
from minimlir.ir.constraints import Derivation

Axis = tuple[int, bool]
"""A size, and whether it is multiplied by `vscale`."""

UNIT_AXIS: Final[Axis] = (1, False)
"""The only axis that is sure to have one element: `[1]` has `vscale` of them."""

POISON_INDEX: Final = -1
"""A position that stands for no element."""


def _vector(description: str, holds: Callable[[VectorType], bool]) -> Constraint:
    return Constraint(description, lambda type: isinstance(type, VectorType) and holds(type))


HAS_AXES = _vector("a vector with at least one axis", lambda type: type.rank > 0)
ONE_AXIS = _vector("a vector with one axis", lambda type: type.rank == 1)
FIXED = _vector("a vector without scalable axes", lambda type: not type.is_scalable)
SCALABLE_ROW = _vector("a vector with one axis, which is scalable", lambda type: type.scalable == (True,))
BOOLEANS = _vector("a vector of i1", lambda type: type.element is I1)
MASK = _vector("a vector of i1 with at least one axis", lambda type: type.element is I1 and type.rank > 0)


def axes_of(type: Type) -> tuple[Axis, ...]:
    """A scalar has none."""
    return type.axes if isinstance(type, VectorType) else ()


def part_type(type: VectorType, depth: int) -> Type:
    """What lies at a position of this length: a smaller vector, or an element."""
    return type.with_axes(type.axes[depth:]) if depth < type.rank else type.element


def broadcasts_to(source: Type, target: VectorType) -> bool:
    """Whether adding axes in front and stretching unit axes turns `source` into `target`."""
    axes = axes_of(source)
    return (
        (source.element if isinstance(source, VectorType) else source) is target.element
        and len(axes) <= target.rank
        and all(old in (new, UNIT_AXIS) for old, new in zip(reversed(axes), reversed(target.axes)))
    )


def row_bits(type: Type) -> int:
    """The bits of a scalar, or of the last axis of a vector; 0 if its elements are no numbers."""
    if isinstance(type, ComplexType):
        return 2 * bit_width(type.element)
    return bit_width(type) * (type.shape[-1] if isinstance(type, VectorType) and type.rank else 1)


def vector_type_of(value: Value) -> VectorType:
    """For code that derives one type from another, which runs before the operands are checked."""
    if not isinstance(value.type, VectorType):
        raise IRError(f"expects a vector, found '{value.type}'")
    return value.type


def unless_given(derive: Callable[[Any], Type]) -> Derivation:
    """A result type that the constructor can derive, but of which `verify` accepts variants."""
    return lambda op: op.results[0].type if op.results else derive(op)


def require_same_element(first: Type, second: Type) -> None:
    if element_type(first) is not element_type(second):
        raise IRError(f"expects one element type, found '{first}' and '{second}'")
