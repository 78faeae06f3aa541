"""`minimlir-run`: interpret one function."""

import re
import sys
from typing import Final

from minimlir.cli.diagnostics import report
from minimlir.cli.flags import ABOUT, Arguments, Flag, UsageError, about
from minimlir.cli.loading import LOAD_PLUGIN, load, using_plugins
from minimlir.cli.process import exit_with, status_of
from minimlir.dialects.func import Func
from minimlir.files import write_text
from minimlir.ir import INDEX, IRError, Operation
from minimlir.ir.limits import deep_recursion
from minimlir.ir.symbols import remembering_symbols, symbols_in
from minimlir.ir.types import types_text
from minimlir.passes.base import nearest_hint
from minimlir.semantics.interpreter.arguments import read_argument
from minimlir.semantics.interpreter.faults import Stopped, Undefined
from minimlir.semantics.interpreter.machine import DEFAULT_STEPS, INDEX_BITWIDTHS, Machine
from minimlir.semantics.interpreter.memory import MemRef
from minimlir.semantics.interpreter.runtime import Runtime
from minimlir.semantics.interpreter.showing import show
from minimlir.semantics.interpreter.values import Datum

USAGE: Final = "usage: minimlir-run FILE [--entry NAME] [ARG ...]"
FLAGS: Final = [
    Flag("entry", "NAME", "Run this function (default: main)"),
    Flag("vscale", "N", "Make each scalable dimension N times its size (default: 1)"),
    Flag("index-bitwidth", "N", "Give an index 32 or 64 bits (default: 64)"),
    Flag("max-steps", "N", f"Stop after about N scalar ops (default: {DEFAULT_STEPS})"),
    Flag("print-memory", "", "After the results, print what each memref argument holds"),
    LOAD_PLUGIN,
    *ABOUT,
]
_ARGUMENTS: Final = "An ARG is a number, a list such as '[[1, 2], [3, 4]]', or a splat such as '2x3:0.5'."
_NEGATIVE: Final = re.compile(r"-(\d|\.\d|inf|nan)")


def _run(words: list[str]) -> int:
    # With a space in front, a negative number does not look like a flag.
    arguments = Arguments(FLAGS, [f" {word}" if _NEGATIVE.match(word) else word for word in words])
    if text := about(arguments, f"{USAGE}\n\n{_ARGUMENTS}", FLAGS):
        print(text)
        return 0
    if not arguments.files:
        raise UsageError("expected an input file")
    with using_plugins(arguments):
        return _interpret(arguments)


def _interpret(arguments: Arguments) -> int:
    vscale, steps = arguments.number("vscale"), arguments.number("max-steps")
    if vscale == 0:
        raise UsageError("'--vscale' must be at least 1")
    width = arguments.number("index-bitwidth")
    if width not in (None, *INDEX_BITWIDTHS):
        raise UsageError("'--index-bitwidth' must be 32 or 64")
    if (loaded := load(arguments.files[0])) is None:
        return 1
    module, source = loaded
    function = _entry(module, (arguments.value("entry") or "main").removeprefix("@"))
    world = Runtime(lambda text: write_text("-", text))
    machine = Machine(
        world, vscale or 1, DEFAULT_STEPS if steps is None else steps, index_bitwidth=width or INDEX.width
    )
    given = _inputs(function, arguments.files[1:], machine)
    try:
        with deep_recursion, remembering_symbols():
            results = machine.call(function, given)
        for value, type in zip(results, function.function_type.results):
            world.write(f"{show(value, type, machine.step_limit)}\n")
    except Stopped as stop:
        sys.stdout.flush()
        kind = "undefined behaviour: " * isinstance(stop, Undefined)
        report(IRError(f"{kind}{stop.message}", stop.location), source)
        return 1
    for position, value in enumerate(given if arguments.is_on("print-memory") else ()):
        if isinstance(value, MemRef):
            world.write(f"%arg{position} = {show(value, value.element, machine.step_limit)}\n")
    return 0


def _entry(module: Operation, name: str) -> Func:
    found = {key: op for key, op in symbols_in(module).items() if isinstance(op, Func) and op.body.blocks}
    if name not in found:
        hint = nearest_hint(name, list(found))
        if found and not hint:
            hint = f"; --entry names another, such as '{next(iter(found))}'"
        raise UsageError(f"there is no function '{name}' with a body{hint}")
    return found[name]


def _inputs(function: Func, words: list[str], machine: Machine) -> list[Datum]:
    types = function.function_type.inputs
    if len(words) != len(types):
        raise UsageError(f"@{function.sym_name} takes {types_text(types)}, but {len(words)} ARGs were given")
    given = []
    for position, (word, type) in enumerate(zip(words, types)):
        try:
            given.append(read_argument(word, type, f"%arg{position}", machine))
        except IRError as error:
            raise UsageError(f"argument {position} must be a '{type}', but {error.message}") from None
    return given


def main(words: list[str]) -> int:
    return status_of(_run, words, USAGE)


def run() -> None:
    exit_with(main)
