"""Rewrite patterns as IR. `minimlir.declarative` applies and proves them."""

from minimlir.dialects.pdl.handles import (
    ApplyNativeConstraint,
    Attribute,
    Operand,
    Operands,
    Operation,
    Result,
    Results,
    Type,
    Types,
)
from minimlir.dialects.pdl.patterns import ApplyNativeRewrite, Erase, Pattern, Range, Replace, Rewrite
from minimlir.dialects.pdl.types import AttributeType, OperationType, RangeType, TypeType, ValueType
from minimlir.ir import Dialect

__all__ = [
    "ApplyNativeConstraint",
    "ApplyNativeRewrite",
    "Attribute",
    "AttributeType",
    "Erase",
    "Operand",
    "Operands",
    "Operation",
    "OperationType",
    "Pattern",
    "Range",
    "RangeType",
    "Replace",
    "Result",
    "Results",
    "Rewrite",
    "Type",
    "TypeType",
    "Types",
    "ValueType",
]

DIALECT = Dialect("pdl")
