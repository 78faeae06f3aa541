"""Running a region or a kernel on a grid of blocks of threads."""

from collections.abc import Sequence
from typing import Any

from minimlir.dialects import builtin
from minimlir.dialects.gpu.binaries import Binary, Module
from minimlir.dialects.gpu.host import AsyncOp, token_result
from minimlir.dialects.gpu.kernels import Attributions, Func, is_kernel, read_other_attributes
from minimlir.dialects.gpu.types import one_of
from minimlir.ir import (
    I32,
    I64,
    INDEX,
    UNIT,
    DictionaryAttr,
    IndexType,
    IRError,
    Op,
    Operation,
    Region,
    SymbolRefAttr,
    SymbolUserOpInterface,
    Type,
    Value,
    operand,
    prop,
    region,
    same_as,
    traits,
)
from minimlir.ir.codecs import INT32_ARRAY, SYMBOL_REFERENCE
from minimlir.ir.symbols import lookup_symbol, symbols_in
from minimlir.ir.traits import AffineScope, AllocationScope, Pure, RecursiveEffects
from minimlir.ir.types import types_text
from minimlir.syntax import Draft, Writer

CONTAINER = "gpu.container_module"
_LEVELS = ("grid", "block", "cluster")
# For each level, where the body of a `gpu.launch` has the three ids, and the three sizes.
_ARGUMENTS = {"grid": (0, 6), "block": (3, 9), "cluster": (12, 15)}
_KEYWORDS = {"cluster": "clusters", "grid": "blocks", "block": "threads"}


class Launching(AsyncOp):
    """It has the sizes of a grid, of a block, and maybe of a cluster, each along `x`, `y` and `z`."""

    def sizes(self, level: str) -> list[Value]:
        """Those of the `grid`, `block` or `cluster`; none if it has no clusters."""
        found = [getattr(self, f"{level}_{axis}") for axis in "xyz"] if level in _LEVELS else []
        return [size for size in found if size is not None]

    def verify(self) -> None:
        if len(self.sizes("cluster")) not in (0, 3):
            raise IRError("expects all three sizes of a cluster, or none")


def _read_sizes(draft: Draft, level: str, sizes: Sequence[Value], type: Type) -> None:
    for axis, size in zip("xyz", sizes):
        draft[f"{level}_{axis}"], size.type = size, type


class Launch(
    Launching, Attributions, name="gpu.launch", traits=[AffineScope, AllocationScope, RecursiveEffects]
):
    """Runs its body once in each thread. The body gets the ids and the sizes, and then its buffers."""

    grid_x: Value[IndexType]
    grid_y: Value[IndexType]
    grid_z: Value[IndexType]
    block_x: Value[IndexType]
    block_y: Value[IndexType]
    block_z: Value[IndexType]
    body: Region = region(blocks="any")
    cluster_x: Value[IndexType] | None = None
    cluster_y: Value[IndexType] | None = None
    cluster_z: Value[IndexType] | None = None
    shared_bytes: Value | None = operand(type=I32, default=None)
    module: str | None = prop(SYMBOL_REFERENCE, default=None)
    function: str | None = prop(SYMBOL_REFERENCE, default=None)
    token = token_result()

    syntax = (
        "{gpu_async} {gpu_launch_header} {?dynamic_shared_memory_size {shared_bytes}?} {?module({module})?}"
        " {?function({function})?} {gpu_attributions} {gpu_body} {gpu_launch_attributes}"
    )

    def ids(self, level: str) -> Sequence[Value]:
        """The arguments that count up to the sizes of this level."""
        return self.body.arguments[_ARGUMENTS[level][0] :][:3]

    def inner_sizes(self, level: str) -> Sequence[Value]:
        """The arguments that hold the sizes of this level."""
        return self.body.arguments[_ARGUMENTS[level][1] :][:3]

    @property
    def _index_count(self) -> int:
        return 12 if self.cluster_x is None else 18

    @property
    def buffers(self) -> Sequence[Value]:
        return self.body.arguments[self._index_count :]

    def write_gpu_async(self, out: Writer) -> str:
        return super().write_gpu_async(out).strip()

    @classmethod
    def read_gpu_launch_header(cls, draft: Draft, *levels: list[Any] | None) -> None:
        for level, parts in zip(_KEYWORDS, levels):
            if parts is not None:
                _read_sizes(draft, level, [size for _, size in parts[3:]], INDEX)
                for argument in *parts[:3], *[argument for argument, _ in parts[3:]]:
                    argument.type = INDEX

    def write_gpu_launch_header(self, out: Writer) -> str:
        return " ".join(
            [
                f"{word}({out.names(self.ids(level))}) in {out.assignments(self.inner_sizes(level), sizes)}"
                for level, word in _KEYWORDS.items()
                if (sizes := self.sizes(level))
            ]
        )

    @classmethod
    def read_gpu_launch_attributes(cls, draft: Draft, others: DictionaryAttr | None) -> None:
        read_other_attributes(draft, others)

    def write_gpu_launch_attributes(self, out: Writer) -> str:
        return self.other_attributes(out, (), ("module", "function"))

    def complete(self) -> None:
        """The text names the arguments level by level, which is not their order in the block."""
        starts = [start for level in _KEYWORDS if self.sizes(level) for start in _ARGUMENTS[level]]
        arguments = self.body.arguments
        for position, argument in zip([start + at for start in starts for at in range(3)], list(arguments)):
            arguments[position], argument.index = argument, position

    def verify_in_context(self) -> None:
        types = self.body.entry.argument_types if self.body.blocks else []
        if list(types[: self._index_count]) != [INDEX] * self._index_count:
            raise IRError(f"expects a body that starts with {self._index_count} arguments of type 'index'")
        self.verify_buffers()
        for last in [block.terminator for block in self.body.blocks if not block.successors]:
            if not isinstance(last, Terminator):
                raise IRError(f"expected 'gpu.terminator' or a branch, found '{last.name}'", last.location)


class Terminator(Op, name="gpu.terminator", traits=[Pure, traits.Terminator]):
    """Ends a thread of a `gpu.launch`."""

    syntax = "{attrs}"
    parents = ("gpu.launch",)


_SIZE = one_of(INDEX, I32, I64)


class LaunchFunc(Launching, SymbolUserOpInterface, name="gpu.launch_func"):
    """Runs a kernel of a `gpu.module` or `gpu.binary` once in each thread, maybe on a given stream."""

    kernel: SymbolRefAttr
    grid_x: Value = operand(_SIZE)
    grid_y: Value = operand(type=same_as("grid_x"))
    grid_z: Value = operand(type=same_as("grid_x"))
    block_x: Value = operand(type=same_as("grid_x"))
    block_y: Value = operand(type=same_as("grid_x"))
    block_z: Value = operand(type=same_as("grid_x"))
    cluster_x: Value | None = operand(_SIZE, default=None)
    cluster_y: Value | None = operand(_SIZE, default=None)
    cluster_z: Value | None = operand(_SIZE, default=None)
    shared_bytes: Value | None = operand(type=I32, default=None)
    arguments: Sequence[Value] = ()
    stream: Value | None = None
    token = token_result()

    syntax = (
        "`{gpu_async}{gpu_stream} {kernel} {gpu_sizes} {?dynamic_shared_memory_size {shared_bytes}?}"
        "{gpu_kernel_arguments} {attrs}"
    )

    def referenced_symbols(self) -> Sequence[str]:
        return (self.kernel.root,)

    def resolve_kernel(self) -> Operation | None:
        found = lookup_symbol(self, self.kernel.root)
        for name in self.kernel.nested:
            found = symbols_in(found).get(name) if found and found.info.has(traits.SymbolTable) else None
        return found

    @classmethod
    def read_gpu_stream(cls, draft: Draft, stream: Value | None, type: Type) -> None:
        if stream is not None:
            draft["stream"], stream.type = stream, type

    def write_gpu_stream(self, out: Writer) -> str:
        return "" if self.stream is None else f"<{out.typed([self.stream])}>"

    @classmethod
    def read_gpu_sizes(cls, draft: Draft, *parts: Any) -> None:
        for level, sizes in zip(_KEYWORDS, parts):
            _read_sizes(draft, level, sizes or (), parts[-1] or INDEX)

    def write_gpu_sizes(self, out: Writer) -> str:
        levels = [(word, self.sizes(level)) for level, word in _KEYWORDS.items()]
        text = "".join([f"{word} in ({out.names(sizes)}) " for word, sizes in levels if sizes])
        return text if self.grid_x.type is INDEX else f"{text}: {out.show(self.grid_x.type)}"

    @classmethod
    def read_gpu_kernel_arguments(cls, draft: Draft, pairs: list[Any] | None) -> None:
        for value, type in pairs or ():
            value.type = type
        draft["arguments"] = [value for value, _ in pairs or ()]

    def write_gpu_kernel_arguments(self, out: Writer) -> str:
        listed = ", ".join([out.typed([value]) for value in self.arguments])
        return f" args({listed})" if listed else " "

    def verify(self) -> None:
        super().verify()
        if len({size.type for size in self.sizes("cluster")}) > 1:
            raise IRError("expects the sizes of a cluster to have one type")

    def verify_in_context(self) -> None:
        module = self.parent_op
        while module is not None and not isinstance(module, builtin.Module):
            module = module.parent_op
        if module is None or module.attributes.get(CONTAINER) is not UNIT:
            raise IRError(f"must lie in a module that has the attribute '{CONTAINER}'")
        # As in MLIR, the kernel is looked for only if the launch lies directly in a function.
        if self.parent_op is not None and self.parent_op.parent_op is module:
            self._verify_kernel()

    def _verify_kernel(self) -> None:
        container, kernel = lookup_symbol(self, self.kernel.root), self.resolve_kernel()
        if isinstance(container, Binary) or (container is not None and not container.info.is_registered):
            return
        if not isinstance(container, Module):
            raise IRError(f"refers to @{self.kernel.root}, which is no 'gpu.module' or 'gpu.binary'")
        if kernel is None and any(op.info.is_opaque for op in container.body.entry.ops):
            return
        if kernel is None or (kernel.info.is_registered and not hasattr(kernel, "function_type")):
            raise IRError(f"refers to {self.kernel}, which is no function")
        if not kernel.info.is_opaque and not is_kernel(kernel):
            raise IRError(f"refers to {self.kernel}, which is no kernel")
        given = tuple([value.type for value in self.arguments])
        if isinstance(kernel, Func) and given != (wanted := kernel.function_type.inputs):
            raise IRError(f"passes {types_text(given)}, but {self.kernel} takes {types_text(wanted)}")


def known_size(op: Operation, level: str, axis: int) -> int | Value | None:
    """The size of the `grid`, `block` or `cluster` that runs `op`, if a launch or a function states it."""
    around = op.parent_op
    while around is not None:
        if isinstance(around, Launch):
            sizes = around.sizes(level)
            return sizes[axis] if sizes else None
        if hasattr(around, "function_type"):
            own = getattr(around, f"known_{level}_size", None) if isinstance(around, Func) else None
            stated = around.attributes.get(f"gpu.known_{level}_size")
            numbers = own or (None if stated is None else INT32_ARRAY.try_decode(stated)) or ()
            return numbers[axis] if len(numbers) == 3 and numbers[axis] > 0 else None
        if around.info.is_isolated:
            break
        around = around.parent_op
    return None
