"""The jump that an integer chooses from a table."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

from minimlir.dialects.cf.branches import Branch, Edge, read_edge, write_edge
from minimlir.ir import (
    I64,
    Block,
    DenseAttr,
    IntegerAttr,
    IntegerType,
    IRError,
    KnownConstants,
    Type,
    Value,
    VectorType,
    prop,
)
from minimlir.ir.attributes import integer_text, to_signed, to_unsigned
from minimlir.ir.codecs import INT32_ARRAY
from minimlir.syntax import Draft, Writer
from minimlir.syntax.literals import read_integer

Case = tuple[int, Edge]


class Switch(Branch, name="cf.switch"):
    """Jumps to the block of the first case that equals the flag, or else to the default block."""

    flag: Value[IntegerType]
    default_dest: Block
    default_values: Sequence[Value]
    case_dests: Sequence[Block]
    case_operands: Sequence[Value]
    case_sizes: tuple[int, ...] = prop(INT32_ARRAY, key="case_operand_segments")
    case_numbers: DenseAttr | None = prop(key="case_values", default=None)

    syntax = "{flag} : {flag.type}, [{switch_edges(case_sizes, case_numbers)}] {attrs}"

    @staticmethod
    def of(flag: Value[IntegerType], default: Edge, cases: Sequence[Case]) -> "Switch":
        return Switch(flag, **_fields(flag.type, default, cases))

    @property
    def edges(self) -> list[Edge]:
        ends = accumulate([1, self.segments[1], *self.case_sizes])
        return [(block, tuple(self.operands[a:b])) for block, (a, b) in zip(self.successors, pairwise(ends))]

    @property
    def default(self) -> Edge:
        return self.default_dest, tuple(self.default_values)

    @property
    def cases(self) -> list[Case]:
        """Each number is wrapped as a constant of the flag's type is."""
        return [] if self.case_numbers is None else list(zip(self.case_numbers.numbers, self.edges[1:]))

    def taken_successor(self, known: KnownConstants) -> Block | None:
        flag = known(self.flag)
        if not isinstance(flag, IntegerAttr):
            return super().taken_successor(known)
        return next((block for number, (block, _) in self.cases if number == flag.value), self.default_dest)

    @classmethod
    def read_switch_edges(cls, draft: Draft, default: list[Any], *cases: list[Any]) -> None:
        type = draft["flag"].type
        if not isinstance(type, IntegerType):
            raise IRError(f"expects a flag of integer type, found '{type}'")
        numbered = [(_case_number(text, type), read_edge(edge)) for text, edge in cases]
        draft.fields.update(_fields(type, read_edge(default), numbered))

    def write_switch_edges(self, out: Writer) -> str:
        type = self.flag.type
        lines = [f"default: {write_edge(self.default, out)}"]
        for number, edge in self.cases:
            # MLIR reads 64 bits and extends their sign, so only narrower numbers can be unsigned.
            shown = to_unsigned(number, type.width) if type.width < 64 else to_signed(number, type.width)
            lines.append(f"{integer_text(shown, I64)}: {write_edge(edge, out)}")
        text = ",".join([f"\n{out.indent}  {line}" for line in lines])
        return text if len(lines) == 1 else f"{text}\n{out.indent}"

    def forwarded(self, successor: int) -> range:
        start = 1 + self.segments[1]
        if successor == 0:
            return range(1, start)
        # Summing for each edge anew would be quadratic, and so would hashing the sizes.
        sizes, ends = vars(self).get("_ends", (None, None))
        if sizes is not self.case_sizes:
            sizes, ends = vars(self)["_ends"] = self.case_sizes, [0, *accumulate(self.case_sizes)]
        return range(start + ends[successor - 1], start + ends[successor])

    def forward_all(self, values: Sequence[Sequence[Value]]) -> None:
        self.default_values, *cases = values
        self.case_operands = [value for case in cases for value in case]
        self.case_sizes = tuple(map(len, cases))

    def forward(self, successor: int, values: Sequence[Value]) -> None:
        if successor == 0:
            self.default_values = values
            return
        old, sizes = self.forwarded(successor), self.case_sizes
        self.splice_operands(old.start, len(old), values)
        self.segments = (*self.segments[:2], self.segments[2] + len(values) - len(old))
        self.case_sizes = (*sizes[: successor - 1], len(values), *sizes[successor:])

    def verify(self) -> None:
        sizes, numbers = self.case_sizes, self.case_numbers
        if min(sizes, default=0) < 0 or sum(sizes) != self.segments[2]:
            raise IRError(
                f"has {self.segments[2]} operands for its cases, which cannot be split as {list(sizes)}"
            )
        if numbers is not None and numbers.type.element is not self.flag.type:
            raise IRError(
                f"expects cases of the flag's type '{self.flag.type}', found '{numbers.type.element}'"
            )

    def verify_in_context(self) -> None:
        numbers = 0 if self.case_numbers is None else self.case_numbers.type.element_count
        blocks = len(self.successors) - 1
        for noun, count in ("case values", numbers), ("lists of case operands", len(self.case_sizes)):
            if count != blocks:
                raise IRError(f"has {blocks} case successors, but {count} {noun}")
        super().verify_in_context()


def _case_number(text: str, type: IntegerType) -> int:
    """As in mlir-opt, any signed number of 64 bits will do, and is wrapped."""
    number = read_integer(text)
    if not -(1 << max(63, type.width - 1)) <= number < 1 << max(63, type.width):
        raise IRError(f"has a case that does not fit in {max(64, type.width)} bits")
    return number


def _fields(type: Type, default: Edge, cases: Sequence[Case]) -> dict[str, Any]:
    numbers = [number for number, _ in cases]
    return {
        "default_dest": default[0],
        "default_values": list(default[1]),
        "case_dests": [block for _, (block, _) in cases],
        "case_operands": [value for _, (_, values) in cases for value in values],
        "case_sizes": tuple([len(values) for _, (_, values) in cases]),
        "case_numbers": DenseAttr.of(VectorType((len(cases),), type), numbers) if cases else None,
    }
