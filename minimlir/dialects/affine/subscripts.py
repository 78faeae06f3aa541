"""The two spellings of a map with its inputs: `#map(%i)[%n]`, and `%i + symbol(%n)`."""

from collections.abc import Sequence
from typing import Any, TypeVar

from minimlir.ir import INDEX, AffineExpr, AffineMap, Attribute, IntegerSet, IRError, Value
from minimlir.ir.affine import constant, dim, operate, symbol
from minimlir.syntax import Draft, Writer

AppliedT = TypeVar("AppliedT", AffineMap, IntegerSet)


def read_applied(
    kind: type[AppliedT], attribute: Attribute, inputs: list[Any], any_split: bool = False
) -> tuple[AppliedT, list[Value]]:
    """Reads the children of `applied_map`. With `any_split` it is not checked where the brackets start."""
    if not isinstance(attribute, kind):
        wanted = "an affine map" if kind is AffineMap else "an integer set"
        raise IRError(f"expects {wanted}, found {attribute}")
    dims, symbols = inputs[0] or [], (inputs[1] and inputs[1][0]) or []
    if not any_split and (len(dims), len(symbols)) != (attribute.num_dims, attribute.num_symbols):
        raise IRError(
            f"expects {attribute.num_dims} dimensions and {attribute.num_symbols} symbols,"
            f" found {len(dims)} and {len(symbols)}"
        )
    for value in dims + symbols:
        value.type = INDEX
    return attribute, dims + symbols


def write_applied(applied: AffineMap | IntegerSet, inputs: Sequence[Value], out: Writer) -> str:
    text = f"{out.show(applied)}({out.names(inputs[: applied.num_dims])})"
    return f"{text}[{out.names(inputs[applied.num_dims :])}]" if len(inputs) > applied.num_dims else text


def verify_input_count(applied: AffineMap | IntegerSet, count: int) -> None:
    if count != applied.num_inputs:
        raise IRError(f"expects {applied.num_inputs} inputs for {applied}, found {count}")


class SubscriptReader:
    """Collects the results and inputs of one map."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.results: list[AffineExpr] = []
        self.dims: list[Value] = []
        self.symbols: list[Value] = []
        self._mentions: list[tuple[Value, AffineExpr]] = []

    def read(self, subscripts: Sequence[Any]) -> "SubscriptReader":
        """Within one list, the first mention of a value decides whether it is a symbol."""
        self._mentions = []
        self.results += map(self._sum, subscripts)
        return self

    @property
    def map(self) -> AffineMap:
        return AffineMap.of(len(self.dims), len(self.symbols), self.results)

    @property
    def inputs(self) -> list[Value]:
        return self.dims + self.symbols

    def _sum(self, parts: list[Any]) -> AffineExpr:
        total = self._product(parts[0])
        for (sign,), term in zip(parts[1::2], parts[2::2]):
            total = operate(sign, total, self._product(term))
        return total

    def _product(self, parts: list[Any]) -> AffineExpr:
        total = self._factor(*parts[0])
        for (operator,), factor in zip(parts[1::2], parts[2::2]):
            total = operate(operator, total, self._factor(*factor))
        return total

    def _factor(self, kind: str, part: Any) -> AffineExpr:
        if kind == "subscript_group":
            return self._sum(part)
        if kind == "subscript_number":
            return _number(part, 1)
        if kind == "subscript_negation":
            return _number(part[1], -1) if part[0] == "subscript_number" else -self._factor(*part)
        return self._input(part, kind == "subscript_symbol")

    def _input(self, value: Value, as_symbol: bool) -> AffineExpr:
        value.type = INDEX
        for earlier, expr in self._mentions:
            if self.draft.same(earlier, value):
                return expr
        known = self.symbols if as_symbol else self.dims
        position = next((at for at, other in enumerate(known) if self.draft.same(other, value)), len(known))
        if position == len(known):
            known.append(value)
        expr = symbol(position) if as_symbol else dim(position)
        self._mentions.append((value, expr))
        return expr


def write_subscripts(map: AffineMap, inputs: Sequence[Value], out: Writer) -> list[str]:
    names = [out.name(value) for value in inputs]
    symbols = [f"symbol({name})" for name in names[map.num_dims :]]
    return [result.text(names.__getitem__, symbols.__getitem__) for result in map.results]


def _number(text: str, sign: int) -> AffineExpr:
    digits = text.lstrip("0") or "0"
    number = sign * (int(text, 16) if text.startswith("0x") else int(digits[:20]))
    if not -(1 << 63) <= number < 1 << 63:
        raise IRError(f"expects a constant that fits an index, found {text}")
    return constant(number)
