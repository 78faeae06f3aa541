"""Choosing the prefixes of new CHECK lines, and their places among the lines of the test."""

from __future__ import annotations

import re
from bisect import bisect_right

from minimlir.filecheck.directives import Style, defined_symbol, directives
from minimlir.filecheck.run_lines import Output
from minimlir.ir.errors import IRError
from minimlir.reading import SPLIT_MARKER

_SPLIT = re.compile(f"({SPLIT_MARKER}(?!-).*\n?)")
# The start of a line that lies outside its comment. Two slashes in a string begin none.
_CODE = r"""(?:[^"/\n]|/(?!/)|"(?:[^"\\\n]|\\.)*+"?)*+"""


def code_lines(text: str) -> list[str]:
    """The program of a test, without comments and blank lines."""
    return [code.rstrip() for code in re.findall(f"(?m)^{_CODE}", text) if code.strip()]


def with_checks(text: str, outputs: list[Output]) -> str:
    """`text` with new CHECK lines for all prefixes of the `outputs`, in the place of the old ones."""
    prefixes = list(dict.fromkeys([prefix for output in outputs for prefix in output.run.prefixes]))
    text = _without_checks(text if text.endswith("\n") else f"{text}\n", prefixes)
    styles = {prefix: _style(prefix, outputs) for prefix in prefixes}
    # Odd pieces are markers.
    pieces = _SPLIT.split(text)
    parts = [_SPLIT.split(output.text)[::2] for output in outputs]
    if any(len(each) != len(pieces[::2]) for each in parts):
        pieces, parts = [text], [[output.text] for output in outputs]
    for index, texts in enumerate(zip(*parts)):
        own = [Output(output.run, part) for output, part in zip(outputs, texts)]
        pieces[2 * index] = _insert(pieces[2 * index], _by_prefix(own, prefixes), styles)
    text = "".join(pieces)
    # FileCheck refuses a prefix that has no line.
    unused = [prefix for prefix in prefixes if not re.search(_directive([prefix]), text)]
    return text + "".join([f"// {prefix}:{styles[prefix].gap}" + "{{.*}}\n" for prefix in unused])


def _style(prefix: str, outputs: list[Output]) -> Style:
    runs = [output.run for output in outputs if prefix in output.run.prefixes]
    full = [run for run in runs if run.has_flag("match-full-lines")]
    return Style(full_lines=bool(full), keeps_indent=any(run.has_flag("strict-whitespace") for run in full))


def _directive(prefixes: list[str]) -> str:
    kinds = r"-(?:NEXT|SAME|LABEL|DAG|NOT|EMPTY|COUNT-\d+)"
    return rf"//+[ \t]*(?:{'|'.join(map(re.escape, prefixes))})(?:{kinds})?(?:\{{LITERAL\}})?:.*"


def _without_checks(text: str, prefixes: list[str]) -> str:
    def remainder(line: re.Match[str]) -> str:
        kept = line[1].rstrip(" \t")
        return f"{kept}\n" if kept else ""

    return re.sub(rf"(?m)^({_CODE}(?://.*?)??){_directive(prefixes)}\n", remainder, text)


def _by_prefix(outputs: list[Output], prefixes: list[str]) -> dict[str, str]:
    """Each run is checked under one of its prefixes: the most widely shared on which its users agree."""
    users = {prefix: [each for each in outputs if prefix in each.run.prefixes] for prefix in prefixes}
    chosen: dict[str, str] = {}
    waiting = list(outputs)
    for prefix in sorted(prefixes, key=lambda prefix: -len(users[prefix])):
        texts = {each.text.strip("\n") for each in users[prefix]}
        if len(texts) == 1 and all(each in waiting for each in users[prefix]):
            chosen[prefix] = texts.pop()
            waiting = [each for each in waiting if each not in users[prefix]]
    if waiting:
        run = waiting[0].run
        message = f"this command shares the prefix {run.prefixes[0]} with one that prints something else"
        raise IRError(f"{message}: give it one of its own with --check-prefix", run.location)
    return chosen


def _insert(part: str, outputs: dict[str, str], styles: dict[str, Style]) -> str:
    """The checks of a symbol go above its definition, and all others stay with those before them."""
    lines = part.split("\n")
    definitions: dict[str, list[int]] = {}
    for number, line in enumerate(lines):
        if (symbol := defined_symbol(line)) is not None:
            definitions.setdefault(symbol, []).append(number)
    code = (number for number, line in enumerate(lines) if line.strip() and line.lstrip()[:2] != "//")
    start = next(code, len(lines) - 1)
    checks: dict[int, list[str]] = {}
    for prefix, output in outputs.items():
        at, last_symbol = start, -1
        for suffix, pattern, symbol in directives(output, styles[prefix]):
            places = definitions.get(symbol or "", [])
            if (found := bisect_right(places, last_symbol)) < len(places):
                at = last_symbol = places[found]
            align = str.rjust if styles[prefix].keeps_indent else str.ljust
            head = align(f"{prefix}{suffix}:", len(f"{prefix}-LABEL:")) + styles[prefix].gap
            checks.setdefault(_above_expectations(lines, at), []).append(f"// {head}{pattern}")
    return "\n".join([new for number, line in enumerate(lines) for new in [*checks.get(number, []), line]])


def _above_expectations(lines: list[str], number: int) -> int:
    """An `expected-warning @below` must stay next to its line."""
    while number > 0 and re.match(r"\s*//\s*expected-", lines[number - 1]):
        number -= 1
    return number
