"""Ops on floats. A proof knows only that equal operands give equal results; z3's floats only refute."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Final

import z3

from minimlir.dialects import arith, math
from minimlir.ir import FloatType, Operation, Type, element_type
from minimlir.semantics.proofs.formulas import Encoded
from minimlir.semantics.proofs.theories import Formula, Term, Theory


def uninterpreted(theory: Theory, op: Operation, operands: Sequence[Term]) -> Encoded:
    values, types = (
        [term.value for term in operands],
        [element_type(v.type) for v in (*op.operands, *op.results)],
    )
    settings = [sorted(each) if isinstance(each, frozenset) else each for each in op.properties]
    name = f"{op.name} {settings} {', '.join(map(str, types))}"

    def applied(part: str, sort: z3.SortRef) -> Formula:
        return z3.Function(f"{part} of {name}", *[value.sort() for value in values], sort)(*values)

    widths = map(theory.width_of, op.results)
    results = [theory.ranged(applied(f"result {at}", theory.sort(w)), w) for at, w in enumerate(widths)]
    return Encoded(results, applied("poison", z3.BoolSort(theory.context)))


def is_ieee(type: Type) -> bool:
    return isinstance(type, FloatType) and type.format.has_infinity and type.width <= 64


def _sort(theory: Theory, type: Any) -> z3.FPSortRef:
    return z3.FPSort(type.format.exponent_bits, type.format.precision, theory.context)


def as_float(theory: Theory, bits: Formula, type: Type) -> Formula:
    return z3.fpBVToFP(bits, _sort(theory, type), theory.context)


def _ordered(
    less: Callable[..., Formula], nan_wins: bool, a: Formula, b: Formula, ctx: z3.Context
) -> Formula:
    """A minimum or a maximum."""
    sign = z3.fpIsNegative if less is z3.fpLT else z3.fpIsPositive
    is_first = z3.Or(
        less(a, b, ctx), z3.And(z3.fpEQ(a, b, ctx), sign(a, ctx)), z3.fpIsNaN(a if nan_wins else b, ctx)
    )
    return z3.If(is_first, a, b)


# Each takes the rounding mode, the operands and the context.
_ROUNDED: Final[dict[type, Callable[..., Formula]]] = {
    arith.AddF: z3.fpAdd,
    arith.SubF: z3.fpSub,
    arith.MulF: z3.fpMul,
    arith.DivF: z3.fpDiv,
    math.Sqrt: z3.fpSqrt,
    math.Fma: z3.fpFMA,
}
_EXACT: Final[dict[type, Callable[..., Formula]]] = {
    arith.NegF: z3.fpNeg,
    arith.MinimumF: partial(_ordered, z3.fpLT, True),
    arith.MaximumF: partial(_ordered, z3.fpGT, True),
    arith.MinNumF: partial(_ordered, z3.fpLT, False),
    arith.MaxNumF: partial(_ordered, z3.fpGT, False),
    math.AbsF: z3.fpAbs,
    math.IsNaN: z3.fpIsNaN,
    math.IsInf: z3.fpIsInf,
    math.IsNormal: z3.fpIsNormal,
    math.IsFinite: lambda x, ctx: z3.Not(z3.Or(z3.fpIsNaN(x, ctx), z3.fpIsInf(x, ctx))),
    math.CopySign: lambda x, y, ctx: z3.If(
        z3.fpIsNegative(x, ctx) == z3.fpIsNegative(y, ctx), x, z3.fpNeg(x, ctx)
    ),
}
_TO_INTEGRAL: Final[dict[type, Callable[..., Formula]]] = {
    math.Ceil: z3.RTP,
    math.Floor: z3.RTN,
    math.Round: z3.RNA,
    math.RoundEven: z3.RNE,
    math.Trunc: z3.RTZ,
}
_ORDERS: Final = {"eq": z3.fpEQ, "lt": z3.fpLT, "le": z3.fpLEQ, "gt": z3.fpGT, "ge": z3.fpGEQ, "ne": z3.fpNEQ}


def interpreted(theory: Theory, op: Operation, operands: Sequence[Term]) -> Encoded | None:
    """As IEEE 754 has it; `None` for an op or a type that the theory lacks."""
    types = [element_type(value.type) for value in (*op.operands, *op.results)]
    if not all(is_ieee(type) for type in types if isinstance(type, FloatType)) or getattr(
        op, "rounding", None
    ):
        return None
    if isinstance(op, arith.Bitcast):
        return Encoded([operands[0].value])
    values = [
        as_float(theory, t.value, type) if is_ieee(type) else t.value for t, type in zip(operands, types)
    ]
    result, broken = _result(theory, op, values, types[-1])
    if result is None:
        return None
    flags, floats = getattr(op, "fastmath", None) or (), list(filter(z3.is_fp, (*values, result)))
    for flag, test in ("nnan", z3.fpIsNaN), ("ninf", z3.fpIsInf):
        broken += [test(each, theory.context) for each in floats if flag in flags]
    bits = z3.fpToIEEEBV(result, theory.context) if z3.is_fp(result) else result
    return Encoded([theory.flag(bits) if z3.is_bool(bits) else bits], theory.any(*broken))


def _result(
    theory: Theory, op: Operation, values: list[Formula], type: Any
) -> tuple[Formula | None, list[Formula]]:
    """And when it is poison."""
    context, kind = theory.context, op.__class__
    nearest = z3.RNE(context)
    match op:
        case _ if kind in _ROUNDED:
            return _ROUNDED[kind](nearest, *values, context), []
        case _ if kind in _EXACT:
            return _EXACT[kind](*values, context), []
        case _ if kind in _TO_INTEGRAL:
            return z3.fpRoundToIntegral(_TO_INTEGRAL[kind](context), *values, context), []
        case arith.CmpF(predicate=predicate):
            is_unordered = z3.Or([z3.fpIsNaN(each, context) for each in values])
            order = _ORDERS.get(predicate[1:])
            holds = order(*values, context) if order else z3.BoolVal(predicate in ("ord", "true"), context)
            return z3.If(
                is_unordered, z3.BoolVal(predicate[0] == "u" or predicate == "true", context), holds
            ), []
        case arith.ExtF() | arith.TruncF():
            return z3.fpFPToFP(nearest, *values, _sort(theory, type), context), []
        case arith.SIToFP() | arith.UIToFP():
            convert = z3.fpSignedToFP if isinstance(op, arith.SIToFP) else z3.fpUnsignedToFP
            return convert(nearest, *values, _sort(theory, type), context), []
        case arith.FPToSI() | arith.FPToUI() if type.width <= 128:
            is_signed, truncation = isinstance(op, arith.FPToSI), z3.RTZ(context)
            whole = z3.fpFPToFP(
                nearest, z3.fpRoundToIntegral(truncation, *values, context), z3.Float64(context), context
            )
            limit = 2.0 ** (type.width - is_signed)
            is_inside = z3.And(whole >= -limit * is_signed, whole < limit)
            convert = z3.fpToSBV if is_signed else z3.fpToUBV
            return convert(truncation, *values, theory.sort(type.width), context), [z3.Not(is_inside)]
    return None, []
