"""`rules/NAME.py` is right. Without its line marked `# needed` it is wrong, though not on `NAME.mlir`."""

import re
from pathlib import Path

import pytest

import minimlir
from minimlir.rewrite.rule import Rule

RULES = sorted((Path(__file__).parent / "rules").glob("*.py"))


def rule_in(source, path):
    names = {"__name__": path.stem}
    exec(compile(source, str(path), "exec"), names)
    return next(value for value in names.values() if isinstance(value, Rule))


@pytest.mark.parametrize("path", RULES, ids=lambda path: path.stem)
def test_a_rule_that_lacks_a_condition_is_caught(path):
    right, test = path.read_text(), path.with_suffix(".mlir")
    wrong = rule_in(re.sub(r"(?m)^.*# needed$", "", right), path)
    with pytest.raises(minimlir.FuzzError) as caught:
        minimlir.fuzz(test, wrong, jobs=1)
    (finding,) = caught.value.report.findings
    assert finding.culprit == path.stem and finding.fault in ("changes a result", "makes the IR invalid")
    # The condition is what was missing: with it, the shrunk program is rewritten rightly.
    assert not minimlir.fuzz(finding.before, rule_in(right, path), budget=0).findings
