"""What tensor and memref ops share."""

from collections.abc import Sequence
from typing import Any

from minimlir.dialects import shaped
from minimlir.ir import FloatType, Type
from minimlir.semantics.interpreter.cells import ANY
from minimlir.semantics.interpreter.compiled.code import Word
from minimlir.semantics.interpreter.compiled.compiler import Compiler, emitter
from minimlir.semantics.interpreter.compiled.values import Held, Scalar, View


@emitter
def dim(op: shaped.Dim, c: Compiler) -> Scalar:
    shape, axis = c[op.source].shape, c.index(op.index)
    c.arrays.require_inside([axis], [len(shape)])
    found: Word = 0
    for position, size in enumerate(shape):
        found = c.code.select(c.code.compare("eq", axis, position), size, found)
    return Scalar(found)


@emitter
def cast(op: shaped.Cast, c: Compiler) -> Held:
    source = c[op.source]
    return source if isinstance(source, View) else c.taken(op.source, op)


def window(op: Any, whole: Held, c: Compiler) -> tuple[list[Word], list[Word], list[Word]]:
    """The offsets of a slice, and the sizes and strides of the axes that it keeps."""
    code, offsets, sizes, steps = c.code, c.indices(op.offsets), c.indices(op.sizes), c.indices(op.strides)
    c.arrays.require_modest([*offsets, *sizes, *steps])
    lasts = [code.add(at, code.mul(code.sub(size, 1), step)) for at, size, step in zip(offsets, sizes, steps)]
    is_empty = code.any([code.compare("eq", size, 0) for size in sizes])
    c.require(code.any([is_empty, c.arrays.inside(lasts, whole.shape)]))
    strides = [code.mul(steps[axis], whole.strides[axis]) for axis in op.kept_axes]
    return offsets, [sizes[axis] for axis in op.kept_axes], strides


def collapsed_sizes(op: shaped.CollapseShape, shape: Sequence[Word], c: Compiler) -> list[Word]:
    return [c.arrays.count([shape[axis] for axis in group]) for group in op.groups]


def expanded_sizes(op: shaped.ExpandShape, shape: Sequence[Word], c: Compiler) -> list[Word]:
    sizes = c.indices(op.output_shape)
    counts = [c.arrays.count([sizes[axis] for axis in group]) for group in op.groups or [range(len(sizes))]]
    c.require(c.code.equal(counts, shape or [1]))
    return sizes


def loaded(element: Scalar, type: Type, c: Compiler) -> Scalar:
    """The interpreter remembers which place an unspecified integer came from. A cell cannot."""
    if not isinstance(type, FloatType):
        c.decline_unless(c.code.compare("ne", element.state, ANY))
    return element
