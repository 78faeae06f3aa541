"""Between tensors and buffers.

Some of these ops may give a copy or the original, as the compiler likes. Here they copy. When runs are
compared, whatever could tell the two apart is undefined, so that a rewrite is free to pick the other.
"""

from collections.abc import Sequence

from minimlir.dialects import bufferization as ops
from minimlir.ir import Value, element_type
from minimlir.semantics.interpreter.faults import require_shape
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import meaning
from minimlir.semantics.interpreter.memory import Buffer, MemRef, allocate
from minimlir.semantics.interpreter.ops.tensor import uninitialized_tensor
from minimlir.semantics.interpreter.values import Array, Datum


@meaning
def alloc_tensor(op: ops.AllocTensor, run: Machine) -> Array:
    if op.copy is not None:
        return run.array(op.copy)
    return uninitialized_tensor(op.result.type, run.shape(op.result.type, op.dynamic_sizes), run)


@meaning
def dealloc_tensor(op: ops.DeallocTensor, run: Machine) -> None:
    """A tensor is a value, which nothing can take away."""


@meaning
def to_tensor(op: ops.ToTensor, run: Machine) -> Array:
    array = run.array(op.buffer)
    run.homes[id(array)] = array, run.memref(op.buffer).buffer
    return array


def _copy(array: Array, result: Value, original: Buffer | None, run: Machine) -> MemRef:
    run.compute(array.size)
    view = allocate(result.type, element_type(result.type), array.shape)
    view.write(array)
    view.buffer.may_alias = True
    if original is not None and run.world.is_observed:
        view.buffer.is_read_only = original.is_read_only = True
    return view


@meaning
def to_buffer(op: ops.ToBuffer, run: Machine) -> MemRef:
    array = run.array(op.tensor)
    _, home = run.homes.get(id(array), (array, None))
    view = _copy(array, op.result, home, run)
    view.buffer.is_read_only |= op.read_only
    return view


@meaning
def clone(op: ops.Clone, run: Machine) -> MemRef:
    return _copy(run.array(op.source), op.result, run.memref(op.source).buffer, run)


@meaning
def materialize(op: ops.MaterializeInDestination, run: Machine) -> Array | None:
    source, target = run.array(op.source), run.shaped(op.dest)
    require_shape(source.shape, target.shape)
    if not isinstance(target, MemRef):
        return source
    run.compute(source.size)
    target.write(source)
    return None


@meaning
def dealloc(op: ops.Dealloc, run: Machine) -> list[Datum]:
    def buffers(values: Sequence[Value]) -> list[Buffer]:
        return [run.memref(value).buffer for value in values]

    flags, retained = map(run.decide, run.all(op.conditions)), buffers(op.retained)
    owned = dict.fromkeys([buffer for buffer, flag in zip(buffers(op.memrefs), flags) if flag])
    for buffer in owned:
        if buffer not in retained:
            buffer.free()
    return [-(buffer in owned) for buffer in retained]
