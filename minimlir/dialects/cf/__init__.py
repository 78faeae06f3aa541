"""Unstructured control flow: jumps between the blocks of a region."""

from minimlir.dialects.cf.assertion import Assert
from minimlir.dialects.cf.branches import Br, Branch, CondBr, Edge
from minimlir.dialects.cf.switch import Switch
from minimlir.ir import Dialect

__all__ = ["Assert", "Br", "Branch", "CondBr", "Edge", "Switch"]

DIALECT = Dialect("cf")
