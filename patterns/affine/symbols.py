"""Keeping the users of a value valid when it becomes a dimension.

An `affine.apply` takes any value for a symbol, except one that is a dimension and no symbol.
"""

from minimlir.dialects.affine import Apply, is_dimension, is_symbol
from minimlir.ir import Operation, Value
from minimlir.rewrite import DONE, Done, Rewriter

from .compose import spell_out
from .inputs import canonical


def is_only_dimension(value: Value) -> bool:
    return not is_symbol(value) and is_dimension(value)


def replace_and_demote(rw: Rewriter, op: Operation, value: Value) -> Done:
    """Each apply that follows from the new value takes as dimensions the symbols that have become ones."""
    rw.replace(op, [value])
    pending, seen = [value], set[Apply]()
    while pending:
        current = pending.pop()
        users = current.users if is_only_dimension(current) else ()
        for user in [each for each in dict.fromkeys(users) if isinstance(each, Apply)]:
            if any(map(is_only_dimension, user.operands[user.map.num_dims :])):
                pending.append(_demoted(rw, user))
            elif user not in seen:
                pending.append(user.result)
            seen.add(user)
    return DONE


def _demoted(rw: Rewriter, op: Apply) -> Value:
    map, inputs = canonical(op.map, op.operands)
    rw.insert_before(op)
    new = rw.insert(Apply(map, inputs)).result if map.is_semi_affine else rw.value(spell_out(rw, map, inputs))
    rw.replace(op, [new])
    return new
