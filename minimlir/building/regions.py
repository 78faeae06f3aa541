"""`with` blocks for the ops that have regions. A terminator without operands may be left out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, overload

from minimlir.analysis.verifier import verify
from minimlir.building.insertion import InsertionPoint, current_location
from minimlir.dialects import affine, arith, func, scf
from minimlir.dialects.builtin import Module
from minimlir.ir import INDEX, AffineMap, Block, FunctionType, Operation, Region, Type, Value
from minimlir.ir.affine import symbol
from minimlir.ir.fields import as_value
from minimlir.ir.registry import find_op
from minimlir.ir.schema import Schema

Operand = Value | Operation
Bound = int | Operand
Carrying = tuple[Value, list[Value], tuple[Value, ...]]
"""The induction variable, the carried values, and the results of the loop."""


@contextmanager
def new_module(name: str | None = None) -> Iterator[Module]:
    """A module, which is verified when the block ends unless it lies in another."""
    module = Module(Region([Block()]), name)
    module.location = current_location()
    with InsertionPoint(module):
        yield module
    if module.parent_op is None:
        verify(module)


@contextmanager
def body_of(region: Region, argument_types: Sequence[Type] = ()) -> Iterator[list[Value]]:
    """Adds a block to a region of any op, and gives its arguments."""
    block = region.append(Block(argument_types))
    with InsertionPoint(block):
        yield block.arguments
        owner = region.parent_op
        if owner is not None and isinstance(owner.info, Schema) and not _is_terminated(block):
            fields = owner.info.regions
            name = fields[min(owner.regions.index(region), len(fields) - 1)].terminator
            if name and (terminator := find_op(name)):
                terminator()


@contextmanager
def function(name: str, inputs: Sequence[Type] = (), *, private: bool = False) -> Iterator[list[Value]]:
    """A `func.func`, whose result types are those of its `func.Return`. It gives the arguments."""
    op = func.Func(name, FunctionType(tuple(inputs), ()), sym_visibility="private" if private else None)
    with body_of(op.body, inputs) as arguments:
        yield arguments
        if not _is_terminated(op.body.entry):
            func.Return()
    returns = [block.last_op for block in op.body.blocks if isinstance(block.last_op, func.Return)]
    results = [value.type for value in returns[0].values] if returns else []
    op.function_type = FunctionType(tuple(inputs), tuple(results))


@overload
def for_(lower: Bound, upper: Bound, step: Bound = 1) -> AbstractContextManager[Value]: ...
@overload
def for_(
    lower: Bound, upper: Bound, step: Bound = 1, *, iter_args: Sequence[Operand]
) -> AbstractContextManager[Carrying]: ...
def for_(
    lower: Bound, upper: Bound, step: Bound = 1, *, iter_args: Sequence[Operand] | None = None
) -> AbstractContextManager[Any]:
    """An `scf.for`. It gives the induction variable, and with `iter_args` the carried values and results."""
    bounds = (lower, upper, step)
    type = next((as_value(bound).type for bound in bounds if not isinstance(bound, int)), INDEX)
    first, last, stride = [as_value(arith.Constant(b, type) if isinstance(b, int) else b) for b in bounds]
    loop = scf.For(first, last, stride, [as_value(each) for each in iter_args or ()], Region())
    return _loop_body(loop, type, iter_args is not None)


@overload
def affine_for(lower: Bound, upper: Bound, step: int = 1) -> AbstractContextManager[Value]: ...
@overload
def affine_for(
    lower: Bound, upper: Bound, step: int = 1, *, iter_args: Sequence[Operand]
) -> AbstractContextManager[Carrying]: ...
def affine_for(
    lower: Bound, upper: Bound, step: int = 1, *, iter_args: Sequence[Operand] | None = None
) -> AbstractContextManager[Any]:
    """An `affine.for`, like `for_`. A bound that is a value must be a valid affine symbol."""
    inits = [as_value(each) for each in iter_args or ()]
    loop = affine.For(*_affine_bound(lower), *_affine_bound(upper), step, inits, Region())
    return _loop_body(loop, INDEX, iter_args is not None)


@contextmanager
def if_(condition: Operand, result_types: Sequence[Type] = ()) -> Iterator[scf.If]:
    """An `scf.if`; the block is its first region. It gives the op, for `else_` and for its results."""
    op = scf.If(as_value(condition), Region(), to=result_types)
    with body_of(op.then_region):
        yield op


@contextmanager
def else_(op: scf.If) -> Iterator[None]:
    """The second region of what `if_` gave."""
    with body_of(op.else_region):
        yield


@contextmanager
def _loop_body(loop: Operation, counter_type: Type, is_carrying: bool) -> Iterator[Value | Carrying]:
    with body_of(loop.regions[0], [counter_type, *loop.result_types]) as (counter, *carried):
        yield (counter, carried, loop.results) if is_carrying else counter


def _affine_bound(bound: Bound) -> tuple[AffineMap, list[Value[Any]]]:
    if isinstance(bound, int):
        return AffineMap.of(0, 0, [bound]), []
    return AffineMap.of(0, 1, [symbol(0)]), [as_value(bound)]


def _is_terminated(block: Block) -> bool:
    return block.last_op is not None and block.last_op.info.is_terminator
