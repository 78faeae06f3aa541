"""Launches, as parallel loops over their threads. An op that needs several threads at once is not run."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any
from weakref import WeakKeyDictionary

from minimlir.dialects import gpu
from minimlir.dialects.gpu.attributes import AXES
from minimlir.dialects.gpu.launches import known_size
from minimlir.ir import MemRefType, Value
from minimlir.semantics.interpreter.bits import width_of
from minimlir.semantics.interpreter.faults import Undefined, Unsupported, require_equal, require_sizes
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import meaning
from minimlir.semantics.interpreter.memory import MemRef, allocate
from minimlir.semantics.interpreter.ops.memref import copy_elements
from minimlir.semantics.interpreter.ops.scf import grid, in_parallel
from minimlir.semantics.interpreter.values import Datum, Token, filled, unsigned

Triple = Sequence[int]


@dataclass
class _Thread:
    """The one that is running. Ids and sizes are by level: `grid` and `block`."""

    sizes: dict[str, Triple]
    shared_bytes: int
    ids: dict[str, Triple] = field(default_factory=dict)
    shared_memory: MemRef | None = None


_threads: WeakKeyDictionary[Machine, _Thread] = WeakKeyDictionary()


def _tokens(op: gpu.AsyncOp, run: Machine) -> list[Datum]:
    """Each op is complete before the next starts. That is one order of many, so it shows no equivalence."""
    if run.world.is_observed and op.is_async:
        raise Unsupported(f"the order in which an asynchronous '{op.name}' runs is not known")
    return [Token(0)] * op.is_async


def _new_buffer(value: Value, run: Machine, sizes: Sequence[Value | int] = ()) -> MemRef:
    type = value.type
    assert isinstance(type, MemRefType)
    if len(sizes) != len(type.dynamic_axes):
        raise Unsupported(f"the size of a buffer of type '{type}' is not known")
    return allocate(type, type.element, run.shape(type, sizes))


def _run_threads(
    op: gpu.Launching, code: gpu.Launch | gpu.Func, run: Machine, arguments: Callable[[_Thread], list[Datum]]
) -> None:
    if op.sizes("cluster") or run in _threads:
        raise Unsupported("a launch with clusters, or within a launch, is not supported")
    sizes: dict[str, Triple] = {level: run.indices(op.sizes(level)) for level in ("grid", "block")}
    require_sizes([*sizes["grid"], *sizes["block"]])
    shared_bytes = getattr(op, "shared_bytes", None)
    thread = _threads[run] = _Thread(sizes, 0 if shared_bytes is None else run.index(shared_bytes))
    shared: list[MemRef] = []
    try:
        for point in in_parallel(grid(list(map(range, [*sizes["grid"], *sizes["block"]]))), run):
            thread.ids = {"grid": point[:3], "block": point[3:]}
            if not any(point[3:]):
                shared, thread.shared_memory = (
                    [_new_buffer(each, run) for each in code.workgroup_buffers],
                    None,
                )
            private = [_new_buffer(each, run) for each in code.private_buffers]
            with run.allocation_scope():
                run.region(code.body, [*arguments(thread), *shared, *private])
    finally:
        del _threads[run]


@meaning
def launch(op: gpu.Launch, run: Machine) -> list[Datum]:
    tokens = _tokens(op, run)
    _run_threads(
        op, op, run, lambda t: [*t.ids["grid"], *t.ids["block"], *t.sizes["grid"], *t.sizes["block"]]
    )
    return tokens


@meaning
def launch_func(op: gpu.LaunchFunc, run: Machine) -> list[Datum]:
    tokens, kernel = _tokens(op, run), op.resolve_kernel()
    types = tuple([value.type for value in op.arguments])
    if not isinstance(kernel, gpu.Func) or kernel.function_type.inputs != types or op.stream is not None:
        raise Unsupported(f"what the launch of {op.kernel} does is not known")
    for level, known in ("grid", kernel.known_grid_size), ("block", kernel.known_block_size):
        for size, stated in zip(run.indices(op.sizes(level)), known or ()):
            require_equal(size, stated, f"a size of the {level}")
    given = run.all(op.arguments)
    _run_threads(op, kernel, run, lambda thread: given)
    return tokens


def _id_and_size(op: gpu.Coordinate, level: str, run: Machine) -> tuple[int, int]:
    thread, known = _threads.get(run), known_size(op, level, op.axis)
    if thread is not None:
        if level not in thread.sizes:
            raise Unsupported(f"the device chooses what '{op.name}' gives")
        if isinstance(known, int):
            require_equal(thread.sizes[level][op.axis], known, f"a size of the {level}")
        return thread.ids[level][op.axis], thread.sizes[level][op.axis]
    # Device code that is compared by itself is run as some one thread, often the first or the last.
    random = Random(run.world.draw(f"the thread's place in the {level} along {AXES[op.axis]}"))
    if known is not None:
        size = run.index(known)
    else:
        size = 1 << random.randrange(8 if level == "subgroup" else 13)
        size = random.choice([size, size // 2 + 1, random.randint(1, size)])
    return random.choice([0, size - 1, size - 1, random.randrange(size), random.randrange(size)]), size


@meaning
def coordinate(op: gpu.Coordinate, run: Machine) -> int:
    if op.level == "global":
        (block, _), (thread, size) = _id_and_size(op, "grid", run), _id_and_size(op, "block", run)
        number = block * size + thread
    else:
        number = _id_and_size(op, op.level, run)[op.is_size]
    if op.upper_bound is not None and 0 < op.upper_bound <= number - op.is_size:
        raise Undefined(f"'{op.name}' is {number}, against its upper bound of {op.upper_bound}")
    if not run.fits_index(number):
        raise Unsupported(f"'{op.name}' does not fit an index")
    return number


@meaning
def barrier(op: gpu.Barrier, run: Machine) -> None:
    if run not in _threads or any(size != 1 for size in _threads[run].sizes["block"]):
        raise Unsupported("threads that meet at a 'gpu.barrier' are not supported")


@meaning
def dynamic_shared_memory(op: gpu.DynamicSharedMemory, run: Machine) -> MemRef:
    thread = _threads.get(run)
    if thread is None:
        raise Unsupported(f"'{op.name}' is run outside a launch")
    if thread.shared_memory is None:
        thread.shared_memory = _new_buffer(op.result, run, [thread.shared_bytes])
    return thread.shared_memory


_CONVERSION = re.compile(r"%%|(%[-+ #0]*\d{0,3}(?:\.\d{0,3})?)(?:hh?|ll?|[jztL])?([diouxXeEfFgGc])|%")


@meaning
def printf(op: gpu.Printf, run: Machine) -> None:
    arguments = iter(op.arguments)

    def converted(found: re.Match[str]) -> str:
        if found[0] == "%%":
            return "%"
        value, kind = next(arguments, None), found[2]
        number: Any = None if value is None else run[value]
        if value is None or kind is None or type(number) is not (float if kind in "eEfFgG" else int):
            raise Unsupported(f"what 'gpu.printf' prints for '{found[0]}' is not known")
        if kind in "ouxXc":
            number = unsigned(int(number), 8 if kind == "c" else width_of(run.resolved(value.type)))
        return f"{found[1]}{kind}" % (number,)

    run.world.print(run, op, lambda: _CONVERSION.sub(converted, op.format))


@meaning
def wait(op: gpu.Wait, run: Machine) -> list[Datum]:
    if run.world.is_observed and op.dependencies:
        raise Unsupported("what a token from outside waits for is not known")
    return _tokens(op, run)


@meaning
def alloc(op: gpu.Alloc, run: Machine) -> list[Datum]:
    return [_new_buffer(op.memref, run, op.dynamic_sizes), *_tokens(op, run)]


@meaning
def dealloc(op: gpu.Dealloc, run: Machine) -> list[Datum]:
    run.memref(op.memref).buffer.free()
    return _tokens(op, run)


@meaning
def memcpy(op: gpu.Memcpy, run: Machine) -> list[Datum]:
    copy_elements(op.source, op.target, run)
    return _tokens(op, run)


@meaning
def memset(op: gpu.Memset, run: Machine) -> list[Datum]:
    target = run.memref(op.target)
    if op.value.type is not target.element:
        raise Unsupported(f"a fill with a '{op.value.type}' is not supported")
    target.write(filled(run.reserve(target.shape), run[op.value]))
    return _tokens(op, run)


@meaning
def registration(op: gpu.Registration, run: Machine) -> None:
    """Host and device have one memory here."""
