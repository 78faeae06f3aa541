"""Which instructions of a rule ran. Unlike lines, they tell apart the conditions of one `and`."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from types import CodeType, FrameType
from typing import Any, Final

from minimlir.declarative.rules import PatternRule
from minimlir.rewrite.rule import Rule

_MAX_INSTRUCTIONS: Final = 3_000_000

Point = tuple[CodeType, int]
"""An instruction, by its offset."""


class Endless(BaseException):
    """A rule has run for too long. It is no `Exception`, so that the rule does not catch it."""


def code_of(rule: Rule[Any]) -> CodeType:
    code: CodeType = rule.function.__code__
    return code


class Tracer:
    """Follows the code in a rule's file; for a built-in rule, that in its folder."""

    def __init__(self, rule: Rule[Any]) -> None:
        file = code_of(rule).co_filename
        self.home = os.path.dirname(file) if rule.function.__module__.startswith("minimlir.") else file
        self.points: set[Point] = set()
        self.instructions = 0
        self._outer: Any = None

    def start(self) -> None:
        self.points, self.instructions, self._outer = set(), 0, sys.gettrace()
        sys._getframe().f_trace_opcodes = True  # Python 3.12 reports no instructions without it.
        sys.settrace(self._enter)

    def stop(self) -> None:
        sys.settrace(self._outer)

    def _enter(self, frame: FrameType, event: str, argument: object) -> Any:
        if not frame.f_code.co_filename.startswith(self.home) or frame.f_code.co_name == "<module>":
            return None
        frame.f_trace_lines, frame.f_trace_opcodes = False, True
        return self._step

    def _step(self, frame: FrameType, event: str, argument: object) -> Any:
        self.points.add((frame.f_code, frame.f_lasti))
        self.instructions += 1
        if self.instructions > _MAX_INSTRUCTIONS:
            raise Endless
        return self._step


def lines_of(rule: Rule[Any]) -> set[int]:
    """The lines of the rule, and of the functions of its file that it names. A pdl pattern has none."""
    if isinstance(rule, PatternRule):
        return set()
    found, names = [code_of(rule)], rule.function.__globals__
    for code in found:
        named = [getattr(names.get(name), "__code__", None) for name in code.co_names]
        for other in (*code.co_consts, *named):
            if isinstance(other, CodeType) and other.co_filename == code.co_filename and other not in found:
                found.append(other)
    return {line for code in found for _, _, line in code.co_lines() if line and line != code.co_firstlineno}


def lines_at(points: set[Point], file: str) -> Iterator[int]:
    for code in {code for code, _ in points if code.co_filename == file}:
        for start, end, line in code.co_lines():
            if line and any((code, offset) in points for offset in range(start, end, 2)):
                yield line
