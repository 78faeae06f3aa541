"""The parts of a syntax string. Each knows its Lark expansion, and how to read and write itself."""

from __future__ import annotations

from typing import Any

from minimlir.ir.errors import IRError
from minimlir.ir.fields import (
    MANY,
    ONE,
    Field,
    MixedField,
    OperandField,
    PropertyField,
    RegionField,
    ResultField,
    SuccessorField,
    ValueField,
)
from minimlir.ir.graph import Operation
from minimlir.ir.interned import Type
from minimlir.ir.schema import Schema
from minimlir.ir.types import result_types_text
from minimlir.syntax.draft import Draft, set_types
from minimlir.syntax.writer import Writer


class Piece:
    def __init__(self, symbol: str, may_be_absent: bool = False, is_list: bool = False) -> None:
        self.symbol = symbol
        self.may_be_absent = may_be_absent
        self.is_list = is_list
        self.spaced = False
        # It decides whether its optional group is written.
        self.is_anchor = False

    def expansion(self) -> str:
        return f"[{self.symbol}]" if self.may_be_absent else self.symbol

    def rule(self) -> str:
        """A definition that the expansion needs."""
        return ""

    def read(self, draft: Draft, part: Any) -> None:
        raise NotImplementedError

    def read_absent(self, draft: Draft) -> None:
        pass

    def write(self, op: Operation, out: Writer) -> str:
        raise NotImplementedError


def write_pieces(pieces: list[Piece], op: Operation, out: Writer) -> str:
    """A piece that writes nothing takes the space in front of it along."""
    texts: list[str] = []
    for piece in pieces:
        text = piece.write(op, out)
        if text:
            if piece.spaced:
                texts.append(" ")
            texts.append(text)
    return "".join(texts)


class LiteralPiece(Piece):
    def __init__(self, text: str) -> None:
        super().__init__(f'"{text}"')
        self.text = text

    def write(self, op: Operation, out: Writer) -> str:
        return self.text


class Group(Piece):
    """Written if its anchor writes anything: the piece in front of a `^`, or the first that is no literal."""

    def __init__(self, pieces: list[Piece], anchor: Piece) -> None:
        super().__init__(" ".join([piece.expansion() for piece in pieces]), True)
        self.pieces = pieces
        self.anchor = anchor
        anchor.is_anchor = True

    def write(self, op: Operation, out: Writer) -> str:
        texts: list[str] = []
        for piece in self.pieces:
            text = piece.write(op, out)
            if text:
                texts.append(" " + text if piece.spaced else text)
            elif piece is self.anchor:
                return ""
        return "".join(texts)


def _readers(pieces: list[Piece]) -> list[Piece]:
    found: list[Piece] = []
    for piece in pieces:
        if isinstance(piece, Group):
            found += _readers(piece.pieces)
        elif not isinstance(piece, LiteralPiece):
            found.append(piece)
    return found


class AnyOrder(Piece):
    """Optional groups that are read in any order, like MLIR's `oilist`."""

    def __init__(self, name: str, groups: list[Group]) -> None:
        super().__init__(name, True)
        self.pieces: list[Piece] = list(groups)
        self.readers = {f"{name}_{at}": _readers(group.pieces) for at, group in enumerate(groups)}

    def rule(self) -> str:
        clauses = [f"{group.symbol} -> {name}" for group, name in zip(self.pieces, self.readers)]
        inner = [piece.rule() for readers in self.readers.values() for piece in readers]
        head = f"{self.symbol}: {self.symbol}_clause+\n{self.symbol}_clause: {' | '.join(clauses)}"
        return "\n".join([head, *inner])

    def read(self, draft: Draft, part: Any) -> None:
        self.read_absent(draft)
        if len({clause[0] for clause in part}) < len(part):
            raise IRError("has the same clause twice")
        for clause in part:
            for piece, child in zip(self.readers[clause[0]], clause[1:]):
                if child is not None:
                    piece.read(draft, child)

    def read_absent(self, draft: Draft) -> None:
        for readers in self.readers.values():
            for piece in readers:
                piece.read_absent(draft)

    def write(self, op: Operation, out: Writer) -> str:
        return write_pieces(self.pieces, op, out).lstrip(" ")


class FieldPiece(Piece):
    def __init__(self, field: Field, one: str, many: str) -> None:
        super().__init__(many if field.arity == MANY else one, field.arity != ONE, field.arity == MANY)
        self.name = field.name

    def read(self, draft: Draft, part: Any) -> None:
        draft.fields[self.name] = part

    def read_absent(self, draft: Draft) -> None:
        draft.fields.setdefault(self.name, [] if self.is_list else None)


class OperandPiece(FieldPiece):
    def __init__(self, field: OperandField) -> None:
        super().__init__(field, "VALUE", "values")
        self.field = field

    def write(self, op: Operation, out: Writer) -> str:
        if self.field.arity == ONE:
            return out.name(op.operands[self.field.start(op)])
        return out.names(self.field.values(op))


class MixedPiece(FieldPiece):
    def __init__(self, field: MixedField) -> None:
        super().__init__(field, "", "mixed_list")
        self.field = field

    def write(self, op: Operation, out: Writer) -> str:
        return out.mixed(self.field.get(op))


class SuccessorPiece(FieldPiece):
    def __init__(self, field: SuccessorField) -> None:
        super().__init__(field, "successor", "successors")
        self.field = field

    def write(self, op: Operation, out: Writer) -> str:
        return ", ".join([out.label(block) for block in self.field.listed(self.field.get(op))])


class RegionPiece(FieldPiece):
    def __init__(self, field: RegionField) -> None:
        super().__init__(field, "region", "regions")
        self.field = field

    def read_absent(self, draft: Draft) -> None:
        pass

    def write(self, op: Operation, out: Writer) -> str:
        regions = self.field.listed(self.field.get(op))
        if self.is_anchor and not any(region.blocks for region in regions):
            return ""
        return ", ".join([out.region(region, True, not self.field.terminator) for region in regions])


class TypePiece(FieldPiece):
    def __init__(self, field: ValueField, after_arrow: bool) -> None:
        super().__init__(field, "type", "types")
        self.field = field
        self.after_arrow = after_arrow
        if after_arrow:
            self.symbol, self.may_be_absent, self.is_list = "result_types", False, False

    def read(self, draft: Draft, part: Any) -> None:
        types = part if isinstance(part, list) else [part]
        if isinstance(self.field, ResultField):
            draft.fields[self.name] = types
        elif self.name in draft.fields:
            set_types(self.field.listed(draft.fields[self.name]), types)
        else:
            draft.early_types[self.name] = types

    def read_absent(self, draft: Draft) -> None:
        pass

    def write(self, op: Operation, out: Writer) -> str:
        values = self.field.values(op)
        if self.after_arrow and (values or not self.is_anchor):
            return result_types_text([value.type for value in values], out.show)
        return out.types(values)


class StrippedTypePiece(TypePiece):
    """A declared type, as `<...>` without its name."""

    def __init__(self, field: ValueField) -> None:
        super().__init__(field, False)
        self.symbol = "stripped_type"

    def read(self, draft: Draft, part: Any) -> None:
        super().read(draft, part if isinstance(part, Type) else part(self.field.kind))

    def write(self, op: Operation, out: Writer) -> str:
        from minimlir.syntax.codecs import stripped_text

        type = self.field.values(op)[0].type
        return stripped_text(type, out.show) if isinstance(type, self.field.kind) else out.show(type)


def shares(fields: list[Any], count: int, noun: str) -> list[int]:
    """How many of `count` items each field gets, if those of variable length share alike."""
    declared: list[Field] = fields
    variable = len([field for field in declared if field.arity != ONE])
    rest = count - len(declared) + variable
    sizes = [1 if field.arity == ONE else rest // variable for field in declared]
    if rest < 0 or sum(sizes) != count or any(n > 1 and f.arity != MANY for f, n in zip(declared, sizes)):
        raise IRError(f"cannot have {count} {noun}{'' if count == 1 else 's'}")
    return sizes


def _split(fields: list[Any], items: list[Any], noun: str) -> list[list[Any]]:
    rest = iter(items)
    return [[next(rest) for _ in range(size)] for size in shares(fields, len(items), noun)]


class AllOperandsPiece(Piece):
    """The operands of all fields in one list."""

    def __init__(self, schema: Schema) -> None:
        super().__init__("values", True, True)
        self.fields = schema.operands

    def read(self, draft: Draft, part: Any) -> None:
        for field, values in zip(self.fields, _split(self.fields, part, "operand")):
            draft.fields[field.name] = values if field.arity == MANY else values[0] if values else None

    def read_absent(self, draft: Draft) -> None:
        self.read(draft, [])

    def write(self, op: Operation, out: Writer) -> str:
        return out.names(op.operands)


class AllTypesPiece(Piece):
    """The types of all operands, or of all results."""

    def __init__(self, schema: Schema, of_results: bool, after_arrow: bool) -> None:
        super().__init__("result_types" if after_arrow else "types", not after_arrow, not after_arrow)
        self.results = schema.results if of_results else None
        self.after_arrow = after_arrow

    def read(self, draft: Draft, part: Any) -> None:
        types = part if isinstance(part, list) else [part]
        if self.results is None:
            draft.operand_types = types
            return
        for field, own in zip(self.results, _split(self.results, types, "result")):
            draft.fields[field.name] = own

    def read_absent(self, draft: Draft) -> None:
        self.read(draft, [])

    def write(self, op: Operation, out: Writer) -> str:
        types = [value.type for value in (op.operands if self.results is None else op.results)]
        if self.after_arrow and (types or not self.is_anchor):
            return result_types_text(types, out.show)
        return ", ".join([out.show(type) for type in types])


class PropertyPiece(Piece):
    def __init__(self, field: PropertyField) -> None:
        rule: str = field.codec.rule
        self.field = field
        self.is_inline = rule.isidentifier()
        super().__init__(rule if self.is_inline else f"{field.name.lower()}_property", field.default is None)

    def rule(self) -> str:
        return "" if self.is_inline else f"{self.symbol}: {self.field.codec.rule}"

    def read(self, draft: Draft, part: Any) -> None:
        draft.fields[self.field.name] = self.field.codec.read([part] if self.is_inline else part)

    def write(self, op: Operation, out: Writer) -> str:
        value = op.properties[self.field.position]
        if value is None or (self.is_anchor and not self.field.is_shown(op)):
            return ""
        text: str = self.field.codec.write(value, out.show)
        return text


class AttributesPiece(Piece):
    def __init__(self, placed: set[str], has_keyword: bool) -> None:
        super().__init__('"attributes" dictionary' if has_keyword else "dictionary", True)
        self.placed = placed
        self.has_keyword = has_keyword

    def read(self, draft: Draft, part: Any) -> None:
        draft.add_attributes(part)

    def write(self, op: Operation, out: Writer) -> str:
        text = out.attributes(op, self.placed)
        return f"attributes {text}" if text and self.has_keyword else text


class ClausePiece(Piece):
    """Irregular syntax: a Lark rule, and the op's `read_<rule>` and `write_<rule>` methods."""

    def __init__(self, name: str, op_class: Any) -> None:
        super().__init__(name)
        self.reader = getattr(op_class, f"read_{name}")
        self.writer = getattr(op_class, f"write_{name}")

    def read(self, draft: Draft, part: Any) -> None:
        self.reader(draft, *part)

    def write(self, op: Operation, out: Writer) -> str:
        text: str = self.writer(op, out)
        return text
