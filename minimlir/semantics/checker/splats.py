"""Running a function on tensors that each hold one value throughout, which is quick at any size.

Such a run can show that a function is defined. It is no test, as it cannot tell one element from another.
"""

from math import prod

from minimlir.analysis.effects import is_pure
from minimlir.dialects import linalg
from minimlir.ir import Operation, TensorType
from minimlir.ir.affine.flatten import coefficients
from minimlir.semantics.checker.laps import is_same_value
from minimlir.semantics.interpreter.elementwise import compact
from minimlir.semantics.interpreter.machine import Machine, Outcome, PreparedOp
from minimlir.semantics.interpreter.ops.linalg import loop_sizes
from minimlir.semantics.interpreter.values import Array, filled


class SplatMachine(Machine):
    """Where all elements of a structured op's results go through the same steps, it computes one."""

    def prepare(self, op: Operation) -> PreparedOp:
        whole = super().prepare(op)
        if not (isinstance(op, linalg.Structured) and _treats_elements_alike(op)):
            return whole
        return lambda run: _on_splats(op, run, whole)


def _treats_elements_alike(op: linalg.Structured) -> bool:
    """Only for linear indices does `loop_sizes` check the bounds."""
    written, loops = op.indexing_maps[len(op.inputs) :], len(op.iterator_types)
    return (
        bool(op.results)
        and all(coefficients(index, loops, 0) for map in op.indexing_maps for index in map.results)
        and all(map.is_projected_permutation() and map.used_dims == written[0].used_dims for map in written)
        and all(is_pure(each) and not isinstance(each, linalg.LoopIndex) for each in op.body.walk())
    )


def _on_splats(op: linalg.Structured, run: Machine, whole: PreparedOp) -> Outcome:
    sizes = loop_sizes(op, run)
    arrays = {value: compact(run.array(value)) for value in op.operands if isinstance(value.type, TensorType)}
    if 0 in sizes or not all(_is_splat(array, run) for array in arrays.values()):
        return whole(run)
    elements = [arrays[value].flat[0] if value in arrays else run[value] for value in op.operands]
    inputs, totals = elements[: len(op.inputs)], elements[len(op.inputs) :]
    kept = op.indexing_maps[-1].used_dims
    for _ in range(prod(size for loop, size in enumerate(sizes) if loop not in kept)):
        earlier, totals = totals, run.region(op.body, [*inputs, *totals])
        if all(map(is_same_value, earlier, totals)):
            break
    return [filled(run.shaped(init).shape, total) for init, total in zip(op.inits, totals)]


def _is_splat(array: Array, run: Machine) -> bool:
    """One may have been written out, as by a pad with its own value."""
    run.compute(array.size)
    first = array.flat[0]
    return all(is_same_value(first, each) for each in array.flat)
