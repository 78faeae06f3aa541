"""Integer arithmetic as formulas. The tests hold it against the interpreter on every small input."""

import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Final

import z3

from minimlir.dialects import arith, index
from minimlir.ir import IRError, Operation
from minimlir.semantics.interpreter.faults import Unsupported
from minimlir.semantics.interpreter.ops.arith import flags_of
from minimlir.semantics.interpreter.ops.index import ARITH_EQUIVALENTS
from minimlir.semantics.interpreter.scalars import ORDERS, Flags
from minimlir.semantics.proofs.formulas import Context, Encoded, encoder
from minimlir.semantics.proofs.theories import Formula, Term, Theory

_Binary = Callable[[Formula, Formula], Formula]


def _ring(compute: _Binary, theory: Theory, flags: Flags, width: int, lhs: Term, rhs: Term) -> Encoded:
    a, b, room = lhs.value, rhs.value, 2 * width + 1 if compute is operator.mul else width + 2

    def exact(is_unsigned: bool) -> Formula:
        return compute(theory.exact(a, width, is_unsigned, room), theory.exact(b, width, is_unsigned, room))

    broken = [theory.overflows(exact(flag == "nuw"), width, flag == "nuw") for flag in sorted(flags)]
    return Encoded([theory.wrapped(compute(a, b), width)], theory.any(*broken))


def _bitwise(compute: _Binary, theory: Theory, flags: Flags, width: int, lhs: Term, rhs: Term) -> Encoded:
    return Encoded(
        [theory.from_bits(compute(theory.to_bits(lhs.value, width), theory.to_bits(rhs.value, width)))]
    )


def _shift(compute: _Binary, theory: Theory, flags: Flags, width: int, lhs: Term, rhs: Term) -> Encoded:
    """Each flag promises that shifting back gives the operand."""
    a, b = theory.to_bits(lhs.value, width), theory.to_bits(rhs.value, width)
    back: dict[str, _Binary] = {"nsw": operator.rshift, "nuw": z3.LShR, "exact": operator.lshift}
    shifted = compute(a, b)
    lost = [back[flag](shifted, b) != a for flag in sorted(flags)]
    return Encoded([theory.from_bits(shifted)], theory.any(z3.UGT(b, width - 1), *lost))


def _extreme(predicate: str, theory: Theory, flags: Flags, width: int, lhs: Term, rhs: Term) -> Encoded:
    return Encoded([z3.If(_holds(theory, predicate, width, lhs.value, rhs.value), lhs.value, rhs.value)])


def _division(
    part: str, is_unsigned: bool, theory: Theory, flags: Flags, width: int, lhs: Term, rhs: Term
) -> Encoded:
    a, b = (theory.exact(term.value, width, is_unsigned, width + 2) for term in (lhs, rhs))
    down, up = theory.floor_quotient(a, b), -theory.floor_quotient(-a, b)
    truncated = down if is_unsigned else z3.If(down < 0, up, down)
    exact = {"floor": down, "ceiling": up, "truncated": truncated, "remainder": a - truncated * b}[part]
    faults = [rhs.is_poison, b == 0]
    if not is_unsigned:
        faults.append(z3.And(theory.any(lhs.is_poison, a == -(1 << width - 1)), b == -1))
    return Encoded([theory.wrapped(exact, width)], down != up if flags else None, theory.any(*faults))


_BINARY: Final[dict[type[Operation], partial[Encoded]]] = {
    arith.AddI: partial(_ring, operator.add),
    arith.SubI: partial(_ring, operator.sub),
    arith.MulI: partial(_ring, operator.mul),
    arith.AndI: partial(_bitwise, operator.and_),
    arith.OrI: partial(_bitwise, operator.or_),
    arith.XOrI: partial(_bitwise, operator.xor),
    arith.ShLI: partial(_shift, operator.lshift),
    arith.ShRSI: partial(_shift, operator.rshift),
    arith.ShRUI: partial(_shift, z3.LShR),
    arith.MinSI: partial(_extreme, "slt"),
    arith.MinUI: partial(_extreme, "ult"),
    arith.MaxSI: partial(_extreme, "sgt"),
    arith.MaxUI: partial(_extreme, "ugt"),
    arith.DivSI: partial(_division, "truncated", False),
    arith.DivUI: partial(_division, "truncated", True),
    arith.CeilDivSI: partial(_division, "ceiling", False),
    arith.CeilDivUI: partial(_division, "ceiling", True),
    arith.FloorDivSI: partial(_division, "floor", False),
    arith.RemSI: partial(_division, "remainder", False),
    arith.RemUI: partial(_division, "remainder", True),
}


def _operation(op: Operation) -> partial[Encoded] | None:
    return _BINARY.get(ARITH_EQUIVALENTS.get(type(op), type(op)))


def divides(op: Operation) -> bool:
    return getattr(_operation(op), "func", None) is _division


def works_on_bits(op: Operation) -> bool:
    return getattr(_operation(op), "func", None) in (_bitwise, _shift)


@encoder
def binary(op: arith.IntegerBinary | index.Binary, context: Context, operands: Sequence[Term]) -> Encoded:
    encode, theory = _operation(op), context.theory
    if encode is None:
        raise Unsupported(f"'{op.name}' has no formula")
    return encode(theory, flags_of(op), theory.width_of(op.lhs), *operands)


def _holds(theory: Theory, predicate: str, width: int, a: Formula, b: Formula) -> Formula:
    if predicate.startswith("u"):
        a, b = (theory.exact(each, width, True, width + 1) for each in (a, b))
    return ORDERS[predicate[-2:]](a, b)


@encoder
def comparison(op: arith.CmpI | index.Cmp, context: Context, operands: Sequence[Term]) -> Encoded:
    theory, (lhs, rhs) = context.theory, operands
    return Encoded([theory.flag(_holds(theory, op.predicate, theory.width_of(op.lhs), lhs.value, rhs.value))])


@encoder
def select(op: arith.Select, context: Context, operands: Sequence[Term]) -> Encoded:
    condition, yes, no = operands
    holds = condition.value != 0
    is_poison = context.theory.any(condition.is_poison, z3.If(holds, yes.is_poison, no.is_poison))
    return Encoded([z3.If(holds, yes.value, no.value)], is_poison, sees_poison=True)


@encoder
def resized(op: arith.Cast | index.Cast, context: Context, operands: Sequence[Term]) -> Encoded:
    theory = context.theory
    old, new = theory.width_of(op.source), theory.width_of(op.result)

    def exact(is_unsigned: bool) -> Formula:
        return theory.exact(operands[0].value, old, is_unsigned, max(old, new) + 1)

    broken = [theory.overflows(exact(flag == "nuw"), new, flag == "nuw") for flag in sorted(flags_of(op))]
    if isinstance(op, arith.PossiblyNonNegative) and op.non_negative:
        broken.append(exact(False) < 0)
    is_unsigned = isinstance(op, arith.ExtUI | arith.IndexCastUI | index.CastU)
    return Encoded([theory.wrapped(exact(is_unsigned), new)], theory.any(*broken))


@encoder
def extended(
    op: arith.AddUIExtended | arith.SubUIExtended | arith.MulExtended,
    context: Context,
    operands: Sequence[Term],
) -> Encoded:
    """The low half of the result, and the carry, the borrow or the high half."""
    theory, (lhs, rhs) = context.theory, [term.value for term in operands]
    width, is_unsigned = theory.width_of(op.lhs), not isinstance(op, arith.MulSIExtended)
    a, b = (theory.exact(each, width, is_unsigned, 2 * width + 2) for each in (lhs, rhs))
    if isinstance(op, arith.AddUIExtended):
        low, high = lhs + rhs, theory.flag(theory.overflows(a + b, width, is_unsigned=True))
    elif isinstance(op, arith.SubUIExtended):
        low, high = lhs - rhs, theory.flag(a < b)
    else:
        high = theory.floor_quotient(a * b, a.sort().cast(1 << width))
        low, high = lhs * rhs, theory.wrapped(high, width)
    return Encoded([theory.wrapped(low, width), high])


def on_bit_vectors(
    function: Callable[..., Any], op: Operation, theory: Theory, operands: Sequence[Term]
) -> Encoded:
    """What a plug-in's function of bit-vectors gives, in the theory at hand."""
    found = function(
        *[theory.to_bits(term.value, theory.width_of(v)) for term, v in zip(operands, op.operands)]
    )
    if not isinstance(found, Encoded):
        found = Encoded(found if isinstance(found, tuple | list) else [found])
    widths = list(map(theory.width_of, op.results))
    if [each.size() if z3.is_bv(each) else None for each in found.results] != widths:
        raise IRError(f"the formula of '{op.name}' must give bit-vectors of the widths {widths}", op.location)
    faults = [] if found.is_undefined is None else [found.is_undefined]
    is_reached = z3.Not(theory.any(*[term.is_poison for term in operands]))
    return Encoded(
        list(map(theory.from_bits, found.results)), found.is_poison, z3.And(is_reached, theory.any(*faults))
    )
