"""Canonicalizing an xDSL module with minimlir. The generic form carries the IR both ways.

pip install xdsl && python examples/with_xdsl.py examples/reshape.mlir
"""

import sys
from io import StringIO
from pathlib import Path

from xdsl.context import Context
from xdsl.dialects import get_all_dialects
from xdsl.dialects.builtin import ModuleOp
from xdsl.parser import Parser
from xdsl.printer import Printer

import minimlir


def canonicalized(context: Context, theirs: ModuleOp) -> ModuleOp:
    generic = StringIO()
    Printer(generic, print_generic_format=True).print_op(theirs)
    ours = minimlir.parse(generic.getvalue())
    minimlir.canonicalize(ours)
    return Parser(context, minimlir.to_text(ours, generic=True)).parse_module()


if __name__ == "__main__":
    context = Context()
    for name, load in get_all_dialects().items():
        context.register_dialect(name, load)
    module = Parser(context, Path(sys.argv[1]).read_text(encoding="utf-8")).parse_module()
    print(canonicalized(context, module))
