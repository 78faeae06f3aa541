"""The one exception for IR that cannot be read or is not valid."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from minimlir.ir.locations import Location

Note = tuple["Location | None", str]


class IRError(Exception):
    """A fault in a program. `str()` gives `file:line:col: error: cause`.

    Code that does not know where it is, such as a verifier, leaves `location` to its caller.
    """

    def __init__(self, message: str, location: Location | None = None, notes: Sequence[Note] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.location = location
        self.notes = tuple(notes)

    def __str__(self) -> str:
        lines = [(self.location, f"error: {self.message}"), *[(at, f"note: {n}") for at, n in self.notes]]
        return "\n".join(f"{at.prefix()}{text}" if at else text for at, text in lines)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.message, self.location, self.notes)
