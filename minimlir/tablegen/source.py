"""The Python text of a plug-in, and the names in it."""

from __future__ import annotations

import ast
import builtins
import json
import keyword
import re
import textwrap
from collections.abc import Container, Iterable, Sequence

from minimlir import ir
from minimlir.ir import codecs, constraints, traits, types
from minimlir.syntax import codecs as syntax_codecs

WIDTH = 110

_EXPORTS: dict[str, list[str]] = {
    "collections.abc": ["Sequence"],
    "typing": ["Literal"],
    "minimlir.ir": list(ir.__all__),
    **{
        module.__name__: [name for name in vars(module) if name[0].isupper() and name not in ir.__all__]
        for module in (codecs, traits, types, syntax_codecs, constraints)
    },
}
_HOMES = {name: module for module, names in reversed(_EXPORTS.items()) for name in names}
_HOMES["is_a"] = constraints.__name__


class Source:
    def __init__(self) -> None:
        self.blocks: list[str] = []
        self.taken = {*_HOMES, *dir(builtins)}

    def name(self, wanted: str, prefix: str = "") -> str:
        """A name for the top level that nothing else has."""
        wanted = re.sub(r"\W", "_", wanted)
        is_usable = wanted not in self.taken and wanted[:1].isalpha()
        name = unused(wanted if is_usable else prefix + wanted, self.taken)
        self.taken.add(name)
        return name

    def add(self, block: str) -> None:
        self.blocks.append(block)

    def text(self, header: str) -> str:
        body = ""
        for previous, block in zip(["class", *self.blocks], self.blocks):
            body += "\n\n" if "class" in (previous[:5], block[:5]) else ""
            body += f"{block}\n"
        used = {node.id for node in ast.walk(ast.parse(body)) if isinstance(node, ast.Name)}
        lines: list[str] = []
        for module in sorted(_EXPORTS, key=lambda module: (module.startswith("minimlir"), module)):
            names = sorted([name for name in used if _HOMES.get(name) == module], key=_import_order)
            if module == "minimlir.ir" and lines:
                lines.append("")
            if names:
                line = f"from {module} import {', '.join(names)}"
                lines.append(line if len(line) <= WIDTH else call(f"from {module} import ", names))
        return "\n".join([header, "", *lines, body[1:]])


def _import_order(name: str) -> tuple[bool, bool, str]:
    return (
        not name.isupper(),
        name[0].islower(),
        re.sub(r"\d+", lambda number: number[0].zfill(4), name.lower()),
    )


def unused(name: str, taken: Container[str]) -> str:
    while name in taken or keyword.iskeyword(name):
        name += "_"
    return name


def snake_case(name: str) -> str:
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|\W", "_", name)
    return re.sub("_+", "_", words).lower().lstrip("_")


def quoted(text: str) -> str:
    return json.dumps(text)


def listed(words: Iterable[str]) -> str:
    return f"[{', '.join(map(quoted, words))}]"


def call(head: str, arguments: Sequence[str], indent: str = "", tail: str = "") -> str:
    """`head(arguments)`, on one line if it fits."""
    line = f"{indent}{head}({', '.join(arguments)}){tail}"
    if len(line) <= WIDTH:
        return line
    lines = [part for argument in arguments for part in _broken(f"{argument},", f"{indent}    ")]
    return "\n".join([f"{indent}{head}(", *lines, f"{indent}){tail}"])


def _broken(code: str, indent: str) -> list[str]:
    """Code that stands in brackets may break at any space outside a string."""
    lines = [indent]
    for word in re.findall(r'(?:"(?:[^"\\]|\\.)*"|\S)+', code):
        if lines[-1].strip() and len(lines[-1]) + len(word) >= WIDTH:
            lines.append(f"{indent}    ")
        lines[-1] += f" {word}" if lines[-1].strip() else word
    return lines


def class_text(head: str, summary: str, remarks: Sequence[str], *groups: Sequence[str]) -> str:
    """`remarks` say what was not translated."""
    sentence = " ".join(summary.replace("\\", "/").replace('"', "'").split()).rstrip(".")
    doc = f'"""{sentence[0].upper()}{sentence[1:]}."""'
    comments = [line for each in remarks for line in _wrapped(each, "    # ")]
    parts = [_wrapped(doc, "    "), comments, *groups]
    return "\n\n".join([f"{head}\n" * (part is parts[0]) + "\n".join(part) for part in parts if part])


def _wrapped(text: str, indent: str) -> list[str]:
    return textwrap.wrap(text, WIDTH, initial_indent=indent, subsequent_indent=indent, break_long_words=False)


def syntax_lines(syntax: str) -> list[str]:
    line = f"    syntax = {quoted(syntax)}"
    if len(line) <= WIDTH:
        return [line]
    parts = textwrap.wrap(syntax, 96, drop_whitespace=False, break_long_words=False, break_on_hyphens=False)
    return ["    syntax = (", *[f"        {quoted(part)}" for part in parts], "    )"]
