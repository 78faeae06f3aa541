"""An op's syntax string, from which its Lark rule, its reader and its printer follow.

`docs/dialects.md` describes the language.
"""

from __future__ import annotations

from typing import Any, Final

from minimlir.ir.fields import (
    ONE,
    MixedField,
    OperandField,
    PropertyField,
    RegionField,
    SuccessorField,
    ValueField,
)
from minimlir.ir.graph import Operation
from minimlir.ir.schema import Schema
from minimlir.regexes import regex
from minimlir.syntax.draft import Draft
from minimlir.syntax.pieces import (
    AllOperandsPiece,
    AllTypesPiece,
    AnyOrder,
    AttributesPiece,
    ClausePiece,
    Group,
    LiteralPiece,
    MixedPiece,
    OperandPiece,
    Piece,
    PropertyPiece,
    RegionPiece,
    StrippedTypePiece,
    SuccessorPiece,
    TypePiece,
    write_pieces,
)
from minimlir.syntax.writer import Writer

syntax_parts: Final = regex(
    r"(\s*)(?:\{(\w+)(\.type)?(?::(\w+))?(?:\(([\w, ]*)\))?\}|(\{[?*]|[?*]\}|\{\{|\}\}|->|\w+|\S))"
).findall


class SyntaxStringError(Exception):
    """A mistake in the declaration of a syntax string."""


class Template:
    def __init__(self, schema: Schema, syntax: str) -> None:
        self.schema = schema
        # The properties that `{attrs}` leaves out, as the syntax has a place for them.
        self.placed: set[str] = set()
        # All but literals and groups: each has one child in the parse.
        self.readers: list[Piece] = []
        is_glued = syntax.startswith(("(", "[", "<", "{?(", "`"))
        self.pieces = self._parse(syntax.removeprefix("`") if is_glued else " " + syntax)
        # The Lark rules of the op's text after its name; the first is `start`.
        self.rules = self._rules()

    def _rules(self) -> str:
        body = " ".join([piece.expansion() for piece in self.pieces])
        extra = [piece.rule() for piece in self.readers]
        return "\n".join([f"start: {body} [location]", *dict.fromkeys(extra), self.schema.op_class.grammar])

    def read(self, draft: Draft, parts: list[Any]) -> None:
        for position, piece in enumerate(self.readers):
            part = parts[position]
            if part is None:
                piece.read_absent(draft)
            else:
                piece.read(draft, part)

    def write(self, op: Operation, out: Writer) -> str:
        return write_pieces(self.pieces, op, out)

    def _parse(self, syntax: str) -> list[Piece]:
        open_groups: list[list[Piece]] = [[]]
        # For each open group: its bracket, whether a space precedes it, and the number of readers before it.
        openers: list[tuple[str, bool, int]] = []
        for space, name, of_type, style, covered, literal in syntax_parts(syntax):
            piece: Piece
            spaced = bool(space)
            if literal in ("{?", "{*"):
                open_groups.append([])
                openers.append((literal, spaced, len(self.readers)))
                continue
            if literal == "^" and openers and open_groups[-1]:
                open_groups[-1][-1].is_anchor = True
                continue
            if openers and literal == f"{openers[-1][0][1]}}}":
                opener, spaced, first = openers.pop()
                pieces = open_groups.pop()
                piece = self._group(pieces) if opener == "{?" else self._any_order(pieces, first)
            elif literal in ("{", "}", "?}", "*}"):
                raise self.error(f"a stray '{literal}'; a literal brace is doubled")
            elif literal:
                piece = LiteralPiece(literal[0] if literal in ("{{", "}}") else literal)
            else:
                piece = self._placeholder(name, bool(of_type), style, covered.replace(",", " ").split())
                self.readers.append(piece)
            piece.spaced = spaced
            open_groups[-1].append(piece)
        if openers:
            raise self.error(f"a '{openers[-1][0]}' is not closed")
        return open_groups[0]

    def _group(self, pieces: list[Piece]) -> Group:
        fields = [piece for piece in pieces if not isinstance(piece, LiteralPiece)]
        if not fields:
            raise self.error("an optional group needs a field")
        anchor = ([piece for piece in fields if piece.is_anchor] or fields)[0]
        if anchor is pieces[0] or not anchor.is_list:
            anchor.may_be_absent = False
        return Group(pieces, anchor)

    def _any_order(self, pieces: list[Piece], first_reader: int) -> Piece:
        groups = [piece for piece in pieces if isinstance(piece, Group)]
        if not groups or len(groups) < len(pieces):
            raise self.error("only optional groups may stand between '{*' and '*}'")
        self.readers[first_reader:] = [AnyOrder(f"any_order_{first_reader}", groups)]
        return self.readers[-1]

    def _placeholder(self, name: str, of_type: bool, style: str, covered: list[str]) -> Piece:
        schema = self.schema
        for other in covered:
            if other not in schema.fields:
                raise self.error(f"there is no field '{other}'")
        for other in [name, *covered]:
            found = schema.fields.get(other)
            self.placed.add(found.static.name if isinstance(found, MixedField) else other)
        field = schema.fields.get(name)
        if name == "operands" and not of_type and not style:
            return AllOperandsPiece(schema)
        if of_type and name in ("operands", "results") and style in ("", "result"):
            return AllTypesPiece(schema, name == "results", style == "result")
        if of_type:
            if not isinstance(field, ValueField) or style not in ("", "result", "stripped"):
                raise self.error(f"'{name}' is no operand or result, or has no style '{style}'")
            if style != "stripped":
                return TypePiece(field, style == "result")
            if field.arity != ONE or not hasattr(field.kind, "parameters_text"):
                raise self.error(f"only one value of a declared type can be stripped, which '{name}' is not")
            return StrippedTypePiece(field)
        if name == "attrs" and style in ("", "keyword"):
            return AttributesPiece(self.placed, style == "keyword")
        if style:
            raise self.error(f"'{name}' has no style '{style}'")
        if hasattr(schema.op_class, f"read_{name}") and hasattr(schema.op_class, f"write_{name}"):
            return ClausePiece(name, schema.op_class)
        if isinstance(field, MixedField):
            return MixedPiece(field)
        if isinstance(field, OperandField):
            return OperandPiece(field)
        if isinstance(field, PropertyField):
            return PropertyPiece(field)
        if isinstance(field, RegionField):
            return RegionPiece(field)
        if isinstance(field, SuccessorField):
            return SuccessorPiece(field)
        raise self.error(f"'{name}' is neither a field nor a clause with read_{name} and write_{name}")

    def error(self, cause: str) -> SyntaxStringError:
        return SyntaxStringError(f"the syntax of '{self.schema.name}' is wrong: {cause}")


def template_of(schema: Schema) -> Template | None:
    if schema.template is None and schema.op_class.syntax is not None:
        schema.template = Template(schema, schema.op_class.syntax)
    found: Template | None = schema.template
    return found
