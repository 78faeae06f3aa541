"""Tensors. The last user of one updates it in place, so a tile costs what the tile holds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from minimlir.analysis.effects import is_pure
from minimlir.dialects import bufferization, tensor
from minimlir.ir import Operation, Region
from minimlir.semantics.interpreter.cells import ANY
from minimlir.semantics.interpreter.compiled.code import Word
from minimlir.semantics.interpreter.compiled.compiler import Compiler, emitter
from minimlir.semantics.interpreter.compiled.ops import shaped
from minimlir.semantics.interpreter.compiled.values import Declined, Scalar, Strided


@emitter
def empty(op: tensor.Empty | bufferization.AllocTensor, c: Compiler) -> Strided:
    if isinstance(op, bufferization.AllocTensor) and op.copy is not None:
        return c.taken(op.copy, op)
    return c.arrays.splat(Scalar(0, ANY), c.shape(op.result.type, op.dynamic_sizes))


@emitter
def splat(op: tensor.Splat, c: Compiler) -> Strided:
    return c.arrays.splat(c[op.input], c.shape(op.result.type, op.dynamic_sizes))


def _generated(body: Region, shape: Sequence[Word], c: Compiler) -> Strided:
    if not all(map(is_pure, body.walk())):
        raise Declined("a tensor whose elements are made with side effects")
    return c.arrays.made(shape, lambda index: c.region(body, list(map(Scalar, index)))[0])


@emitter
def generate(op: tensor.Generate, c: Compiler) -> Strided:
    return _generated(op.body, c.shape(op.result.type, op.dynamic_sizes), c)


@emitter
def pad(op: tensor.Pad, c: Compiler) -> Strided:
    source, low, high = c[op.source], c.indices(op.low), c.indices(op.high)
    c.arrays.require_modest([*low, *high])
    shape = [c.code.add(*parts) for parts in zip(low, source.shape, high)]
    # The body does not run where nothing is added, so it must be unable to fail.
    if any(not inner.info.is_constant for inner in op.body.entry.ops[:-1]):
        c.decline_unless(c.code.negated(c.code.equal(shape, source.shape)))
    padded = _generated(op.body, shape, c)
    c.arrays.copy(source, c.arrays.part(padded, low, source.shape, padded.strides))
    return padded


@emitter
def extract(op: tensor.Extract, c: Compiler) -> Scalar:
    source, indices = c[op.tensor], c.indices(op.indices)
    c.arrays.require_inside(indices, source.shape)
    return shaped.loaded(c.arrays.load(source, indices), op.result.type, c)


@emitter
def insert(op: tensor.Insert, c: Compiler) -> Strided:
    target, indices = c.writable(op.dest, op), c.indices(op.indices)
    c.arrays.require_inside(indices, target.shape)
    c.arrays.store(target, indices, c[op.scalar])
    return target


def slice_of(op: Any, whole: Strided, c: Compiler) -> Strided:
    offsets, sizes, strides = shaped.window(op, whole, c)
    c.arrays.require_modest(strides)
    return c.arrays.part(whole, offsets, sizes, strides)


@emitter
def extract_slice(op: tensor.ExtractSlice, c: Compiler) -> Strided:
    part = slice_of(op, c[op.source], c)
    return c.arrays.copied(part) if c[op.source].is_owned else part


def insert_into(whole: Strided, op: Any, c: Compiler) -> None:
    part = slice_of(op, whole, c)
    c.require(c.code.equal(c[op.source].shape, part.shape))
    c.arrays.copy(c[op.source], part)


@emitter
def insert_slice(op: tensor.InsertSlice, c: Compiler) -> Strided:
    insert_into(whole := c.writable(op.dest, op), op, c)
    return whole


def _reshaped(op: Operation, sizes: Sequence[Word], c: Compiler) -> Strided:
    source = c.arrays.contiguous(c.taken(op.operands[0], op))
    return replace(source, shape=sizes, strides=c.arrays.row_major(sizes))


@emitter
def collapse_shape(op: tensor.CollapseShape, c: Compiler) -> Strided:
    return _reshaped(op, shaped.collapsed_sizes(op, c[op.source].shape, c), c)


@emitter
def expand_shape(op: tensor.ExpandShape, c: Compiler) -> Strided:
    return _reshaped(op, shaped.expanded_sizes(op, c[op.source].shape, c), c)
