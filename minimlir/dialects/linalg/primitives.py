"""The structured ops that do one thing each, for any rank: map, reduce, transpose and broadcast."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from minimlir.dialects.linalg.named import Named, first_argument
from minimlir.dialects.linalg.structured import ARRAY, Structured, Yield, scalar_type, shape_of, updated_types
from minimlir.ir import (
    NO_ATTRIBUTES,
    AffineMap,
    ArrayAttr,
    Block,
    DictionaryAttr,
    FunctionType,
    IRError,
    Operation,
    Region,
    Results,
    StringAttr,
    Type,
    Value,
    operand,
    prop,
)
from minimlir.ir.codecs import INT64_ARRAY
from minimlir.ir.layouts import size_text
from minimlir.ir.schema import Schema
from minimlir.ir.types import Shape
from minimlir.syntax import Draft, Writer
from minimlir.syntax.assembly import generic_op
from minimlir.syntax.op_names import generic_op_info

_PAYLOAD: Final = "linalg.payload"
"""The attribute that carries the op of a short form from the reader to `complete`."""


class Primitive(Structured):
    """Its inputs are no scalars, and its result types are not spelled."""

    inputs: Sequence[Value] = operand(ARRAY)

    @classmethod
    def split_operands(cls, types: Sequence[Type], properties: Mapping[str, Any]) -> Sequence[int]:
        return len(types) - 1, 1

    @property
    def init_rank(self) -> int:
        return len(shape_of(self.operands[-1]))


def _require_shape(noun: str, value: Value, wanted: Shape) -> None:
    if shape_of(value) != wanted:
        raise IRError(f"expects {noun} of shape [{', '.join(map(size_text, wanted))}], found '{value.type}'")


def _require_axes(axes: Sequence[int], rank: int) -> None:
    if len(set(axes) & set(range(rank))) != len(axes):
        raise IRError(f"expects distinct axes below {rank}, found {list(axes)}")


def _without(shape: Shape, axes: Sequence[int]) -> Shape:
    return tuple([size for axis, size in enumerate(shape) if axis not in axes])


class WithPayload(Primitive):
    """A body of one op on the arguments has a short form, which only names that op."""

    def payload_operands(self, arguments: list[Value]) -> list[Value]:
        raise NotImplementedError

    @property
    def payload(self) -> Operation | None:
        block = self.body.entry
        op = block.first_op
        if op is None or op.next_op is not block.last_op or op.regions or len(op.results) != 1:
            return None
        is_short = op.operands == self.payload_operands(block.arguments) and self.yielded == [op.results[0]]
        return op if is_short and op.operands else None

    def argument_names(self, region: Region) -> Sequence[str]:
        return ["in"] * self.segments[0] + ["init"] * self.segments[1]

    @classmethod
    def read_short_body(cls, draft: Draft, name: str | None, attributes: DictionaryAttr | None) -> None:
        if name is not None:
            draft.attributes[_PAYLOAD] = ArrayAttr((StringAttr(name), attributes or NO_ATTRIBUTES))

    def write_short_body(self, out: Writer) -> str:
        op = self.payload
        if op is None:
            return ""
        entries = dict(op.attributes.entries)
        if isinstance(op.info, Schema):
            for field, value in zip(op.info.properties, op.properties):
                attribute = None if value is None else field.codec.encode(value)
                if attribute is not None and (value or field.key != "fastmath"):
                    entries[field.key] = attribute
        elif op.properties and isinstance(op.properties[0], DictionaryAttr):
            entries |= op.properties[0].mapping
        return f"{{ {op.name} {out.show(DictionaryAttr.of(entries))} }}" if entries else f"{{ {op.name} }}"

    @classmethod
    def read_long_body(cls, draft: Draft, *arguments_and_body: Any) -> None:
        if bool(arguments_and_body) == (_PAYLOAD in draft.attributes):
            raise IRError("expects either the name of an op in braces or a body")
        if arguments_and_body:
            draft["body"] = arguments_and_body[-1]

    def write_long_body(self, out: Writer) -> str:
        if self.payload is not None:
            return ""
        outer = out.indent
        out.indent += "  "
        arguments = ", ".join([out.argument(argument) for argument in self.body.arguments])
        text = f"\n{out.indent}({arguments}) {out.region(self.body, arguments=False)}"
        out.indent = outer
        return text

    def complete(self) -> None:
        entries = dict(self.attributes.entries)
        match entries.pop(_PAYLOAD, None):
            case ArrayAttr((StringAttr(name), attributes)) if self.operands:
                self.attributes = DictionaryAttr.of(entries)
                block = self.body.append(Block([scalar_type(value) for value in self.operands]))
                operands = self.payload_operands(block.arguments)
                type = FunctionType(tuple([each.type for each in operands]), (block.arguments[-1].type,))
                op = generic_op(generic_op_info(name, True), [operands, None, None, None, attributes, type])
                block.append(op, Yield(op.results))
                for inner in block.ops:
                    inner.origin, inner.origin_offset = self.origin, self.origin_offset


class Map(WithPayload, name="linalg.map"):
    """Computes each element from those of its inputs at the same place."""

    tensors = Results(type=updated_types, name="mapped")

    syntax = "{short_body} {linalg_operands} {attrs}{long_body}"

    @property
    def indexing_maps(self) -> tuple[AffineMap, ...]:
        return (AffineMap.identity(self.init_rank),) * len(self.operands)

    def payload_operands(self, arguments: list[Value]) -> list[Value]:
        return arguments[:-1]

    def verify(self) -> None:
        if len(self.inits) != 1:
            raise IRError(f"expects one init, found {len(self.inits)}")
        for value in self.inputs:
            _require_shape("inputs", value, shape_of(self.operands[-1]))
        super().verify()


class WithAxes(Primitive):
    """Its one property is a list of axes."""

    @classmethod
    def read_axis_list(cls, draft: Draft, *axes: int) -> None:
        draft[draft.schema.properties[0].name] = axes

    def write_axis_list(self, out: Writer) -> str:
        """MLIR ends the list with a space."""
        return f"{list(self.properties[0])} "


class Reduce(WithPayload, WithAxes, name="linalg.reduce"):
    """Combines the elements along some dimensions of each input into its init."""

    dimensions: tuple[int, ...] = prop(INT64_ARRAY)
    tensors = Results(type=updated_types, name="reduced")

    syntax = "{short_body} {linalg_operands} dimensions = {axis_list(dimensions)} {attrs}{long_body}"

    @property
    def indexing_maps(self) -> tuple[AffineMap, ...]:
        whole, count = AffineMap.identity(len(shape_of(self.operands[0]))), self.segments[0]
        return (whole,) * count + (whole.drop_results(self.dimensions),) * count

    @classmethod
    def split_operands(cls, types: Sequence[Type], properties: Mapping[str, Any]) -> Sequence[int]:
        return len(types) // 2, len(types) // 2

    def payload_operands(self, arguments: list[Value]) -> list[Value]:
        return arguments[-1:] + arguments[:-1]

    def verify(self) -> None:
        inputs, inits = self.segments
        if inputs != inits or not inputs:
            raise IRError(f"expects as many 'ins' as 'outs' and at least one, found {inputs} and {inits}")
        shape, axes = shape_of(self.operands[0]), self.dimensions
        _require_axes(axes, len(shape))
        if list(axes) != sorted(axes):
            raise IRError(f"expects its 'dimensions' in rising order, found {list(axes)}")
        for value, init in zip(self.inputs, self.inits):
            _require_shape("inputs", value, shape)
            _require_shape("inits", init, _without(shape, axes))
        super().verify()


class Rearrangement(WithAxes, Named):
    """It only moves elements."""

    formula = first_argument
    input_count = 1

    @property
    def source(self) -> Value:
        return self.operands[0]

    @property
    def dest(self) -> Value:
        return self.operands[1]


class Transpose(Rearrangement, name="linalg.transpose"):
    """Dimension `i` of the init is dimension `permutation[i]` of the input."""

    permutation: tuple[int, ...] = prop(INT64_ARRAY)
    tensors = Results(type=updated_types, name="transposed")

    syntax = "{late_attributes} {linalg_operands} permutation = {axis_list(permutation)} {attrs}"

    @property
    def indexing_maps(self) -> tuple[AffineMap, ...]:
        loops = range(self.init_rank)
        return AffineMap.permutation([*map(self.permutation.index, loops)]), AffineMap.permutation(loops)

    def verify_properties(self) -> None:
        shape, order = shape_of(self.source), self.permutation
        if sorted(order) != list(range(len(shape))):
            raise IRError(f"expects a permutation of the axes of '{self.source.type}', found {list(order)}")
        _require_shape("an init", self.dest, tuple([shape[axis] for axis in order]))


class Broadcast(Rearrangement, name="linalg.broadcast"):
    """Repeats the input along those dimensions of the init that `dimensions` lists."""

    dimensions: tuple[int, ...] = prop(INT64_ARRAY)
    tensors = Results(type=updated_types, name="broadcasted")

    syntax = "{late_attributes} {linalg_operands} dimensions = {axis_list(dimensions)} {attrs}"

    @property
    def kept_axes(self) -> list[int]:
        """For each axis of the input, that of the init."""
        return [axis for axis in range(self.init_rank) if axis not in self.dimensions]

    @property
    def indexing_maps(self) -> tuple[AffineMap, ...]:
        return AffineMap.selecting(self.init_rank, self.kept_axes), AffineMap.identity(self.init_rank)

    def verify_properties(self) -> None:
        _require_axes(self.dimensions, self.init_rank)
        _require_shape("an input", self.source, _without(shape_of(self.dest), self.dimensions))
