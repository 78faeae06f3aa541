"""Structured ops whose name implies their body, and those of them that work element by element."""

from typing import Any, ClassVar, Final, Self

from minimlir.dialects.linalg.scalars import ARITIES, BINARY, UNARY, Formula, Scalars, model_body
from minimlir.dialects.linalg.structured import (
    MAPS,
    PARALLEL,
    ArrayType,
    LoopIndex,
    Structured,
    scalar_type,
    shape_of,
)
from minimlir.ir import (
    F64,
    I32,
    I64,
    AffineMap,
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    FloatAttr,
    IntegerAttr,
    IRError,
    Op,
    Region,
    Value,
    prop,
)
from minimlir.ir.codecs import Choice
from minimlir.syntax import Draft, Writer

CAST: Final = Choice("linalg.type_fn", ["cast_signed", "cast_unsigned"])
ELEMENTWISE_KIND: Final = Choice("linalg.elementwise_kind", list(ARITIES))
Choice("linalg.unary_fn", list(UNARY))
Choice("linalg.binary_fn", list(BINARY))
Choice("linalg.ternary_fn", ["select"])

_MEMOIZED_MAPS: Final = "linalg.memoized_indexing_maps"


def verify_attribute(op: Op, key: str, value: Attribute) -> None:
    """Checks an attribute `linalg.*` of any op."""
    if key != _MEMOIZED_MAPS:
        raise IRError(f"has the attribute '{key}', which the linalg dialect does not define")


class Named(Structured):
    """It has one init, and its custom form leaves the body out. Build one with `Op(...).with_body()`."""

    syntax = "{named_attributes} {linalg_operands}{late_attributes} {linalg_results}"

    formula: ClassVar[Formula]
    """Builds the body."""
    shows_maps: ClassVar[bool] = False
    """The generic form repeats the maps in an attribute, as MLIR caches them there."""

    @property
    def input_count(self) -> int:
        raise NotImplementedError

    @property
    def variant(self) -> str:
        """What the formula depends on, beside the types."""
        return ""

    def _implied_body(self) -> Region:
        types = tuple([scalar_type(value) for value in self.operands])
        return model_body(type(self).formula, self.variant, types)

    def with_body(self) -> Self:
        self._verify_counts()
        block = self.body.append(self._implied_body().clone().entry)
        for op in block.ops:
            op.origin, op.origin_offset = self.origin, self.origin_offset
        return self

    def complete(self) -> None:
        self.with_body()
        if self.shows_maps:
            self.verify_properties()
            cached = {_MEMOIZED_MAPS: ArrayAttr(self.indexing_maps)}
            self.attributes = DictionaryAttr.of({**self.attributes.mapping, **cached})

    @classmethod
    def read_named_attributes(cls, draft: Draft, *dictionaries: Attribute | None) -> None:
        for dictionary in dictionaries:
            if not isinstance(dictionary, DictionaryAttr | None):
                raise IRError(f"expects a dictionary of properties, found {dictionary}")
            draft.add_attributes(dictionary)

    def write_named_attributes(self, out: Writer) -> str:
        entries = dict(self.attributes.entries)
        entries.pop(_MEMOIZED_MAPS, None)
        for field, value in zip(self.schema().properties, self.properties):
            if value is not None and field.name not in ("indexing_maps", "kind"):
                entries[field.key] = field.codec.encode(value)
        return out.show(DictionaryAttr.of(entries)) if entries else ""

    read_late_attributes = read_named_attributes

    def write_late_attributes(self, out: Writer) -> str:
        return ""

    def _verify_counts(self) -> None:
        if self.segments != (self.input_count, 1):
            inputs, inits = self.segments
            raise IRError(f"expects {self.input_count} 'ins' and 1 'outs', found {inputs} and {inits}")

    def verify_properties(self) -> None:
        """Checks what the maps are made from."""

    def verify(self) -> None:
        self._verify_counts()
        self.verify_properties()
        super().verify()
        self._implied_body()  # The generic form brings a body, but without this one it could not be printed.


class WithMaps(Named):
    """A named op that may be given other maps than its usual ones."""

    syntax = "{custom_maps} " + str(Named.syntax)

    @property
    def usual_maps(self) -> tuple[AffineMap, ...]:
        """Those that the custom form leaves out."""
        return ()

    @classmethod
    def read_custom_maps(cls, draft: Draft, maps: Attribute | None) -> None:
        if maps is not None:
            draft["indexing_maps"] = MAPS.decode(maps)

    def write_custom_maps(self, out: Writer) -> str:
        maps = self.indexing_maps
        return "" if maps == self.usual_maps else f"indexing_maps = {MAPS.write(maps, out.show)}"


class Pointwise(Named):
    """All its operands have one shape, or are scalars."""

    @property
    def indexing_maps(self) -> tuple[AffineMap, ...]:
        rank = len(shape_of(self.operands[-1]))
        return tuple(
            [AffineMap.selecting(rank, range(rank if shape_of(each) else 0)) for each in self.operands]
        )


def first_argument(scalars: Scalars, variant: str, source: Value, old: Value) -> Value:
    return source


class Fill(Pointwise, name="linalg.fill"):
    """Sets each element to one scalar."""

    formula = first_argument
    input_count = 1

    @property
    def value(self) -> Value:
        return self.operands[0]

    @property
    def dest(self) -> Value:
        return self.operands[1]

    @staticmethod
    def of(value: Value, dest: Value) -> "Fill":
        return Fill([value], [dest]).with_body()

    def verify_properties(self) -> None:
        value, dest = self.operands
        if isinstance(value.type, ArrayType) or value.type is not scalar_type(dest):
            raise IRError(f"expects an element of '{dest.type}' to fill it with, found '{value.type}'")


def _converted(scalars: Scalars, cast: str, source: Value, old: Value) -> Value:
    return scalars.cast(source, old.type, cast == "cast_signed")


class Copy(Pointwise, name="linalg.copy"):
    """Copies each element, and converts it to the type of the init."""

    cast: str | None = prop(CAST, default=None)

    formula = _converted
    input_count = 1

    @property
    def variant(self) -> str:
        return self.cast or "cast_signed"


def _applied(scalars: Scalars, function: str, *arguments: Value) -> Value:
    return scalars.apply(function, *arguments[:-1])


class Function(Pointwise):
    """Applies the function in its name, which is its `variant`."""

    formula = _applied

    @property
    def input_count(self) -> int:
        return ARITIES[self.variant]


class Elementwise(WithMaps, name="linalg.elementwise"):
    """Applies the function `kind` to each element of inputs that may be transposed or broadcast."""

    kind: str = prop(ELEMENTWISE_KIND)
    indexing_maps: tuple[AffineMap, ...] = prop(MAPS, default=())

    syntax = "kind={elementwise_kind} " + str(WithMaps.syntax)
    formula = _applied

    @property
    def input_count(self) -> int:
        return ARITIES[self.kind]

    @property
    def variant(self) -> str:
        return self.kind

    @property
    def iterator_types(self) -> tuple[str, ...]:
        return (PARALLEL,) * len(shape_of(self.operands[-1]))

    @property
    def usual_maps(self) -> tuple[AffineMap, ...]:
        return _identities(self.operands)

    @classmethod
    def read_elementwise_kind(cls, draft: Draft, kind: Attribute) -> None:
        draft["kind"] = ELEMENTWISE_KIND.decode(kind)

    def write_elementwise_kind(self, out: Writer) -> str:
        return out.show(ELEMENTWISE_KIND.encode(self.kind))

    @classmethod
    def finish_reading(cls, draft: Draft) -> None:
        if "indexing_maps" not in draft:
            draft["indexing_maps"] = _identities([*draft["inputs"], *draft["inits"]])


def _identities(operands: list[Value]) -> tuple[AffineMap, ...]:
    return tuple([AffineMap.identity(len(shape_of(operands[-1]))) for _ in operands])


def _random(scalars: Scalars, variant: str, low: Value, high: Value, seed: Value, old: Value) -> Value:
    """Two steps of a linear congruential generator, scaled from the range of `i32` to that asked for."""

    def number(value: int, type: Any = I32) -> Value:
        return scalars.cast(scalars.constant(IntegerAttr(value, I64)), type)

    apply, offset = scalars.apply, number((1 << 31) - 1, F64)
    column, row = [scalars.cast(scalars.add(LoopIndex(loop)), I32) for loop in (1, 0)]
    state = seed
    for index in (row, column):
        state = apply("add", apply("mul", apply("add", index, state), number(1103515245)), number(12345))
    unsigned = apply("add", offset, scalars.cast(state, F64))
    step = apply("mul", apply("sub", high, low), scalars.constant(FloatAttr.of(2.3283064e-10, F64)))
    return scalars.cast(apply("add", apply("mul", unsigned, step), low), old.type)


class FillRandom(Named, name="linalg.fill_rng_2d"):
    """Fills a matrix with pseudo-random numbers between two bounds, from a seed."""

    formula = _random
    input_count = 3
    shows_maps = True

    @property
    def indexing_maps(self) -> tuple[AffineMap, ...]:
        return (*[AffineMap.selecting(2, [])] * 3, AffineMap.identity(2))
