"""Reading and writing elements."""

from collections.abc import Sequence

from minimlir.dialects.access import IndexedAccess, StoreLike
from minimlir.dialects.memref.checks import require_alignment, require_indices, require_same_element
from minimlir.ir import (
    AnyMemRefType,
    FloatType,
    IndexType,
    IntegerType,
    IRError,
    MemRefType,
    Op,
    Region,
    Result,
    Value,
    element_of,
    operand,
    prop,
    region,
)
from minimlir.ir.codecs import BOOL, INT32, INT64, Numbered
from minimlir.ir.constraints import ANY_FLOAT, SIGNLESS_INTEGER, holding
from minimlir.ir.traits import Pure, Reads, Terminator, Writes
from minimlir.ir.types import compatible_shapes
from minimlir.syntax import Draft, Writer

ATOMIC_KINDS = (
    *("addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu"),
    *("minimumf", "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori"),
)
_OF_NUMBERS = holding(SIGNLESS_INTEGER | ANY_FLOAT)


class _ElementAccess(IndexedAccess):
    starts_in_bounds = True

    def verify(self) -> None:
        assert isinstance(self, (Load, Store))
        require_indices(self.memref, self.indices)
        require_alignment(self.alignment)


class Load(_ElementAccess, name="memref.load", traits=[Reads]):
    """One element."""

    memref: Value[MemRefType]
    indices: Sequence[Value[IndexType]] = ()
    nontemporal: bool | None = prop(BOOL, default=None, omit=False)
    alignment: int | None = prop(INT64, default=None)
    result = Result(type=element_of("memref"))

    syntax = "{memref}[{indices}] {attrs} : {memref.type}"


class Store(_ElementAccess, name="memref.store", traits=[Writes, StoreLike]):
    """Writes one element."""

    value: Value = operand(type=element_of("memref"))
    memref: Value[MemRefType] = operand()
    indices: Sequence[Value[IndexType]] = ()
    nontemporal: bool | None = prop(BOOL, default=None, omit=False)
    alignment: int | None = prop(INT64, default=None)

    syntax = "{value}, {memref}[{indices}] {attrs} : {memref.type}"


class Copy(Op, name="memref.copy", traits=[Reads, Writes]):
    """Copies all elements to a memref of the same shape; the layouts may differ."""

    source: Value[AnyMemRefType]
    target: Value[AnyMemRefType]

    syntax = "{source}, {target} {attrs} : {source.type} to {target.type}"

    def verify(self) -> None:
        source, target = self.source.type, self.target.type
        require_same_element(source, target)
        shapes = [type.shape for type in (source, target) if isinstance(type, MemRefType)]
        if len(shapes) == 2 and not compatible_shapes(*shapes):
            raise IRError(f"expects two memrefs of one shape, found '{source}' and '{target}'")


class Prefetch(Op, name="memref.prefetch", traits=[Writes]):
    """Hints that an element will soon be used."""

    memref: Value[MemRefType]
    indices: Sequence[Value[IndexType]]
    is_write: bool = prop(BOOL, key="isWrite")
    locality_hint: int = prop(INT32, key="localityHint")
    is_data_cache: bool = prop(BOOL, key="isDataCache")

    syntax = (
        "{memref}[{indices}], {cache_hint(is_write, locality_hint, is_data_cache)} {attrs} : {memref.type}"
    )

    @classmethod
    def read_cache_hint(cls, draft: Draft, purpose: str, locality: int, cache: str) -> None:
        if purpose not in ("read", "write"):
            raise IRError(f"expects 'read' or 'write', found '{purpose}'")
        if cache not in ("data", "instr"):
            raise IRError(f"expects the cache 'data' or 'instr', found '{cache}'")
        draft["is_write"], draft["is_data_cache"] = purpose == "write", cache == "data"
        draft["locality_hint"] = locality

    def write_cache_hint(self, out: Writer) -> str:
        purpose, cache = "write" if self.is_write else "read", "data" if self.is_data_cache else "instr"
        return f"{purpose}, locality<{self.locality_hint}>, {cache}"

    def verify(self) -> None:
        require_indices(self.memref, self.indices)
        if not 0 <= self.locality_hint <= 3:
            raise IRError(f"expects a locality from 0 to 3, found {self.locality_hint}")


class AtomicRMW(Op, name="memref.atomic_rmw", traits=[Reads, Writes, StoreLike]):
    """Combines one element with a value in one indivisible step, and gives the old element."""

    kind: str = prop(Numbered(ATOMIC_KINDS))
    value: Value = operand(type=element_of("memref"))
    memref: Value[MemRefType] = operand(_OF_NUMBERS)
    indices: Sequence[Value[IndexType]] = ()
    result = Result(type=element_of("memref"))

    syntax = "{kind} {value}, {memref}[{indices}] {attrs} : ({value.type}, {memref.type}) -> {result.type}"

    def verify(self) -> None:
        require_indices(self.memref, self.indices)
        kind, type = self.kind, self.value.type
        # MLIR takes these three on any number.
        if kind in ("assign", "maxnumf", "minnumf"):
            return
        if not isinstance(type, FloatType if kind.endswith("f") else IntegerType):
            raise IRError(
                f"of kind '{kind}' expects {'floats' if kind[-1] == 'f' else 'integers'}, found '{type}'"
            )


class GenericAtomicRMW(Op, name="memref.generic_atomic_rmw", traits=[Reads, Writes]):
    """Replaces one element by what its region makes of it, in one indivisible step."""

    memref: Value[MemRefType] = operand(_OF_NUMBERS)
    indices: Sequence[Value[IndexType]] = operand()
    atomic_body: Region = region()
    result = Result(type=element_of("memref"))

    syntax = "{memref}[{indices}] : {memref.type} {atomic_body} {attrs}"

    def verify_in_context(self) -> None:
        if self.atomic_body.entry.argument_types != self.result_types:
            raise IRError(f"expects a region with one argument of type '{self.result.type}'")
        if not isinstance(last := self.atomic_body.entry.terminator, AtomicYield):
            raise IRError(f"expects a region that ends with 'memref.atomic_yield', found '{last.name}'")
        for op in self.atomic_body.walk():
            if op.effects() if isinstance(op, Op) else op.info.effects:
                raise IRError(
                    f"expects a region without side effects, found '{op.name}'",
                    notes=[(op.location, "the op is here")],
                )


class AtomicYield(Op, name="memref.atomic_yield", traits=[Pure, Terminator]):
    """Gives the new element of a `memref.generic_atomic_rmw`."""

    value: Value

    syntax = "{value} {attrs} : {value.type}"
    parents = ("memref.generic_atomic_rmw",)

    def verify_in_context(self) -> None:
        parent = self.parent_op
        assert parent is not None
        if parent.result_types != [self.value.type]:
            raise IRError(
                f"gives '{self.value.type}', which is not the result type of its parent",
                notes=[(parent.location, "the parent is here")],
            )
