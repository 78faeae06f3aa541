"""Checking a pattern on instances that are made from it, for each width and all values of its constants."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import islice, product
from random import Random
from typing import Final

from minimlir.analysis.verifier import verify
from minimlir.declarative import instances
from minimlir.declarative.instances import Choices, NoInstances, Open, build, completions
from minimlir.declarative.matching import Bindings
from minimlir.declarative.natives import Caller
from minimlir.declarative.rewriting import rewrite
from minimlir.declarative.rules import PatternRule
from minimlir.dialects import arith, func, pdl
from minimlir.dialects.pdl.types import TYPE, element_of_range
from minimlir.ir import (
    F16,
    F32,
    I1,
    I8,
    I16,
    I32,
    INDEX,
    FloatType,
    IRError,
    TensorType,
    Type,
    Value,
    VectorType,
    bit_width,
    element_type,
)
from minimlir.rewrite.rewriter import Rewriter
from minimlir.rewrite.ruleset import RuleSet
from minimlir.rewrite.worklist import Worklist
from minimlir.semantics.checker.options import Options
from minimlir.semantics.checker.verdicts import DIFFERS, NOT_CHECKED, Counterexample, Verdict
from minimlir.semantics.checker.widths import (
    ALL_WIDTHS,
    MOST_INSTANCES,
    SOME_WIDTHS,
    Instance,
    distinct_widths,
    judge_instances,
    one_line,
)

# In a completion, each of these stands for any width that differs from the others.
_WIDTH_VARIABLES: Final = (I8, I16, I32)
_OTHER_TYPES: Final = (F32, F16, VectorType((2,), I8), VectorType((2,), I1), TensorType((2, 3), F32))
_MOST_TRIES: Final = 30_000
_MOST_OTHERS: Final = 40
_MOST_CONSTANTS: Final = 4096
_MOST_MATCHES: Final = 256


def check_pattern(rule: PatternRule, options: Options) -> Verdict:
    try:
        found = list(completions(rule.pattern, [*_WIDTH_VARIABLES, I1, INDEX, *_OTHER_TYPES], _MOST_TRIES))
        chosen, is_sampled = _at_each_width(rule.pattern, found)
        limitations = {
            "a native function decides, so single constants were tried": not _is_symbolic(rule.pattern),
            "there are too many instances to try each width": is_sampled,
            "it also matches ops of other shapes": not all(build(rule.pattern, c).is_typical for c in found),
        }
        pairs = (pair for choices in chosen for pair in _pairs(rule, choices))
        return judge_instances(rule.name, pairs, options, "; ".join(filter(limitations.get, limitations)))
    except NoInstances as reason:
        advice = "minimlir-fuzz --load-patterns can check it from a test"
        return Verdict(rule.name, NOT_CHECKED, reason=str(reason), advice=advice)


def _types(choices: Choices) -> tuple[Type, ...]:
    return tuple(dict.fromkeys([each for each in choices.values() if isinstance(each, Type)]))


def _at_each_width(pattern: pdl.Pattern, found: Sequence[Choices]) -> tuple[list[Choices], bool]:
    """Those with integers at all widths, then some of the others; and whether widths were left out."""
    others = [choices for choices in found if set(_types(choices)) & set(_OTHER_TYPES)]
    shapes: dict[object, tuple[Choices, list[Type]]] = {}
    for choices in found:
        if set(_types(choices)).isdisjoint(_OTHER_TYPES):
            variables: list[Type] = [each for each in _types(choices) if each in _WIDTH_VARIABLES]
            key = tuple([variables.index(each) if each in variables else each for each in choices.values()])
            shapes.setdefault(key, (choices, variables))
    total = sum(math.perm(len(ALL_WIDTHS), len(variables)) for _, variables in shapes.values())
    is_sampled = total > MOST_INSTANCES or not _is_symbolic(pattern)
    chosen: list[Choices] = []
    for choices, variables in shapes.values():
        for types in distinct_widths(len(variables), SOME_WIDTHS if is_sampled else ALL_WIDTHS):
            substitutes = dict(zip(variables, types))
            chosen.append({slot: substitutes.get(each, each) for slot, each in choices.items()})
    return [*_sample(chosen, MOST_INSTANCES), *_sample(others, _MOST_OTHERS)], total > MOST_INSTANCES


def _sample(items: Sequence[Choices], most: int) -> Sequence[Choices]:
    return items if len(items) <= most else Random(0).sample(items, most)


def _is_symbolic(pattern: pdl.Pattern) -> bool:
    """Whether nothing but an `arith.constant` looks at the value of an open constant."""
    for op in pattern.walk():
        is_native = isinstance(op, Caller) and op.function is not None
        if is_native and any(element_of_range(each.type) is not TYPE for each in op.operands):
            return False
        handle = _value_handle(op)
        is_open = handle is not None and getattr(handle.producer, "value", None) is None
        if handle and is_open and any(_value_handle(user) is not handle for user in handle.users):
            return False
    return True


def _value_handle(op: object) -> Value | None:
    is_constant = isinstance(op, pdl.Operation) and op.wanted_name == arith.Constant.op_name
    return op.named_attributes.get("value") if is_constant and isinstance(op, pdl.Operation) else None


def _pairs(rule: PatternRule, choices: Choices) -> Iterator[Instance | Verdict]:
    try:
        types = [getattr(each, "type") for each in build(rule.pattern, choices).constants.values()]  # noqa: B009
    except (IRError, Open):  # Such as an extension to fewer bits.
        return
    is_symbolic = _is_symbolic(rule.pattern)
    tries = [()] if is_symbolic else _constants(types)
    yield from islice(
        filter(None, (_pair(rule, choices, each, is_symbolic) for each in tries)), _MOST_MATCHES
    )


def _pair(
    rule: PatternRule, choices: Choices, numbers: Sequence[int], is_symbolic: bool
) -> Instance | Verdict | None:
    after = build(rule.pattern, choices, numbers)
    root = after.bound[rule.matcher.root.result]
    if (bound := rule.matcher.match(root)) is None:
        return None
    before, rewriter = build(rule.pattern, choices, numbers), Rewriter(RuleSet(), Worklist(after.module))
    operands = range(len(before.function.body.arguments))
    rewriter.start_at(root)
    try:
        rewrite(rule.pattern.rewrite, bound, rewriter)
        verify(after.module)
    except IRError as error:
        fault = Counterexample((), (), "the IR", "valid", f"invalid: {error.message}")
        return Verdict(rule.name, DIFFERS, reason=f"in {one_line(before.function)}", counterexample=fault)
    if is_symbolic:
        _constants_to_arguments(rule.pattern, before, before.bound)
        _constants_to_arguments(rule.pattern, after, bound)
    return Instance(_types(choices), before.function, after.function, operands)


def _constants_to_arguments(pattern: pdl.Pattern, instance: instances.Instance, bound: Bindings) -> None:
    function: func.Func = instance.function
    for handle, value in instance.constants.items():
        argument = function.body.entry.add_argument(getattr(value, "type"))  # noqa: B009
        for op in pattern.find(pdl.Operation):
            if handle in (op.result, _value_handle(op)) and op.result in bound:
                constant = bound[op.result]
                constant.results[0].replace_uses(argument)
                constant.erase()
    function.function_type = function.function_type.replace(inputs=function.body.entry.argument_types)


def _constants(types: Sequence[Type]) -> Sequence[Sequence[int]]:
    options, random = [_numbers(element_type(each)) for each in types], Random(0)
    if math.prod(map(len, options)) <= _MOST_CONSTANTS:
        found: list[Sequence[int]] = list(product(*options))
    else:
        found = [list(map(random.choice, options)) for _ in range(_MOST_CONSTANTS)]
    return found if len(found) <= _MOST_MATCHES else random.sample(found, len(found))


def _numbers(type: Type) -> list[int]:
    """All values up to 8 bits; beyond, those around zero, the width and the powers of two."""
    width = bit_width(type)
    if width <= 8:
        return list(range(1 << width))
    if isinstance(type, FloatType):
        sizes = [0.0, 1.0, 2.0, 0.5, 3.0, 0.1, math.inf, math.nan]
        encoded = [type.format.encode(sign * size) for size in sizes for sign in (1, -1)]
        return [*encoded, type.format.largest(), type.format.smallest()]
    centres = [0, 4, width, *[1 << shift for shift in (3, width // 2, width - 2, width - 1)]]
    numbers = [sign * (centre + step) for centre in centres for step in (0, 1, -1, 2) for sign in (1, -1)]
    return list(dict.fromkeys([number % (1 << width) for number in numbers]))
