"""Runs a function in the interpreter and as compiled code, and spells out all that each run gives."""

from unittest import mock

import numpy as np

import minimlir
from minimlir.dialects.func import Func
from minimlir.ir.symbols import remembering_symbols, symbols_in
from minimlir.semantics.checker.observation import Subject
from minimlir.semantics.checker.options import Effort, Options
from minimlir.semantics.checker.trials import Trials
from minimlir.semantics.interpreter import nests
from minimlir.semantics.interpreter.compiled.nest import CompiledNest
from minimlir.semantics.interpreter.faults import OutOfSteps, Undefined, Unsupported
from minimlir.semantics.interpreter.floats import double_bits
from minimlir.semantics.interpreter.memory import MemRef
from minimlir.semantics.interpreter.values import Unspecified


def spelled(value):
    if isinstance(value, MemRef):
        return "freed" if value.buffer.is_freed else (value.offset, value.strides, spelled(value.read()))
    if isinstance(value, np.ndarray):
        return value.shape, [spelled(each) for each in value.flat]
    if isinstance(value, Unspecified):
        return (
            "any" if value.is_any else ("some", value.is_complete and sorted(set(map(repr, value.samples))))
        )
    return (repr(value), double_bits(value)) if isinstance(value, float) else repr(value)


def outcome(seen):
    if seen.stop is not None:
        return type(seen.stop).__name__
    return [*map(spelled, seen.results), *[(name, spelled(view)) for name, view in seen.memory.items()]]


def in_one_nest(text, name):
    """A function that calls this one from a region, so that all of it is compiled at once."""
    module = minimlir.parse(text)
    type = symbols_in(module)[name].function_type
    arguments = [f"%a{at}" for at in range(len(type.inputs))]
    results = ", ".join(map(str, type.results))
    named = f"%r:{len(type.results)} = " if results else ""
    used = f"{', '.join(f'%r#{at}' for at in range(len(type.results)))} : {results}" if results else ""
    caller = f"""
      func.func @caller({", ".join(f"{a}: {t}" for a, t in zip(arguments, type.inputs))}) -> ({results}) {{
        {named}scf.execute_region {f"-> ({results})" if results else ""} {{
          {named}func.call @{name}({", ".join(arguments)}) : {type}
          scf.yield {used}
        }}
        return {used}
      }}"""
    return symbols_in(minimlir.parse(text + caller))["caller"]


def compare(function: Func, count, index_bitwidth=64, seed=0):
    """For seeded inputs: what the interpreter gives, what compiled code gives, and whether it did."""
    trials = Trials(function, function, Options(Effort(seed=seed), index_bitwidth=index_bitwidth))
    plain, fast = (Subject(function, index_bitwidth, is_target=False) for _ in range(2))
    decided, original = [], CompiledNest.run

    def spying(*arguments):
        try:
            found = original(*arguments)
        except Undefined:
            decided.append(True)
            raise
        decided.append(True)
        return found

    def too_long(interpret, run):
        raise OutOfSteps("")

    defined, input = [], None
    with remembering_symbols():
        for _ in range(count):
            input = input or trials.sampler.next(defined)
            first = plain.observe(input, 30_000)
            if not isinstance(first.stop, OutOfSteps | Unsupported):
                decided.clear()
                with (
                    mock.patch.object(nests, "_on_trial", too_long),
                    mock.patch.object(CompiledNest, "run", spying),
                ):
                    second = fast.observe(input, 100_000, 10**10)
                yield outcome(first), outcome(second), bool(decided)
            defined += [input] * (first.stop is None)
            input = (
                trials.sampler.repaired(input, first.stop.hints, input)
                if isinstance(first.stop, Undefined)
                else None
            )
