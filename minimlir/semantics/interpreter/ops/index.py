"""The index dialect, at the machine's width."""

from minimlir.dialects import arith, index
from minimlir.ir import Operation
from minimlir.semantics.interpreter import scalars
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import Kernel, meaning, scalar_meaning
from minimlir.semantics.interpreter.ops.arith import conversion
from minimlir.semantics.interpreter.values import signed

ARITH_EQUIVALENTS: dict[type[Operation], type[Operation]] = {
    index.Add: arith.AddI,
    index.Sub: arith.SubI,
    index.Mul: arith.MulI,
    index.And: arith.AndI,
    index.Or: arith.OrI,
    index.XOr: arith.XOrI,
    index.MaxS: arith.MaxSI,
    index.MaxU: arith.MaxUI,
    index.MinS: arith.MinSI,
    index.MinU: arith.MinUI,
    index.DivS: arith.DivSI,
    index.DivU: arith.DivUI,
    index.CeilDivS: arith.CeilDivSI,
    index.CeilDivU: arith.CeilDivUI,
    index.FloorDivS: arith.FloorDivSI,
    index.RemS: arith.RemSI,
    index.RemU: arith.RemUI,
    index.Shl: arith.ShLI,
    index.ShrS: arith.ShRSI,
    index.ShrU: arith.ShRUI,
}


@meaning
def constant(op: index.Constant | index.BoolConstant, run: Machine) -> int:
    return signed(op.value.value, run.index_bitwidth)


@meaning
def size_of(op: index.SizeOf, run: Machine) -> int:
    return run.index_bitwidth


@scalar_meaning
def binary(op: index.Binary, run: Machine) -> Kernel:
    return scalars.integer_kernel(ARITH_EQUIVALENTS[type(op)], run.index_bitwidth)


@scalar_meaning
def compare(op: index.Cmp, run: Machine) -> Kernel:
    return scalars.integer_comparison(op.predicate, run.index_bitwidth)


@scalar_meaning
def cast(op: index.Cast, run: Machine) -> Kernel:
    return conversion(op.source, op.result, run, isinstance(op, index.CastU))
