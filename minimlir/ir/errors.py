"""The one exception for IR that cannot be read or is not valid."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from minimlir.ir.locations import Location

Note = tuple["Location | None", str]

# Control characters but for tab and newline, and those that reorder the text around them.
_CONTROLS = [*range(9), *range(11, 32), *range(127, 160), *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_ESCAPES = {code: "".join([f"\\{byte:02X}" for byte in chr(code).encode()]) for code in _CONTROLS}


def printable(text: str) -> str:
    """Input must not steer a terminal, so control characters are spelled as in MLIR's strings."""
    return text.translate(_ESCAPES)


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
        return printable("\n".join(f"{at.prefix()}{text}" if at else text for at, text in lines))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.message, self.location, self.notes)
