"""Getting and releasing memory, on the heap and on the stack."""

from collections.abc import Sequence

from minimlir.dialects.memref.checks import (
    FLAT,
    require_alignment,
    require_dynamic_sizes,
    require_identity_layout,
    require_same_element,
    require_same_space,
)
from minimlir.ir import (
    AffineMap,
    AnyMemRefType,
    IndexType,
    IRError,
    MemRefType,
    Op,
    Region,
    RegionBranchOpInterface,
    Result,
    Results,
    Type,
    Value,
    operand,
    prop,
    region,
)
from minimlir.ir.codecs import INT64
from minimlir.ir.traits import Allocates, AllocationScope, Frees, Pure, RecursiveEffects, Terminator
from minimlir.ir.types import types_text
from minimlir.syntax import Draft, Writer


class Allocation(Op, traits=[Allocates]):
    """A new buffer. The operands give its dynamic sizes and the symbols of its layout."""

    dynamic_sizes: Sequence[Value[IndexType]] = ()
    symbol_operands: Sequence[Value[IndexType]] = ()
    alignment: int | None = prop(INT64, default=None)
    result = Result(MemRefType)

    syntax = "({dynamic_sizes}){?[{symbol_operands}]?} {attrs} : {result.type}"

    def verify(self) -> None:
        type = self.result.type
        require_alignment(self.alignment)
        require_dynamic_sizes(type, len(self.dynamic_sizes))
        wanted, found = _symbol_count(type), len(self.symbol_operands)
        if found != wanted:
            raise IRError(f"expects {wanted} symbol operands for the layout of '{type}', found {found}")


def _symbol_count(type: MemRefType) -> int:
    layout = type.layout
    if layout is None:
        return 0
    return (
        layout.num_symbols if isinstance(layout, AffineMap) else (layout.offset, *layout.strides).count(None)
    )


class Alloc(Allocation, name="memref.alloc"):
    """A buffer on the heap."""

    result = Result(MemRefType, name="alloc")


class Alloca(Allocation, name="memref.alloca"):
    """A buffer on the stack, which lives until the nearest allocation scope ends."""

    result = Result(MemRefType, name="alloca")

    def verify_in_context(self) -> None:
        parent = self.parent_op
        while parent is not None and not parent.info.has(AllocationScope):
            parent = parent.parent_op
        if parent is None:
            raise IRError("must lie inside an allocation scope, such as a function")


class Realloc(Op, name="memref.realloc", traits=[Allocates, Frees]):
    """Frees a buffer, and gives one of another size that starts with the same elements."""

    source: Value[MemRefType] = operand(FLAT)
    dynamic_result_size: Value[IndexType] | None = None
    alignment: int | None = prop(INT64, default=None)
    result = Result(MemRefType, where=FLAT)

    syntax = "{source}{?({dynamic_result_size})?} {attrs} : {source.type} to {result.type}"

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        require_alignment(self.alignment)
        require_identity_layout(source, result)
        require_same_space(source, result)
        require_same_element(source, result)
        require_dynamic_sizes(result, int(self.dynamic_result_size is not None))


class Dealloc(Op, name="memref.dealloc", traits=[Frees]):
    """Frees a buffer on the heap."""

    memref: Value[AnyMemRefType]

    syntax = "{memref} {attrs} : {memref.type}"


class AllocaScope(
    Op, RegionBranchOpInterface, name="memref.alloca_scope", traits=[AllocationScope, RecursiveEffects]
):
    """Runs its region once, then frees the stack buffers that were made in it."""

    body_region: Region = region(terminator="memref.alloca_scope.return")
    outputs = Results()

    syntax = "{scope_body} {attrs}"
    simplifies_flows = False

    @classmethod
    def read_scope_body(cls, draft: Draft, types: list[Type] | None, body: Region) -> None:
        draft["outputs"], draft["body_region"] = types or [], body

    def write_scope_body(self, out: Writer) -> str:
        arrow = f" -> ({out.types(self.results)})" if self.results else ""
        # MLIR prints two spaces after the name.
        return f"{arrow} {out.region(self.body_region, arguments=False, terminator=bool(self.results))}"

    def verify_in_context(self) -> None:
        if self.body_region.arguments:
            raise IRError("expects a region without arguments")
        end = self.body_region.entry.terminator
        yielded = [value.type for value in end.operands]
        if yielded != self.result_types:
            raise IRError(
                f"has the results {types_text(self.result_types)}, but yields {types_text(yielded)}",
                notes=[(end.location, "the region ends here")],
            )


class AllocaScopeReturn(Op, name="memref.alloca_scope.return", traits=[Pure, Terminator]):
    """Gives the results of an allocation scope."""

    values: Sequence[Value] = ()

    syntax = "{attrs} {?{values} : {values.type}?}"
    parents = ("memref.alloca_scope",)
