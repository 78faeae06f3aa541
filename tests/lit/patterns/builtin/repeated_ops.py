"""Ops with the traits that no built-in op has."""

from minimlir.ir import Op, Result, Value, same_as
from minimlir.ir.traits import Idempotent, Involution, Pure


class Unary(Op, traits=[Pure]):
    source: Value
    result = Result(type=same_as("source"))

    syntax = "{source} {attrs} : {source.type}"


class Flip(Unary, name="twice.flip", traits=[Involution]):
    pass


class Sort(Unary, name="twice.sort", traits=[Idempotent]):
    pass


class Meet(Unary, name="twice.meet", traits=[Idempotent]):
    other: Value

    syntax = "{operands} {attrs} : {operands.type}"
