"""`--verify-diagnostics`: comparing errors with the `expected-error` comments of the input."""

from __future__ import annotations

import re
from collections.abc import Iterator

from minimlir.ir.errors import IRError
from minimlir.ir.locations import FileLocation, Location, Source

_COMMENT = re.compile(
    r"expected-(error|note|remark|warning)(-re)? *"
    r"(?:@([+-][0-9]{1,9}|above|below|unknown))? *\{\{(.*)\}\}\s*$"
)

_POSIX_CLASSES = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t-\r",
    "upper": "A-Z",
    "xdigit": "0-9A-Fa-f",
}
_ESCAPE_OR_SET = r"\\.|\[(\^?+)(\]?+(?:\[:\w+:\]|[^\]])*+)\]"


def _from_posix(expression: str) -> str:
    """MLIR's expressions are POSIX's: a set may name classes, and a backslash in it is itself."""

    def member(match: re.Match[str]) -> str:
        if match[1] and match[1] not in _POSIX_CLASSES:
            raise re.error(f"there is no character class '{match[1]}'")
        return _POSIX_CLASSES[match[1]] if match[1] else re.escape(match[0])

    def whole(match: re.Match[str]) -> str:
        if match[2] is None:
            return match[0]
        return "[" + match[1] + re.sub(r"\[:(\w+):\]|[^-]", member, match[2]) + "]"

    return re.sub(_ESCAPE_OR_SET, whole, expression)


class _Expectation:
    def __init__(self, match: re.Match[str], line: int | None, written_at: FileLocation) -> None:
        self.severity, self.text, self.line, self.written_at = match[1], match[4], line, written_at
        # Odd parts are regular expressions.
        parts = re.split(r"\{\{(.*?)\}\}(?!\})", self.text) if match[2] else [self.text]
        try:
            self.pattern = re.compile(
                "".join([f"(?:{_from_posix(p)})" if at % 2 else re.escape(p) for at, p in enumerate(parts)])
            )
        except re.error as error:
            raise IRError(f"bad regular expression: {error}", written_at) from None


def _expectations(source: Source) -> Iterator[_Expectation]:
    matches = [_COMMENT.search(line) for line in source.text.split("\n")]
    for index, match in enumerate(matches):
        if match is None:
            continue
        target, place = index, match[3] or "0"
        if place in ("above", "below"):
            while 0 <= target < len(matches) and matches[target]:
                target += 1 if place == "below" else -1
        line = (
            None
            if place == "unknown"
            else target + source.first_line + (0 if place.isalpha() else int(place))
        )
        yield _Expectation(
            match, line, FileLocation(source.file, index + source.first_line, match.start() + 1)
        )


def _with_notes(severity: str, faults: list[IRError]) -> Iterator[tuple[str, str, Location | None]]:
    for fault in faults:
        yield severity, fault.message, fault.location
        yield from [("note", note, location) for location, note in fault.notes]


def mismatches(
    source: Source, warnings: list[IRError], errors: list[IRError], only_expected: bool = False
) -> list[IRError]:
    """What is expected must be produced. A note may go unmentioned; with `only_expected`, anything may."""
    try:
        waiting = list(_expectations(source))
    except IRError as error:
        return [error]
    found = []
    for severity, message, location in [*_with_notes("warning", warnings), *_with_notes("error", errors)]:
        at = location.position if location else None
        for each in waiting:
            if (each.severity, each.line) == (severity, at.line if at else None) and each.pattern.search(
                message
            ):
                waiting.remove(each)
                break
        else:
            if severity != "note" and not only_expected:
                found.append(IRError(f"unexpected {severity}: {message}", location))
    return found + [
        IRError(f'expected {e.severity} "{e.text}" was not produced', e.written_at) for e in waiting
    ]
