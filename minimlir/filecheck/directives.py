"""From printed IR to FileCheck directives that do not depend on the names of values and aliases."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

_STRING = r'"(?:[^"\\]|\\.)*"'
_SYMBOL = rf"{_STRING}|[\w$.-]+"
_DEFINITION = re.compile(
    rf'\s*(?:[\w.]*(?:func|module)(?: \w+)? @|[\w.]*global\b[^@]*@|".*\bsym_name = )({_SYMBOL})'
)
_FUNCTION = re.compile(rf"\s*[\w.]*func(?: \w+)? @(?:{_SYMBOL})\(")
_ALIAS_DEFINITION = re.compile(r"^([#!][\w$.-]+) = ", re.MULTILINE)
_RESULTS = re.compile(r"\s*%[^=(]*=")
_TOKEN = re.compile(rf"(?P<place>{_STRING}:\d+:\d+)|{_STRING}|(?P<name>[%#!][\w$.-]+)")
# What FileCheck, lit or minimlir-opt would take for their own syntax.
_SPECIAL = re.compile(r"[\[{]{2,}|RUN(?=:)|expected(?=-\w+ *[@{])|(?<=// )-(?=----)")
_ANY_NAME = "[^ ,:]+"


class Directive(NamedTuple):
    """`suffix` follows the prefix, as `-NEXT` does. `symbol` is the one that this line starts to define."""

    suffix: str
    pattern: str
    symbol: str | None = None


class Style(NamedTuple):
    """What FileCheck's flags ask of a pattern."""

    full_lines: bool = False
    keeps_indent: bool = False
    """The pattern starts right after the colon."""

    @property
    def gap(self) -> str:
        return "" if self.keeps_indent else " "


_PLAIN = Style()


def defined_symbol(line: str) -> str | None:
    match = _DEFINITION.match(line)
    return match[1].strip('"') if match else None


def _literal(text: str) -> str:
    return _SPECIAL.sub(lambda match: "{{" + re.escape(match[0]) + "}}", text)


class _Captures:
    """A name is captured where it is first seen, and forgotten where the text is indented less."""

    def __init__(self, aliases: set[str]) -> None:
        self.aliases = aliases
        self.variables: dict[str, str] = {}
        self.taken: set[str] = set()
        self.values: list[tuple[int, str]] = []

    def leave(self, depth: int) -> None:
        while self.values and self.values[-1][0] > depth:
            self.taken.remove(self.variables.pop(self.values.pop()[1]))

    def pattern(self, text: str, depth: int) -> str:
        results = _RESULTS.match(text)
        parts, end, fresh = [], 0, set()
        for token in _TOKEN.finditer(text):
            name = token["name"]
            if not token["place"] and not (name and (name[0] == "%" or name in self.aliases)):
                continue
            parts.append(_literal(text[end : token.start()]))
            end = token.end()
            if token["place"]:
                parts.append("{{.*}}")
            elif name in fresh:
                parts.append(name[0] + "{{" + _ANY_NAME + "}}")  # FileCheck limits references within a line.
            elif name in self.variables:
                parts.append(f"{name[0]}[[{self.variables[name]}]]")
            else:
                is_argument = text.endswith("{") and not (results and end < results.end())
                parts.append(f"{name[0]}[[{self._define(name, depth + is_argument)}:{_ANY_NAME}]]")
                fresh.add(name)
        return "".join([*parts, _literal(text[end:])])

    def _define(self, name: str, depth: int) -> str:
        variable = re.sub(r"\W", "_", name[1:].replace("-", "m"), flags=re.ASCII).upper()
        variable = variable if variable[0].isalpha() else f"V{variable}"
        if name[0] == "%":
            self.values.append((depth, name))
        else:
            variable = f"${variable}"  # It outlives a label under `--enable-var-scope`.
        while variable in self.taken:
            variable += "_"
        self.taken.add(variable)
        self.variables[name] = variable
        return variable


def _checked_lines(output: str, style: Style) -> list[str]:
    """The module that the reader adds, split markers and the comments after labels become empty."""
    lines = [re.sub(r"^(\s*\^.*:)  // .*|^// -----.*", r"\1", line.rstrip()) for line in output.split("\n")]
    if lines.count("module {") == lines.count("}") == 1 and lines.index("}") > lines.index("module {") + 1:
        indent = "" if style.keeps_indent else "  "
        return ["" if line in ("module {", "}") else line.removeprefix(indent) for line in lines]
    return lines


def directives(output: str, style: Style = _PLAIN) -> Iterator[Directive]:
    captures = _Captures(set(_ALIAS_DEFINITION.findall(output)))
    lines = _checked_lines(output, style)
    for previous, line in zip(["", *lines], lines):
        if not line:
            continue
        indent = line[: len(line) - len(line.lstrip())]
        # A label stands out of the ops of its block.
        depth = len(indent) + 2 * line.startswith("^", len(indent))
        captures.leave(depth)
        function, symbol = _FUNCTION.match(line), defined_symbol(line)
        head = function[0] if function else ""
        rest = captures.pattern(line.removeprefix(head), depth)
        if style.full_lines and line.startswith("^", len(indent)):
            rest += "{{.*}}"  # The comment that names the predecessors.
        if not function:
            yield Directive("-NEXT" if previous else "", rest, symbol)
        elif "[[" in rest and style.full_lines:  # A label can hold no variable.
            yield Directive("-NEXT" if previous else "", _literal(head) + rest, symbol)
        elif "[[" in rest:
            yield Directive("-LABEL", _literal(head), symbol)
            yield Directive("-SAME", f"{indent}    {rest}")
        else:
            yield Directive("-LABEL", _literal(head) + rest, symbol)
