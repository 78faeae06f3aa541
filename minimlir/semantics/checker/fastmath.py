"""What the ops of a program leave open about their floats: fast-math flags, and the last bits of a library.

The program is run again a few times, and each such op moves its result by as much as it may. An element
that moves in none of these runs depends on no such op, and must be exact. One that moves shows how far.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Final, cast

from minimlir.dialects import arith, vector
from minimlir.dialects import complex as complex_ops
from minimlir.dialects import math as math_ops
from minimlir.dialects.func import Func
from minimlir.ir import ComplexType, FloatType, Operation, ShapedType, Value, element_type
from minimlir.semantics.interpreter import floats
from minimlir.semantics.interpreter.elementwise import across, work
from minimlir.semantics.interpreter.machine import Machine, Outcome, PreparedOp
from minimlir.semantics.interpreter.memory import MemRef
from minimlir.semantics.interpreter.values import POISON, Datum, as_array

RUNS: Final = 8
PERMISSIONS: Final = frozenset(["reassoc", "contract", "arcp", "afn", "nsz"])
"""The flags that allow another result. `nnan` and `ninf` are promises, which the interpreter knows."""

_SUMS: Final = (arith.AddF, arith.SubF, math_ops.Fma, vector.Reduction, complex_ops.Add, complex_ops.Sub)
_ROUNDED: Final = (*_SUMS, complex_ops.Mul, arith.MulF, arith.DivF, arith.TruncF, math_ops.Sqrt)
_BASIC: Final = (arith.AddF, arith.SubF, arith.MulF, arith.DivF, math_ops.Fma)
_ROUNDING_ULPS: Final = 2
_LIBRARY_ULPS: Final = 8


@dataclass(frozen=True)
class Permission:
    """What one op allows, without the flags that mean nothing on it."""

    flags: frozenset[str]
    is_library: bool = False
    """Libraries differ in the last bits of its result."""


def permission_of(op: Operation) -> Permission | None:
    flags, is_library = PERMISSIONS.intersection(getattr(op, "fastmath", None) or ()), _is_library(op)
    if not flags and not is_library:
        return None
    flags &= _meaningful_flags(op)
    is_open = isinstance(_result_element(op), FloatType) and (flags or is_library)
    return Permission(flags, is_library) if is_open else None


def _meaningful_flags(op: Operation) -> set[str]:
    meaningful, is_library = {"nsz"}, _is_library(op)
    if is_library or (isinstance(op, _ROUNDED) and getattr(op, "kind", "add") in ("add", "mul")):
        meaningful |= {"reassoc", "contract"}
    if isinstance(op, arith.DivF):
        meaningful |= {"arcp", "afn"}
    if is_library or isinstance(op, math_ops.Sqrt):
        meaningful |= {"afn"}
    if isinstance(op, arith.AddF | arith.SubF) and not any(map(_may_be_fused, op.operands)):
        meaningful -= {"contract"}
    return meaningful


def _is_fusable_product(term: Value) -> bool:
    return isinstance(term.producer, arith.MulF) and "contract" in (term.producer.fastmath or ())


def _may_be_fused(term: Value) -> bool:
    """Whether it may be a product that allows its rounding to be left out."""
    producer = term.producer
    if isinstance(producer, arith.MulF):
        return _is_fusable_product(term)
    if producer is not None:
        return not (producer.info.is_constant or isinstance(producer, arith.AddF | arith.SubF))
    block = term.parent_block
    function = block.parent_op if block else None
    # A private function may be inlined where its argument is a product.
    if not isinstance(function, Func) or block is not function.body.entry:
        return True
    return function.sym_visibility not in (None, "public")


def _is_library(op: Operation) -> bool:
    if op.info.dialect == "complex":
        from minimlir.semantics.interpreter.ops.complex import APPROXIMATE_OPS as COMPLEX_OPS

        return op.name in COMPLEX_OPS
    if op.info.dialect != "math":
        return op.name == "linalg.softmax"
    from minimlir.semantics.interpreter.ops.math import APPROXIMATE_OPS

    return op.name in APPROXIMATE_OPS


def _result_element(op: Operation) -> Any:
    """An op on buffers has its destination last."""
    element = element_type((op.results or op.operands)[-1].type)
    return element.element if isinstance(element, ComplexType) else element


def flags_in(ops: Iterable[Operation]) -> frozenset[str]:
    return frozenset().union(*[each.flags for each in map(permission_of, ops) if each is not None])


def ops_with(flag: str, ops: Iterable[Operation]) -> Counter[str]:
    return Counter([op.name for op in ops if flag in (getattr(op, "fastmath", None) or ())])


def count_without(flag: str, ops: Iterable[Operation]) -> int:
    """How many ops on floats lack a flag that would allow them something."""
    return sum(
        flag not in (getattr(op, "fastmath", None) or ()) and flag in _meaningful_flags(op)
        for op in ops
        if hasattr(op, "fastmath") and isinstance(_result_element(op), FloatType)
    )


@dataclass(frozen=True)
class Perturbation:
    """Runs come in pairs that err in opposite directions: the first all one way, the others at random."""

    number: int
    flags: frozenset[str] | None = None
    """If given, only these are used, and no library errs."""
    is_cautious: bool = False
    """Each op errs by so little that the same flag in another order of the ops would cover it."""
    is_written_out: bool = False
    """The errors are ops in a copy of the function, whose loops can then be compiled."""


def with_errors(function: Func, flags: frozenset[str]) -> Func:
    """A copy in which each basic op that has one of the flags gives a result that is a little larger."""
    root: Operation = function
    while root.parent_op is not None:
        root = root.parent_op
    ops = list(root.clone().walk())
    copy: Func = ops[list(root.walk()).index(function)]
    for op in ops:
        permission = permission_of(op) if isinstance(op, _BASIC) else None
        if permission is None or _certain_flags(op, permission.flags & flags) <= {"nsz"}:
            continue
        result, block = op.results[0], op.parent_block
        if block is None or (isinstance(result.type, ShapedType) and None in result.type.shape):
            continue
        factor = arith.Constant(1 + 2.0 ** (1 - _result_element(op).format.precision), result.type)
        larger = arith.MulF(factor.result, factor.result)
        result.replace_uses(larger.result)
        larger.set_operand(0, result)
        block.insert(larger, op.next_op)
        block.insert(factor, larger)
    return copy


def _certain_flags(op: Operation, flags: frozenset[str]) -> frozenset[str]:
    """A counterexample must not rest on a fusion that is merely not ruled out."""
    is_lone_sum = isinstance(op, arith.AddF | arith.SubF) and not any(map(_is_fusable_product, op.operands))
    return flags - {"contract"} if is_lone_sum else flags


class PerturbedMachine(Machine):
    def perturb(self, how: Perturbation) -> None:
        self._random, self._sign, self._flags = Random(how.number // 2), (-1.0) ** how.number, how.flags
        self._is_steady = how.number < 2
        self._is_cautious = how.is_cautious

    def _direction(self) -> float:
        return self._sign if self._is_steady or self._random.random() < 0.5 else -self._sign

    def prepare(self, op: Operation) -> PreparedOp:
        exact, permission = super().prepare(op), permission_of(op)
        if permission is None:
            return exact
        return lambda run: cast(PerturbedMachine, run)._perturbed(op, permission, exact)

    def _perturbed(self, op: Operation, permission: Permission, exact: PreparedOp) -> Outcome:
        if self._flags is not None:
            permission = Permission(_certain_flags(op, permission.flags & self._flags))
        operands = self.all(op.operands)
        self.compute(3 * work(operands))
        if "nsz" in permission.flags:
            self.values.update({value: across(self._any_zero, self[value]) for value in op.operands})
        outcome: Any = exact(self)
        self.values.update(zip(op.operands, operands))

        def moved(result: Datum, *inputs: Datum) -> Datum:
            return self._moved(op, permission, result, inputs)

        if isinstance(op, vector.Reduction):
            return moved(outcome, *[element for each in operands for element in as_array(each).flat])
        if isinstance(operands[-1], MemRef):
            operands[-1].write(as_array(across(moved, operands[-1].read())))
        if isinstance(outcome, list | tuple):
            return [across(moved, each) for each in outcome]
        return across(moved, outcome, *operands)

    def _any_zero(self, number: Any) -> Any:
        if type(number) is complex:
            return complex(self._any_zero(number.real), self._any_zero(number.imag))
        return math.copysign(0.0, self._direction()) if type(number) is float and not number else number

    def _moved(
        self, op: Operation, permission: Permission, result: Datum, operands: Sequence[Datum]
    ) -> Datum:
        if type(result) is complex:
            return self._moved_parts(op, permission, result, operands)
        if type(result) is not float:
            return result
        element, flags = _result_element(op), permission.flags
        sizes = [abs(each) for each in operands if type(each) is float]
        if _may_leave_range(op, flags, element, abs(result), sizes):
            return result if self._is_cautious else POISON
        if self._is_cautious:
            sizes = [abs(result)] if isinstance(op, _SUMS) else sizes
        may_err = (flags - {"nsz"} or permission.is_library) and math.isfinite(result)
        if may_err and (error := _error(op, permission, element, abs(result), sizes)):
            result = floats.rounding(element)(result + self._direction() * error / (1 + self._is_cautious))
        return self._any_zero(result) if "nsz" in flags and element.format.has_negative_zero else result

    def _moved_parts(
        self, op: Operation, permission: Permission, result: complex, operands: Sequence[Any]
    ) -> Datum:
        """A sum errs part by part. Other ops mix the parts, so each errs as much as the larger."""
        is_sum, larger = isinstance(op, _SUMS), max(abs(result.real), abs(result.imag))
        parts = []
        for name in "real", "imag":
            names = [name] if is_sum else ["real", "imag"]
            inputs = [getattr(each, key) for each in operands if type(each) is complex for key in names]
            part = getattr(result, name)
            start = part if is_sum or not math.isfinite(larger) or not larger else larger
            end = self._moved(op, permission, start, inputs)
            if not isinstance(end, float):
                return POISON
            if start is not part:
                end = floats.rounding(_result_element(op))(part + (end - start)) if end != start else part
            parts.append(self._any_zero(end) if "nsz" in permission.flags else end)
        return complex(*parts)


def _may_leave_range(
    op: Operation, flags: frozenset[str], type: FloatType, result: float, operands: Sequence[float]
) -> bool:
    """Whether overflow or underflow could depend on the way in which it is computed."""
    if not flags - {"nsz"}:
        return False
    if not all(map(math.isfinite, operands)):
        return "reassoc" in flags
    if not math.isfinite(result):
        return math.isinf(result) or "reassoc" in flags or not type.format.has_infinity
    if flags <= {"contract", "nsz"} or isinstance(op, arith.TruncF):
        return False
    top = type.format.max_exponent
    if (
        isinstance(op, arith.AddF | arith.SubF | complex_ops.Add | complex_ops.Sub)
        or getattr(op, "kind", None) == "add"
    ):
        return max(result, *operands) >= 2.0 ** (top - 1)
    return any(size and not 2.0 ** -(top // 2) <= size <= 2.0 ** (top // 2) for size in (result, *operands))


def _error(
    op: Operation, permission: Permission, type: FloatType, result: float, operands: list[float]
) -> float:
    """How far the result may lie from the one that was computed, in the precision of its own type."""
    format, size, ulps = type.format, result, float(_ROUNDING_ULPS)
    if isinstance(op, math_ops.Fma) and len(operands) == 3:
        size = operands[0] * operands[1] + operands[2]
    elif isinstance(op, _SUMS) and getattr(op, "kind", "add") == "add":
        size = sum(operands)  # Another order rounds other partial sums, which may be far above the result.
    if isinstance(op, vector.Reduction):
        ulps *= math.sqrt(len(operands))
    if permission.is_library and format.precision > 11:
        ulps = _LIBRARY_ULPS
    if "afn" in permission.flags and not isinstance(op, arith.DivF):
        ulps = max(ulps, 2.0 ** (format.precision // 2))
    if not size and 0 in operands:
        return 0.0
    if format.precision <= 8:
        ulps /= 2
    exponent = max(math.frexp(size)[1] - 1, format.min_exponent) if size else format.min_exponent
    return math.ldexp(ulps, exponent - format.precision + 1)
