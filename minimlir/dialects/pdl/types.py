"""The types of handles: each stands for a part of the IR that a pattern matches or builds."""

from typing import Any

from minimlir.ir import Constraint, IRError, Type
from minimlir.ir.interned import Show


class AttributeType(Type, name="pdl.attribute"):
    """A handle to an attribute."""


class OperationType(Type, name="pdl.operation"):
    """A handle to an op."""


class TypeType(Type, name="pdl.type"):
    """A handle to a type."""


class ValueType(Type, name="pdl.value"):
    """A handle to a value."""


ATTRIBUTE, OPERATION, TYPE, VALUE = AttributeType(), OperationType(), TypeType(), ValueType()
_SINGLES: dict[str, Type] = {"attribute": ATTRIBUTE, "operation": OPERATION, "type": TYPE, "value": VALUE}


class RangeType(Type, name="pdl.range"):
    """A handle to a list."""

    element: Type

    syntax = "<{pdl_element(element)}>"
    grammar = "pdl_element: NAME"

    @classmethod
    def read_pdl_element(cls, fields: dict[str, Any], word: str) -> None:
        if word not in _SINGLES:
            raise IRError(f"expected one of {', '.join(_SINGLES)}, found '{word}'")
        fields["element"] = _SINGLES[word]

    def write_pdl_element(self, show: Show) -> str:
        return str(self.element).removeprefix("!pdl.")

    def verify(self) -> None:
        if self.element not in _SINGLES.values():
            raise IRError(f"cannot have elements of type '{self.element}'")


TYPES, VALUES = RangeType(TYPE), RangeType(VALUE)


def element_of_range(type: Type) -> Type:
    """A type that is no range is its own element."""
    return type.element if isinstance(type, RangeType) else type


def one_of(*types: Type) -> Constraint:
    return Constraint(" or ".join(map(str, types)), types.__contains__)


HANDLE = Constraint("a handle of the pdl dialect", lambda type: element_of_range(type) in _SINGLES.values())
