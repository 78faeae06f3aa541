"""What a pass is."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from minimlir.rewrite.observer import Observer
    from minimlir.rewrite.rule import Rule
    from minimlir.rewrite.ruleset import RuleSet


class PipelineError(ValueError):
    """A pass, an option or a pattern name that does not exist or is spelled wrong."""


class Setting:
    """What all passes of one run share."""

    def __init__(self, observers: Sequence[Observer] = (), extra_patterns: Sequence[Rule[Any]] = ()) -> None:
        self.observers = observers
        self.extra_patterns = extra_patterns
        # The rules that each pass has gathered, for when it runs on the next function.
        self.rule_sets: dict[object, RuleSet] = {}


class Pass:
    """`function` names a callable `(op, setting, **options)`, which is imported when the pass first runs.

    `options` gives, by its name on the command line, the function that reads each option's text.
    """

    def __init__(
        self,
        name: str,
        summary: str,
        function: str | Callable[..., object],
        options: Mapping[str, Callable[[str], object]] | None = None,
    ) -> None:
        self.name = name
        self.summary = summary
        self.function = function
        self.options = options or {}


def boolean(text: str) -> bool:
    if text.lower() not in ("", "true", "1", "false", "0"):
        raise ValueError("expected true or false")
    return text.lower() not in ("false", "0")


def words(text: str) -> list[str]:
    return [word for part in text.split(",") if (word := part.strip(" '\""))]


def one_of(*choices: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text not in choices:
            raise ValueError(f"expected one of {', '.join(choices)}")
        return text

    return read


def is_cpp_name(word: str) -> bool:
    """mlir-opt names its patterns after their classes. Here such a name matches nothing."""
    return "::" in word or word[:1].isupper()


def nearest_hint(word: str, known: Sequence[str]) -> str:
    from difflib import get_close_matches

    return "".join([f"; did you mean '{match}'?" for match in get_close_matches(word, known, 1, 0.75)])
