"""Searches every built-in rule for faults, starting from the lit tests.

usage: fuzz_rules.py [BUDGET [SEED [RULE ...]]]
"""

import re
import sys
from contextlib import suppress
from pathlib import Path

from minimlir import IRError, plugins
from minimlir.fuzzing.campaign import fuzz_rules, rules_named
from minimlir.fuzzing.programs import read_programs
from minimlir.ir import Operation
from minimlir.reading import read_source

LIT = Path(__file__).parent.parent / "tests/lit"


def lit_programs() -> list[Operation]:
    paths = [path for folder in ("patterns", "driver", "passes") for path in (LIT / folder).rglob("*.mlir")]
    programs = []
    for path in sorted(paths):
        for plugin in re.findall(r"--load-plugin[ =]%S/(\S+)", path.read_text(encoding="utf-8")):
            plugins.load(path.parent / plugin)
        with suppress(IRError):  # Some tests are of invalid IR.
            programs += read_programs(read_source(str(path)))
    return programs


def main(budget: str = "400", seed: str = "0", *names: str) -> int:
    chosen = rules_named(names or ["all"])  # Before the tests' plug-ins add theirs.
    report = fuzz_rules(chosen, lit_programs(), int(budget), int(seed), jobs=1)
    print(report)
    rules = report.rules
    fired = sum(bool(rule.fired or rule.finding) for rule in rules)
    proved, tested = sum(rule.proved for rule in rules), sum(rule.tested for rule in rules)
    print(
        f"{fired}/{len(rules)} rules fired; {sum(rule.fired for rule in rules)} rewrites: "
        f"{proved} proved, {tested} tested; {len(report.findings)} faults"
    )
    return int(bool(report.findings) or fired < len(rules))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
