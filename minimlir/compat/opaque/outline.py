"""What the tokens of an opaque op use and define."""

from collections.abc import Container

from minimlir.compat.opaque.extent import REGION, RESULTS, WANTS_MORE, Token
from minimlir.compat.opaque.text import Hole
from minimlir.ir import I8, Location, TensorType
from minimlir.ir.elements import ResourceAttr
from minimlir.ir.interned import Spelled
from minimlir.regexes import regex
from minimlir.syntax.aliases_in_text import aliased
from minimlir.syntax.literals import read_string
from minimlir.syntax.statements import StatementReader

# `private @f(%a: i32)` or `@f()`: the head of something like a function, even if it has no body.
_SIGNATURE = regex(r'\s*(?:\w+\s+){0,3}@(?:[\w$.]+|"[^"]*")\s*\(\s*(?:\)|(?:\w+\s+)?%[\w$.-]+\s*:)')
_ALIAS_KINDS = ("$HASH_NAME", "$BANG_NAME")


class Outline:
    """A value's name is a use if it is `visible`, or if the op has no place to define it."""

    def __init__(
        self, reader: StatementReader, tokens: list[Token], start: int, visible: Container[str], indent: int
    ) -> None:
        self.reader = reader
        self.text = reader.lexer.text
        self.visible = visible
        self.indent = indent
        self.is_function = _SIGNATURE.match(self.text, start) is not None
        self.may_define = self.is_function or any(token.is_in_body for token in tokens)
        self.parts: list[str | Hole | Spelled] = []
        self.operands: list[str] = []
        self.successors: list[str] = []
        self.regions: list[Token] = []
        self.locals: dict[str, int] = {}
        # The locals that might as well be uses of a value whose definition is further down.
        self.doubts: list[str] = []
        # Whether all locals can be arguments of the one region that follows them.
        self.locals_lead = True
        self.location: Location | None = None
        self.location_offset = 0
        # The same text means the same anywhere. A symbol may start a signature, and `#0` be an alias or not.
        self.is_self_contained = not self.may_define and not any(
            token.kind == "$SYMBOL" or (token.kind in _ALIAS_KINDS and not token.text[1].isalpha())
            for token in tokens
        )
        self._read(tokens, start)

    @property
    def can_open_regions(self) -> bool:
        return not self.locals or (self.locals_lead and len(self.regions) == 1)

    def _read(self, tokens: list[Token], end: int) -> None:
        for position, token in enumerate(tokens):
            if token.start < end:
                continue
            gap, following = self._gap(end, token.start), tokens[position + 1 : position + 3]
            opener = token.text + following[0].text if following else ""
            if opener in ("loc(", "distinct["):
                attribute, end = self._attribute(token)
                is_wanted = position > 0 and tokens[position - 1].text in WANTS_MORE
                if isinstance(attribute, Location) and end == tokens[-1].end and not is_wanted:
                    self.location, self.location_offset = attribute, token.start
                else:  # Without aliases a location needs no definitions at the end of the file.
                    self.parts += [gap, str(attribute) if isinstance(attribute, Location) else attribute]
                continue
            if opener == "dense_resource<" and following[1:]:
                key = following[1].text
                self.parts.append(
                    ResourceAttr(TensorType((), I8), read_string(key) if key[0] == '"' else key)
                )
            self.parts.append(gap)
            self._add(token)
            end = token.end

    def _gap(self, start: int, end: int) -> str:
        """Comments go, and a further line keeps its indentation relative to the first."""
        _, has_break, margin = self.text[start:end].rpartition("\n")
        return f"\n{margin.expandtabs(2)[self.indent :]}" if has_break else margin

    def _attribute(self, token: Token) -> tuple[Spelled, int]:
        self.reader.lexer.seek(token.start)
        return self.reader.machine.read("attribute"), self.reader.lexer.previous_end

    def _add(self, token: Token) -> None:
        if token.is_in_body and token.kind != REGION:
            self.locals_lead = False
        if token.kind == "$VALUE":
            self._add_value(token)
        elif token.kind == REGION:
            self.parts.append(Hole("region", len(self.regions)))
            self.regions.append(token)
        elif token.kind == "$LABEL" and not token.is_in_body:
            self.parts.append(Hole("successor", len(self.successors)))
            self.successors.append(token.text)
        elif self._is_alias(token):
            self.parts.append(aliased(token.text, self._attribute_or_type(token)))
        else:
            self.parts.append(token.text)

    def _is_alias(self, token: Token) -> bool:
        if token.kind not in _ALIAS_KINDS or "." in token.text:
            return False
        is_defined = token.text in self.reader.definitions.aliases
        return (is_defined or token.text[1].isalpha()) and not self.text.startswith("<", token.end)

    def _attribute_or_type(self, token: Token) -> Spelled:
        found: Spelled | None = self.reader.definitions.aliases.get(token.text)
        if found is None:
            raise self.reader.lexer.error(f"the alias '{token.text}' is not defined", token.start)
        return found

    def _add_value(self, token: Token) -> None:
        group, sign, number = token.text.partition("#")
        name = group.rstrip()
        if name in self.visible or not self.may_define:
            self.parts.append(Hole("operand", len(self.operands)))
            self.operands.append(token.text)
            return
        if name not in self.locals and not RESULTS.match(self.text, token.start):
            self.doubts.append(name)
        self.locals_lead &= not self.regions and not sign
        self.parts += [Hole("local", self.locals.setdefault(name, len(self.locals))), sign + number]
