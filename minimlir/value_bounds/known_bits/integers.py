"""The models that `arith` and `index` share."""

from collections.abc import Callable
from typing import Any

from minimlir.analysis.bounds.registry import Model
from minimlir.analysis.known_bits import Inference, KnownBits, arithmetic, bits_model
from minimlir.ir import Value

Operator = Callable[..., KnownBits]

SIGNED, UNSIGNED = True, False


def _wrapping(operator: Operator, needs_both: bool = True) -> Model:
    """For an op that may have overflow flags. Without them, a sum with an unknown term is unknown."""

    def model(op: Any, result: Value, known: Inference) -> KnownBits | None:
        flags, lhs = getattr(op, "overflow", ()), known.of(op.operands[0])
        if needs_both and lhs.is_unknown and not flags:
            return None
        return operator(lhs, known.of(op.operands[1]), flags)

    return Model(model)


def _binary(operator: Operator, *options: object) -> Model:
    return Model(lambda op, result, known: operator(*map(known.of, op.operands), *options))


def _cast(is_signed: bool) -> Model:
    def model(op: Any, result: Value, known: Inference) -> KnownBits:
        flags = getattr(op, "overflow", ())
        return arithmetic.resize(known.of(op.operands[0]), known.width(result), is_signed, flags)

    return Model(model)


ADD, SUBTRACT = _wrapping(arithmetic.add), _wrapping(arithmetic.subtract)
MULTIPLY = _wrapping(arithmetic.multiply, needs_both=False)
AND, OR, XOR = map(_binary, [arithmetic.bitwise_and, arithmetic.bitwise_or, arithmetic.bitwise_xor])
SHIFT_LEFT = _wrapping(arithmetic.shift_left, needs_both=False)
FLOOR_DIVIDE = _binary(arithmetic.divide, SIGNED, arithmetic.rounded_down)

# These are looked up by whether the op is signed.
SHIFT_RIGHT = {sign: _binary(arithmetic.shift_right, sign) for sign in (SIGNED, UNSIGNED)}
DIVIDE = {sign: _binary(arithmetic.divide, sign) for sign in (SIGNED, UNSIGNED)}
CEIL_DIVIDE = {sign: _binary(arithmetic.divide, sign, arithmetic.rounded_up) for sign in (SIGNED, UNSIGNED)}
REMAINDER = {sign: _binary(arithmetic.remainder, sign) for sign in (SIGNED, UNSIGNED)}
MINIMUM = {sign: _binary(arithmetic.extreme, sign, min) for sign in (SIGNED, UNSIGNED)}
MAXIMUM = {sign: _binary(arithmetic.extreme, sign, max) for sign in (SIGNED, UNSIGNED)}
CAST = {sign: _cast(sign) for sign in (SIGNED, UNSIGNED)}


def register(models: dict[type, Model]) -> None:
    for kind, model in models.items():
        bits_model.add(kind, model)
