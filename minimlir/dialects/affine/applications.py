"""Ops that evaluate a map."""

from collections.abc import Sequence
from typing import Any, ClassVar

from minimlir.dialects.affine.scope import KeepsDimensions, is_dimension, is_symbol, misused
from minimlir.dialects.affine.subscripts import read_applied, verify_input_count, write_applied
from minimlir.ir import AffineMap, Attribute, ConditionallySpeculatable, IndexType, IRError, Op, Result, Value
from minimlir.ir.affine import AddExpr, BinaryExpr, MulExpr
from minimlir.ir.traits import Pure
from minimlir.syntax import Draft, Writer


class Mapped(Op):
    """An op with one map. Its `inputs` are the dimensions, then the symbols."""

    map: AffineMap
    inputs: Sequence[Value[IndexType]] = ()

    def verify(self) -> None:
        verify_input_count(self.map, len(self.inputs))


class _Application(Mapped, ConditionallySpeculatable, traits=[Pure]):
    result = Result(IndexType)

    syntax = "{applied_map(map)} {attrs}"
    mlir_speculates = True

    def is_speculatable(self) -> bool:
        """Only a positive divisor is defined."""
        nodes = [
            node for result in self.map.results for node in result.walk() if isinstance(node, BinaryExpr)
        ]
        return all(isinstance(node, (AddExpr, MulExpr)) or (node.rhs.as_constant or 0) > 0 for node in nodes)

    @classmethod
    def read_applied_map(cls, draft: Draft, map: Attribute, inputs: list[Any]) -> None:
        draft["map"], draft["inputs"] = read_applied(AffineMap, map, inputs, any_split=cls is not Apply)

    def write_applied_map(self, out: Writer) -> str:
        return write_applied(self.map, self.operands, out)


class Apply(_Application, name="affine.apply", traits=[KeepsDimensions]):
    """Evaluates an affine map that has one result."""

    def verify(self) -> None:
        super().verify()
        if len(self.map.results) != 1:
            raise IRError(f"expects a map with one result, found {len(self.map.results)}")

    def verify_in_context(self) -> None:
        for position, value in enumerate(self.operands[self.map.num_dims :]):
            if not is_symbol(value, self) and is_dimension(value, self):
                raise misused(value, f"symbol {position}", "a dimension, as it varies with an affine loop")


class Extremum(_Application):
    """The least or the greatest result of a map."""

    sign: ClassVar[int]
    """The result that is least when multiplied by this wins."""

    def verify(self) -> None:
        super().verify()
        if not self.map.results:
            raise IRError("expects a map with at least one result")


class Min(Extremum, name="affine.min"):
    """The least result of a map."""

    sign = 1


class Max(Extremum, name="affine.max"):
    """The greatest result of a map."""

    sign = -1
