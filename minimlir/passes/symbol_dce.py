"""Erasing the symbols that can be reached neither from outside nor through a chain of references."""

from __future__ import annotations

from minimlir.analysis.symbol_uses import SymbolUses, is_hidden
from minimlir.ir.errors import IRError
from minimlir.ir.graph import Operation
from minimlir.ir.limits import deep_recursion
from minimlir.ir.traits import SymbolTable
from minimlir.passes.base import Setting
from minimlir.passes.direct import apply_in_order
from minimlir.rewrite import DONE, Done, Rewriter, pattern
from minimlir.rewrite.report import Report


@pattern(labels=["symbol-dce"])
def dead_symbol(op: Operation, rw: Rewriter) -> Done:
    """Nothing can get at a hidden symbol that only other such symbols refer to."""
    rw.erase(op)
    return DONE


def _is_discardable(op: Operation, root: Operation) -> bool:
    parent = op.parent_op
    return parent is not None and parent.info.has(SymbolTable) and is_hidden(op, root) and not op.is_used


def run(root: Operation, setting: Setting) -> Report:
    if not root.info.has(SymbolTable):
        raise IRError(f"symbol-dce needs a symbol table such as a module, not '{root.name}'", root.location)
    uses, live, pending = SymbolUses(), {root}, [root]
    with deep_recursion:
        while pending:
            op = pending.pop()
            inside = [each for region in op.regions for block in region.blocks for each in block.ops]
            needed = [each for each in inside if not _is_discardable(each, root)]
            for each in needed if op is root else [*needed, *uses.used_by(op)]:
                if each not in live and root.contains(each):
                    live.add(each)
                    pending.append(each)
        dead = [op for op in root.walk() if op not in live and _is_discardable(op, root)]
    return apply_in_order(root, setting, [(dead_symbol, op) for op in reversed(dead)])
