"""Ops that make a tensor out of sizes and scalars."""

from collections.abc import Sequence

from minimlir.dialects.shaped.speculation import NeedsFittingSizes
from minimlir.ir import (
    INDEX,
    DictionaryAttr,
    Index,
    IndexType,
    IRError,
    Op,
    Region,
    Result,
    TensorType,
    Type,
    Value,
    dynamic_parts,
    element_of,
    operand,
    region,
    static_parts,
)
from minimlir.ir.interned import Attribute
from minimlir.ir.traits import Pure, RecursiveEffects, Terminator
from minimlir.ir.types import types_text
from minimlir.syntax import Draft, Writer


class Sized(Op):
    """It makes a tensor, and has one operand for each dynamic size."""

    dynamic_sizes: Sequence[Value[IndexType]]
    result = Result(TensorType)

    @property
    def sizes(self) -> list[Index]:
        """One for each axis."""
        dynamic = iter(self.dynamic_sizes)
        return [next(dynamic) if size is None else size for size in self.result.type.shape]

    def verify(self) -> None:
        type, found = self.result.type, len(self.dynamic_sizes)
        if found != len(type.dynamic_axes):
            raise IRError(f"expects one operand for each dynamic size of '{type}', found {found}")


class Empty(Sized, NeedsFittingSizes, name="tensor.empty", traits=[Pure]):
    """A tensor of some shape, whose elements are unspecified."""

    syntax = "({dynamic_sizes}) {attrs} : {result.type}"

    @staticmethod
    def of(sizes: Sequence[Index], element: Type, encoding: Attribute | None = None) -> "Empty":
        return Empty(dynamic_parts(sizes), to=TensorType(static_parts(sizes), element, encoding))


class Generate(Sized, name="tensor.generate", traits=[RecursiveEffects]):
    """A tensor whose body computes each element from its indices."""

    body: Region = region()
    result = Result(TensorType, name="generated")

    syntax = "{generator} {attrs} : {result.type}"
    grammar = "generator: [values] region"

    @classmethod
    def read_generator(cls, draft: Draft, sizes: list[Value] | None, body: Region) -> None:
        draft["dynamic_sizes"], draft["body"] = sizes or [], body

    def write_generator(self, out: Writer) -> str:
        # MLIR prints the space after the sizes even if there are none.
        return f"{out.names(self.dynamic_sizes)} {out.region(self.body)}"

    def verify_in_context(self) -> None:
        verify_element_body(self.body, self.result.type)


class _Filled(Op):
    """As the last base of a class, it puts `input` before the other operands."""

    input: Value = operand(type=element_of("result"))


class Splat(Sized, _Filled, NeedsFittingSizes, name="tensor.splat", traits=[Pure]):
    """A tensor whose elements are all one value."""

    result = Result(TensorType, name="splat")

    syntax = "{input}{?[{dynamic_sizes}]?} {attrs} : {result.type}"


class FromElements(Op, name="tensor.from_elements", traits=[Pure]):
    """A tensor of these elements, in row-major order."""

    elements: Sequence[Value] = operand(type=element_of("result"))
    result = Result(TensorType, name="from_elements")

    syntax = "{contents} {result.type}"
    grammar = 'contents: [values] [dictionary] ":"'

    @classmethod
    def read_contents(
        cls, draft: Draft, elements: list[Value] | None, attributes: DictionaryAttr | None
    ) -> None:
        draft["elements"] = elements or []
        draft.add_attributes(attributes)

    def write_contents(self, out: Writer) -> str:
        # MLIR prints the space after the elements even if there are none.
        attributes = out.attributes(self, ())
        return f"{out.names(self.elements)} {attributes}{' :' if attributes else ':'}"

    def verify(self) -> None:
        type, found = self.result.type, len(self.operands)
        if not type.is_static:
            raise IRError(f"expects a result of static shape, found '{type}'")
        if found != type.element_count:
            raise IRError(f"expects {type.element_count} elements for '{type}', found {found}")


class Yield(Op, name="tensor.yield", traits=[Pure, Terminator]):
    """The element that a body has computed."""

    value: Value

    syntax = "{value} {attrs} : {value.type}"
    parents = ("tensor.generate", "tensor.pad")


def verify_element_body(body: Region, type: TensorType) -> None:
    """Checks that `body` leads from the indices of `type` to one of its elements."""
    found, last = body.entry.argument_types, body.entry.terminator
    if found != [INDEX] * type.rank:
        raise IRError(
            f"expects a body that takes one index for each axis of '{type}', found {types_text(found)}"
        )
    if not isinstance(last, Yield):
        raise IRError(f"expects a body that ends with 'tensor.yield', found '{last.name}'")
    yielded = [value.type for value in last.operands]
    if yielded != [type.element]:
        raise IRError(
            f"expects a body that yields '{type.element}', found {types_text(yielded)}",
            notes=[(last.location, "it yields here")],
        )
