"""Searches every built-in rule for faults, starting from the lit tests.

usage: fuzz_rules.py [BUDGET [SEED [RULE ...]]]
"""

import sys
from pathlib import Path

from minimlir.fuzzing.campaign import fuzz_rules, rules_named
from minimlir.fuzzing.programs import read_programs
from minimlir.ir import Operation
from minimlir.reading import read_source

LIT = Path(__file__).parent.parent / "tests/lit"


def lit_programs() -> list[Operation]:
    paths = [path for folder in ("patterns", "driver", "passes") for path in (LIT / folder).rglob("*.mlir")]
    texts = {path: path.read_text(encoding="utf-8") for path in sorted(paths)}
    plain = [path for path, text in texts.items() if "--load-p" not in text and "RUN: not" not in text[:20]]
    return [program for path in plain for program in read_programs(read_source(str(path)))]


def main(budget: str = "500", seed: str = "0", *names: str) -> int:
    report = fuzz_rules(rules_named(names or ["all"]), lit_programs(), int(budget), int(seed), jobs=1)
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
