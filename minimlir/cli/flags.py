"""Command lines as LLVM's tools read them: one dash or two, in any order."""

from __future__ import annotations

from collections.abc import Sequence

from minimlir import __version__
from minimlir.passes.base import nearest_hint


class UsageError(Exception):
    """The command was called in a wrong way."""


class Flag:
    """`value` is empty for a switch, `NAME` for a value that must follow, `[NAME]` for an optional one.

    The name `N` stands for a number, and `this|that` for a choice.
    """

    def __init__(self, name: str, value: str, summary: str) -> None:
        self.name, self.value, self.summary = name, value, summary

    @property
    def spelling(self) -> str:
        if len(self.name) == 1:
            return f"-{self.name} {self.value}".rstrip()
        value = (
            f"[={self.value[1:]}" if self.value.startswith("[") else f"={self.value}" if self.value else ""
        )
        return f"--{self.name}{value}"

    def check(self, value: str) -> None:
        kind = self.value.strip("[]")
        if not kind and value.lower() not in ("", "true", "1", "false", "0"):
            raise UsageError(f"'--{self.name}' is true or false, not '{value}'")
        digits = value.removeprefix("-") if kind == "SIZE" else value
        if kind in ("N", "SIZE") and not (digits.isascii() and digits.isdigit() and len(digits) < 20):
            raise UsageError(f"'--{self.name}' needs a number, not '{value}'")
        if "|" in kind and value and value not in kind.split("|"):
            raise UsageError(f"'--{self.name}' is {kind.replace('|', ' or ')}, not '{value}'")


HELP = [Flag("help", "", "Show this text"), Flag("h", "", "Short for --help")]
ABOUT = [*HELP, Flag("version", "", "Show the version")]


class Arguments:
    def __init__(self, flags: Sequence[Flag], words: Sequence[str], skips_unknown: bool = False) -> None:
        self.files: list[str] = []
        self.given: list[tuple[str, str]] = []
        known = {flag.name: flag for flag in flags}
        rest = iter(words)
        for word in rest:
            if word == "--":
                self.files += rest
            elif word == "-" or not word.startswith("-"):
                self.files.append(word)
            else:
                name, has_value, value = word.removeprefix("-").removeprefix("-").partition("=")
                if name not in known and skips_unknown:
                    continue
                if name not in known:
                    from minimlir.passes.upstream import not_implemented

                    if "list-passes" in known and (lacking := not_implemented(name)):
                        raise UsageError(lacking)
                    raise UsageError(
                        f"there is no flag '{word}'{nearest_hint(f'--{name}', [f'--{n}' for n in known])}"
                    )
                if not has_value and known[name].value[:1].isalpha():
                    following = next(rest, None)
                    if following is None:
                        raise UsageError(f"'{word}' needs a value")
                    value = following
                known[name].check(value)
                self.given.append((name, value))
        self.last = dict(self.given)

    def has(self, name: str) -> bool:
        return name in self.last

    @property
    def wants_help(self) -> bool:
        return self.is_on("help") or self.is_on("h")

    def only_file(self, default: str | None = None) -> str:
        files = self.files or ([] if default is None else [default])
        if len(files) != 1:
            raise UsageError(f"expected one input file, found {len(files)}")
        return files[0]

    def values(self, name: str) -> list[str]:
        return [value for each, value in self.given if each == name]

    def value(self, name: str) -> str | None:
        """The last one that was given."""
        return self.last.get(name)

    def is_on(self, name: str, default: bool = False) -> bool:
        value = self.value(name)
        return default if value is None else value.lower() not in ("false", "0")

    def number(self, name: str) -> int | None:
        value = self.value(name)
        return None if value is None else int(value)


def flags_text(title: str, flags: Sequence[Flag]) -> str:
    lines = [f"  {flag.spelling:<{max(46, len(flag.spelling) + 2)}}{flag.summary}" for flag in flags]
    return "\n".join([f"{title}:", *lines])


def about(arguments: Arguments, usage: str, flags: Sequence[Flag]) -> str | None:
    """The text that a flag of `ABOUT` asks for."""
    if arguments.wants_help:
        return f"{usage}\n\n{flags_text('Flags', flags)}"
    return f"minimlir {__version__}" if arguments.is_on("version") else None
