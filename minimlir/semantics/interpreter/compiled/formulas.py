"""The common case of each scalar op, on the bits of plain numbers."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Final

from minimlir.dialects import arith
from minimlir.ir import F32, F64, AffineExpr, AffineMap, FloatType, Operation, Type
from minimlir.ir.affine.expr import AddExpr, BinaryExpr, DimExpr, MulExpr, SymbolExpr
from minimlir.semantics.interpreter import floats
from minimlir.semantics.interpreter.bits import width_of
from minimlir.semantics.interpreter.compiled.code import Code, Condition, Word
from minimlir.semantics.interpreter.scalars import INTEGER_OPERATIONS, NO_FLAGS, Flags
from minimlir.semantics.interpreter.values import fits

SIGN: Final = -1 << 63
_EXPONENT: Final = 0x7FF << 52

_INSTRUCTIONS: Final[dict[type[Operation], str]] = {
    **{arith.AddI: "add", arith.SubI: "sub", arith.MulI: "mul"},
    **{arith.AndI: "and", arith.OrI: "or", arith.XOrI: "xor"},
    **{arith.ShLI: "shl", arith.ShRSI: "ashr", arith.ShRUI: "lshr"},
    **{arith.DivSI: "sdiv", arith.DivUI: "udiv", arith.RemSI: "srem", arith.RemUI: "urem"},
    **{arith.AddF: "fadd", arith.SubF: "fsub", arith.MulF: "fmul", arith.DivF: "fdiv", arith.RemF: "frem"},
}
_EXTREMES: Final[dict[type[Operation], str]] = {
    **{arith.MaxSI: "smax", arith.MinSI: "smin", arith.MaxUI: "umax", arith.MinUI: "umin"},
    **{
        arith.MaximumF: "maximum",
        arith.MinimumF: "minimum",
        arith.MaxNumF: "maxnum",
        arith.MinNumF: "minnum",
    },
}


def bits_of(number: float) -> int:
    return int.from_bytes(floats.double_bits(number), "little", signed=True)


class Formula:
    """The result is right only where all `assumptions` hold. Elsewhere it is anything, but does not trap."""

    def __init__(self, code: Code, index_bitwidth: int) -> None:
        self.code, self.index_bitwidth = code, index_bitwidth
        self.assumptions: list[Condition] = []
        self.promises: list[Condition] = []
        """Where the assumptions hold and one of these does not, the result is poison."""

    @contextmanager
    def promising(self) -> Iterator[None]:
        """What is assumed inside is a promise."""
        outer, self.assumptions = self.assumptions, self.promises
        yield
        self.assumptions = outer

    def assume(self, predicate: str, lhs: Word, rhs: Word) -> Condition:
        self.assumptions.append(condition := self.code.compare(predicate, lhs, rhs))
        return condition

    # Integers.

    def signed(self, word: Word, width: int) -> Word:
        spare = 64 - width
        return self.code.binary("ashr", self.code.binary("shl", word, spare), spare) if spare else word

    def unsigned(self, word: Word, width: int) -> Word:
        return word if width == 64 else self.code.binary("and", word, (1 << width) - 1)

    def truth(self, condition: Condition) -> Word:
        return self.code.select(condition, -1, 0)

    def exact(self, name: str, lhs: Word, rhs: Word, width: int, sign: str = "s") -> Word:
        """A sum, difference or product that does not overflow."""
        code = self.code
        if (name, lhs) in (("add", 0), ("mul", 1)) or (name, rhs) in (("add", 0), ("mul", 1)):
            found = code.binary(name, lhs, rhs)
        else:
            pair = code.call(f"llvm.{sign}{name}.with.overflow.i64", "{i64,i1}", f"i64 {lhs}", f"i64 {rhs}")
            self.assumptions.append(code.negated(code.value(f"extractvalue {{i64,i1}} {pair}, 1")))
            found = code.value(f"extractvalue {{i64,i1}} {pair}, 0")
        self.assume("eq", found, (self.signed if sign == "s" else self.unsigned)(found, width))
        return found

    def divisor(self, word: Word, is_unsigned: bool = False) -> Word:
        """Positive, or else 1."""
        return self.code.select(self.assume("ne" if is_unsigned else "slt", 0, word), word, 1)

    def floor_division(self, lhs: Word, rhs: Word) -> tuple[Word, Word]:
        code = self.code
        remainder = code.binary("srem", lhs, rhs)
        borrow = code.binary("ashr", remainder, 63)
        return code.add(code.binary("sdiv", lhs, rhs), borrow), code.add(
            remainder, code.binary("and", borrow, rhs)
        )

    def _rounded_up(self, quotient: Word, remainder: Word) -> Word:
        return self.code.sub(quotient, self.truth(self.code.compare("ne", remainder, 0)))

    def integer(
        self, kind: type[Operation], lhs: Word, rhs: Word, width: int, flags: Flags = NO_FLAGS
    ) -> Word:
        code, operation = self.code, INTEGER_OPERATIONS[kind]
        if kind in _EXTREMES:  # Extending the sign keeps the unsigned order too.
            return code.extreme(_EXTREMES[kind], [lhs, rhs])
        if operation.is_unsigned:
            lhs, rhs = self.unsigned(lhs, width), self.unsigned(rhs, width)
        if operation.shifts:
            rhs = code.select(self.assume("ult", rhs, width), rhs, 0)
        if operation.divides:
            rhs = self._any_divisor(kind, lhs, rhs, width)
        if kind is arith.FloorDivSI:
            return self.floor_division(lhs, rhs)[0]
        if kind is arith.CeilDivSI:
            return self._rounded_up(*self.floor_division(lhs, rhs))
        if kind is arith.CeilDivUI:
            return self.signed(self._rounded_up(*[code.binary(n, lhs, rhs) for n in ("udiv", "urem")]), width)
        found = code.binary(name := _INSTRUCTIONS[kind], lhs, rhs)
        if "exact" in flags:
            self.assume("eq", lhs, code.binary("shl" if operation.shifts else "mul", found, rhs))
        for flag, sign, read, back in (
            ("nsw", "s", self.signed, "ashr"),
            ("nuw", "u", self.unsigned, "lshr"),
        ):
            with self.promising():
                if flag in flags and operation.shifts:
                    self.assume("eq", read(lhs, width), code.binary(back, read(found, width), rhs))
                elif flag in flags:
                    self.exact(name, read(lhs, width), read(rhs, width), width, sign)
        return self.signed(found, width)

    def _any_divisor(self, kind: type[Operation], lhs: Word, rhs: Word, width: int) -> Word:
        if kind not in (arith.DivSI, arith.RemSI):
            return self.divisor(rhs, INTEGER_OPERATIONS[kind].is_unsigned)
        overflows = self.code.equal([lhs, rhs], [-1 << width - 1, -1])
        return self.divisor(self.code.select(overflows, 0, rhs), is_unsigned=True)

    # Affine maps.

    def affine(self, map: AffineMap, inputs: Sequence[Word]) -> list[Word]:
        return [self._expression(result, inputs, map.num_dims) for result in map.results]

    def _expression(self, expr: AffineExpr, inputs: Sequence[Word], num_dims: int) -> Word:
        width = self.index_bitwidth
        if isinstance(expr, DimExpr | SymbolExpr):
            return inputs[expr.position + num_dims * isinstance(expr, SymbolExpr)]
        if not isinstance(expr, BinaryExpr):
            self.assumptions.append(is_index := fits(number := expr.evaluate(), width))
            return number if is_index else 0
        if isinstance(expr, AddExpr):
            total: Word = 0
            for term in expr.summands():
                total = self.exact("add", total, self._expression(term, inputs, num_dims), width)
            return total
        lhs, rhs = (self._expression(side, inputs, num_dims) for side in (expr.lhs, expr.rhs))
        if isinstance(expr, MulExpr):
            return self.exact("mul", lhs, rhs, width)
        quotient, remainder = self.floor_division(lhs, self.divisor(rhs))
        if expr.operator == "ceildiv":
            self.assume("ne", lhs, -1 << width - 1)
            return self._rounded_up(quotient, remainder)
        return remainder if expr.operator == "mod" else quotient

    # Floats. Each is held as the bits of a double, and rounded after each op, as in the interpreter.

    def double(self, word: Word) -> str:
        return self.code.value(f"bitcast i64 {word} to double")

    def word(self, double: str) -> Word:
        return self.code.value(f"bitcast double {double} to i64")

    def magnitude(self, word: Word) -> Word:
        return self.code.binary("and", word, ~SIGN)

    def with_sign(self, magnitude: Word, sign: Word) -> Word:
        return self.code.binary("or", magnitude, self.code.binary("and", sign, SIGN))

    def is_nan(self, word: Word) -> Condition:
        return self.code.compare("ult", _EXPONENT, self.magnitude(word))

    def is_finite(self, word: Word) -> Condition:
        return self.code.compare("ult", self.magnitude(word), _EXPONENT)

    def order(self, predicate: str, lhs: Word, rhs: Word) -> Condition:
        return self.code.value(f"fcmp {predicate} double {self.double(lhs)}, {self.double(rhs)}")

    def arithmetic(self, instruction: str, lhs: Word, rhs: Word) -> Word:
        return self.word(self.code.value(f"{instruction} double {self.double(lhs)}, {self.double(rhs)}"))

    def function(self, name: str, *words: Word) -> Word:
        self.code.cost += 0 if name.startswith("llvm.") else 10
        return self.word(self.code.call(name, "double", *[f"double {self.double(word)}" for word in words]))

    def single(self, word: Word) -> str:
        return self.code.value(f"fptrunc double {self.double(word)} to float")

    def widened(self, single: str) -> Word:
        return self.word(self.code.value(f"fpext float {single} to double"))

    def rounded(self, word: Word, type: FloatType) -> Word:
        if type is F64 or type is F32:
            found = word if type is F64 else self.widened(self.single(word))
        else:
            found = self._narrowed(word, type)
        return self.code.select(self.order("uno", word, word), bits_of(floats.SOME_NAN), found)

    def _narrowed(self, word: Word, type: FloatType) -> Word:
        """Adding a power of two whose last place is that of the format has the hardware round."""
        code, format, size = self.code, type.format, self.magnitude(word)
        code.cost += 2
        least, most = ((exponent + 1023) << 52 for exponent in (format.min_exponent, format.max_exponent + 1))
        exponent = code.extreme(
            "smin", [code.extreme("smax", [code.binary("and", size, _EXPONENT), least]), most]
        )
        power = code.add(exponent, (53 - format.precision) << 52)
        size = self.arithmetic("fsub", self.arithmetic("fadd", size, power), power)
        is_finite = code.compare("ule", size, bits_of(format.decode(format.largest())))
        found = self.with_sign(code.select(is_finite, size, _EXPONENT), word)
        if not format.has_infinity:
            self.assumptions += [is_finite, format.has_zero and format.has_sign]
        return found if format.has_negative_zero else code.select(code.compare("eq", size, 0), 0, found)

    def floating(self, kind: type[Operation], lhs: Word, rhs: Word, type: FloatType) -> Word:
        code = self.code
        if kind not in _EXTREMES:
            return self.rounded(self.arithmetic(_INSTRUCTIONS[kind], lhs, rhs), type)
        is_max, nans = _EXTREMES[kind].startswith("max"), [self.is_nan(lhs), self.is_nan(rhs)]
        tie = code.binary("and" if is_max else "or", lhs, rhs)
        found = code.select(self.order("ogt" if is_max else "olt", lhs, rhs), lhs, rhs)
        found = code.select(is_tie := self.order("oeq", lhs, rhs), tie, found)
        if kind in (arith.MaximumF, arith.MinimumF):
            return code.select(code.any(nans), bits_of(floats.SOME_NAN), found)
        self.assumptions.append(code.any([code.negated(is_tie), code.compare("eq", lhs, rhs)]))
        return code.select(code.all(nans), bits_of(floats.SOME_NAN), code.select(nans[1], lhs, found))

    def fused_multiply_add(self, lhs: Word, rhs: Word, addend: Word, type: FloatType) -> Word:
        if type is F64:
            found = self.function("llvm.fma.f64", lhs, rhs, addend)
        elif type is F32:
            singles = [f"float {self.single(word)}" for word in (lhs, rhs, addend)]
            found = self.widened(self.code.call("llvm.fma.f32", "float", *singles))
        else:  # The product is exact, and so must the sum be.
            found = self.arithmetic("fadd", product := self.arithmetic("fmul", lhs, rhs), addend)
            for part, rest in ((product, addend), (addend, product)):
                self.assumptions.append(self.order("ueq", self.arithmetic("fsub", found, part), rest))
        return self.rounded(found, type)

    def promised(self, flags: Flags | None, words: Sequence[Word]) -> None:
        """`nnan` and `ninf`, about these floats."""
        for word in words:
            if "nnan" in (flags or ()):
                self.promises.append(self.code.negated(self.is_nan(word)))
            if "ninf" in (flags or ()):
                self.promises.append(self.code.compare("ne", self.magnitude(word), _EXPONENT))

    # Both.

    def binary(
        self, kind: type[Operation], lhs: Word, rhs: Word, type: Type, flags: Flags = NO_FLAGS
    ) -> Word:
        if isinstance(type, FloatType):
            return self.floating(kind, lhs, rhs, type)
        return self.integer(kind, lhs, rhs, width_of(type), flags)

    def convert(self, word: Word, source: Type, target: Type, is_unsigned: bool = False) -> Word:
        code = self.code
        if source is target:
            return word
        if isinstance(source, FloatType):
            if isinstance(target, FloatType):
                return self.rounded(word, target)
            limit = math.ldexp(1, min(width_of(target) - (not is_unsigned), 63))
            above = self.order("ogt", word, bits_of(-1.0 if is_unsigned else -limit - 1))
            self.assumptions.append(is_inside := code.all([above, self.order("olt", word, bits_of(limit))]))
            word = code.value(f"fptosi double {self.double(code.select(is_inside, word, 0))} to i64")
        elif is_unsigned:
            word = self.unsigned(word, width_of(source))
        if not isinstance(target, FloatType):
            return self.signed(word, width_of(target))
        name = "uitofp" if is_unsigned else "sitofp"
        if target is F32:
            return self.widened(code.value(f"{name} i64 {word} to float"))
        if target is not F64:  # Rounding twice might differ from rounding once.
            self.assume("eq", word, self.unsigned(word, 53) if is_unsigned else self.signed(word, 53))
        return self.rounded(self.word(code.value(f"{name} i64 {word} to double")), target)


Rule = Callable[..., Any]
"""Takes a `Formula` and the bits of each operand, and gives those of the result, or a list of them."""
