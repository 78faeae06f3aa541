"""How each op is compiled. These mirror `interpreter/ops`, and must give the same bits."""

from minimlir.semantics.interpreter.compiled.ops import affine, control, linalg

__all__ = ["affine", "control", "linalg"]
