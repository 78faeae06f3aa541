"""The check that stops a program."""

from minimlir.ir import I1, Op, Value, operand, prop
from minimlir.ir.codecs import STRING
from minimlir.ir.traits import MayAbort, Writes


class Assert(Op, name="cf.assert", traits=[MayAbort, Writes]):
    """Aborts with a message unless the condition holds."""

    condition: Value = operand(type=I1)
    message: str = prop(STRING, key="msg")

    syntax = "{condition}, {message} {attrs}"
