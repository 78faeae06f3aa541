"""What a function's text tells about how to test it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from minimlir.dialects.func import Func
from minimlir.ir import (
    AffineMap,
    Attribute,
    DenseAttr,
    FloatType,
    IntegerAttr,
    IntegerSet,
    Operation,
    ShapedType,
    SymbolRefAttr,
    Type,
    VectorType,
    element_type,
)
from minimlir.ir.elements import ResourceAttr
from minimlir.ir.registry import BUILTIN_DIALECTS
from minimlir.ir.symbols import lookup_symbol

_REORDERING = frozenset(["reassoc", "arcp", "contract", "afn"])


@dataclass(frozen=True)
class Leeway:
    """How far floats may differ."""

    ignores_zero_sign: bool = False
    is_approximate: bool = False
    """A library function is used, whose last bits are open."""
    is_reordered: bool = False
    """Fast-math flags allow another order of operations, in which anything may overflow or cancel."""
    precision: int = 53
    """That of the narrowest float in use, whose rounding such flags allow to be left out."""


def symbols_used(op: Operation) -> list[str]:
    if op.name == "func.constant":
        return [each.root for each in op.properties if isinstance(each, SymbolRefAttr)]
    return [op.properties[0]] if op.name in ("func.call", "memref.get_global") else []


def refers_outside(op: Operation) -> bool:
    """Whether it uses a symbol or a resource."""
    return bool(symbols_used(op)) or any(isinstance(each, ResourceAttr) for each in op.properties)


def reachable(function: Func) -> list[Operation]:
    """The function, and each function and global that it leads to."""
    found: dict[Operation, None] = {function: None}
    pending: list[Operation] = [function]
    while pending:
        for op in pending.pop().walk():
            for name in symbols_used(op):
                if (target := lookup_symbol(op, name)) is not None and target not in found:
                    found[target] = None
                    pending.append(target)
    return list(found)


def _may_ask_world(op: Operation) -> bool:
    if isinstance(op, Func):
        return not op.body.blocks
    if op.name == "memref.global":
        return not any(isinstance(each, DenseAttr) for each in op.properties)
    is_foreign = op.info.dialect not in BUILTIN_DIALECTS or op.name.endswith(("dma_start", "call_indirect"))
    return is_foreign or any(isinstance(each, ResourceAttr) for each in op.properties)


class Survey:
    """A look at some functions, with all that they call."""

    def __init__(self, functions: Iterable[Func]) -> None:
        self.ops = [op for function in functions for root in reachable(function) for op in root.walk()]
        blocks = [block for op in self.ops for region in op.regions for block in region.blocks]
        values = [*[v for op in self.ops for v in op.results], *[v for b in blocks for v in b.arguments]]
        self.types: list[Type] = list(dict.fromkeys([value.type for value in values]))
        self.names = {op.name for op in self.ops}

    @property
    def is_scalable(self) -> bool:
        scalable = (isinstance(type, VectorType) and type.is_scalable for type in self.types)
        return "vector.vscale" in self.names or any(scalable)

    @property
    def may_share_copies(self) -> bool:
        """Whether it has ops that may give a buffer or a copy of it, so that neither may be written."""
        return "bufferization.clone" in self.names or "bufferization.to_buffer" in self.names

    @cached_property
    def has_unknowns(self) -> bool:
        """Whether anything but the arguments can bring data in."""
        return any(map(_may_ask_world, self.ops))

    @property
    def shapes(self) -> list[tuple[int | None, ...]]:
        return [type.shape for type in self.types if isinstance(type, ShapedType)]

    @property
    def numbers(self) -> list[int]:
        """The integers that it mentions, at which its behaviour may change."""
        found = {size for shape in self.shapes for size in shape if size is not None}
        for item in {
            item for op in self.ops for item in op.properties if isinstance(item, Attribute | tuple)
        }:
            if isinstance(item, IntegerAttr):
                found.add(item.value)
            elif isinstance(item, tuple):
                found.update([each for each in item if type(each) is int])
            elif isinstance(item, AffineMap | IntegerSet):
                results = (item.as_map if isinstance(item, IntegerSet) else item).results
                found.update([abs(node.as_constant or 0) for result in results for node in result.walk()])
        return sorted(found)

    @property
    def leeway(self) -> Leeway:
        flags = {flag for op in self.ops for flag in getattr(op, "fastmath", None) or ()}
        is_approximate = False
        if any(name.startswith(("math.", "linalg.")) for name in self.names):
            from minimlir.semantics.interpreter.ops.math import APPROXIMATE_OPS

            is_approximate = bool(self.names & {*APPROXIMATE_OPS, "linalg.softmax"})
        formats = [type.format for type in map(element_type, self.types) if isinstance(type, FloatType)]
        precision = min([format.precision for format in formats], default=53)
        return Leeway("nsz" in flags, is_approximate, bool(flags & _REORDERING), precision)
