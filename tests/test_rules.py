"""What holds for every rule."""

import re
import shlex
from collections import Counter
from pathlib import Path

from minimlir.cli import opt
from minimlir.passes.pattern_names import all_rules

LIT = Path(__file__).parent / "lit"


def test_each_has_its_own_name_and_a_reason():
    rules = all_rules()
    assert [name for name, count in Counter(rule.name for rule in rules).items() if count > 1] == []
    assert [rule.name for rule in rules if not rule.reason.endswith((".", ".`"))] == []


def test_each_fires_in_a_lit_test(capfd):
    for path in [
        path for folder in ("patterns", "driver", "passes") for path in (LIT / folder).rglob("*.mlir")
    ]:
        for flags in re.findall(
            r"// RUN: minimlir-opt %s ([^|>%\n]*?)(?:2>|\|)",
            path.read_text(encoding="utf-8").replace("%S", str(path.parent)),
        ):
            opt.main([str(path), *shlex.split(flags), "--mlir-pass-statistics"])
    fired = set(capfd.readouterr().err.split())
    assert [rule.name for rule in all_rules() if rule.name not in fired] == []
