"""A program is a module that starts with the function under test, and holds only what that refers to."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import Any

from minimlir.analysis.verifier import verify
from minimlir.dialects.builtin import Module
from minimlir.dialects.func import Func, Return
from minimlir.ir import Block, FunctionType, IRError, Operation, Region, SymbolRefAttr
from minimlir.ir.locations import Source
from minimlir.ir.symbols import lookup_symbol, symbol_name
from minimlir.ir.typecheck import signature
from minimlir.reading import SPLIT_MARKER, read_module, split
from minimlir.reduction.boundary import Boundary


def read_programs(whole: Source) -> list[Operation]:
    """Of a file with several parts, those that are not valid are left out, unless none is."""
    modules, errors = [], []
    for source in split(whole, SPLIT_MARKER):
        try:
            modules.append(read_module(source)[0])
        except IRError as error:
            errors.append(error)
    programs = [program for module in modules for program in programs_in(module)]
    if errors and not programs:
        raise errors[0]
    return programs


def programs_in(module: Operation) -> Iterator[Operation]:
    functions = [op for op in module.find(Func) if op.body.blocks]
    candidates = [[op.clone() for op in _with_symbols(function)] for function in functions]
    if module.regions and not isinstance(module, Func):
        loose = [op for block in module.regions[0].blocks for op in block.ops if not op.info.is_isolated]
        if any(symbol_name(op) is None for op in loose):
            candidates.append(_in_function(loose))
    for ops in candidates:
        program = Module(Region([Block()]))
        program.body.entry.append(*ops)
        if is_valid(program):
            yield program


def _with_symbols(function: Operation) -> list[Operation]:
    found = [function]
    for symbol in found:
        for op in symbol.walk():
            for part in op.properties:
                name = part.root if isinstance(part, SymbolRefAttr) else part
                target = lookup_symbol(op, name) if isinstance(name, str) else None
                if target is not None and target not in found:
                    found.append(target)
    return found


def _in_function(ops: list[Operation]) -> list[Operation]:
    body, copies = Block(), dict[Any, Any]()
    body.append(*[op.clone(copies) for op in ops if symbol_name(op) is None], Return())
    symbols = [op.clone() for op in ops if symbol_name(op) is not None]
    return [Func("test", FunctionType((), ()), Region([body])), *symbols]


def function_of(program: Operation) -> Func | None:
    """A reduction may have erased it."""
    first = program.regions[0].entry.first_op
    return first if isinstance(first, Func) and first.body.blocks else None


def with_all_returned(program: Operation) -> Operation:
    """A wrong value that nothing uses would go unseen."""
    boundary = Boundary(program)
    boundary.keep_alive([result for op in program.walk() for result in op.results])
    boundary.restate_types()
    return program


def is_valid(op: Operation) -> bool:
    try:
        verify(op)
    except IRError:
        return False
    return True


def reread(text: str) -> Operation | None:
    try:
        return read_module(Source(text, "<variant>"))[0]
    except IRError:
        return None


def fingerprint(program: Operation) -> Hashable:
    """Equal for programs that print the same, and much cheaper than their text."""
    ops, places, parts = program.walk(), dict[Any, int](), list[Any]()
    for op in ops:
        for result in op.results:
            places[result] = len(places)
        for region in op.regions:
            for block in region.blocks:
                for each in block, *block.arguments:
                    places[each] = len(places)
                parts.append((*block.argument_types, len(block.ops)))
    for op in ops:
        parts.append((signature(op), *map(places.get, op.operands), *map(places.get, op.successors)))
    return tuple(parts)
