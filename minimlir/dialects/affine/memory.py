"""Loads, stores and prefetches whose subscripts are the results of a map."""

from typing import Any

from minimlir.dialects.access import StoreLike
from minimlir.dialects.affine.applications import Mapped
from minimlir.dialects.affine.scope import verify_inputs
from minimlir.dialects.affine.subscripts import SubscriptReader, write_subscripts
from minimlir.ir import IRError, MemRefType, Op, Result, Value, VectorType, element_of, operand, prop
from minimlir.ir.codecs import BOOL, INT32
from minimlir.ir.traits import Reads, Writes
from minimlir.syntax import Draft, Writer


class _Stored(Op):
    value: Value


class _Buffered(Op):
    memref: Value[MemRefType]


class Access(Mapped, _Buffered):
    """An op on one place in a memref."""

    @classmethod
    def read_subscripts(cls, draft: Draft, *subscripts: Any) -> None:
        reader = SubscriptReader(draft).read(subscripts)
        draft["map"], draft["inputs"] = reader.map, reader.inputs

    def write_subscripts(self, out: Writer) -> str:
        return ", ".join(write_subscripts(self.map, self.inputs, out))

    def verify(self) -> None:
        super().verify()
        type, count = self.memref.type, len(self.map.results)
        if count != type.rank:
            raise IRError(f"expects {type.rank} subscripts for '{type}', found {count}")

    def verify_in_context(self) -> None:
        verify_inputs(self, self.inputs, self.map.num_dims)


class Load(Access, name="affine.load", traits=[Reads]):
    """Reads one element."""

    result = Result(type=element_of("memref"))

    syntax = "{memref}[{subscripts(map)}] {attrs} : {memref.type}"


class Store(Access, _Stored, name="affine.store", traits=[Writes, StoreLike]):
    """Writes one element."""

    value: Value = operand(type=element_of("memref"))

    syntax = "{value}, {memref}[{subscripts(map)}] {attrs} : {memref.type}"


class VectorLoad(Access, name="affine.vector_load", traits=[Reads]):
    """Reads a vector from the slice of a memref that starts at the subscripts."""

    result = Result(VectorType)

    syntax = "{memref}[{subscripts(map)}] {attrs} : {memref.type}, {result.type}"

    def verify(self) -> None:
        super().verify()
        _verify_vector(self.result.type, self.memref.type)


class VectorStore(Access, _Stored, name="affine.vector_store", traits=[Writes, StoreLike]):
    """Writes a vector to the slice of a memref that starts at the subscripts."""

    value: Value[VectorType]

    syntax = "{value}, {memref}[{subscripts(map)}] {attrs} : {memref.type}, {value.type}"

    def verify(self) -> None:
        super().verify()
        _verify_vector(self.value.type, self.memref.type)


class Prefetch(Access, name="affine.prefetch"):
    """Hints that an element will soon be needed."""

    is_write: bool = prop(BOOL, key="isWrite", kw_only=True)
    locality: int = prop(INT32, key="localityHint", kw_only=True)
    is_data: bool = prop(BOOL, key="isDataCache", kw_only=True)

    syntax = (
        "{memref}[{subscripts(map)}], {affine_prefetch_direction(is_write)}, locality<{locality}>,"
        " {affine_prefetch_cache(is_data)} {attrs} : {memref.type}"
    )

    @classmethod
    def read_affine_prefetch_direction(cls, draft: Draft, word: str) -> None:
        draft["is_write"] = word == "write"

    def write_affine_prefetch_direction(self, out: Writer) -> str:
        return "write" if self.is_write else "read"

    @classmethod
    def read_affine_prefetch_cache(cls, draft: Draft, word: str) -> None:
        draft["is_data"] = word == "data"

    def write_affine_prefetch_cache(self, out: Writer) -> str:
        return "data" if self.is_data else "instr"

    def verify(self) -> None:
        super().verify()
        if not 0 <= self.locality <= 3:
            raise IRError(f"expects a locality from 0 to 3, found {self.locality}")

    def verify_in_context(self) -> None:
        verify_inputs(self, self.inputs, self.map.num_inputs)


def _verify_vector(vector: VectorType, memref: MemRefType) -> None:
    if not vector.rank:
        raise IRError(f"expects a vector with at least one axis, found '{vector}'")
    if vector.element is not memref.element:
        raise IRError(f"expects a vector of '{memref.element}', found '{vector}'")
