"""Affine expressions: their nodes, their text, and the identities applied as they are built.

Calling a node's class makes exactly that node; the operators simplify first. The identities, and
the order in which they are tried, decide the printed text, so they agree with MLIR's.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import gcd
from typing import Any, ClassVar, Self, cast

from minimlir.ir.caching import cached_property
from minimlir.ir.errors import IRError
from minimlir.ir.interned import Interned
from minimlir.ir.limits import MAX_NESTING

Namer = Callable[[int], str]

_SIGN = 1 << 63


def wrap64(value: int) -> int:
    """The value as a signed 64-bit integer holds it."""
    return (value + _SIGN) % (2 * _SIGN) - _SIGN


def fits64(value: int) -> bool:
    """Constants are merged only if this holds: a wrapped one would change what an expression computes."""
    return -_SIGN <= value < _SIGN


class AffineExpr(Interned):
    """An integer expression over the dimensions and symbols of a map."""

    # These are those of a leaf. A binary node is given its own when it is made, so asking never recurses.
    depth = 1
    size = 1
    """The number of nodes, counting a shared one each time that it is printed."""
    is_symbolic = True
    """No dimension occurs in it."""
    is_pure_affine = True
    """It multiplies and divides by constants only."""
    divides = False
    """A `floordiv`, `ceildiv` or `mod` occurs in it."""

    @cached_property
    def is_semi_affine(self) -> bool:
        """It multiplies and divides by constants and symbols only, so its text can be read."""
        nodes = () if self.is_pure_affine else self.walk()
        return all(_admits(type(n), n.lhs, n.rhs) for n in nodes if isinstance(n, BinaryExpr))

    @cached_property
    def known_divisor(self) -> int:
        """A number that divides every value of it."""
        return abs(self.value) if isinstance(self, ConstantExpr) else 1

    @cached_property
    def leaves(self) -> frozenset[AffineExpr]:
        return frozenset([node for node in self.walk() if not isinstance(node, BinaryExpr)])

    @cached_property
    def dims(self) -> frozenset[int]:
        return frozenset([node.position for node in self.leaves if isinstance(node, DimExpr)])

    @cached_property
    def symbols(self) -> frozenset[int]:
        return frozenset([node.position for node in self.leaves if isinstance(node, SymbolExpr)])

    @property
    def as_constant(self) -> int | None:
        return self.value if isinstance(self, ConstantExpr) else None

    @property
    def as_dim(self) -> int | None:
        return self.position if isinstance(self, DimExpr) else None

    def walk(self) -> Iterator[AffineExpr]:
        """Each distinct node once, parents first, left to right."""
        seen: set[AffineExpr] = set()
        stack = [self]
        while stack:
            node = stack.pop()
            if node not in seen:
                seen.add(node)
                yield node
                if isinstance(node, BinaryExpr):
                    stack += (node.rhs, node.lhs)

    def summands(self) -> list[AffineExpr]:
        """The terms of a nested sum, left to right."""
        terms, stack = [], [self]
        while stack:
            node = stack.pop()
            if isinstance(node, AddExpr):
                stack += (node.rhs, node.lhs)
            else:
                terms.append(node)
        return terms

    def evaluate(self, dims: Sequence[int] = (), symbols: Sequence[int] = ()) -> int:
        """The value in 64-bit arithmetic. Raises `ZeroDivisionError` where it is undefined."""
        raise NotImplementedError

    def rewrite(self, changes: Mapping[AffineExpr, AffineExpr]) -> AffineExpr:
        """The same with some subexpressions replaced, all at once."""
        return changes.get(self, self)

    def substitute(self, dims: Sequence[AffineExpr] = (), symbols: Sequence[AffineExpr] = ()) -> AffineExpr:
        """Replaces dimensions and symbols by position. Those past the end of a list stay."""
        return self.rewrite(substitution(dims, symbols))

    def text(self, dim_name: Namer, symbol_name: Namer) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.text("d{}".format, "s{}".format)

    def __repr__(self) -> str:
        return str(self)

    def __add__(self, other: AffineExpr | int) -> AffineExpr:
        return combine(AddExpr, self, as_expr(other))

    def __radd__(self, other: int) -> AffineExpr:
        return constant(other) + self

    def __sub__(self, other: AffineExpr | int) -> AffineExpr:
        return self + -as_expr(other)

    def __rsub__(self, other: int) -> AffineExpr:
        return constant(other) - self

    def __neg__(self) -> AffineExpr:
        return self * -1

    def __mul__(self, other: AffineExpr | int) -> AffineExpr:
        return combine(MulExpr, self, as_expr(other))

    def __rmul__(self, other: int) -> AffineExpr:
        return constant(other) * self

    def __mod__(self, other: AffineExpr | int) -> AffineExpr:
        return combine(ModExpr, self, as_expr(other))

    def floordiv(self, other: AffineExpr | int) -> AffineExpr:
        return combine(FloorDivExpr, self, as_expr(other))

    def ceildiv(self, other: AffineExpr | int) -> AffineExpr:
        return combine(CeilDivExpr, self, as_expr(other))


class DimExpr(AffineExpr):
    position: int

    is_symbolic = False

    def evaluate(self, dims: Sequence[int] = (), symbols: Sequence[int] = ()) -> int:
        return dims[self.position]

    def text(self, dim_name: Namer, symbol_name: Namer) -> str:
        return dim_name(self.position)


class SymbolExpr(AffineExpr):
    position: int

    def evaluate(self, dims: Sequence[int] = (), symbols: Sequence[int] = ()) -> int:
        return symbols[self.position]

    def text(self, dim_name: Namer, symbol_name: Namer) -> str:
        return symbol_name(self.position)


class ConstantExpr(AffineExpr):
    value: int

    def evaluate(self, dims: Sequence[int] = (), symbols: Sequence[int] = ()) -> int:
        return self.value

    def text(self, dim_name: Namer, symbol_name: Namer) -> str:
        return str(self.value)


class BinaryExpr(AffineExpr):
    lhs: AffineExpr
    rhs: AffineExpr

    operator: ClassVar[str]

    @classmethod
    def _intern(cls, given: tuple[Any, ...]) -> Self:
        node = super()._intern(given)
        node._measure()
        return node

    @staticmethod
    def compute(lhs: int, rhs: int) -> int:
        """The operator on unbounded integers."""
        raise NotImplementedError

    @staticmethod
    def reduce(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
        """A simpler form of the operator on these operands, which are not both constants."""
        raise NotImplementedError

    def _measure(self) -> None:
        lhs, rhs, kind = self.lhs, self.rhs, type(self)
        self.depth = 1 + max(lhs.depth, rhs.depth)
        self.size = 1 + lhs.size + rhs.size
        self.is_symbolic = lhs.is_symbolic and rhs.is_symbolic
        is_linear = kind is AddExpr or isinstance(rhs, ConstantExpr)
        self.is_pure_affine = is_linear and lhs.is_pure_affine and rhs.is_pure_affine
        self.divides = kind not in (AddExpr, MulExpr) or lhs.divides or rhs.divides
        left, right = lhs.known_divisor, rhs.known_divisor
        if kind is MulExpr:
            self.known_divisor = left * right
        elif kind in (AddExpr, ModExpr):
            self.known_divisor = gcd(left, right)
        else:
            self.known_divisor = left // right if rhs.as_constant and left % right == 0 else 1

    def evaluate(self, dims: Sequence[int] = (), symbols: Sequence[int] = ()) -> int:
        return wrap64(self.compute(self.lhs.evaluate(dims, symbols), self.rhs.evaluate(dims, symbols)))

    def rewrite(self, changes: Mapping[AffineExpr, AffineExpr]) -> AffineExpr:
        if self in changes:
            return changes[self]
        lhs, rhs = self.lhs.rewrite(changes), self.rhs.rewrite(changes)
        return self if lhs is self.lhs and rhs is self.rhs else combine(type(self), lhs, rhs)

    def text(self, dim_name: Namer, symbol_name: Namer) -> str:
        lhs = _enclosed(self.lhs, dim_name, symbol_name)
        if isinstance(self, MulExpr) and self.rhs.as_constant == -1:
            return f"-{lhs}"
        return f"{lhs} {self.operator} {_enclosed(self.rhs, dim_name, symbol_name)}"


class AddExpr(BinaryExpr):
    operator: ClassVar[str] = "+"

    @staticmethod
    def compute(lhs: int, rhs: int) -> int:
        return lhs + rhs

    @staticmethod
    def reduce(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
        if isinstance(lhs, ConstantExpr) or (lhs.is_symbolic and not rhs.is_symbolic):
            return rhs + lhs
        if rhs.as_constant == 0:
            return lhs
        (left, left_factor), (right, right_factor) = split_factor(lhs), split_factor(rhs)
        if left is right:
            return left * (left_factor + right_factor) if fits64(left_factor + right_factor) else None
        if isinstance(lhs, AddExpr) and isinstance(lhs.rhs, ConstantExpr):
            if isinstance(rhs, ConstantExpr):
                total = lhs.rhs.value + rhs.value
                return lhs.lhs + total if fits64(total) else None
            return lhs.lhs + rhs + lhs.rhs
        return _as_remainder(lhs, rhs)

    def text(self, dim_name: Namer, symbol_name: Namer) -> str:
        lhs = self.lhs.text(dim_name, symbol_name)
        term, factor = split_factor(self.rhs)
        if isinstance(self.rhs, ConstantExpr) and self.rhs.value < 0:
            return f"{lhs} - {wrap64(-self.rhs.value)}"
        if factor >= 0:
            return f"{lhs} + {self.rhs.text(dim_name, symbol_name)}"
        if factor < -1:
            return f"{lhs} - {_enclosed(term, dim_name, symbol_name)} * {wrap64(-factor)}"
        if isinstance(term, AddExpr):
            return f"{lhs} - {_enclosed(term, dim_name, symbol_name)}"
        return f"{lhs} - {term.text(dim_name, symbol_name)}"


class MulExpr(BinaryExpr):
    operator: ClassVar[str] = "*"

    @staticmethod
    def compute(lhs: int, rhs: int) -> int:
        return lhs * rhs

    @staticmethod
    def reduce(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
        if not rhs.is_symbolic:
            return rhs * lhs if lhs.is_symbolic else None
        if isinstance(lhs, ConstantExpr):
            return rhs * lhs
        if rhs.as_constant in (0, 1):
            return lhs if rhs.as_constant else rhs
        term, factor = split_factor(lhs)
        if term is lhs:
            return None
        if not isinstance(rhs, ConstantExpr):
            return term * rhs * factor
        return term * (factor * rhs.value) if fits64(factor * rhs.value) else None


class FloorDivExpr(BinaryExpr):
    operator: ClassVar[str] = "floordiv"

    @staticmethod
    def compute(lhs: int, rhs: int) -> int:
        return lhs // rhs

    @staticmethod
    def reduce(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
        divisor = rhs.as_constant
        if not divisor:
            return None
        if divisor != 1 and isinstance(lhs, AddExpr):
            separable = lhs.lhs.known_divisor % divisor == 0 or lhs.rhs.known_divisor % divisor == 0
            return lhs.lhs.floordiv(rhs) + lhs.rhs.floordiv(rhs) if separable else None
        return _cancel_factor(lhs, divisor)


class CeilDivExpr(BinaryExpr):
    operator: ClassVar[str] = "ceildiv"

    @staticmethod
    def compute(lhs: int, rhs: int) -> int:
        return -(-lhs // rhs)

    @staticmethod
    def reduce(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
        divisor = rhs.as_constant
        return _cancel_factor(lhs, divisor) if divisor else None


class ModExpr(BinaryExpr):
    operator: ClassVar[str] = "mod"

    @staticmethod
    def compute(lhs: int, rhs: int) -> int:
        if rhs < 1:
            raise ZeroDivisionError("the modulus of an affine expression must be positive")
        return lhs % rhs

    @staticmethod
    def reduce(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
        modulus = rhs.as_constant
        if modulus is None or modulus < 1:
            return None
        if lhs.known_divisor % modulus == 0:
            return constant(0)
        match lhs:
            case AddExpr(multiple, rest) if multiple.known_divisor % modulus == 0:
                return rest % rhs
            case AddExpr(rest, multiple) if multiple.known_divisor % modulus == 0:
                return rest % rhs
            case ModExpr(rest, ConstantExpr(inner)) if inner > 0 and inner % modulus == 0:
                return rest % rhs
        return None


@lru_cache(maxsize=1 << 10)
def dim(position: int) -> AffineExpr:
    return DimExpr(position)


@lru_cache(maxsize=1 << 10)
def symbol(position: int) -> AffineExpr:
    return SymbolExpr(position)


@lru_cache(maxsize=1 << 10)
def constant(value: int) -> AffineExpr:
    return ConstantExpr(wrap64(value))


def as_expr(value: AffineExpr | int) -> AffineExpr:
    return value if isinstance(value, AffineExpr) else constant(value)


def substitution(dims: Sequence[AffineExpr], symbols: Sequence[AffineExpr]) -> dict[AffineExpr, AffineExpr]:
    """The argument of `rewrite` that replaces dimensions and symbols by position."""
    return {dim(i): new for i, new in enumerate(dims)} | {symbol(i): new for i, new in enumerate(symbols)}


def split_factor(expr: AffineExpr) -> tuple[AffineExpr, int]:
    """The expression as a term times a constant."""
    if isinstance(expr, MulExpr) and isinstance(expr.rhs, ConstantExpr):
        return expr.lhs, expr.rhs.value
    return expr, 1


def _combine(kind: type[BinaryExpr], lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    if isinstance(lhs, ConstantExpr) and isinstance(rhs, ConstantExpr):
        try:
            value = kind.compute(lhs.value, rhs.value)
        except ZeroDivisionError:
            return kind(lhs, rhs)
        return ConstantExpr(value) if fits64(value) else kind(lhs, rhs)
    reduced = kind.reduce(lhs, rhs)
    if reduced is not None:
        return reduced
    if kind in (AddExpr, MulExpr):
        match lhs, rhs:
            case (DimExpr(i), DimExpr(j)) | (SymbolExpr(i), SymbolExpr(j)) if i > j:
                return kind(rhs, lhs)
    return kind(lhs, rhs)


# mypy does not know that a class is hashable.
combine = cast(Callable[[type[BinaryExpr], AffineExpr, AffineExpr], AffineExpr], lru_cache(1 << 14)(_combine))
"""Applies an operator, simplifying. Constants stay apart if the result is undefined or too large."""


def operate(operator: str, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    """Applies an operator as it is written. Raises `IRError` if the result is not semi-affine."""
    if max(lhs.depth, rhs.depth) >= MAX_NESTING:
        raise IRError(f"the expression nests more than {MAX_NESTING} levels deep")
    if operator == "-":
        # The lowest constant is its own negation, and adding it is printed as subtracting it.
        return lhs + rhs if rhs.as_constant == -_SIGN else lhs - rhs
    kind = _OPERATORS[operator]
    if not _admits(kind, lhs, rhs):
        side = "one operand" if kind is MulExpr else "the right operand"
        raise IRError(f"the expression is not affine: {side} of '{operator}' must be constant or symbolic")
    return combine(kind, lhs, rhs)


_OPERATORS = {kind.operator: kind for kind in (AddExpr, MulExpr, FloorDivExpr, CeilDivExpr, ModExpr)}


def _admits(kind: type[BinaryExpr], lhs: AffineExpr, rhs: AffineExpr) -> bool:
    return kind is AddExpr or rhs.is_symbolic or (kind is MulExpr and lhs.is_symbolic)


def _as_remainder(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    """`x - (x floordiv q) * q` is `x mod q`, also where `x` ends a longer sum."""
    match split_factor(rhs):
        case MulExpr(FloorDivExpr(dividend, divisor), factor), -1 if dividend is lhs and factor is divisor:
            return lhs % divisor
        case FloorDivExpr(dividend, ConstantExpr(step)), scale if dividend is lhs and step == -scale > 0:
            return lhs % step
    if isinstance(lhs, AddExpr) and isinstance(rhs, MulExpr) and isinstance(rhs.lhs, FloorDivExpr):
        tail = AddExpr.reduce(lhs.rhs, rhs)
        return None if tail is None else lhs.lhs + tail
    return None


def _cancel_factor(dividend: AffineExpr, divisor: int) -> AffineExpr | None:
    term, factor = split_factor(dividend)
    if divisor == 1:
        return dividend
    return term * (factor // divisor) if term is not dividend and factor % divisor == 0 else None


def _enclosed(expr: AffineExpr, dim_name: Namer, symbol_name: Namer) -> str:
    text = expr.text(dim_name, symbol_name)
    return f"({text})" if isinstance(expr, BinaryExpr) else text
