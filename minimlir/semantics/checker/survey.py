"""What a function's text tells about how to test it."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from minimlir.analysis.effects import is_pure
from minimlir.dialects.func import Func
from minimlir.ir import (
    AffineMap,
    AnyMemRefType,
    Attribute,
    CallOpInterface,
    DenseAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerSet,
    IntegerType,
    LoopLikeOpInterface,
    Operation,
    ShapedType,
    SymbolUserOpInterface,
    Type,
    VectorType,
    constant_int,
    element_type,
)
from minimlir.ir.elements import ResourceAttr
from minimlir.ir.interfaces import LoopBound, LoopCounter
from minimlir.ir.symbols import lookup_symbol, symbol_name
from minimlir.semantics.interpreter.machine import describe_unknown
from minimlir.semantics.interpreter.work import BULK
from minimlir.semantics.proofs.coverage import STEERING_OPS

_MAX_CONSTANTS = 8


def symbols_used(op: Operation) -> Sequence[str]:
    return op.referenced_symbols() if isinstance(op, SymbolUserOpInterface) else ()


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


def executed_ops(op: Operation) -> float:
    """At most how many ops run, without those of callees; infinite unless all bounds are constant."""
    trips = math.inf if op.successors else 1.0
    if isinstance(op, LoopLikeOpInterface):
        trips = math.prod(map(_trip_count, op.loop_counters())) if op.loop_counters() else math.inf
    inner = [each for region in op.regions for block in region.blocks for each in block.ops]
    return trips * (1 + sum(map(executed_ops, inner)))


def _trip_count(counter: LoopCounter) -> float:
    def number(bound: LoopBound) -> int | None:
        if isinstance(bound, tuple):
            return bound[0].results[0].as_constant if len(bound[0].results) == 1 else None
        return bound if isinstance(bound, int) else constant_int(bound)

    lower, upper, step = map(number, (counter.lower, counter.upper, counter.step))
    return math.inf if lower is None or upper is None or not step else abs((upper - lower) / step) + 1


def _may_ask_world(op: Operation) -> bool:
    if isinstance(op, CallOpInterface):
        return op.resolve_callable() is None
    if isinstance(op, Func):
        return not op.body.blocks
    if symbol_name(op) is not None and not op.regions:  # A global.
        return not any(isinstance(each, DenseAttr) for each in op.properties)
    if hasattr(op, "upper_bound") and op.info.dialect == "gpu":  # An id, which may be that of any thread.
        return True
    is_foreign = not type(op).__module__.startswith("minimlir.dialects.")
    return is_foreign or any(isinstance(each, ResourceAttr) for each in op.properties)


class Survey:
    """A look at some ops."""

    def __init__(self, ops: list[Operation]) -> None:
        self.ops = ops

    @staticmethod
    def of(function: Func) -> "Survey":
        """With all that the function calls."""
        return Survey([op for root in reachable(function) for op in root.walk()])

    @cached_property
    def types(self) -> list[Type]:
        blocks = [block for op in self.ops for region in op.regions for block in region.blocks]
        values = [*[v for op in self.ops for v in op.results], *[v for b in blocks for v in b.arguments]]
        return list(dict.fromkeys([value.type for value in values]))

    @cached_property
    def names(self) -> set[str]:
        return {op.name for op in self.ops}

    @property
    def is_scalable(self) -> bool:
        scalable = (isinstance(type, VectorType) and type.is_scalable for type in self.types)
        return "vector.vscale" in self.names or any(scalable)

    @property
    def has_masks(self) -> bool:
        return any(getattr(op, "mask", None) is not None for op in self.ops)

    @property
    def may_share_copies(self) -> bool:
        """Whether it has ops that may give a buffer or a copy of it, so that neither may be written."""
        return "bufferization.clone" in self.names or "bufferization.to_buffer" in self.names

    @property
    def may_write(self) -> bool:
        """Whether an op that is given a memref may do more than to look at it."""
        users = [op for op in self.ops if any(isinstance(each.type, AnyMemRefType) for each in op.operands)]
        return not all(is_pure(op) or op.name.endswith((".load", ".transfer_read")) for op in users)

    @cached_property
    def has_unknowns(self) -> bool:
        """Whether anything but the arguments can bring data in."""
        return any(map(_may_ask_world, self.ops))

    @cached_property
    def unknown_ops(self) -> Counter[tuple[str, str, tuple[Type, ...]]]:
        """The ops that nobody has declared: by their name, that of their event, and their types."""
        return Counter(
            (op.name, describe_unknown(op), tuple([value.type for value in (*op.operands, *op.results)]))
            for op in self.ops
            if not op.info.is_registered
        )

    @property
    def shapes(self) -> list[tuple[int | None, ...]]:
        return [type.shape for type in self.types if isinstance(type, ShapedType)]

    @cached_property
    def has_large_arrays(self) -> bool:
        return any(math.prod(filter(None, shape)) >= BULK for shape in self.shapes)

    @cached_property
    def _properties(self) -> list[object]:
        kinds = (Attribute, tuple)
        return list({item: None for op in self.ops for item in op.properties if isinstance(item, kinds)})

    @cached_property
    def numbers(self) -> list[int]:
        """The integers that it mentions, at which its behaviour may change."""
        found = {size for shape in self.shapes for size in shape if size is not None}
        return sorted(found.union(self.steps, _integers(self._properties)))

    @cached_property
    def loop_counters(self) -> list[LoopCounter]:
        return [each for op in self.ops if isinstance(op, LoopLikeOpInterface) for each in op.loop_counters()]

    @cached_property
    def steps(self) -> set[int]:
        """Those of its loops that are constant."""
        steps = [counter.step for counter in self.loop_counters]
        return set(_integers([step if isinstance(step, int) else step.constant for step in steps]))

    @property
    def has_loops(self) -> bool:
        return any(isinstance(op, LoopLikeOpInterface) or op.successors for op in self.ops)

    @property
    def float_types(self) -> list[FloatType]:
        return list({each: None for each in map(element_type, self.types) if isinstance(each, FloatType)})

    @cached_property
    def float_computations(self) -> list[Operation]:
        """The ops that may do more with a float than to move it."""
        return [
            op
            for op in (self.ops if self.float_types else ())
            if op.results
            and not (op.name in STEERING_OPS or op.info.effects or op.regions or not op.operands)
            and any(isinstance(element_type(value.type), FloatType) for value in (*op.operands, *op.results))
        ]

    @property
    def computes_floats(self) -> bool:
        return bool(self.float_computations)

    @property
    def converted_widths(self) -> list[int]:
        """Those of the integers that an op turns into floats, or makes of them."""
        ops = [op for op in self.float_computations if len(op.operands) == 1]
        types = [element_type(value.type) for op in ops for value in (*op.operands, *op.results)]
        return sorted({type.width for type in types if isinstance(type, IntegerType)})

    @property
    def float_constants(self) -> list[float]:
        """The magnitudes of the first few."""
        found: list[float] = []
        for item in self._properties:
            if isinstance(item, FloatAttr) and item.type.width <= 64:
                found.append(item.value)
            elif isinstance(item, DenseAttr) and isinstance(type := item.type.element, FloatType):
                found += map(type.format.decode, item.stored[: 2 * (type.width <= 64)])
        return list({abs(each): None for each in found if each and math.isfinite(each)})[:_MAX_CONSTANTS]


def _integers(items: Iterable[object]) -> Iterator[int]:
    for item in items:
        if type(item) is int:
            yield item
        elif isinstance(item, IntegerAttr):
            yield item.value
        elif isinstance(item, tuple):
            yield from _integers(item)
        elif isinstance(item, AffineMap | IntegerSet):
            results = (item.as_map if isinstance(item, IntegerSet) else item).results
            yield from [abs(node.as_constant or 0) for result in results for node in result.walk()]
