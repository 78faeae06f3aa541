"""The generic form gives an atomic kind by its number, and MLIR 22 has numbered them anew."""

from typing import Any

from minimlir.compat.kinds import RENUMBERED_KINDS
from minimlir.compat.record import TODAY, Record
from minimlir.compat.repairs import is_valid
from minimlir.ir import Operation
from minimlir.regexes import regex

_GENERIC_START = regex(r'(?:%[^=]*=\s*)?"')
_FIELDS = {"affine.parallel": "reductions", "memref.atomic_rmw": "kind"}


def renumber_kinds(ops: list[Operation], record: Record) -> None:
    """The file is older if it has an older spelling, or if its kinds fit their types only as they were."""
    text = record.source.text
    numbered = [op for op in ops if op.name in _FIELDS]
    if text:  # Bytecode has none, and always holds the number.
        numbered = [op for op in numbered if _GENERIC_START.match(text, op.origin_offset)]
    is_older = record.release < TODAY
    if not is_older and all(map(is_valid, numbered)):
        return
    before = [op.properties for op in numbered]
    for op in numbered:
        setattr(op, _FIELDS[op.name], _as_meant(getattr(op, _FIELDS[op.name])))
    is_older = is_older or all(map(is_valid, numbered))
    for op, properties in zip(numbered, before):
        if not is_older:
            op.properties = properties
        elif op.properties != properties:
            record.note("the numbers of atomic kinds", "", TODAY - 1, op.origin_offset)


def _as_meant(kinds: Any) -> Any:
    return RENUMBERED_KINDS.get(kinds, kinds) if isinstance(kinds, str) else tuple(map(_as_meant, kinds))
