"""Vectors. A scalable axis is as long as its size times the machine's `vscale`."""

from minimlir.semantics.interpreter.ops.vector import access, layout, printing, reductions

__all__ = ["access", "layout", "printing", "reductions"]
