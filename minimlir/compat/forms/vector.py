"""Older forms of vector ops."""

from collections.abc import Sequence

from minimlir.compat.forms import OlderForm
from minimlir.dialects import arith, vector
from minimlir.dialects.vector.reductions import KIND
from minimlir.dialects.vector.shapes import part_type, vector_type_of
from minimlir.ir import (
    INDEX,
    Attribute,
    DialectAttr,
    FloatType,
    Index,
    IndexType,
    IntegerType,
    IRError,
    Op,
    Result,
    StringAttr,
    Type,
    Value,
    VectorType,
    element_of,
    element_type,
    operand,
    prop,
    registry,
    same_as,
)
from minimlir.ir.codecs import INT64_ARRAY, Codec
from minimlir.ir.elements import filled_attribute


class Splat(OlderForm, was="vector.splat"):
    source: Value = operand(type=element_of("result"))
    result = Result(VectorType)

    syntax = "{source} {attrs} : {result.type}"
    until, today = 21, "vector.broadcast"

    def upgrade(self) -> Op:
        return self.as_todays(vector.Broadcast)


class Extract(OlderForm, was="vector.extract"):
    source: Value[VectorType]
    position: Sequence[int] = prop(INT64_ARRAY, key="static_position")
    result = Result(Type, type=lambda op: part_type(vector_type_of(op.source), len(op.position)))

    syntax = "{source}{position} {attrs} : {source.type}"
    until, found = 17, "vector.extract without from"

    def upgrade(self) -> Op:
        return self.as_todays(vector.Extract)


class _AtElement(OlderForm):
    """The position was an integer of any type, and absent for a vector without axes."""

    def indices(self, type: VectorType, position: Value | None) -> list[Index]:
        if type.rank != (position is not None):
            raise IRError(f"expects a vector with one axis and a position, or neither, found '{type}'")
        if position is None:
            return []
        if isinstance(position.type, IndexType):
            return [position]
        # A narrow position may have its top bit set and still be in bounds.
        cast = arith.IndexCastUI if position.type.width < 32 else arith.IndexCast
        return [self.put(cast(position, to=INDEX)).result]


class ExtractElement(_AtElement, was="vector.extractelement"):
    source: Value[VectorType]
    position: Value[IntegerType | IndexType] | None = None
    result = Result(Type, type=element_of("source"))

    syntax = "{source}[{?{position} : {position.type}?}] {attrs} : {source.type}"
    until, today = 21, "vector.extract"

    def upgrade(self) -> Op:
        return self.as_todays(vector.Extract, position=self.indices(self.source.type, self.position))


class InsertElement(_AtElement, was="vector.insertelement"):
    value: Value = operand(type=element_of("dest"))
    dest: Value[VectorType] = operand()
    position: Value[IntegerType | IndexType] | None = None
    result = Result(VectorType, type=same_as("dest"))

    syntax = "{value}, {dest}[{?{position} : {position.type}?}] {attrs} : {dest.type}"
    until, today = 21, "vector.insert"

    def upgrade(self) -> Op:
        return self.as_todays(vector.Insert, position=self.indices(self.dest.type, self.position))


class _OlderKind(Codec[str]):
    """`"add"`, `<add>` or `#vector.kind<add>`."""

    description = "a combining kind"
    rule = KIND.rule

    def try_decode(self, attribute: Attribute) -> str | None:
        word = attribute.value if isinstance(attribute, StringAttr) else None
        if isinstance(attribute, DialectAttr) and attribute.name == KIND.name:
            word = attribute.body[1:-1].strip()
        return word if word in (*KIND.words, "min", "max", "minf", "maxf") else None

    def read(self, parts: Sequence[Attribute | str]) -> str:
        return self.decode(DialectAttr(KIND.name, parts[0]) if isinstance(parts[0], str) else parts[0])


_OLDER_KIND = _OlderKind()


def _todays_kind(kind: str, type: Type) -> str:
    """`maxf` was `arith.maxf`, which passes a NaN on. `max` served floats and signed integers."""
    if kind not in ("min", "max", "minf", "maxf"):
        return kind
    is_float = kind.endswith("f") or isinstance(element_type(type), FloatType)
    return kind[:3] + ("imumf" if is_float else "si")


class _Combining(OlderForm):
    until, found = 18, "older combining kinds"

    def upgrade(self) -> Op:
        todays = registry.find_op(self.name)
        assert todays is not None
        kind = self.schema().fields["kind"].get(self)
        return self.as_todays(todays, kind=_todays_kind(kind, self.operands[0].type))


class Reduction(_Combining, vector.Reduction, was="vector.reduction"):
    kind: str = prop(_OLDER_KIND)


class MultiReduction(_Combining, vector.MultiReduction, was="vector.multi_reduction"):
    kind: str = prop(_OLDER_KIND)


class Scan(_Combining, vector.Scan, was="vector.scan"):
    kind: str = prop(_OLDER_KIND)


class OuterProduct(_Combining, vector.OuterProduct, was="vector.outerproduct"):
    kind: str = prop(_OLDER_KIND, default="add")


class Contract(_Combining, vector.Contract, was="vector.contract"):
    kind: str = prop(_OLDER_KIND, default="add")


class PlainMultiReduction(OlderForm, was="vector.multi_reduction"):
    """It had no accumulator, so it gets the one that changes nothing."""

    kind: str = prop(_OLDER_KIND)
    source: Value[VectorType] = operand()
    reduction_dims: Sequence[int] = prop(INT64_ARRAY)
    result = Result()

    syntax = "{kind}, {source} {attrs} {reduction_dims} : {source.type} to {result.type}"
    until, found = 14, "vector.multi_reduction without an accumulator"
    may_be_a_slip = True

    def upgrade(self) -> Op:
        type, element = self.result.type, self.source.type.element
        if type is not element and not (isinstance(type, VectorType) and type.element is element):
            raise IRError(f"expects a result with elements of type '{element}', found '{type}'")
        kind = _todays_kind(self.kind, type)
        neutral = arith.Constant(filled_attribute(_neutral(kind, element), type))
        return self.as_todays(vector.MultiReduction, kind=kind, acc=self.put(neutral).result)


def _neutral(kind: str, type: Type) -> int:
    """An integer's value or a float's bits."""
    if isinstance(type, FloatType):
        floats = {"mul": 1.0, "minimumf": float("inf"), "maximumf": float("-inf")}
        return type.format.encode(floats.get(kind, -0.0))
    if not isinstance(type, (IntegerType, IndexType)):
        raise IRError(f"expects integers or floats, found '{type}'")
    lowest = -(1 << type.width >> 1)
    return {"mul": 1, "and": -1, "minui": -1, "minsi": ~lowest, "maxsi": lowest}.get(kind, 0)
