"""The tracing observers, pattern names and the SSA graph, as the library offers them."""

import sys

import networkx
import pytest

import minimlir
from minimlir import PipelineError, Rewriter, pattern
from minimlir.dialects import arith
from minimlir.passes.canonicalize import canonicalize
from minimlir.rewrite.tracing import Explainer, WhyNot
from minimlir.rewrite.tracing.listing import Listing

TEXT = """func.func @f(%x: i32, %y: i32) -> (i32, i32) {
  %lo, %hi = arith.mului_extended %x, %y : i32
  %a = arith.remui %lo, %x : i32
  %b = arith.remui %x, %y : i32
  return %a, %b : i32, i32
}"""


@pattern(labels=["mine"])
def rem_of_result(op: arith.RemUI, rw: Rewriter):
    if op.lhs.producer is None:
        return None
    rw.because(lambda: ["it is a test", ("{} is a result", [op.lhs])])
    return arith.DivUI(op.lhs, op.rhs)


def rewrites_of(text, **options):
    found = []
    canonicalize(minimlir.parse(text), observers=[Explainer(found.append)], **options)
    return found


def test_a_rewrite_has_its_lines_and_facts():
    (rewrite,) = rewrites_of(TEXT, extra_patterns=[rem_of_result], enable_patterns=["mine"])
    assert rewrite.removed == ["%a = arith.remui %lo, %x : i32", "func.return %a, %b : i32, i32"]
    assert rewrite.added == ["%new0 = arith.divui %lo, %x : i32", "func.return %new0, %b : i32, i32"]
    assert rewrite.facts == ["it is a test", "%lo is a result"]


def test_a_changed_branch_shows():
    text = """func.func @f(%x: i32) {
      cf.br ^loop(%x : i32)
    ^loop(%unused: i32):
      "test.work"() : () -> ()
      cf.br ^loop(%unused : i32)
    }"""
    (rewrite,) = rewrites_of(text, disable_patterns=["extras"])
    assert rewrite.added == ["cf.br ^bb1", "cf.br ^bb1"]


def test_constants_that_a_fold_places_itself_show():
    text = """func.func @f(%m: memref<4x?xf32>) -> (index, index) {
      %r:6 = memref.extract_strided_metadata %m : memref<4x?xf32>
        -> memref<f32>, index, index, index, index, index
      return %r#2, %r#3 : index, index
    }"""
    assert rewrites_of(text)[0].added == [
        "%new0 = arith.constant 4 : index",
        "func.return %new0, %r#3 : index, index",
    ]


def test_explaining_spells_each_op_a_few_times(monkeypatch):
    spelled, line = [], Listing.line
    monkeypatch.setattr(Listing, "line", lambda self, op: spelled.append(op) or line(self, op))
    body = "".join([f"%v{n + 1} = arith.andi %v{n}, %v{n} : i32\n" for n in range(500)])
    assert len(rewrites_of(f"func.func @f(%v0: i32) -> i32 {{\n{body}return %v500 : i32\n}}")) == 500
    assert len(spelled) < 5 * 500


def test_why_not_names_the_test_that_failed():
    attempts, tracer = [], sys.gettrace()
    observer = WhyNot(rem_of_result, attempts.append)
    canonicalize(minimlir.parse(TEXT), extra_patterns=[rem_of_result], observers=[observer])
    fired, declined = attempts
    assert (fired.fired, fired.location.line) == (rem_of_result, 3)
    assert (declined.fired, declined.location.line, declined.code) == (None, 4, "if op.lhs.producer is None:")
    assert declined.declined_at.file == __file__ and sys.gettrace() is tracer


def test_why_not_names_a_rule_that_came_first():
    attempts = []
    module = minimlir.parse(TEXT.replace("return %a, %b", "return %x, %x"))
    canonicalize(module, extra_patterns=[rem_of_result], observers=[WhyNot(rem_of_result, attempts.append)])
    assert [attempt.fired.name for attempt in attempts] == ["dead-op", "dead-op"]


def test_a_misspelt_name_is_refused_before_anything_changes():
    module = minimlir.parse(TEXT)
    before = str(module)
    with pytest.raises(PipelineError, match="did you mean 'rem-of-result'"):
        minimlir.canonicalize(module, extra_patterns=[rem_of_result], disable_patterns=["rem-of-results"])
    assert str(module) == before


def test_the_ssa_graph():
    module = minimlir.parse(TEXT)
    _, function, product, first, second, end = module.walk()
    x, y = function.body.arguments
    graph = minimlir.to_networkx(module)
    assert networkx.ancestors(graph, first) == {product, x, y}
    assert list(graph.in_edges(end, keys=True)) == [(first, end, 0), (second, end, 1)]
    assert graph.edges[product, first, 0]["value"] is product.results[0]
    assert graph.nodes[x] == {"name": "argument", "parent": function}
