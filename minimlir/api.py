"""The functions that `minimlir` exports. They print nothing, and report faults as `IRError`."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from typing import Any, Literal

from minimlir.analysis.verifier import Verifier
from minimlir.dialects.builtin import Module
from minimlir.ir.errors import IRError
from minimlir.ir.graph import Operation
from minimlir.ir.limits import deep_recursion
from minimlir.ir.locations import Source
from minimlir.passes import canonicalize as canonicalizer
from minimlir.passes.base import PipelineError, Setting
from minimlir.passes.pipeline import parse_pipeline
from minimlir.reading import Bytecode, is_bytecode, read_module, read_source
from minimlir.rewrite.observer import Observer
from minimlir.rewrite.report import Report
from minimlir.rewrite.rule import Rule


def parse(
    text: str | bytes,
    *,
    file: str = "<string>",
    allow_unregistered: bool = True,
    keep_unknown_ops: bool = False,
    assume_pure: Iterable[str] = (),
) -> Module:
    """Reads and verifies a module, from text or bytecode. `file` is its name in locations and errors.

    `assume_pure` names unknown ops that have no effects, such as `stablehlo.*`.
    It implies `keep_unknown_ops`.
    """
    if isinstance(text, bytes) and is_bytecode(text):
        return _read(Bytecode(text, file), allow_unregistered, keep_unknown_ops, assume_pure)
    if not isinstance(text, str):
        raise TypeError(
            f"parse takes MLIR text as a str, found {type(text).__name__}; parse_file takes a path"
        )
    if text.endswith(".mlir") and len(text.split()) == 1 and not text.startswith("//"):
        raise IRError(f"expected MLIR text, found the path '{text}'; parse_file reads a file")
    return _read(Source(text, file), allow_unregistered, keep_unknown_ops, assume_pure)


def parse_file(
    path: str | os.PathLike[str],
    *,
    allow_unregistered: bool = True,
    keep_unknown_ops: bool = False,
    assume_pure: Iterable[str] = (),
) -> Module:
    """Like `parse`, for a file of bytecode or of text in UTF-8."""
    return _read(read_source(os.fspath(path)), allow_unregistered, keep_unknown_ops, assume_pure)


def _read(
    source: Source, allow_unregistered: bool, keep_unknown_ops: bool, assume_pure: Iterable[str]
) -> Module:
    module, warnings = read_module(
        source, allow_unregistered, keep_unknown_ops, assume_pure=_names(assume_pure)
    )
    assert isinstance(module, Module)
    module.warnings = tuple(warnings)
    return module


def canonicalize(
    op: Operation,
    *,
    extra_patterns: Iterable[Rule[Any]] = (),
    disable_patterns: Iterable[str] = (),
    enable_patterns: Iterable[str] = (),
    verify: bool = False,
    top_down: bool = True,
    max_iterations: int = 10,
    max_num_rewrites: int = -1,
    region_simplify: Literal["disabled", "normal", "aggressive"] = "normal",
    test_convergence: bool = False,
    explain: bool | None = None,
) -> Report:
    """Rewrites everything inside `op` in place. With `verify`, a wrong rewrite raises `RewriteError`.

    With `explain`, which is the default in a notebook, the report holds each rewrite as a diff.
    """
    _require_op(op)
    if region_simplify not in ("disabled", "normal", "aggressive"):
        raise PipelineError(
            f"region_simplify must be 'disabled', 'normal' or 'aggressive', found {region_simplify!r}"
        )
    report = Report()
    outcome = canonicalizer.canonicalize(
        op,
        extra_patterns=_rules(extra_patterns),
        disable_patterns=_names(disable_patterns),
        enable_patterns=_names(enable_patterns),
        top_down=top_down,
        max_iterations=max_iterations,
        max_num_rewrites=max_num_rewrites,
        region_simplify=region_simplify,
        test_convergence=test_convergence,
        observers=_observers(verify, explain, report),
    )
    report.add(outcome)
    return report


def run_pipeline(
    module: Module,
    pipeline: str,
    *,
    extra_patterns: Iterable[Rule[Any]] = (),
    verify: bool = False,
    explain: bool | None = None,
) -> Report:
    """Runs passes as `--pass-pipeline` names them; the outer `builtin.module(...)` may be left out."""
    _require_op(module)
    report, verifier = Report(), Verifier()

    def after_pass(step: object, op: Operation, outcome: object) -> None:
        verifier.verify(op)
        if isinstance(outcome, Report):
            report.add(outcome)

    steps = parse_pipeline(pipeline, outer="builtin.module")
    with deep_recursion:
        steps.run(module, Setting(_observers(verify, explain, report), _rules(extra_patterns)), after_pass)
    return report


def _require_op(op: object) -> None:
    if not isinstance(op, Operation):
        raise TypeError(f"expected a module or an op, such as parse returns, found {type(op).__name__}")


def _rules(given: Iterable[Rule[Any]]) -> list[Rule[Any]]:
    rules = list(given)
    for rule in rules:
        if not isinstance(rule, Rule):
            raise TypeError(
                f"extra_patterns takes functions decorated with @pattern or @fold, found {rule!r}"
            )
    return rules


def _names(given: Iterable[str]) -> list[str]:
    return given.split(",") if isinstance(given, str) else list(given)


def _observers(verify: bool, explain: bool | None, report: Report) -> list[Observer]:
    observers: list[Observer] = []
    if explain or (explain is None and "ipykernel" in sys.modules):
        from minimlir.rewrite.tracing import Explainer

        observers.append(Explainer(report.rewrites.append))
    if verify:
        from minimlir.semantics.checker.watch import RewriteChecker

        observers.append(RewriteChecker())
    return observers
