"""Reading and running a pipeline such as `builtin.module(func.func(canonicalize{top-down=false}),cse)`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import cast

from minimlir.ir.caching import cached_property
from minimlir.ir.errors import IRError
from minimlir.ir.graph import Operation
from minimlir.ir.limits import MAX_NESTING, deep_recursion
from minimlir.ir.registry import load_module
from minimlir.ir.symbols import remembering_symbols
from minimlir.passes.base import Pass, PipelineError, Setting, nearest_hint
from minimlir.passes.table import PASSES
from minimlir.regexes import regex

_OPTIONS = regex(r"""([^\s=]+)(?:=((?:"[^"]*"|'[^']*'|\{[^}]*\}|\S)*))?""").findall
_PARTS = regex(r"\s*(?:([\w.-]+)\s*(?:(\()|\{((?:[^{}]|\{[^{}]*\})*)\})?|(\S))").findall

AfterPass = Callable[["Step", Operation, object], None]
"""Gets a step, the op that it ran on, and what it returned."""
BeforePass = Callable[["Step", Operation], None]


class Step:
    """A pass with its options."""

    def __init__(self, definition: Pass, options: dict[str, object]) -> None:
        self.definition = definition
        self.name = definition.name
        self.options = options

    def run(self, op: Operation, setting: Setting) -> object:
        for observer in setting.observers:
            observer.before_pass(self.name, op)
        outcome = self._function(op, setting, **self.options)
        for observer in setting.observers:
            observer.after_pass(self.name, op)
        return outcome

    @cached_property
    def _function(self) -> Callable[..., object]:
        function = self.definition.function
        if isinstance(function, str):
            module, _, name = function.partition(":")
            return cast("Callable[..., object]", getattr(load_module(module), name))
        return function


def _ignore(*_: object) -> None:
    pass


class Pipeline:
    """Steps for the ops called `anchor`; `any` stands for all isolated ops."""

    def __init__(self, anchor: str, steps: Sequence[Step | Pipeline]) -> None:
        self.anchor = anchor
        self.steps = steps

    def passes(self) -> list[Step]:
        return [each for step in self.steps for each in ([step] if isinstance(step, Step) else step.passes())]

    def fits(self, op: Operation) -> bool:
        return op.name == self.anchor or (self.anchor == "any" and op.info.is_isolated)

    def run(
        self,
        op: Operation,
        setting: Setting,
        after_pass: AfterPass = _ignore,
        before_pass: BeforePass = _ignore,
    ) -> None:
        if not self.fits(op):
            raise IRError(f"a pipeline for '{self.anchor}' cannot run on '{op.name}'", op.location)
        if not op.info.is_isolated:
            _require_self_contained(op)
        for step in self.steps:
            if isinstance(step, Step):
                before_pass(step, op)
                after_pass(step, op, step.run(op, setting))
                continue
            # Each function is verified alone, which must not cost a scan of all the others.
            with deep_recursion, remembering_symbols():
                for inner in [each for region in op.regions for block in region.blocks for each in block.ops]:
                    if step.fits(inner):
                        step.run(inner, setting, after_pass, before_pass)


def _require_self_contained(op: Operation) -> None:
    """An unknown op counts as isolated if the ops in it use no value from outside."""
    refusal = f"a pipeline cannot run on '{op.name}', which"
    if op.info.is_registered:
        raise IRError(f"{refusal} is not isolated", op.location)
    inside = op.walk()
    blocks = {block for inner in inside for region in inner.regions for block in region.blocks}
    for inner in inside[1:]:
        if any(value.parent_block not in blocks for value in inner.operands):
            notes = [(inner.location, "it is used here")]
            raise IRError(f"{refusal} uses a value from outside", op.location, notes)


def single_pass(name: str, options: str = "") -> Step:
    if name not in PASSES:
        from minimlir.passes.upstream import not_implemented

        raise PipelineError(
            not_implemented(name) or f"there is no pass '{name}'{nearest_hint(name, list(PASSES))}"
        )
    definition = PASSES[name]
    values: dict[str, object] = {}
    for key, text in _OPTIONS(options):
        if key not in definition.options:
            raise PipelineError(
                f"'{name}' has no option '{key}'{nearest_hint(key, list(definition.options))}"
            )
        try:
            values[key.replace("-", "_")] = definition.options[key](_unwrapped(text))
        except ValueError:
            raise PipelineError(f"the option '{key}' of '{name}' cannot be '{text}'") from None
    return Step(definition, values)


def _unwrapped(text: str) -> str:
    """Without the quotes or braces around it. A pipeline as a value may end in a brace of its own."""
    while len(text) > 1 and text[0] + text[-1] in ('""', "''", "{}"):
        text = text[1:-1]
    return text


def parse_pipeline(text: str, outer: str = "") -> Pipeline:
    """With an `outer` anchor, the text may also be the list of steps inside it."""
    open_pipelines: list[list[Step | Pipeline]] = [[]]
    previous = "("
    for name, opens, options, mark in _PARTS(text):
        if name and previous not in "(,":
            raise PipelineError(f"expected ',' before '{name}' in the pipeline")
        if opens and len(open_pipelines) < MAX_NESTING:
            steps: list[Step | Pipeline] = []
            open_pipelines[-1].append(Pipeline(name, steps))
            open_pipelines.append(steps)
        elif name:
            open_pipelines[-1].append(single_pass(name, options))
        elif mark == ")" and len(open_pipelines) > 1 and previous != ",":
            open_pipelines.pop()
        elif mark != "," or previous in "(,":
            raise PipelineError(f"unexpected '{mark}' in the pipeline")
        previous = opens or mark or "pass"
    match open_pipelines:
        case _ if previous == ",":
            raise PipelineError("expected a pass after the last ',' of the pipeline")
        case [[Pipeline() as pipeline]] if not outer or pipeline.anchor in (outer, "any"):
            return pipeline
        case [steps] if outer:
            return Pipeline(outer, steps)
    raise PipelineError(
        "expected a pipeline such as 'builtin.module(canonicalize)', with balanced parentheses"
    )
