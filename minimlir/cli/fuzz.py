"""`minimlir-fuzz`: vary tests until a rule, or another tool, goes wrong."""

from __future__ import annotations

import gc
import os
import shlex

from minimlir import plugins
from minimlir.cli.diagnostics import show
from minimlir.cli.flags import ABOUT, Arguments, Flag, UsageError, about
from minimlir.cli.process import exit_with, status_of
from minimlir.cli.progress import progress_bar
from minimlir.files import require_writable
from minimlir.fuzzing import hunt
from minimlir.fuzzing.campaign import BUDGET, fuzz_rules, rules_named
from minimlir.fuzzing.findings import FuzzReport
from minimlir.fuzzing.programs import read_programs
from minimlir.reading import read_source
from minimlir.rewrite.catalog import rules_in

USAGE = "usage: minimlir-fuzz TEST.mlir ... [--load-plugin RULES.py] [--rule NAME] [--opt COMMAND] [FLAG ...]"
FLAGS = [
    Flag("load-plugin", "FILE.py", "Add the ops of a file, and search its rules; may be repeated"),
    Flag("load-patterns", "FILE", "Search the pdl patterns of a file; may be repeated"),
    Flag("rule", "NAME", "Search the rules with these names or labels, or 'all'; may be repeated"),
    Flag("opt", "COMMAND", "Search this tool in place of rules, such as 'mlir-opt --canonicalize'"),
    Flag("budget", "N", f"The work for each rule (default: {BUDGET}), or for --opt (default: {hunt.BUDGET})"),
    Flag("seed", "N", "Start the random choices from this number (default: 0)"),
    Flag("jobs", "N", "Use this many processes (default: one for each core)"),
    Flag("strict", "", "Fail also if a rule never fired, or none of its rewrites could be checked"),
    Flag("save-tests", "FOLDER", "Write the lit test of each finding into this folder"),
    *ABOUT,
]


def _command(words: list[str]) -> int:
    arguments = Arguments(FLAGS, words)
    if text := about(arguments, USAGE, FLAGS):
        print(text)
        return 0
    if not arguments.files:
        raise UsageError("expected a test file")
    if folder := arguments.value("save-tests") or "":
        os.makedirs(folder, exist_ok=True)
        require_writable(os.path.join(folder, "finding.mlir"))
    gc.enable()  # Each variant leaves a module behind.
    plugins.load_installed()
    loaded = [rule for path in arguments.values("load-plugin") for rule in rules_in(plugins.load(path))]
    for path in arguments.values("load-patterns"):
        from minimlir.declarative.rules import install_rules

        loaded += install_rules(path)
    names = [name for value in arguments.values("rule") for name in value.split(",")]
    command = arguments.value("opt")
    rules = (
        rules_named(names) if names else hunt.guides_for(command) if command else list(dict.fromkeys(loaded))
    )
    if not rules and not command:
        raise UsageError("expected a plug-in with rules, --rule or --opt")
    programs = [each for path in arguments.files for each in read_programs(read_source(path))]
    budget, seed, jobs = (arguments.number(name) for name in ("budget", "seed", "jobs"))
    budget = (hunt.BUDGET if command else BUDGET) if budget is None else budget
    report: FuzzReport | hunt.HuntReport
    with progress_bar() as progress:
        if command:
            report = hunt.hunt(command, programs, rules, budget, seed or 0, jobs, progress)
        else:
            given = [(name, path) for name, path in arguments.given if name.startswith("load-")]
            loading = [f"--{name} {shlex.quote(os.path.abspath(path))}" for name, path in given]
            report = fuzz_rules(rules, programs, budget, seed or 0, jobs, progress, loading)
    print(*report.findings, report.summary, sep="\n\n", flush=True)
    for warning in report.warnings:
        show("error" if arguments.is_on("strict") else "warning", warning)
    for finding in report.findings if folder else ():
        print(f"saved {finding.save(folder)}")
    return int(bool(report.findings or (arguments.is_on("strict") and report.warnings)))


def main(words: list[str]) -> int:
    return status_of(_command, words, USAGE)


def run() -> None:
    exit_with(main)
