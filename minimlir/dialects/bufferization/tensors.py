"""Ops that say which buffer a tensor lives in."""

from collections.abc import Sequence

from minimlir.dialects.bufferization.buffers import ANY_MEMREF
from minimlir.dialects.shaped import DestinationStyle
from minimlir.ir import (
    AnyMemRefType,
    AnyTensorType,
    Attribute,
    Constraint,
    FunctionType,
    IndexType,
    IRError,
    Op,
    OptionalResult,
    Result,
    ShapedType,
    TensorType,
    Type,
    Value,
    element_type,
    operand,
    prop,
    same_as,
)
from minimlir.ir.codecs import Keyword
from minimlir.ir.traits import WRITES, Pure, Reads
from minimlir.ir.types import compatible_shapes, result_types_text, types_text
from minimlir.syntax import Draft, Writer
from minimlir.syntax.draft import set_types

_ANY_TENSOR = Constraint("a tensor", lambda type: isinstance(type, AnyTensorType))


class AllocTensor(Op, name="bufferization.alloc_tensor"):
    """A tensor that gets a buffer of its own. Its elements are those of `copy`, or else unspecified."""

    dynamic_sizes: Sequence[Value[IndexType]] = ()
    copy: Value | None = operand(type=same_as("result"), default=None)
    size_hint: Value[IndexType] | None = None
    memory_space: Attribute | None = None
    result = Result(TensorType)

    syntax = "({dynamic_sizes}) {?copy({copy})?} {?size_hint={size_hint}?} {attrs} : {result.type}"

    def verify(self) -> None:
        type, found = self.result.type, len(self.dynamic_sizes)
        if self.copy is not None and found:
            raise IRError(f"expects no sizes beside the tensor to copy, found {found}")
        if self.copy is None and found != len(type.dynamic_axes):
            raise IRError(f"expects one operand for each dynamic size of '{type}', found {found}")


class DeallocTensor(Op, name="bufferization.dealloc_tensor"):
    """Frees the buffer of a tensor."""

    tensor: Value[AnyTensorType]

    syntax = "{tensor} {attrs} : {tensor.type}"


def _require_same_elements(first: Type, second: Type) -> None:
    if element_type(first) is not element_type(second):
        raise IRError(f"expects one element type, found '{first}' and '{second}'")


def _require_same_contents(first: Type, second: Type) -> None:
    _require_same_elements(first, second)
    shapes = [type.shape if isinstance(type, ShapedType) else None for type in (first, second)]
    if shapes[0] != shapes[1]:
        raise IRError(f"expects one shape, found '{first}' and '{second}'")


class ToTensor(Op, name="bufferization.to_tensor", traits=[Reads]):
    """The elements of a buffer as a tensor. With `restrict`, no other tensor comes from that buffer."""

    buffer: Value[AnyMemRefType]
    restrict: bool = prop(Keyword("restrict"), default=False)
    writable: bool = prop(Keyword("writable"), default=False)
    result = Result(where=_ANY_TENSOR)

    syntax = "{buffer} {?{restrict}?} {?{writable}?} {attrs} : {buffer.type} to {result.type}"

    def verify(self) -> None:
        _require_same_contents(self.buffer.type, self.result.type)


class ToBuffer(Op, name="bufferization.to_buffer", traits=[Pure]):
    """The buffer that a tensor will live in."""

    tensor: Value[AnyTensorType]
    read_only: bool = prop(Keyword("read_only"), default=False)
    result = Result(where=ANY_MEMREF)

    syntax = "{tensor} {?{read_only}?} {attrs} : {tensor.type} to {result.type}"

    def verify(self) -> None:
        _require_same_contents(self.tensor.type, self.result.type)


class MaterializeInDestination(DestinationStyle, name="bufferization.materialize_in_destination"):
    """Puts the elements of `source` into a memref, or into the buffer of the tensor `dest`."""

    source: Value[AnyTensorType]
    dest: Value = operand(_ANY_TENSOR | ANY_MEMREF)
    restrict: bool = prop(Keyword("restrict"), default=False)
    writable: bool = prop(Keyword("writable"), default=False)
    result = OptionalResult(where=_ANY_TENSOR)

    syntax = "{source} in {?{restrict}?} {?{writable}?} {dest} {attrs} : {materialized_types}"

    @classmethod
    def read_materialized_types(cls, draft: Draft, type: Type) -> None:
        if not isinstance(type, FunctionType):
            raise IRError(f"expects a function type, found '{type}'")
        set_types([draft["source"], draft["dest"]], type.inputs)
        draft["result"] = list(type.results)

    def write_materialized_types(self, out: Writer) -> str:
        return f"({out.types(self.operands)}) -> {result_types_text(self.result_types, out.show)}"

    def effects(self) -> int:
        return 0 if self.results else WRITES

    def verify(self) -> None:
        source, dest = self.source.type, self.dest.type
        is_memref = isinstance(dest, AnyMemRefType)
        if self.result_types != ([] if is_memref else [dest]):
            wanted = "no result" if is_memref else "one result of that type"
            raise IRError(
                f"expects {wanted} for the destination '{dest}', found {types_text(self.result_types)}"
            )
        if self.writable != is_memref or (self.restrict and not is_memref):
            wanted = "'writable'" if is_memref else "neither 'restrict' nor 'writable'"
            raise IRError(f"expects {wanted} for the destination '{dest}'")
        _require_same_elements(source, dest)
        shapes = [type.shape for type in (source, dest) if isinstance(type, ShapedType)]
        if len(shapes) == 1 or (shapes and not compatible_shapes(*shapes)):
            raise IRError(f"expects shapes that can be equal, found '{source}' and '{dest}'")
