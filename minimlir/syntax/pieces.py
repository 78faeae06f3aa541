"""The parts of a syntax string. Each knows its Lark expansion, and how to read and write itself."""

from __future__ import annotations

from typing import Any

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
    """Written if its anchor, the first piece that is no literal, writes anything."""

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
