"""The loop that runs Lark's tables."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, Final

from minimlir.ir.errors import IRError
from minimlir.ir.graph import Value
from minimlir.ir.limits import MAX_NESTING
from minimlir.ir.memo import uses_memos
from minimlir.regexes import regex
from minimlir.syntax.draft import UNRESOLVED
from minimlir.syntax.lexer import END, Lexer
from minimlir.syntax.number_lists import read_number_list
from minimlir.syntax.tables import BUILTIN, Reduction, Table, table_for

Actions = dict[str, Callable[..., Any]]

_MAX_STACK: Final = 4 * MAX_NESTING
_BUILTIN: Final = table_for(BUILTIN)
_NESTED: Final = {f"${start}": start for start in _BUILTIN.starts}


def _bracketed(depth: int) -> str:
    inner = f"|{_bracketed(depth - 1)}" if depth else ""
    return rf"<(?:[^<>\n-]++|->?{inner})*+>"


_WHOLE: Final = regex(rf"\w+{_bracketed(2)}").match
_NUMBERS: Final = r"[][0-9 ,.eE+\n\t-]++(?=>)"
_LONG_LIST: Final = 2000  # Characters. A shorter one does not pay for importing `json`.
_DICTIONARY: Final = regex(r'\{\s*(?:\}|(?:[\w$.]+|"[^"\n]*")\s*[=,]|(?:\w+|"[^"\n]*")\s*\})').match
_DESCRIPTIONS: Final = {
    "$VALUE": "a value",
    "$SHAPED_START": "a type",
    "$SCALAR_TYPE": "a type",
    "$BANG_NAME": "a type",
    "$HASH_NAME": "an alias",
    "$DOTTED_NAME": "an attribute",
    "$NAME": "a name",
    "$INTEGER": "an integer",
    "$attribute": "an attribute",
    "$elements": "elements",
    "$BODY": "'<'",
    "$METADATA_END": "'#-}'",
}


def _openers(builtin: Table) -> dict[str, list[str]]:
    """For each token, the symbols of an op's table that it may be the start of."""
    found: dict[str, list[str]] = {"<": ["$BODY"], "{": ["$region"]}
    for start in sorted(builtin.starts, key=lambda start: start == "attribute"):  # The narrower one wins.
        for key in builtin.rows[builtin.starts[start][0]]:
            found.setdefault(key, []).append(f"${start}")
    return found


_OPENERS: Final = _openers(_BUILTIN)


class Run:
    """The stacks of one parse, which pauses where a region opens."""

    def __init__(self, table: Table, start: str) -> None:
        self.table = table
        self.start = start
        first, self.last_state = table.starts[start]
        self.states = [first]
        self.values: list[Any] = []
        self.offsets: list[int] = []
        # The name of each value that was read; its stand-in has the position as its `index`.
        self.names: list[str] = []
        # Each location that was read: itself, its offset, and the position of the last name before it.
        self.locations: list[tuple[Any, int, int]] = []

    def resume(self, region: object) -> None:
        self.states.append(self.table.rows[self.states[-1]]["$region"])
        self.values.append(region)
        self.offsets.append(self.offsets[-1] if self.offsets else 0)


class Machine:
    """A rule with an action yields what that makes of its children; any other, the list of them."""

    def __init__(self, lexer: Lexer) -> None:
        self.lexer = lexer
        self.actions: Actions = {}
        # Types and attributes by their text.
        self.known: dict[str, dict[str, Any]] = {"type": {}, "attribute": {}} if uses_memos() else {}
        self.builtin = _BUILTIN
        self.openers = _OPENERS
        # Where the text of the rule starts whose action is running.
        self.rule_offset = 0

    def extend(self, rules: str) -> None:
        """Reads types and attributes with the further alternatives of these `%extend` rules."""
        self.builtin = table_for(rules)
        self.openers = _openers(self.builtin)

    def run(self, run: Run) -> bool:
        """Reads as far as the table goes. False if it stopped at the `{` of a region."""
        lexer, rows, reductions = self.lexer, run.table.rows, run.table.reductions
        states, values, offsets = run.states, run.values, run.offsets
        while True:
            row = rows[states[-1]]
            symbol = lexer.token
            target = row.get(symbol)
            if target is None:
                symbol = lexer.kind
                target = row.get(symbol)
            if target is None:
                symbol = self._enclosing_symbol(row)
                target = row.get(symbol)
            if target is None:
                if states[-1] == run.last_state:
                    return True
                raise lexer.unexpected(_expectation(run))
            if target < 0:
                self._reduce(run, reductions[~target])
                continue
            if symbol == "$region":
                return False
            if len(states) > _MAX_STACK:
                raise lexer.error(f"this nests more than {MAX_NESTING} levels deep", lexer.start)
            offsets.append(lexer.start)
            if symbol in _NESTED:
                values.append(self.read(_NESTED[symbol]))
                if symbol == "$location":
                    run.locations.append((values[-1], offsets[-1], len(run.names) - 1))
            elif symbol == "$BODY":
                values.append(lexer.take_body())
            elif symbol == "$VALUE":
                values.append(Value(UNRESOLVED, None, len(run.names)))
                run.names.append(lexer.token)
                lexer.advance()
            elif symbol == "[" and len(values) > 1 and values[-2] == "dense" and self._takes_numbers(run):
                target = row["$STRING"]  # Like a string of hex digits, the list is one token.
            else:
                values.append(lexer.token)
                lexer.advance()
            states.append(target)

    def _takes_numbers(self, run: Run) -> bool:
        lexer = self.lexer
        if run.table is not self.builtin or not self.known:
            return False
        if lexer.text.find(">", lexer.start, lexer.start + _LONG_LIST) >= 0:
            return False
        match = re.compile(_NUMBERS).match(lexer.text, lexer.start)
        numbers = None if match is None else read_number_list(match[0])
        if numbers is not None:
            run.values.append(numbers)
            lexer.seek(lexer.start + len(numbers.text))
        return numbers is not None

    def read(self, start: str) -> Any:
        """A type, an attribute or another start rule of the builtin table."""
        lexer, known = self.lexer, self.known.get(start)
        text, offset = "", lexer.start
        if known is not None:
            if lexer.kind == "$SCALAR_TYPE":
                text = lexer.token
            elif lexer.kind == "$SHAPED_START" or lexer.token == "affine_map":
                whole = _WHOLE(lexer.text, offset)
                text = "" if whole is None else whole[0]
            if text in known:
                lexer.seek(offset + len(text))
                return known[text]
        run = Run(self.builtin, start)
        self.run(run)
        if known is not None and lexer.previous_end == offset + len(text):
            known[text] = run.values[0]
        return run.values[0]

    def can_start(self, table: Table, start: str) -> bool:
        """Whether the next token can be the first of this rule."""
        row = table.rows[table.starts[start][0]]
        return self.lexer.token in row or self.lexer.kind in row or self._enclosing_symbol(row) != END

    def _enclosing_symbol(self, row: dict[str, int]) -> str:
        lexer = self.lexer
        for symbol in self.openers.get(lexer.token) or self.openers.get(lexer.kind) or []:
            if symbol in row and not (symbol == "$region" and self._opens_dictionary(row)):
                return symbol
        return END

    def _opens_dictionary(self, row: dict[str, int]) -> bool:
        if "$dictionary" not in row or row["$dictionary"] == row["$region"]:
            return False
        return _DICTIONARY(self.lexer.text, self.lexer.start) is not None

    def _reduce(self, run: Run, rule: Reduction) -> None:
        states, values, offsets, rows = run.states, run.values, run.offsets, run.table.rows
        if rule.passes_through:
            states[-1] = rows[states[-2]][rule.head]
            return
        base = len(values) - rule.length
        children: list[Any] = []
        for position, is_spliced in rule.children:
            if position < 0:
                children.append(None)
            elif not is_spliced:
                children.append(values[base + position])
            elif children:
                children.extend(values[base + position])
            else:
                children = values[base + position]
        offset = offsets[base] if rule.length else self.lexer.start
        value: Any = children
        if rule.inlines and len(children) == 1:
            value = children[0]
        elif rule.name in self.actions:
            value = self.act(rule.name, children, offset)
        elif rule.is_alias:
            children.insert(0, rule.name)
        if not rule.length:
            states.append(rows[states[-1]][rule.head])
            values.append(value)
            offsets.append(offset)
            return
        for _ in range(rule.length - 1):
            states.pop()
            values.pop()
            offsets.pop()
        states[-1], values[-1] = rows[states[-2]][rule.head], value

    def act(self, name: str, children: list[Any], offset: int) -> Any:
        self.rule_offset = offset
        try:
            return self.actions[name](*children)
        except IRError as error:
            if error.location is None:
                error.location = self.lexer.source.location(offset)
            raise


def _expectation(run: Run) -> str:
    row = run.table.rows[run.states[-1]]
    if "affine_map" in row:
        return "an attribute"
    if "$SHAPED_START" in row:
        return "a type"
    if "$NAME" in row:
        row = {key: target for key, target in row.items() if key != "$SCALAR_TYPE"}
    keys = sorted([key for key in row if key[0] != " " and key != END])
    words = [_DESCRIPTIONS.get(key, f"a {key[1:].lower()}") if key[0] == "$" else f"'{key}'" for key in keys]
    words = list(dict.fromkeys(words))
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} or {words[-1]}"
