"""Structured ops, as the loops that they stand for."""

from minimlir.analysis.effects import is_pure
from minimlir.dialects import linalg
from minimlir.ir import MemRefType, TensorType
from minimlir.semantics.interpreter.compiled.code import Word
from minimlir.semantics.interpreter.compiled.compiler import Compiler, emitter
from minimlir.semantics.interpreter.compiled.ops.affine import evaluated
from minimlir.semantics.interpreter.compiled.values import MODEST, Declined, Held, Scalar


def _loop_order(op: linalg.Structured, sizes: list[Word]) -> list[int]:
    """With a parallel loop innermost, no point waits for the one before. Each sum keeps its order."""
    order = list(range(len(sizes)))
    if op.results and all(map(is_pure, op.body.walk())):
        written = [map.dim_positions for map in op.indexing_maps[len(op.inputs) :]]
        independent = [loop for loop in order if sizes[loop] != 1 and all(loop in each for each in written)]
        order.sort(key=lambda loop: loop in independent[-1:])
    return order


@emitter
def structured(op: linalg.Structured, c: Compiler) -> list[Held]:
    code, arrays = c.code, c.arrays
    if any(getattr(each, "lanes", ()) for each in c.all(op.operands)):
        raise Declined("a structured op on vectors")
    sizes = [c[value].shape[axis] for value, axis in op.loop_axes]
    for value, map in zip(op.operands, op.indexing_maps):
        for axis, loop in enumerate(map.dim_positions):
            if loop is not None:
                c.require(code.compare("eq", c[value].shape[axis], sizes[loop]))
    points: Word = len(op.operands) + len(op.inits) + len(op.body.entry.ops)
    for size in sizes:
        points = code.mul(code.extreme("umin", [points, MODEST * 16]), size)
    code.afford(points)
    targets = [c.writable(init, op) for init in op.inits] if op.results else c.all(op.inits)
    operands = [*c.all(op.inputs), *targets]
    with code.each(sizes, _loop_order(op, sizes)) as point:
        c.points[op], elements = point, []
        places = [evaluated(map, point, c) for map in op.indexing_maps]
        for value, whole, map, place in zip(op.operands, operands, op.indexing_maps, places):
            if not isinstance(value.type, TensorType | MemRefType):
                elements.append(whole)
                continue
            if None in map.dim_positions:
                arrays.require_inside(place, whole.shape)
            elements.append(arrays.load(whole, place))
        for target, place, element in zip(targets, places[len(op.inputs) :], c.region(op.body, elements)):
            arrays.store(target, place, element)
    return targets if op.results else []


@emitter
def loop_index(op: linalg.LoopIndex, c: Compiler) -> Scalar:
    if op.parent_op not in c.points:
        raise Declined("the counter of a structured op that is interpreted")
    return Scalar(c.points[op.parent_op][op.loop])
