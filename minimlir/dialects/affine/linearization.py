"""Numbers in a mixed radix: from digits to one index, and back."""

from collections.abc import Sequence

from minimlir.dialects.affine.scope import KeepsDimensions
from minimlir.ir import (
    INDEX,
    Attribute,
    ConditionallySpeculatable,
    Constraint,
    Index,
    IRError,
    Mixed,
    Op,
    Result,
    Results,
    Type,
    Value,
    VectorType,
    constant_int,
    mixed,
    operand,
    prop,
)
from minimlir.ir.codecs import BOOL, Keyword
from minimlir.ir.traits import Pure

# Vectors came after MLIR 22. Each lane is converted by the same basis.
_INDICES = Constraint(
    "an index, or a vector of those",
    lambda type: (type.element if isinstance(type, VectorType) else type) is INDEX,
)


def _type_of_result(op: Op) -> Type:
    return op.results[0].type if op.results else INDEX


class _Flag(Keyword):
    """A keyword that the generic form spells also where it is off."""

    def encode(self, value: bool) -> Attribute | None:
        return super().encode(value) or BOOL.encode(False)

    def try_decode(self, attribute: Attribute) -> bool | None:
        return super().try_decode(attribute) or BOOL.try_decode(attribute)


class Radix(Op, traits=[KeepsDimensions, Pure]):
    """The basis has a bound for each digit. That of the first takes no part, and may be left out."""

    basis: Mixed = mixed("static_basis")

    @property
    def digits(self) -> Sequence[Value]:
        raise NotImplementedError

    @property
    def has_outer_bound(self) -> bool:
        return len(self.basis) == len(self.digits)

    @property
    def bounds(self) -> list[Index | None]:
        """The basis with one entry for each digit."""
        return list(self.basis) if self.has_outer_bound else [None, *self.basis]

    def verify(self) -> None:
        digits, bounds = len(self.digits), len(self.basis)
        if digits - bounds not in (0, 1):
            raise IRError(f"expects {bounds} or {bounds + 1} indices for its basis, found {digits}")


class _Linear(Op):
    linear: Value = operand(_INDICES, type=_type_of_result)


class _Indices(Op):
    indices: Sequence[Value] = operand(_INDICES, type=_type_of_result)


class DelinearizeIndex(Radix, _Linear, ConditionallySpeculatable, name="affine.delinearize_index"):
    """Splits a linear index into one index for each element of the basis."""

    indices = Results(where=_INDICES)

    syntax = "{linear} into ({basis}) {attrs} : {indices.type}"
    mlir_speculates = True

    def is_speculatable(self) -> bool:
        return all((constant_int(bound) or 0) > 0 for bound in self.basis)

    @property
    def digits(self) -> Sequence[Value]:
        return self.results

    def verify(self) -> None:
        super().verify()
        if any(type is not self.linear.type for type in self.result_types):
            raise IRError(f"expects each result to have the type '{self.linear.type}'")
        for bound in self.basis:
            if isinstance(bound, int) and bound < 1:
                raise IRError(f"expects a positive basis, found {bound}")


class LinearizeIndex(Radix, _Indices, name="affine.linearize_index"):
    """Combines indices into a linear index. `disjoint` promises that each is within its bound."""

    disjoint: bool = prop(_Flag("disjoint"), default=False)
    result = Result(where=_INDICES, type=lambda op: op.indices[0].type if op.indices else INDEX)

    syntax = "{?{disjoint}?} [{indices}] by ({basis}) {attrs} : {result.type}"

    @property
    def digits(self) -> Sequence[Value]:
        return self.indices
