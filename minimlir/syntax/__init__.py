"""Text to IR and back. Dialects need only what is here to write irregular syntax."""

from minimlir.syntax.draft import Draft, set_types
from minimlir.syntax.writer import Writer

__all__ = ["Draft", "Writer", "set_types"]
