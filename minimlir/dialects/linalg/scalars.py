"""Building the body of a named op. Each function stands for the scalar op that suits the types at hand."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Final

from minimlir.dialects.linalg.structured import Yield
from minimlir.ir import (
    I1,
    INDEX,
    Attribute,
    Block,
    ComplexType,
    FloatAttr,
    FloatType,
    IntegerType,
    IRError,
    Operation,
    Region,
    Type,
    Value,
    bit_width,
    registry,
)
from minimlir.ir.dialect import DECLARED, load_dialect
from minimlir.ir.types import types_text

NAMED_UNARY: Final = {
    "exp": "math.exp",
    "log": "math.log",
    "abs": "math.absf",
    "ceil": "math.ceil",
    "floor": "math.floor",
    "negf": "arith.negf",
    "reciprocal": "arith.divf",
    "round": "math.round",
    "sqrt": "math.sqrt",
    "rsqrt": "math.rsqrt",
    "square": "arith.mulf",
    "tanh": "math.tanh",
    "erf": "math.erf",
}
"""The op behind each function of one float that also has a named op of its own."""

_AFTER_MLIR_22: Final = "sin cos tan acos acosh asin asinh atan atanh log10 log1p log2"
UNARY: Final = NAMED_UNARY | {name: f"math.{name}" for name in _AFTER_MLIR_22.split()}

BINARY: Final = {
    "add": ("arith.addf", "arith.addi", "arith.ori", "complex.add"),
    "sub": ("arith.subf", "arith.subi", "", "complex.sub"),
    "mul": ("arith.mulf", "arith.muli", "arith.andi", "complex.mul"),
    "div": ("arith.divf", "arith.divsi", "", "complex.div"),
    "div_unsigned": ("", "arith.divui", "", ""),
    "max_signed": ("arith.maximumf", "arith.maxsi", "arith.maxsi", ""),
    "min_signed": ("arith.minimumf", "arith.minsi", "arith.minsi", ""),
    "max_unsigned": ("", "arith.maxui", "arith.maxui", ""),
    "min_unsigned": ("", "arith.minui", "arith.minui", ""),
    "powf": ("math.powf", "", "", ""),
}
"""The op behind each function of two floats, integers, booleans or complex numbers."""

ARITIES: Final = dict.fromkeys(UNARY, 1) | dict.fromkeys(BINARY, 2) | {"select": 3}


class Scalars:
    """Appends ops to a block."""

    def __init__(self, block: Block) -> None:
        self.block = block

    def add(self, op: Operation) -> Value:
        self.block.append(op)
        return op.results[0]

    def op(self, name: str, operands: Sequence[Value], type: Type) -> Value:
        load_dialect(name.partition(".")[0])
        return self.add(DECLARED["op"][name](*operands, to=type))  # Even if its dialect is set aside.

    def constant(self, value: Attribute) -> Value:
        kind: Any = registry.find_op("arith.constant")
        return self.add(kind(value))

    def apply(self, function: str, *operands: Value) -> Value:
        types = [value.type for value in operands]
        name = "arith.select" if function == "select" else _op_name(function, types)
        if not name:
            raise IRError(f"cannot apply '{function}' to {types_text(types)}")
        if function == "square":
            operands *= 2
        elif function == "reciprocal":
            operands = (self.constant(_float(1.0, types[0])), *operands)
        return self.op(name, operands, types[function == "select"])

    def cast(self, value: Value, to: Type, is_signed: bool = True) -> Value:
        """Where no op converts, the value stays as it is, for the verifier to find."""
        source = value.type
        if isinstance(to, ComplexType) and source is not to:
            return self._to_complex(value, to, is_signed)
        name = _cast_name(source, to, "s" if is_signed else "u")
        return self.op(name, [value], to) if name else value

    def _to_complex(self, value: Value, to: ComplexType, is_signed: bool) -> Value:
        source = value.type
        if not isinstance(to.element, FloatType):
            return value
        if isinstance(source, ComplexType):
            parts = [self.op(name, [value], source.element) for name in ("complex.re", "complex.im")]
            parts = [self.cast(part, to.element) for part in parts]
        else:
            parts = [self.cast(value, to.element, is_signed), self.constant(_float(0.0, to.element))]
        if parts[0].type is not to.element:
            raise IRError(f"cannot convert '{source}' to '{to}'")
        return self.op("complex.create", parts, to)


def _float(number: float, type: Type) -> Attribute:
    assert isinstance(type, FloatType)
    return FloatAttr.of(number, type)


def _op_name(function: str, types: list[Type]) -> str:
    if all(isinstance(type, FloatType) for type in types):
        return UNARY.get(function) or BINARY[function][0]
    if function in UNARY:
        return ""
    if all(isinstance(type, IntegerType) for type in types):
        return BINARY[function][2 if types == [I1, I1] else 1]
    return BINARY[function][3] if isinstance(types[0], ComplexType) and types[0] is types[1] else ""


def _cast_name(source: Type, to: Type, sign: str) -> str:
    growth = bit_width(to) - bit_width(source)
    match source, to:
        case FloatType(), IntegerType():
            return f"arith.fpto{sign}i"
        case IntegerType(), FloatType():
            return f"arith.{sign}itofp"
        case IntegerType(), IntegerType() if growth:
            return f"arith.ext{sign}i" if growth > 0 else "arith.trunci"
        case FloatType(), FloatType() if growth:
            return "arith.extf" if growth > 0 else "arith.truncf"
    return "arith.index_cast" if source is INDEX and isinstance(to, IntegerType) else ""


Formula = Callable[..., Value]
"""`formula(scalars, variant, *arguments)` builds a body, and returns what it yields."""


@lru_cache(maxsize=512)
def model_body(formula: Formula, variant: str, types: tuple[Type, ...]) -> Region:
    """A body to be cloned, which is cheaper than building each anew."""
    block = Block(types)
    block.append(Yield([formula(Scalars(block), variant, *block.arguments)]))
    return Region([block])
