"""Functions that run on a device, and the buffers that they declare."""

from collections.abc import Sequence
from typing import Any, cast

from minimlir.dialects import func
from minimlir.dialects.gpu.attributes import ADDRESS_SPACE, require_three_sizes
from minimlir.dialects.gpu.binaries import NamedByAttribute
from minimlir.ir import (
    I8,
    I64,
    NO_ATTRIBUTES,
    UNIT,
    Constraint,
    DictionaryAttr,
    FloatType,
    FunctionType,
    IndexType,
    IntegerAttr,
    IntegerType,
    IRError,
    MemRefType,
    Op,
    Operation,
    Region,
    Result,
    StringAttr,
    Value,
    prop,
    region,
)
from minimlir.ir.attributes import entries_text
from minimlir.ir.codecs import INT32_ARRAY, STRING, SYMBOL_NAME, TypeOf
from minimlir.ir.traits import AffineScope, AllocationScope, Isolated, Pure, Symbol, Terminator, Writes
from minimlir.ir.types import types_text
from minimlir.syntax import Draft, Writer

KERNEL = "gpu.kernel"
WORKGROUP_COUNT = "workgroup_attributions"


class Attributions(Op):
    """Its body has arguments for buffers: first those that a block shares, then those of each thread."""

    @property
    def buffers(self) -> Sequence[Value]:
        raise NotImplementedError

    @property
    def workgroup_count(self) -> int:
        count = self.attributes.get(WORKGROUP_COUNT)
        return count.value if isinstance(count, IntegerAttr) else 0

    @property
    def workgroup_buffers(self) -> Sequence[Value]:
        return self.buffers[: self.workgroup_count]

    @property
    def private_buffers(self) -> Sequence[Value]:
        return self.buffers[self.workgroup_count :]

    @classmethod
    def read_gpu_attributions(
        cls, draft: Draft, workgroup: list[Any] | None, private: list[Any] | None
    ) -> None:
        draft.attributes[WORKGROUP_COUNT] = IntegerAttr(len(workgroup or ()), I64)
        for field, buffers in (
            ("workgroup_attrib_attrs", workgroup or []),
            ("private_attrib_attrs", private or []),
        ):
            for argument, type, _, location in buffers:
                argument.type, argument.origin = type, location
            if any(buffer[2] for buffer in buffers):
                if field not in draft.schema.fields:
                    raise IRError("cannot have attributes on its buffers")
                draft[field] = tuple([buffer[2] or NO_ATTRIBUTES for buffer in buffers])

    def write_gpu_attributions(self, out: Writer) -> str:
        texts = []
        for word, buffers in ("workgroup", self.workgroup_buffers), ("private", self.private_buffers):
            extras = [*(getattr(self, f"{word}_attrib_attrs", None) or ()), *[NO_ATTRIBUTES] * len(buffers)]
            items = [
                f"{out.name(each)} : {out.show(each.type)}" + (f" {out.show(extra)}" if extra else "")
                for each, extra in zip(buffers, extras)
            ]
            texts += [f"{word}({', '.join(items)})"] if items else []
        return " ".join(texts)

    @classmethod
    def read_gpu_body(cls, draft: Draft, body: Region) -> None:
        draft["body"] = body

    def write_gpu_body(self, out: Writer) -> str:
        return out.region(self.regions[0], arguments=False)

    def other_attributes(self, out: Writer, spelled: Sequence[str], placed: Sequence[str]) -> str:
        """Like `{attrs}`, but without the discardable attributes that the syntax has `spelled`."""
        entries = [entry for entry in self.attributes.entries if entry[0] not in (WORKGROUP_COUNT, *spelled)]
        for field in self.schema().properties:
            if field.name not in placed and field.is_shown(self):
                entries.append((field.key, field.codec.encode(field.get(self))))
        return entries_text(sorted(entries, key=lambda entry: entry[0]), out.show) if entries else ""

    def verify_buffers(self) -> None:
        if not 0 <= self.workgroup_count <= len(self.buffers):
            raise IRError(f"has no arguments for {self.workgroup_count} workgroup buffers")
        for space, buffers in ("workgroup", self.workgroup_buffers), ("private", self.private_buffers):
            for type in [buffer.type for buffer in buffers]:
                if not isinstance(type, MemRefType):
                    raise IRError(f"expects each {space} buffer to be a memref, found '{type}'")
                if _address_space(type) not in (None, space):
                    raise IRError(f"expects a buffer in the address space '{space}', found '{type}'")


def _address_space(type: MemRefType) -> str | None:
    return None if type.memory_space is None else ADDRESS_SPACE.try_decode(type.memory_space)


class Func(
    Attributions, NamedByAttribute, name="gpu.func", traits=[AffineScope, AllocationScope, Isolated, Symbol]
):
    """A function of a device. A `kernel` can be launched, and is then run by each thread.

    As in MLIR, its name and the mark of a kernel are the attributes `sym_name` and `gpu.kernel`.
    """

    function_type: FunctionType = prop(TypeOf(FunctionType))
    body: Region = region(blocks="any")
    arg_attrs: func.Dictionaries | None = prop(func.DICTIONARIES, default=None)
    res_attrs: func.Dictionaries | None = prop(func.DICTIONARIES, default=None)
    workgroup_attrib_attrs: func.Dictionaries | None = prop(func.DICTIONARIES, default=None)
    private_attrib_attrs: func.Dictionaries | None = prop(func.DICTIONARIES, default=None)
    known_block_size: tuple[int, ...] | None = prop(INT32_ARRAY, default=None)
    known_grid_size: tuple[int, ...] | None = prop(INT32_ARRAY, default=None)
    known_cluster_size: tuple[int, ...] | None = prop(INT32_ARRAY, default=None)

    syntax = (
        "{gpu_function_name}{function_signature(function_type)} {gpu_attributions} {gpu_function_attributes}"
        " {gpu_body}"
    )
    parents = ("gpu.module",)

    @property
    def sym_name(self) -> str | None:
        name = self.attributes.get("sym_name")
        return name.value if isinstance(name, StringAttr) else None

    @property
    def is_kernel(self) -> bool:
        return is_kernel(self)

    @property
    def buffers(self) -> Sequence[Value]:
        return self.body.arguments[len(self.function_type.inputs) :]

    @classmethod
    def read_gpu_function_name(cls, draft: Draft, name: str) -> None:
        draft.attributes["sym_name"] = StringAttr(name)

    def write_gpu_function_name(self, out: Writer) -> str:
        return SYMBOL_NAME.write(self.sym_name or "", out.show)

    @classmethod
    def read_function_signature(cls, draft: Draft, inputs: list[Any], results: list[Any] | None) -> None:
        if any(argument is None for argument, *_ in inputs):
            raise IRError("must name its arguments")
        func.Func.read_function_signature(draft, inputs, results)

    def write_function_signature(self, out: Writer) -> str:
        return func.Func.write_function_signature(cast(func.Func, self), out)

    @classmethod
    def read_gpu_function_attributes(cls, draft: Draft, mark: object, others: DictionaryAttr | None) -> None:
        if mark:
            draft.attributes[KERNEL] = UNIT
        read_other_attributes(draft, others)

    def write_gpu_function_attributes(self, out: Writer) -> str:
        placed = [field.name for field in self.schema().properties if not field.name.startswith("known_")]
        others = self.other_attributes(out, ("sym_name", KERNEL), placed)
        return " ".join(["kernel"] * self.is_kernel + ([f"attributes {others}"] if others else []))

    def verify(self) -> None:
        func.Func.verify(cast(func.Func, self))
        if self.sym_name is None:
            raise IRError("needs the attribute 'sym_name'")
        if self.is_kernel and self.function_type.results:
            raise IRError("is a kernel, which cannot have results")
        for key in "known_block_size", "known_grid_size", "known_cluster_size":
            if getattr(self, key) is not None:
                require_three_sizes(key, getattr(self, key))

    def verify_in_context(self) -> None:
        if not self.body.blocks:
            raise IRError("expects a body")
        inputs, found = self.function_type.inputs, tuple(self.body.entry.argument_types)
        if found[: len(inputs)] != inputs:
            raise IRError(f"takes {types_text(inputs)}, but its entry block takes {types_text(found)}")
        self.verify_buffers()


def is_kernel(function: Operation) -> bool:
    return function.attributes.get(KERNEL) is UNIT


def read_other_attributes(draft: Draft, others: DictionaryAttr | None) -> None:
    for key in [key for key in others or () if key in draft.attributes]:
        raise IRError(f"has the attribute '{key}' twice")
    draft.add_attributes(others)


class Return(Op, name="gpu.return", traits=[Pure, Terminator]):
    """Leaves a `gpu.func` with its results."""

    values: Sequence[Value] = ()

    syntax = "{attrs} {?{values} : {values.type}?}"
    parents = ("gpu.func",)

    def verify_in_context(self) -> None:
        function = self.parent_op
        assert isinstance(function, Func)
        found, wanted = tuple([value.type for value in self.operands]), function.function_type.results
        if found != wanted:
            raise IRError(f"returns {types_text(found)}, but its function returns {types_text(wanted)}")


class DynamicSharedMemory(Op, name="gpu.dynamic_shared_memory", traits=[Pure]):
    """The bytes that the launch has reserved for each block with `dynamic_shared_memory_size`."""

    result = Result(
        MemRefType,
        where=Constraint(
            "a memref<?xi8, #gpu.address_space<workgroup>>",
            lambda type: type.shape == (None,) and type.element is I8 and _address_space(type) == "workgroup",
        ),
    )

    syntax = "{attrs} : {result.type}"


class Printf(Op, name="gpu.printf", traits=[Writes]):
    """Prints numbers with a format of C."""

    format: str = prop(STRING)
    arguments: Sequence[Value[IntegerType | IndexType | FloatType]] = ()

    syntax = "{format} {attrs}{?, {arguments} : {arguments.type}?}"
