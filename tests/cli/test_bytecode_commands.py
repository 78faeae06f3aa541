"""Each command takes bytecode where it takes text."""

import pytest

PROGRAM = """
func.func @f(%x: i32) -> i32 {
  %w = arith.constant dense_resource<w> : tensor<2xi32>
  %i = arith.constant 1 : index
  %y = tensor.extract %w[%i] : tensor<2xi32>
  %z = arith.muli %x, %y : i32
  return %z : i32
}
{-# dialect_resources: {builtin: {w: "0x040000000500000007000000"}} #-}
"""


@pytest.fixture(autouse=True)
def encoded(opt, folder):
    assert opt(PROGRAM, "--emit-bytecode", "-o", "in.mlirbc").status == 0


def test_opt_reads_a_pipe_and_does_not_split_it(shell):
    done = shell("minimlir-opt in.mlir --emit-bytecode | minimlir-opt --split-input-file=muli")
    assert done == shell("minimlir-opt in.mlir")


def test_run_sees_the_resources(command):
    assert "42" in command("run", "in.mlirbc", "--entry=f", "6").out


def test_check_compares_it_with_text(command):
    assert command("check", "in.mlir", "in.mlirbc").status == 0
    assert command("check", "in.mlir", "in.mlirbc", "--split-input-file").status == 0


def test_reduce_starts_from_it(command):
    done = command("reduce", "in.mlirbc", "--test", "grep -q arith.muli {}")
    assert "arith.muli" in done.out and "tensor.extract" not in done.out


def test_a_cut_file_leaves_the_output_alone(command, folder):
    (folder / "cut").write_bytes((folder / "in.mlirbc").read_bytes()[:100])
    (folder / "out").write_text("old")
    done = command("opt", "cut", "-o", "out")
    assert done.status == 1 and done.err.startswith("cut:0:0: error: the bytecode is damaged or cut short")
    assert (folder / "out").read_text() == "old"
