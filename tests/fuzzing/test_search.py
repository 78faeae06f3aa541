import random
from pathlib import Path

import pytest

import minimlir
from minimlir import Rewriter, fold, pattern
from minimlir.dialects import arith
from minimlir.fuzzing.mutations import Variant, variant_of
from minimlir.fuzzing.programs import programs_in
from minimlir.ir import constant_int
from minimlir.reduction.substitution import numbers_in

HERE = Path(__file__).parent
SUM = """func.func @f(%x: i32) -> i32 {
  %c = arith.constant 5 : i32
  %0 = arith.addi %x, %c : i32
  return %0 : i32
}"""


def finding_of(rule, test=SUM, others=()):
    with pytest.raises(minimlir.FuzzError) as caught:
        minimlir.fuzz(test, [rule, *others], budget=1500, jobs=1)
    assert isinstance(caught.value, AssertionError) and rule.name in str(caught.value)
    return caught.value.report.findings[0]


def test_an_exception_is_found_with_its_line():
    @fold
    def divides(op: arith.AddI):
        number = constant_int(op.rhs)
        return None if number is None or 10 // number < 99 else op.lhs

    finding = finding_of(divides)
    assert finding.fault == "raises an exception" and "arith.constant 0" in finding.before.replace(
        "false", "0"
    )
    assert (
        f"test_search.py:{divides.function.__code__.co_firstlineno + 3}: ZeroDivisionError"
        in finding.evidence
    )


def test_a_failed_match_must_change_nothing():
    @pattern
    def leaves_a_constant(op: arith.AddI, rw: Rewriter):
        if (constant_int(op.rhs) or 0) < 0:
            rw.value(7)

    assert finding_of(leaves_a_constant).fault == "changes the IR and reports no match"


def test_a_rule_that_does_not_return_is_stopped(monkeypatch):
    monkeypatch.setattr("minimlir.fuzzing.coverage._MAX_INSTRUCTIONS", 5000)

    @fold
    def counts_bits(op: arith.AddI):
        number = constant_int(op.rhs)
        while number:
            number >>= 1

    assert finding_of(counts_bits).fault == "does not return"


def test_rules_that_undo_each_other_are_named():
    @pattern(benefit=9)
    def to_difference(op: arith.AddI, rw: Rewriter):
        number = constant_int(op.rhs)
        return arith.SubI(op.lhs, rw.value(-number, op.result.type)) if number and number < -1 else None

    @pattern(benefit=9)
    def to_sum(op: arith.SubI, rw: Rewriter):
        number = constant_int(op.rhs)
        return arith.AddI(op.lhs, rw.value(-number, op.result.type)) if number else None

    finding = finding_of(to_difference, others=[to_sum])
    assert finding.fault == "keeps the rewrites from ending" and "test-convergence" in finding.lit_test
    assert "to-difference -> " in finding.evidence and "to-sum" in finding.evidence


def test_a_rule_that_a_built_in_one_hides_is_tried_alone():
    @pattern
    def zero_absorbs(op: arith.AddI, rw: Rewriter):
        return op.rhs if constant_int(op.rhs) == 0 else None

    finding = finding_of(zero_absorbs)
    assert finding.fault == "changes a result" and "disable-patterns=" in finding.run_line


def test_every_constant_is_tried_at_a_small_width():
    @fold
    def odd_one_out(op: arith.AddI):
        return op.lhs if str(op.rhs.constant) == "-7 : i4" else None

    assert "-7 : i4" in finding_of(odd_one_out).before


def test_a_rule_that_never_fires_is_a_warning_with_the_lines_that_never_ran():
    @fold
    def unreachable(op: arith.AddI):
        if "tag" in op.attributes:
            return op.lhs
        return None

    report = minimlir.fuzz(SUM, unreachable, budget=50)
    assert report.rules[0].missed_lines == [unreachable.function.__code__.co_firstlineno + 3]
    assert report.warnings == [f"'unreachable' never fired in {report.rules[0].variants} variants"]
    with pytest.raises(minimlir.FuzzError, match="never fired"):
        minimlir.fuzz(SUM, unreachable, budget=50, strict=True)


def test_the_report_depends_on_the_seed_and_not_on_the_cores(monkeypatch):
    monkeypatch.setattr("minimlir.fuzzing.campaign._SHARD", 60)
    test, rule = HERE / "rules/slice-of-same-type.mlir", "slice-of-everything"
    one, two, other = (
        str(minimlir.fuzz(test, rule, budget=180, seed=seed, jobs=jobs))
        for seed, jobs in [(0, 1), (0, 2), (1, 1)]
    )
    assert one == two != other and "fired 0" not in one


def test_the_tests_are_left_as_they_are():
    module = minimlir.parse(SUM)
    text = str(module)
    minimlir.fuzz(module, "add-zero", budget=50)
    assert str(module) == text


def test_most_variants_verify_and_all_read_back():
    chooser, made = random.Random(0), []
    for path in sorted((HERE / "rules").glob("*.mlir")):
        (program,) = programs_in(minimlir.parse_file(path))
        numbers = [number for number, _ in numbers_in(program)]
        made += [variant_of(Variant(program, 1), numbers, chooser) for _ in range(12)]
    texts = [str(variant.program) for variant in made if variant is not None]
    assert len(texts) > 0.8 * len(made)
    assert [str(minimlir.parse(text)) for text in texts] == texts


@pytest.mark.parametrize("topic", ["arith/sums", "tensor/slices", "vector/transpose", "affine/extrema"])
def test_a_sample_of_built_in_rules_is_right(topic):
    from importlib import import_module

    from minimlir.rewrite.catalog import rules_in

    rules = rules_in(import_module(f"minimlir.patterns.{topic.replace('/', '.')}"))
    report = minimlir.fuzz(HERE.parent / f"lit/patterns/{topic}.mlir", rules[:4], budget=150, jobs=1)
    assert any(rule.fired > 3 for rule in report.rules)


def test_the_static_size_of_a_concatenation_builds_nothing():
    test = """func.func @f(%a: tensor<1x?xf32>, %b: tensor<?x1xf32>) -> index {
      %c0 = arith.constant 0 : index
      %0 = tensor.concat dim(0) %a, %b : (tensor<1x?xf32>, tensor<?x1xf32>) -> tensor<2x?xf32>
      %1 = tensor.dim %0, %c0 : tensor<2x?xf32>
      return %1 : index
    }"""
    (report,) = minimlir.fuzz(test, "resolve-dim-of-concat", budget=0).rules
    assert report.variants and not report.fired
