"""The printing functions of mlir-runner's libraries, for programs that declare and call them."""

import re
from collections.abc import Sequence
from math import prod

from minimlir.ir import IntegerType, Type
from minimlir.semantics.interpreter.machine import Machine
from minimlir.semantics.interpreter.memory import MemRef
from minimlir.semantics.interpreter.ops.vector.printing import printed
from minimlir.semantics.interpreter.values import Array, Datum
from minimlir.semantics.interpreter.world import World

_PUNCTUATION = {"@printNewline": "\n", "@printComma": ", ", "@printOpen": "( ", "@printClose": " )"}
_NUMBER = re.compile(r"@print(I64|U64|F16|BF16|F32|F64)")
_MEMREF = re.compile(r"@printMemref(I16|I32|I64|Ind|F16|BF16|F32|F64)")


class Runtime(World):
    def event(
        self,
        run: Machine,
        name: str,
        operands: Sequence[Datum],
        types: Sequence[Type],
        results: Sequence[Type],
    ) -> list[Datum]:
        match [*operands, *results]:
            case [] if name in _PUNCTUATION:
                self.write(_PUNCTUATION[name])
            case [int() | float() as number] if _NUMBER.fullmatch(name):
                self.write(printed(number, IntegerType(64, "u") if name == "@printU64" else types[0]))
            case [MemRef() as view] if _MEMREF.fullmatch(name):
                run.compute(prod(view.shape))
                self.write(_memref_text(view))
            case _:
                return super().event(run, name, operands, types, results)
        return []


def _memref_text(view: MemRef) -> str:
    """There is no address to print."""
    layout = f"offset = {view.offset} sizes = {list(view.shape)} strides = {list(view.strides)}"
    head = f"Unranked Memref base@ = 0x0 rank = {len(view.shape)} {layout} data = "
    return f"{head}\n{_rows(view.read() if view.shape else view.read().reshape(1), view.element, 1)}\n"


def _rows(array: Array, type: Type, depth: int) -> str:
    if array.ndim == 1:
        separator, parts = ", " + " " * depth, [printed(each, type) for each in array]
    else:
        separator, parts = ", \n" + " " * depth, [_rows(row, type, depth + 1) for row in array]
    return f"[{separator.join(parts)}]"
