"""The index dialect, on a machine whose indices have 64 bits."""

from minimlir.dialects import index
from minimlir.ir import INDEX
from minimlir.semantics.interpreter import scalars
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.meanings import Kernel, meaning, scalar_meaning
from minimlir.semantics.interpreter.ops.arith import conversion, short_name


def arith_name(op: index.Binary) -> str:
    """The op that does the same in arith: `index.divs` is `arith.divsi`."""
    return f"{short_name(op)}i"


@meaning
def constant(op: index.Constant | index.BoolConstant, run: Machine) -> int:
    return op.value.value


@meaning
def size_of(op: index.SizeOf, run: Machine) -> int:
    return INDEX.width


@scalar_meaning
def binary(op: index.Binary) -> Kernel:
    return scalars.integer_kernel(arith_name(op), INDEX.width)


@scalar_meaning
def compare(op: index.Cmp) -> Kernel:
    return scalars.integer_comparison(op.predicate, INDEX.width)


@scalar_meaning
def cast(op: index.Cast) -> Kernel:
    return conversion(op.source, op.result, isinstance(op, index.CastU))
