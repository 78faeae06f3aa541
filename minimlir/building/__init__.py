"""Writing IR from Python. Inside a `with` block, each op that is constructed is inserted and located."""

from minimlir.building.insertion import InsertionPoint, located
from minimlir.building.regions import affine_for, body_of, else_, for_, function, if_, new_module

__all__ = [
    "InsertionPoint",
    "affine_for",
    "body_of",
    "else_",
    "for_",
    "function",
    "if_",
    "located",
    "new_module",
]
