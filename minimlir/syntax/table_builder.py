"""Has Lark turn rules into LALR tables, and reduces those to plain data."""

from __future__ import annotations

import hashlib
import marshal
import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from minimlir.syntax.grammar_files import FOLDER, read_grammar
from minimlir.syntax.lexer import TOKEN_PATTERNS
from minimlir.syntax.template import SyntaxStringError

NESTED = ("type", "attribute", "dictionary", "location", "elements")
"""The start rules of the builtin table. Each is one token to every other table."""

_SYMBOL = re.compile(r'"(?:[^"\\]|\\.)*"|->\s*\w+|\w+')
_DEFINITION = re.compile(r"^[ \t]*[!?]*(\w+)[ \t]*:", re.MULTILINE)
_EXTENSION = re.compile(r"^%extend (\w+): (.*)", re.MULTILINE)
_COMMENT = re.compile(r"^\s*//.*", re.MULTILINE)
_DECLARED = "TOKEN__"
_SEAL_SIZE = hashlib.sha256().digest_size


def build_table(rules: str) -> bytes:
    """The marshalled table of `rules`, from the user's cache if it is there.

    Rules without a `start` extend the builtin table.
    """
    starts = ("start",) if "start" in _definitions(rules) else NESTED
    grammar, tokens = _complete(rules, starts)
    digest = hashlib.sha256(grammar.encode() + Path(__file__).read_bytes()).hexdigest()
    folder = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    path = Path(folder, "minimlir", digest[:32])
    with suppress(OSError):
        stored = path.read_bytes()
        if stored == _sealed(digest, stored[_SEAL_SIZE:]):
            return stored[_SEAL_SIZE:]
    table = marshal.dumps(_compile(grammar, tokens, starts))
    with suppress(OSError):  # A read-only home only costs time.
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
            file.write(_sealed(digest, table))
        os.replace(file.name, path)
    return table


def _sealed(digest: str, table: bytes) -> bytes:
    """With a checksum in front, by which a damaged cache file is known and built again."""
    return hashlib.sha256(digest.encode() + table).digest() + table


def _definitions(text: str) -> dict[str, str]:
    text = _COMMENT.sub("", text)
    heads = list(_DEFINITION.finditer(text))
    ends = [head.start() for head in heads[1:]] + [len(text)]
    return {head[1]: text[head.start() : end].strip() for head, end in zip(heads, ends)}


@cache
def _shared_rules() -> dict[str, str]:
    ops = sorted(f"ops/{path.stem}" for path in Path(FOLDER, "ops").glob("*.lark"))
    return _definitions("\n".join(map(read_grammar, ["common", "builtin", "structure", *ops])))


def _complete(rules: str, starts: Sequence[str]) -> tuple[str, dict[str, str]]:
    """A grammar with all that `starts` reach, and the table's name for each terminal that it declares."""
    known = _shared_rules() | _definitions(_EXTENSION.sub("", rules))
    for name, alternative in _EXTENSION.findall(rules):
        known[name] += f"\n| {alternative}"
    whole = {*TOKEN_PATTERNS, "BODY", "region", *[name for name in NESTED if name not in starts]}
    tokens: dict[str, str] = {}
    reached = list(starts)

    def rename(match: re.Match[str]) -> str:
        name = match[0]
        if name in whole:
            tokens[f"{_DECLARED}{name.upper()}"] = f"${name}"
            return f"{_DECLARED}{name.upper()}"
        if name in known and name not in reached:
            reached.append(name)
        return name

    lines = [_SYMBOL.sub(rename, known[name]) for name in reached]
    return "\n".join([*lines, f"%declare {' '.join(tokens)}" if tokens else ""]), tokens


def _compile(grammar: str, tokens: dict[str, str], starts: Sequence[str]) -> tuple[Any, ...]:
    """A row maps a symbol to the next state, or to the complement of the number of a rule to reduce."""
    from lark import Lark, LarkError
    from lark.parsers.lalr_analysis import Shift

    try:
        lark = Lark(grammar, parser="lalr", lexer="basic", start=list(starts))
    except LarkError as error:
        raise SyntaxStringError(_cause(str(error))) from None
    table = lark.parse_interactive("", starts[0]).parser_state.parse_conf.parse_table
    keys = {terminal.name: terminal.pattern.value for terminal in lark.terminals} | tokens | {"$END": "$END"}
    numbers = {rule: number for number, rule in enumerate(lark.rules)}
    rows = [
        {
            keys.get(symbol, f" {symbol}"): target if action is Shift else ~numbers[target]
            for symbol, (action, target) in table.states[state].items()
        }
        for state in range(len(table.states))
    ]
    ends = {str(start): (table.start_states[start], table.end_states[start]) for start in starts}
    return rows, [_reduction(rule) for rule in lark.rules], ends


def _cause(complaint: str) -> str:
    """Lark's complaint in the terms of a syntax string."""
    if "Reduce/Reduce" in complaint or "Rules defined twice" in complaint:
        return "two of its optional parts or clauses can start alike; put a literal in front of one"
    missing = re.match(r"Rule '(\w+)' used but not defined", complaint)
    return (
        f"the class's `grammar` has no rule '{missing[1]}'" if missing else complaint.replace(_DECLARED, "")
    )


def _reduction(rule: Any) -> tuple[Any, ...]:
    name = str(rule.origin.name)
    inlines = rule.options.expand1 and not rule.alias
    return (
        f" {name}",
        len(rule.expansion),
        list(_children(rule)),
        str(rule.alias or name),
        bool(rule.alias),
        inlines,
    )


def _children(rule: Any) -> Iterator[tuple[int, bool]]:
    """Where each child comes from, or -1 for a missing `[x]`, and whether it is a list to splice in."""
    symbols = iter(enumerate(rule.expansion))
    for is_missing in rule.options.empty_indices or [False] * len(rule.expansion):
        if is_missing:
            yield -1, False
            continue
        position, symbol = next(symbols)
        if not symbol.is_term:
            yield position, symbol.name.startswith("_")
        elif rule.options.keep_all_tokens or not symbol.filter_out:
            yield position, False
