"""What the host asks of a device: memory, copies, and waiting for them."""

from collections.abc import Sequence
from typing import Any

from minimlir.dialects.gpu.types import TOKEN
from minimlir.ir import (
    I32,
    AffineMap,
    IndexType,
    IRError,
    MemRefType,
    Op,
    OptionalResult,
    Result,
    StridedLayout,
    Type,
    UnrankedMemRefType,
    Value,
    compatible_shapes,
    element_of,
    operand,
    prop,
)
from minimlir.ir.codecs import Keyword
from minimlir.ir.constraints import Constraint
from minimlir.ir.traits import Allocates, Frees, Reads, Writes
from minimlir.syntax import Draft, Writer


class AsyncOp(Op):
    """An op that starts after its `dependencies`. If it gives a token, the host does not wait for it."""

    dependencies: Sequence[Value] = operand(type=TOKEN, default=(), kw_only=True)

    @property
    def is_async(self) -> bool:
        return bool(self.results) and self.results[-1].type is TOKEN

    @classmethod
    def read_gpu_async(cls, draft: Draft, mark: list[str] | None, dependencies: list[Value] | None) -> None:
        draft["dependencies"], draft["token"] = dependencies or [], [TOKEN] if mark else []

    def write_gpu_async(self, out: Writer) -> str:
        """With the space after the op's name, which mlir-opt prints even if nothing follows."""
        waits = [f"[{out.names(self.dependencies)}]"] if self.dependencies else []
        return " " + " ".join(["async"] * self.is_async + waits)


def token_result(name: str = "") -> OptionalResult[Type]:
    """The last result of an `AsyncOp`. mlir-opt names it only if the op has others."""
    return OptionalResult(where=Constraint(str(TOKEN), lambda type: type is TOKEN), name=name)


class Wait(AsyncOp, name="gpu.wait"):
    """Blocks the host until its dependencies are complete; with `async`, joins them into one token."""

    token = token_result()

    syntax = "`{gpu_async} {attrs}"


class Alloc(AsyncOp, name="gpu.alloc", traits=[Allocates]):
    """A new buffer on the device; with `host_shared`, one that the host can use too."""

    dynamic_sizes: Sequence[Value[IndexType]] = ()
    symbols: Sequence[Value[IndexType]] = ()
    host_shared: bool = prop(Keyword("host_shared"), key="hostShared", default=False)
    memref = Result(MemRefType, name="memref")
    token = token_result("asyncToken")

    syntax = "`{gpu_async} {?{host_shared}?} ({dynamic_sizes}){?[{symbols}]?} {attrs} : {memref.type}"

    def verify(self) -> None:
        type = self.memref.type
        for what, found, wanted in (
            ("dynamic sizes", len(self.dynamic_sizes), len(type.dynamic_axes)),
            ("symbols", len(self.symbols), _symbol_count(type.layout)),
        ):
            if found != wanted:
                raise IRError(f"expects {wanted} {what} for '{type}', found {found}")


def _symbol_count(layout: Any) -> int:
    if isinstance(layout, StridedLayout):
        return [layout.offset, *layout.strides].count(None)
    return layout.num_symbols if isinstance(layout, AffineMap) else 0


class Dealloc(AsyncOp, name="gpu.dealloc", traits=[Frees]):
    """Frees a buffer of `gpu.alloc`."""

    memref: Value[MemRefType]
    token = token_result()

    syntax = "`{gpu_async} {memref} {attrs} : {memref.type}"


class Memcpy(AsyncOp, name="gpu.memcpy", traits=[Reads, Writes]):
    """Copies the elements of one buffer to another, on the host or on the device."""

    target: Value[MemRefType]
    source: Value[MemRefType]
    token = token_result()

    syntax = "`{gpu_async} {target}, {source} : {target.type}, {source.type} {attrs}"

    def verify(self) -> None:
        target, source = self.target.type, self.source.type
        if target.element is not source.element or not compatible_shapes(target.shape, source.shape):
            raise IRError(f"expects '{target}' and '{source}' to have the same shape and element type")


class Memset(AsyncOp, name="gpu.memset", traits=[Writes]):
    """Sets each element of a buffer to one value."""

    target: Value[MemRefType]
    value: Value
    token = token_result()

    syntax = "`{gpu_async} {target}, {value} : {target.type}, {value.type} {attrs}"

    def verify(self) -> None:
        if element_of("value")(self) is not self.target.type.element:
            raise IRError(f"cannot fill '{self.target.type}' with '{self.value.type}'")


class Registration(Op):
    """Changes whether the device may use a buffer of the host."""

    memref: Value[UnrankedMemRefType]

    syntax = "{memref} {attrs} : {memref.type}"


class HostRegister(Registration, name="gpu.host_register"):
    """Maps a buffer of the host into the address space of the device."""


class HostUnregister(Registration, name="gpu.host_unregister"):
    """Undoes `gpu.host_register`."""


class SetDefaultDevice(Op, name="gpu.set_default_device", traits=[Writes]):
    """Picks the device for the ops that follow."""

    device: Value = operand(type=I32)

    syntax = "{attrs} {device}"
