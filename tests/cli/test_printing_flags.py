"""The flags that change how IR is printed give mlir-opt's bytes."""

import shutil
import subprocess
from pathlib import Path

import pytest

EVERYTHING = (Path(__file__).parents[1] / "bytecode/everything.mlir").read_text(encoding="utf-8")
NAMED = """
func.func @f(%a: i32 loc("x"), %b: i32 loc("x"("f.py":1:2)), %unused: f32 loc("1 a-b?")) -> i32 {
  %c = arith.constant 1 : i32 loc(callsite("a"("f":1:1) at callsite("b"("g":2:2) at "h":3:3)))
  %sum, %carry = arith.addui_extended %a, %b : i32, i1 loc("both")
  %r:2 = "toy.region"(%sum) ({
  ^entry(%inner: i32 loc("arg0")):
    "toy.use"(%inner, %c) : (i32, i32) -> () loc(unknown)
  }) : (i32) -> (i32, i32) loc(fused<"why">["f":1:2 to 3:4, "two"])
  return %r#1 : i32
}
func.func @g(%a: i32) -> i32 {
  %c = arith.constant 1 : i32
  %0 = arith.addi %a, %c : i32
  affine.for %i loc("counter") = 0 to 4 {}
  return %0 : i32
}
"""
FOLDABLE = """func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  return %same : i32
}
"""


@pytest.mark.skipif(not shutil.which("mlir-opt-22"), reason="needs mlir-opt-22")
@pytest.mark.parametrize("text", [EVERYTHING, NAMED], ids=["everything", "named"])
@pytest.mark.parametrize(
    "flags",
    [
        "--mlir-print-value-users",
        "--mlir-print-value-users --mlir-print-op-generic --mlir-use-nameloc-as-prefix",
        "--mlir-print-unique-ssa-ids",
        "--mlir-use-nameloc-as-prefix",
        "--mlir-pretty-debuginfo --mlir-print-debuginfo",
        "--mlir-pretty-debuginfo --mlir-print-debuginfo --mlir-print-local-scope",
        "--mlir-print-elementsattrs-with-hex-if-larger=1",
        "--mlir-elide-resource-strings-if-larger=0",
        "--mlir-elide-resource-strings-if-larger=14",
    ],
)
def test_the_same_text_as_mlir_opt(opt, text, flags):
    words = ["--allow-unregistered-dialect", *flags.split()]
    assert opt(text, *words).out == subprocess.check_output(["mlir-opt-22", "in.mlir", *words], text=True)


def test_hexadecimal_can_be_switched_off(opt):
    numbers = f"dense<{list(range(101))}>"
    text = f"%0 = arith.constant {numbers} : tensor<101xi8>"
    assert numbers not in opt(text).out
    assert numbers in opt(text, "--mlir-print-elementsattrs-with-hex-if-larger=-1").out


@pytest.mark.parametrize("more", [[], ["--keep-unknown-ops"], ["--verify-roundtrip"]])
def test_no_implicit_module(opt, more):
    done = opt(FOLDABLE, "--no-implicit-module", "--pass-pipeline=func.func(canonicalize)", *more)
    assert done.out == "func.func @f(%arg0: i32) -> i32 {\n  return %arg0 : i32\n}\n\n"


def test_no_implicit_module_needs_one_op(opt):
    done = opt(FOLDABLE + "func.func private @g()", "--no-implicit-module")
    assert done.err == "in.mlir:0:0: error: source must contain a single top-level operation, found: 2\n"


@pytest.mark.parametrize(("flag", "dumps"), [("after-failure", 1), ("after-all", 2)])
def test_the_ir_after_a_failure(opt, flag, dumps):
    pipeline = "builtin.module(cse,func.func(canonicalize{test-convergence max-iterations=1}))"
    done = opt(FOLDABLE, "-p", pipeline, f"--mlir-print-ir-{flag}")
    assert (done.status, done.err.count("IR Dump")) == (1, dumps)
    assert done.err.endswith(
        "// -----// IR Dump After Canonicalizer Failed (canonicalize) //----- //\n"
        "func.func @f(%arg0: i32) -> i32 {\n  return %arg0 : i32\n}\n\n"
    )
    assert opt(FOLDABLE, "--canonicalize", "--mlir-print-ir-after-failure").err == ""


@pytest.mark.parametrize(
    ("expression", "status"),
    [("[[:alpha:]]+[[:punct:]][^][:digit:][:space:]]+", 0), ("[[:digit:]]+", 1), ("[[:none:]]", 1)],
)
def test_posix_classes_in_an_expected_error(opt, expression, status):
    text = "arith.nothing // expected-error-re {{no op '{{" + expression + "}}'}}"
    assert opt(text, "--verify-diagnostics").status == status
